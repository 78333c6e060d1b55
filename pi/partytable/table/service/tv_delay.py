"""Measures how long the TV takes to show a picture, by somebody who taps along with it.

People tap a little ahead of a beat. A first round, to the lamps, shows by how much. Without
lamps the result is that much too short, which costs nobody a slap.
"""

from collections.abc import Iterator
from statistics import quantiles

from partytable.signals.events import MS
from partytable.table.menus import Submenu, opening, settings_choices
from partytable.table.messages import Touch
from partytable.table.room import Room
from partytable.table.scene import Choice, choice
from partytable.table.service.checks import Check
from partytable.table.settings import TV_DELAY, milliseconds
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Beat, Page
from partytable.table.views.view import Screen
from partytable.text import Text

BEAT, FLASH = 750 * MS, 150 * MS
EARLIEST = 250 * MS
"""A tap belongs to a beat from this long before it."""
TAPS, SETTLING = 16, 4
"""In each round, and how many of those only find the rhythm."""
STEADY = 120 * MS
"""The middle half of a round's taps must lie within this."""
BEATS_WITHOUT_LAMPS = 12
SLOW_MS, RESULT_LASTS = 50, 10_000 * MS


def tv_delay_choice(room: Room) -> Choice:
    def choices() -> Iterator[Choice]:
        help = Text("Tap along with a beat for half a minute.")
        yield choice("measure", Text("Measure it"), opening(TapAlong, room), help=help)
        yield from settings_choices(room, (TV_DELAY,))

    advice = Text("Switch the TV to Game Mode first, which shortens its delay. Then measure it.")
    menu = Submenu(room, Page(TV_DELAY.label, (advice,)), choices)
    return menu.choice("tv-delay", help=TV_DELAY.help)


class TapAlong(Check):
    """It makes no sound until it ends, since the ear would lead the eye."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._lead = 0
        self._begin(on_tv=not room.devices.hardware.pads)

    def _begin(self, on_tv: bool) -> None:
        self._on_tv, self._flash = on_tv, False
        self.until = self.room.now + 2 * BEAT
        self._beats: list[int] = []
        self._taps: list[int] = []

    def screen(self) -> Screen:
        if self._on_tv:
            words = Text("Tap any pad in time with the flash on this screen.")
        else:
            words = Text("Watch your pad’s lamp, and tap in time with it. No lamps? Just wait.")
        flash = self._flash if self._on_tv else None
        return Beat(TV_DELAY.label, words, flash, len(self._taps), TAPS)

    def lit(self) -> frozenset[int]:
        return frozenset(self.room.wired if self._flash and not self._on_tv else ())

    def timeout(self) -> None:
        if not (self._on_tv or self._taps) and len(self._beats) == BEATS_WITHOUT_LAMPS:
            self._begin(on_tv=True)
        else:
            self._flash = not self._flash
            self.until = self.room.now + (FLASH if self._flash else BEAT - FLASH)
            if self._flash and self._on_tv:
                self.room.time_next_view()
            elif self._flash:
                self._beats.append(self.room.now)

    def shown(self, t: int) -> None:
        if self._on_tv:
            self._beats = [*self._beats[-TAPS:], t - self.room.setting(TV_DELAY) * MS]

    def touch(self, touch: Touch) -> None:
        super().touch(touch)
        if not (touch.down and self._beats):
            return
        self._taps.append((touch.t - self._beats[-1] + EARLIEST) % BEAT - EARLIEST)
        if len(self._taps) < TAPS:
            return
        low, middle, high = quantiles(self._taps[SETTLING:], n=4)
        if high - low > STEADY:
            self.room.say(Text("Those taps were uneven. Try once more."))
            self._begin(self._on_tv)
        elif self._on_tv:
            self._finish(round(middle) - self._lead)
        else:
            self._lead = round(middle)
            self.room.cue(Sound.CONFIRM)
            self._begin(on_tv=True)

    def _finish(self, delay: int) -> None:
        ms = min(max(0, round(delay / MS / 10) * 10), max(TV_DELAY.choices))
        self.room.saved.set(TV_DELAY, ms)
        if ms < SLOW_MS:
            words = Text("This TV is quick: about {delay}.", delay=milliseconds(ms))
        else:
            words = Text(
                "This TV takes about {delay}, and races allow for it. Game Mode may shorten it.",
                delay=milliseconds(ms),
            )
        self.room.say(words, RESULT_LASTS)
        self.enter()
