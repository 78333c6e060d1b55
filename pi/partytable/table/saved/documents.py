"""The store's small documents: the type of each, their check, and reading and saving them."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, Self, TypeVar, cast

from msgspec import Struct, field
from msgspec.structs import replace

from partytable.signals.events import Face
from partytable.table.layout import Layout
from partytable.table.saved.fame import Hall
from partytable.table.saved.parsing import Count, parsed, split_valid, valid_part
from partytable.table.saved.people import StoredPeople
from partytable.table.saved.phones import StoredPhones
from partytable.table.saved.season import Season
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


NAMES: dict[type, str] = {
    StoredPeople: "people",
    StoredPhones: "phones",
    Layout: "layout",
    Hall: "fame",
    Season: "season",
    BetweenGames: "series",
    Shelf: "shelf",
    Failure: "failure",
    SetAside: SET_ASIDE,
}
_KINDS: dict[str, Any] = {name: kind for kind, name in NAMES.items()} | {
    "settings": dict[str, bool | int | str | list[str]],
    USB_DOCUMENT: StoredUsb,
    "tagging": dict[str, str],
    "dreidel-test": dict[Face, Count],
}


def checked(documents: Mapping[str, Json]) -> tuple[dict[str, Json], dict[str, Json]]:
    """The documents without their unreadable parts, and those parts, both by name."""
    good = dict(documents)
    bad: dict[str, Json] = {}
    for name, document in documents.items():
        if name in _KINDS:
            good[name], bad[name] = split_valid(document, _KINDS[name])
    return good, {name: parts for name, parts in bad.items() if parts}


def read_document(documents: Mapping[str, Json], kind: type[T]) -> T:
    """For code that runs without a table. Unreadable parts are left out."""
    return valid_part(documents.get(NAMES[kind], {}), kind)


class Documents:
    """Each is parsed once. Each change is sent to the store."""

    def __init__(self, send: Callable[[Write], None]) -> None:
        self.send = send
        self.load({})

    def load(self, documents: Mapping[str, Json]) -> None:
        self._untyped = dict(documents)
        self._typed: dict[type, Any] = {}

    def read(self, kind: type[T]) -> T:
        if kind not in self._typed:
            self._typed[kind] = parsed(self._untyped.pop(NAMES[kind], {}), kind)
        return cast(T, self._typed[kind])

    def save(self, value: Struct) -> None:
        kind = type(value)
        if value != self.read(kind):
            self._typed[kind] = value
            self.send(DocumentWritten(NAMES[kind], value))

    def document(self, name: str) -> Json:
        """One that has no type in ``NAMES``."""
        return self._untyped.get(name, {})

    def write(self, name: str, value: Json) -> None:
        if value != self.document(name):
            self._untyped[name] = value
            self.send(DocumentWritten(name, value))

    def set_aside(self, name: str, unreadable: Json) -> None:
        values = [*self.read(SetAside).values, {name: unreadable}]
        self.save(SetAside(values=values[-MOST_SET_ASIDE:]))
