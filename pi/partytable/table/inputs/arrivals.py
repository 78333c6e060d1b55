"""Guests who come to the table: between games they sit down, and in a game they get an answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from partytable.signals.events import SECOND
from partytable.table.messages import Touch
from partytable.table.pads import Contact
from partytable.table.play import Play
from partytable.table.room import Room
from partytable.table.scene import Timer
from partytable.table.screens.lobby import Lobby
from partytable.table.views.view import HOLD
from partytable.text import Joined, Text

PICKING = 6 * SECOND
LAPS = 2
"""Whoever has tapped so often round all the people, in a pause, wants the menu."""


@dataclass
class Greeting:
    """For a few seconds after it, a tap says "that is not me"."""

    t: int
    play: Play[Any] | None
    """The game that was on. In one that starts later, a tap is a slap."""
    declined: tuple[str, ...] = ()
    """The names that this guest has tapped away."""
    pressed_at: int | None = None


class Arrivals:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._holds: dict[int, Touch] = {}
        self._joining: dict[int, int] = {}
        """When each pad went down that has taken a seat, and has not come up yet."""
        self._greetings: dict[int, Greeting] = {}

    @property
    def _play(self) -> Play[Any] | None:
        return self._room.scenes.find(Play)

    def sits_down(self, touch: Touch) -> bool:
        """Whether this press takes a free seat, and so means nothing else."""
        room, seat, scene = self._room, touch.seat, self._room.scenes.top
        free = seat not in room.seats or room.is_bot(seat)
        if not (touch.down and free and scene.joinable) or self._play:
            return False
        self._join(touch)
        scene.joined(touch)
        top = room.scenes.top
        # The lobby has its own way to pick a person, and a tap at nobody's menu works that menu.
        if not isinstance(top, Lobby) and (top.ask() is None or room.seating.host is not None):
            self._greet(seat)
        return True

    def answers(self, play: Play[Any], touch: Touch) -> bool:
        """Whether the press came from outside the game, and so means nothing else.

        It takes a hold to sit down in mid-game, so that a stray slap adds no player.
        """
        room, seat = self._room, touch.seat
        if seat in play.present and seat not in play.away:
            if room.is_bot(seat):
                room.say(Text("A bot has this seat until the game is over."))
            return False
        if seat in play.away:
            self._holds[seat] = touch
            room.say(Text("Back, {name}? Hold your pad to play on.", name=room.name(seat)))
        elif seat in room.seats:
            room.say(Text("{name}, you play in a later game.", name=room.name(seat)))
        else:
            self._invite(touch)
        return True

    def answers_in_a_pause(self, touch: Touch) -> bool:
        """Whether the press is a guest's who is arriving, and so does not work the menu."""
        if touch.seat in self._room.seats:
            return self._is_picking(touch)
        self._invite(touch)
        return True

    def release(self, seat: int) -> None:
        """A late guest enters the game only now, so that a stuck pad never does."""
        room, play = self._room, self._play
        self._holds.pop(seat, None)
        joined = self._joining.pop(seat, None) is not None and seat in room.seats
        if joined and play and seat not in play.present:
            name = room.name(seat)
            welcome = Text("Welcome, {name}! You play in the next game.", name=name)
            if play.admit(seat):
                welcome = Text("Welcome, {name}! You will be dealt in soon.", name=name)
            self._greet(seat, Joined(" ", (welcome, Text("Not you? Tap your pad again"))))

    def may_pick_again(self, touch: Touch, asked: bool) -> None:
        """A guest who has just sat down taps to be somebody else, unless their pad is ``asked``."""
        seat, greeting = touch.seat, self._greetings.get(touch.seat)
        if greeting is None:
            return
        pressed_at, greeting.pressed_at = greeting.pressed_at, None
        if touch.down:
            greeting.pressed_at = touch.t if self._is_picking(touch) and not asked else None
        elif pressed_at and touch.t - pressed_at < HOLD and seat in self._room.seats:
            self._offer_the_next_person(seat, greeting)

    def never_came_up(self, contact: Contact) -> None:
        """A pad that is stuck in the press with which it joined was no guest."""
        seat, play = contact.seat, self._play
        if self._joining.get(seat) == contact.t and not (play and seat in play.present):
            self._room.seating.unseat(seat)
            if play:
                play.note()

    def timers(self) -> Iterator[Timer]:
        for seat, touch in self._holds.items():
            yield touch.t + HOLD, partial(self._held, seat)

    def _offer_the_next_person(self, seat: int, greeting: Greeting) -> None:
        room, play = self._room, self._play
        declined = (*greeting.declined, room.name(seat))
        room.seating.next_person(seat)
        self._greet(seat)
        self._greetings[seat].declined = declined
        if play and room.scenes.top is not play and declined.count(room.name(seat)) >= LAPS:
            del self._greetings[seat]
            room.drop_remark()

    def _is_picking(self, touch: Touch) -> bool:
        greeting = self._greetings.get(touch.seat)
        return bool(greeting and touch.t < greeting.t + PICKING and greeting.play is self._play)

    def _invite(self, touch: Touch) -> None:
        self._holds[touch.seat] = touch
        self._room.say(Text("Just arrived? Hold your pad to join."))

    def _held(self, seat: int) -> None:
        room, play, touch = self._room, self._play, self._holds.pop(seat)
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

    def _greet(self, seat: int, words: str = "") -> None:
        room, play = self._room, self._play
        self._greetings[seat] = Greeting(room.now, play)
        hello = Text("Hello, {name}! Not you? Tap your pad again.", name=room.name(seat))
        room.say(words or hello, PICKING)
        if play:
            play.note()
