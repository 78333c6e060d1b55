"""A race at the buzzers that a script can await. Only the stamps decide, so it is fair."""

from collections.abc import Collection, Iterator
from functools import partial

from partytable.kit.arbiter import LOST_RACE, Arbiter
from partytable.kit.crowd import LOOK_AGAIN, Crowd
from partytable.kit.views import Buzzing, Race
from partytable.signals.events import MS, SECOND
from partytable.table.messages import Touch
from partytable.table.pads import TOGETHER
from partytable.table.scene import Timer
from partytable.table.settings import HEAD_START, LITTLE_ONE
from partytable.table.views.cues import Sound
from partytable.table.views.view import Menu, Option
from partytable.text import Text

LOCKOUT = 1 * SECOND
"""A pad that is pressed too early, or drummed on, is locked until it has rested for this long."""
FOR_A_PLACE = 3 * SECOND
"""After the winner is known, the others have this long to take a place that is still free."""
PHOTO_FINISH_STAYS = 2 * SECOND
LITTLE_ONES_START = 1 * SECOND


class BuzzerRace(Crowd[tuple[int, ...]]):
    """Gives the seats that have won a place, the earliest first, or none if time runs out.

    It opens when the screen that was last shown has reached the TV. Await it again, such as after
    a wrong answer, and it opens again for those who have had no place::

        race = BuzzerRace(seats, 10 * SECOND)
        while order := await race:
            ...
    """

    prompt = Option("buzz", Text("Slap to answer"))
    _opened_at: int | None
    """When the screen showed the question."""
    _slaps: list[Touch]
    _locked: dict[int, int]
    """Until when, by seat."""

    def __init__(self, seats: Collection[int], lasts: int, *, places: int = 1) -> None:
        super().__init__(seats, lasts)
        self.report: Race | None = None
        """The order and margins of the latest race, from its first verdict on."""
        self._places = places

    def begin(self) -> None:
        self.seats = tuple(seat for seat in self.seats if seat not in self._placed)
        self._open()
        if not self.seats:
            self.done(())

    def resumed(self) -> None:
        """Slaps from before the pause stand. The presses of the pause gesture do not count."""
        opened_at = self._opened_at
        slaps = [slap for slap in self._slaps if (slap.seat, slap.t) not in self._pause_presses]
        self._open()
        if slaps:
            self._opened_at = opened_at
            for slap in slaps:
                self._arbiter.enter(slap.seat, slap.t)
            while self._arbiter.due is not None:
                self._verdict()
            self.done(self._placed)

    def shown(self, t: int) -> None:
        if self._opened_at is None:
            self._opened_at = self._since = t
            self._due = t + self._lasts

    def pressed(self, touch: Touch) -> None:
        seat = touch.seat
        if not touch.down or any(slap.seat == seat for slap in self._slaps):
            return
        if self._opened_at is None or touch.t < self._opened_at or self._is_locked_out(touch):
            if seat not in self._locked:
                self.room.cue(Sound.REFUSE, seat)
            self._locked[seat] = touch.t + LOCKOUT
        elif touch.t <= self._due or self.held_at is not None:
            self.hold_clock(False)
            self._slaps.append(touch)
            self._arbiter.enter(seat, touch.t)
            if self._arbiter.keeps_waiting(seat):
                self.room.cue(Sound.CONFIRM, seat)

    def timers(self) -> Iterator[Timer]:
        for seat, until in self._locked.items():
            yield until, partial(self._locked.pop, seat)
        if (due := self._arbiter.due) is not None:
            yield due, self._verdict
        elif self._opened_at is not None:
            yield from super().timers()

    def time_up(self) -> None:
        if self._may_become_a_pause():
            self._due = self.room.now + LOOK_AGAIN
        else:
            self.done(self._placed)

    def lit(self) -> frozenset[int]:
        return frozenset(self._placed[:1] or set(self.seats) - self._locked.keys())

    def view(self) -> Buzzing:
        locked = tuple(sorted(self._locked))
        return Buzzing(*self._clock, None, locked, self.report, held_at=self.held_at)

    def own_menu(self) -> Menu | None:
        return super().own_menu() if self._place_is_free else None

    @property
    def _place_is_free(self) -> bool:
        return len(self._placed) < min(self._places, len(self.seats))

    @property
    def _placed(self) -> tuple[int, ...]:
        return self.report.winners if self.report else ()

    def _open(self) -> None:
        room = self.room
        self._arbiter = Arbiter.by_lot(room, {seat: self._head_start(seat) for seat in self.seats})
        self._since = room.now
        self._opened_at = self.held_at = None
        self._slaps = []
        self._pause_presses = frozenset()
        rested = {seat: t + LOCKOUT for seat, t in room.pads.last_presses.items()}
        self._locked = {s: t for s, t in rested.items() if s in self.seats and t > room.now}
        self.report = None
        room.time_next_view()

    def _head_start(self, seat: int) -> int:
        least = LITTLE_ONES_START if self.room.option(seat, LITTLE_ONE) else 0
        return max(least, self.room.option(seat, HEAD_START) * MS)

    def _is_locked_out(self, touch: Touch) -> bool:
        return touch.t < self._locked.get(touch.seat, 0) or self.room.pads.drums(touch)

    def _verdict(self) -> None:
        assert self._opened_at is not None
        arbiter, was_close = self._arbiter, self.report and self.report.photo_finish
        entry = arbiter.verdict()
        entry.won = len(arbiter.decided) <= self._places
        won_at = self.report.since if self.report else self.room.now
        self.report = arbiter.report(self._opened_at, won_at)
        if len(arbiter.decided) == 1:
            self.room.cue(Sound.TAKE, entry.seat)
        elif self.report.photo_finish and not was_close:
            self.room.cue(Sound.PHOTO_FINISH, *(slap.seat for slap in self.report.slaps[:2]))
        look = PHOTO_FINISH_STAYS if self.report.photo_finish else LOST_RACE
        self._due = max(self.room.now, won_at + (FOR_A_PLACE if self._place_is_free else look))

    def _may_become_a_pause(self) -> bool:
        pads, now = self.room.pads, self.room.now
        held = (slap for slap in self._slaps if slap.seat in pads.down)
        return bool(pads.pair) or any(now < slap.t + TOGETHER for slap in held)
