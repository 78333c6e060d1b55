"""Past games, the hall of fame and backups."""

from collections.abc import Mapping
from dataclasses import asdict

from msgspec import Struct

from partytable import plugins
from partytable.remote.jobs import Job
from partytable.store import backups
from partytable.store.database import PlayedGame, Store
from partytable.table.saved.documents import NAMES, checked
from partytable.table.saved.fame import Hall
from partytable.table.saved.parsing import parsed
from partytable.table.saved.people import Person, StoredPeople
from partytable.table.saved.season import Season
from partytable.table.saved.snapshot import Json
from partytable.text import InContext, Listed, Plural, Text

GAMES_AT_ONCE = 20


class HistoryPage(Struct):
    start: int = 0


def history(job: Job) -> Json:
    start = max(job.request(HistoryPage).start, 0)
    end = min(start + GAMES_AT_ONCE, 2**31)
    with Store.open(job.home) as store:
        games = store.games(end + 1)
        documents = checked(store.documents())[0]
    hall, roll, season = (documents.get(NAMES[kind], {}) for kind in (Hall, StoredPeople, Season))
    people = parsed(roll, StoredPeople).people
    boards = parsed(hall, Hall).shown(plugins.installed().boards, people)
    return {
        "season": _standings(parsed(season, Season), people),
        "boards": [asdict(board) for board in boards],
        "games": [_told(game) for game in games[start:end]],
        "more": len(games) > end,
    }


def _standings(season: Season, people: Mapping[str, Person]) -> Json:
    rows = [
        {
            "name": people[who].name,
            "picture": people[who].picture,
            "place": place,
            "points": season.points[who],
            "wins": season.wins.get(who, 0),
        }
        for who, place in season.places(people).items()
    ]
    return {"nights": season.nights, "games": season.games, "rows": rows}


def _told(game: PlayedGame) -> Json:
    summary = game.summary or {}
    cut_short = Text("Unfinished") if game.summary is None else InContext("past game", "Quit")
    return {
        "game": game.header.get("game"),
        "started": game.started,
        "players": summary.get("players") or game.header.get("players", []),
        "scores": summary.get("scores", []),
        "winners": summary.get("winners", []),
        "end": "" if summary.get("finished") else cut_short,
    }


def backup(job: Job) -> Json:
    backups.backup(job.home, job.file)
    return {}


def check_backup(job: Job) -> Json:
    held = backups.check(job.file)
    parts = [
        Plural("{n} game", "{n} games", held.games),
        Plural("{n} pack", "{n} packs", held.packs),
        Plural("{n} card", "{n} cards", held.cards),
        Plural("{n} tag", "{n} tags", held.tags),
        Text("the settings"),
    ]
    parts += [Text("the announcer's words")] * held.lexicon + [Text("the wiring")] * held.wiring
    return {"holds": Listed(parts)}


JOBS = {"history": history, "backup": backup, "check-backup": check_backup}
