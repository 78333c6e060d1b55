"""What can be wrong with a store. Each is BadInput, so a command reports it in one line."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from partytable.errors import BadInput
from partytable.text import Text


class StoreFault(BadInput):
    def __init__(self, file: object, cause: str) -> None:
        super().__init__(file, 1, cause)


class Damaged(StoreFault):
    def __init__(self, file: object, detail: object) -> None:
        super().__init__(
            file,
            f"the store is damaged ({detail}); start the table, which sets it aside and goes "
            "back to its last good backup, or run `partytable restore`",
        )
        self.detail = str(detail)


class Newer(StoreFault):
    def __init__(self, file: object, version: int) -> None:
        super().__init__(
            file, f"format {version} is from a newer release; upgrade partytable to use it"
        )


class Unavailable(StoreFault):
    """The data may be fine, but the disk or another program is in the way."""


class PacksChanged(StoreFault):
    """Another command or phone was quicker."""


class StoreInUse(StoreFault):
    """Another table has the lock."""


BUSY = Text("another program holds the store")
FULL = Text("the disk is full")
READ_ONLY = Text("the disk is read-only")
_DAMAGE = {
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # our statements are fixed, so this is a table or column gone missing
    sqlite3.SQLITE_CONSTRAINT,
    None,  # Python could not decode a text as UTF-8, or we could not read a row
}
_CAUSES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CANTOPEN: Text("the store cannot be opened"),
    sqlite3.SQLITE_IOERR: Text("the disk is full or failing"),
}


@contextmanager
def as_store_fault(file: Path) -> Iterator[None]:
    """Turns the errors of SQLite and the disk into a StoreFault."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        extended = getattr(error, "sqlite_errorcode", None)
        code = None if extended is None else extended & 0xFF
        if code in _DAMAGE:
            raise Damaged(file, error) from error
        if code == sqlite3.SQLITE_CANTOPEN and not os.access(file.parent, os.W_OK):
            code = sqlite3.SQLITE_READONLY
        raise Unavailable(file, _CAUSES.get(code or 0, str(error))) from error
    except UnicodeDecodeError as error:  # SQLite's own message quoted damaged bytes
        raise Damaged(file, "its tables cannot be read") from error
    except OSError as error:
        known = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EROFS: READ_ONLY}
        cause = known.get(error.errno or 0, (error.strerror or str(error)).lower())
        raise Unavailable(file, cause) from error
