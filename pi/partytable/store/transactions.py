"""What every part of the store shares: its connection, and transactions on it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

from msgspec import Struct

from partytable.store import rows
from partytable.store.faults import Damaged, Unavailable, as_store_fault
from partytable.table.saved.parsing import stored
from partytable.table.saved.snapshot import Json

T = TypeVar("T")


class Database:
    def __init__(
        self, db: sqlite3.Connection, file: Path, read_only_cause: str | None = None
    ) -> None:
        self._db = db
        self.file = file
        self.read_only_cause = read_only_cause
        """Why this connection can only read, if so."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def documents(self) -> dict[str, Json]:
        """By name, and not checked yet."""
        with self._reading() as db:
            found = db.execute("SELECT name, value FROM documents").fetchall()
        return {name: self._read(rows.document, value) for name, value in found}

    def _write_document(self, name: str, value: Json | Struct) -> None:
        text = rows.dump(stored(value) if isinstance(value, Struct) else value)
        self._db.execute("REPLACE INTO documents VALUES (?, ?)", (name, text))

    def _read(self, reader: Callable[[object], T], text: object) -> T:
        try:
            return reader(text)
        except ValueError as error:
            raise Damaged(self.file, "a row cannot be read") from error

    def _refuse_if_read_only(self) -> None:
        if self.read_only_cause:
            raise Unavailable(self.file, self.read_only_cause)

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        if self._db.in_transaction:
            yield self._db
            return
        with as_store_fault(self.file), self._db:
            self._db.execute("BEGIN")
            yield self._db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        self._refuse_if_read_only()
        if self._db.in_transaction:
            yield self._db
            return
        with as_store_fault(self.file), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            before = self._db.total_changes
            yield self._db
            if self._db.total_changes != before:
                self._db.execute("UPDATE revision SET token = hex(randomblob(8))")


def storable(text: str) -> str:
    """File names and arguments can hold bytes that are no text."""
    return text.encode("utf-8", "replace").decode()
