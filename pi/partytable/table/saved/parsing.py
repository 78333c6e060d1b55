"""The door for stored values: they become typed values here, or are refused here."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypeVar

import msgspec

from partytable.table.layout import SEATS
from partytable.table.saved.snapshot import Json

T = TypeVar("T")
SeatNumber = Annotated[int, msgspec.Meta(ge=0, lt=SEATS)]
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Malformed(ValueError):
    """A stored value is not what its format says."""


def parsed(stored: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(stored, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise Malformed(str(error)) from None


def stored(value: object) -> Any:
    """The value as it comes back from the store, so with lists for tuples and text for keys."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=_plain))


def salvaged(document: Json, kind: type[T]) -> tuple[T, list[str]]:
    """The value without the keys that are unreadable, and those keys. All must be optional."""
    bad = [key for key, value in document.items() if not fits({key: value}, kind)]
    return parsed({key: document[key] for key in document if key not in bad}, kind), bad


def sifted(document: Json, kind: Any) -> tuple[Json, Json]:
    """The document without its unreadable entries, however deep, and those entries."""

    def sift(entries: Json, within: Callable[[Json], Json]) -> tuple[Json, Json]:
        good, bad = {}, {}
        for key, value in entries.items():
            if fits(within({key: value}), kind):
                good[key] = value
            elif isinstance(value, dict) and fits(within({key: {}}), kind):
                good[key], bad[key] = sift(value, partial(_under, within, key))
            else:
                bad[key] = value
        return good, bad

    return (document, {}) if fits(document, kind) else sift(document, lambda whole: whole)


def _under(within: Callable[[Json], Json], key: str, entries: Json) -> Json:
    return within({key: entries})


def fits(value: object, kind: type[Any]) -> bool:
    try:
        parsed(value, kind)
    except Malformed:
        return False
    return True


def _plain(value: object) -> str:
    if isinstance(value, str):  # a Text
        return str(value)
    raise NotImplementedError(f"{type(value).__name__} cannot be stored")
