"""Setting up USB buttons and readers, with nothing but those buttons."""

from collections.abc import Iterator
from functools import partial

from partytable.signals.events import SECOND, Scan
from partytable.signals.usb import ESCAPE, Button, Device
from partytable.table.layout import SEATS
from partytable.table.menus import Submenu, confirmation, opening, setting_choices
from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, Scene, Signal, Timer, choice
from partytable.table.service.checks import Check
from partytable.table.service.learning import LearnSeats, after_usb_change
from partytable.table.settings import allowance
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Page, Row, Service
from partytable.table.views.view import SEAT_NAMES, Screen
from partytable.text import Listed, Text

LEARN_HOLD = 3 * SECOND
"""Holding a key that is no seat for this long leads straight to learning the buttons."""
ALLOWANCE = allowance(
    Text("USB allowance"),
    Text("USB slaps count as this much earlier than wired ones."),
    (0, 5, 10, 20, 30),
    {5: Text("Suits an I-PAC or a Buzz! set."), 20: Text("Suits a “zero delay” encoder.")},
)
HINT = 8 * SECOND
MOST_ROWS = 16


def usb_choices(room: Room) -> Iterator[Choice]:
    """Nothing, until there is a device."""
    if room.usb.devices:
        page = Page(Text("USB devices"), (Text("Buzz! sets and gamepads need no setting up."),))
        menu = Submenu(room, page, partial(_choices, room))
        yield menu.choice("usb", help=Text("Buttons and card readers."))


def _choices(room: Room) -> Iterator[Choice]:
    def forget() -> None:
        room.usb.forget()
        after_usb_change(room, Text("The USB devices are as new."))

    buttons = partial(LearnSeats, usb=True)
    for key, label, scene, help in (
        ("buttons", Text("Learn buttons"), buttons, Text("Any button can be a seat.")),
        ("reader", Text("Learn a reader"), LearnReader, Text("If a scan does nothing.")),
        ("check", Text("What is plugged in"), UsbCheck, Text("Each device, and its seats.")),
    ):
        yield choice(key, label, opening(scene, room), help=help)
    yield from setting_choices(room, ALLOWANCE, room.usb.allowance_ms or 0, room.usb.allow)
    question = Text("Forget the learnt buttons and readers?")
    sure = confirmation(room, question, Text("Forget"), forget)
    yield sure.choice("forget", Text("Forget what was learnt"))


class UsbHints:
    """Shows the way to set up a button that is not a seat yet."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.held: Button | None = None  # a key that is no seat
        self._first_codes: dict[str, int] = {}
        self._hinted: set[str] = set()

    def timers(self) -> Iterator[Timer]:
        room = self._room
        if self.held and not room.usb.is_reader(self.held.handle):  # whose last key never comes up
            yield self.held.t + LEARN_HOLD, self._learn
        learning = isinstance(room.scenes.top, LearnReader)  # however that page came or went
        if learning != room.usb.learning_a_reader:
            yield room.now, partial(room.usb.listen_for_a_reader, learning)

    def pressed(self, button: Button) -> None:
        room, handle = self._room, button.handle
        kind, seats = room.usb.devices[handle].kind, room.usb.seats_of(handle)
        unassigned = kind == "keys" and room.usb.seat_of(button) is None
        if room.devices.hardware.can_exit and unassigned:
            # At a desk, this may be the only keyboard, so there must be a way to get it back.
            if button.code == ESCAPE and (seats or room.usb.is_reader(handle)):
                room.usb.forget(handle)
                room.say(Text("That is a plain keyboard again."))
        elif running(room) or not room.scenes.top.joinable:
            return
        elif unassigned:
            self.held = button
            self._hint(handle, Text("To make these buttons seats, hold one for three seconds."))
        elif not seats and len(room.usb.seats) == SEATS:
            self._hint(handle, Text("All eight seats have a pad. Teams can share one."))
        elif len(seats) == 1 and self._first_codes.setdefault(handle, button.code) != button.code:
            self._hint(handle, Text("For a seat on each button, choose Table, then USB devices."))

    def _hint(self, handle: str, text: Text) -> None:
        if handle not in self._hinted:
            self._hinted.add(handle)
            self._room.say(text, HINT)

    def _learn(self) -> None:
        room, self.held = self._room, None
        if room.scenes.top.joinable and not running(room):
            room.cue(Sound.CONFIRM)
            room.scenes.push(LearnSeats(room, usb=True))


class LearnReader(Scene):
    """For a reader that types too slowly to be noticed, and for a PN532, which says nothing.

    A serial port may be anybody's device, so none is spoken to until the host has chosen it.
    """

    def screen(self) -> Screen:
        lines: list[str] = [Text("If your reader or scanner types, scan any card with it now.")]
        if self._ports():
            lines.append(Text("If it is a PN532, choose its port."))
        return Page(Text("Learn a reader"), tuple(lines))

    def ask(self) -> Ask:
        ports = (
            choice(f"port-{n}", port.name, partial(self._use, port))
            for n, port in enumerate(self._ports())
        )
        return Ask("", (*ports, choice("back", Text("Back"), self.room.scenes.pop)))

    def signal(self, signal: Signal) -> bool:
        if isinstance(signal, Scan):
            self.room.cue(Sound.SCAN)
            self.room.say(Text("The reader works."))
            self.room.scenes.pop()
        return False

    def _ports(self) -> list[Device]:
        return [device for device in self.room.usb.devices.values() if device.kind == "serial"]

    def _use(self, port: Device) -> None:
        self.room.usb.use_as_reader(port.handle)
        self.room.say(Text("Now lay a card on it."))


class UsbCheck(Check):
    def lit(self) -> frozenset[int]:
        return frozenset(self.room.pads.down)

    def screen(self) -> Screen:
        rows = tuple(map(self._row, self.room.usb.devices.values()))[:MOST_ROWS]
        return Service(Text("USB devices"), (Text("Tap a button: its device lights up."),), rows)

    def _row(self, device: Device) -> Row:
        usb = self.room.usb
        if usb.is_reader(device.handle):
            return Row(device.name, Text("card reader"), "good")
        if not (seats := usb.seats_of(device.handle)):
            return Row(device.name, Text("not in use"), "off")
        names = Listed(SEAT_NAMES[seat] for seat in seats)
        return Row(device.name, names, "on" if self.room.pads.down & set(seats) else "good")
