"""The store's small documents: the type of each, and the check of what was read."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct, field

from partytable.signals.events import Face
from partytable.table.layout import Layout
from partytable.table.saved import usb_memory
from partytable.table.saved.fame import Hall
from partytable.table.saved.parsing import Count, sifted
from partytable.table.saved.people import StoredPeople
from partytable.table.saved.season import Season
from partytable.table.saved.snapshot import Json

SET_ASIDE = "set-aside"
MOST_SET_ASIDE = 20


class BetweenGames(Struct, frozen=True):
    """The finished game whose series is still under way, if any."""

    format: Literal[1] = 1
    id: str = ""
    lines: list[dict[str, Any]] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)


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
    Hall: "fame",
    Season: "season",
    BetweenGames: "series",
    Failure: "failure",
    SetAside: SET_ASIDE,
}
_KINDS: dict[str, Any] = {name: kind for kind, name in NAMES.items()} | {
    "settings": dict[str, bool | int | str | list[str]],
    usb_memory.DOCUMENT: usb_memory.UsbMemory,
    "tagging": dict[str, str],
    "dreidel-test": dict[Face, Count],
}


def checked(documents: Mapping[str, Json]) -> tuple[dict[str, Json], dict[str, Json]]:
    """The documents without their unreadable parts, and those parts, both by name."""
    good = dict(documents)
    bad: dict[str, Json] = {}
    for name, document in documents.items():
        if name == "layout":
            usable = Layout.stored(document).document()
            bad[name] = {key: value for key, value in document.items() if usable.get(key) != value}
            good[name] = usable if bad[name] else document
        elif name in _KINDS:
            good[name], bad[name] = sifted(document, _KINDS[name])
    return good, {name: parts for name, parts in bad.items() if parts}
