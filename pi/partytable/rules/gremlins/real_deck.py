"""Gremlins with a real deck. The table sees no card: it knows the races, and what it is told."""

from dataclasses import dataclass, replace
from typing import Any, Self

from partytable.rules.core import Forbidden, one_of, put, tag_of
from partytable.rules.gremlins.cards import BOX, MULTIPLIES
from partytable.rules.gremlins.moves import (
    DeckCount,
    GremlinsHeader,
    MultiplyCount,
    RaceRun,
    RealDeckMove,
    Sunrise,
    WrongSlap,
)
from partytable.rules.roster import MOST_SEATS, ComingOrGoing, Roster

_ALLOWED = {"race": ("race", "wrong", "sunrise"), "count": ("count",), "multiply": ("multiply",)}


@dataclass(frozen=True)
class RealDeck(Roster):
    counts: tuple[int | None, ...]
    multiplies: tuple[int | None, ...]
    first: int = 0
    order: tuple[int, ...] = ()
    """The slaps of the last race, without any that were wrong."""
    frozen: frozenset[int] = frozenset()
    """Seats that have slapped wrongly since the last race began."""
    sunrises: int = 0
    miscount: int | None = None
    """The last count brought the total to this, more than the box holds, so all start again."""

    @classmethod
    def start(cls, header: GremlinsHeader) -> Self:
        seats = header.count_players(2, MOST_SEATS)
        return cls((None,) * seats, (None,) * seats, header.first)

    @property
    def seats(self) -> int:
        return len(self.counts)

    @property
    def waiting(self) -> str | None:
        """``race``, then ``count`` and, if the top is tied, ``multiply``."""
        if len(self.playing) < 2:
            return None
        if self.sunrises < 2:
            return "race"
        return "count" if self._uncounted else "multiply" if self.due else None

    @property
    def due(self) -> list[int]:
        """The seats from which a count is wanted now."""
        if self.sunrises < 2 or len(self.playing) < 2:
            return []
        if self._uncounted:
            return self._uncounted
        most = max(self.rank(seat)[0] for seat in self.playing)
        level = [seat for seat in sorted(self.playing) if self.counts[seat] == most]
        return [seat for seat in level if self.multiplies[seat] is None and len(level) > 1]

    @property
    def _uncounted(self) -> list[int]:
        return [seat for seat in sorted(self.playing) if self.counts[seat] is None]

    @property
    def over(self) -> bool:
        return self.waiting is None

    def rank(self, seat: int) -> tuple[int, int]:
        return self.counts[seat] or 0, self.multiplies[seat] or 0

    def most_multiplies(self, seat: int) -> int:
        return min(MULTIPLIES, self.rank(seat)[0])

    def apply(self, move: RealDeckMove) -> Self:
        if isinstance(move, ComingOrGoing):
            return self._come_or_go(move)
        assert self.waiting
        one_of(tag_of(move), 'with a real deck, "do" now', _ALLOWED[self.waiting])
        match move:
            case RaceRun(order):
                self._check_order(order)
                return replace(self, order=order, frozen=frozenset())
            case Sunrise():
                return replace(self, sunrises=self.sunrises + 1)
            case WrongSlap(seat):
                self._check_in(seat)
                order = tuple(each for each in self.order if each != seat)
                return replace(self, order=order, frozen=self.frozen | {seat})
            case DeckCount(seat) | MultiplyCount(seat) if seat not in self.due:
                raise Forbidden(f'no "{tag_of(move)}" is due from seat {seat}')
            case DeckCount(seat, cards):
                counts = put(self.counts, seat, cards)
                if (total := self._total(counts)) > BOX:
                    return replace(self, counts=(None,) * self.seats, miscount=total)
                return replace(self, counts=counts, miscount=None)
            case MultiplyCount(seat, cards):
                if cards > (most := self.most_multiplies(seat)):
                    raise Forbidden(f'"cards" must be from 0 to {most}, not {cards}')
                counts = put(self.multiplies, seat, cards)
                if (total := self._total(counts)) > MULTIPLIES:
                    return replace(self, multiplies=(None,) * self.seats, miscount=total)
                return replace(self, multiplies=counts, miscount=None)

    def _total(self, counts: tuple[int | None, ...]) -> int:
        return sum(counts[seat] or 0 for seat in self.playing)

    def report(self) -> dict[str, Any]:
        return {
            "over": self.over,
            "waiting": self.waiting,
            "order": list(self.order),
            "frozen": sorted(self.frozen),
            "sunrises": self.sunrises,
            "counts": list(self.counts),
            "multiplies": list(self.multiplies),
        } | super().report()

    def _check_order(self, order: tuple[int, ...]) -> None:
        if not order:
            raise Forbidden('"order" is empty')
        if len(set(order)) < len(order):
            raise Forbidden('"order" names a seat twice')
        for seat in order:
            self._check_in(seat)
