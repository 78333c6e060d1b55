"""Guests who come to the table: between games they sit down, and in a game they get an answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from partytable.signals.events import MS, SECOND
from partytable.table.messages import Touch
from partytable.table.pads import Contact
from partytable.table.play import Play, running
from partytable.table.room import Room
from partytable.table.scene import Timer
from partytable.table.screens.lobby import LobbyScene
from partytable.table.screens.starting import Resume, admit
from partytable.table.seating import Picking
from partytable.table.settings import LITTLE_ONE
from partytable.table.views.view import HOLD, Seat
from partytable.text import Joined, Text

PICKING = 6 * SECOND
"""For this long after joining or picking, a tap says "that is not me"."""
READING_A_NAME = 450 * MS
"""Nobody reads a name and taps again sooner than this, so quicker presses are drumming."""
MOST_CYCLES = 2
"""Whoever has tapped so often round all the people is not looking for their name."""


@dataclass
class _Press:
    """A pad's latest press."""

    t: int
    picks: bool = False
    replaced: Seat | None = None
    """Who sat there before this tap picked somebody else."""


class Joining:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._holds: dict[int, Touch] = {}
        self._joining: dict[int, int] = {}
        """When each pad went down that has taken a seat, and has not come up yet."""
        self._presses: dict[int, _Press] = {}
        self._told_to_wait: set[int] = set()
        """Those who sit a game out are told so once, and may then slap along."""

    def takes_seat(self, touch: Touch) -> bool:
        """Whether this press takes a free seat, and so means nothing else."""
        room, seat, scene = self._room, touch.seat, self._room.scenes.top
        free = seat not in room.seats or (room.is_bot(seat) and not room.scenes.find(Resume))
        if not (touch.down and free and scene.joinable) or running(self._room):
            return False
        self._join(touch)
        scene.joined(touch)
        top = room.scenes.top
        if isinstance(top, LobbyScene):  # which says itself how to pick
            self._start_picking(seat)
        elif top.ask() is None or room.seating.host is not None:  # or else a tap works the menu
            self._greet(seat, Text("Hello, {name}!", name=room.name(seat)))
        return True

    def intercepts(self, play: Play[Any], touch: Touch) -> bool:
        """Whether the press came from outside the game, and so means nothing else.

        It takes a hold to sit down in mid-game, so that a stray slap adds no player.
        """
        room, seat = self._room, touch.seat
        if seat in play.here:
            if room.is_bot(seat):
                room.say(Text("A bot has this seat until the game is over."))
            self._told_to_wait.discard(seat)
            return False
        if seat in play.away:
            self._holds[seat] = touch
            room.say(Text("Back, {name}? Hold your pad to play on.", name=room.name(seat)))
        elif seat not in room.seats:
            self._invite(touch)
        elif seat not in self._told_to_wait:
            self._told_to_wait.add(seat)
            room.say(Text("{name}, you play in a later game.", name=room.name(seat)))
        return True

    def intercepts_in_a_pause(self, touch: Touch) -> bool:
        """Whether the press is a guest's who is arriving, and so does not work the menu."""
        if touch.seat in self._room.seats:
            return touch.seat in self._room.seating.picking
        self._invite(touch)
        return True

    def release(self, seat: int) -> None:
        """A late guest enters the game only now, so that a stuck pad never does."""
        room, play = self._room, running(self._room)
        self._holds.pop(seat, None)
        joined = self._joining.pop(seat, None) is not None and seat in room.seats
        if joined and play and seat not in play.present:
            self._greet(seat, admit(play, seat))

    def may_pick_again(self, touch: Touch, asked: bool) -> None:
        """A guest who has just sat down taps to be somebody else, unless their pad is ``asked``."""
        room, seat, last = self._room, touch.seat, self._presses.get(touch.seat)
        picking = room.seating.picking.get(seat)
        if last is None or picking is None:
            return
        if touch.down:
            drumming = touch.t - last.t < READING_A_NAME
            self._presses[seat] = _Press(touch.t, picks=not (asked or drumming))
            if drumming and last.replaced:  # so that tap was the first beat
                room.seating.change_back(last.replaced)
                self._offer(seat, picking.declined[:-1])
        elif last.picks and touch.t - last.t < HOLD:
            last.picks, last.replaced = False, room.seats[seat]
            room.seating.next_person(seat)
            self._offer(seat, (*picking.declined, last.replaced.name))

    def joined_by(self, contact: Contact) -> bool:
        return self._joining.get(contact.seat) == contact.t

    def undo_join(self, contact: Contact) -> None:
        """This press is a stuck pad's or half of a gesture, so it was no guest arriving."""
        seat, play = contact.seat, running(self._room)
        self._holds.pop(seat, None)
        if self.joined_by(contact) and not (play and seat in play.present):
            self._room.seating.unseat(seat)

    def timers(self) -> Iterator[Timer]:
        for seat, touch in self._holds.items():
            yield touch.t + HOLD, partial(self._held, seat)
        for seat, picking in self._room.seating.picking.items():
            yield picking.until, partial(self._room.seating.picking.pop, seat)

    def _offer(self, seat: int, declined: tuple[str, ...]) -> None:
        room = self._room
        if declined.count(room.name(seat)) >= MOST_CYCLES:
            room.drop_remark()
        elif isinstance(room.scenes.top, LobbyScene):
            self._start_picking(seat, declined)
        else:
            self._greet(seat, Text("Hello, {name}!", name=room.name(seat)), declined)

    def _invite(self, touch: Touch) -> None:
        self._holds[touch.seat] = touch
        self._room.say(Text("Just arrived? Hold your pad to join."))

    def _held(self, seat: int) -> None:
        room, play, touch = self._room, running(self._room), self._holds.pop(seat)
        paused = room.scenes.top is not play
        if play is None or play.game.over or (room.pads.pair and not paused):
            return  # two pads down are on their way to a pause
        room.drop_remark()
        if seat not in room.seats:
            self._join(touch)
        elif seat in play.away and not paused:
            play.step_in(seat)

    def _join(self, touch: Touch) -> None:
        self._room.seating.join(touch.seat)
        self._joining[touch.seat] = touch.t
        self._presses[touch.seat] = _Press(touch.t)

    def _start_picking(self, seat: int, declined: tuple[str, ...] = ()) -> bool:
        """False for a Little one, who slaps for the joy of it."""
        room = self._room
        if room.option(seat, LITTLE_ONE):
            return False
        room.seating.picking[seat] = Picking(room.now + PICKING, declined)
        return True

    def _greet(self, seat: int, hello: str, declined: tuple[str, ...] = ()) -> None:
        advice = Text("Not you? Tap your pad again") if self._start_picking(seat, declined) else ""
        self._room.say(Joined(" ", (hello, advice)), PICKING)
