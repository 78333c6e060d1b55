"""Opening the store's file without harming one that is newer, damaged or on a bad disk.

Only SQLite may open that file: closing any other descriptor of it would drop this process's locks.
"""

import os
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from partytable.store import schema
from partytable.store.faults import BUSY, Damaged, Newer, StoreInUse, Unavailable, as_store_fault

BUSY_TIMEOUT = 5.0
"""Seconds to wait for another writer."""


def connect(file: Path, options: str = "mode=rw") -> sqlite3.Connection:
    return sqlite3.connect(
        f"{file.absolute().as_uri()}?{options}",
        uri=True,
        timeout=BUSY_TIMEOUT,
        isolation_level=None,
        check_same_thread=False,
    )


def for_writing(file: Path, may_create: bool) -> sqlite3.Connection:
    with as_store_fault(file), ExitStack() as on_failure:
        if not _size(file):
            # SQLite would take this for a new store, and delete the log beside it.
            if not may_create or (_size(_log(file)) and not _size(file)):
                raise Damaged(file, "it is empty or missing")
            _create(file)
        # A first look that writes nothing: merely closing a writer folds the log into the file.
        with suppress(sqlite3.DatabaseError), closing(connect(file, _read_only(file))) as db:
            _refuse_newer(db, file)
        db = on_failure.enter_context(closing(connect(file)))
        _check(db, file, may_create)
        _write_ahead(db, file)
        db.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits in a power cut
        if schema.version(db) < schema.current():
            schema.migrate(db)
        on_failure.pop_all()
        return db


def for_reading(file: Path) -> sqlite3.Connection:
    """Needs no room and no right to write."""
    with as_store_fault(file):
        try:
            return _readable(connect(file, _read_only(file)), file)
        except sqlite3.OperationalError:
            if not _size(_log(file)):
                raise
        # The log's index cannot be made on this disk. Holding the file alone keeps it in memory.
        db = connect(file, "mode=ro&vfs=" + ("win32-none" if os.name == "nt" else "unix-none"))
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        return _readable(db, file)


def _readable(db: sqlite3.Connection, file: Path) -> sqlite3.Connection:
    """This connection or, for an older format, one to a migrated copy."""
    with ExitStack() as unless_used:
        unless_used.callback(db.close)
        _check(db, file, may_create=False)
        if schema.version(db) == schema.current():
            unless_used.pop_all()
            return db
        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        db.backup(copy)
        schema.migrate(copy)
        copy.execute("PRAGMA query_only = ON")
        return copy


def _check(db: sqlite3.Connection, file: Path, may_create: bool) -> None:
    with db:
        db.execute("BEGIN")  # one view, in case another process is creating the store
        _refuse_newer(db, file)
        if schema.version(db) > 0 and schema.is_ours(db):
            return
        if schema.version(db) or db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Damaged(file, "it is not a partytable store")
        if not may_create:
            raise Damaged(file, "it is empty or missing")


def _refuse_newer(db: sqlite3.Connection, file: Path) -> None:
    if (version := schema.version(db)) > schema.current():
        raise Newer(file, version)


def _write_ahead(db: sqlite3.Connection, file: Path) -> None:
    """With a write-ahead log a commit is one append, and readers never hold up the table."""
    for _ in range(50):  # SQLite does not wait for this lock, when two create a store at once
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.02)
    raise Unavailable(file, BUSY)


def lock(home: Path) -> ExitStack:
    """Only one table at a time plays from a store, and nothing replaces the store under it.

    The lock lasts until it is closed or its process dies. It is SQLite's, because that works on
    every system. Raises StoreInUse. Where nothing can be written it is not needed.
    """
    file, held = home / "table.lock", ExitStack()
    try:
        _create(file)
        if file.stat().st_size:  # SQLite locks only what is empty or a database
            file.write_bytes(b"")
        db = held.enter_context(closing(connect(file)))
        db.executescript("PRAGMA busy_timeout = 500; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except (OSError, sqlite3.DatabaseError) as error:
        held.close()
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            cause = "the table is running; stop it first (sudo systemctl stop partytable)"
            raise StoreInUse(home, cause) from error
    return held


def _create(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        file.touch(exist_ok=False)  # SQLite's own mode would shut the group out


def _read_only(file: Path) -> str:
    return "mode=ro" if _size(_log(file)) else "mode=ro&immutable=1"


def _log(file: Path) -> Path:
    return file.with_name(file.name + "-wal")


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0
