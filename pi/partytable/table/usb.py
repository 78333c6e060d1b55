"""Which USB button is which seat, and which device is a reader, now and at the next start."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from partytable.signals.events import MS
from partytable.signals.usb import (
    HANDSETS,
    Button,
    Device,
    Lamp,
    Plugged,
    UsbRoles,
    big_button,
    on_handset,
)
from partytable.table.layout import SEATS
from partytable.table.messages import Timing, Touch
from partytable.table.pads import Pads
from partytable.table.saved.parsing import SeatNumber, stored, valid_part
from partytable.table.saved.snapshot import Json

USB_DOCUMENT = "usb"
ANY_BUTTON = 0
"""In place of a button's code: the whole device is that seat."""
MOST_DEVICES = 32
ONE_SLAP = 150 * MS
"""Buttons of one seat that go down within this time count as one slap."""

ButtonId = tuple[str, int]
"""A device's handle and a button's code."""


class StoredDevice(Struct, eq=False):
    model: str
    name: str
    serial: str = ""
    socket: str = ""
    seats: dict[int, SeatNumber] = {}
    """By the button's code."""
    reader: bool = False


class StoredUsb(Struct):
    format: Literal[1] = 1
    devices: list[StoredDevice] = []
    allowance_ms: Annotated[int, Meta(ge=0, le=100)] | None = None
    """How much earlier a USB slap counts than a wired one. None until the host has chosen."""

    @classmethod
    def read(cls, document: Json) -> "StoredUsb":
        return valid_part(document, cls)

    def document(self) -> Json:
        """Empty while there is nothing to keep, so that a table without USB stores nothing."""
        useful = [known for known in self.devices if known.seats or known.reader][-MOST_DEVICES:]
        if not useful and self.allowance_ms is None:
            return {}
        document: Json = stored(StoredUsb(1, useful, self.allowance_ms))
        return document

    def recognise(
        self, new: Collection[Device], taken: Collection[StoredDevice]
    ) -> Mapping[str, StoredDevice]:
        """By handle. Twins without serial numbers of their own are told apart by their sockets."""
        likenesses: tuple[Callable[[Device, StoredDevice], bool], ...] = (
            lambda device, known: (device.serial, device.socket) == (known.serial, known.socket),
            lambda device, known: device.serial == known.serial,
        )
        found: dict[str, StoredDevice] = {}
        for alike in likenesses:
            for device in new:
                for known in self.devices:
                    free = known not in taken and known not in found.values()
                    same = (device.model, device.name) == (known.model, known.name)
                    if device.handle not in found and free and same and alike(device, known):
                        found[device.handle] = known
                        known.socket = device.socket
        for device in new:
            if device.handle not in found:
                self.devices.append(
                    StoredDevice(device.model, device.name, device.serial, device.socket)
                )
                found[device.handle] = self.devices[-1]
        return found


