"""One connection to the store. Any number may be open at once, in any processes."""

import hashlib
import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeVar, assert_never

from msgspec import Struct

from partytable import plugins
from partytable.decks.card import BUILTIN, Card, Pack, Tag
from partytable.decks.updating import Update
from partytable.errors import BadInput
from partytable.store import connection, media, rows, schema
from partytable.store.faults import READ_ONLY, Damaged, Unavailable, explained
from partytable.store.home import LAST_GOOD, STORE
from partytable.table.saved.documents import SET_ASIDE, checked
from partytable.table.saved.parsing import stored, valid_part
from partytable.table.saved.renaming import Renaming
from partytable.table.saved.snapshot import (
    CardSeen,
    DocumentWritten,
    GameEnded,
    GameWritten,
    Json,
    PersonReplaced,
    SavedGame,
    Snapshot,
    Summary,
    TagBound,
    TagRemoved,
    Write,
)
from partytable.table.settings import with_packs_on
from partytable.text import Text

T = TypeVar("T")


@dataclass(frozen=True)
class PlayedGame:
    id: str
    started: int
    """Seconds since 1970 by the box's clock, which may be wrong. Nothing is ordered by it."""
    header: Json
    summary: Json | None
    """None until the game has ended."""

    @property
    def result(self) -> Summary:
        """The header names the game and its players, where the summary does not."""
        dealt = {key: self.header.get(key) for key in ("game", "players")}
        ended = {key: value for key, value in (self.summary or {}).items() if value}
        return valid_part(dealt | ended, Summary)


