"""One connection to the store. Any number may be open at once, in any processes."""

import os
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self, assert_never

from partytable import plugins
from partytable.decks.builtin import ShippedPack
from partytable.decks.card import BUILTIN, Card, Pack, Tag, pack_named
from partytable.errors import BadInput
from partytable.store import connection, schema
from partytable.store.faults import BUSY, READ_ONLY, Damaged, Unavailable, as_store_fault
from partytable.store.games import GameStore
from partytable.store.home import LAST_GOOD, STORE
from partytable.store.packs import PackStore
from partytable.store.rows import UNREADABLE, document, dump, storable, typed
from partytable.table.saved.snapshot import (
    CardSeen,
    DocumentWritten,
    GameEnded,
    GameWritten,
    PersonReplaced,
    Snapshot,
    TagBound,
    TagRemoved,
    Write,
)


class Store(PackStore, GameStore):
    """Every method is one transaction, and raises a StoreFault if the store is unusable."""

    @classmethod
    def open(cls, home: Path) -> Self:
        file = home / STORE
        # An empty store beside a backup has been lost, and must not pass for a new one.
        may_create = not any(os.path.exists(home / name) for name in LAST_GOOD)
        try:
            db = connection.for_writing(file, may_create)
        except Unavailable as fault:
            if not os.path.isfile(file) or not os.path.getsize(file):
                raise
            return cls(connection.for_reading(file), file, fault.cause)
        return cls(db, file, None if os.access(file, os.W_OK) else READ_ONLY)

    def snapshot(self) -> Snapshot:
        with self._transaction():
            return Snapshot(
                documents=self.documents(),
                packs=self.packs(),
                tags=self.tags(),
                seen=tuple(self._column("SELECT card FROM seen ORDER BY number")),
                unfinished=self._unfinished(),
                games=self._column("SELECT coalesce(max(number), 0) FROM games")[0],
            )

    def apply(self, writes: Iterable[Write]) -> None:
        """All or none, and on the disk when this returns."""
        with self._transaction(writes=True):
            for write in writes:
                self._apply(write)

    def revision(self) -> str:
        """Differs after any change."""
        return str(self._column("SELECT max(token) FROM revision")[0])

    def counts(self) -> list[int]:
        """Of games, packs, cards and tags."""
        rows = ("games", "(SELECT DISTINCT pack FROM cards)", "cards", "tags")
        return [self._column(f"SELECT count(*) FROM {each}")[0] for each in rows]

    def outside_changes(self) -> int:
        """Differs after a change by another connection. Costs no disk access."""
        return int(self._column("PRAGMA data_version")[0])

    def verify(self) -> None:
        """Reads everything, so it is too slow for the table's start."""
        with self._transaction() as db:
            if (verdict := self._column("PRAGMA integrity_check(1)")[0]) != "ok":
                raise Damaged(self.file, verdict.splitlines()[-1])
            if not schema.matches(db):
                raise Damaged(self.file, "its tables are not partytable's")
            if db.execute("SELECT 1 FROM games WHERE typeof(started) != 'integer'").fetchone():
                raise Damaged(self.file, UNREADABLE)
            # SQLite finds suspects quickly, but it also refuses NaN, so the reader checks them.
            for suspect in self._column(
                """SELECT text FROM (SELECT line AS text FROM lines UNION ALL
                   SELECT notes FROM games UNION ALL SELECT summary FROM games)
                   WHERE text NOT NULL AND (NOT json_valid(text) OR text NOT LIKE '{%') LIMIT 99"""
            ):
                document(suspect)
            self.snapshot()

    def set_aside_wrong_rows(self) -> int:
        """Moves cards and tags that are whole, but hold a wrong value, into a document."""
        from partytable.table.saved.documents import SET_ASIDE, checked  # slow to load

        wrong = []
        with self._transaction(writes=True) as db:
            for table, column, kind in (("cards", "card", Card), ("tags", "tag", Tag)):
                for text in self._column(f"SELECT {column} FROM {table}"):
                    try:
                        typed(text, kind)
                    except sqlite3.DataError:
                        if not {"deck", "effect"} <= document(text).keys():
                            raise  # a garbled row needs the backup
                        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (text,))
                        wrong.append({table: document(text)})
            if wrong:
                before = checked(self.documents())[0].get(SET_ASIDE, {})
                values = [*before.get("values", ()), *wrong]
                self._apply(DocumentWritten(SET_ASIDE, {"format": 1, "values": values}))
        return len(wrong)

    def erasures(self) -> list[tuple[str, str]]:
        """The names that ``erasing`` has yet to deal with, each with any that took its place."""
        with self._transaction() as db:
            found = db.execute("SELECT name, new_name FROM erasures ORDER BY rowid")
            return [(str(name), str(new_name or "")) for name, new_name in found]

    def wipe_free_space(self, erased: Iterable[str]) -> None:
        """Old rows linger in free pages and in the write-ahead log. Ends these erasures."""
        self.refuse_if_read_only()
        with as_store_fault(self.file):
            self._db.executescript("VACUUM; PRAGMA secure_delete = ON")
            self._db.executemany("DELETE FROM erasures WHERE name = ?", zip(erased))
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def copy_to(self, file: Path) -> None:
        """Writes one moment's state to a new file, while others go on writing."""
        with as_store_fault(self.file), closing(connection.connect(file, "mode=rwc")) as copy:
            copy.execute("PRAGMA synchronous = OFF")  # it is a scratch file
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("SELECT 1 FROM erasures").fetchone():
                copy.executescript("DELETE FROM erasures; VACUUM")

    def replace_with(self, other: "Store") -> None:
        """Becomes a copy of ``other`` in one transaction, which other connections see whole."""

        def give_up_if_busy(status: int, _left: int, _pages: int) -> None:
            if status == sqlite3.SQLITE_BUSY:
                raise Unavailable(self.file, BUSY)

        self.refuse_if_read_only()
        with as_store_fault(self.file):
            other._db.backup(self._db, progress=give_up_if_busy)

    def _apply(self, write: Write) -> None:
        run = self._db.execute
        match write:
            case DocumentWritten(name, value):
                self._write_document(name, value)
            case GameWritten():
                self._write_game(write)
            case GameEnded(game_id, summary):
                run("UPDATE games SET summary = ? WHERE id = ?", (dump(summary), game_id))
            case PersonReplaced():
                self._replace_person(write)
            case CardSeen(card):
                run("REPLACE INTO seen (card) VALUES (?)", (card,))
            case TagBound(tag):
                self._write_tag(tag)
            case TagRemoved(uid):
                run("DELETE FROM tags WHERE uid = ?", (storable(uid),))
            case _:
                assert_never(write)


