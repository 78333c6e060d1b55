"""What the table is told from the store, and what it asks the store to keep."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from partytable.decks.card import Pack, Tag

Json = Mapping[str, Any]
DELETED = "#deleted"
"""What stored games have in place of a deleted person's id."""


@dataclass(frozen=True)
class SavedGame:
    id: str
    lines: tuple[Json, ...]
    """The record, as ``referee`` reads it: a header, then the actions."""
    notes: Json
    """What else the table needs to carry on, such as seats and the series."""


class Summary(Struct, frozen=True):
    """How a game ended. Players go by name."""

    game: str = ""
    players: list[str] = []
    scores: list[int | None] = []
    winners: list[str] = []
    finished: bool = False
    """Or else it was quit."""
    members: list[list[str]] = []
    """For each player, the ids of a team's members."""


@dataclass(frozen=True)
class Snapshot:
    """All that the table needs at the start. Its size does not grow with the games played."""

    documents: Mapping[str, Json] = field(default_factory=dict)
    """Small JSON objects by name: see ``table.saved.documents``."""
    packs: tuple[Pack, ...] = ()
    tags: Mapping[str, Tag] = field(default_factory=dict)
    """By UID."""
    seen: tuple[str, ...] = ()
    """The ids of cards that have been shown, the least recently seen first."""
    unfinished: SavedGame | None = None
    """The newest game, if it has not ended."""
    games: int = field(default=0, compare=False)
    """How many games have been started."""


class DocumentWritten(Struct, frozen=True):
    name: str
    value: Json | Struct
    """A Struct is immutable, so the store's thread can encode it and spare the table's."""


class GameWritten(Struct, frozen=True):
    """Keep the record's first ``keep`` lines, then add ``lines``. Starts or reopens the game.

    A game that is written from its first line becomes the newest.
    """

    id: str
    keep: int
    lines: tuple[Json, ...]
    notes: Json | None = None
    """Replaces the game's notes, if given."""


class GameEnded(Struct, frozen=True):
    id: str
    summary: Json
    """A ``Summary``, as it is stored."""


class PersonReplaced(Struct, frozen=True):
    """In every stored game, a person is renamed, merged into another or, by default, deleted."""

    id: str
    name: str
    new_id: str = DELETED
    new_name: str = "?"
    erase: tuple[str, ...] = ()
    """Names that must also leave the files around the rows, such as safety copies and the log."""

    @property
    def deletes(self) -> bool:
        return self.new_id == DELETED


class CardSeen(Struct, frozen=True):
    card: str


class TagBound(Struct, frozen=True):
    tag: Tag


class TagRemoved(Struct, frozen=True):
    uid: str


Write = (
    DocumentWritten | GameWritten | GameEnded | PersonReplaced | CardSeen | TagBound | TagRemoved
)
