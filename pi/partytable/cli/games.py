"""``partytable games list`` and ``partytable games export ID``"""

import argparse
import json
import time
from collections.abc import Mapping
from itertools import zip_longest

from partytable.cli import eprint
from partytable.errors import BadInput
from partytable.store.database import Store
from partytable.store.games import PlayedGame
from partytable.store.home import home
from partytable.table.saved.documents import read_document
from partytable.table.saved.people import Person, StoredPeople


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="one line a game, the newest first (the default)")
    export = actions.add_parser("export", help="print a game's record, as `referee` reads it")
    export.add_argument("id", metavar="ID", help="from `games list`, or `last`")


def run(args: argparse.Namespace) -> None:
    with Store.open(home()) as store:
        if args.action == "export":
            _export(store, args.id)
        elif games := store.games():
            people = read_document(store.documents(), StoredPeople).people
            print("\n".join(_line(game, people) for game in games))
        else:
            eprint("No games have been played yet.")


def _export(store: Store, game_id: str) -> None:
    if game_id == "last" and (newest := store.games(1)):
        game_id = newest[0].id
    if not (record := store.record(game_id)):
        raise BadInput(store.file, 1, f"there is no game {game_id!r}; see `partytable games list`")
    for line in record:
        print(json.dumps(line))


def _line(game: PlayedGame, people: Mapping[str, Person]) -> str:
    result = game.result
    teams = (f" ({', '.join(names)})" if names else "" for names in game.members(people))
    players = (name + team for name, team in zip_longest(result.players, teams, fillvalue=""))
    if result.finished:
        outcome = "won by " + (", ".join(result.winners) or "nobody")
    else:
        outcome = "unfinished" if game.summary is None else "quit"
    cells = (
        game.id,
        time.strftime("%Y-%m-%d %H:%M", time.localtime(game.started)),
        result.game,
        ", ".join(players),
        outcome,
    )
    # A name must not break the columns or steer the terminal.
    return "\t".join("".join(c if c.isprintable() else " " for c in cell) for cell in cells)
