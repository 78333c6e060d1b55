"""The imported packs in the store, with their pictures, sounds and tags."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, filterfalse, zip_longest

from partytable.decks.card import BUILTIN, Card, Pack, Tag
from partytable.errors import BadInput
from partytable.store.faults import PacksChanged
from partytable.store.rows import Database, dump, storable, typed
from partytable.table.settings import with_packs_on
from partytable.text import Text

MAX_MEDIA_BYTES = 150 * 2**20
"""In all. Every backup holds them, and a phone must be able to upload one."""
MEDIA_FULL = Text("the table holds 150 MB of pictures and sounds at most; remove a pack first")
_MEDIA_OF_CARDS = """SELECT DISTINCT json_extract(card, '$.picture'), json_extract(card, '$.sound')
                     FROM cards WHERE json_valid(card)"""


class PackStore(Database):
    def packs(self) -> tuple[Pack, ...]:
        """The imported packs, the oldest first."""
        packs: dict[str, list[Card]] = {}
        with self._transaction() as db:
            for pack, card in db.execute("SELECT pack, card FROM cards ORDER BY number").fetchall():
                packs.setdefault(str(pack), []).append(typed(card, Card))
        return tuple(Pack(name, tuple(cards)) for name, cards in packs.items())

    def pack(self, name: str) -> Pack:
        """Reads no other pack. It is empty if there is none of exactly this name."""
        with self._transaction():
            rows = self._column(
                "SELECT card FROM cards WHERE pack = ? ORDER BY number", storable(name)
            )
            return Pack(name, tuple(typed(row, Card) for row in rows))

    def media(self, ids: Iterable[str]) -> dict[str, bytes]:
        """The bytes of these pictures and sounds. An unknown id is left out."""
        query = "SELECT id, data FROM media WHERE id = ? AND typeof(data) = 'blob'"
        with self._transaction() as db:
            return dict(row for each in dict.fromkeys(ids) for row in db.execute(query, (each,)))

    def tags(self) -> dict[str, Tag]:
        """By UID."""
        with self._transaction():
            found = (typed(text, Tag) for text in self._column("SELECT tag FROM tags ORDER BY uid"))
            return {tag.uid: tag for tag in found}

    def add_media(self, files: Mapping[str, bytes]) -> None:
        """For a card that is about to be saved. The next change of cards drops what none uses."""
        with self._transaction(writes=True) as db:
            db.executemany("INSERT OR IGNORE INTO media VALUES (?, ?)", files.items())
            (size,) = db.execute("SELECT total(length(data)) FROM media").fetchone()
            if files and size > MAX_MEDIA_BYTES:
                raise BadInput("pictures and sounds", 1, MEDIA_FULL)

    def save_packs(
        self,
        known: Iterable[Pack],
        changed: Sequence[Pack],
        media: Mapping[str, bytes] | None = None,
    ) -> None:
        """Each changed pack takes the place of the one of its name. An empty one goes.

        All or nothing. Raises PacksChanged if one is no longer as in ``known``. A correction
        has the id of the card that it replaces. ``media`` has new pictures and sounds, by id.
        """
        with self._transaction(writes=True) as db:
            stored = [self.pack(storable(pack.name)) for pack in changed]
            expected = {storable(pack.name): pack.cards for pack in known}
            if any(old.cards != expected.get(old.name, ()) for old in stored):
                raise PacksChanged(self.file, "the packs have just been changed; run this again")
            for old, new in zip(stored, changed, strict=True):
                self._write_pack(old, new.cards)
            used = {each for row in db.execute(_MEDIA_OF_CARDS) for each in row}
            if unused := set(self._column("SELECT id FROM media")) - used:
                db.execute("PRAGMA secure_delete = ON")  # or a photo would live on in every backup
                db.executemany("DELETE FROM media WHERE id = ?", zip(unused))
            if media:
                self.add_media({each: media[each] for each in media.keys() & used})

    def _write_pack(self, old: Pack, wanted: Sequence[Card]) -> None:
        run, name = self._db.execute, old.name
        if name == BUILTIN or not name.strip():
            raise BadInput(name or "pack", 1, "choose another name for this pack")
        taken = set(self._column("SELECT id FROM cards WHERE pack != ?", name))
        cards, heirs = _as_stored(old, wanted, taken)
        # The cards that stay share out their rows, so the pack keeps its place among the others.
        found = self._column("SELECT number FROM cards WHERE pack = ? ORDER BY number", name)
        places = {card.id: place for card, place in zip(old.cards, found, strict=True)}
        kept = sorted(places[card.id] for card in cards if card.id in places)
        before = {(places[card.id], card.id, card) for card in old.cards}
        after = [(place, card.id, card) for place, card in zip_longest(kept, cards)]
        for place, _, _ in before.difference(after):
            run("DELETE FROM cards WHERE number = ?", (place,))
        for place, card_id, card in filterfalse(before.__contains__, after):
            run("INSERT INTO cards VALUES (?, ?, ?, ?)", (place, card_id, name, dump(card)))
        self._move_stickers({card.id: card for card in old.cards}, heirs)
        if not (old.cards and cards):
            self._switch_on(name)

    def _move_stickers(self, old: Mapping[str, Card], heirs: Mapping[str, Card]) -> None:
        for tag in self.tags().values():
            if not (tag.card and (card := old.get(tag.card))):
                continue
            if not (heir := heirs.get(card.id)):  # a card that comes back is known by its wording
                self._write_tag(replace(tag, card=card.wording_id))
            elif (heir.id, heir) != (card.id, card):
                self._write_tag(replace(tag, card=heir.id, deck=heir.deck or tag.deck))

    def _switch_on(self, pack: str) -> None:
        """So that a pack's "off" does not pass to the next one of that name."""
        settings = self.documents().get("settings", {})
        if (changed := with_packs_on(settings, lambda name: name == pack)) != settings:
            self._write_document("settings", changed)

    def _write_tag(self, tag: Tag) -> None:
        self._db.execute("REPLACE INTO tags VALUES (?, ?)", (tag.uid, dump(tag)))


def _as_stored(
    old: Pack, wanted: Sequence[Card], taken: set[str | None]
) -> tuple[list[Card], dict[str, Card]]:
    """Each wording once, with a free id and a printed number. Also what became of each id."""
    taken = taken | {card.stored_id for card in (*old.cards, *wanted)}
    numbers = old.numbers
    unused_numbers = count(max(numbers.values(), default=0) + 1)
    by_wording: dict[str, Card] = {}
    heirs = {}
    for card in wanted:
        card = card if card.stored_id else _with_free_id(card, taken)
        if card.wording_id not in by_wording:
            number = numbers.get(card.id) or next(unused_numbers)
            card = card if card.number == number else replace(card, number=number)
            by_wording[card.wording_id] = card
        heirs[card.id] = by_wording[card.wording_id]
    return list(by_wording.values()), heirs


def _with_free_id(card: Card, taken: set[str | None]) -> Card:
    while card.id in taken:  # another pack has this card, or a corrected one once had its wording
        card = replace(card, stored_id=hashlib.sha256(card.id.encode()).hexdigest()[: len(card.id)])
    return card
