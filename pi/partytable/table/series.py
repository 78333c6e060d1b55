"""Games that belong together: heats and their final, and a best of three."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Self

from msgspec import Meta

from partytable.table.layout import SEATS
from partytable.table.saved.parsing import SeatNumber
from partytable.text import Joined, Text

Rank = tuple[int, ...]
Seats = tuple[SeatNumber, ...]
Few = Annotated[int, Meta(ge=0, le=99)]
THROUGH_FROM_A_HEAT = 2


@dataclass(frozen=True)
class Series:
    """Where a series stands, before the game of ``players``."""

    players: Seats
    best_of: Annotated[int, Meta(ge=1, le=99)] = 1
    heat: Few = 0
    """From 1. After the heats it is 0, and ``through`` holds the finalists."""
    next_heat: Seats = ()
    """Everyone who has yet to play in this round of heats."""
    through: Seats = ()
    played: Few = 0
    wins: Annotated[tuple[Few, ...], Meta(min_length=SEATS, max_length=SEATS)] = (0,) * SEATS
    entered: Seats | None = None
    """Everyone who was drawn for a heat, so that a late guest is told from one who is out."""

    def __post_init__(self) -> None:
        still_in = (*self.players, *self.next_heat, *(self.through if self.heat else ()))
        if len(set(still_in)) < len(still_in):
            raise ValueError("a seat stands twice")

    @classmethod
    def among(cls, seats: Sequence[int], most: int, best_of: int, rng: Random) -> Self:
        if len(seats) <= most:
            return cls(tuple(sorted(seats)), best_of)
        drawn = rng.sample(sorted(seats), len(seats))
        return cls(
            (), best_of, next_heat=(*drawn[::2], *drawn[1::2]), entered=_sorted(seats)
        )._next_game(most)

    @property
    def stage(self) -> str:
        if self.heat:
            return Text("Heat {number}", number=self.heat)
        if self._run_its_length:
            return Text("Deciding game")
        game = Text("Game {number} of {games}", number=self.played + 1, games=self.best_of)
        final = Text("Final") if self.through else ""
        return Joined(" · ", (final, game if self.best_of > 1 else ""))

    def after(self, ranks: Mapping[int, Rank], most: int) -> Self:
        """The series once its game has ended with these ranks, of which the highest is best."""
        if left := set(self.players) - set(ranks):  # whoever takes such a seat is a late guest
            return self.keeping(set(range(SEATS)) - left).after(ranks, most)
        order = sorted(ranks, key=lambda seat: ranks[seat], reverse=True)
        if not self.heat:
            best = ranks[order[0]]
            wins = tuple(n + (ranks.get(seat) == best) for seat, n in enumerate(self.wins))
            return replace(self, players=tuple(sorted(ranks)), played=self.played + 1, wins=wins)
        places = THROUGH_FROM_A_HEAT if most >= 2 * THROUGH_FROM_A_HEAT else 1
        # A tie for the last place takes both through, while the final has a seat for them.
        bar = ranks[order[:places][-1]]
        space = max(places, most - len(self.through) - (places if self.next_heat else 0))
        through = (*self.through, *[seat for seat in order if ranks[seat] >= bar][:space])
        return replace(self, players=(), through=through)._next_game(most)

    def keeping(self, seats: Collection[int]) -> Self:
        """Without those who have left."""

        def kept(group: Iterable[int]) -> Seats:
            return tuple(seat for seat in group if seat in seats)

        entered = self.entered
        if entered is None and (self.heat or self.through):  # the first release did not note it
            entered = tuple(seats)
        return replace(
            self,
            players=kept(self.players),
            next_heat=kept(self.next_heat),
            through=kept(self.through),
            wins=tuple(wins if seat in seats else 0 for seat, wins in enumerate(self.wins)),
            entered=None if entered is None else kept(entered),
        )

    def next_among(self, seated: Collection[int], fewest: int, most: int) -> Self | None:
        """The series for those who are seated now, late guests included. None if too few are."""
        series = self.keeping(seated)
        late = [seat for seat in seated if seat not in (*series.players, *(series.entered or ()))]
        if series.tied and fewest <= len(series.leaders):
            return replace(series, players=series.leaders)
        if series.played:  # a best of three takes late guests as far as there is room
            series = replace(series, players=_sorted([*series.players, *late][:most]))
        elif series.heat:
            waiting = (*series.players, *series.next_heat, *late)
            series = replace(series, players=(), heat=series.heat - 1, next_heat=waiting)
            series = replace(series, entered=_sorted(seated))._next_game(most)
        elif series.through or len(series.players) + len(late) > most:
            final = (*series.players, *late)
            series = replace(series, through=final, entered=_sorted(seated))._next_game(most)
        else:
            series = replace(series, players=_sorted([*series.players, *late]))
        return series if len(series.players) >= fewest else None

    def later_heats(self, most: int) -> list[Seats]:
        heats, series = [], self
        while len(series.next_heat) > 1:
            series = series._next_game(most)
            heats.append(series.players)
        return [*heats, series.next_heat] if series.next_heat else heats

    def _next_game(self, most: int) -> Self:
        """The next heat or the final. Where too many are through, they play heats again."""
        waiting, through = self.next_heat, self.through
        if len(waiting) == 1:  # a bye, which comes first in the next round so as not to repeat
            waiting, through = (), (*waiting, *through)
        if not waiting and len(through) <= most:
            return replace(self, players=_sorted(through), heat=0, next_heat=(), through=through)
        if not waiting:
            waiting, through = through, ()
        size = math.ceil(len(waiting) / math.ceil(len(waiting) / most))
        players, waiting = _sorted(waiting[:size]), waiting[size:]
        return replace(
            self, players=players, heat=self.heat + 1, next_heat=waiting, through=through
        )

    @property
    def over(self) -> bool:
        return self._run_its_length and not self.tied

    @property
    def tied(self) -> bool:
        """A series always has one champion. A single game may be shared."""
        is_series = self.best_of > 1 or bool(self.through)
        return is_series and self._run_its_length and len(self.leaders) > 1

    @property
    def leaders(self) -> tuple[int, ...]:
        most = max((self.wins[seat] for seat in self.players), default=0)
        return tuple(seat for seat in self.players if self.wins[seat] == most)

    @property
    def _run_its_length(self) -> bool:
        return self.played >= self.best_of or max(self.wins) > self.best_of // 2


def _sorted(seats: Iterable[int]) -> Seats:
    return tuple(sorted(seats))
