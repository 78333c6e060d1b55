"""Time, as a screen sees it. Whatever asks the time also schedules the next frame that it needs."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field

from partytable.show.box import Point
from partytable.signals.events import SECOND

_LONG_AGO = -(10**18)
_COUNTING = 0.7


@dataclass
class ClockReads:
    """What a frame, or a part of one, asked of the clock."""

    made: int = 0
    due: int | None = None
    seen: dict[Hashable, int] = field(default_factory=dict)
    counts: dict[Hashable, tuple[int, int, int]] = field(default_factory=dict)

    def wake(self, at: int) -> None:
        self.due = at if self.due is None else min(self.due, at)

    def still_valid(self, now: int) -> bool:
        return self.made <= now and (self.due is None or now < self.due)

    def add(self, other: "ClockReads") -> None:
        if other.due is not None:
            self.wake(other.due)
        self.seen.update(other.seen)
        self.counts.update(other.counts)


class Clock:
    def __init__(self, settled: bool = False) -> None:
        self.now = 0
        self.calm = False
        """Reduced motion: everything is at once where it would have ended."""
        self.settled = settled
        """For a single picture: whatever is seen for the first time has long been there."""
        self.reads = self._before = ClockReads()

    def start_frame(self, now: int, calm: bool) -> None:
        self.now, self.calm = now, calm
        self._before = self.reset_reads()

    def reset_reads(self) -> ClockReads:
        """Starts new ones, and returns those made so far."""
        before, self.reads = self.reads, ClockReads(self.now)
        return before

    def wake(self, at: int) -> None:
        self.reads.wake(at)

    def since(self, key: Hashable) -> int:
        """The first of the unbroken run of frames that have asked about this key."""
        first = _LONG_AGO if self.settled else self.now
        return self.reads.seen.setdefault(key, self._before.seen.get(key, first))

    def reached(self, start: int, delay: float = 0) -> bool:
        at = start + int(delay * SECOND)
        if self.now < at:
            self.wake(at)
        return self.now >= at

    def timer(self, start: int, seconds: float, delay: float = 0) -> float:
        """From 0 to 1, even with reduced motion: for what tells the guests something."""
        if not self.reached(start, delay):
            return 0
        share = ((self.now - start) / SECOND - delay) / max(seconds, 1e-9)
        if share < 1:
            self.wake(self.now)
        return min(1, share)

    def progress(self, start: int, seconds: float, delay: float = 0) -> float:
        """From 0 to 1, for what is only decoration."""
        if self.calm:
            return float(self.reached(start, delay))
        return self.timer(start, seconds, delay)

    def cycle(self, seconds: float, rate: float = SECOND) -> float:
        """From 0 to 1 again and again. With reduced motion, 0.

        Give a `rate`, in steps a second, only for what jumps on purpose.
        """
        if self.calm:
            return 0
        step = int(SECOND / rate)
        stepped = self.now - self.now % step
        self.wake(stepped + step)
        return stepped % int(seconds * SECOND) / (seconds * SECOND)

    def page(self, key: Hashable, count: int, seconds: float) -> int:
        """Which of several pages is up, starting from the first."""
        if count <= 1 or self.settled:
            return 0
        start, dwell = self.since(key), int(seconds * SECOND)
        turned = (self.now - start) // dwell
        self.wake(start + (turned + 1) * dwell)
        return turned % count

    def count(self, key: Hashable, value: int, delay: float = 0) -> int:
        """A number that counts its way up to each new value."""
        if self.settled or self.calm:
            return value
        origin, goal, start = self._before.counts.get(key, (value, value, _LONG_AGO))
        if goal != value:  # A loss is taken at once; a gain waits for its tokens to land.
            origin, start = goal, self.now + int(delay * SECOND) if value > goal else _LONG_AGO
        self.reads.counts[key] = (origin, value, start)
        steps = value - origin
        if steps <= 0 or not self.reached(start):
            return value if steps <= 0 else origin
        lasting = int(_COUNTING * SECOND)
        done = min(steps, (self.now - start) * steps // lasting + 1)
        if done < steps:  # No frame is needed until the next number.
            self.wake(start + -(-done * lasting // steps))
        return origin + done


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 3


def ease(t: float) -> float:
    return t * t * (3 - 2 * t)


def overshoot(t: float) -> float:
    """From 0 to a little past 1, and back."""
    return 1 + 2.7 * (t - 1) ** 3 + 1.7 * (t - 1) ** 2


def wave(t: float) -> float:
    return math.sin(math.tau * t)


def along(start: Point, end: Point, t: float, lift: float = 0) -> Point:
    """A point on a throw that rises by `lift` halfway."""
    t = ease(t)
    return (
        start[0] + (end[0] - start[0]) * t,
        start[1] + (end[1] - start[1]) * t - 4 * lift * t * (1 - t),
    )


def between(t: float, start: float, end: float) -> float:
    """How far t is from start to end, held to 0..1."""
    return min(1, max(0, (t - start) / (end - start)))
