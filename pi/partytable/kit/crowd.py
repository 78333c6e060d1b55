"""What everyone does at once: buzz, applaud and vote. These count in seats."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from partytable.kit.views import Ballot, Buzzing, Clapping, CrowdView, Voting
from partytable.signals.events import MS, SECOND
from partytable.table.messages import Touch
from partytable.table.scene import Ask, Choice
from partytable.table.script import Wait
from partytable.table.views.cues import Sound
from partytable.table.views.view import HOLD, Menu, Option
from partytable.text import Text

T = TypeVar("T")
LONG_PRESS = 1500 * MS
"""A pad that is held alone for this long is not part of the two-pad pause gesture."""
LOOK_AGAIN = 250 * MS
"""While two pads may be asking for a pause, the end is put off by this much at a time."""
APPLAUSE = 4 * SECOND
CLAPS_EACH = 16
"""The meter is full at this many claps for each seat."""
TIME_TO_VOTE, LAST_LOOK = 25 * SECOND, 1200 * MS


class Crowd(Wait[T], ABC):
    """Await it by itself, and the screen shows its ``view``."""

    prompt: Option
    """The instruction at the foot of the screen."""
    _pause_presses: frozenset[tuple[int, int]] = frozenset()
    """The seat and stamp of each of two pads that are being held together."""

    def __init__(self, seats: tuple[int, ...]) -> None:
        self.seats = seats
        self._since = self._due = 0
        self.held_at: int | None = None

    def hold_clock(self, held: bool) -> None:
        """A race or a poll does not run out while its clock is held."""
        if self.held_at is not None:
            self._since += self.room.now - self.held_at
            self._due += self.room.now - self.held_at
        self.held_at = self.room.now if held else None

    def resumed(self) -> None:
        self.held_at = None
        self.begin()

    @property
    def deadline(self) -> int | None:
        return self._due

    def touch(self, touch: Touch) -> None:
        self._pause_presses = frozenset((each.seat, each.t) for each in self.room.pads.pair or ())
        if touch.seat in self.seats and touch.bot == self.room.is_bot(touch.seat):
            self.pressed(touch)

    def lit(self) -> frozenset[int]:
        return frozenset(self.seats)

    def own_menu(self) -> Menu | None:
        return Menu("", (self.prompt,), "slap")

    @abstractmethod
    def pressed(self, touch: Touch) -> None:
        """The pad of one of ``seats`` went down or up."""

    @abstractmethod
    def view(self) -> CrowdView: ...


class Buzz(Crowd[int | None]):
    """For a side bet: gives the seat of the first slap, or None. It has no head starts or order.

    A slap counts once it cannot become a pause any more. ``seats`` is asked again after a pause.
    """

    def __init__(self, seats: Callable[[], tuple[int, ...]], lasts: int, prompt: Option) -> None:
        super().__init__(())
        self._who_may, self._lasts, self.prompt = seats, lasts, prompt

    def begin(self) -> None:
        self.seats = self._who_may()
        self._since, self._due = self.room.now, self.room.now + self._lasts
        self._first: int | None = None
        if not self.seats:
            self.done(None)

    def pressed(self, touch: Touch) -> None:
        if touch.down and self._first is None and not self.room.pads.drums(touch):
            self._first, self._due = touch.seat, touch.t + LONG_PRESS
            self.room.cue(Sound.TAKE, touch.seat)
        elif not touch.down and touch.seat == self._first:
            self.done(self._first)

    def tick(self) -> None:
        if self.room.pads.pair:
            self._due = self.room.now + LOOK_AGAIN
        else:
            self.done(self._first)

    def lit(self) -> frozenset[int]:
        return frozenset(self.seats if self._first is None else {self._first})

    def view(self) -> Buzzing:
        return Buzzing(self.seats, self._since, self._lasts, self._first)


class Applause(Crowd[Clapping]):
    prompt = Option("clap", Text("Drum on your pads!"))

    def begin(self) -> None:
        self._since, self._due = self.room.now, self.room.now + APPLAUSE
        self._claps = Counter[int]()

    def pressed(self, touch: Touch) -> None:
        if touch.down:
            self._claps[touch.seat] += 1
            self.room.cue(Sound.MOVE, touch.seat)

    def tick(self) -> None:
        self.done(self.view())

    def view(self) -> Clapping:
        level = min(1, self._claps.total() / (CLAPS_EACH * len(self.seats)))
        claps = tuple(self._claps[seat] for seat in self.seats)
        return Clapping(self.seats, self._since, APPLAUSE, claps, level)


class Vote(Crowd[list[int]]):
    """Each taps their own marker round and holds. Gives the seats with the most votes, if any."""

    def __init__(self, seats: tuple[int, ...]) -> None:
        super().__init__(seats)
        self._ballots = {seat: Ballot(seat, self._after(seat)) for seat in seats}
        self._still_down: set[int] = set()
        """Voters whose hold has cast their vote, and may yet become a pause."""

    def begin(self) -> None:
        for seat, ballot in self._ballots.items():
            cast = ballot.cast and seat not in self._still_down
            self._ballots[seat] = Ballot(seat, ballot.candidate, cast)
        self._still_down.clear()
        self._since = self.room.now
        self._closes = self._since + (TIME_TO_VOTE if self.lit() else LAST_LOOK)
        self._plan()

    def pressed(self, touch: Touch) -> None:
        ballot = self._ballots[touch.seat]
        if touch.down:
            self._ballots[touch.seat] = replace(ballot, holding_since=touch.t)
        elif ballot.holding_since is not None:
            self._ballots[touch.seat] = Ballot(touch.seat, self._after(ballot.candidate))
            self.room.cue(Sound.MOVE)
        self._still_down.discard(touch.seat)
        self._plan()

    def tick(self) -> None:
        now = self.room.now
        for ballot in list(self._ballots.values()):
            if ballot.holding_since is not None and ballot.holding_since + HOLD <= now:
                self._ballots[ballot.voter] = Ballot(ballot.voter, ballot.candidate, cast=True)
                self._still_down.add(ballot.voter)
                self.room.cue(Sound.CONFIRM, ballot.voter)
        if now < self._closes:
            if not self.lit():
                self._closes = min(self._closes, now + LAST_LOOK)
        elif self.room.pads.pair:
            self._closes = now + LOOK_AGAIN
        else:
            votes = Counter(b.candidate for b in self._ballots.values() if b.cast)
            return self.done([s for s in self.seats if votes[s] == max(votes.values(), default=1)])
        return self._plan()

    def lit(self) -> frozenset[int]:
        """Those whose vote is still awaited. A pad that is out of order holds nobody up."""
        awaited = (seat for seat, ballot in self._ballots.items() if not ballot.cast)
        return frozenset(filter(self.room.pads.working, awaited))

    def private_ask(self, seat: int) -> Ask | None:
        if seat not in self.seats or self.room.is_bot(seat):
            return None
        names = {each: Option(str(each), self.room.name(each), seat=each) for each in self.seats}
        choices = (Choice(name, partial(self._cast, seat, each)) for each, name in names.items())
        ballot = self._ballots[seat]
        picked = self.seats.index(ballot.candidate) if ballot.cast else -1
        return Ask("", tuple(choices), seat=seat, start=picked)

    def _cast(self, voter: int, candidate: int) -> None:
        self._ballots[voter] = Ballot(voter, candidate, cast=True)
        self.room.cue(Sound.CONFIRM, voter)
        self.tick()

    def view(self) -> Voting:
        return Voting(self.seats, tuple(self._ballots.values()), self._since, TIME_TO_VOTE)

    def own_menu(self) -> Menu:
        return Menu("", (Option("vote", Text("Tap to move, hold to vote")),), "hold")

    def _after(self, seat: int) -> int:
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]

    def _plan(self) -> None:
        if self.lit():  # somebody may have taken their vote back
            self._closes = max(self._closes, self._since + TIME_TO_VOTE)
        holds = (b.holding_since for b in self._ballots.values())
        self._due = min([self._closes, *(t + HOLD for t in holds if t is not None)])
