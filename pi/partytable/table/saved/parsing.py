"""Stored JSON becomes typed values here, or is refused here."""

from typing import Annotated, Any, TypeVar

import msgspec

from partytable.table.layout import SEATS
from partytable.table.saved.snapshot import Json

T = TypeVar("T")
SeatNumber = Annotated[int, msgspec.Meta(ge=0, lt=SEATS)]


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


def split_valid(document: Json, kind: Any) -> tuple[Json, Json]:
    """The document without its invalid entries, however deep, and those entries."""

    def split(entries: Json, path: tuple[str, ...]) -> tuple[Json, Json]:
        good, bad = {}, {}
        for key, value in entries.items():
            if _is_valid(_nested((*path, key), value), kind):
                good[key] = value
            elif isinstance(value, dict) and _is_valid(_nested((*path, key), {}), kind):
                good[key], bad[key] = split(value, (*path, key))
            else:
                bad[key] = value
        return good, bad

    return (document, {}) if _is_valid(document, kind) else split(document, ())


def _is_valid(value: object, kind: type[Any]) -> bool:
    try:
        parsed(value, kind)
    except Malformed:
        return False
    return True


def _nested(path: tuple[str, ...], value: object) -> object:
    return {path[0]: _nested(path[1:], value)} if path else value


def valid_part(document: Json, kind: type[T]) -> T:
    """Each field of ``kind`` needs a default."""
    return parsed(split_valid(document, kind)[0], kind)


def _plain(value: object) -> str:
    if isinstance(value, str):  # a Text
        return str(value)
    raise NotImplementedError(f"{type(value).__name__} cannot be stored")