class Store:
    """Every method is one transaction, and raises a StoreFault if the store is unusable."""

    def __init__(self, db: sqlite3.Connection, file: Path, obstacle: str | None = None) -> None:
        self._db = db
        self.file = file
        self.obstacle = obstacle
        """Why this connection can only read, if so."""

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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def snapshot(self) -> Snapshot:
        with self._reading() as db:
            return Snapshot(
                documents=self.documents(),
                packs=self.packs(),
                tags=self.tags(),
                seen=tuple(card for (card,) in db.execute("SELECT card FROM seen ORDER BY number")),
                unfinished=self._unfinished(),
                games=db.execute("SELECT coalesce(max(number), 0) FROM games").fetchone()[0],
            )

    def documents(self) -> dict[str, Json]:
        """By name, and not checked yet."""
        with self._reading() as db:
            found = db.execute("SELECT name, value FROM documents").fetchall()
        return {name: self._read(rows.document, value) for name, value in found}

    def packs(self) -> tuple[Pack, ...]:
        """The imported packs, the oldest first."""
        packs: dict[str, list[Card]] = {}
        with self._reading() as db:
            for pack, card in db.execute("SELECT pack, card FROM cards ORDER BY number").fetchall():
                packs.setdefault(str(pack), []).append(self._read(rows.card, card))
        return tuple(Pack(name, tuple(cards)) for name, cards in packs.items())

    def media(self, ids: Iterable[str]) -> dict[str, bytes]:
        """The bytes of these pictures and sounds. An unknown id is left out."""
        with self._reading() as db:
            return media.read(db, ids)

    def tags(self) -> dict[str, Tag]:
        """By UID."""
        with self._reading() as db:
            found = db.execute("SELECT tag FROM tags ORDER BY uid").fetchall()
        return {tag.uid: tag for tag in (self._read(rows.tag, text) for (text,) in found)}

    def games(self, limit: int | None = None) -> list[PlayedGame]:
        """The newest first."""
        with self._reading() as db:
            found = db.execute(
                """SELECT id, started, line, summary FROM games
                   JOIN lines ON game = games.number AND lines.number = 0
                   ORDER BY games.number DESC LIMIT ?""",
                (-1 if limit is None else limit,),
            ).fetchall()
        return [
            PlayedGame(
                game_id,
                started,
                self._read(rows.document, header),
                None if summary is None else self._read(rows.document, summary),
            )
            for game_id, started, header, summary in found
        ]

    def record(self, game_id: str) -> tuple[Json, ...]:
        """The header, then the actions. Empty if there is no such game."""
        with self._reading() as db:
            found = db.execute(
                """SELECT line FROM lines WHERE game = (SELECT number FROM games WHERE id = ?)
                   ORDER BY number""",
                (_storable(game_id),),
            ).fetchall()
        return tuple(self._read(rows.document, line) for (line,) in found)

    def apply(self, writes: Iterable[Write]) -> None:
        """All or none, and on the disk when this returns."""
        with self._writing():
            for write in writes:
                self._apply(write)

    def add_media(self, files: Mapping[str, bytes]) -> None:
        """For a card that is about to be saved. The next change of cards drops what none uses."""
        with self._writing() as db:
            media.add(db, files)

    def add_cards(self, pack_name: str, cards: Iterable[Card]) -> int:
        """Appends the cards that no imported pack has yet, and says how many those were."""
        if pack_name == BUILTIN or not pack_name.strip():
            raise BadInput(pack_name or "pack", 1, "choose another name for this pack")
        with self._editing_cards() as db:
            held = [card for pack in self.packs() for card in pack.cards]
            wordings, ids = {card.wording_id for card in held}, {card.id for card in held}
            self._switch_on_if_absent(pack_name)
            for card in cards:
                if card.wording_id in wordings:
                    continue
                while card.id in ids:  # a card that was once worded like this one has kept the id
                    other = hashlib.sha256(card.id.encode()).hexdigest()[: len(card.id)]
                    card = replace(card, stored_id=other)
                wordings.add(card.wording_id)
                ids.add(card.id)
                db.execute(
                    "INSERT INTO cards (id, pack, card) VALUES (?, ?, ?)",
                    (card.id, _storable(pack_name), rows.dump(card)),
                )
            return len(ids) - len(held)

    def replace_card(self, pack: str, old_id: str, card: Card) -> bool:
        """The card keeps its id, its place and its stickers. False if the pack has no such card."""
        with self._editing_cards():
            packs = self.packs()
            if not any(p.name == pack and c.id == old_id for p in packs for c in p.cards):
                return False
            for twin in packs:
                if any(c.wording_id == card.wording_id and c.id != old_id for c in twin.cards):
                    cause = Text("the pack {pack} already has that card", pack=twin.name)
                    raise BadInput(pack, 1, cause)
            self._correct({old_id: card})
            return True

    def update_packs(self, update: Update, files: Mapping[str, bytes]) -> bool:
        """All or nothing. False if the packs are no longer those that the update was made for.

        ``files`` has the bytes of the new cards' pictures and sounds.
        """
        with self._editing_cards(files):
            if update.packs != self.packs():
                return False
            self._correct({change.old.id: change.new for change in update.changed})
            self.add_cards(update.name, update.added)
            self._remove(update.removed)
            self._merge_twins(update.name)
            for pack in {update.name, *(change.pack for change in update.changed)}:
                self._switch_on_if_absent(pack)
            if update.order:
                self.reorder(update.name, update.order)
            return True

    def reorder(self, pack: str, wording_ids: Sequence[str]) -> None:
        """Puts a pack's cards in this order. Any that it does not name go last."""
        places = {wording: place for place, wording in enumerate(wording_ids)}
        name = _storable(pack)
        with self._writing() as db:
            cards = self._cards_of(pack)
            cards.sort(key=lambda card: places.get(card.wording_id, len(places)))
            # It keeps its own row numbers, and with them its place among the packs.
            query = "SELECT number FROM cards WHERE pack = ? ORDER BY number"
            numbers = db.execute(query, (name,)).fetchall()
            db.execute("DELETE FROM cards WHERE pack = ?", (name,))
            for (number,), card in zip(numbers, cards, strict=True):
                row = number, card.id, name, rows.dump(card)
                db.execute("INSERT INTO cards VALUES (?, ?, ?, ?)", row)

    def set_language(self, pack: str, language: str | None) -> None:
        with self._writing():
            cards = [card for card in self._cards_of(pack) if card.language != language]
            self._correct({card.id: replace(card, language=language) for card in cards})

    def remove_card(self, pack: str, card_id: str) -> bool:
        with self._editing_cards():
            found = self._remove([card for card in self._cards_of(pack) if card.id == card_id])
            self._switch_on_if_absent(pack)
            return found

    def remove_pack(self, name: str) -> bool:
        """Stickers stay bound, and find their cards again if the pack comes back."""
        with self._editing_cards():
            found = self._remove(self._cards_of(name))
            self._switch_on_if_absent(name)
            return found

    def revision(self) -> str:
        """Differs after any change."""
        with self._reading() as db:
            return str(db.execute("SELECT max(token) FROM revision").fetchone()[0])

    def outside_changes(self) -> int:
        """Differs after a change by another connection. Costs no disk access."""
        with explained(self.file):
            return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def verify(self) -> None:
        """Reads everything, so it is too slow for the table's start."""
        with self._reading() as db:
            if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise Damaged(self.file, verdict.splitlines()[-1])
            if not schema.matches(db):
                raise Damaged(self.file, "its tables are not partytable's")
            if db.execute("SELECT 1 FROM games WHERE typeof(started) != 'integer'").fetchone():
                raise Damaged(self.file, "a row cannot be read")
            # SQLite sifts quickly, but is stricter than the reader: it refuses NaN, for one.
            for (suspect,) in db.execute(
                """SELECT text FROM (SELECT line AS text FROM lines UNION ALL
                   SELECT notes FROM games UNION ALL SELECT summary FROM games)
                   WHERE text NOT NULL AND (NOT json_valid(text) OR text NOT LIKE '{%') LIMIT 99"""
            ).fetchall():
                self._read(rows.document, suspect)
            self.snapshot()

    def set_aside_wrong_rows(self) -> int:
        """Moves cards and tags that are whole, but hold a wrong value, into a document."""
        tables = (("cards", "card", rows.card), ("tags", "tag", rows.tag))
        wrong: list[dict[str, Any]] = []
        with self._writing() as db:
            for table, column, reader in tables:
                for (text,) in db.execute(f"SELECT {column} FROM {table}").fetchall():
                    if fields := rows.wrong_value_in(text, reader):
                        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (text,))
                        wrong.append({table: fields})
            if wrong:
                before = checked(self.documents())[0].get(SET_ASIDE, {})
                values = [*before.get("values", ()), *wrong]
                self._apply(DocumentWritten(SET_ASIDE, {"format": 1, "values": values}))
        return len(wrong)

    def erasures(self) -> list[str]:
        """The names of deleted people, until ``erasing`` has dealt with them."""
        with self._reading() as db:
            return [str(name) for (name,) in db.execute("SELECT name FROM erasures")]

    def wipe_free_space(self, erased: Iterable[str]) -> None:
        """Old rows linger in free pages and in the write-ahead log. Ends these erasures."""
        self._refuse_if_read_only()
        with explained(self.file):
            self._db.executescript("VACUUM; PRAGMA secure_delete = ON")
            self._db.executemany("DELETE FROM erasures WHERE name = ?", zip(erased))
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def copy_to(self, file: Path) -> None:
        """Writes one moment's state to a new file, while others go on writing."""
        with explained(self.file), closing(connection.connect(file, "mode=rwc")) as copy:
            copy.execute("PRAGMA synchronous = OFF")  # it is a scratch file
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("SELECT 1 FROM erasures").fetchone():
                copy.executescript("DELETE FROM erasures; VACUUM")

    def take_over(self, other: "Store") -> None:
        """Becomes a copy of ``other`` in one transaction, which other connections see whole."""

        def give_up_if_busy(status: int, _left: int, _pages: int) -> None:
            if status == sqlite3.SQLITE_BUSY:
                raise Unavailable(self.file, "another program holds the store")

        self._refuse_if_read_only()
        with explained(self.file):
            other._db.backup(self._db, progress=give_up_if_busy)

    def _cards_of(self, pack: str) -> list[Card]:
        query = "SELECT card FROM cards WHERE pack = ? ORDER BY number"
        found = self._db.execute(query, (_storable(pack),)).fetchall()
        return [self._read(rows.card, card) for (card,) in found]

    def _correct(self, cards: Mapping[str, Card]) -> None:
        """Each card takes the place of the one with that id, and the id too."""
        for card_id, card in cards.items():
            card = replace(card, stored_id=None if card.wording_id == card_id else card_id)
            self._db.execute("UPDATE cards SET card = ? WHERE id = ?", (rows.dump(card), card_id))
        for tag in self.tags().values():
            if tag.card and tag.card in cards and (deck := cards[tag.card].deck):
                self._apply(TagBound(replace(tag, deck=deck)))

    def _remove(self, cards: Sequence[Card]) -> bool:
        """A card that comes back is known by its wording, so its stickers are bound to that."""
        self._db.executemany("DELETE FROM cards WHERE id = ?", [(card.id,) for card in cards])
        wordings = {card.id: card.wording_id for card in cards if card.stored_id}
        for tag in self.tags().values():
            if tag.card in wordings:
                self._apply(TagBound(replace(tag, card=wordings[tag.card])))
        return bool(cards)

    def _merge_twins(self, preferred_pack: str) -> None:
        """A correction can make two cards the same. One stays, with the stickers of both."""
        packs = sorted(self.packs(), key=lambda pack: pack.name != preferred_pack)
        kept: dict[str, Card] = {}
        heirs: dict[str | None, Card] = {}
        for card in (card for pack in packs for card in pack.cards):
            if (first := kept.setdefault(card.wording_id, card)) is not card:
                heirs[card.id] = first
                self._db.execute("DELETE FROM cards WHERE id = ?", (card.id,))
        for tag in self.tags().values():
            if heir := heirs.get(tag.card):
                self._apply(TagBound(replace(tag, card=heir.id, deck=heir.deck or tag.deck)))

    def _switch_on_if_absent(self, pack: str) -> None:
        """So that a pack's "off" does not pass to the next one of that name."""
        run = self._db.execute
        found = run("SELECT value FROM documents WHERE name = 'settings'").fetchone()
        settings = self._read(rows.document, found[0]) if found else {}
        present = run("SELECT 1 FROM cards WHERE pack = ?", (_storable(pack),)).fetchone()
        changed = with_packs_on(settings, lambda name: name == pack)
        if changed != settings and pack != BUILTIN and not present:
            self._apply(DocumentWritten("settings", changed))

    def _unfinished(self) -> SavedGame | None:
        query = "SELECT id, notes, summary FROM games ORDER BY number DESC LIMIT 1"
        newest = self._db.execute(query).fetchone()
        if newest is None or newest[2] is not None or not (lines := self.record(str(newest[0]))):
            return None
        return SavedGame(newest[0], lines, self._read(rows.document, newest[1]))

    def _apply(self, write: Write) -> None:
        run = self._db.execute
        match write:
            case DocumentWritten(name, value):
                text = rows.dump(stored(value) if isinstance(value, Struct) else value)
                run("REPLACE INTO documents VALUES (?, ?)", (name, text))
            case GameWritten():
                self._write_game(write)
            case GameEnded(game_id, summary):
                run("UPDATE games SET summary = ? WHERE id = ?", (rows.dump(summary), game_id))
            case PersonReplaced():
                self._replace_person(write)
            case CardSeen(card):
                run("REPLACE INTO seen (card) VALUES (?)", (card,))
            case TagBound(tag):
                run("REPLACE INTO tags VALUES (?, ?)", (tag.uid, rows.dump(tag)))
            case TagRemoved(uid):
                run("DELETE FROM tags WHERE uid = ?", (_storable(uid),))
            case _:
                assert_never(write)

    def _write_game(self, write: GameWritten) -> None:
        run = self._db.execute
        if write.keep == 0:
            query = "INSERT OR IGNORE INTO games (id, started, notes) VALUES (?, ?, '{}')"
            run(query, (write.id, int(time.time())))
        found = run("SELECT number FROM games WHERE id = ?", (write.id,)).fetchone()
        if found is None:
            return  # a restore took this game away while its last writes were on their way
        game = found[0]
        (last,) = run("SELECT max(number) FROM lines WHERE game = ?", (game,)).fetchone()
        if write.keep > (0 if last is None else last + 1):
            return  # likewise; a record with a hole would be worse than a short one
        run("DELETE FROM lines WHERE game = ? AND number >= ?", (game, write.keep))
        (newest,) = run("SELECT max(number) FROM games").fetchone()
        if write.keep == 0 and game < newest:
            game = newest + 1
            run("UPDATE games SET number = ? WHERE id = ?", (game, write.id))
        for number, line in enumerate(write.lines, write.keep):
            run("INSERT INTO lines VALUES (?, ?, ?)", (game, number, rows.dump(line)))
        run(
            "UPDATE games SET summary = NULL, notes = coalesce(?, notes) WHERE number = ?",
            (None if write.notes is None else rows.dump(write.notes), game),
        )

    def _replace_person(self, change: PersonReplaced) -> None:
        run = self._db.execute
        for name in change.erase:
            run("INSERT INTO erasures VALUES (?)", (name,))
        with_guest = f"FROM lines INDEXED BY guest_lines WHERE {schema.HAS_GUEST}"
        games = run(
            f"""SELECT games.number, line, notes, summary FROM games
                JOIN lines ON game = games.number AND lines.number = 0
                WHERE instr(notes, :id) OR instr(line || notes || coalesce(summary, ''), :name)
                OR games.number IN (SELECT game {with_guest} AND instr(line, :id))""",
            {"id": json.dumps(change.id), "name": json.dumps(change.name)},
        ).fetchall()
        for game, header, notes, summary in games:
            found = run(f"SELECT number, line {with_guest} AND game = ? AND number > 0", (game,))
            lines = {n: self._read(rows.document, line) for n, line in [(0, header), *found]}
            old = SavedGame("", tuple(lines.values()), self._read(rows.document, notes))
            renaming = Renaming(change, old)
            new = renaming.game(old)
            for number, line in zip(lines, new.lines, strict=True):
                query = "UPDATE lines SET line = ? WHERE game = ? AND number = ?"
                run(query, (rows.dump(line), game, number))
            if summary is not None:
                summary = rows.dump(renaming.names_in(self._read(rows.document, summary)))
            query = "UPDATE games SET notes = ?, summary = ? WHERE number = ?"
            run(query, (rows.dump(new.notes), summary, game))

    def _read(self, reader: Callable[[object], T], text: object) -> T:
        try:
            return reader(text)
        except ValueError as error:
            raise Damaged(self.file, "a row cannot be read") from error

    def _refuse_if_read_only(self) -> None:
        if self.obstacle:
            raise Unavailable(self.file, self.obstacle)

    @contextmanager
    def _editing_cards(
        self, files: Mapping[str, bytes] | None = None
    ) -> Iterator[sqlite3.Connection]:
        """A transaction, after which the store holds just the media that its cards use."""
        is_outermost = not self._db.in_transaction
        with self._writing() as db:
            yield db
            if not is_outermost:
                return
            used = {each for pack in self.packs() for card in pack.cards for each in card.media}
            media.remove(db, media.ids(db) - used)
            if files:
                media.add(db, {name: files[name] for name in files.keys() & used})

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        if self._db.in_transaction:
            yield self._db
            return
        with explained(self.file), self._db:
            self._db.execute("BEGIN")
            yield self._db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        self._refuse_if_read_only()
        if self._db.in_transaction:
            yield self._db
            return
        with explained(self.file), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            before = self._db.total_changes
            yield self._db
            if self._db.total_changes != before:
                self._db.execute("UPDATE revision SET token = hex(randomblob(8))")


def read_media(home: Path, media_id: str) -> bytes | None:
    """From the store or a game's own pack, for any thread or process. None if it is lost."""
    with suppress(BadInput, OSError):
        if (home / STORE).exists():
            with Store.open(home) as store:
                if found := store.media([media_id]):
                    return found[media_id]
    with suppress(OSError):
        for pack in plugins.game_packs():
            if media_id in pack.media:
                return pack.media[media_id].read_bytes()
    return None


def _storable(text: str) -> str:
    """File names and arguments can hold bytes that are no text."""
    return text.encode("utf-8", "replace").decode()
