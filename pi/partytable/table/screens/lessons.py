"""How to play, a step at a time."""

from collections.abc import Callable, Iterable, Iterator

from partytable.signals.events import SECOND
from partytable.table.game import Game, Lesson
from partytable.table.menus import opening
from partytable.table.messages import Touch
from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, Slides, Then, choice
from partytable.table.views.cues import Sound
from partytable.table.views.evening import HowTo
from partytable.table.views.view import Option, Screen
from partytable.text import Text

Done = Callable[..., object]
"""Ends a step. The ready check gives it the seat of a guest who has just joined."""
READING_TIME = 9 * SECOND
DRUMMING = 1 * SECOND
"""A tap this soon after another, from any pad, turns no page."""


def missing_lessons(room: Room, spec: Game, seats: Iterable[int]) -> tuple[Lesson, ...]:
    """The lessons for today's settings that any of these guests has not had."""
    guests = (room.seats[seat].person for seat in seats if not room.is_bot(seat))
    people = [room.saved.people.by_id.get(who) for who in guests]

    def is_new(lesson: Lesson) -> bool:
        return any(not person or not spec.has_taught(lesson, person.knows) for person in people)

    return tuple(filter(is_new, spec.lessons_now(room)))


def lessons_choice(room: Room, spec: Game) -> Iterator[Choice]:
    if spec.lessons_now(room):
        teach = opening(Lessons, room, spec)
        yield choice("lessons", Text("How to play"), teach, help=Text("The rules, in pictures."))


class LeadIn(Slides):
    """A step between Start and the deal. Every tap is taken, so its menu opens with a hold."""

    def __init__(self, room: Room, done: Done, skip_label: str = "") -> None:
        super().__init__(room)
        self.done, self._asking = done, False
        self._skip = choice(self.hold.key, skip_label or self.hold.button, done)

    def enter(self) -> None:
        self.done()

    def held(self) -> None:
        room, self._asking = self.room, True
        if not self.is_read_aloud:  # lessons run on, so that a stray hold loses none of them
            self.until = None
        room.seating.host = self.holds.seat
        room.seating.picking.clear()
        room.pads.consume()  # or two hands that rest on their pads would go back
        room.cue(Sound.CONFIRM)
        self.holds.clear()

    def ask(self) -> Ask | None:
        back = choice("back", Text("Back"), self.escape, help=Text("For another game or option."))
        return Ask("", (self._skip, back)) if self._asking else None


class Lessons(LeadIn):
    """It runs by itself, and anyone's tap goes on a step."""

    is_read_aloud = True
    hold = Option("skip", Text("Tap for the next step, hold to skip or go back"))

    def __init__(
        self, room: Room, spec: Game, then: Then | None = None, lessons: tuple[Lesson, ...] = ()
    ) -> None:
        super().__init__(room, then or room.scenes.pop, Text("Skip the lessons"))
        self._spec, self._lessons = spec, lessons or spec.lessons_now(room)
        self._leads_to_a_game = then is not None
        self._turn_to(0)
        self._last_tap: int | None = None

    def screen(self) -> Screen:
        now, steps = self._lessons[self._step], len(self._lessons)
        return HowTo(
            self._spec.key, now.topic, now.title, now.text, self._step + 1, steps, self._step_since
        )

    def touch(self, touch: Touch) -> None:
        if self.holds.touch(touch):
            drumming = self._last_tap is not None and touch.t - self._last_tap < DRUMMING
            self._last_tap = touch.t
            if not drumming:
                self.enter()

    def joined(self, touch: Touch) -> None:
        if missing := missing_lessons(self.room, self._spec, [touch.seat]):
            wanted = {*missing, *self._lessons}
            self._lessons = tuple(filter(wanted.__contains__, self._spec.lessons_now(self.room)))
            self._turn_to(0)

    def enter(self) -> None:
        self.room.cue(Sound.MOVE)
        if self._step + 1 == len(self._lessons):
            self.done()
        else:
            self._turn_to(self._step + 1)

    def held(self) -> None:
        (super().held if self._leads_to_a_game else self.done)()

    def resumed(self) -> None:
        super().resumed()
        self._turn_to(self._step)

    def _turn_to(self, step: int) -> None:
        self._step, self._step_since = step, self.room.now
        self.until = self.room.now + READING_TIME
