"""Past games, the hall of fame and backups."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated

from msgspec import Meta

from partytable import plugins
from partytable.remote.jobs import Job
from partytable.store import backups
from partytable.store.database import Store
from partytable.store.games import PlayedGame
from partytable.table.saved.documents import read_document
from partytable.table.saved.games import translatable
from partytable.table.saved.leaderboards import Hall, Season
from partytable.table.saved.parsing import stored
from partytable.table.saved.people import Person, StoredPeople
from partytable.table.saved.snapshot import Json
from partytable.text import InContext, Text

GAMES_AT_ONCE = 20


def history(job: Job, start: Annotated[int, Meta(ge=0, lt=2**31)] = 0) -> Json:
    end = start + GAMES_AT_ONCE
    with Store.open(job.home) as store:
        games = store.games(end + 1)
        documents = store.documents()
    people = read_document(documents, StoredPeople).people
    boards = read_document(documents, Hall).shown(plugins.installed().boards, people)
    return {
        "season": _standings(read_document(documents, Season), people),
        "boards": [asdict(board) for board in boards],
        "games": [_past_game(game, people) for game in games[start:end]],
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


def _past_game(game: PlayedGame, people: Mapping[str, Person]) -> Json:
    result = game.result
    cut_short = Text("Unfinished") if game.summary is None else InContext("past game", "Quit")
    end = "" if result.finished else cut_short
    typed = {person.typed_name for person in people.values()}
    names = {
        key: [name if name in typed else translatable(name) for name in names]
        for key, names in (("players", result.players), ("winners", result.winners))
    }
    members = game.members(people)
    return {**stored(result), **names, "members": members, "started": game.started, "end": end}


def backup(job: Job) -> None:
    backups.backup(job.home, job.file)


def check_backup(job: Job) -> Json:
    return {"holds": backups.check(job.file)}
