"""Where each phone last sat, so that it gets its seat back after a restart."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from partytable.table.saved.parsing import SeatNumber

ALLOWANCES = (0, 20, 40, 60, 80)


class LastSeat(Struct, frozen=True):
    seat: SeatNumber
    person: str = ""
    """Empty for a newcomer who has not played."""
    is_pad: bool = True
    """False for a phone beside a real pad, which only judges and chooses."""


class StoredPhones(Struct, frozen=True):
    format: Literal[1] = 1
    seats: dict[str, LastSeat] = field(default_factory=dict)
    """By the phone's id, the newest last."""
    allowance_ms: Annotated[int, Meta(ge=0, le=100)] | None = None
    """How much earlier a phone's slap counts than a wired one. None until the host has chosen."""