@dataclass(frozen=True)
class StoredPacks:
    """The packs as a command or a job first saw them. It can save only while they are still so."""

    home: Path
    _seen: dict[str, Pack] = field(default_factory=dict, init=False)

    @cached_property
    def packs(self) -> tuple[Pack, ...]:
        """The imported ones."""
        with Store.open(self.home) as store:
            return tuple(self._seen.setdefault(pack.name, pack) for pack in store.packs())

    def imported(self, name: str) -> Pack | None:
        """By its exact name, without reading the others."""
        if name not in self._seen:
            with Store.open(self.home) as store:
                self._seen[name] = store.pack(name)
        return self._seen[name] if self._seen[name].cards else None

    def save(self, changed: Sequence[Pack], media: Mapping[str, bytes] | None = None) -> None:
        with Store.open(self.home) as store:
            store.save_packs(self._seen.values(), changed, media)

    def named(self, name: str) -> Pack | None:
        """One that ships, or an imported one. Neither kind waits for the other to load."""
        shipped = plugins.shipped_packs() if name.casefold().startswith(BUILTIN) else ()
        return pack_named(name, shipped) or self.imported(name) or pack_named(name, self.packs)

    def with_media(self, pack: Pack) -> tuple[Sequence[Card], dict[str, bytes]]:
        """The pack's cards, and their pictures and sounds by id, to print or export."""
        if isinstance(pack, ShippedPack):
            return pack.with_plain_media()
        with Store.open(self.home) as store:
            return pack.cards, store.media(each for card in pack.cards for each in card.media)


def read_media(home: Path, media_id: str) -> bytes | None:
    """From the store or a game's own pack, for any thread or process. None if it is lost."""
    with suppress(BadInput, OSError):
        if (home / STORE).exists():
            with Store.open(home) as store:
                if found := store.media([media_id]):
                    return found[media_id]
    return plugins.shipped_media(media_id)
