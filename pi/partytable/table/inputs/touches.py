"""Decides whom each touch of a seat is for, whatever kind of pad it came from."""

from collections.abc import Callable, Iterator
from functools import partial

from partytable.signals.events import MS, SECOND, Noise, Press, Release
from partytable.signals.phones import PhoneLink, PhoneTouch
from partytable.signals.usb import Button, Plugged
from partytable.table.chooser import Chooser
from partytable.table.inputs.joining import Joining
from partytable.table.inputs.phones import Claims, phone_touches
from partytable.table.messages import Shortcut, Touch
from partytable.table.pads import SLAP_LASTS, STUCK, Contact
from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.scene import Choice, Timer
from partytable.table.screens.lessons import Lessons
from partytable.table.screens.lobby import LobbyScene
from partytable.table.screens.usb import UsbHints
from partytable.table.service.learning import LearnSeats
from partytable.table.views.cues import Sound
from partytable.table.views.view import HOLD, PAUSE_HOLD

NOISE_ENDS = 40 * MS
"""Electrical noise has ended by this time, so a pad that is still down is a real press."""
SAME_BURST = 1 * SECOND
"""A closure this shortly before a pad's noise began was part of it."""
PadInput = Touch | Press | Release | Noise | Button | Plugged | PhoneTouch | PhoneLink | Shortcut


class WiredPads:
    """A press that would take a seat is held back until it is known not to be electrical noise."""

    def __init__(self, room: Room, touch: Callable[[Touch], None]) -> None:
        self._room, self._touch = room, touch
        self._pending: dict[int, Touch] = {}  # by pad: presses that would take a seat
        self._joined_at: dict[int, int] = {}

    def handle(self, signal: Press | Release | Noise) -> None:
        room, pad = self._room, signal.pad
        seat, at = room.saved.layout.button(pad, room.devices.hardware.buttons_per_seat)
        if isinstance(signal, Noise):
            self._noise(signal, seat)
        elif isinstance(signal, Release):
            if signal.ghost:
                self._pending.pop(pad, None)
            self._confirm(pad)
            self._touch(Touch(signal.t, seat, False, at=at))
        elif seat not in room.seats or room.is_bot(seat):
            self._pending[pad] = Touch(signal.t, seat, True, at=at)
        else:
            self._touch(Touch(signal.t, seat, True, at=at))

    def timers(self) -> Iterator[Timer]:
        for pad, touch in self._pending.items():
            yield touch.t + NOISE_ENDS, partial(self._confirm, pad)

    def _confirm(self, pad: int) -> None:
        if touch := self._pending.pop(pad, None):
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


