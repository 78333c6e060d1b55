"""The table's own thread. It wakes for an input or a deadline, and never waits for a frame."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue

from partytable.app.session import Session, soonest
from partytable.devices.lamps import LampShow
from partytable.signals.events import SECOND, Edge
from partytable.signals.usb import Lamp
from partytable.table.messages import Command, Input, Order, Output, Reply
from partytable.table.views.cues import Cue, Sound
from partytable.table.views.view import View

HEARTBEAT = SECOND // 2


class TableLoop:
    """``put``, ``order`` and ``view`` are for any thread. Nothing that it calls may block."""

    def __init__(self, inbox: "SimpleQueue[Edge | Input]", session: Session) -> None:
        self._inbox = inbox
        self._session = session
        self.view = session.view
        self.watchers: list[Callable[[View], None]] = []
        self.listeners: list[Callable[..., None]] = []
        """Each gets all the outputs of one round, as its arguments."""
        self.clock: Callable[[], int] = time.monotonic_ns
        """Gives a time up to which every edge is in the inbox."""
        self.light: Callable[[frozenset[Lamp]], None] = lambda lamps: None
        self.beat = time.monotonic_ns()
        """When it last went round, for the watchdog."""
        self._lamps = LampShow()
        session.cued = self._cue
        self._tickets = count(1)
        self._replies: dict[int, Future[Reply]] = {}

    def put(self, event: Edge | Input) -> None:
        self._inbox.put(event)

    def order(self, order: Order) -> Future[Reply]:
        ticket = next(self._tickets)
        reply = self._replies[ticket] = Future()
        self.put(Command(time.monotonic_ns(), ticket, order))
        return reply

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._sleep()
            # The time is taken first. So however late this thread runs, no edge with an
            # earlier stamp is left behind when the race is called.
            self.beat = now = self.clock()
            with suppress(Empty):
                while True:
                    self._session.put(self._inbox.get_nowait())
            self._publish(self._session.run(now))

    def _sleep(self) -> None:
        now = time.monotonic_ns()
        due = soonest((now + HEARTBEAT, self._session.deadline, self._lamps.deadline(self.beat)))
        with suppress(Empty):
            self._session.put(self._inbox.get(timeout=max(0, (due or now) - now) / SECOND))

    def _cue(self, cue: Cue) -> None:
        self._lamps.cue(cue)
        if cue.sound is Sound.TAKE:  # a winner's lamp does not wait for the new view
            self._light(self.view)

    def _light(self, view: View) -> None:
        self.light(self._session.lamps(self._lamps.lit(view, self.beat)))

    def _publish(self, outputs: list[Output]) -> None:
        self._light(view := self._session.view)
        if view is not self.view:
            self.view = view
            for watcher in tuple(self.watchers):
                watcher(view)
        for output in outputs:
            if isinstance(output, Reply):
                reply = self._replies.pop(output.ticket, None)
                if reply and reply.set_running_or_notify_cancel():
                    reply.set_result(output)
        for listener in tuple(self.listeners):
            listener(*outputs)
