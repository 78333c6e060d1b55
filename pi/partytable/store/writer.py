"""Saves the running table's writes in the background. A fault gives a warning, and play goes on."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from pathlib import Path

from partytable.store import archive, backups, connection, erasing
from partytable.store.database import Store
from partytable.store.faults import Damaged, Newer, StoreFault, StoreInUse, Unavailable
from partytable.table.saved.documents import NAMES
from partytable.table.saved.people import StoredPeople
from partytable.table.saved.snapshot import (
    DocumentWritten,
    GameEnded,
    GameWritten,
    PersonReplaced,
    Snapshot,
    TagBound,
    TagRemoved,
    Write,
)
from partytable.text import Text

BATCH = 0.15
"""Seconds between commits. With the SD card's own delay, a power cut may cost half a second."""
RETRY = 3.0
"""Seconds between attempts on a disk that refused."""
BACKUP_SOON = 5.0
"""Seconds from the start, a game's end or an import to the next check and backup."""
BACKUP_LATER = 600.0
"""The same, from any other change."""

RECOVERED = Text("The saved data was damaged. The table went back to its last good backup.")
STARTED_EMPTY = Text("The saved data was damaged and had no good backup. It has been set aside.")
REPAIRED = Text("A stored card or tag made no sense, and has been set aside. The rest is safe.")
NEWER = Text("The saved data is from a newer release and is left as it is. Nothing will be saved.")
IN_USE = Text("Another table is using the saved data. Nothing will be saved.")