class TouchRouter:
    """A touch answers a phone's claim, or takes a seat, or else goes to the menu or the scene."""

    def __init__(self, room: Room, chooser: Chooser, claims: Claims) -> None:
        self._room, self._chooser, self._claims = room, chooser, claims
        self._scenes = room.scenes
        self._joining = Joining(room)
        self._wired = WiredPads(room, self._touch)
        self._usb_hints = UsbHints(room)

    def handle(self, event: PadInput) -> None:
        match event:
            case Touch():
                if not self._types(event.text, is_a_pad=True):
                    self._touch(event)
            case Shortcut(key="type"):
                self._types(event.text, is_a_pad=False)
            case Shortcut():
                self._shortcut(event)
            case Plugged():
                self._usb_hints.held = None
                for release in self._room.usb.plugged(event):
                    self._touch(release)
            case PhoneTouch() | PhoneLink():
                for touch in phone_touches(self._room, event):
                    self._touch(touch)
            case Button():
                if event.handle in self._room.usb.devices:
                    self._usb_button(event)
            case _:
                if not self._scenes.top.signal(event) or not isinstance(event, Press):
                    self._wired.handle(event)

    def timers(self) -> Iterator[Timer]:
        pads = self._room.pads
        yield from self._wired.timers()
        yield from self._joining.timers()
        yield from self._usb_hints.timers()
        for contact in pads.contacts.values():
            if not contact.stuck:
                yield contact.t + STUCK, partial(self._mark_stuck, contact)
        pair, scene = pads.pair, self._scenes.top
        if pair and scene.pausable:
            yield pair[1].t + PAUSE_HOLD, self._pause_by_gesture
        elif pair and scene.since < pair[0].t and (back := self._chooser.back):
            together = pair[1].t - pair[0].t <= SLAP_LASTS
            seated = (contact.seat for contact in pair if not self._joining.joined_by(contact))
            if together and not self.lit.isdisjoint(seated):
                due = pair[0].t + HOLD - 1  # just before either hold could choose anything
                yield due, partial(self._back_by_gesture, back, pair)

    @property
    def lit(self) -> frozenset[int]:
        """The seats whose pads may act."""
        room, owner = self._room, self._chooser.owner
        if self._chooser.ask is None:
            return self._scenes.top.lit()
        return frozenset(room.seats or room.wired if owner is None else {owner})

    def _touch(self, touch: Touch) -> None:
        room, seat = self._room, touch.seat
        if touch.bot:
            if room.is_bot(seat):
                self._pass_on(touch)
            return
        room.pads.touch(touch)
        if not touch.down:
            self._joining.release(seat)
        if self._claims.answered_by(touch) or self._joining.takes_seat(touch):
            return
        # The lobby and the lessons light every lamp, but need nobody's tap.
        asked = seat in self.lit and not isinstance(self._scenes.top, LobbyScene | Lessons)
        if self._is_from_outside(touch):
            asked = False
        else:
            self._pass_on(touch)
        self._joining.may_pick_again(touch, asked or bool(self._claims.waiting))

    def _pass_on(self, touch: Touch) -> None:
        if self._chooser.ask:
            self._chooser.touch(touch)
        elif self._scenes.top.pausable or not touch.bot:
            self._scenes.top.touch(touch)

    def _is_from_outside(self, touch: Touch) -> bool:
        play = running(self._room)
        if not touch.down or play is None:
            return False
        if play is not self._scenes.top:
            return self._joining.intercepts_in_a_pause(touch)
        return not self._may_stand_in(touch.seat) and self._joining.intercepts(play, touch)

    def _may_stand_in(self, seat: int) -> bool:
        """A free pad is for joining, unless the game has no other pad to go on with."""
        room, chooser = self._room, self._chooser
        others = (each for each in room.seating.guests if each != chooser.owner)
        is_last_resort = not any(map(room.pads.working, others))
        return chooser.is_open_to_all and (seat in room.seats or is_last_resort)

    def _usb_button(self, button: Button) -> None:
        usb, scene = self._room.usb, self._scenes.top
        self._usb_hints.held = None
        if isinstance(scene, LearnSeats) and scene.usb:
            scene.button(button)
            if button.down:
                return
        for touch in (touches := usb.touches(button)):
            self._touch(touch)
        if button.down and not touches and (colour := usb.colour(button)):
            self._chooser.pick(*colour)
        if button.down:
            self._usb_hints.pressed(button)

    def _types(self, text: str, is_a_pad: bool) -> bool:
        at_a_laptop = self._room.devices.hardware.keys
        return bool(text and at_a_laptop) and self._scenes.top.typed(text, is_a_pad)

    def _shortcut(self, shortcut: Shortcut) -> None:
        scene, chooser, key = self._scenes.top, self._chooser, shortcut.key
        menu = chooser.menu() or scene.own_menu()
        keys = [option.key for option in menu.options] if menu else []
        point_at = chooser.point_at if chooser.ask else scene.point_at
        if key == "escape":
            scene.escape()
        elif chooser.ask and chooser.ask.seat is not None and self._room.is_bot(chooser.ask.seat):
            return
        elif menu and key in ("previous", "next"):
            point_at((menu.cursor + (1 if key == "next" else -1)) % len(keys))
        elif menu and shortcut.text in keys and keys.index(shortcut.text) != menu.cursor:
            point_at(keys.index(shortcut.text))
        if key == "confirm" or (key == "click" and shortcut.text in keys):
            (chooser.confirm if chooser.ask else scene.enter)()
        elif key == "click" and shortcut.text == "back" and chooser.back:
            chooser.back.then()
        elif key == "click":
            scene.clicked(shortcut.text)

    def _pause_by_gesture(self) -> None:
        room = self._room
        self._scenes.top.pause()
        room.pads.consume()
        room.seating.host = None

    def _back_by_gesture(self, back: Choice, pair: tuple[Contact, Contact]) -> None:
        self._room.pads.consume()
        for contact in pair:  # a guest who is alone has only free pads for the other hand
            self._joining.undo_join(contact)
        self._room.cue(Sound.CONFIRM)
        back.then()

    def _mark_stuck(self, contact: Contact) -> None:
        contact.stuck = True
        self._room.cue(Sound.WARNING)
        self._joining.undo_join(contact)
