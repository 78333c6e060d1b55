"""Which USB button is which seat, and which device is a reader, now and at the next start."""

from collections.abc import Callable, Collection, Iterator, Mapping
from copy import deepcopy
from itertools import product
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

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
from partytable.table.messages import WINDOW, Timing, Touch
from partytable.table.pads import Pads
from partytable.table.saved.parsing import SeatNumber

if TYPE_CHECKING:
    from partytable.table.saved.documents import Saved

USB_DOCUMENT = "usb"
ANY_BUTTON = 0
"""In place of a button's code: the whole device is that seat."""
MOST_DEVICES = 32
_MAKE = attrgetter("model", "name", "serial")

ButtonId = tuple[str, int]
"""A device's handle and a button's code."""


class StoredDevice(Struct):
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


def recognise(new: Collection[Device], absent: list[StoredDevice]) -> dict[str, StoredDevice]:
    """What is known of each new device, by handle. Those that are back are taken out of ``absent``.

    Twins without serial numbers of their own are told apart by their sockets.
    """
    found: dict[str, StoredDevice] = {}
    for any_socket, device in product((False, True), new):
        for known in absent:
            fits = any_socket or known.socket == device.socket
            if fits and _MAKE(known) == _MAKE(device) and device.handle not in found:
                absent.remove(known)
                found[device.handle] = replace(known, socket=device.socket)
    blank = {d.handle: StoredDevice(d.model, d.name, d.serial, d.socket) for d in new}
    return blank | found


class UsbDevices:
    def __init__(self, saved: "Saved", pads: Pads, send: Callable[[UsbRoles], None]) -> None:
        self._saved, self._pads, self._send = saved, pads, send
        self.devices: dict[str, Device] = {}
        self._roles = UsbRoles()
        self.learning_a_reader = False
        self.load()

    def load(self) -> None:
        self._absent = deepcopy(self._saved.read(StoredUsb).devices)
        self._known = recognise(self.devices.values(), self._absent)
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
        return self._saved.read(StoredUsb).allowance_ms

    def uneven(self, seats: set[int]) -> bool:
        """Whether wired pads would race USB buttons here, and the host has not thought about it."""
        wired = seats & self._pads.on_wires
        return self.allowance_ms is None and bool(wired and (seats - wired) & self.seats)

    # What happens

    def plugged(self, event: Plugged) -> list[Touch]:
        """Returns the releases of buttons that were down on a device that has left."""
        before = self.seats - self._pads.on_wires
        self.devices = {device.handle: device for device in event.devices}
        left = [handle for handle in self._known if handle not in self.devices]
        self._absent += [self._known.pop(handle) for handle in left]
        new = [device for device in event.devices if device.handle not in self._known]
        self._known |= recognise(new, self._absent)
        self._apply()
        self._pads.unplugged = (self._pads.unplugged | before) - self.seats
        return [touch for handle in left for touch in self._pads.release_shared(event.t, handle)]

    def touches(self, button: Button) -> list[Touch]:
        """What this does to the pad of the button's seat, if it has one."""
        if not button.down:
            return self._pads.release_shared(button.t, button.handle, button.code)
        # Not before its first press: a device that only looks like a gamepad never makes one.
        if self._is_new_gamepad(button.handle):
            self._seat(self._known[button.handle], ANY_BUTTON)
            self._apply()
        if (seat := self.seat_of(button)) is None:
            return []
        timing = Timing(button.handle, self.devices[button.handle].grain)
        return self._pads.press_shared(button.t, seat, timing, button.code)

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
        for known in self._remembered():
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
        self._saved.change(StoredUsb, allowance_ms=milliseconds)

    def forget(self, handle: str | None = None) -> None:
        """One device, or all."""
        for known in [self._known[handle]] if handle else self._remembered():
            known.reader, known.seats = False, {}
        self._pads.forget()
        self._apply()

    def _remembered(self) -> list[StoredDevice]:
        return [*self._absent, *self._known.values()]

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
        useful = [known for known in self._remembered() if known.seats or known.reader]
        # Sorted, so that the order in which they were plugged in is no change to save.
        devices = sorted(useful[-MOST_DEVICES:], key=attrgetter("socket"))
        self._saved.change(StoredUsb, devices=deepcopy(devices))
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
        """The lowest first. Those of absent devices come late, and of other kinds of pad last."""
        kept = {seat for each in self._remembered() for seat in each.seats.values()}
        free = set(range(SEATS)) - self.seats
        timings = self._pads.timings.items()
        used = {seat for seat, by in timings if by.wired or by.phone or by.device == WINDOW}
        return sorted(free, key=lambda seat: (seat in used, seat in kept, seat))

    def _seat(self, known: StoredDevice, code: int) -> None:
        if not (free := self._free_seats()):
            return
        seat = free[0]
        for absent in self._absent:
            absent.seats = {other: its for other, its in absent.seats.items() if its != seat}
        known.seats[code] = seat
