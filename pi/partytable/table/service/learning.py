"""The wizards that learn which plug, button or wire is which, so that nobody has to rewire."""

from typing import Literal

from msgspec.structs import replace

from partytable.signals.dreidel import UNPLUGGED
from partytable.signals.events import FACE_PATTERNS, SECOND, Face, Press, Release
from partytable.signals.usb import Button, big_button, on_handset
from partytable.table.layout import SEATS, Layout
from partytable.table.messages import Touch
from partytable.table.room import Room
from partytable.table.scene import Signal
from partytable.table.script import Choose, Scripted, Touched, Wait
from partytable.table.usb import ButtonId
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Row, Service
from partytable.table.views.view import FACE_NAMES, HOLD, SEAT_NAMES, Menu, Option, Screen
from partytable.text import Plural, Text

PATIENCE = 30 * SECOND
NO_CHANGE = Text("To leave things as they are, touch nothing for 30 seconds.")
Gesture = ButtonId | Literal["hold", "nothing", "skip"]


def apply_layout(room: Room, layout: Layout, remark: str) -> None:
    if layout.seats != room.saved.layout.seats:
        # A pad that is down now will come up as another seat's, and would seem stuck.
        room.pads.forget()
        room.seating.host = None
    room.saved.save(layout)
    _unseat_without_pad(room)
    room.scenes.pop()
    room.say(remark)


def after_usb_change(room: Room, remark: str) -> None:
    _unseat_without_pad(room)
    room.seating.host = None
    room.scenes.to_lobby()
    room.say(remark)


def _unseat_without_pad(room: Room) -> None:
    for seat in list(room.seats):
        if seat not in {*room.wired, *room.phones.pads} and not room.is_bot(seat):
            room.seating.unseat(seat)


class _NextGesture(Wait[Gesture]):
    """Gives the button that is tapped, whatever seat it has now."""

    def begin(self) -> None:
        self.held: ButtonId | None = None
        self.since = self.room.now

    def press(self, t: int, button: ButtonId, down: bool) -> None:
        if down:
            self.held, self.since = button, t
        elif button == self.held:
            self.done(button)

    @property
    def deadline(self) -> int:
        return self.since + (HOLD if self.held else PATIENCE)

    def tick(self) -> None:
        self.done("hold" if self.held else "nothing")


