"""What both kinds of game share: who is in, who has stepped out or left, and who has won."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from partytable.rules.core import Forbidden, Leave, StepIn
from partytable.rules.gremlins.moves import ComingOrGoing

MOST_PLAYERS = 5
"""By the book. It is also the number of Locations."""
MOST_AT_ONCE = 8


@dataclass(frozen=True)
class Players:
    left: frozenset[int] = field(default=frozenset(), kw_only=True)
    away: frozenset[int] = field(default=frozenset(), kw_only=True)
    """Seats that have stepped out. They are skipped, and keep their cards."""

    # What each kind of game supplies

    @property
    def seats(self) -> int:
        raise NotImplementedError

    @property
    def over(self) -> bool:
        raise NotImplementedError

    def rank(self, seat: int) -> tuple[int, int]:
        """Its cards, then its Multiply cards."""
        raise NotImplementedError

    def apply(self, move: Any) -> Self:
        raise NotImplementedError

    def report(self) -> dict[str, Any]:
        absent = {"left": self.left, "away": self.away}
        listed = {key: sorted(seats) for key, seats in absent.items() if seats}
        return {"winners": list(self.winners), **listed}

    # What follows from that

    @property
    def playing(self) -> frozenset[int]:
        return frozenset(range(self.seats)) - self.left

    @property
    def at_the_table(self) -> frozenset[int]:
        return self.playing - self.away

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        ranks = {seat: self.rank(seat) for seat in sorted(self.playing)}
        return tuple(seat for seat, rank in ranks.items() if rank == max(ranks.values()))

    def _come_or_go(self, move: ComingOrGoing) -> Self:
        seat = move.seat
        if seat in self.left:
            raise Forbidden(f"seat {seat} has already left")
        if isinstance(move, Leave):
            return replace(self, left=self.left | {seat}, away=self.away - {seat})
        if isinstance(move, StepIn):
            if seat not in self.away:
                raise Forbidden(f"seat {seat} has not stepped out")
            return replace(self, away=self.away - {seat})
        if seat in self.away:
            raise Forbidden(f"seat {seat} has already stepped out")
        if self.at_the_table == {seat}:
            raise Forbidden("the last player at the table cannot step out")
        return replace(self, away=self.away | {seat})
