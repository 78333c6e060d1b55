"""Tells a loose wire or mains hum from a hand.

A *ghost* is a closure that is over sooner than any tap. The debouncer drops those of up to 8 ms.
To wait for longer ones would slow every lamp, so only a pad that has had a ghost, or is slow to
settle, has its presses held back until the line is steady. They keep their dates, so that costs
no race.
"""

from msgspec.structs import replace

from partytable.signals.debounce import FIRM, GHOST, Debouncer, Ghost
from partytable.signals.events import MS, SECOND, Noise, Press, Release

STEADY = 20 * MS
"""One cycle of the mains. A humming line never rests for this long, and a drummed one does."""
RESTLESS = 200 * MS
"""A line that closes and opens for this long, and is never steady, is noisy."""
GHOSTS = 3
"""So is one with this many ghosts, each within CALM of the one before."""
CALM = 10 * SECOND
"""A noisy line is sound again after this long without a ghost."""

PadSignal = Press | Release | Noise


class PadLine:
    """A debouncer whose noise is named and passed over. It is driven in the same way."""

    def __init__(self, pad: int) -> None:
        self._pad = pad
        self._debouncer = Debouncer(pad)
        self._closed = False
        self._last_edge = 0
        self._opened_at = -STEADY  # when the last firm closure ended
        self._restless_since = 0
        self._press: Press | None = None  # the debouncer's, until its release
        self._suspect = False  # that press came on a line that was not to be trusted
        self._doubted: list[Press | Release] = []
        self._down = False  # as far as the table was told
        self._ghosts = 0
        self._trouble_began = 0
        self._last_trouble: int | None = None
        self._noisy = False

    @property
    def first_contact(self) -> int | None:
        if self._noisy:
            return None
        return self._doubted[0].t if self._doubted else self._debouncer.first_contact

    @property
    def due(self) -> int | None:
        dues = self._debouncer.due, self._steady_at, self._judged_at
        return min((due for due in dues if due is not None), default=None)

    def edge(self, t: int, closed: bool) -> None:
        t = max(t, self._last_edge)
        self._debouncer.edge(t, closed)
        if self._closed and t - self._last_edge >= FIRM:
            if t - self._last_edge >= STEADY:
                self._restless_since = t
            elif self._last_edge - self._opened_at >= STEADY:
                self._restless_since = self._last_edge
            self._opened_at = t
            if t - self._restless_since > RESTLESS:
                self._count(GHOSTS, self._restless_since, t)
        self._closed, self._last_edge = closed, t

    def expire(self, t: int) -> list[PadSignal]:
        """No edge came before ``t``, which is ``due``."""
        if _has_come(self._judged_at, t):
            return self._judge(t)
        if _has_come(self._debouncer.due, t):
            self._hear(self._debouncer.expire(t), t)
        if self._suspect and not _has_come(self._steady_at, t):
            return []
        believed, self._doubted = self._doubted, []
        if believed:
            self._down = isinstance(believed[-1], Press)
            self._suspect = False
        return [*believed]

    @property
    def _steady_at(self) -> int | None:
        """When what is doubted may be believed."""
        if not self._doubted:
            return None
        if self._closed:
            return self._last_edge + STEADY
        return None if self._press else max(self._last_edge, self._opened_at + STEADY)

    @property
    def _judged_at(self) -> int | None:
        """When the line turns noisy, or sound again."""
        if self._last_trouble is None or self._ghosts < GHOSTS:
            return None
        return self._last_trouble + CALM * self._noisy

    def _hear(self, signal: Press | Release | Ghost | None, t: int) -> None:
        if isinstance(signal, Ghost):
            self._count(1, signal.began, signal.t)
        elif isinstance(signal, Press):
            self._press = signal
            if not self._noisy:
                # Hum closes again either just before the contact, or well into it.
                slow_to_settle = t - signal.t > GHOST + FIRM
                restless = slow_to_settle or 0 <= signal.t - self._opened_at < STEADY
                self._suspect = bool(self._doubted) or restless or self._last_trouble is not None
                self._doubted.append(signal)
        elif signal and self._press:
            if signal.ghost:
                self._count(1, self._press.t, signal.t)
            if signal.ghost and self._doubted:
                self._doubted.pop()
            elif self._doubted or self._down:
                self._doubted.append(signal)
            self._press = None

    def _count(self, ghosts: int, began: int, t: int) -> None:
        if self._last_trouble is None or t - self._last_trouble > CALM:
            self._ghosts, self._trouble_began = 0, began
        self._ghosts += ghosts
        self._last_trouble = t

    def _judge(self, t: int) -> list[PadSignal]:
        self._noisy = not self._noisy
        news = Noise(t, self._pad, self._trouble_began)
        if not self._noisy:
            self._ghosts = 0
            return [replace(news, since=None)]
        was_down, self._down, self._doubted = self._down, False, []
        return [news, Release(t, self._pad, ghost=True)] if was_down else [news]


def _has_come(due: int | None, t: int) -> bool:
    return due is not None and due <= t
