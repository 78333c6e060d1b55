"""Who is in a game, who has stepped out or left, and who has won."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from partytable.rules.core import Forbidden, Leave, StepIn, StepOut

MOST_SEATS = 8
ComingOrGoing = Leave | StepOut | StepIn


@dataclass(frozen=True)
class Roster:
    left: frozenset[int] = field(default=frozenset(), kw_only=True)
    away: frozenset[int] = field(default=frozenset(), kw_only=True)
    """Seats that have stepped out. They are skipped, and keep everything."""

    # What a game supplies

    @property
    def seats(self) -> int:
        raise NotImplementedError

    @property
    def over(self) -> bool:
        raise NotImplementedError

    def rank(self, seat: int) -> tuple[int, ...]:
        """The highest wins, and equals share the win."""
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

    def _check_playing(self, seat: int) -> None:
        if seat in self.left:
            raise Forbidden(f"seat {seat} has already left")

    def _check_in(self, *seats: int) -> None:
        for place, seat in enumerate(seats):
            if seat in seats[:place]:
                raise Forbidden(f"seat {seat} is named twice")
            if seat not in self.at_the_table:
                raise Forbidden(f"seat {seat} is not at the table")

    def _check_room(self) -> None:
        if len(self.playing) >= MOST_SEATS:
            raise Forbidden(f"this game is for {MOST_SEATS} players at most")

    def _come_or_go(self, move: ComingOrGoing) -> Self:
        seat = move.seat
        self._check_playing(seat)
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

    def _never_empty(self) -> Self:
        """Once the last one present has left, the game waits for those who stepped out."""
        return self if self.at_the_table else replace(self, away=frozenset())


@dataclass(frozen=True, kw_only=True)
class TakingTurns(Roster):
    order: tuple[int, ...]
    """The seats in the order of a round, those who are absent included."""
    turn: int
    rounds_played: int = 0

    def others(self, seat: int) -> list[int]:
        """Everyone else at the table, from the player on the left to the player on the right."""
        here, at = self.at_the_table, self.order.index(seat)
        return [other for other in self.order[at + 1 :] + self.order[:at] if other in here]

    def _passed_on(self) -> Self:
        """The turn goes to the next seat, whether or not anyone is there."""
        laps, place = divmod(self.order.index(self.turn) + 1, len(self.order))
        return replace(self, turn=self.order[place], rounds_played=self.rounds_played + laps)

    def _seated(self, seat: int, after: int) -> Self:
        place = self.order.index(after) + 1
        return replace(self, order=(*self.order[:place], seat, *self.order[place:]))
