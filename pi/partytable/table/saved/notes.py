"""The stored form of what the table notes beside a game's record, whatever the game."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from partytable.table.saved.parsing import SeatNumber, parsed
from partytable.table.saved.snapshot import Json
from partytable.table.series import Series
from partytable.table.views.view import Seat, Strength, usual_name


class TableNotes(Struct, frozen=True):
    series: Series
    guests: list[Any]
    """Stored seats. Each is parsed by itself, so that one bad seat costs no game."""


class _Guest(Struct, frozen=True):
    """A stored seat. Its other keys are its options."""

    number: SeatNumber
    name: Annotated[str, Meta(min_length=1, max_length=400)]
    bot: Strength | None = None
    person: str = ""
    picture: str = ""


def stored_seat(seat: Seat) -> dict[str, Any]:
    own = {"number": seat.number, "name": str(seat.name)}
    return {**seat.options, **own, "bot": seat.bot, "person": seat.person, "picture": seat.picture}


def parsed_seat(document: Json) -> Seat:
    guest = parsed(document, _Guest)
    options = {key: value for key, value in document.items() if key not in _Guest.__struct_fields__}
    usual = usual_name(guest.number, guest.bot is not None)
    name = usual if guest.name == usual else guest.name
    return Seat(guest.number, name, guest.bot, options, guest.person, guest.picture)