class LearnSeats(Scripted):
    """Asks for each seat's wired pad or, with ``usb``, its USB button in turn.

    A wired pad and its lamp share a plug, so they move together. Plugs have no device's handle.
    """

    def __init__(self, room: Room, usb: bool = False) -> None:
        super().__init__(room)
        self.usb = usb
        self._per_plug = room.devices.hardware.buttons_per_seat
        self._plugs_left = {(pad - 1) // self._per_plug for pad in room.devices.hardware.pads}
        self._learnt: dict[ButtonId, int] = {}
        self.run(self._learn())

    async def _learn(self) -> None:
        room = self.room
        for seat in range(SEATS if self.usb or self._per_plug == 1 else self._per_plug):
            self._seat = seat
            gesture = await self._ask_for_a_free_button()
            if gesture == "nothing" or (gesture == "hold" and self.usb and not self._learnt):
                room.scenes.pop()
                room.say(Text("The seats are as they were."))
                return
            if isinstance(gesture, tuple):
                self._learnt[gesture] = seat
            if not self.usb:
                room.cue(Sound.CONFIRM)
                self._plugs_left -= {plug for _, plug in self._learnt}
                if not self._plugs_left:
                    break
            elif gesture == "hold":
                break
            else:
                room.cue(Sound.JOIN, seat)
        if self.usb:
            self._save_buttons()
        else:
            self._save_plugs()

    async def _ask_for_a_free_button(self) -> Gesture:
        while True:
            self._gesture = _NextGesture()
            wired_instead: Wait[Gesture] = Touched([self._seat]).giving("skip")
            gesture = await (self._gesture | wired_instead if self.usb else self._gesture)
            if not isinstance(gesture, tuple):
                return gesture
            button = self._group_of(*gesture)
            if button not in self._learnt:
                return button
            colour = SEAT_NAMES[self._learnt[button]]
            if self.usb:
                self.room.refuse(Text("That button is {colour} already.", colour=colour))
            else:
                self.room.refuse(Text("That pad is {colour} already.", colour=colour))

    def _group_of(self, handle: str, code: int) -> ButtonId:
        """The buttons of one plug, or of one Buzz! handset, count as one."""
        if not self.usb:
            return handle, (code - 1) // self._per_plug
        is_buzz = self.room.usb.devices[handle].kind == "buzz"
        return handle, big_button(on_handset(code)[0]) if is_buzz else code

    def _save_plugs(self) -> None:
        learnt = {plug: seat for (_, plug), seat in self._learnt.items()}
        spare = (seat for seat in range(SEATS) if seat not in learnt.values())
        seats = tuple(learnt[plug] if plug in learnt else next(spare) for plug in range(SEATS))
        layout = replace(self.room.saved.layout, seats=seats)
        apply_layout(self.room, layout, Text("The seats are learnt."))

    def _save_buttons(self) -> None:
        self.room.usb.learn(self._learnt)
        self.room.cue(Sound.CONFIRM)
        count = Plural("{n} button is learnt.", "{n} buttons are learnt.", len(self._learnt))
        after_usb_change(self.room, count)

    def signal(self, signal: Signal) -> bool:
        if not self.usb and isinstance(signal, Press | Release):
            self._gesture.press(signal.t, ("", signal.pad), isinstance(signal, Press))
        return not self.usb

    def touch(self, touch: Touch) -> None:
        if not self._gesture.held:  # or else it is that button again, as a key in the window
            super().touch(touch)

    def button(self, button: Button) -> None:
        self._gesture.press(button.t, (button.handle, button.code), button.down)

    def screen(self) -> Screen:
        seat, colour, devices = self._seat, SEAT_NAMES[self._seat], self.room.usb.devices
        names = {
            its: devices[handle].name if handle else Text("plug {number}", number=code + 1)
            for (handle, code), its in self._learnt.items()
            if not handle or handle in devices
        }
        rows = [Row(SEAT_NAMES[its], name, "good", its) for its, name in names.items()]
        if not self.usb:
            lines = Text("Tap the pad that is to be {colour}.", colour=colour), NO_CHANGE
            asked = Row(colour, Text("tap its pad"), "on", seat)
            return Service(Text("Learn seats"), lines, (*rows, asked))
        wired = Text("If {colour} is a wired pad, tap that.", colour=colour)
        otherwise = wired if seat in self.room.pads.on_wires else NO_CHANGE
        lines = Text("Tap the button that is to be {colour}.", colour=colour), otherwise
        asked = Row(colour, Text("tap its button"), "on", seat)
        return Service(Text("Learn buttons"), lines, (*rows, asked))

    def own_menu(self) -> Menu:
        skip = Option("skip", Text("No {colour} pad? Hold any pad", colour=SEAT_NAMES[self._seat]))
        done = Option("done", Text("No more buttons? Hold any of them"))
        since = self._gesture.since if self._gesture.held else None
        return Menu("", (done if self.usb else skip,), "hold", holding_since=since)

    def lit(self) -> frozenset[int]:
        seats = self.room.saved.layout.seats
        return frozenset(seats[plug] for plug in self._plugs_left if not self.usb)


class LearnFaces(Scripted):
    """Each switch is closed on a different pair of faces, and that tells which it is."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.run(self._learn())

    async def _learn(self) -> None:
        room, layout = self.room, self.room.saved.layout
        switches = list(zip(*FACE_PATTERNS.values(), strict=True))
        while await self._show_every_face():
            wires = list(zip(*self._seen.values(), strict=True))
            if sorted(wires) == sorted(switches):
                # What was seen had already passed through what was learnt before.
                tilts = tuple(switches.index(wires[tilt - 1]) + 1 for tilt in layout.tilts)
                done = Text("The faces are learnt. Give it a spin.")
                apply_layout(room, replace(layout, tilts=tilts), done)
                return
            room.refuse(Text("That fits no wiring. Are the letters in order round it? Try again."))
        room.scenes.pop()

    async def _show_every_face(self) -> bool:
        """False if the builder goes back."""
        room = self.room
        self._seen: dict[Face, str] = {}
        for face in FACE_PATTERNS:
            self._face = face
            shown = Option(face, Text("It shows {face}", face=FACE_NAMES[face]), icon=face)
            while face not in self._seen:
                if not await Choose({shown: True, Option("back", Text("Back")): False}):
                    return False
                pattern = room.devices.tilt or UNPLUGGED
                if pattern.count("1") == 2 and pattern not in self._seen.values():
                    self._seen[face] = pattern
                else:
                    room.refuse(
                        Text("That is no new face. Is it plugged in, and resting squarely?")
                    )
        return True

    def screen(self) -> Screen:
        face, tilt = self._face, self.room.devices.tilt or UNPLUGGED
        rows = tuple(Row(FACE_NAMES[each], seen, "good") for each, seen in self._seen.items())
        lines = (Text("Turn the dreidel until it rests showing {face}.", face=FACE_NAMES[face]),)
        return Service(Text("Learn faces"), lines, rows, tilt, face)
