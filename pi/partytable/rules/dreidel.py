"""The traditional game of dreidel, for a fixed number of rounds. Nobody is ever out."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from msgspec import Meta

from partytable.rules.core import Count, DreidelFace, Header, Join, Metadata, Move, clockwise, put
from partytable.rules.roster import MOST_SEATS, ComingOrGoing, TakingTurns

SMALLEST_POT = 2
"""With less than this in it after a spin, everyone antes."""


class DreidelHeader(Header, frozen=True):
    gelt: Count = 10
    rounds: Annotated[int, Meta(ge=1, le=10**9)] = 8


class SpinDreidel(Move, tag="spin", frozen=True):
    face: DreidelFace
    bot: Metadata[bool] = False
    """An undo passes over it."""


DreidelMove = SpinDreidel | Join | ComingOrGoing


@dataclass(frozen=True)
class DreidelGame(TakingTurns):
    gelt: tuple[int, ...]
    rounds: int
    pot: int = 0
    spins: int = 0

    @classmethod
    def start(cls, header: DreidelHeader) -> Self:
        seats = header.count_players(2, MOST_SEATS)
        order = tuple(clockwise(header.first, seats))
        return cls((header.gelt,) * seats, header.rounds, order=order, turn=header.first)._ante()

    @property
    def seats(self) -> int:
        return len(self.gelt)

    @property
    def round(self) -> int:
        return min(self.rounds_played + 1, self.rounds)

    @property
    def over(self) -> bool:
        return self.rounds_played == self.rounds or len(self.playing) < 2

    def rank(self, seat: int) -> tuple[int]:
        return (self.gelt[seat],)

    def winnings(self, face: DreidelFace) -> int:
        """What that face would take from the pot for the seat on turn. Shin's is negative."""
        stake = min(1, self.gelt[self.turn])
        return {"nun": 0, "gimmel": self.pot, "hey": (self.pot + 1) // 2, "shin": -stake}[face]

    def paid(self, face: DreidelFace) -> Self:
        """Once that face is settled, and before any ante."""
        return self._pay(self.turn, self.winnings(face))

    def apply(self, move: DreidelMove) -> Self:
        match move:
            case SpinDreidel(face):
                game = replace(self.paid(face), spins=self.spins + 1)._next_turn()
                return game._ante() if game.pot < SMALLEST_POT and not game.over else game
            case Join(after=after):
                return self._join(self.order[-1] if after is None else after)
        game = self._come_or_go(move)._never_empty()
        return game if game.over or game.turn in game.at_the_table else game._next_turn()

    def report(self) -> dict[str, Any]:
        return {
            "over": self.over,
            "round": self.round,
            "turn": self.turn,
            "pot": self.pot,
            "gelt": list(self.gelt),
        } | super().report()

    def _pay(self, seat: int, count: int) -> Self:
        gelt = put(self.gelt, seat, self.gelt[seat] + count)
        return replace(self, gelt=gelt, pot=self.pot - count)

    def _ante(self) -> Self:
        game = self
        for seat in self.at_the_table:
            game = game._pay(seat, -min(1, self.gelt[seat]))
        return game

    def _next_turn(self) -> Self:
        game = self._passed_on()
        return game if game.turn in game.at_the_table else game._next_turn()

    def _join(self, after: int) -> Self:
        """A late guest has as much as the poorest, and spins when the turn reaches their seat."""
        self._check_room()
        poorest = min(self.gelt[seat] for seat in self.playing)
        return replace(self._seated(self.seats, after), gelt=(*self.gelt, poorest))