class UsbDevices:
    def __init__(
        self,
        document: Json,
        pads: Pads,
        save: Callable[[Json], None],
        send: Callable[[UsbRoles], None],
    ) -> None:
        self._pads, self._save, self._send = pads, save, send
        self.devices: dict[str, Device] = {}
        self._down: dict[int, Button] = {}  # by seat: the button that it last pressed
        self._roles = UsbRoles()
        self.learning_a_reader = False
        self.load(document)

    def load(self, document: Json) -> None:
        self._stored = StoredUsb.read(document)
        self._known = dict(self._stored.recognise(self.devices.values(), ()))
        if self.devices:
            self._apply()

    # What there is

    @property
    def seats(self) -> set[int]:
        return {seat for _, _, seat in self._buttons()}

    @property
    def seats_on_offer(self) -> set[int]:
        """Those that new gamepads will take, so that the lobby invites their first press."""
        return set(self._free_seats()[: sum(map(self._is_new_gamepad, self.devices))])

    def seats_of(self, handle: str) -> list[int]:
        return sorted(self._known[handle].seats.values())

    def is_reader(self, handle: str) -> bool:
        return self._known[handle].reader

    def has_colours(self, seat: int) -> bool:
        return any(device.kind == "buzz" and its == seat for device, _, its in self._buttons())

    def lamps(self, lit: frozenset[int]) -> frozenset[Lamp]:
        return frozenset(
            (device.handle, on_handset(code)[0])
            for device, code, seat in self._buttons()
            if device.kind == "buzz" and seat in lit
        )

    @property
    def allowance_ms(self) -> int | None:
        return self._stored.allowance_ms

    def uneven(self, seats: set[int]) -> bool:
        """Whether wired pads would race USB buttons here, and the host has not thought about it."""
        wired = seats & self._pads.on_wires
        return self.allowance_ms is None and bool(wired and (seats - wired) & self.seats)

    # What happens

    def plugged(self, event: Plugged) -> list[Touch]:
        """Returns the releases of buttons that were down on a device that has left."""
        before = self.seats - self._pads.on_wires
        self.devices = {device.handle: device for device in event.devices}
        self._known = {h: known for h, known in self._known.items() if h in self.devices}
        new = [device for device in event.devices if device.handle not in self._known]
        self._known |= self._stored.recognise(new, self._known.values())
        self._apply()
        self._pads.unplugged = (self._pads.unplugged | before) - self.seats
        left = [seat for seat, button in self._down.items() if button.handle not in self.devices]
        for seat in left:
            del self._down[seat]
        return [Touch(event.t, seat, False) for seat in left]

    def touch(self, button: Button) -> Touch | None:
        """A seat is down while its latest button is. So a stuck one stops no other."""
        if not button.down:
            for seat, last in self._down.items():
                if (last.handle, last.code) == (button.handle, button.code):
                    del self._down[seat]
                    return Touch(button.t, seat, False)
            return None
        # Not before its first press: a device that only looks like a gamepad never makes one.
        if self._is_new_gamepad(button.handle):
            self._seat(self._known[button.handle], ANY_BUTTON)
            self._apply()
        if (its := self.seat_of(button)) is None:
            return None
        if its in self._down and button.t - self._down[its].t < ONE_SLAP:
            return None
        self._down[its] = button
        timing = Timing(button.handle, self.devices[button.handle].grain)
        return Touch(button.t, its, True, timing=timing)

    def seat_of(self, button: Button) -> int | None:
        seats = self._known[button.handle].seats
        return seats.get(button.code, seats.get(ANY_BUTTON))

    def colour(self, button: Button) -> tuple[int, int] | None:
        """The seat and the colour, if this is one of a Buzz! handset's four."""
        if self.devices[button.handle].kind != "buzz":
            return None
        handset, colour = on_handset(button.code)
        seat = self._known[button.handle].seats.get(big_button(handset))
        return None if seat is None or colour is None else (seat, colour)

    # What the host decides

    def learn(self, seats: Mapping[ButtonId, int]) -> None:
        """These buttons take the place of all others. A gamepad with only one is a seat whole."""
        for known in self._stored.devices:
            known.seats = {}
        for handle, known in self._known.items():
            own = {code: seat for (its, code), seat in seats.items() if its == handle}
            whole = len(own) == 1 and self.devices[handle].kind == "gamepad"
            known.seats = {ANY_BUTTON: min(own.values())} if whole else own
        self._pads.forget()
        self._apply()

    def use_as_reader(self, handle: str) -> None:
        if known := self._known.get(handle):
            if self.devices[handle].kind == "serial":  # one chosen by mistake must be let go
                for other, device in self.devices.items():
                    self._known[other].reader &= device.kind != "serial"
            known.reader, known.seats = True, {}
            self._apply()

    def listen_for_a_reader(self, listening: bool) -> None:
        self.learning_a_reader = listening
        self._apply()

    def allow(self, milliseconds: int) -> None:
        self._stored.allowance_ms = milliseconds
        self._apply()

    def forget(self, handle: str | None = None) -> None:
        """One device, or all."""
        for known in [self._known[handle]] if handle else self._stored.devices:
            known.reader, known.seats = False, {}
        self._pads.forget()
        self._apply()

    def _buttons(self) -> Iterator[tuple[Device, int, int]]:
        for handle, known in self._known.items():
            for code, seat in known.seats.items():
                yield self.devices[handle], code, seat

    def _apply(self) -> None:
        for handle, device in self.devices.items():
            known = self._known[handle]
            if device.kind == "buzz":
                for code in map(big_button, range(HANDSETS)):
                    if code not in known.seats:
                        self._seat(known, code)
            elif device.kind == "keys":  # it may have been stored as a gamepad
                known.seats.pop(ANY_BUTTON, None)
        for device, _, seat in self._buttons():
            if seat not in self._pads.on_wires | self._pads.on_phones:
                self._pads.timings[seat] = Timing(device.handle, device.grain)
        self._save(self._stored.document())
        roles = replace(
            UsbRoles.of_readers(d for d in self.devices.values() if self.is_reader(d.handle)),
            pads=frozenset(handle for handle, known in self._known.items() if known.seats),
            learning_a_reader=self.learning_a_reader,
        )
        if roles != self._roles:
            self._roles = roles
            self._send(roles)

    def _is_new_gamepad(self, handle: str) -> bool:
        return self.devices[handle].kind == "gamepad" and not self._known[handle].seats

    def _free_seats(self) -> list[int]:
        """The lowest first. Those of wired pads and of absent devices come last."""
        kept = {seat for each in self._stored.devices for seat in each.seats.values()}
        free = set(range(SEATS)) - self.seats
        return sorted(free, key=lambda seat: (seat in self._pads.on_wires, seat in kept, seat))

    def _seat(self, known: StoredDevice, code: int) -> None:
        if not (free := self._free_seats()):
            return
        seat = free[0]
        for absent in self._stored.devices:
            absent.seats = {other: its for other, its in absent.seats.items() if its != seat}
        known.seats[code] = seat
