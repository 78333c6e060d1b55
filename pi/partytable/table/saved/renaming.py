"""Renames, merges or deletes a person in a stored game.

A game's seats have ids, but its header and summary go by name, as the seats of format 1 do.
The keys of a record are its game's own, so this edits the JSON and leaves the rest as it is.
"""

from dataclasses import replace
from typing import Any

from msgspec import Struct

from partytable.table.saved.parsing import Malformed, parsed, valid_part
from partytable.table.saved.snapshot import Json, PersonReplaced, SavedGame, Summary


class _Occupant(Struct, frozen=True):
    """What a stored seat says of who sat there."""

    number: int
    name: str
    person: str = ""
    bot: str | None = None


class Renaming:
    """One change, as it applies to one game. Of the moves, only those with a ``guest`` matter."""

    def __init__(self, change: PersonReplaced, game: SavedGame) -> None:
        # Those who left come first: a late guest may have taken the seat since.
        seats = [line.get("guest") for line in game.lines] + _items(game.notes, "guests")
        occupants = list(filter(None, map(_occupant, seats)))
        self._theirs = [occupant for occupant in occupants if _is_about(occupant, change)]
        others = [occupant for occupant in occupants if occupant not in self._theirs]
        if any(occupant.person == change.new_id for occupant in others):  # nobody sits twice
            change = PersonReplaced(change.id, change.name)
        self._change = change

        # Earlier releases left a game as it was when somebody in it was renamed.
        first_at = {occupant.number: occupant for occupant in reversed(occupants)}
        numbers = _items(game.notes.get("series"), "players")
        dealt = zip(numbers, _items(game.lines[0], "players"), strict=False)
        names = [name for n, name in dealt if type(n) is int and first_at.get(n) in self._theirs]
        names += [change.name, *(occupant.name for occupant in self._theirs)]
        self._names = [name for name in names if all(name != other.name for other in others)]

    def game(self, game: SavedGame) -> SavedGame:
        header, *moves = game.lines
        lines = (self.names_in(header), *map(self.move, moves))
        return replace(game, lines=lines, notes=self.notes(game.notes))

    def names_in(self, header_or_summary: Json) -> Json:
        renamed = {
            key: [self._change.new_name if name in self._names else name for name in names]
            for key in ("players", "winners")
            if (names := _items(header_or_summary, key))
        }
        return {**header_or_summary, **renamed}

    def summary(self, summary: Json) -> Json:
        members = [
            [self._change.new_id if who == self._change.id else who for who in team]
            for team in valid_part(summary, Summary).members
        ]
        return {**self.names_in(summary), "members": members}

    def move(self, line: Json) -> Json:
        if _occupant(line.get("guest")) not in self._theirs:
            return line
        name = {"name": self._change.new_name} if "name" in line else {}
        return {**line, **name, "guest": self._seat(line["guest"])}

    def notes(self, notes: Json) -> Json:
        guests = _items(notes, "guests")
        seats = [self._seat(seat) if _occupant(seat) in self._theirs else seat for seat in guests]
        return {**notes, "guests": seats} if guests else notes

    def _seat(self, seat: Json) -> Json:
        change = self._change
        if change.deletes:  # their picture and options go too
            seat = {key: seat[key] for key in ("number", "location") if key in seat}
        return {**seat, "name": change.new_name, "person": change.new_id}


def _occupant(seat: object) -> _Occupant | None:
    """None for a missing or damaged seat."""
    try:
        return parsed(seat, _Occupant) if seat else None
    except Malformed:
        return None


def _is_about(occupant: _Occupant, change: PersonReplaced) -> bool:
    if occupant.person or occupant.bot:
        return occupant.person == change.id
    return occupant.name in (change.name, change.id)  # see ``People.add_by_name``


def _items(document: object, key: str) -> list[Any]:
    """Nothing, where a damaged row has no list."""
    found = document.get(key) if isinstance(document, dict) else None
    return found if isinstance(found, list) else []
