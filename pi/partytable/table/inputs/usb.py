"""Which USB button is which seat, and which device is a reader."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from partytable.signals.events import MS
from partytable.signals.usb import (
    HANDSETS,
    Button,
    Device,
    Duties,
    Lamp,
    Plugged,
    big_button,
    on_handset,
)
from partytable.table.layout import SEATS
from partytable.table.messages import Timing, Touch
from partytable.table.pads import Pads
from partytable.table.saved.state import Saved
from partytable.table.saved.usb_memory import ANY_BUTTON, DOCUMENT, Known, UsbMemory

ONE_SLAP = 150 * MS
"""Buttons of one seat that go down within this time are under the same hand."""

ButtonId = tuple[str, int]
"""A device's handle and a button's code."""


class UsbDevices:
    def __init__(self, saved: Saved, pads: Pads, send: Callable[[Duties], None]) -> None:
        self._saved, self._pads, self._send = saved, pads, send
        self._devices: dict[str, Device] = {}
        self._down: dict[int, Button] = {}  # by seat: the button that it last pressed
        self._duties = Duties()
        self._learning_a_reader = False
        self.reload()

    def reload(self) -> None:
        self._memory = UsbMemory.read(self._saved.document(DOCUMENT))
        self._known = dict(self._memory.recognise(self._devices.values(), ()))
        if self._devices:
            self._settle()

    # What there is

    @property
    def devices(self) -> Mapping[str, Device]:
        return self._devices

    @property
    def seats(self) -> set[int]:
        return {seat for _, _, seat in self._buttons()}

    @property
    def seats_on_offer(self) -> set[int]:
        """Those that new gamepads will take, so that the lobby invites their first press."""
        return set(self._free_seats()[: sum(map(self._is_new_gamepad, self._devices))])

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
        return self._memory.allowance_ms

    @property
    def learning_a_reader(self) -> bool:
        return self._learning_a_reader

    def uneven(self, seats: set[int]) -> bool:
        """Whether wired pads would race USB buttons here, and the host has not thought about it."""
        wired = seats & self._pads.on_wires
        return self.allowance_ms is None and bool(wired and (seats - wired) & self.seats)

    # What happens

    def plugged(self, news: Plugged) -> list[Touch]:
        """Returns the releases of buttons that were down on a device that has left."""
        before = self.seats - self._pads.on_wires
        self._devices = {device.handle: device for device in news.devices}
        self._known = {h: known for h, known in self._known.items() if h in self._devices}
        new = [device for device in news.devices if device.handle not in self._known]
        self._known |= self._memory.recognise(new, self._known.values())
        self._settle()
        self._pads.unplugged = (self._pads.unplugged | before) - self.seats
        left = [seat for seat, button in self._down.items() if button.handle not in self._devices]
        for seat in left:
            del self._down[seat]
        return [Touch(news.t, seat, False) for seat in left]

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
            self._settle()
        if (its := self.seat_of(button)) is None:
            return None
        if its in self._down and button.t - self._down[its].t < ONE_SLAP:
            return None
        self._down[its] = button
        timing = Timing(button.handle, self._devices[button.handle].grain)
        return Touch(button.t, its, True, timing=timing)

    def seat_of(self, button: Button) -> int | None:
        seats = self._known[button.handle].seats
        return seats.get(button.code, seats.get(ANY_BUTTON))

    def colour(self, button: Button) -> tuple[int, int] | None:
        """The seat and the colour, if this is one of a Buzz! handset's four."""
        if self._devices[button.handle].kind != "buzz":
            return None
        handset, colour = on_handset(button.code)
        seat = self._known[button.handle].seats.get(big_button(handset))
        return None if seat is None or colour is None else (seat, colour)

    # What the host decides

    def learn(self, seats: Mapping[ButtonId, int]) -> None:
        """These buttons take the place of all others. A gamepad with only one is a seat whole."""
        for known in self._memory.devices:
            known.seats = {}
        for handle, known in self._known.items():
            own = {code: seat for (its, code), seat in seats.items() if its == handle}
            whole = len(own) == 1 and self._devices[handle].kind == "gamepad"
            known.seats = {ANY_BUTTON: min(own.values())} if whole else own
        self._pads.forget()
        self._settle()

    def use_as_reader(self, handle: str) -> None:
        if known := self._known.get(handle):
            if self._devices[handle].kind == "serial":  # one chosen by mistake must be let go
                for other, device in self._devices.items():
                    self._known[other].reader &= device.kind != "serial"
            known.reader, known.seats = True, {}
            self._settle()

    def listen_for_a_reader(self, listening: bool) -> None:
        self._learning_a_reader = listening
        self._settle()

    def allow(self, milliseconds: int) -> None:
        self._memory.allowance_ms = milliseconds
        self._settle()

    def forget(self, handle: str | None = None) -> None:
        """One device, or all."""
        for known in [self._known[handle]] if handle else self._memory.devices:
            known.reader, known.seats = False, {}
        self._pads.forget()
        self._settle()

    def _buttons(self) -> Iterator[tuple[Device, int, int]]:
        for handle, known in self._known.items():
            for code, seat in known.seats.items():
                yield self._devices[handle], code, seat

    def _settle(self) -> None:
        for handle, device in self._devices.items():
            known = self._known[handle]
            if device.kind == "buzz":
                for code in map(big_button, range(HANDSETS)):
                    if code not in known.seats:
                        self._seat(known, code)
            elif device.kind == "keys":  # it may have been stored as a gamepad
                known.seats.pop(ANY_BUTTON, None)
        for device, _, seat in self._buttons():
            if seat not in self._pads.on_wires:
                self._pads.timings[seat] = Timing(device.handle, device.grain)
        self._saved.write(DOCUMENT, self._memory.document())
        duties = replace(
            Duties.of_readers(d for d in self._devices.values() if self.is_reader(d.handle)),
            pads=frozenset(handle for handle, known in self._known.items() if known.seats),
            learning_a_reader=self._learning_a_reader,
        )
        if duties != self._duties:
            self._duties = duties
            self._send(duties)

    def _is_new_gamepad(self, handle: str) -> bool:
        return self._devices[handle].kind == "gamepad" and not self._known[handle].seats

    def _free_seats(self) -> list[int]:
        """The lowest first. Those of wired pads and of absent devices come last."""
        kept = {seat for each in self._memory.devices for seat in each.seats.values()}
        free = set(range(SEATS)) - self.seats
        return sorted(free, key=lambda seat: (seat in self._pads.on_wires, seat in kept, seat))

    def _seat(self, known: Known, code: int) -> None:
        if not (free := self._free_seats()):
            return
        seat = free[0]
        for absent in self._memory.devices:
            absent.seats = {other: its for other, its in absent.seats.items() if its != seat}
        known.seats[code] = seat
