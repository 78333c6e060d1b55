"""Switches the hotspot on and off, and joins new networks."""

import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from partytable.devices import wifi
from partytable.devices.system import CommandFailed
from partytable.table.network import Hotspot, Network, WifiRequest, WifiState
from partytable.text import Text

log = logging.getLogger("partytable")
LETTERS = "abcdefghjkmnpqstuvwxyz"
"""None that could be read as another from across a room."""
REPLY_SECONDS = 1.5
"""For the phone to get its answer, before the network that carries it goes."""
Job = Callable[[], Text | None]
"""Returns news for the TV."""


def new_hotspot() -> Hotspot:
    """The number keeps a phone from trying the password of an earlier evening."""
    password = "".join(secrets.choice(LETTERS) for _ in range(10))
    return Hotspot(f"Party Table {1000 + secrets.randbelow(9000)}", password)


class WifiSwitch:
    """Until it is asked, it has not touched the radio. Each method may take a minute."""

    def __init__(self, tell: Callable[[WifiState], None]) -> None:
        self._tell = tell
        self.state = WifiState(0)
        self._chosen_country: str | None = None
        """The kernel has no rules for a few countries, and keeps to the strictest instead."""
        self._hotspot = new_hotspot()

    def carry_out(self, request: WifiRequest) -> None:
        if request.country:
            self._do(partial(self._set_country, request.country), Text("Setting the country…"))
        if request.hotspot:
            self._do(self._start_hotspot, Text("Starting the hotspot…"))
        elif request.hotspot is not None:
            self._do(self._stop_hotspot, Text("Stopping the hotspot…"))
        if network := request.join:
            self._do(partial(self._join, network), Text("Joining {network}…", network=network.name))
        if request.scan:
            self._do(self._scan)

    def poll(self) -> None:
        """Notices a hotspot that has dropped."""
        with suppress(CommandFailed):
            if self.state.hotspot and not wifi.hotspot_is_up():
                self._do(self._stop_hotspot)

    def close(self) -> None:
        if self.state.hotspot:
            self._attempt(self._stop_hotspot)

    def _do(self, job: Job, busy: Text | None = None) -> None:
        before = self.state = replace(self.state, needs_country=False)
        if busy:
            self._report(replace(self.state, busy=busy, news=None))
        news = self._attempt(job)
        if news or self.state != before:
            self._report(replace(self.state, busy=None, news=news))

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

    def _join(self, network: Network) -> Text | None:
        time.sleep(REPLY_SECONDS)
        had_hotspot = self.state.hotspot
        if had_hotspot:
            self._stop_hotspot()
            self._report(self.state)
        failure = self._attempt(partial(self._connect, network.name, network.password))
        if failure and had_hotspot:
            self._open_hotspot()
        return failure or Text("The box has joined {network}.", network=network.name)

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
