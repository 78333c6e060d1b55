"""Wired pads and USB buttons become touches of a seat. Ghosts and strangers stop here."""

from collections.abc import Callable, Iterator
from functools import partial

from partytable.signals.events import MS, SECOND, Noise, Press, Release
from partytable.signals.usb import ESCAPE, Button, Plugged, ReaderFound, UsbSignal
from partytable.table.chooser import Chooser
from partytable.table.inputs.offers import running
from partytable.table.messages import Touch
from partytable.table.room import Room
from partytable.table.scene import Timer
from partytable.table.screens.usb import LEARN_HOLD, LearnReader
from partytable.table.service.learning import LearnSeats
from partytable.table.views.cues import Sound
from partytable.text import Text

PROOF = 40 * MS
"""By this time a ghost has been seen to end, so a pad that is still down is under a hand."""
SAME_TROUBLE = 1 * SECOND
"""A closure this shortly before a pad's noise began was part of it."""
HINT = 8 * SECOND


class WiredPads:
    def __init__(self, room: Room, touch: Callable[[Touch], None]) -> None:
        self._room, self._touch = room, touch
        self._unproven: dict[int, Touch] = {}  # by pad: presses that would take a seat
        self._joined_at: dict[int, int] = {}

    def hear(self, signal: Press | Release | Noise) -> None:
        room, pad = self._room, signal.pad
        seat, at = room.saved.layout.button(pad, room.devices.fittings.buttons_per_seat)
        if isinstance(signal, Noise):
            self._noise(signal, seat)
        elif isinstance(signal, Release):
            if signal.ghost:
                self._unproven.pop(pad, None)
            self._proven(pad)
            self._touch(Touch(signal.t, seat, False, at=at))
        elif seat not in room.seats or room.is_bot(seat):
            self._unproven[pad] = Touch(signal.t, seat, True, at=at)
        else:
            self._touch(Touch(signal.t, seat, True, at=at))

    def timers(self) -> Iterator[Timer]:
        for pad, touch in self._unproven.items():
            yield touch.t + PROOF, partial(self._proven, pad)

    def _proven(self, pad: int) -> None:
        if touch := self._unproven.pop(pad, None):
            self._joined_at[pad] = touch.t
            self._touch(touch)

    def _noise(self, noise: Noise, seat: int) -> None:
        room = self._room
        if noise.since is None:
            room.pads.noisy.pop(noise.pad, None)
            return
        room.pads.noisy[noise.pad] = seat
        room.cue(Sound.WARNING)
        joined_at = self._joined_at.pop(noise.pad, None)
        only_ghosts = joined_at is not None and joined_at >= noise.since - SAME_TROUBLE
        if only_ghosts and not running(room):
            room.seating.unseat(seat)


class UsbButtons:
    def __init__(self, room: Room, touch: Callable[[Touch], None], chooser: Chooser) -> None:
        self._room, self._touch, self._chooser = room, touch, chooser
        self._stranger: Button | None = None  # a key that is no seat, and is being held
        self._first_codes: dict[str, int] = {}
        self._hinted: set[str] = set()

    def hear(self, signal: UsbSignal) -> None:
        room = self._room
        if isinstance(signal, Plugged):
            self._stranger = None
            for release in room.usb.plugged(signal):
                self._touch(release)
        elif isinstance(signal, ReaderFound):
            room.usb.use_as_reader(signal.handle)
            room.say(Text("A card reader is found."))
        elif signal.handle in room.usb.devices:
            self._button(signal)

    def timers(self) -> Iterator[Timer]:
        if self._stranger:
            yield self._stranger.t + LEARN_HOLD, self._learn
        room = self._room
        learning = isinstance(room.scenes.top, LearnReader)  # however that page came or went
        if learning != room.usb.learning_a_reader:
            yield room.now, partial(room.usb.listen_for_a_reader, learning)

    def _button(self, button: Button) -> None:
        room, scene = self._room, self._room.scenes.top
        self._stranger = None
        if isinstance(scene, LearnSeats) and scene.usb:
            scene.button(button)
            if button.down:
                return
        if touch := room.usb.touch(button):
            self._touch(touch)
        elif button.down and (colour := room.usb.colour(button)):
            self._chooser.pick(*colour)
        if button.down:
            self._help(button)

    def _help(self, button: Button) -> None:
        """Shows the way to buttons that are not seats yet."""
        room, handle = self._room, button.handle
        kind, seats = room.usb.devices[handle].kind, room.usb.seats_of(handle)
        stranger = kind == "keys" and room.usb.seat_of(button) is None
        if room.devices.fittings.can_exit and stranger:
            # At a desk, this may be the only keyboard, so there must be a way to get it back.
            if button.code == ESCAPE and (seats or room.usb.is_reader(handle)):
                room.usb.forget(handle)
                room.say(Text("That is a plain keyboard again."))
        elif running(room) or not room.scenes.top.joinable:
            return
        elif stranger:
            self._stranger = button
            self._hint(handle, Text("To make these buttons seats, hold one for three seconds."))
        elif len(seats) == 1 and self._first_codes.setdefault(handle, button.code) != button.code:
            self._hint(handle, Text("For a seat on each button, choose Table, then USB devices."))

    def _hint(self, handle: str, text: Text) -> None:
        if handle not in self._hinted:
            self._hinted.add(handle)
            self._room.say(text, HINT)

    def _learn(self) -> None:
        room, self._stranger = self._room, None
        if room.scenes.top.joinable and not running(room):
            room.cue(Sound.CONFIRM)
            room.scenes.push(LearnSeats(room, usb=True))
