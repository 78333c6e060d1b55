"""The serial port of a card reader, a Pico or a PN532, which may come and go at any time."""

import errno
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from partytable.signals.events import ReaderSignal
from partytable.signals.pn532 import Pn532Link
from partytable.signals.reader import Link
from partytable.signals.usb import Device

if TYPE_CHECKING:
    from serial import Serial

if sys.platform == "win32":
    PORT_ERRORS = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)  # pyserial lets the second through when unplugged

PICO = (0x2E8A, 0x0005)
"""The USB vendor and product of a Raspberry Pi Pico that runs MicroPython."""
PN532 = "pn532:"
"""Before a port's path, this says what is there. Its USB adapter is like any other device's."""
BY_SOCKET, BY_NAME = Path("/dev/serial/by-path"), Path("/dev/serial/by-id")
BAUD = 115_200
READ_SECONDS = 0.1
RETRY_SECONDS = 0.1
SEARCH_SECONDS = 1.0


def find_ports() -> list[str]:
    """The Picos that are plugged in. It opens nothing: other ports are other people's devices."""
    from serial.tools.list_ports import comports

    try:
        return sorted(port.device for port in comports() if (port.vid, port.pid) == PICO)
    except (OSError, TypeError, ValueError):  # pyserial trips over a device that leaves meanwhile
        return []


def serial_ports() -> list[Device]:
    """Linux's USB serial ports that may be a PN532, for the host to choose from. None is opened."""
    names = {link.resolve(): link.name for link in BY_NAME.glob("usb-*")}
    sockets = {link.resolve(): link.name for link in sorted(BY_SOCKET.glob("*"))}
    return [
        Device(str(port), "serial", _spaced(name), name, socket=sockets.get(port, ""))
        for port, name in sorted(names.items())
        if "MicroPython" not in name
    ]


def _spaced(name: str) -> str:
    return name.removeprefix("usb-").partition("-if")[0].replace("_", " ")


def open_port(path: str) -> "Serial":
    """Opening drops what was buffered. Unlocked, two programs would each get some lines."""
    from serial import Serial

    return Serial(path, BAUD, timeout=READ_SECONDS, write_timeout=1, exclusive=True)


def explain(path: str, error: Exception) -> str:
    """Why a port would not open, and what to do about it."""
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENODEV | errno.ENXIO | errno.EIO:
            cause = "nothing is plugged in there"
        case errno.EACCES:
            cause = "no permission: run `sudo adduser $USER dialout` and log in again"
        case errno.EAGAIN | errno.EBUSY:
            cause = "in use: close the other program, or run `sudo systemctl stop partytable`"
        case int(number):
            cause = os.strerror(number)
        case _:
            cause = "not a serial port"
    return f"{path}: {cause}"


class Reader:
    """Emits scans, and the reader's state whenever it changes. It starts as ``absent``."""

    def __init__(self, emit: Callable[[ReaderSignal], None], port: str | None) -> None:
        self._emit = emit
        self._named = port
        self._chosen: str | None = None
        self._errors: dict[str, str] = {}

    def use_pn532(self, path: str | None) -> None:
        """The port that the host chose on the screen. A port from the command line overrides it."""
        self._chosen = path and PN532 + path

    @property
    def _port(self) -> str | None:
        return self._named or self._chosen

    @property
    def ports(self) -> list[str]:
        """Those on which a reader is expected."""
        return [port] if (port := self._port) else find_ports()

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            wanted = self._port
            for path in [wanted] if wanted else find_ports():
                if not stop.is_set() and (port := self._open(path.removeprefix(PN532))):
                    self._listen(port, wanted, stop)
            stop.wait(RETRY_SECONDS if self._port else SEARCH_SECONDS)

    def _open(self, path: str) -> "Serial | None":
        try:
            port = open_port(path)
        except PORT_ERRORS as error:
            message = explain(path, error)
            if self._errors.get(path) != message:
                self._errors[path] = message
                print(f"Waiting for the card reader. {message}", file=sys.stderr, flush=True)
            return None
        self._errors.pop(path, None)
        return port

    def _listen(self, port: "Serial", wanted: str | None, stop: threading.Event) -> None:
        opened = time.monotonic_ns()
        link = Pn532Link(opened) if wanted and wanted.startswith(PN532) else Link(opened)
        try:
            while not stop.is_set() and self._port == wanted:
                try:
                    if isinstance(link, Pn532Link):
                        port.write(link.to_send(time.monotonic_ns()))
                    data = port.read(port.in_waiting or 1)
                except PORT_ERRORS:
                    break
                now = time.monotonic_ns()
                for signal in link.feed(data, now):
                    self._emit(signal)
                if not wanted and isinstance(link, Link) and link.silent(now):
                    break  # some other project's Pico, perhaps: give the next one its turn
        finally:
            with suppress(*PORT_ERRORS):
                port.close()
            for signal in link.close(time.monotonic_ns()):
                self._emit(signal)
