"""Everyone answers at once, against the clock. These count in seats."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from partytable.kit.crowd import LOOK_AGAIN, Crowd
from partytable.kit.views import Polling
from partytable.signals.events import MS, SECOND
from partytable.table.messages import Touch
from partytable.table.scene import Ask, Choice
from partytable.table.settings import TV_DELAY
from partytable.table.views.cards import OwnWords
from partytable.table.views.cues import Sound
from partytable.table.views.view import Menu, Option
from partytable.text import Text

T = TypeVar("T")
LAPS = 2
SHORTEST_LIGHT, USUAL_LIGHT, LONGEST_LIGHT = 1000 * MS, 1600 * MS, 3500 * MS
SPOKEN_LETTER = 80 * MS
REACTION = 200 * MS
"""A slap this soon after the light has moved was meant for the choice before."""
FIRST_LOOK = 2 * SECOND
SECOND_THOUGHTS = 2 * SECOND
"""Once everyone has answered, there is this long to change one's mind."""


class _Answer(NamedTuple):
    seat: int
    t: int
    value: int | None
    """None takes the seat's answer back."""
    final: bool = True
    """Whether the poll may close early, as far as this seat is concerned."""


class Poll(Crowd[T]):
    """Each seat's last answer counts. It ends when time is up, or soon after all have answered."""

    _closing_early: int | None = None

    def __init__(self, seats: Collection[int], lasts: int) -> None:
        super().__init__(tuple(seats))
        self._lasts = lasts
        self._answers: list[_Answer] = []

    def result(self) -> T:
        raise NotImplementedError

    def begin(self) -> None:
        """Answers from before a pause stand. The presses of the pause gesture do not count."""
        self._answers = [a for a in self._answers if (a.seat, a.t) not in self._pause_presses]
        self._since, self._due = self.room.now, self.room.now + self._lasts
        self._closing_early = None

    @property
    def deadline(self) -> int | None:
        if self.held_at is not None:
            return None
        return min(self._due, self._closing_early or self._due)

    def tick(self) -> None:
        if self.room.pads.pair:
            self._due, self._closing_early = max(self._due, self.room.now + LOOK_AGAIN), None
        else:
            self.done(self.result())

    def lit(self) -> frozenset[int]:
        return frozenset(self.seats) - self._latest.keys()

    @property
    def _latest(self) -> dict[int, _Answer]:
        latest = {answer.seat: answer for answer in self._answers}
        return {seat: answer for seat, answer in latest.items() if answer.value is not None}

    def _enter(self, answer: _Answer) -> None:
        self._answers.append(answer)
        self.room.cue(Sound.REFUSE if answer.value is None else Sound.CONFIRM, answer.seat)
        done = {seat for seat, latest in self._latest.items() if latest.final}
        awaited = any(map(self.room.pads.working, set(self.seats) - done))
        self._closing_early = None if awaited else self.room.now + SECOND_THOUGHTS


class PickAtOnce(Poll[dict[int, int]]):
    """Gives the place of each seat's pick among the choices. Until then no view holds the picks.

    Phones and Buzz! colours pick directly. For plain pads a light passes over the choices, twice,
    at the end of the time. ``limit`` is the whole time. Without one, they follow ``reading``.
    """

    def __init__(
        self,
        seats: Collection[int],
        choices: Sequence[str],
        reading: int,
        limit: int | None = None,
        own_words: Mapping[int, OwnWords | None] = MappingProxyType({}),
    ) -> None:
        """``own_words`` is by seat: the question in a guest's own language, for their phone."""
        self._own_words = own_words
        self._choices, self._steps = tuple(choices), LAPS * len(choices)
        to_say = SPOKEN_LETTER * max(map(len, choices)) + 400 * MS
        self._dwell = min(max(USUAL_LIGHT, to_say), LONGEST_LIGHT)
        if limit:
            self._dwell = max(SHORTEST_LIGHT, min(self._dwell, (limit - reading) // self._steps))
            reading = limit - self._steps * self._dwell
        self._reading = max(FIRST_LOOK, reading)
        super().__init__(seats, self._reading + self._steps * self._dwell + REACTION)

    def begin(self) -> None:
        super().begin()
        self._step = -1

    def result(self) -> dict[int, int]:
        return {answer.seat: answer.value or 0 for answer in self._latest.values()}

    def pressed(self, touch: Touch) -> None:
        step = self._step_at(touch.t - REACTION - self.room.setting(TV_DELAY) * MS)
        if touch.down and self._step >= 0 and self.held_at is None:
            # Not final, since a slap is seen by all, and the second lap may show it to be a bluff.
            place = max(0, step) % len(self._choices)
            self._enter(_Answer(touch.seat, touch.t, place, final=False))

    def private_ask(self, seat: int) -> Ask | None:
        if seat not in self.seats or self.room.is_bot(seat):
            return None
        own = self._own_words.get(seat)
        choices = (
            Choice(Option(str(place), label), partial(self._pick, seat, place))
            for place, label in enumerate(own.choices if own else self._choices)
        )
        picked = self.result().get(seat, -1)
        return Ask(own.text if own else "", tuple(choices), seat=seat, start=picked, by_colour=True)

    @property
    def deadline(self) -> int | None:
        closes = super().deadline
        if closes is None or self._step == self._steps - 1:
            return closes
        return min(closes, self._since + self._reading + (self._step + 1) * self._dwell)

    def tick(self) -> None:
        if (step := self._step_at(self.room.now)) != self._step:
            self._step = step
        else:
            super().tick()

    def view(self) -> Polling:
        is_on = self._step >= 0 and self.held_at is None
        lap, place = divmod(self._step, len(self._choices))
        return Polling(
            self.seats,
            self._since,
            self._lasts,
            tuple(sorted(self._latest)),
            self.held_at,
            self._choices,
            light=place if is_on else None,
            lap=lap + 1,
        )

    def own_menu(self) -> Menu:
        waiting = Text("Wait for the light")
        prompt = waiting if self.view().light is None else Text("Slap while yours is lit")
        return Menu("", (Option("pick", prompt),), "slap")

    def _pick(self, seat: int, place: int) -> None:
        self._enter(_Answer(seat, self.room.now, place))

    def _step_at(self, t: int) -> int:
        return max(-1, min(self._steps - 1, (t - self._since - self._reading) // self._dwell))


class ShowOfHands(Poll[tuple[int, ...]]):
    """Gives the seats whose hands are up. A slap raises or lowers one, and drumming lowers it."""

    def __init__(
        self, seats: Collection[int], lasts: int, prompt: Option, raised: Collection[int] = ()
    ) -> None:
        super().__init__(seats, lasts)
        self.prompt = prompt
        self._answers = [_Answer(seat, 0, 1) for seat in raised if seat in seats]

    def result(self) -> tuple[int, ...]:
        return tuple(sorted(self._latest))

    def pressed(self, touch: Touch) -> None:
        if not touch.down:
            return
        if touch.seat in self._latest:
            self._enter(_Answer(touch.seat, touch.t, None))
        elif not self.room.pads.drums(touch):
            self._enter(_Answer(touch.seat, touch.t, 1))

    def view(self) -> Polling:
        return Polling(self.seats, self._since, self._lasts, self.result(), self.held_at)
