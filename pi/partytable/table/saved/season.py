"""Standings that add up over several nights, until the host crowns a champion."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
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

    def after(self, seats: Sequence[tuple[Iterable[str], Rank]], winners: Iterable[str]) -> Self:
        """A point for playing, and one for each seat that finished behind, to all at a seat."""
        earned = {
            who: 1 + sum(other < rank for _, other in seats)
            for people, rank in seats
            for who in people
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

    def places(self, people: Container[str]) -> dict[str, int]:
        """From 1, the best first: most points, then most wins. Those still level share a place."""
        ranks = {who: self.rank(who) for who in self.points if who in people}
        first_with: dict[Rank, int] = {}
        order = enumerate(sorted(ranks, key=ranks.__getitem__, reverse=True), 1)
        return {who: first_with.setdefault(ranks[who], place) for place, who in order}

    @property
    def leaders(self) -> list[str]:
        return [who for who, place in self.places(self.points).items() if place == 1]
