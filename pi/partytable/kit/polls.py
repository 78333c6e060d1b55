"""Everyone answers or votes at once, against the clock. These count in seats."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from partytable.kit.crowd import LOOK_AGAIN, Crowd
from partytable.kit.views import Ballot, Polling, Voting
from partytable.signals.events import MS, SECOND
from partytable.table.messages import Touch
from partytable.table.scene import Ask, Choice, Timer
from partytable.table.settings import TV_DELAY
from partytable.table.views.cards import OwnWords
from partytable.table.views.cues import Sound
from partytable.table.views.view import HOLD, Menu, Option
from partytable.text import Text

T = TypeVar("T")
LAPS = 2
SHORTEST_LIGHT, USUAL_LIGHT, LONGEST_LIGHT = 1000 * MS, 1600 * MS, 3500 * MS
SPOKEN_LETTER = 80 * MS
REACTION = 200 * MS
"""A slap this soon after the light has moved was meant for the choice before."""
FIRST_LOOK = 2 * SECOND
TIME_TO_VOTE = 25 * SECOND


class _Answer(NamedTuple):
    seat: int
    t: int
    value: int | None
    """None takes the seat's answer back."""
    final: bool = True
    """Whether the poll may close early, as far as this seat is concerned."""


class Poll(Crowd[T]):
    """Each seat's last answer counts. It ends when time is up, or soon after all have answered."""

    second_thoughts = 2 * SECOND
    """Once everyone has answered, there is this long to change one's mind."""
    _closing_early: int | None = None
    _answers: tuple[_Answer, ...] = ()

    def result(self) -> T:
        raise NotImplementedError

    def begin(self) -> None:
        """Answers from before a pause stand. The presses of the pause gesture do not count."""
        super().begin()
        self._answers = tuple(a for a in self._answers if (a.seat, a.t) not in self._pause_presses)
        self._closing_early = None

    def timers(self) -> Iterator[Timer]:
        if self.held_at is None:
            yield min(self._due, self._closing_early or self._due), self.time_up

    def time_up(self) -> None:
        if self.room.pads.pair:  # which may be on their way to a pause
            later = self.room.now + LOOK_AGAIN
            self._due = max(self._due, later)
            self._closing_early = later if self._closing_early else None
        else:
            self.done(self.result())

    def lit(self) -> frozenset[int]:
        return frozenset(self.seats) - self._latest.keys()

    @property
    def _latest(self) -> dict[int, _Answer]:
        latest = {answer.seat: answer for answer in self._answers}
        return {seat: answer for seat, answer in latest.items() if answer.value is not None}

    def _enter(self, answer: _Answer, sound: Sound = Sound.CONFIRM) -> None:
        self._answers += (answer,)
        self.room.cue(sound, answer.seat)
        self._close_if_all_have_answered()

    def _close_if_all_have_answered(self) -> None:
        """A pad that is out of order holds nobody up."""
        done = {seat for seat, latest in self._latest.items() if latest.final}
        awaited = any(map(self.room.pads.working, set(self.seats) - done))
        self._closing_early = None if awaited else self.room.now + self.second_thoughts

    def _offer(self, seat: int, options: Iterable[Option], title: str = "") -> Ask | None:
        """For the seat's phone. An option's place is its answer."""
        if seat not in self.seats or self.room.is_bot(seat):
            return None
        choices = (Choice(o, partial(self._pick, seat, n)) for n, o in enumerate(options))
        return Ask(title, tuple(choices), seat=seat, start=self._picks.get(seat, -1))

    def _pick(self, seat: int, place: int) -> None:
        self._enter(_Answer(seat, self.room.now, place))

    @property
    def _picks(self) -> dict[int, int]:
        return {seat: answer.value or 0 for seat, answer in self._latest.items()}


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
        return self._picks

    def pressed(self, touch: Touch) -> None:
        step = self._step_at(touch.t - REACTION - self.room.setting(TV_DELAY) * MS)
        if touch.down and self._step >= 0 and self.held_at is None:
            # Not final, since a slap is seen by all, and the second lap may show it to be a bluff.
            place = max(0, step) % len(self._choices)
            self._enter(_Answer(touch.seat, touch.t, place, final=False))

    def private_ask(self, seat: int) -> Ask | None:
        own = self._own_words.get(seat)
        labels = enumerate(own.choices if own else self._choices)
        ask = self._offer(
            seat, (Option(str(n), text) for n, text in labels), own.text if own else ""
        )
        return ask and replace(ask, by_colour=True)

    def timers(self) -> Iterator[Timer]:
        if self.held_at is None and self._step < self._steps - 1:
            yield self._since + self._reading + (self._step + 1) * self._dwell, self._move_light
        yield from super().timers()

    def _move_light(self) -> None:
        self._step = self._step_at(self.room.now)

    def view(self) -> Polling:
        is_on = self._step >= 0 and self.held_at is None
        lap, place = divmod(self._step, len(self._choices))
        answered, light = tuple(sorted(self._latest)), place if is_on else None
        return Polling(*self._clock, answered, self._choices, light, lap + 1, held_at=self.held_at)

    def own_menu(self) -> Menu:
        waiting = Text("Wait for the light")
        prompt = waiting if self.view().light is None else Text("Slap while yours is lit")
        if self.room.phones.pads.issuperset(s for s in self.seats if not self.room.is_bot(s)):
            prompt = Text("Pick on your phone")
        return Menu("", (Option("pick", prompt),), "slap")

    def _step_at(self, t: int) -> int:
        return max(-1, min(self._steps - 1, (t - self._since - self._reading) // self._dwell))


class ShowOfHands(Poll[tuple[int, ...]]):
    """Gives the seats whose hands are up. A slap raises or lowers one, and drumming lowers it."""

    def __init__(
        self, seats: Collection[int], lasts: int, prompt: Option, raised: Collection[int] = ()
    ) -> None:
        super().__init__(seats, lasts)
        self.prompt = prompt
        self._answers = tuple(_Answer(seat, 0, 1) for seat in raised if seat in seats)

    def result(self) -> tuple[int, ...]:
        return tuple(sorted(self._latest))

    def pressed(self, touch: Touch) -> None:
        if not touch.down:
            return
        if touch.seat in self._latest:
            self._enter(_Answer(touch.seat, touch.t, None), Sound.REFUSE)
        elif not self.room.pads.drums(touch):
            self._enter(_Answer(touch.seat, touch.t, 1))

    def view(self) -> Polling:
        return Polling(*self._clock, self.result(), held_at=self.held_at)


class Vote(Poll[list[int]]):
    """Each taps their own marker round and holds. Gives the seats with the most votes, if any."""

    second_thoughts = 1200 * MS

    def __init__(self, seats: Collection[int]) -> None:
        super().__init__(seats, TIME_TO_VOTE)
        self._markers = {seat: (place + 1) % len(seats) for place, seat in enumerate(seats)}
        """By voter: the place, among the seats, of whom they would vote for."""

    def begin(self) -> None:
        super().begin()
        self._close_if_all_have_answered()
        self._holds: dict[int, int] = {}

    def result(self) -> list[int]:
        votes = Counter(self.seats[place] for place in self._picks.values())
        return [seat for seat in self.seats if votes[seat] == max(votes.values(), default=1)]

    def pressed(self, touch: Touch) -> None:
        seat = touch.seat
        if touch.down:
            self._holds[seat] = touch.t
        elif self._holds.pop(seat, None) is not None:  # a tap, which takes any vote back
            self._markers[seat] = (self._markers[seat] + 1) % len(self.seats)
            self._enter(_Answer(seat, touch.t, None), Sound.MOVE)

    def private_ask(self, seat: int) -> Ask | None:
        return self._offer(seat, (Option(str(s), self.room.name(s), seat=s) for s in self.seats))

    def _pick(self, seat: int, place: int) -> None:
        self._markers[seat] = place
        super()._pick(seat, place)

    def timers(self) -> Iterator[Timer]:
        for seat, t in self._holds.items():
            yield t + HOLD, partial(self._cast, seat)
        yield from super().timers()

    def _cast(self, seat: int) -> None:
        self._enter(_Answer(seat, self._holds.pop(seat), self._markers[seat]))

    def lit(self) -> frozenset[int]:
        return frozenset(filter(self.room.pads.working, super().lit()))

    def view(self) -> Voting:
        ballots = (
            Ballot(voter, self.seats[place], voter in self._picks, self._holds.get(voter))
            for voter, place in self._markers.items()
        )
        return Voting(*self._clock, tuple(ballots))

    def own_menu(self) -> Menu:
        return Menu("", (Option("vote", Text("Tap to move, hold to vote")),), "hold")
