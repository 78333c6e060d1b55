"""The show's main thread: it draws the newest view when there is reason to, and hears the keys."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame

from partytable.app.link import Opening
from partytable.devices import machine
from partytable.show.stage import Stage
from partytable.show.window import NoDisplay, Window
from partytable.signals.events import MS, SECOND
from partytable.table.messages import Failed, Shown
from partytable.table.views.evening import Lobby
from partytable.table.views.view import View

log = logging.getLogger("partytable")
REFRESH = SECOND // 60
AFTER_A_FAILURE = SECOND // 2
RETRY = 2 * SECOND


class Display:
    """A window that is closed is a TV that is off, and is tried again."""

    def __init__(self, window: Window, tell: Callable[[Shown | Failed | Opening], None]) -> None:
        self._window, self._tell = window, tell
        self._stage = Stage()
        self._drawn: View | None = None
        self._due: int | None = None
        self._stamp = 0
        self._under_the_mouse = ""
        self._retry_at = 0
        self._check_at = 0
        self._connected: set[str] | None = None
        self.wake = threading.Event()

    def prepare_the_lobby(self) -> None:
        """For while the table still loads: an empty one opens the fonts, and orders the art."""
        if self._window.is_open:
            self._stage.lay_out(self._window.surface.size, View(Lobby(())), time.monotonic_ns())

    def draw(self, view: View) -> None:
        """Draws if the view is new or in motion, and tells the table when a stamp is up."""
        now = time.monotonic_ns()
        current = view is self._drawn and (self._due is None or now < self._due)
        if current or not self._window.is_open or now < self._retry_at:
            return
        self._drawn, self._due = view, None
        with self._catching_errors():
            due = self._stage.draw(self._window.surface, view, now)
            painted = time.monotonic_ns()
            sent = self._window.flip(self._stage.changed)
            up = time.monotonic_ns()
            if view.stamp != self._stamp:
                self._stamp = view.stamp
                self._tell(Shown(up, view.stamp))
            if due is not None and not self._stage.opens_by:
                due = max(due, self._next_frame(now, painted, up if sent else None))
            self._due = due

    def _next_frame(self, began: int, painted: int, up: int | None) -> int:
        period = SECOND // self._window.quality.rate
        if up is None or self._window.on_desktop:
            return began + period
        # The flip has waited for the TV, so the next frame keeps step with that.
        return max(began + period // 2, up + (period - REFRESH) * (painted - began < REFRESH))

    @contextmanager
    def _catching_errors(self) -> Iterator[None]:
        try:
            yield
        except NoDisplay:
            self._window.close()
        except Exception:
            log.exception("A screen could not be drawn.")
            now = time.monotonic_ns()
            # The table answers with a new view. If that fails too, it must not flood the log.
            self._stage, self._retry_at = Stage(), now + AFTER_A_FAILURE
            self._tell(Failed(now))

    def events(self) -> list[pygame.event.Event]:
        events = pygame.event.get() if self._window.is_open else []
        for event in events:
            if self._window.handle(event):
                self._drawn = None
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
                self._name_the_option_under(event)
        return events

    def _name_the_option_under(self, event: pygame.event.Event) -> None:
        """A mouse that moves within one option is no news for the table."""
        option = self._stage.option_at(self._window.on_the_surface(event.pos))
        if event.type == pygame.MOUSEBUTTONDOWN or option != self._under_the_mouse:
            event.option = self._under_the_mouse = option

    def sleep(self, at_most: int) -> None:
        """Time that no frame needs goes to getting later ones ready."""
        if self._window.is_open:
            spare = SECOND if self._due is None else self._due - time.monotonic_ns()
            at_most = min(at_most, spare)
            with self._catching_errors():
                if spare > REFRESH // 2 and self._stage.use_spare_time():
                    at_most = min(at_most, MS)
        if self.wake.wait(max(at_most, MS // 10) / SECOND):
            self.wake.clear()

    def poll(self, reopened: Callable[[], None]) -> None:
        """KMSDRM does not notice a TV being plugged in, so the kernel's connectors are watched."""
        now = time.monotonic_ns()
        if now < self._check_at:
            return
        self._check_at = now + RETRY
        if self._window.is_open and not self._window.on_desktop:
            before, self._connected = self._connected, _connected()
            if before is not None and self._connected - before:
                self._window.close()
        if not self._window.is_open:
            self._tell(Opening())
            try:
                self._window.open()
            except NoDisplay:
                return
            self._stage, self._drawn, self._connected = Stage(), None, None
            reopened()


def _connected() -> set[str]:
    try:
        return set(machine.connected_displays())
    except OSError:
        return set()
