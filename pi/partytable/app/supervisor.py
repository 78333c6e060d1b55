"""The table's end of the show: it sends views, hears presses, and replaces a show that fails."""

import logging
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import cast

from partytable.app.link import (
    Alive,
    Channel,
    Opening,
    Quit,
    ShowProcess,
    ShowUpdate,
    Stamped,
    Stamping,
)
from partytable.signals.events import MS
from partytable.signals.usb import Plugged
from partytable.table.messages import Failed, ShowLost, Touch, VoiceState
from partytable.table.views.cues import Cue
from partytable.table.views.view import HostView, PhonesView, Secret, View

log = logging.getLogger("partytable")
LONGEST_HOLD_UP = 50 * MS
"""How long other pads wait for presses that the show has announced."""

# The rest are in seconds.
TICK = 0.1
HUNG = 1.5 if sys.platform == "linux" else 30
"""Windows and macOS stop a program for as long as its window is dragged or resized."""
SLOWEST_START = 20
SHORT_LIFE, LONG_LIFE = 20, 600
MOST_SHORT_LIVES, FIRST_REST = 8, 60


def for_the_show(view: View) -> View:
    """Without what only phones need. The voice gets an answer's words, to have them ready."""
    secret = view.secret and Secret(view.secret.answer, view.secret.fact, judge=-1, judging=False)
    return replace(
        view, people={}, offers={}, for_host=HostView(), phones=PhonesView(), secret=secret
    )


