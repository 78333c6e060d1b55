"""The show's work: it draws and plays what the table sends, and tells it what SDL hears."""

import logging
import os
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pygame

from partytable.app.display import Display
from partytable.app.link import (
    Alive,
    Channel,
    FunctionKey,
    Opening,
    Quit,
    ShowUpdate,
    Stamped,
    Stamping,
)
from partytable.app.workers import Worker
from partytable.devices import keyboard
from partytable.devices.gamepads import Gamepads
from partytable.show import card_media
from partytable.show.games import drawable
from partytable.show.window import Window
from partytable.signals.events import MS, SECOND
from partytable.store.database import read_media
from partytable.store.home import home
from partytable.store.log import forward_log
from partytable.table.messages import Failed, Trouble
from partytable.table.views.view import View

log = logging.getLogger("partytable")
RACING, TYPING, IDLE = 1 * MS, 12 * MS, 40 * MS
AT_A_DESK, ON_A_BOX = 8 * MS, IDLE
"""How exact a key's stamp is: a keyboard's own pace, or how seldom a box asks its window."""
HEARTBEAT = SECOND // 4
STALE = SECOND
"""A cue that is this late would only confuse."""
LAST_SECONDS = 2


class ShowLoop:
    """Waits for the first view, and draws it. Other threads receive views and play sound."""

    def __init__(self, window: Window, link: Channel) -> None:
        self._link = link
        card_media.read_from(partial(read_media, home()))
        self._display = Display(window, link.send)
        self._done = threading.Event()
        self._troubles: dict[str, str | None] = {}
        if not link.wait(0):
            self._display.prepare_the_lobby()
        first = self._next_update().view
        forward_log(home(), link.send)
        self._view = replace(first, secret=None)
        logging.disable(logging.WARNING)  # the table names the games that fail to load
        self._display.draw(self._view)
        link.send(Alive())
        # The lobby needs neither the sound nor the games, so they load behind it.
        link.send(Opening())
        from partytable.app.soundtrack import Soundtrack
        from partytable.show.speech.voices import Voices

        games = drawable().values()
        logging.disable(logging.NOTSET)
        self._sound = Soundtrack(games, Voices(home()), first, link.send, self._report)
        self._keys = keyboard.WindowKeys(AT_A_DESK if first.keys else ON_A_BOX)
        self._gamepads = None if sys.platform == "linux" else Gamepads()

    def run(self) -> None:
        threading.Thread(target=self._receive, name="views", daemon=True).start()
        sound = Worker("sound", self._sound.run, self._report)
        if self._gamepads:
            self._gamepads.start()
        try:
            self._serve()
        finally:
            sound.ask_to_stop()
            self._sound.wake()
            sound.stop()
            self._sound.speaker.close()

    def _serve(self) -> None:
        display, beat = self._display, 0
        while not self._done.is_set():
            self._tell_presses()
            view = self._view
            display.draw(view)
            display.poll(reopened=self._sound.speaker.reopen)
            if (now := time.monotonic_ns()) >= beat:
                beat = now + HEARTBEAT
                self._link.send(Alive())
            display.sleep(_poll_interval(view) if view.keys else IDLE)

    def _tell_presses(self) -> None:
        """SDL's events bear no time that Pygame passes on, so they are stamped when taken."""
        if events := self._display.events():
            self._link.send(Stamping(time.monotonic_ns()))
            t = time.monotonic_ns()  # One for all, or the queue's order would decide a dead heat.
            self._link.send(Stamped(tuple(each for e in events for each in self._meaning(e, t))))

    def _meaning(self, event: pygame.event.Event, t: int) -> Iterator[object]:
        self._sound.speaker.handle(event)
        if event.type == pygame.QUIT:
            yield Quit()
        elif key := self._keys.translate(event, t):
            yield key
        elif self._gamepads and (news := self._gamepads.translate(event, t)):
            yield news
        elif number := keyboard.function_key(event):
            yield FunctionKey(number)

    def _receive(self) -> None:
        """The announcer hears every view that comes, and the screen draws only the newest."""
        try:
            while True:
                view, cues = self._next_update()
                self._sound.see(view)
                for cue in cues:
                    if time.monotonic_ns() - cue.t < STALE:
                        self._sound.speaker.play(cue)
                if (public := replace(view, secret=None)) != self._view:
                    self._view = public
                    self._display.wake.set()
        finally:
            self._done.set()
            self._display.wake.set()
            time.sleep(LAST_SECONDS)
            os._exit(1)  # the main thread is stuck, and no table is left to end it

    def _next_update(self) -> ShowUpdate:
        while True:
            try:
                if isinstance(update := self._link.receive(), ShowUpdate):
                    return update
                self._link.wait(None)
            except EOFError:
                raise SystemExit from None
            except Exception:
                log.exception("A screen could not be read.")
                self._link.send(Failed(time.monotonic_ns()))

    def _report(self, source: str, text: str | None) -> None:
        """Even a first None is sent, to clear what the show before this one reported."""
        if self._troubles.get(source, "") != text:
            self._troubles[source] = text
            self._link.send(Trouble(time.monotonic_ns(), source, text))


def _poll_interval(view: View) -> int:
    """How often keys that serve as pads are looked for. At one guest's menu, nobody races."""
    if view.menu and view.menu.seat is not None:
        return IDLE
    return RACING if view.can_pause else TYPING
