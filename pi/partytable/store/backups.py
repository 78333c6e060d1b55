"""Backups: the host's own, the automatic ones, and recovery from a damaged store."""

import os
import shutil
from pathlib import Path

from partytable.errors import BadInput
from partytable.store import archive, connection
from partytable.store.database import Store
from partytable.store.faults import Damaged, Unavailable, as_store_fault
from partytable.store.home import (
    HOST_FILE,
    LAST_GOOD,
    STORE,
    WIRING,
    host_files,
    replacing,
    sync_folder,
    unused,
)
from partytable.table.saved.snapshot import Snapshot
from partytable.text import Listed, Plural, Text

# The logs go first: one left behind would be taken for the next store's.
_STORE_FILES = (f"{STORE}-wal", f"{STORE}-shm", f"{STORE}-journal", STORE)


def backup(home: Path, path: Path) -> Text:
    """Writes everything to one file, and says what that is. Safe while the table runs."""
    own = [*_STORE_FILES, WIRING, *filter(HOST_FILE.fullmatch, [path.resolve().name])]
    if path.resolve() in [(home / name).resolve() for name in own]:
        raise BadInput(path, 1, "that file is part of the store; name another")
    if path.exists() and not path.is_file():
        raise BadInput(path, 1, "name a file for the backup, such as party.zip")
    with Store.open(home) as store:
        archive.write(store, path.resolve() if path.is_symlink() else path)
        return _summary(store, host_files(home))


def check(path: Path) -> Text:
    """Says what the backup holds. Raises BadInput unless this release can restore it."""
    with archive.opened(path) as contents:
        return _summary(contents.store, contents.files)


def _summary(store: Store, files: dict[str, bytes]) -> Text:
    games, packs, cards, tags = store.counts()
    parts = [
        Plural("{n} game", "{n} games", games),
        Plural("{n} pack", "{n} packs", packs),
        Plural("{n} card", "{n} cards", cards),
        Plural("{n} tag", "{n} tags", tags),
        Text("the settings"),
    ]
    if files.keys() - {WIRING}:
        parts.append(Text("the announcer's words"))
    return Listed([*parts, Text("the wiring")] if WIRING in files else parts)


def restore(home: Path, path: Path) -> tuple[Text, Path | None]:
    """Replaces everything. Returns what came, and a copy of what went. No table may be running."""
    with archive.opened(path) as contents, connection.lock(home):
        return _summary(contents.store, contents.files), restore_locked(home, contents)


def restore_locked(home: Path, contents: archive.Contents) -> Path | None:
    """As ``restore``, for the holder of the lock."""
    with as_store_fault(home / STORE):
        safety_copy = None
        files = host_files(home)
        had_anything = (home / STORE).exists() or files
        try:
            with Store.open(home) as store:
                if had_anything:
                    (home / "backups").mkdir(exist_ok=True)
                    safety_copy = unused(home / "backups", "replaced-{}.zip")
                    archive.write(store, safety_copy)
                store.replace_with(contents.store)
        except Damaged:
            safety_copy = _install(home, contents.store)
            for name, data in files.items():
                safety_copy.mkdir(exist_ok=True)
                (safety_copy / name).write_bytes(data)
        for name in filter(contents.replaces, files.keys() - contents.files.keys()):
            (home / name).unlink()
        for name, data in contents.files.items():
            with replacing(home / name) as draft:
                draft.write_bytes(data)
    return safety_copy


def refresh_last_good(home: Path) -> None:
    """Checks the whole store, and backs it up unless the last good backup is still current."""
    from partytable.table.saved.documents import checked  # slow to load

    newest, before = (home / name for name in LAST_GOOD)
    with Store.open(home) as store, as_store_fault(newest):
        # With unreadable values there is no backup, until the table's next start sets them aside.
        if archive.is_current(newest, store) or checked(store.documents())[1]:
            store.verify()
            return
        newest.parent.mkdir(exist_ok=True)
        fresh = newest.with_name(".next.zip")
        archive.write(store, fresh)
        if newest.exists():
            newest.replace(before)
        fresh.replace(newest)
        sync_folder(newest.parent)


def repair_rows(home: Path) -> bool:
    """Sets wrong cards and tags aside. True if there were some, and nothing else is wrong."""
    try:
        with Store.open(home) as store:
            found = store.set_aside_wrong_rows()
            store.verify()
    except Damaged:
        return False
    return found > 0


def recover(home: Path) -> bool:
    """Sets a damaged store aside. True if a last good backup took its place."""
    with as_store_fault(home / STORE):
        for name in LAST_GOOD:
            if not (home / name).exists():
                continue
            try:
                with archive.opened(home / name) as contents:
                    _install(home, contents.store)
                    return True
            except Unavailable:
                raise  # the disk is at fault, and the backup may well be good
            except BadInput:
                continue
        _set_aside(home, *_STORE_FILES, *LAST_GOOD)
        return False


def last_good_snapshot(home: Path) -> Snapshot | None:
    """What ``recover`` would bring back, for a disk on which it cannot."""
    for name in LAST_GOOD:
        try:
            with archive.opened(home / name) as contents:
                return contents.store.snapshot()
        except (BadInput, OSError):
            continue
    return None


def _install(home: Path, source: Store) -> Path:
    with replacing(home / STORE) as draft:
        shutil.copyfile(source.file, draft)
        return _set_aside(home, *_STORE_FILES)


def _set_aside(home: Path, *names: str) -> Path:
    folder = unused(home, "damaged-{}")
    for name in names:
        if os.path.lexists(home / name):
            folder.mkdir(exist_ok=True)
            (home / name).rename(folder / Path(name).name)
    sync_folder(folder)
    sync_folder(home)
    return folder
