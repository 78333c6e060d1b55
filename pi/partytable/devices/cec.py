"""HDMI-CEC, through the kernel's /dev/cec: wakes the TV, takes its input and hears its remote.

The numbers and layouts are those of the kernel's ``linux/cec.h``.
"""

import os
import select
import struct
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from enum import IntEnum
from pathlib import Path
from typing import Literal

from partytable.signals.events import MS
from partytable.table.messages import Shortcut

DEVICES = Path("/dev")
_MESSAGE = struct.Struct("=16xI12x16s8x")
_ROLE = struct.Struct("=4sHBBII15sB3xB3xB3x49x")
_GET_PORT, _SET_ROLE = 0x80026101, 0xC05C6104
_TRANSMIT, _RECEIVE, _SET_MODE = 0xC0386105, 0xC0386106, 0x40046109
_INITIATOR_AND_FOLLOWER = 0x11
_TV, _EVERYONE, _UNREGISTERED = 0, 15, 15
_NO_PORT = b"\xff\xff"
_KEYS: dict[int, Literal["previous", "next", "confirm", "escape"]] = {
    0x00: "confirm",
    0x01: "previous",
    0x02: "next",
    0x03: "previous",
    0x04: "next",
    0x0D: "escape",
    0x2B: "confirm",
}
_REPEAT = 550 * MS
"""A TV repeats a key that is held, at least this often."""


class _Op(IntEnum):
    FEATURE_ABORT = 0x00
    IMAGE_VIEW_ON = 0x04
    STANDBY = 0x36
    KEY_PRESSED = 0x44
    KEY_RELEASED = 0x45
    ROUTING_CHANGE = 0x80
    ACTIVE_SOURCE = 0x82
    REQUEST_ACTIVE_SOURCE = 0x85
    SET_STREAM_PATH = 0x86
    MENU_REQUEST = 0x8D
    MENU_STATUS = 0x8E
    GIVE_POWER_STATUS = 0x8F
    REPORT_POWER_STATUS = 0x90


def adapters() -> list[Path]:
    return sorted(DEVICES.glob("cec[0-9]*"))


class Adapter:
    """One HDMI socket. Every method may raise OSError."""

    def __init__(self, path: Path) -> None:
        self._file = os.open(path, os.O_RDWR)
        self._address = _UNREGISTERED

    def close(self) -> None:
        if self._address != _UNREGISTERED:
            with suppress(OSError):
                self._ioctl(_SET_ROLE, bytes(_ROLE.size))
        os.close(self._file)

    def port(self) -> bytes:
        """The TV's input that it is plugged into, as messages name it. CEC's physical address."""
        return struct.pack(">H", *struct.unpack("=H", self._ioctl(_GET_PORT, bytes(2))))

    def join(self) -> None:
        """As a playback device of CEC 1.4 with no vendor. The kernel gives its name."""
        self._ioctl(_SET_MODE, struct.pack("=I", _INITIATOR_AND_FOLLOWER))
        self._ioctl(_SET_ROLE, bytes(_ROLE.size))  # a table that crashed has left its role
        role = _ROLE.pack(b"", 0, 5, 1, 0xFFFF_FFFF, 0, b"Party Table", 4, 3, 0x10)
        self._address = self._ioctl(_SET_ROLE, role)[0] & 0xF

    def send(self, to: int, *body: int) -> None:
        message = bytes((self._address << 4 | to, *body))
        self._ioctl(_TRANSMIT, _MESSAGE.pack(len(message), message))

    def receive(self, seconds: float) -> bytes:
        """Empty if nothing came."""
        if not select.select([self._file], [], [], seconds)[0]:
            return b""
        length, message = _MESSAGE.unpack(self._ioctl(_RECEIVE, bytes(_MESSAGE.size)))
        return bytes(message[:length])

    def _ioctl(self, request: int, argument: bytes) -> bytes:
        import fcntl  # Windows has none

        return fcntl.ioctl(self._file, request, argument)


class TvControl:
    """``wanted`` says whether the host has it switched on."""

    def __init__(self, emit: Callable[[Shortcut], None], wanted: Callable[[], bool]) -> None:
        self._emit, self._wanted = emit, wanted
        self._must_wake = True
        """Only once: a TV that somebody has switched off or over stays so."""
        self._on_screen = False
        self._held: tuple[int, int] | None = None
        """The key that is down, and when it was last heard of."""

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            if self._wanted():
                # A TV that goes away in mid-message is looked for again.
                with suppress(OSError), ExitStack() as stack:
                    found = [stack.enter_context(closing(Adapter(each))) for each in adapters()]
                    self._find_the_tv(found, stop)
            else:
                self._must_wake = True
            stop.wait(1)

    def _find_the_tv(self, found: list[Adapter], stop: threading.Event) -> None:
        for adapter in found:
            if (port := adapter.port()) not in (_NO_PORT, bytes(2)):
                adapter.join()
                if self._must_wake:
                    adapter.send(_TV, _Op.IMAGE_VIEW_ON)
                    self._take_the_screen(adapter, port)
                    self._must_wake = False
                while not stop.is_set() and self._wanted() and adapter.port() == port:
                    if len(message := adapter.receive(0.5)) > 1:
                        self._answer(adapter, port, message)
                return
        for adapter in found if self._must_wake else ():
            # Some TVs in standby look unplugged, and yet hear this.
            with suppress(OSError):
                adapter.send(_TV, _Op.IMAGE_VIEW_ON)

    def _take_the_screen(self, adapter: Adapter, port: bytes) -> None:
        adapter.send(_EVERYONE, _Op.ACTIVE_SOURCE, *port)
        self._on_screen = True

    def _answer(self, adapter: Adapter, port: bytes, message: bytes) -> None:
        (sender, to), operands = divmod(message[0], 16), message[2:]
        match message[1]:
            case _Op.KEY_PRESSED if operands:
                self._press(operands[0])
            case _Op.KEY_RELEASED:
                self._held = None
            case _Op.SET_STREAM_PATH | _Op.ROUTING_CHANGE if operands[-2:] == port:
                self._take_the_screen(adapter, port)
            case _Op.SET_STREAM_PATH | _Op.ROUTING_CHANGE | _Op.ACTIVE_SOURCE | _Op.STANDBY:
                self._on_screen = False
            case _Op.REQUEST_ACTIVE_SOURCE if self._on_screen:
                self._take_the_screen(adapter, port)
            case _Op.GIVE_POWER_STATUS:
                adapter.send(sender, _Op.REPORT_POWER_STATUS, 0)  # on
            case _Op.MENU_REQUEST:
                adapter.send(sender, _Op.MENU_STATUS, 0)  # shown, so the TV passes its keys on
            case unknown if to != _EVERYONE and unknown != _Op.FEATURE_ABORT:
                adapter.send(sender, _Op.FEATURE_ABORT, unknown, 0)

    def _press(self, code: int) -> None:
        """Arrows repeat while they are held. OK must not, or it would answer the next menu too."""
        now, key = time.monotonic_ns(), _KEYS.get(code)
        repeated = self._held and self._held[0] == code and now - self._held[1] < _REPEAT
        self._held = code, now
        if key in ("previous", "next") or (key and not repeated):
            self._emit(Shortcut(now, key))
