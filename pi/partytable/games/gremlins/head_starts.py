"""Each seat's head start in the next race."""

from collections.abc import Iterable, Mapping

from partytable.api import HEAD_START, LITTLE_ONE, MS, Room
from partytable.games.gremlins import little_one
from partytable.games.gremlins.little_one import Times


class HeadStarts:
    def __init__(
        self,
        room: Room,
        racers: Iterable[int],
        races: Iterable[tuple[Times, Iterable[int]]],
        decks: Mapping[int, int] | None = None,
    ) -> None:
        """``races`` has each earlier race with the seats that were frozen in it."""
        set_ms = {seat: room.option(seat, HEAD_START) for seat in racers}
        self.little_ones = {seat for seat in set_ms if room.option(seat, LITTLE_ONE)}
        self.by_seat = {seat: ms * MS for seat, ms in set_ms.items()}
        self._grown = grown = {s: ms for s, ms in set_ms.items() if s not in self.little_ones}
        self._races = [
            ({seat: ms - grown.get(seat, 0) for seat, ms in times.items()}, frozen)
            for times, frozen in (races if self.little_ones else ())
        ]
        for child in self.little_ones:
            fair = (times for times, frozen in self._races if child not in frozen)
            short = sum(decks.values()) / len(decks) - decks[child] if decks else 0
            self.by_seat[child] = little_one.head_start(child, grown, fair, short) * MS

    @property
    def longest(self) -> int:
        return max(self.by_seat.values(), default=0)

    def after_false_slaps(self, child: int, count: int, reaction: int) -> int:
        """What is left of a Little one's head start. It is negative for a very quick slap."""
        best_rank = little_one.best_rank(self._grown, (times for times, _ in self._races), count)
        return min(self.by_seat[child], reaction - best_rank * MS)
