"""The store's small documents: the type of each, their check, and reading and saving them."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, Self, TypeVar, cast

from msgspec import Struct, field
from msgspec.structs import replace

from partytable.table.layout import Layout
from partytable.table.phones import StoredPhones
from partytable.table.saved.leaderboards import Hall, Season
from partytable.table.saved.parsing import Count, parsed, split_valid, valid_part
from partytable.table.saved.people import StoredPeople
from partytable.table.saved.snapshot import DocumentWritten, Json, SavedGame, Write
from partytable.table.usb import USB_DOCUMENT, StoredUsb

T = TypeVar("T")
SET_ASIDE = "set-aside"
MOST_SET_ASIDE = 20


class BetweenGames(Struct, frozen=True):
    """The finished game whose series is still under way, if any."""

    format: Literal[1] = 1
    id: str = ""
    lines: list[dict[str, Any]] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)

    @property
    def game(self) -> SavedGame:
        return SavedGame(self.id, tuple(self.lines), self.notes)

    def holding(self, game: SavedGame) -> Self:
        return replace(self, id=game.id, lines=list(game.lines), notes=game.notes)


class ShelvedGame(BetweenGames, frozen=True):
    ended: bool = False


class Shelf(Struct, frozen=True):
    """The games that wait for their plug-in to come back, by the game's key."""

    format: Literal[1] = 1
    games: dict[str, ShelvedGame] = field(default_factory=dict)


class Failure(Struct, frozen=True):
    """The game in which the program last failed."""

    format: Literal[1] = 1
    game: str = ""


class SetAside(Struct, frozen=True):
    """The newest unreadable values, each under the name of its document."""

    format: Literal[1] = 1
    values: list[dict[str, Any]] = field(default_factory=list)


class SpinCounts(Struct, frozen=True, forbid_unknown_fields=True):
    """Of the dreidel's fairness test."""

    nun: Count = 0
    gimmel: Count = 0
    hey: Count = 0
    shin: Count = 0


SettingValues = dict[str, bool | int | str | list[str]]
"""By name. Those of a game that is not installed just now are kept too."""
TaggingPlaces = dict[str, str]
"""For each stack of printed cards, the id of the card at which tagging stopped."""

NAMES: dict[type, str] = {
    SettingValues: "settings",
    StoredPeople: "people",
    StoredPhones: "phones",
    StoredUsb: USB_DOCUMENT,
    Layout: "layout",
    Hall: "fame",
    Season: "season",
    BetweenGames: "series",
    Shelf: "shelf",
    Failure: "failure",
    TaggingPlaces: "tagging",
    SpinCounts: "dreidel-test",
    SetAside: SET_ASIDE,
}


def checked(documents: Mapping[str, Json]) -> tuple[dict[str, Json], dict[str, Json]]:
    """The documents without their unreadable parts, and those parts, both by name."""
    good, bad = {}, {}
    for kind, name in NAMES.items():
        good[name], bad[name] = split_valid(documents.get(name, {}), kind)
    return good, {name: parts for name, parts in bad.items() if parts}


def read_document(documents: Mapping[str, Json], kind: type[T]) -> T:
    """For code that runs without a table. Unreadable parts are left out."""
    return valid_part(documents.get(NAMES[kind], {}), kind)


class Documents:
    """One value of each type in ``NAMES``. Each change is sent to the store."""

    def __init__(self, send: Callable[[Write], None]) -> None:
        self.send = send
        self._values: dict[type, Any] = {}

    def load(self, documents: Mapping[str, Json]) -> bool:
        """Sets aside whatever cannot be read, and returns whether there was any."""
        good, bad = checked(documents)
        self._values = {kind: parsed(good[name], kind) for kind, name in NAMES.items()}
        for name in bad:
            self.send(DocumentWritten(name, good[name]))
        for name, unreadable in bad.items():
            self.set_aside(name, unreadable)
        return bool(bad)

    def read(self, kind: type[T]) -> T:
        return cast(T, self._values[kind])

    def save(self, value: Struct | Json, kind: type | None = None) -> None:
        """A dict does not tell which document it is, so it needs its ``kind``."""
        kind = kind or type(value)
        if value != self._values[kind]:
            self._values[kind] = value
            self.send(DocumentWritten(NAMES[kind], value))

    def change(self, kind: type[Struct], **changes: object) -> None:
        self.save(replace(self.read(kind), **changes))

    def set_aside(self, name: str, unreadable: Json) -> None:
        values = [*self.read(SetAside).values, {name: unreadable}]
        self.change(SetAside, values=values[-MOST_SET_ASIDE:])