class Supervisor:
    """The source of the presses that come through SDL. None of its methods waits for the show."""

    def __init__(self, emit: Callable[[object], None], done: threading.Event) -> None:
        self._emit, self._done = emit, done
        self.no_display: str | None = None
        self.has_drawn = self.gave_up = False
        self._show: ShowProcess | None = None
        self._on_ready: Callable[[], None] = lambda: None
        self._watcher: threading.Thread | None = None
        self._closing = threading.Event()

        self._view: View | None = None
        self._cues: deque[Cue] = deque(maxlen=32)
        self._unsent = threading.Event()

        self._hearing = threading.Lock()
        self._link: Channel | None = None
        """None while there is no show to hear."""
        self._stamping: int | None = None
        self._told = 0
        self._held: dict[int, Touch] = {}
        self._has_gamepads = False

        self._silence = 0.0
        self._opening = True
        self._start_took: float | None = None
        self._hangs = 0
        self._slowest_start: float = SLOWEST_START

    def start(self, show: ShowProcess, on_ready: Callable[[], None]) -> None:
        """``on_ready`` is called once, when the first view is drawn."""
        self._show, self._on_ready = show, on_ready
        # What the table took to load tells how slow this machine is.
        self._slowest_start = max(SLOWEST_START, 30 * time.process_time())
        threading.Thread(target=self._send, name="views", daemon=True).start()
        self._watcher = threading.Thread(target=self._keep_a_show, args=[show], daemon=True)
        self._watcher.start()

    def see(self, view: View) -> None:
        self._view = view
        self._unsent.set()

    def play(self, cue: Cue) -> None:
        self._cues.append(cue)
        self._unsent.set()

    def flush(self) -> int:
        """A press that was not announced by now will bear a later stamp."""
        with self._hearing:
            now = time.monotonic_ns()
            self._drain()
            if self._stamping is not None and now - self._stamping < LONGEST_HOLD_UP:
                now = self._stamping
            self._told = max(self._told, now)
            return self._told

    def close(self) -> None:
        self._closing.set()
        self._unsent.set()
        if self._show and self._watcher:
            self._show.link.hang_up()
            self._watcher.join()
            self._show.end()

    def _send(self) -> None:
        """While the show is behind, this waits, and newer views replace the one that is next."""
        while self._unsent.wait() and not self._closing.is_set():
            self._unsent.clear()
            cues = tuple(self._cues.popleft() for _ in range(len(self._cues)))
            if (link := self._link) and self._view:
                try:
                    link.send(ShowUpdate(for_the_show(self._view), cues))
                except Exception:
                    log.exception("A screen could not be sent to the show.")
                    self._emit(Failed(time.monotonic_ns()))
                    self._closing.wait(0.5)  # if the next one fails too, it must not flood the log

    def _drain(self) -> None:
        try:
            while self._link and (message := self._link.receive()) is not None:
                self._hear(message)
        except EOFError:
            self._link = self._stamping = None

    def _hear(self, message: object) -> None:
        match message:
            case Alive():
                self._silence, self._opening = 0, False
                if self._start_took is None:
                    self._start_took = time.monotonic() - cast(ShowProcess, self._show).started
                if not self.has_drawn:
                    self._on_ready()
                    self.has_drawn = True
            case Opening():
                self._opening = True
            case Stamping(t):
                self._stamping = t
            case Stamped(inputs):
                self._stamping = None
                for each in inputs:
                    self._hear(each)
            case Quit(no_display):
                self.no_display = no_display
                self._done.set()
            case logging.LogRecord():
                log.handle(message)
            case _:
                if isinstance(message, Touch):
                    self._held[message.seat] = message
                self._has_gamepads |= isinstance(message, Plugged)
                self._emit(message)

    def _keep_a_show(self, show: ShowProcess) -> None:
        short_lives = 0
        while True:
            hung = self._watch(show)
            if self._closing.is_set() or self._done.is_set():
                return
            self._let_go()
            if hung and sys.platform != "win32":
                show.process.send_signal(signal.SIGUSR1)  # so that the log says where
            status = show.end(grace=0.2)
            log.warning("The show %s.", "hung" if hung else f"ended with status {status}")
            lived, never_drew = time.monotonic() - show.started, self._start_took is None
            self._hangs = self._hangs * (lived < LONG_LIFE) + hung
            short_lives = short_lives + 1 if never_drew or lived < SHORT_LIFE else 0
            if never_drew and short_lives == 3:  # perhaps this very view is what kills it
                self._emit(Failed(time.monotonic_ns()))
            if not self._rest(short_lives, show.setup.waits_for_a_tv):
                return
            with suppress(OSError):  # with no memory for it, the old link's end counts once more
                self._show = show = ShowProcess(show.setup)

    def _watch(self, show: ShowProcess) -> bool:
        """Returns when the show has ended or hung, and says whether it hung."""
        with self._hearing:
            self._link = None if show.process.returncode is not None else show.link
            self._silence, self._opening, self._start_took = 0, True, None
        self._unsent.set()
        while self._link and self._silence < self._patience and not self._closing.is_set():
            began = time.monotonic()
            show.link.wait(TICK)
            # At most a tick, so a laptop that slept does not blame its show.
            self._silence += min(TICK, time.monotonic() - began)
            with self._hearing:
                self._drain()
        with self._hearing:
            hung, self._link, self._stamping = self._link is not None, None, None
        return hung

    @property
    def _patience(self) -> float:
        """A machine that starts slowly draws slowly. If it still seems to hang, it gets longer."""
        usual = self._slowest_start if self._opening else max(HUNG, self._start_took or 0)
        return usual * (1 << max(0, self._hangs - 1))

    def _let_go(self) -> None:
        """The lost show can no longer say that a key came up, or that its voice has finished."""
        now = time.monotonic_ns()
        self._emit(ShowLost(now))
        self._emit(VoiceState(now))
        for touch in self._held.values():
            if touch.down:
                self._emit(replace(touch, t=now, down=False))
        if self._has_gamepads:
            self._emit(Plugged(now, ()))
        self._held, self._has_gamepads = {}, False

    def _rest(self, short_lives: int, appliance: bool) -> bool:
        """Says whether to try again. A box has nobody to tell, so it tries ever more seldom."""
        if short_lives < MOST_SHORT_LIVES:
            return True
        if appliance:
            return not self._closing.wait(FIRST_REST << (short_lives - MOST_SHORT_LIVES))
        log.error("The show keeps failing, so the table stops. Its game is saved.")
        self.gave_up = True
        self._done.set()
        return False
