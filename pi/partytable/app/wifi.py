"""Switches the hotspot on and off, and joins new networks, on a thread of its own."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue

from partytable.devices import wifi
from partytable.devices.system import CommandFailed
from partytable.table.network import Hotspot, WifiRequest, WifiState
from partytable.text import Text

log = logging.getLogger("partytable")
LETTERS = "abcdefghjkmnpqstuvwxyz"
"""None that could be read as another from across a room."""
POLL_SECONDS, CLOSE_SECONDS = 15.0, 5.0
REPLY_SECONDS = 1.5
"""For the phone to get its answer, before the network that carries it goes."""
Job = Callable[[], Text | None]
"""Returns news for the TV."""


def new_hotspot() -> Hotspot:
    """The number keeps a phone from trying the password of an earlier evening."""
    password = "".join(secrets.choice(LETTERS) for _ in range(10))
    return Hotspot(f"Party Table {1000 + secrets.randbelow(9000)}", password)


class WifiSwitch:
    """Until it is asked, it has no thread and has not touched the radio."""

    def __init__(self, tell: Callable[[WifiState], None]) -> None:
        self._tell = tell
        self.state = WifiState(0)
        self._jobs: SimpleQueue[tuple[Job, Text | None] | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._chosen_country: str | None = None
        """The kernel has no rules for a few countries, and keeps to the strictest instead."""
        self._hotspot = new_hotspot()

    def request(self, request: WifiRequest) -> None:
        """Never blocks."""
        if request.country:
            self._queue(partial(self._set_country, request.country), Text("Setting the country…"))
        if request.hotspot:
            self._queue(self._start_hotspot, Text("Starting the hotspot…"))
        elif request.hotspot is not None:
            self._queue(self._stop_hotspot, Text("Stopping the hotspot…"))
        if network := request.join:
            joining = Text("Joining {network}…", network=network.name)
            self._queue(partial(self._join, network.name, network.password), joining)
        if request.scan:
            self._queue(self._scan, None)

    def close(self) -> None:
        if self._thread:
            self._jobs.put(None)
            self._thread.join(CLOSE_SECONDS)

    def _queue(self, job: Job, busy: Text | None) -> None:
        self._jobs.put((job, busy))
        with self._starting:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="wifi", daemon=True)
                self._thread.start()

    def _run(self) -> None:
        while work := self._next():
            job, busy = work
            before = self.state = replace(self.state, needs_country=False)
            if busy:
                self._report(replace(self.state, busy=busy, news=None))
            news = self._attempt(job)
            if news or self.state != before:
                self._report(replace(self.state, busy=None, news=news))
        if self.state.hotspot:
            self._attempt(self._stop_hotspot)

    def _next(self) -> tuple[Job, Text | None] | None:
        try:
            return self._jobs.get(timeout=POLL_SECONDS if self.state.hotspot else None)
        except Empty:
            return self._watch_hotspot, None

    def _attempt(self, job: Job) -> Text | None:
        try:
            return job()
        except wifi.NoRadio:
            return Text("This box has no Wi-Fi. Plug in a cable from your router.")
        except CommandFailed as refusal:
            log.warning("The Wi-Fi failed: %s.", refusal)
            return Text("The Wi-Fi failed: {reason}.", reason=str(refusal))
        except Exception:
            log.exception("The Wi-Fi failed.")
            return Text("The Wi-Fi failed. The log says why.")

    def _set_country(self, code: str) -> Text | None:
        wifi.set_country(code)
        self._chosen_country = code
        return Text("The Wi-Fi country is set.")

    def _start_hotspot(self) -> Text | None:
        wifi.radio()
        if not (self._chosen_country or wifi.country()):
            self.state = replace(self.state, needs_country=True)
        elif not self.state.hotspot:
            self._scan()
            self._open_hotspot()
        return None

    def _open_hotspot(self) -> None:
        wifi.start_hotspot(self._hotspot.name, self._hotspot.password)
        self.state = replace(self.state, hotspot=self._hotspot)

    def _stop_hotspot(self) -> Text | None:
        wifi.stop_hotspot()
        self.state = replace(self.state, hotspot=None)
        return Text("The hotspot is off. The box returns to a network that it knows.")

    def _watch_hotspot(self) -> Text | None:
        with suppress(CommandFailed):
            if not wifi.hotspot_is_up():
                return self._stop_hotspot()
        return None

    def _join(self, name: str, password: str) -> Text | None:
        time.sleep(REPLY_SECONDS)
        had_hotspot = self.state.hotspot
        if had_hotspot:
            self._stop_hotspot()
            self._report(self.state)
        failure = self._attempt(partial(self._connect, name, password))
        if failure and had_hotspot:
            self._open_hotspot()
        return failure or Text("The box has joined {network}.", network=name)

    def _connect(self, name: str, password: str) -> Text | None:
        try:
            wifi.join(name, password, hidden=name not in (self.state.nearby or ()))
        except wifi.WrongPassword:
            return Text("{network} did not take that password.", network=name)
        except wifi.OutOfReach:
            return Text("The box cannot find {network}.", network=name)
        return None

    def _scan(self) -> None:
        nearby = self.state.nearby or ()
        if not self.state.hotspot:
            with suppress(CommandFailed):
                nearby = tuple(wifi.nearby())
        self.state = replace(self.state, nearby=nearby)

    def _report(self, state: WifiState) -> None:
        self.state = replace(state, t=time.monotonic_ns())
        self._tell(self.state)
