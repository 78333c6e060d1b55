"""The cards and tags that the table knows, and which cards have been seen."""

from bisect import bisect_left
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import merge
from itertools import chain
from random import Random

from partytable.decks.card import ANY_DECK, BUILTIN, POT_O_GELT, Card, Pack, Tag, printed_tag
from partytable.decks.updating import overridden
from partytable.signals.typed_codes import printed_card
from partytable.table.saved.snapshot import CardSeen, Snapshot, TagBound, TagRemoved, Write

PackNames = tuple[str, ...]


@dataclass
class _Bucket:
    """The ids of one deck's cards that the same packs hold. No card is in two buckets."""

    unseen: list[str] = field(default_factory=list)
    """Sorted, so that a resumed game finds the same list."""
    seen: OrderedDict[str, int] = field(default_factory=OrderedDict)
    """With the number of each card's last showing, the earliest first."""

    def place_among_unseen(self, card_id: str) -> int | None:
        place = bisect_left(self.unseen, card_id)
        return place if self.unseen[place : place + 1] == [card_id] else None


class CardIndex:
    """Making one takes as long as the library is large. Using it does not."""

    def __init__(self, packs: Sequence[Pack], seen: Iterable[str]) -> None:
        self.cards: dict[str, Card] = {}
        holders: dict[str, PackNames] = {}
        for pack in packs:
            alone, cards = (pack.name,), {card.id: card for card in pack.cards}
            # An imported copy of a card that ships lacks its drawings, so the original stays.
            self.cards |= {each: c for each, c in cards.items() if c != self.cards.get(each)}
            holders |= {each: holders.get(each, ()) + alone for each in cards}
        self._buckets = defaultdict[tuple[str | None, PackNames, PackNames], _Bucket](_Bucket)
        """By the deck, the packs that hold its cards, and the packs that override them."""
        overriders = overridden(packs)
        self._bucket_of = {
            card_id: self._buckets[card.deck, holders[card_id], overriders.get(card_id, ())]
            for card_id, card in self.cards.items()
        }
        self._showings = 0
        for card_id in seen:
            self.saw(card_id)
        for card_id, bucket in self._bucket_of.items():
            if card_id not in bucket.seen:
                bucket.unseen.append(card_id)
        for bucket in self._buckets.values():
            bucket.unseen.sort()

    def saw(self, card_id: str) -> None:
        if bucket := self._bucket_of.get(card_id):
            if (place := bucket.place_among_unseen(card_id)) is not None:
                del bucket.unseen[place]
            self._showings += 1
            bucket.seen[card_id] = self._showings
            bucket.seen.move_to_end(card_id)

    def deck(self, deck: str, left_out: Collection[str], only: str = "") -> "DeckIds":
        """With ``only``, that pack's cards, even if it is left out."""

        def is_wanted(its_deck: str | None) -> bool:
            return its_deck != POT_O_GELT if deck == ANY_DECK else its_deck == deck

        return DeckIds(
            bucket
            for (its_deck, packs, overriders), bucket in self._buckets.items()
            if is_wanted(its_deck)
            and (only in packs if only else any(pack not in left_out for pack in packs))
            and all(pack in left_out for pack in overriders)
        )


class DeckIds(Collection[str]):
    """The ids of a deck's cards, without a copy of them."""

    def __init__(self, buckets: Iterable[_Bucket]) -> None:
        self._buckets = list(buckets)

    def __len__(self) -> int:
        return sum(len(bucket.unseen) + len(bucket.seen) for bucket in self._buckets)

    def __iter__(self) -> Iterator[str]:
        return (each for bucket in self._buckets for each in chain(bucket.unseen, bucket.seen))

    def __contains__(self, card_id: object) -> bool:
        return isinstance(card_id, str) and any(
            card_id in bucket.seen or bucket.place_among_unseen(card_id) is not None
            for bucket in self._buckets
        )

    def unseen(self, seed: str) -> Iterator[str]:
        """A Fisher-Yates shuffle that goes only as far as it is read."""
        size = sum(len(bucket.unseen) for bucket in self._buckets)
        # Without the size, each draw would take the neighbour of the card before.
        rng = Random(f"{seed}/{size}")
        moved: dict[int, int] = {}
        for last in reversed(range(size)):
            drawn = rng.randint(0, last)
            place, moved[drawn] = moved.get(drawn, drawn), moved.get(last, last)
            for bucket in self._buckets:
                if place < len(bucket.unseen):
                    yield bucket.unseen[place]
                    break
                place -= len(bucket.unseen)

    def seen(self) -> Iterator[str]:
        """The least recently seen first."""
        showings = (bucket.seen.items() for bucket in self._buckets)
        return (card_id for card_id, _ in merge(*showings, key=lambda item: item[1]))


class Library:
    def __init__(
        self, snapshot: Snapshot, send: Callable[[Write], None], index: CardIndex | None = None
    ) -> None:
        self._send = send
        self._shown: list[str] = []
        """Since the start. A snapshot can be a moment behind these."""
        self.reload(snapshot, index)

    def reload(self, snapshot: Snapshot, index: CardIndex | None = None) -> None:
        """``index`` is the snapshot's, if another thread has made it already."""
        self.packs = snapshot.packs
        self.tags = dict(snapshot.tags)
        self._index = index or CardIndex(snapshot.packs, snapshot.seen)
        for card_id in self._shown:
            self._index.saw(card_id)

    def card(self, card_id: str | None) -> Card | None:
        return self._index.cards.get(card_id or "")

    def scanned(self, uid: str) -> Card | None:
        """The card of a sticker or a printed code, if the table has its text."""
        if tag := self.tags.get(uid):
            return self.card(tag.card)
        printed = printed_card(uid)
        return self.card(printed[1]) if printed else None

    def chosen(self, deck: str, left_out: Collection[str]) -> DeckIds:
        """A deck's cards in the packs that are not left out."""
        return self._index.deck(deck, left_out)

    def deck(self, deck: str, left_out: Collection[str]) -> DeckIds:
        """Where the chosen packs have no card for the deck, those that ship fill in."""
        return self.chosen(deck, left_out) or self._index.deck(deck, left_out, only=BUILTIN)

    def freshest(self, deck: str, left_out: Collection[str], seed: str) -> Iterator[str]:
        """A deck's card ids: the unseen ones shuffled, then the least recently seen."""
        ids = self.deck(deck, left_out)
        yield from ids.unseen(seed)
        yield from ids.seen()

    def saw(self, card: Card) -> None:
        self._shown.append(card.id)
        self._index.saw(card.id)
        self._send(CardSeen(card.id))

    def bind(self, tag: Tag) -> None:
        self.tags[tag.uid] = tag
        self._send(TagBound(tag))

    def know_printed(self, uid: str) -> None:
        """A code that is printed on a card says which card it is, so it needs no tagging."""
        if uid not in self.tags and (tag := printed_tag(uid)):
            self.bind(tag)

    def unbind(self, uid: str) -> None:
        if self.tags.pop(uid, None):
            self._send(TagRemoved(uid))
