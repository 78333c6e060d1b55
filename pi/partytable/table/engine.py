"""Joins the decoders to the table. The app, the simulator and the tests all drive this.

Edges can arrive late and need a moment to be told from noise, so the table's clock trails real
time: it only moves up to where the decoders have settled. Everything else waits its turn here.
That is why the table sees presses in the order of their stamps, however late the code runs.
In a game it also waits for the players' phones to say that they have no earlier press.
"""

import heapq
from itertools import count

from msgspec.structs import replace

from partytable.signals.events import MS, Build, Edge
from partytable.signals.phones import PATIENCE, PhoneHeard, PhoneLink, PhoneTouch, RollCall
from partytable.signals.switches import LATENESS, Switches
from partytable.table.messages import Input, Output
from partytable.table.table import Table

CALL_AFTER = 2 * MS
"""A roll call this long after a slap is answered past the slap's grain too, so one is enough."""


class Engine:
    def __init__(self, table: Table, build: Build = "spindle", lateness: int = LATENESS) -> None:
        self.table = table
        self._switches = Switches(build, lateness)
        self._waiting: list[tuple[int, int, Input]] = []
        self._arrivals = count()
        self._now = table.now
        self._heard: dict[str, PhoneHeard] = {}
        """The latest word of each live phone."""
        self._called = table.now
        """Up to when the phones have been asked to report."""

    def put(self, event: Edge | Input) -> None:
        match event:
            case Edge():
                self._switches.feed(self.table.layout.remapped(event))
                return
            case PhoneHeard():
                self._heard[event.phone] = event
                self.table.room.phones.heard(event)
                return
            case PhoneLink() if event.state != "live":
                self._heard.pop(event.phone, None)
            case PhoneTouch() if event.t <= self.table.now:
                # A press that was not waited for still counts, but cannot rewrite the past.
                event = replace(event, t=self.table.now + 1)
        heapq.heappush(self._waiting, (event.t, next(self._arrivals), event))

    def run(self, now: int) -> list[Output]:
        self._now = now
        for signal in self._switches.advance(now):
            self.put(signal)
        awaited = self._awaited()
        settled = self._switches.settled
        if awaited:
            settled = min(settled, max(awaited[0].t, now - _patience(awaited)))
        while self._waiting and self._waiting[0][0] <= settled:
            self.table.handle(heapq.heappop(self._waiting)[2])
        self.table.advance(settled)
        outputs = self.table.outputs()
        overdue = [due for due in self._dues() if self._called < due <= now - CALL_AFTER]
        if awaited and overdue:
            self._called = max(overdue)
            outputs.append(RollCall(self._called, frozenset(each.phone for each in awaited)))
        return outputs

    @property
    def deadline(self) -> int | None:
        """When ``run`` is next worth calling, if nothing arrives before."""
        waits = [self._switches.lateness]
        if awaited := self._awaited():
            waits += [CALL_AFTER, _patience(awaited)]
        # What is overdue waits for a contact to settle, and the decoders know when that is.
        dues = [due + wait for due in self._dues() for wait in waits if due + wait > self._now]
        if self._switches.deadline is not None:
            dues.append(self._switches.deadline)
        return min(dues, default=None)

    def _dues(self) -> list[int]:
        dues = self.table.deadline, self._waiting[0][0] if self._waiting else None
        return [due for due in dues if due is not None]

    def _awaited(self) -> list[PhoneHeard]:
        """Of the live phones that are in the game, the one that is furthest behind first."""
        if not self._heard:
            return []
        racing = (self._heard[phone] for phone in self.table.racing_phones if phone in self._heard)
        return sorted(racing, key=lambda heard: heard.t)


def _patience(awaited: list[PhoneHeard]) -> int:
    """Of PATIENCE, a slap's stamp may have used up one grain, and its verdict waits out another."""
    return PATIENCE - 2 * max(each.grain for each in awaited)
