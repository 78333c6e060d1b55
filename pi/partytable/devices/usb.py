"""USB pads and card readers. They may come and go at any time."""

import os
import select
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from partytable.devices import evdev
from partytable.devices.evdev import EventFile, Node
from partytable.devices.reader import Reader, serial_ports
from partytable.signals.events import SECOND, ReaderSignal, ReaderState, Scan, State
from partytable.signals.typed_codes import ENTER, Typist
from partytable.signals.usb import (
    ESCAPE,
    HANDSETS,
    Button,
    Device,
    Lamp,
    Plugged,
    ReaderFound,
    UsbRoles,
    UsbSignal,
)
from partytable.table.messages import Shortcut, Touch
from partytable.text import Text

ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
KEYPAD = {71: "789", 75: "456", 79: "1230"}
LETTERS = {
    first + place: letter
    for first, row in (ROWS | KEYPAD).items()
    for place, letter in enumerate(row)
} | dict.fromkeys((15, 28, 96), ENTER)
"""By Linux's key codes, as on an American keyboard. Tab ends a code as the Enter keys do."""

DeviceEvent = Button | Scan | ReaderFound
SEARCH_SECONDS = 0.5
TYPING_SECONDS = 0.02
ECHO = 1 * SECOND
"""How long after a new reader's first code the window may still be handing over its keys."""

WindowKey = Touch | Shortcut | Scan


class BuzzLamps:
    """They are lit through hidraw, since the hardened service may not write to /sys/class/leds.

    A write waits for the device, so it has a thread of its own and never holds up the table's.
    """

    def __init__(self, hidraw: Path) -> None:
        self._file = os.open(hidraw, os.O_WRONLY)
        self._lit: frozenset[int] | None = None
        self._writer = ThreadPoolExecutor(1, "Buzz! lamps")

    def light(self, handsets: frozenset[int]) -> None:
        if handsets != self._lit:
            self._lit = handsets
            lamps = (0xFF * (handset in handsets) for handset in range(HANDSETS))
            # If that fails, the set is unplugged, which the pads' side reports.
            self._writer.submit(os.write, self._file, bytes([0, 0, *lamps, 0, 0]))

    def close(self) -> None:
        self.light(frozenset())
        self._writer.submit(os.close, self._file)
        self._writer.shutdown(wait=False)


