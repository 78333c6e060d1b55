"""The rules, as an immutable value. They know no clock and no pads."""

from dataclasses import dataclass, replace
from typing import Any, Self

from partytable.api import Count, Header, Leave, Move, PlayerNumber, put

TO_WIN = 3


class Score(Move, tag="score", frozen=True):
    seat: PlayerNumber
    ms: Count


@dataclass(frozen=True)
class QuickDraw:
    points: tuple[int, ...]
    abandoned: bool = False

    @classmethod
    def start(cls, header: Header) -> Self:
        return cls((0,) * header.count_players(2, 2))

    @property
    def over(self) -> bool:
        return self.abandoned or TO_WIN in self.points

    def apply(self, move: Score | Leave) -> Self:
        match move:
            case Score(player):
                return replace(self, points=put(self.points, player, self.points[player] + 1))
            case Leave():
                return replace(self, abandoned=True)

    def report(self) -> dict[str, Any]:
        return {"over": self.over, "points": list(self.points)}
