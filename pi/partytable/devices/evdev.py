"""Linux's input devices: what they are, and their buttons with the kernel's timestamps.

The bindings on PyPI need a compiler on ARM, and the table needs only three of the ioctls.
"""

import errno
import os
import struct
import time
from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from partytable.signals.events import MS, SECOND, US
from partytable.signals.usb import BUZZ_MODELS, KNOWN_GRAINS, Device, Kind

CLASS = Path("/sys/class/input")
DEVICES = Path("/dev")
EVENT = struct.Struct("llHHi")
EV_SYN, EV_KEY, SYN_DROPPED, REPEAT = 0, 1, 3, 2
EVIOCGRAB, EVIOCSMASK, EVIOCSCLOCKID = 0x40044590, 0x40104593, 0x400445A0
USB, BLUETOOTH = "0003", "0005"
BLUETOOTH_GRAIN = 15 * MS
GAMEPAD_CODES = (*range(0x120, 0x140), *range(0x2C0, 0x2E8))
LAST_MOUSE_CODE = 0x11F
KEYBOARD_CODES = (29, 58, 69, 110, 113, 140, 144, 155, 164, 224)
"""One key from each of ten groups, such as Caps Lock and Mute. udev goes by the same ones."""
TOUCH_CODES = range(0x140, 0x150)
"""A finger or a pen on a surface, which is no button."""

Key = tuple[int, int | None, bool]
"""A stamp, a code, and whether it went down. No code means that the kernel has dropped some."""


@dataclass(frozen=True)
class Node:
    device: Device
    path: Path
    hidraw: Path | None
    """Where reports can be written to the device."""


def listed() -> list[Path]:
    """A folder for each input device. One that is plugged in again gets another."""
    folders = (folder.resolve() for folder in CLASS.glob("event*"))
    return sorted(folders, key=lambda folder: int(folder.name.removeprefix("event")))


def describe(folder: Path) -> Node | None:
    """None for what cannot be a pad or a reader, such as a laptop's own keys. It opens nothing."""

    def read(name: str) -> str:
        return (folder.parent / name).read_text(errors="replace").strip()

    model, bus = f"{read('id/vendor')}:{read('id/product')}", read("id/bustype")
    bits = 8 * struct.calcsize("l")
    words = reversed(read("capabilities/key").split())
    mask = sum(int(word, 16) << place * bits for place, word in enumerate(words))
    codes = {code for code in range(mask.bit_length()) if mask >> code & 1}
    kind: Kind
    if _is_gamepad(codes):
        kind = "buzz" if model in BUZZ_MODELS else "gamepad"
    elif codes and bus in (USB, BLUETOOTH) and codes.isdisjoint(TOUCH_CODES):
        kind = "keys"
    else:
        return None
    grain = max(KNOWN_GRAINS.get(model, MS), BLUETOOTH_GRAIN * (bus == BLUETOOTH), _polled(folder))
    name = " ".join(read("name").split())
    device = Device(folder.parent.name, kind, name, model, read("uniq"), read("phys"), grain)
    raw = next((folder.parent / "device").glob("hidraw/hidraw*"), None)
    return Node(device, DEVICES / "input" / folder.name, raw and DEVICES / raw.name)


def _is_gamepad(codes: set[int]) -> bool:
    """Some keyboards claim joystick buttons, and a mouse's 17th button has a joystick's code."""
    keyboard = len(codes.intersection(KEYBOARD_CODES)) >= 4
    return not (keyboard or LAST_MOUSE_CODE in codes or codes.isdisjoint(GAMEPAD_CODES))


def _polled(folder: Path) -> int:
    """How often the device's USB interface is asked for a report."""
    for parent in folder.parents[:5]:
        for endpoint in parent.glob("ep_8?"):
            interval = (endpoint / "interval").read_text().strip()  # such as 8ms or 125us
            return int(interval[:-2]) * (MS if interval.endswith("ms") else US)
    return 0


class EventFile:
    def __init__(self, path: Path) -> None:
        self._file = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self._grabbed = False
        try:
            _ioctl(self._file, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
            # The kernel keeps as few as 64 events for us, and a trembling stick would fill them.
            kinds = array("L", [1 << EV_KEY])
            mask = struct.pack("IIQ", 0, kinds.itemsize, kinds.buffer_info()[0])
            _ioctl(self._file, EVIOCSMASK, mask)
        except OSError:
            self.close()
            raise

    def fileno(self) -> int:
        return self._file

    def read(self) -> Iterator[Key]:
        """All that is waiting. Raises OSError once the device is unplugged."""
        try:
            data = os.read(self._file, 4096 * EVENT.size)
        except BlockingIOError:
            return
        if not data:
            raise OSError(errno.ENODEV, "the device has left")
        for seconds, micros, kind, code, value in EVENT.iter_unpack(data):
            t = seconds * SECOND + micros * US
            if kind == EV_KEY and value != REPEAT:
                yield t, code, bool(value)
            elif (kind, code) == (EV_SYN, SYN_DROPPED):
                yield t, None, False

    def grab(self, wanted: bool) -> None:
        """A device that is grabbed types into no other program, and not into our own window."""
        if wanted != self._grabbed:
            with suppress(OSError):  # another program has it, or it has just left
                _ioctl(self._file, EVIOCGRAB, int(wanted))
                self._grabbed = wanted

    def close(self) -> None:
        os.close(self._file)


def _ioctl(file: int, request: int, argument: bytes | int) -> None:
    import fcntl  # Windows has none

    fcntl.ioctl(file, request, argument)
