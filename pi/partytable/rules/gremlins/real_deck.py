"""Gremlins with a real deck. The table sees no card: it knows the races, and what it is told."""

from dataclasses import dataclass, replace
from typing import Any, Self, cast

from partytable.rules.core import Forbidden, one_of, put, tag_of
from partytable.rules.gremlins import moves
from partytable.rules.gremlins.cards import BOX, MULTIPLIES
from partytable.rules.gremlins.dealt import Gremlins
from partytable.rules.gremlins.moves import DeckCount, GremlinsHeader, MultiplyCount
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

    def apply(self, move: moves.RealDeckMove) -> Self:
        if isinstance(move, ComingOrGoing):
            return self._come_or_go(move)
        assert self.waiting
        one_of(tag_of(move), 'with a real deck, "do" now', _ALLOWED[self.waiting])
        match move:
            case moves.RaceRun(order):
                if not order:
                    raise Forbidden('"order" is empty')
                self._check_in(*order)
                return replace(self, order=order, frozen=frozenset())
            case moves.Sunrise():
                return replace(self, sunrises=self.sunrises + 1)
            case moves.WrongSlap(seat):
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


class EitherDeck(Roster):
    """The rules that a record's header asks for."""

    @classmethod
    def start(cls, header: GremlinsHeader) -> Self:
        return cast(Self, (RealDeck if header.real_deck else Gremlins).start(header))
