"""Every pad and tilt line together: edges in any order in, signals in time order out."""

import heapq
from itertools import count

from msgspec.structs import replace

from partytable.signals.dreidel import DreidelDecoder
from partytable.signals.events import MS, US, Build, Edge, SwitchSignal
from partytable.signals.noise import PadLine

LATENESS = 5 * MS
"""How long after its stamp an edge may still arrive."""
FLUSHED_LATENESS = 500 * US
"""Enough where the kernel's buffer is emptied first, since only an edge that is still in its
interrupt can be missing."""
PAD_LINES = {f"pad{number}": number for number in range(1, 17)}
TILT_LINES = {f"tilt{number}": number for number in range(1, 5)}


class Switches:
    """Holds each signal back until nothing earlier can still come.

    So whoever reads the signals may decide a race by their order, however late the code runs.
    """

    def __init__(self, build: Build = "spindle", lateness: int = LATENESS) -> None:
        self.lateness = lateness
        self.settled = -1
        """No signal dated at or before this can still come. It never goes back."""
        self._pads: dict[int, PadLine] = {}
        self._dreidel = DreidelDecoder(build)
        self._order = count()
        self._edges: list[tuple[int, int, Edge]] = []
        self._held: list[tuple[int, int, SwitchSignal]] = []
        self._due: dict[int, int] = {}  # by pad; 0 is the dreidel

    def feed(self, edge: Edge) -> None:
        if edge.line not in PAD_LINES and edge.line not in TILT_LINES:
            raise ValueError(f"no such line: {edge.line}")
        heapq.heappush(self._edges, (edge.t, next(self._order), edge))

    def advance(self, now: int) -> list[SwitchSignal]:
        """The signals that became certain. Presses with equal stamps come out together."""
        horizon = now - self.lateness
        while self._edges and self._edges[0][0] <= horizon:
            edge = heapq.heappop(self._edges)[2]
            self._expire(edge.t)
            self._apply(edge)
        self._expire(horizon)
        contacts = (pad.first_contact for pad in self._pads.values())
        certain = min([horizon, *(t - 1 for t in contacts if t is not None)])
        self.settled = max(self.settled, certain)
        signals = []
        while self._held and self._held[0][0] <= self.settled:
            signals.append(heapq.heappop(self._held)[2])
        return signals

    @property
    def deadline(self) -> int | None:
        """The next ``now`` at which ``advance`` may have news, if no edge comes first."""
        times = list(self._due.values())
        if self._edges:
            times.append(self._edges[0][0])
        if self._held and all(pad.first_contact is None for pad in self._pads.values()):
            times.append(self._held[0][0])
        return min(times) + self.lateness if times else None

    def _apply(self, edge: Edge) -> None:
        if number := PAD_LINES.get(edge.line, 0):
            if number not in self._pads:
                self._pads[number] = PadLine(number)
            self._pads[number].edge(edge.t, edge.closed)
        else:
            self._dreidel.edge(edge.t, TILT_LINES[edge.line], edge.closed)
        self._reschedule(number)

    def _expire(self, until: int) -> None:
        while self._due:
            number = min(self._due, key=self._due.__getitem__)
            t = self._due[number]
            if t > until:
                return
            for signal in (self._pads[number] if number else self._dreidel).expire(t):
                # An edge that came later than promised still counts, but cannot rewrite the past.
                dated = signal if signal.t > self.settled else replace(signal, t=self.settled + 1)
                heapq.heappush(self._held, (dated.t, next(self._order), dated))
            self._reschedule(number)

    def _reschedule(self, number: int) -> None:
        due = self._pads[number].due if number else self._dreidel.due
        if due is None:
            self._due.pop(number, None)
        else:
            self._due[number] = due