class OpenDevice:
    """Its keys become buttons or, from a reader that types, scans."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.device = node.device
        self.file = EventFile(node.path)
        self.lamps: BuzzLamps | None = None
        self.gone = False
        self._is_pad = node.device.kind != "keys"
        self._newly_found = self._has_typed = False
        self._typist = Typist()
        self._down: set[int] = set()

    @property
    def is_reader(self) -> bool:
        return self._typist.is_reader

    @property
    def typing(self) -> bool:
        return self._typist.due is not None

    @property
    def in_doubt(self) -> bool:
        """Its very first keys are coming in, and may be a hand's or a reader's."""
        return self.typing and not self._has_typed and not self.is_reader

    def open_lamps(self) -> None:
        if self.device.kind == "buzz" and self.node.hidraw and not self.lamps:
            with suppress(OSError):
                self.lamps = BuzzLamps(self.node.hidraw)

    def follow(self, roles: UsbRoles) -> None:
        if self.device.kind == "keys":
            # One that has just been found stays a reader until the table has heard of it.
            named = self.device.handle in roles.readers
            self._newly_found &= not named
            self._typist.is_reader = named or self._newly_found
            self._is_pad = self.device.handle in roles.pads
            self._typist.patient = self.is_reader or roles.learning_a_reader
            self._grab()

    def read(self, now: int) -> Iterator[DeviceEvent]:
        try:
            for t, code, down in self.file.read():
                yield from self.expire(t)
                if code is None:
                    yield from self._release_all(t)
                else:
                    yield from self._key(t, code, down)
        except OSError:
            self.gone = True
            yield from self._release_all(now)
        self._grab()

    def expire(self, now: int) -> Iterator[DeviceEvent]:
        if self.typing:
            yield from self._scanned(now, self._typist.expire(now))
            self._has_typed |= not self.typing

    def close(self) -> None:
        if self.lamps:
            self.lamps.close()
        self.file.close()

    def _key(self, t: int, code: int, down: bool) -> Iterator[DeviceEvent]:
        if down == (code in self._down):
            return
        self._down ^= {code}
        if not self.is_reader or code == ESCAPE:
            yield Button(t, self.device.handle, code, down)
        if not self._is_pad and code in LETTERS:
            yield from self._scanned(t, self._typist.key(t, LETTERS[code], down))

    def _scanned(self, t: int, uid: str | None) -> Iterator[DeviceEvent]:
        if uid and not self.is_reader:
            self._newly_found = self._typist.is_reader = self._typist.patient = True
            yield ReaderFound(t, self.device.handle)
        if uid:
            yield Scan(t, uid)

    def _release_all(self, t: int) -> Iterator[Button]:
        """Drops the code that was being typed, and lets go of each button that was down."""
        self._typist.lost_keys(t)
        held, self._down = self._down, set()
        return (Button(t, self.device.handle, code, False) for code in held)

    def _grab(self) -> None:
        # A desktop that has seen a key go down, and never sees it come up, repeats it for ever.
        if self.device.kind == "keys" and not self._down:
            self.file.grab(self.is_reader or self._is_pad)


class Usb:
    """The table hears of all card readers as of one.

    ``run``, which is for Linux, needs a thread, and so does ``serial.run``. All else may be called
    from any. ``port`` names the serial reader's, if it is not to be looked for.
    """

    def __init__(
        self, emit: Callable[[UsbSignal | ReaderSignal | WindowKey], None], port: str | None = None
    ) -> None:
        self._emit = emit
        self.serial = Reader(self.from_serial, port)
        self.problem: str | None = None
        self.devices: tuple[Device, ...] = ()
        self.roles = UsbRoles()
        self._lock = threading.RLock()  # ``emit`` may call ``follow`` at once
        self._open: dict[Path, OpenDevice] = {}
        self._ignored: set[Path] = set()
        self._forbidden: set[Path] = set()
        self._serial_state: State = "absent"
        self._reader_state: State = "absent"
        self._window_has_scanned = False
        self._deferred: list[WindowKey] = []
        self._echoes_until = 0

    def run(self, stop: threading.Event) -> None:
        search_at = 0.0
        while not stop.is_set():
            devices = list(self._open.values())
            if time.monotonic() >= search_at or any(each.gone for each in devices):
                self.search()
                search_at = time.monotonic() + SEARCH_SECONDS
            elif devices:
                wait = TYPING_SECONDS if any(each.typing for each in devices) else SEARCH_SECONDS
                select.select([each.file for each in devices], [], [], wait)
                self.flush()
            else:
                stop.wait(SEARCH_SECONDS)

    def flush(self) -> int:
        """Emits what the kernel holds, and returns the time up to which that is everything."""
        with self._lock:
            now = time.monotonic_ns()
            self._drain(now)
        return now

    def light(self, lamps: frozenset[Lamp]) -> None:
        handsets = [lamp for lamp in lamps if isinstance(lamp, tuple)]
        with self._lock:
            for each in self._open.values():
                if each.lamps:
                    own = (n for handle, n in handsets if handle == each.device.handle)
                    each.lamps.light(frozenset(own))

    def close(self) -> None:
        """Call once ``run`` has ended."""
        with self._lock:
            devices, self._open = self._open, {}
        for each in devices.values():
            each.close()

    def follow(self, roles: UsbRoles) -> None:
        with self._lock:
            self.roles = roles
            self.serial.use_pn532(roles.pn532)
            for each in self._open.values():
                each.follow(roles)
            self._drain(time.monotonic_ns())

    def from_serial(self, signal: ReaderSignal) -> None:
        with self._lock:
            if isinstance(signal, Scan):
                self._emit(signal)
            else:
                self._serial_state = signal.state
                self._report_readers(signal.t)

    def window_key(self, key: WindowKey) -> None:
        """Emits a key from the window, unless a reader typed it before it could be grabbed.

        So the first key of each keyboard waits for a moment, until it is plain that no code began.
        """
        with self._lock:
            self._deferred.append(key)
            self._drain(time.monotonic_ns())

    def _drain(self, now: int) -> None:
        devices = [each for each in self._open.values() if not each.gone]
        ready = select.select([each.file for each in devices], [], [], 0)[0] if devices else []
        for each in devices:
            read = list(each.read(now)) if each.file in ready else []
            for event in (*read, *each.expire(now)):
                if isinstance(event, ReaderFound):
                    self._echoes_until = now + ECHO
                    self._report_readers(now)
                self._emit(event)
        self._report_readers(now)
        if self._deferred and not any(each.in_doubt for each in devices):
            deferred, self._deferred = self._deferred, []
            for key in deferred:
                if now > self._echoes_until or (isinstance(key, Touch) and not key.down):
                    self._window_has_scanned |= isinstance(key, Scan)
                    self._report_readers(key.t)
                    self._emit(key)

    def _report_readers(self, now: int) -> None:
        # A reader that types into the window is known only by its scans.
        types = self._window_has_scanned or any(
            each.is_reader and not each.gone for each in self._open.values()
        )
        state = "ready" if types and self._serial_state != "crowd" else self._serial_state
        if state != self._reader_state:
            self._reader_state = state
            self._emit(ReaderState(now, state))

    def search(self) -> None:
        """Opens what is new and closes what has left. Only for ``run``, or before it."""
        folders = evdev.listed()
        self._ignored &= set(folders)
        refused_before, self._forbidden = self._forbidden, set()
        new = {f: self._plug_in(f) for f in folders if f not in self._open.keys() | self._ignored}
        ports = serial_ports()
        with self._lock:
            now = time.monotonic_ns()
            self._drain(now)
            gone = [self._open.pop(folder) for folder, each in [*self._open.items()] if each.gone]
            self._open |= {folder: each for folder, each in new.items() if each}
            devices = (*(each.device for each in self._open.values()), *ports)
            if devices != self.devices:
                self.devices = devices
                self._emit(Plugged(now, devices))
        for each in gone:
            each.close()
        for folder, each in self._open.items():
            each.open_lamps()
            if each.device.kind == "buzz" and not each.lamps:
                self._forbidden.add(folder)
        # A new device is forbidden for a moment, until udev has given it to its group.
        self.problem = self._remedy(refused_before & self._forbidden)

    def _plug_in(self, folder: Path) -> OpenDevice | None:
        node = None
        try:
            if node := evdev.describe(folder):
                opened = OpenDevice(node)
                opened.follow(self.roles)
                return opened
            self._ignored.add(folder)
        except PermissionError:
            # On a desktop, keyboards are normally closed to programs.
            if node and node.device.kind != "keys":
                self._forbidden.add(folder)
        except (OSError, ValueError):
            pass  # it is still arriving, or has left again
        return None

    def _remedy(self, forbidden: set[Path]) -> str | None:
        if forbidden - self._open.keys():
            return Text("A USB pad is forbidden. Add this user to the group input, then restart.")
        if forbidden:
            return Text("The Buzz! lamps are forbidden. Install partytable’s udev rules.")
        return None
