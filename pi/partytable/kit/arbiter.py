"""Who was first. Only the stamps decide: never the order in which presses arrive.

A USB device reports only every few milliseconds, and a phone's clock is known no better. Where that
hides who was first, it is a dead heat.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Self

from partytable.kit.views import Race, Slap, whole_milliseconds
from partytable.signals.events import MS, SECOND
from partytable.table.messages import WIRED, Timing
from partytable.table.room import Room
from partytable.text import Text, duration

LOST_RACE = 1 * SECOND
"""A press this soon after a winning slap is a lost race, and costs nothing."""
PHOTO_FINISH = 30 * MS


@dataclass
class Entry:
    seat: int
    t: int
    head_start: int
    at: int | None = None
    won: bool = False
    timing: Timing = WIRED

    @property
    def rank(self) -> int:
        return self.t - self.head_start - self.timing.allowance

    def level_with(self, other: "Entry") -> bool:
        """Whether nobody can know which of the two was first."""
        early, late = (self, other) if self.rank <= other.rank else (other, self)
        in_order = early.timing.device == late.timing.device and early.head_start == late.head_start
        return early.rank == late.rank or (
            not in_order and late.rank - late.timing.grain < early.rank
        )


class Arbiter:
    """One race. Its clock is the table's, so every press up to ``now`` has been entered."""

    def __init__(
        self,
        head_starts: Mapping[int, int],
        tie_break: Callable[[int], tuple[int, ...]],
        timings: Callable[[int], Timing] = lambda seat: WIRED,
    ) -> None:
        """``head_starts`` has every contender. In a dead heat the lowest ``tie_break`` wins.

        ``timings`` is the room's. Without it, every stamp is taken as exact.
        """
        self._timings = timings
        self._head_starts = head_starts
        self._tie_break = tie_break
        self._waiting: list[Entry] = []
        self.decided: list[Entry] = []

    @classmethod
    def by_lot(cls, room: Room, head_starts: Mapping[int, int]) -> Self:
        """For a race in which nothing else can settle a dead heat."""
        lots = room.rng.sample(list(head_starts), len(head_starts))
        return cls(head_starts, lambda seat: (lots.index(seat),), room.timings)

    def keeps_waiting(self, seat: int) -> bool:
        """Whether this seat's verdict has to wait for another's head start."""
        return self._head_starts[seat] < max(self._head_starts.values())

    def enter(
        self, seat: int, t: int, at: int | None = None, *, head_start: int | None = None
    ) -> None:
        """``head_start`` replaces the seat's for this slap. It may be smaller, or negative."""
        # A drummer gains nothing: further presses on the same button are not entries.
        if all((entry.seat, entry.at) != (seat, at) for entry in (*self.decided, *self._waiting)):
            start = self._head_starts[seat] if head_start is None else head_start
            self._waiting.append(Entry(seat, t, start, at, timing=self._timings(seat)))

    @property
    def due(self) -> int | None:
        """When nobody can beat the best waiting slap any more."""
        if not self._waiting:
            return None
        best = min(self._waiting, key=lambda entry: entry.rank)
        entered = {entry.seat for entry in (*self.decided, *self._waiting)}
        others = {seat: self._timings(seat) for seat in self._head_starts.keys() - entered}
        threats = (
            self._head_starts[seat] + its.allowance + its.grain for seat, its in others.items()
        )
        return max(best.t, best.rank + max(threats, default=0))

    def verdict(self) -> Entry:
        """The next slap in the decided order. Call it when ``due``."""
        earliest = min(self._waiting, key=lambda entry: entry.rank)
        level = filter(earliest.level_with, self._waiting)
        best = min(level, key=lambda entry: (self._tie_break(entry.seat), entry.rank))
        self._waiting.remove(best)
        self.decided.append(best)
        return best

    def firsts(self) -> Collection[Entry]:
        """Each seat's slap that counts: the one that won, or else its first."""
        entries: dict[int, Entry] = {}
        for entry in self.decided:
            if entry.won or entry.seat not in entries:
                entries[entry.seat] = entry
        return entries.values()

    def report(self, start: int, since: int) -> Race:
        first, *others = self.firsts()
        after = _rounded(first.t - first.timing.allowance - start, first.timing.grain)
        slaps = [Slap(first.seat, after, first.won, first.head_start)]
        for entry in others:
            behind = _gap(first, entry) + entry.head_start - first.head_start
            slaps.append(Slap(entry.seat, after + behind, entry.won, entry.head_start))
        if not others:
            return Race(tuple(slaps), "", False, False, since)
        gap = abs(_gap(first, others[0]))
        margin = duration(gap)
        if first.timing.grain or others[0].timing.grain:
            margin = Text("about {margin}", margin=whole_milliseconds(gap))
        overtook = first.head_start > 0 and any(
            entry.t < first.t and entry.head_start < first.head_start for entry in others
        )
        close = overtook or gap < PHOTO_FINISH
        rounded = any(entry.timing.grain for entry in (first, *others))
        return Race(tuple(slaps), margin if gap else "", close, overtook, since, not gap, rounded)


def _gap(first: Entry, other: Entry) -> int:
    """No finer than the two devices can know."""
    if first.level_with(other):
        return 0
    gap, grain = other.rank - first.rank, max(first.timing.grain, other.timing.grain)
    return _rounded(gap, grain) or (grain if gap > 0 else -grain)


def _rounded(time: int, grain: int) -> int:
    return round(time / grain) * grain if grain else time
