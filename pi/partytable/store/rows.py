"""What every part of the store shares: transactions, and the JSON text in its rows.

At anything that ``dump`` could not have made, the readers raise an error of SQLite's kind, which
the transaction around them reports as damage.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import is_dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from partytable.decks.card import DECK_TITLES, Card, Tag
from partytable.store.faults import Unavailable, as_store_fault
from partytable.table.saved.parsing import stored
from partytable.table.saved.snapshot import Json

Row = TypeVar("Row", bound=Card | Tag)
UNREADABLE = "a row cannot be read"
_DECODERS: dict[type, Any] = {kind: msgspec.json.Decoder(kind) for kind in (Card, Tag)}


class Database:
    def __init__(
        self, db: sqlite3.Connection, file: Path, read_only_cause: str | None = None
    ) -> None:
        self._db, self.file, self._read_only_cause = db, file, read_only_cause

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def refuse_if_read_only(self) -> None:
        if self._read_only_cause:
            raise Unavailable(self.file, self._read_only_cause)

    def documents(self) -> dict[str, Json]:
        """By name, and not checked yet."""
        with self._transaction() as db:
            found = db.execute("SELECT name, value FROM documents").fetchall()
            return {name: document(text) for name, text in found}

    def _column(self, query: str, *values: object) -> list[Any]:
        with as_store_fault(self.file):
            return [row[0] for row in self._db.execute(query, values)]

    def _write_document(self, name: str, value: Json | msgspec.Struct) -> None:
        text = dump(stored(value) if isinstance(value, msgspec.Struct) else value)
        self._db.execute("REPLACE INTO documents VALUES (?, ?)", (name, text))

    @contextmanager
    def _transaction(self, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
        if writes:
            self.refuse_if_read_only()
        if self._db.in_transaction:
            yield self._db
            return
        with as_store_fault(self.file), self._db:
            self._db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            before = self._db.total_changes
            yield self._db
            if self._db.total_changes != before:
                self._db.execute("UPDATE revision SET token = hex(randomblob(8))")


def storable(text: str) -> str:
    """File names and arguments can hold bytes that are no text."""
    return text.encode("utf-8", "replace").decode()


def dump(value: Json | Card | Tag) -> str:
    return json.dumps(value, separators=(",", ":"), default=_as_dict)


def _as_dict(value: Any) -> Json:
    """``dataclasses.asdict`` would copy every text, which takes longer than storing it."""
    if is_dataclass(value):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    return dict(value)


def document(text: object) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(text, str) and isinstance(fields := json.loads(text), dict):
            return fields
    raise sqlite3.DataError(UNREADABLE)


def typed(text: object, kind: type[Row]) -> Row:
    with suppress(msgspec.DecodeError, UnicodeError):
        try:
            found: Row = _DECODERS[kind].decode(text if isinstance(text, str) else "")
        except (msgspec.DecodeError, RecursionError):  # it is strict about half an emoji, for one
            found = msgspec.convert(document(text) | {"pictures": ()}, kind)
        # Only the cards that ship have drawings, and the show trusts their names.
        if isinstance(found, Card) and found.pictures:
            found = replace(found, pictures=())
        if found.deck is None or found.deck in DECK_TITLES:
            return found
    raise sqlite3.DataError(UNREADABLE)
