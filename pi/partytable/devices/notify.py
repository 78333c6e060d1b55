"""Tells systemd that the table is up and still alive (sd_notify). Does nothing elsewhere."""

import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress


class Notifier:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._clock = clock
        self._interval = _watchdog_interval()
        self._due = 0.0

    def ready(self) -> None:
        self._send("READY=1")

    def alive(self) -> None:
        """Call as often as you like, but only while the table makes progress."""
        if self._interval is not None and (now := self._clock()) >= self._due:
            self._due = now + self._interval
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if self._address and hasattr(socket, "AF_UNIX"):
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.setblocking(False)  # a listener that has stalled must not stall the table
                sender.sendto(message.encode(), self._address)


def _watchdog_interval() -> float | None:
    if os.environ.get("WATCHDOG_PID", "") not in ("", str(os.getpid())):
        return None
    try:
        timeout = int(os.environ.get("WATCHDOG_USEC", "")) / 1e6
    except ValueError:
        return None
    # systemd asks for one every half of the timeout; a quarter leaves room for a slow frame.
    return timeout / 4 if timeout > 0 else None


def stderr_is_the_journal() -> bool:
    """Children inherit the variable, so it counts only if it names this very stream."""
    with suppress(OSError):
        stream = os.fstat(2)
        return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
    return False
