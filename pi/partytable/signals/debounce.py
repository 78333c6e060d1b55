"""One pad's bouncing edges become presses and releases.

A press is dated by the first edge after a quiet spell on a released line. It is believed once the
contact has outlasted a ghost, and the line has been closed for a millisecond. Dating and believing
are separate so that a switch that bounces for longer loses no race by it, and noise wins none.
"""

from collections import deque

from partytable.signals.events import MS, US, Press, Release, Timed

BOUNCE = 10 * MS
"""The longest that a sound switch bounces, and so the quiet that parts two contacts."""
WORN = 25 * MS
"""The longest that a worn switch bounces, as it closes and as it opens."""
FIRM = 1 * MS
"""A closure this long is more than a spike."""
GHOST = 8 * MS
"""A contact that is over within this long is no press."""
FLIGHT = 5 * MS
"""A line that is open for longer than this may be between two ghosts, and not in mid-bounce."""
SPIKE = 100 * US
FILTERED_SPIKE = 250 * US
"""A pad's filter charges more slowly than it empties, and so draws a spike out."""
TAP = 14 * MS
"""No hand is as quick as this: the shortest tap lasts 15 ms."""
CHATTER = 2 * BOUNCE
"""Spikes after a release put it off for no longer than this."""


class Ghost(Timed, frozen=True):
    """A contact was more than a spike, but ended before it could be believed."""

    began: int


class Debouncer:
    """Give it one line's edges in time order, and call ``expire`` whenever ``due`` comes."""

    def __init__(self, pad: int) -> None:
        self._pad = pad
        self._closed = False
        self._last_edge = 0
        self._contact: deque[int] = deque()  # the edges of what may become a press
        self._firm_at: int | None = None  # when its first firm closure began
        self._landed_at = 0  # when the line last closed after a long flight
        self._pressed_at: int | None = None
        self._opened_at = 0  # when a held line last left a firm closure
        self._echoes_until = -FIRM  # a worn switch may still be bouncing from its release
        self._longest_closure = 0
        self._bounce = 0

    @property
    def first_contact(self) -> int | None:
        """The earliest date that a press still in doubt could get."""
        return self._contact[0] if self._contact else None

    @property
    def due(self) -> int | None:
        """When the line's silence will have decided something."""
        last = self._last_edge
        if self._pressed_at is not None:
            if self._closed:
                return None
            quiet = min(last + BOUNCE, self._opened_at + CHATTER)
            return max(last, quiet, self._pressed_at + WORN + 1)
        if not self._contact:
            return None
        first = self._contact[0]
        if self._closed:
            # Two ghosts in a row look like a worn switch, so what lands late must last by itself.
            since = self._landed_at if self._landed_at > first + BOUNCE else first
            return max(max(last, self._echoes_until) + FIRM, since + GHOST + 1)
        may_bounce_for = BOUNCE if last - first < FILTERED_SPIKE else WORN
        return max(last + BOUNCE, first + may_bounce_for + 1)

    def edge(self, t: int, closed: bool) -> None:
        t = max(t, self._last_edge)
        if self._pressed_at is not None:
            if self._closed:
                self._closure_ends(t, self._pressed_at)
        elif t <= self._echoes_until:
            self._contact = deque([t] if closed else [])
        else:
            # The kernel stamps an edge in the interrupt but reads its direction later, so a very
            # short first contact can arrive labelled as a release. Either direction counts.
            if self._closed and t - self._last_edge >= FIRM and self._firm_at is None:
                self._firm_at = self._last_edge
            if not self._closed and t - self._last_edge > FLIGHT:
                self._landed_at = t
            self._contact.append(t)
            self._drop_early_edges()
        self._closed = closed
        self._last_edge = t

    def expire(self, t: int) -> Press | Release | Ghost | None:
        """No edge came before ``t``, which is ``due``.

        A release is dated when it is certain, so that it never makes a race wait.
        """
        if self._pressed_at is not None:
            ghost = self._opened_at - self._pressed_at < TAP
            self._pressed_at = None
            return Release(t, self._pad, self._bounce, ghost)
        first, firm = self._contact[0], self._firm_at is not None
        self._contact.clear()
        self._firm_at = None
        if not self._closed:
            return Ghost(t, first) if firm else None
        self._pressed_at, self._opened_at = first, t
        self._longest_closure = self._bounce = 0
        return Press(first, self._pad)

    def _closure_ends(self, t: int, pressed_at: int) -> None:
        closure = t - self._last_edge
        if closure >= FIRM:
            self._opened_at = t
        if closure > self._longest_closure or closure > WORN:
            # The longest closure is the hand's: the bounces lie before it and after it.
            self._longest_closure, self._echoes_until = closure, t + WORN
            if self._last_edge - pressed_at <= WORN:
                self._bounce = self._last_edge - pressed_at

    def _drop_early_edges(self) -> None:
        """Drops what came too early to be this contact's bounce: a lone spike sooner than more."""
        edges = self._contact
        while edges[-1] - edges[0] > WORN:
            edges.popleft()
        while edges[-1] - edges[0] > BOUNCE:
            spike = next(n for n, t in enumerate(edges) if t - edges[0] >= SPIKE)
            if edges[spike] - edges[spike - 1] < FIRM or edges[spike - 1] == self._firm_at:
                return
            for _ in range(spike):
                edges.popleft()
