"""What every game's rules have in common.

A game is an immutable value, and ``apply`` gives the next one. The annotations of ``start`` and
``apply`` name the game's header and its moves, and a record is parsed into those types before the
rules see it. So the rules check only what a type cannot say.
"""

import json
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Literal, Protocol, Self, TypeVar

from msgspec import Meta, Struct, field

Json = Mapping[str, Any]
T = TypeVar("T")

DreidelFace = Literal["nun", "gimmel", "hey", "shin"]
Count = Annotated[int, Meta(ge=0, le=10**9)]
PlayerNumber = Annotated[int, Meta(extra={"role": "player"})]
"""Counts from 0 among those who play. A record in which it names nobody is refused."""
Metadata = Annotated[T, Meta(extra={"role": "metadata"})]
"""A key that the table adds and the rules never read. ``referee`` ignores one that does not fit."""


class Forbidden(Exception):
    """The rules do not allow this header or move."""


class Header(Struct, frozen=True, kw_only=True):
    """A record's first line. A game that deals anything adds its own keys in a subclass."""

    players: tuple[str, ...]
    first: PlayerNumber = 0

    def count_players(self, least: int, most: int) -> int:
        if not least <= len(self.players) <= most:
            raise Forbidden(f"this game is for {least} to {most} players, not {len(self.players)}")
        return len(self.players)


class Move(Struct, frozen=True, tag_field="do", omit_defaults=True):
    """One line of a record: ``class Score(Move, tag="score")`` is ``{"do": "score", …}``."""


class Leave(Move, tag="leave", frozen=True):
    """A player is out for good. Every game's rules take this move."""

    seat: PlayerNumber
    guest: Metadata[dict[str, Any]] = field(default_factory=dict)
    """The stored seat, so that an undo can bring its guest back."""


class Join(Move, tag="join", frozen=True):
    """A late guest becomes the last player. Only for rules that take it."""

    name: Metadata[str] = ""
    guest: Metadata[dict[str, Any]] = field(default_factory=dict)
    """The stored seat, which says where they sit."""
    after: PlayerNumber | None = None
    """The player on their right, in a game of turns."""


class StepOut(Move, tag="step-out", frozen=True):
    """A player is skipped, and keeps everything, until they step in."""

    seat: PlayerNumber


class StepIn(Move, tag="step-in", frozen=True):
    seat: PlayerNumber


class Rules(Protocol):
    @classmethod
    def start(cls, header: Any) -> Self:
        """Annotate ``header`` with Header, or with the game's subclass of it."""

    def apply(self, move: Any) -> Self:
        """Annotate ``move`` with the union of the game's moves. Never called once it is over."""

    def report(self) -> dict[str, Any]:
        """The state, as ``referee`` prints it."""

    @property
    def over(self) -> bool: ...


def quoted(value: object) -> str:
    text = json.dumps(value, default=str)
    return text if len(text) <= 40 else text[:37] + "..."


def one_of(value: object, what: str, allowed: Collection[str]) -> str:
    if value is None:
        raise Forbidden(f"{what} is missing")
    if not isinstance(value, str) or value not in allowed:
        raise Forbidden(f"{what} must be one of {', '.join(allowed)}, not {quoted(value)}")
    return value


def tag_of(move: Move | type[Move]) -> str:
    """Its ``"do"`` in a record."""
    return str(move.__struct_config__.tag)


def clockwise(start: int, seats: int) -> Iterator[int]:
    """Every seat once, beginning with ``start``."""
    return ((start + step) % seats for step in range(seats))


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
