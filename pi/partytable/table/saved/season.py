"""Standings that add up over several nights, until the host crowns a champion."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from partytable.table.saved.fame import Tally, inherited
from partytable.table.saved.parsing import Count
from partytable.table.series import Rank

USUAL_NIGHTS = 8
"""From this night on, the menu suggests crowning the champion."""


class Season(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    nights: Count = 0
    games: Count = 0
    points: Tally = field(default_factory=dict)
    wins: Tally = field(default_factory=dict)

    def next_night(self) -> Self:
        return replace(self, nights=self.nights + 1)

    def after(self, ranks: Mapping[str, Rank], winners: Iterable[str]) -> Self:
        """A point for playing, and one for each guest who finished behind."""
        earned = {
            who: 1 + sum(other < rank for other in ranks.values()) for who, rank in ranks.items()
        }
        return replace(
            self,
            nights=max(1, self.nights),  # a season can begin in the middle of a night
            games=self.games + 1,
            points=dict(Counter(self.points) + Counter(earned)),
            wins=dict(Counter(self.wins) + Counter(winners)),
        )

    def without(self, who: str, heir: str | None) -> Self:
        points, wins = inherited(self.points, who, heir), inherited(self.wins, who, heir)
        return replace(self, points=points, wins=wins)

    def rank(self, who: str) -> Rank:
        return self.points[who], self.wins.get(who, 0)

    @property
    def order(self) -> list[str]:
        return sorted(self.points, key=self.rank, reverse=True)

    @property
    def leaders(self) -> list[str]:
        """Most points, then most wins. Those who are still level share the title."""
        order = self.order
        return [who for who in order if self.rank(who) == self.rank(order[0])]
