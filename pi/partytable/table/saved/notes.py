"""The stored form of what the table notes beside a game's record, whatever the game."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from partytable.table.saved.parsing import SeatNumber, parsed
from partytable.table.saved.snapshot import Json
from partytable.table.series import Series
from partytable.table.views.view import LOCATIONS, Seat, Strength, usual_name


class Move(Struct, frozen=True, tag_field="do", omit_defaults=True):
    """One line of a record: ``class Score(Move, tag="score")`` is ``{"do": "score", …}``."""


class Leave(Move, tag="leave", frozen=True):
    """A player is out for good. Every game's rules take this move."""

    seat: int
    guest: dict[str, Any]
    """The stored seat, so that an undo can bring its guest back."""


class Join(Move, tag="join", frozen=True):
    """A late guest becomes the last player. Only for rules that take it."""

    name: str
    guest: dict[str, Any]
    """The stored seat, which says where they sit."""


class StepOut(Move, tag="step-out", frozen=True):
    """A player is skipped, and keeps everything, until they step in."""

    seat: int


class StepIn(Move, tag="step-in", frozen=True):
    seat: int


class TableNotes(Struct, frozen=True):
    series: Series
    guests: list[Any]
    """Stored seats. Each is parsed by itself, so that one bad seat costs no game."""


class _Guest(Struct, frozen=True):
    """A stored seat. Its other keys are its options."""

    number: SeatNumber
    name: Annotated[str, Meta(min_length=1, max_length=400)]
    location: Annotated[int, Meta(ge=0, lt=len(LOCATIONS))] = 0
    bot: Strength | None = None
    person: str = ""
    picture: str = ""


def stored_seat(seat: Seat) -> dict[str, Any]:
    own = {"number": seat.number, "name": str(seat.name), "location": seat.location}
    return {**seat.options, **own, "bot": seat.bot, "person": seat.person, "picture": seat.picture}


def parsed_seat(document: Json) -> Seat:
    guest = parsed(document, _Guest)
    options = {key: value for key, value in document.items() if key not in _Guest.__struct_fields__}
    usual = usual_name(guest.number, guest.bot is not None)
    name = usual if guest.name == usual else guest.name
    return Seat(guest.number, name, guest.location, guest.bot, options, guest.person, guest.picture)
