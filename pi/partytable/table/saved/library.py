"""The cards and tags that the table knows, and which cards have been seen."""

from collections.abc import Callable, Collection, Iterator
from itertools import filterfalse
from random import Random

from partytable.decks.card import BUILTIN, Card, Tag, printed_tag
from partytable.table.saved.snapshot import CardSeen, Snapshot, TagBound, TagRemoved, Write


class Library:
    def __init__(self, snapshot: Snapshot, keep: Callable[[Write], None]) -> None:
        self._keep = keep
        self._seen = dict.fromkeys(snapshot.seen)
        self.reload(snapshot)

    def reload(self, snapshot: Snapshot) -> None:
        self.packs = snapshot.packs
        self.tags = dict(snapshot.tags)
        self._by_id: dict[str, Card] | None = None
        self._decks: dict[tuple[str, frozenset[str]], dict[str, None]] = {}
        self._shuffled: dict[str, tuple[Collection[str], str, list[str]]] = {}

    def card(self, card_id: str | None) -> Card | None:
        if self._by_id is None:
            self._by_id = {card.id: card for pack in self.packs for card in pack.cards}
        return self._by_id.get(card_id or "")

    def chosen(self, deck: str, left_out: Collection[str]) -> Collection[str]:
        """The ids of a deck's cards in the packs that are not left out."""
        key = deck, frozenset(left_out)
        if key not in self._decks:
            packs = (pack for pack in self.packs if pack.name not in left_out)
            cards = (card for pack in packs for card in pack.cards if card.deck == deck)
            self._decks[key] = dict.fromkeys(card.id for card in cards)
        return self._decks[key]

    def deck(self, deck: str, left_out: Collection[str]) -> Collection[str]:
        """Where the chosen packs have no card for the deck, those that ship fill in."""
        imported = {pack.name for pack in self.packs} - {BUILTIN}
        return self.chosen(deck, left_out) or self.chosen(deck, imported)

    def freshest(self, deck: str, left_out: Collection[str], seed: str) -> Iterator[str]:
        """A deck's card ids: the unseen ones shuffled, then the least recently seen.

        A deck can have 100,000 cards, so it is shuffled once for a seed, and read only as far
        as the caller goes.
        """
        ids = self.deck(deck, left_out)
        shuffled_ids, shuffled_by, order = self._shuffled.get(deck, ((), "", []))
        if shuffled_ids is not ids or shuffled_by != seed:
            order = list(ids)
            Random(seed).shuffle(order)
            self._shuffled[deck] = ids, seed, order
        yield from filterfalse(self._seen.__contains__, order)
        yield from filter(ids.__contains__, self._seen)

    def saw(self, card: Card) -> None:
        self._seen.pop(card.id, None)
        self._seen[card.id] = None
        self._keep(CardSeen(card.id))

    def bind(self, tag: Tag) -> None:
        self.tags[tag.uid] = tag
        self._keep(TagBound(tag))

    def know_printed(self, uid: str) -> None:
        """A code that is printed on a card says which card it is, so it needs no tagging."""
        if uid not in self.tags and (tag := printed_tag(uid)):
            self.bind(tag)

    def unbind(self, uid: str) -> None:
        if self.tags.pop(uid, None):
            self._keep(TagRemoved(uid))
