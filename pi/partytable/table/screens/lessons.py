"""How to play, a step at a time."""

from partytable.signals.events import SECOND
from partytable.table.game import Game
from partytable.table.messages import Touch
from partytable.table.pads import Holds
from partytable.table.room import Room
from partytable.table.scene import Scene, Then
from partytable.table.views.cues import Sound
from partytable.table.views.evening import HowTo
from partytable.table.views.view import Menu, Option, Screen
from partytable.text import Text

READING_TIME = 9 * SECOND
DRUMMING = 1 * SECOND
"""A tap this soon after another, from any pad, turns no page."""


def is_new_to(room: Room, seat: int, spec: Game) -> bool:
    person = room.saved.people.by_id.get(room.seats[seat].person)
    return not room.is_bot(seat) and (person is None or spec.key not in person.knows)


class Lessons(Scene):
    """It runs by itself. Anyone's tap goes on a step, and a hold skips the rest."""

    joinable = True
    waits_for_voice = True

    def __init__(self, room: Room, spec: Game, then: Then | None = None) -> None:
        super().__init__(room)
        self._spec, self._lessons = spec, spec.lessons_now(room)
        self._then = then or room.scenes.pop
        self._step = 0
        self._step_since = room.now
        self._holds = Holds()
        self._last_tap: int | None = None

    def screen(self) -> Screen:
        now, steps = self._lessons[self._step], len(self._lessons)
        return HowTo(
            self._spec.key, now.topic, now.title, now.text, self._step + 1, steps, self._step_since
        )

    def own_menu(self) -> Menu:
        skip = Option("skip", Text("Tap for the next step, hold to skip"))
        return Menu("", (skip,), "hold", holding_since=self._holds.since)

    def touch(self, touch: Touch) -> None:
        if self._holds.touch(touch):
            drumming = self._last_tap is not None and touch.t - self._last_tap < DRUMMING
            self._last_tap = touch.t
            if not drumming:
                self.enter()

    def joined(self, touch: Touch) -> None:
        if is_new_to(self.room, touch.seat, self._spec):
            self._step, self._step_since = 0, self.room.now

    def enter(self) -> None:
        self.room.cue(Sound.MOVE)
        if self._step + 1 == len(self._lessons):
            self._then()
        else:
            self._step += 1
            self._step_since = self.room.now

    @property
    def deadline(self) -> int:
        return self._holds.due or self._step_since + READING_TIME

    def tick(self) -> None:
        if self._holds.due:
            self._then()
        else:
            self.enter()

    def resumed(self) -> None:
        self._holds.clear()
        self._step_since = self.room.now
