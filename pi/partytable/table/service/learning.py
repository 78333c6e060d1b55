"""The service pages that learn which plug went where, so that nobody has to rewire."""

from dataclasses import replace

from partytable.signals.dreidel import UNPLUGGED
from partytable.signals.events import (
    FACE_PATTERNS,
    SECOND,
    Press,
    ReaderSignal,
    Release,
    SwitchSignal,
)
from partytable.table.layout import SEATS, Layout
from partytable.table.room import Room
from partytable.table.scene import Ask, Scene, choice
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Row, Service
from partytable.table.views.view import FACE_NAMES, HOLD, SEAT_NAMES, Menu, Option, Screen
from partytable.text import Text

PATIENCE = 30 * SECOND
FACES = tuple(FACE_PATTERNS)


def adopt(room: Room, layout: Layout, remark: str) -> None:
    if layout.seats != room.saved.layout.seats:
        # A pad that is down now will come up as another seat's, and would seem stuck.
        room.pads.forget()
        room.seating.hand_menus_to(None)
    room.saved.learn(layout)
    for seat in list(room.seats):
        if seat not in room.wired and not room.is_bot(seat):
            room.seating.unseat(seat)
    room.scenes.pop()
    room.say(remark)


class LearnSeats(Scene):
    """Asks for each seat's pad in turn. A pad and its lamp share a plug, so they move together."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._buttons = room.devices.fittings.buttons_per_seat
        self._plugs = {(pad - 1) // self._buttons for pad in room.devices.fittings.pads}
        self._seats = SEATS if self._buttons == 1 else self._buttons
        self._seat = 0
        self._learnt: dict[int, int] = {}
        self._held: Press | None = None
        self._heard = room.now

    def screen(self) -> Screen:
        rows = tuple(
            Row(SEAT_NAMES[seat], Text("plug {number}", number=plug + 1), "good", seat)
            for plug, seat in self._learnt.items()
        )
        asked = Row(SEAT_NAMES[self._seat], Text("tap its pad"), "on", self._seat)
        lines = (
            Text("Tap the pad that is to be {colour}.", colour=SEAT_NAMES[self._seat]),
            Text("To leave things as they are, touch nothing for 30 seconds."),
        )
        return Service(Text("Learn seats"), lines, (*rows, asked))

    def own_menu(self) -> Menu:
        skip = Option("skip", Text("No {colour} pad? Hold any pad", colour=SEAT_NAMES[self._seat]))
        return Menu("", (skip,), "hold", holding_since=self._held.t if self._held else None)

    def lit(self) -> frozenset[int]:
        return frozenset(
            self.room.saved.layout.seats[plug] for plug in self._plugs - set(self._learnt)
        )

    def signal(self, signal: SwitchSignal | ReaderSignal) -> bool:
        if isinstance(signal, Press):
            self._held, self._heard = signal, signal.t
        elif isinstance(signal, Release) and self._held and self._held.pad == signal.pad:
            self._held = None
            plug = (signal.pad - 1) // self._buttons
            if plug in self._learnt:
                self.room.cue(Sound.REFUSE)
                self.room.say(
                    Text("That pad is {colour} already.", colour=SEAT_NAMES[self._learnt[plug]])
                )
            else:
                self._learnt[plug] = self._seat
                self._next_seat()
        return True

    @property
    def deadline(self) -> int:
        return self._held.t + HOLD if self._held else self._heard + PATIENCE

    def tick(self) -> None:
        if self._held:
            self._held = None
            self._next_seat()
        else:
            self.room.scenes.pop()
            self.room.say(Text("The seats are as they were."))

    def _next_seat(self) -> None:
        room = self.room
        room.cue(Sound.CONFIRM)
        self._seat += 1
        if self._seat < self._seats and not self._plugs <= set(self._learnt):
            return
        spare = (seat for seat in range(SEATS) if seat not in self._learnt.values())
        seats = [self._learnt[n] if n in self._learnt else next(spare) for n in range(SEATS)]
        adopt(room, replace(room.saved.layout, seats=tuple(seats)), Text("The seats are learnt."))


class LearnFaces(Scene):
    """Each switch is closed on a different pair of faces, and that tells which it is."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._seen: list[str] = []

    def screen(self) -> Screen:
        face = FACES[len(self._seen)]
        rows = tuple(
            Row(FACE_NAMES[name], seen, "good")
            for name, seen in zip(FACES, self._seen, strict=False)
        )
        lines = (Text("Turn the dreidel until it rests showing {face}.", face=FACE_NAMES[face]),)
        return Service(Text("Learn faces"), lines, rows, self.room.devices.tilt or UNPLUGGED, face)

    def ask(self) -> Ask:
        face = FACES[len(self._seen)]
        shown = choice(face, Text("It shows {face}", face=FACE_NAMES[face]), self._take, icon=face)
        return Ask("", (shown, choice("back", Text("Back"), self.room.scenes.pop)))

    def _take(self) -> None:
        room, pattern = self.room, self.room.devices.tilt or UNPLUGGED
        if pattern.count("1") != 2 or pattern in self._seen:
            room.cue(Sound.REFUSE)
            room.say(Text("That is no new face. Is it plugged in, and resting squarely?"))
            return
        self._seen.append(pattern)
        if len(self._seen) < len(FACES):
            return
        switches = list(zip(*FACE_PATTERNS.values(), strict=True))
        wires = list(zip(*self._seen, strict=True))
        self._seen = []
        if sorted(wires) != sorted(switches):
            room.cue(Sound.REFUSE)
            room.say(Text("That fits no wiring. Are the letters in order round it? Try again."))
            return
        # What was seen had already passed through what was learnt before.
        tilts = tuple(switches.index(wires[tilt - 1]) + 1 for tilt in room.saved.layout.tilts)
        adopt(
            room,
            replace(room.saved.layout, tilts=tilts),
            Text("The faces are learnt. Give it a spin."),
        )
