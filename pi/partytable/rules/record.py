"""Game records: JSON Lines, a header and then one action a line."""

import json
from collections.abc import Iterable, Mapping
from typing import TypeVar

from partytable.rules.core import Forbidden, Header, Join, Json, Move, Rules, one_of, quoted
from partytable.rules.parsing import parse_header, parse_move

FORMAT = 1
R = TypeVar("R", bound=Rules)


class BadRecord(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause


def start(line: Json, games: Mapping[str, type[R]], strict: bool = False) -> tuple[Header, R]:
    """The header, and the game that it starts. ``games`` has the rules for each game's key."""
    version = line.get("format")
    if version is None:
        raise Forbidden('"format" is missing')
    if type(version) is not int or version != FORMAT:
        raise Forbidden(f"this release reads records of format {FORMAT}, not {quoted(version)}")
    rules = games[one_of(line.get("game"), '"game"', games)]
    header = parse_header(line, rules, strict)
    return header, rules.start(header)


def apply(game: R, line: Json, players: int, strict: bool = False) -> tuple[Move, R]:
    """The move, and the game after it. The table and ``referee`` pass every move through here."""
    move = parse_move(line, type(game), players, strict)
    if game.over:
        raise Forbidden("the game is over")
    return move, game.apply(move)


def replay(lines: Iterable[str], games: Mapping[str, type[R]]) -> R:
    """The state after every line. Blank lines are passed over, but counted."""
    game, players = None, 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            if game is None:
                header, game = start(_parse(line), games)
                players = len(header.players)
            else:
                move, game = apply(game, _parse(line), players)
                players += isinstance(move, Join)
        except Forbidden as refusal:
            raise BadRecord(number, str(refusal)) from None
        except RecursionError:
            raise BadRecord(number, "the JSON is nested too deeply") from None
    if game is None:
        raise BadRecord(1, "the record is empty: its first line must be a header")
    return game


def dump(entries: Iterable[Json]) -> str:
    return "".join(json.dumps(entry, ensure_ascii=False) + "\n" for entry in entries)


def _parse(line: str) -> Json:
    try:
        entry = json.loads(line)
    except json.JSONDecodeError as error:
        # Some of json's messages end in "at", to be followed by the place.
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Forbidden(f"not valid JSON at column {error.colno}: {cause}") from None
    except ValueError:
        raise Forbidden("a number is too long") from None
    if not isinstance(entry, dict):
        raise Forbidden("each line must be one JSON object, in braces")
    return entry
