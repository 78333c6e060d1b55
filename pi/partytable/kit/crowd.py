"""What everyone does at once: the base of it, a side bet and applause. These count in seats."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

from partytable.kit.views import Buzzing, Clapping, CrowdView
from partytable.signals.events import MS, SECOND
from partytable.table.messages import Touch
from partytable.table.scene import Timer
from partytable.table.script import Wait
from partytable.table.views.cues import Sound
from partytable.table.views.view import Menu, Option
from partytable.text import Text

T = TypeVar("T")
LONG_PRESS = 1500 * MS
"""A pad that is held alone for this long is not part of the two-pad pause gesture."""
LOOK_AGAIN = 250 * MS
"""While two pads may be asking for a pause, the end is put off by this much at a time."""
APPLAUSE = 4 * SECOND
CLAPS_EACH = 16
"""The meter is full at this many claps for each seat."""


class Crowd(Wait[T], ABC):
    """Await it by itself, and the screen shows its ``view``."""

    prompt: Option
    """The instruction at the foot of the screen."""
    _pause_presses: frozenset[tuple[int, int]] = frozenset()
    """The seat and stamp of each of two pads that are being held together."""

    def __init__(self, seats: Collection[int], lasts: int) -> None:
        self.seats, self._lasts = tuple(seats), lasts
        self._since = self._due = 0
        self.held_at: int | None = None

    def begin(self) -> None:
        self._since, self._due = self.room.now, self.room.now + self._lasts

    @property
    def _clock(self) -> tuple[tuple[int, ...], int, int]:
        """What every CrowdView starts with."""
        return self.seats, self._since, self._lasts

    def hold_clock(self, held: bool) -> None:
        """Its time does not run out while the clock is held."""
        if self.held_at is not None:
            self._since += self.room.now - self.held_at
            self._due += self.room.now - self.held_at
        self.held_at = self.room.now if held else None

    def resumed(self) -> None:
        self.held_at = None
        self.begin()

    def timers(self) -> Iterator[Timer]:
        if self.held_at is None:
            yield self._due, self.time_up

    def touch(self, touch: Touch) -> None:
        self._pause_presses = frozenset((each.seat, each.t) for each in self.room.pads.pair or ())
        if touch.seat in self.seats and touch.bot == self.room.is_bot(touch.seat):
            self.pressed(touch)

    def lit(self) -> frozenset[int]:
        return frozenset(self.seats)

    def own_menu(self) -> Menu | None:
        return Menu("", (self.prompt,), "slap")

    @abstractmethod
    def pressed(self, touch: Touch) -> None:
        """The pad of one of ``seats`` went down or up."""

    @abstractmethod
    def time_up(self) -> None: ...

    @abstractmethod
    def view(self) -> CrowdView: ...


class Buzz(Crowd[int | None]):
    """For a side bet: gives the seat of the first slap, or None. It has no head starts or order.

    A slap counts once it cannot become a pause any more. ``seats`` is asked again after a pause.
    """

    def __init__(self, seats: Callable[[], tuple[int, ...]], lasts: int, prompt: Option) -> None:
        super().__init__((), lasts)
        self._who_may, self.prompt = seats, prompt

    def begin(self) -> None:
        super().begin()
        self.seats = self._who_may()
        self._first: int | None = None
        if not self.seats:
            self.done(None)

    def pressed(self, touch: Touch) -> None:
        if touch.down and self._first is None and not self.room.pads.drums(touch):
            self._first, self._due = touch.seat, touch.t + LONG_PRESS
            self.room.cue(Sound.TAKE, touch.seat)
        elif not touch.down and touch.seat == self._first:
            self.done(self._first)

    def time_up(self) -> None:
        if self.room.pads.pair:
            self._due = self.room.now + LOOK_AGAIN
        else:
            self.done(self._first)

    def lit(self) -> frozenset[int]:
        return frozenset(self.seats if self._first is None else {self._first})

    def view(self) -> Buzzing:
        return Buzzing(*self._clock, self._first)


class Applause(Crowd[Clapping]):
    prompt = Option("clap", Text("Drum on your pads!"))

    def __init__(self, seats: Collection[int]) -> None:
        super().__init__(seats, APPLAUSE)

    def begin(self) -> None:
        super().begin()
        self._claps = Counter[int]()

    def pressed(self, touch: Touch) -> None:
        if touch.down:
            self._claps[touch.seat] += 1
            self.room.cue(Sound.MOVE, touch.seat)

    def time_up(self) -> None:
        self.done(self.view())

    def view(self) -> Clapping:
        level = min(1, self._claps.total() / (CLAPS_EACH * len(self.seats)))
        claps = tuple(self._claps[seat] for seat in self.seats)
        return Clapping(*self._clock, claps, level)
