"""Turns the signals of wired pads into touches of a seat."""

from collections.abc import Callable, Iterator
from functools import partial

from partytable.signals.events import MS, SECOND, Noise, Press, Release
from partytable.table.messages import Touch
from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.scene import Timer
from partytable.table.views.cues import Sound

NOISE_ENDS = 40 * MS
"""Electrical noise has ended by this time, so a pad that is still down is a real press."""
SAME_BURST = 1 * SECOND
"""A closure this shortly before a pad's noise began was part of it."""


class WiredPads:
    """A press that would take a seat is held back until it is known not to be electrical noise."""

    def __init__(self, room: Room, touch: Callable[[Touch], None]) -> None:
        self._room, self._touch = room, touch
        self._unproven: dict[int, Touch] = {}  # by pad: presses that would take a seat
        self._joined_at: dict[int, int] = {}

    def handle(self, signal: Press | Release | Noise) -> None:
        room, pad = self._room, signal.pad
        seat, at = room.saved.layout.button(pad, room.devices.hardware.buttons_per_seat)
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
            yield touch.t + NOISE_ENDS, partial(self._proven, pad)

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
        joined_by_noise = joined_at is not None and joined_at >= noise.since - SAME_BURST
        if joined_by_noise and not running(room):
            room.seating.unseat(seat)
