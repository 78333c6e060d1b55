"""A phone as a source of presses: where its clock stands, and how far it has told everything.

The table pings, and the phone answers with its own time. It stamps its touches by the same clock
and sends all in order, so an answer also says that no earlier touch is still on its way.
"""

from collections import deque
from statistics import median
from typing import Literal

from partytable.signals.events import MS, SECOND, Timed

PATIENCE = 250 * MS
"""A verdict waits for a phone for this long at most."""
ROUND_TRIPS = 32
RESOLUTION = 1 * MS
"""Browsers round their clocks by up to this much. It also covers a few seconds of drift."""
COARSEST_GRAIN = 40 * MS
"""A slow phone must not turn every race that it loses into a dead heat."""
STALE = 1 * SECOND
"""A press that was held up for longer was meant for something that has gone."""
IDLE_PACE = 200 * MS
TWO_PINGS = 20 * MS
"""No more than two go out in this time. So a roll call never waits behind an idle ping."""
SILENT = 2 * PATIENCE
"""With IDLE_PACE this is less than a hold, so a phone that is cut off never completes one."""
LOST = 4 * SECOND
RECENT = 5
"""A phone lags when most of so many round trips were slow, and not for one slow packet."""

LinkState = Literal["live", "lagging", "silent", "gone"]
Report = Literal["now", "down", "up"]


class PhoneTouch(Timed, frozen=True):
    """It happened at ``t`` or up to ``grain`` before."""

    phone: str
    down: bool
    grain: int = 0


class PhoneHeard(Timed, frozen=True):
    """A live phone has told every touch up to ``t``."""

    phone: str
    grain: int = 0


class PhoneLink(Timed, frozen=True):
    phone: str
    state: LinkState


class RollCall(Timed, frozen=True):
    """The table waits to hear from these phones up to ``t``."""

    phones: frozenset[str]


PhoneSignal = PhoneTouch | PhoneHeard | PhoneLink


class PhoneClock:
    """The least and the most that the table's clock can be ahead of a phone's.

    The phone read its clock between a ping's leaving and its answer's arrival. That bounds the
    offset however uneven the two ways are, and the quickest trip each way bounds it best.
    """

    def __init__(self) -> None:
        self._bounds: deque[tuple[int, int]] = deque(maxlen=ROUND_TRIPS)
        self.least = self.most = 0

    def __len__(self) -> int:
        return len(self._bounds)

    def add(self, sent: int, reading: int, received: int) -> None:
        least, most = sent - reading - RESOLUTION, received - reading + RESOLUTION
        if least > self.most or most < self.least:  # the phone's clock stops while it sleeps
            self._bounds.clear()
        self._bounds.append((least, most))
        self.least = max(least for least, _ in self._bounds)
        self.most = min(most for _, most in self._bounds)

    @property
    def grain(self) -> int:
        return min(self.most - self.least, COARSEST_GRAIN)


class PhoneLine:
    """One connection. Call ``poll`` after every other call, and again by ``deadline``."""

    def __init__(self, phone: str, now: int) -> None:
        self._phone, self._clock = phone, PhoneClock()
        self.state: LinkState | None = None
        self._signals: list[PhoneSignal] = []
        self._trips: deque[int] = deque(maxlen=RECENT)
        self._pinged_at = self._pinged_before = now - IDLE_PACE
        self._awaits_answer = False
        self._told = self._wanted = self._last_stamp = now
        self._last_reading = 0

    def want(self, t: int) -> None:
        self._wanted = max(self._wanted, t)

    def hear(self, report: Report, reading: int, now: int) -> None:
        """``reading`` is of the phone's own clock."""
        if report != "now":
            self._touched(report == "down", reading, now)
        elif self._awaits_answer:
            self._answered(reading, now)

    def close(self, now: int) -> None:
        self._become("gone", now)

    def poll(self, now: int) -> tuple[list[PhoneSignal], bool]:
        """What the table is to hear, and whether to send a ping now."""
        ping = False
        if self.state != "gone" and now >= self.deadline:
            if self._awaits_answer:
                self._become("gone" if now >= self._pinged_at + LOST else "silent", now)
            else:
                ping = self._awaits_answer = True
                self._pinged_before, self._pinged_at = self._pinged_at, now
        signals, self._signals = self._signals, []
        return signals, ping

    @property
    def deadline(self) -> int:
        if self._awaits_answer:
            return self._pinged_at + (LOST if self.state == "silent" else SILENT)
        if self._told < self._wanted or len(self._clock) < ROUND_TRIPS:
            return self._pinged_before + TWO_PINGS
        return self._pinged_at + IDLE_PACE

    def _answered(self, reading: int, now: int) -> None:
        clock = self._clock
        clock.add(self._pinged_at, reading, now)
        self._trips.append(now - self._pinged_at)
        self._awaits_answer, self._last_reading = False, reading
        self._told = max(self._told, min(reading + clock.most, now))
        self._become("lagging" if median(self._trips) > PATIENCE else "live", now)
        if self.state == "live":
            self._signals.append(PhoneHeard(self._told, self._phone, clock.grain))

    def _touched(self, down: bool, reading: int, now: int) -> None:
        clock = self._clock
        earliest, latest = reading + clock.least, reading + clock.most
        possible = len(clock) > 0 and reading >= self._last_reading and earliest <= now
        if down and possible and latest < now - STALE:
            return
        if not possible or latest < now - PATIENCE:
            earliest = latest = now
        t = self._last_stamp = max(min(latest, now), self._told + 1, self._last_stamp)
        self._signals.append(PhoneTouch(t, self._phone, down, min(t - earliest, COARSEST_GRAIN)))

    def _become(self, state: LinkState, now: int) -> None:
        if state != self.state:
            self.state = state
            self._signals.append(PhoneLink(now, self._phone, state))
