"""Takes a deleted person's name out of the files, once the rows are rid of it.

The name waits in the table ``erasures`` until all is done, so a power cut only delays this.
"""

import json
import mmap
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from partytable.errors import BadInput
from partytable.store import archive, connection
from partytable.store.database import Store
from partytable.store.faults import Unavailable, as_store_fault
from partytable.store.home import LAST_GOOD, SPEECH_CACHE
from partytable.store.log import LOG
from partytable.table.saved.snapshot import PersonReplaced, Write
from partytable.table.saved.state import Saved
from partytable.table.settings import SettingNames


def finish(home: Path) -> None:
    """Does nothing unless a name is waiting."""
    with Store.open(home) as store, as_store_fault(home):
        if not (names := store.erasures()):
            return
        newest, before = (home / name for name in LAST_GOOD)
        newest.parent.mkdir(exist_ok=True)
        archive.write(store, newest)
        # A clip's file does not tell what it says. Those with a dot are drafts that were cut short.
        for path in (before, *newest.parent.glob(".*"), *home.glob(f"{SPEECH_CACHE}/*")):
            path.unlink(missing_ok=True)
        for path in newest.parent.glob("replaced-*.zip"):
            _delete_from_backup(path, names)
        for path in home.glob("damaged-*/*.zip"):
            path.unlink()  # it is there because it cannot be read
        for name in names:
            for path in home.glob("damaged-*/store.*"):
                _blank_out(path, rb'(?<=")%b(?=")', json.dumps(name)[1:-1])
            for path in home.glob(f"{LOG}*"):
                _blank_out(path, rb"(?<!\w)%b(?!\w)", name)
        store.wipe_free_space(names)


def _delete_from_backup(path: Path, names: Collection[str]) -> None:
    """It may be another box's, where the same id is somebody else, so this goes by name."""
    try:
        with archive.opened(path) as contents:
            file = contents.store.file
            if not any(json.dumps(name).encode() in file.read_bytes() for name in names):
                return
            with Store(connection.for_writing(file, may_create=False), file) as store:
                writes: list[Write] = []
                saved = Saved(store.snapshot(), SettingNames(), writes.append)
                for name in names:
                    if who := saved.people.named(name):
                        saved.remove_person(who)
                    writes.append(PersonReplaced(name, name, erase=(name,)))
                store.apply(writes)
                archive.pack(replace(contents, store=store), path)
    except Unavailable:
        raise  # the disk is at fault, so this is tried again
    except BadInput:
        return  # damaged or from a newer release


def _blank_out(path: Path, pattern: bytes, name: str) -> None:
    """In place and at the same length, since the file may be open, or have fixed offsets."""
    wanted = re.compile(pattern % re.escape(name.encode(errors="backslashreplace")))
    # An empty file cannot be mapped, and a log can be rolled over meanwhile.
    with (
        suppress(ValueError, FileNotFoundError, IsADirectoryError),
        path.open("r+b") as file,
        mmap.mmap(file.fileno(), 0) as data,
    ):
        for start, end in [found.span() for found in wanted.finditer(data)]:
            data[start:end] = b"?" * (end - start)
        data.flush()
