"""The cards and tags that the table knows, and which cards have been seen."""

from collections.abc import Callable, Collection
from random import Random

from partytable.decks.card import BUILTIN, Card, Tag
from partytable.decks.codes import printed_tag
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

    def card(self, card_id: str | None) -> Card | None:
        if self._by_id is None:
            self._by_id = {card.id: card for pack in self.packs for card in pack.cards}
        return self._by_id.get(card_id or "")

    def freshest(self, deck: str, left_out: Collection[str], rng: Random) -> list[str]:
        """A deck's card ids: the unseen ones shuffled, then the least recently seen.

        Where the chosen packs have no card for the deck, those that ship fill in.
        """
        chosen = [pack for pack in self.packs if pack.name not in left_out]
        shipped = [pack for pack in self.packs if pack.name == BUILTIN]
        ids: list[str] = []
        for packs in (chosen, shipped):
            ids = ids or list({c.id: c for pack in packs for c in pack.cards if c.deck == deck})
        rng.shuffle(ids)
        recency = {card_id: rank for rank, card_id in enumerate(self._seen)}
        return sorted(ids, key=lambda card_id: recency.get(card_id, -1))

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
