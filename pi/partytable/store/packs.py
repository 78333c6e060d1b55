"""The imported packs in the store, with their pictures, sounds and tags."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from partytable.decks.card import BUILTIN, Card, Pack, Tag
from partytable.decks.updating import Update, plan
from partytable.errors import BadInput
from partytable.store import rows
from partytable.store.transactions import Database, storable
from partytable.table.settings import with_packs_on
from partytable.text import Text

MAX_MEDIA_BYTES = 150 * 2**20
"""In all. Every backup holds them, and a phone must be able to upload one."""
MEDIA_FULL = Text("the table holds 150 MB of pictures and sounds at most; remove a pack first")


class PackStore(Database):
    def packs(self) -> tuple[Pack, ...]:
        """The imported packs, the oldest first."""
        packs: dict[str, list[Card]] = {}
        with self._reading() as db:
            for pack, card in db.execute("SELECT pack, card FROM cards ORDER BY number").fetchall():
                packs.setdefault(str(pack), []).append(self._read(rows.card, card))
        return tuple(Pack(name, tuple(cards)) for name, cards in packs.items())

    def media(self, ids: Iterable[str]) -> dict[str, bytes]:
        """The bytes of these pictures and sounds. An unknown id is left out."""
        query = "SELECT id, data FROM media WHERE id = ? AND typeof(data) = 'blob'"
        with self._reading() as db:
            return dict(row for each in dict.fromkeys(ids) for row in db.execute(query, (each,)))

    def tags(self) -> dict[str, Tag]:
        """By UID."""
        with self._reading() as db:
            found = db.execute("SELECT tag FROM tags ORDER BY uid").fetchall()
        return {tag.uid: tag for tag in (self._read(rows.tag, text) for (text,) in found)}

    def add_media(self, files: Mapping[str, bytes]) -> None:
        """For a card that is about to be saved. The next change of cards drops what none uses."""
        with self._writing() as db:
            db.executemany("INSERT OR IGNORE INTO media VALUES (?, ?)", files.items())
            (size,) = db.execute("SELECT total(length(data)) FROM media").fetchone()
            if files and size > MAX_MEDIA_BYTES:
                raise BadInput("pictures and sounds", 1, MEDIA_FULL)

    def add_cards(self, pack_name: str, cards: Iterable[Card]) -> int:
        """Appends the cards that the pack lacks, and says how many those were."""
        if pack_name == BUILTIN or not pack_name.strip():
            raise BadInput(pack_name or "pack", 1, "choose another name for this pack")
        with self._editing_cards() as db:
            held = [card for pack in self.packs() for card in pack.cards]
            ids = {card.id for card in held}
            pack = Pack(pack_name, tuple(self._cards_of(pack_name)))
            wordings = {card.wording_id for card in pack.cards}
            numbers = count(max(pack.numbers.values(), default=0) + 1)
            self._reset_switches_if_empty(pack_name)
            for card in cards:
                if card.wording_id in wordings:
                    continue
                while card.id in ids:  # another pack has this card, or once had this wording
                    other = hashlib.sha256(card.id.encode()).hexdigest()[: len(card.id)]
                    card = replace(card, stored_id=other)
                wordings.add(card.wording_id)
                ids.add(card.id)
                db.execute(
                    "INSERT INTO cards (id, pack, card) VALUES (?, ?, ?)",
                    (card.id, storable(pack_name), rows.dump(replace(card, number=next(numbers)))),
                )
            return len(ids) - len(held)

    def replace_card(self, pack: str, old_id: str, card: Card) -> bool:
        """The card keeps its id, its place and its stickers. False if the pack has no such card."""
        with self._editing_cards():
            packs = self.packs()
            if not any(p.name == pack and c.id == old_id for p in packs for c in p.cards):
                return False
            own = {each.id: each.wording_id for each in self._cards_of(pack)}
            was = own.pop(old_id)
            if card.wording_id in own.values():
                raise BadInput(pack, 1, Text("the pack {pack} already has that card", pack=pack))
            copies = [
                Pack(other.name, tuple(c for c in other.cards if c.wording_id == was))
                for other in packs
                if other.name != pack
            ]
            changes = plan(pack, [card], copies).changed
            self._correct({old_id: card} | {change.old.id: change.new for change in changes})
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
            if update.new_answers:
                self._merge_duplicates()
            for pack in {update.name, *(change.pack for change in update.changed)}:
                self._reset_switches_if_empty(pack)
            if update.order:
                self.reorder(update.name, update.order)
            return True

    def reorder(self, pack: str, wording_ids: Sequence[str]) -> None:
        """Puts a pack's cards in this order. Any that it does not name go last."""
        places = {wording: place for place, wording in enumerate(wording_ids)}
        name = storable(pack)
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
            self._reset_switches_if_empty(pack)
            return found

    def remove_pack(self, name: str) -> bool:
        """Stickers stay bound, and find their cards again if the pack comes back."""
        with self._editing_cards():
            found = self._remove(self._cards_of(name))
            self._reset_switches_if_empty(name)
            return found

    def _cards_of(self, pack: str) -> list[Card]:
        query = "SELECT card FROM cards WHERE pack = ? ORDER BY number"
        found = self._db.execute(query, (storable(pack),)).fetchall()
        return [self._read(rows.card, card) for (card,) in found]

    def _correct(self, cards: Mapping[str, Card]) -> None:
        """Each card takes the place of the one with that id, and its id and number too."""
        query = """UPDATE cards SET card = json_set(?, '$.number', json_extract(card, '$.number'))
                   WHERE id = ?"""
        for card_id, card in cards.items():
            card = replace(card, stored_id=None if card.wording_id == card_id else card_id)
            self._db.execute(query, (rows.dump(card), card_id))
        for tag in self.tags().values():
            if tag.card and tag.card in cards and (deck := cards[tag.card].deck):
                self._write_tag(replace(tag, deck=deck))

    def _remove(self, cards: Sequence[Card]) -> bool:
        """A card that comes back is known by its wording, so its stickers are bound to that."""
        self._db.executemany("DELETE FROM cards WHERE id = ?", [(card.id,) for card in cards])
        wordings = {card.id: card.wording_id for card in cards if card.stored_id}
        for tag in self.tags().values():
            if tag.card in wordings:
                self._write_tag(replace(tag, card=wordings[tag.card]))
        return bool(cards)

    def _merge_duplicates(self) -> None:
        """A correction can make two of a pack's cards the same. One stays, with all stickers."""
        firsts: dict[tuple[str, str], Card] = {}
        replacements: dict[str | None, Card] = {}
        for name, card in ((pack.name, card) for pack in self.packs() for card in pack.cards):
            if (first := firsts.setdefault((name, card.wording_id), card)) is not card:
                replacements[card.id] = first
                self._db.execute("DELETE FROM cards WHERE id = ?", (card.id,))
        for tag in self.tags().values():
            if survivor := replacements.get(tag.card):
                self._write_tag(replace(tag, card=survivor.id, deck=survivor.deck or tag.deck))

    def _reset_switches_if_empty(self, pack: str) -> None:
        """So that a pack's "off" does not pass to the next one of that name."""
        run = self._db.execute
        found = run("SELECT value FROM documents WHERE name = 'settings'").fetchone()
        settings = self._read(rows.document, found[0]) if found else {}
        present = run("SELECT 1 FROM cards WHERE pack = ?", (storable(pack),)).fetchone()
        changed = with_packs_on(settings, lambda name: name == pack)
        if changed != settings and pack != BUILTIN and not present:
            self._write_document("settings", changed)

    @contextmanager
    def _editing_cards(
        self, files: Mapping[str, bytes] | None = None
    ) -> Iterator[sqlite3.Connection]:
        """A transaction, after which the store holds just the media that its cards use."""
        is_outermost = not self._db.in_transaction
        with self._writing() as db:
            yield db
            held = {media_id for (media_id,) in db.execute("SELECT id FROM media")}
            if not (is_outermost and (files or held)):
                return
            used = {each for pack in self.packs() for card in pack.cards for each in card.media}
            if unused := held - used:
                db.execute("PRAGMA secure_delete = ON")  # or a photo would live on in every backup
                db.executemany("DELETE FROM media WHERE id = ?", zip(unused))
            if files:
                self.add_media({name: files[name] for name in files.keys() & used})

    def _write_tag(self, tag: Tag) -> None:
        self._db.execute("REPLACE INTO tags VALUES (?, ?)", (tag.uid, rows.dump(tag)))
