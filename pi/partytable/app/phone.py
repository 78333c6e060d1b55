"""Switches the phone page on and off, and follows the box from network to network.

The choice, the port and the guests' key outlast a restart, so that phones find their way back. They
are in a file of their own, because a backup must not carry a key. The host's key is never stored.
"""

import logging
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec

from partytable.app.loop import TableLoop
from partytable.devices.notify import stderr_is_the_journal
from partytable.errors import BadInput
from partytable.remote import addresses
from partytable.remote.access import Keys, TableAccess, new_secret
from partytable.store.home import replacing
from partytable.table.messages import PhoneState
from partytable.text import Text

if TYPE_CHECKING:
    from partytable.remote.server import Server

log = logging.getLogger("partytable")
USUAL_PORT = 8765
MEMORY = "phones.json"


class _Remembered(msgspec.Struct, frozen=True):
    guest_key: Annotated[str, msgspec.Meta(pattern=r"\A[\w-]{22}\Z")]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]
    chosen: bool
    """At the table. ``--remote`` counts for its own run only."""
    format: Literal[1] = 1


class PhoneSwitch:
    """Until it is asked, it has no socket and no web framework loaded."""

    def __init__(self, loop: TableLoop, home: Path, restore: Callable[[Path], None]) -> None:
        self._put = loop.put
        self._table = TableAccess(
            lambda: loop.view, loop.watchers, loop.listeners, loop.put, loop.order, home, restore
        )
        self._named: str | None = None
        """The host that ``--remote`` named. Without one, the home network's address serves."""
        self._everywhere = False
        """Whether that host, like 0.0.0.0, stands for every address."""
        self._path = home / MEMORY
        self._remembered = self._recall()
        self._chosen = bool(self._remembered and self._remembered.chosen)
        self._port = self._remembered.port if self._remembered else USUAL_PORT
        self._keys = self._fresh_keys() if self._chosen else None
        """None while the page is off."""
        self._listening: tuple[str, socket.socket] | None = None
        self._server: Server | None = None
        self._problem: str | None = None
        self._reported: object = False, None, None

    def carry_out(self, what: str) -> None:
        """``phone-on``, ``phone-off`` or ``phone-new-key``. The next ``poll`` starts the server."""
        self._problem = None
        if what == "phone-off" or (what == "phone-new-key" and self._keys):
            self.close()
            self._keys, self._chosen = None, False
            self._remember(None)
        if what != "phone-off":
            self._keys, self._chosen = self._keys or self._fresh_keys(), True

    def serve(self, host: str, port: int) -> None:
        """For ``--remote``, before the table starts."""
        try:
            listener = addresses.listen(host, port)
        except OSError as error:
            cause = f"cannot serve the phone page there: {error.strerror}"
            raise BadInput(f"--remote {host}:{port}", 1, cause) from None
        address, self._port = listener.getsockname()[:2]
        self._named, self._everywhere = host, ip_address(address).is_unspecified
        self._listening, self._keys = (host, listener), self._fresh_keys()
        url = partial(addresses.url, self._shown() or "127.0.0.1", self._port)
        lines = f"Phone page: {url(self._keys.host)}", f"For guests: {url(self._keys.guest)}"
        if stderr_is_the_journal():  # which other accounts read, and bug reports quote
            lines = f"Phone page: {url('KEY')}", "For the key, scan the code on the TV."
        print(*lines, sep="\n", file=sys.stderr, flush=True)

    def poll(self) -> None:
        """Serves where the box now is, if the page is on, and tells the table what has changed."""
        try:
            if self._keys:
                self._keep_serving(self._keys)
                self._problem = None
        except OSError as error:
            self._problem = Text("The phone page cannot start: {reason}.", reason=error.strerror)
        except Exception:
            log.exception("The phone page failed, and is switched off.")
            self.close()
            self._keys, self._problem = None, Text("The phone page failed. The log says why.")
        keys, host = self._keys, self._shown()
        url = addresses.url(host, self._port, keys.guest) if keys and host else None
        if (state := (keys is not None, url, self._problem)) != self._reported:
            self._reported = state
            self._put(PhoneState(time.monotonic_ns(), *state))

    def _keep_serving(self, keys: Keys) -> None:
        host = self._named or addresses.home_address()
        if self._server and not self._server.alive:
            raise RuntimeError("the server's thread has ended")
        if host and self._listening and self._listening[0] != host:
            self.close()
        if host is None:
            # The server stays, so that guests keep their seats through a hiccup of the Wi-Fi.
            return
        if self._listening is None:
            self._listening = host, self._listen(host)
            self._port = self._listening[1].getsockname()[1]
        self._remember(_Remembered(keys.guest, self._port, self._chosen))
        if self._server is None:
            from partytable.remote.server import Server  # slow to load

            self._server = Server(self._listening[1], host, keys, self._table)

    def _fresh_keys(self) -> Keys:
        return Keys(guest=self._remembered.guest_key if self._remembered else new_secret())

    def _recall(self) -> _Remembered | None:
        """Without a readable file the page is off, and its next code is a new one."""
        with suppress(OSError, msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(self._path.read_bytes(), type=_Remembered)
        return None

    def _remember(self, what: _Remembered | None) -> None:
        if what == self._remembered:
            return
        self._remembered = what
        try:
            if what is None:
                self._path.unlink(missing_ok=True)
                return
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self._path) as draft:
                draft.touch(0o600)
                draft.write_bytes(msgspec.json.encode(what))
        except OSError as error:
            log.warning("%s cannot be written: %s", MEMORY, error.strerror)

    def _listen(self, host: str) -> socket.socket:
        try:
            return addresses.listen(host, self._port)
        except OSError:
            if self._named:
                raise
            return addresses.listen(host, 0)  # the code carries the port, so any will do

    def close(self) -> None:
        if self._server:
            self._server.stop()
        if self._listening:
            self._listening[1].close()
        self._server = self._listening = None

    def _shown(self) -> str | None:
        """The host to put in the code, if a phone can reach one."""
        if self._listening is None:
            return None
        host = self._listening[0]
        if self._everywhere:
            return addresses.home_address()
        return host if self._named or host == addresses.home_address() else None