class StoreWriter:
    """``warn`` gets a sentence for the screen, or None once it no longer holds."""

    def __init__(
        self,
        home: Path,
        warn: Callable[[str | None], None],
        changed: Callable[[Snapshot], None],
    ) -> None:
        self._home, self._warn, self._changed = home, warn, changed
        self._store_lock = ExitStack()
        self._lock = threading.Lock()
        self._store: Store | None = None
        self._inbox: deque[tuple[Write, ...]] = deque()
        self._pending: list[Write] = []
        self._replay: list[Write] = []
        """What the last good backup may lack, to write again if the store turns out damaged."""
        self._library: object = None
        """The packs and tags that the table knows, unless it has changed them itself."""
        self._outside: int | None = None
        self._protected_documents: set[str] | None = None
        """Stored documents that the table began without, and so must not replace."""
        self._problem: str | None = None
        """Why nothing is being saved."""
        self._notice: str | None = None
        self._shown: str | None = None
        self._retry_at = 0.0
        self._backup_at: float | None = None
        self._backup: Future[None] | None = None
        self._covered = 0
        """How much of ``_replay`` the running backup will hold."""
        self._worker = ThreadPoolExecutor(1, "backup")

    def open(self) -> Snapshot:
        """Never raises: at worst the table starts with a warning and nothing remembered."""
        with self._lock:
            snapshot = None
            try:
                self._store_lock = connection.lock(self._home)
                snapshot = self._first_snapshot()
                if self._store:
                    self._store.refuse_if_read_only()
            except StoreFault as fault:
                self._fail(fault, time.monotonic())
            return self._begin_with(snapshot)

    def put(self, *writes: Write) -> None:
        """These go into one transaction."""
        self._inbox.append(writes)

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(BATCH):
            self.run_round(time.monotonic())
        self.close()

    def run_round(self, now: float) -> None:
        """One round: one commit of all that was put, a look for changes, a backup if due."""
        with self._lock:
            self._save(now)
            if self._backup_at is not None and now >= self._backup_at:
                self._start_backup()
            self._update_warning()

    def close(self) -> None:
        """Saves what is left, and leaves a current backup."""
        with self._lock:
            self._flush()
            if self._backup_at is not None:
                self._start_backup()
                self._flush()
            self._disconnect()
            self._store_lock.close()
            self._update_warning()

    def restore(self, path: Path) -> Snapshot:
        """Raises BadInput, with nothing changed, or returns what the table starts anew from."""
        with self._lock:
            self._store_lock.close()  # it may have begun without the lock
            self._store_lock = connection.lock(self._home)
            self._flush()
            self._disconnect()
            with archive.opened(path) as contents:
                backups.restore_locked(self._home, contents)
            self._collect()
            self._pending = []
            self._backup = self._problem = self._notice = None
            return self._begin_with(self._connect().snapshot())

    def _save(self, now: float) -> None:
        self._collect()
        if self._problem in (NEWER, IN_USE):  # these last for the whole run
            self._pending = []
            return
        if now < self._retry_at:
            return
        try:
            try:
                self._finish_backup(now)
                self._commit(now)
            except Damaged:
                self._recover()
                self._pending = self._replay + self._pending
                self._replay = []
                self._commit(now)
        except StoreFault as fault:
            self._fail(fault, now)

    def _collect(self) -> None:
        while self._inbox:
            self._pending += (writes := self._inbox.popleft())
            if _any(writes, GameWritten):
                self._notice = None  # whoever is playing has seen it

    def _commit(self, now: float) -> None:
        store = self._connect()
        store.refuse_if_read_only()
        if self._protected_documents is None:
            self._protected_documents = set(store.documents())
        writes = [
            write for write in self._pending if _document_of(write) not in self._protected_documents
        ]
        self._pending = []  # a write that is a bug must not be retried
        if writes:
            try:
                store.apply(writes)
            except StoreFault:
                self._pending = writes
                raise
            self._replay += writes
            self._library = None if _any(writes, TagBound, TagRemoved) else self._library
            self._back_up_by(now + (BACKUP_SOON if _any(writes, GameEnded) else BACKUP_LATER))
            if any(isinstance(write, PersonReplaced) and write.erase for write in writes):
                self._back_up_by(now)
        self._problem = None
        if (outside := store.outside_changes()) != self._outside:
            snapshot = store.snapshot()
            self._outside = outside
            if (snapshot.packs, snapshot.tags) != self._library:
                self._library = (snapshot.packs, snapshot.tags)
                self._back_up_by(now + BACKUP_SOON)
                self._changed(snapshot)

    def _connect(self) -> Store:
        if self._store is None:
            self._store = Store.open(self._home)
            self._outside = None
        return self._store

    def _disconnect(self) -> None:
        if self._store is not None:
            self._store.close()
            self._store = None

    def _fail(self, fault: StoreFault, now: float) -> None:
        self._disconnect()
        self._retry_at = now + RETRY
        if isinstance(fault, Newer | StoreInUse):
            self._problem = NEWER if isinstance(fault, Newer) else IN_USE
        else:
            cause = Text("the saved data is damaged") if isinstance(fault, Damaged) else fault.cause
            self._problem = Text("Games are not being saved: {cause}. Play goes on.", cause=cause)

    def _recover(self) -> None:
        if self._backup is not None:
            wait([self._backup])
            self._backup = None
        self._disconnect()
        if backups.repair_rows(self._home):
            self._notice = REPAIRED
        else:
            self._notice = RECOVERED if backups.recover(self._home) else STARTED_EMPTY

    def _first_snapshot(self) -> Snapshot | None:
        with suppress(Damaged):
            return self._connect().snapshot()
        try:
            self._recover()
        except Unavailable as fault:
            self._fail(fault, time.monotonic())
            return backups.last_good_snapshot(self._home)
        return self._connect().snapshot()

    def _begin_with(self, snapshot: Snapshot | None) -> Snapshot:
        self._protected_documents = None if snapshot is None else set()
        snapshot = snapshot or Snapshot()
        self._library = (snapshot.packs, snapshot.tags)
        self._replay = [DocumentWritten(name, value) for name, value in snapshot.documents.items()]
        self._replay += map(TagBound, snapshot.tags.values())
        if game := snapshot.unfinished:
            self._replay.append(GameWritten(game.id, 0, game.lines, game.notes))
        self._back_up_by(time.monotonic() + BACKUP_SOON)
        self._update_warning()
        return snapshot

    def _back_up_by(self, when: float) -> None:
        self._backup_at = when if self._backup_at is None else min(when, self._backup_at)

    def _start_backup(self) -> None:
        # On a thread and a connection of its own: copying a large store takes more than a round.
        if self._backup is None and self._problem is None:
            self._backup_at = None
            self._covered = len(self._replay)
            self._backup = self._worker.submit(_erase_and_back_up, self._home)

    def _finish_backup(self, now: float) -> None:
        if self._backup is None or not self._backup.done():
            return
        backup, self._backup = self._backup, None
        try:
            backup.result()
        except (Unavailable, OSError):
            self._back_up_by(now + BACKUP_LATER)
        else:
            del self._replay[: self._covered]

    def _flush(self) -> None:
        """Saves now, whatever failed before, and waits for a running backup."""
        self._retry_at = 0.0
        self._save(time.monotonic())
        if self._backup is not None:
            wait([self._backup])
            self._retry_at = 0.0
            self._save(time.monotonic())

    def _update_warning(self) -> None:
        if (warning := self._problem or self._notice) != self._shown:
            self._shown = warning
            self._warn(warning)


def _erase_and_back_up(home: Path) -> None:
    erasing.finish(home)
    backups.refresh_last_good(home)


def _document_of(write: Write) -> str | None:
    if isinstance(write, PersonReplaced):
        return NAMES[StoredPeople]  # its id means something only there
    return write.name if isinstance(write, DocumentWritten) else None


def _any(writes: Iterable[Write], *kinds: type) -> bool:
    return any(isinstance(write, kinds) for write in writes)
