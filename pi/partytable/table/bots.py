"""Players made of code. They watch the views and press pads, and are refereed like anyone."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from partytable.signals.events import MS, SECOND
from partytable.table.views.view import HOLD, Menu, Strength, View

TAP = 60 * MS
THINKING, BETWEEN_TAPS = 1300 * MS, 250 * MS
AFTER_LISTENING = 700 * MS
GUESSING = 1 * SECOND, 5 * SECOND
"""How long a bot that does not know the game waits between slaps."""


@dataclass(frozen=True)
class Skill:
    reaction_ms: float
    """The median. Reactions are log-normal, as people's are."""
    notices: float
    """The share of chances that it sees without a hint."""
    slips: float
    """The share of false alarms that it falls for."""
    knows: float
    """The share of questions that it gets right."""
    spread: float = 0.2


SKILLS: dict[Strength, Skill] = {
    "sleepy": Skill(1300, notices=0.7, slips=0.04, knows=0.3),
    "steady": Skill(800, notices=0.92, slips=0.02, knows=0.55),
    "sharp": Skill(480, notices=1.0, slips=0.005, knows=0.85),
}


@dataclass(frozen=True)
class Push:
    seat: int
    t: int
    duration: int


class Bot:
    """It picks at random from its own menus, and slaps now and then where there is none.

    That finishes most games. A game's own bot overrides ``watch``, ``shown`` and ``choose``.
    """

    simulated_as: Strength = "steady"
    """How well the guests of ``partytable simulate`` play."""

    def __init__(self, seat: int, skill: Skill, rng: Random) -> None:
        self.seat, self.skill, self.rng = seat, skill, rng
        self.due: int | None = None
        """When it presses next."""
        self.view: View | None = None
        self.hand_free = 0
        self._wanted: tuple[int, int] | None = None
        """The state of the table, and the option that it chose for it."""
        self._guessing = False

    # What a game's bot may override

    def watch(self, view: View, now: int) -> None:
        """A new view of the game, with no menu for this bot. ``self.view`` is the one before."""
        self._guessing = view.menu is None
        if not self._guessing:
            self.due = None
        elif self.due is None:
            self.due = max(now + self.rng.randint(*GUESSING), self.hand_free)

    def shown(self, t: int) -> None:
        """A view that the game timed has reached the screen."""

    def has_menu(self, view: View, menu: Menu) -> bool:
        return menu.seat in (self.seat, None)

    def choose(self, view: View, menu: Menu) -> int:
        """The index of the option that it wants."""
        return self.rng.randrange(len(menu.options))

    def thinking(self, view: View) -> int:
        return THINKING

    def at_the_dreidel(self, view: View) -> bool:
        """Whether a guest would now spin the wired dreidel instead of pressing the pad."""
        return False

    def react(self, t: int) -> None:
        """Slap a reaction time after ``t``."""
        delay = self.skill.reaction_ms * self.rng.lognormvariate(0, self.skill.spread)
        self.due = max(t + round(delay * MS), self.hand_free)

    # What the table calls

    def see(self, view: View, now: int) -> None:
        menu = view.menu
        if not (view.game and view.can_pause):
            self.due = self._wanted = None
        elif menu is None or not self.has_menu(view, menu):
            if self._wanted:
                self.due = self._wanted = None
            self.watch(view, now)
        elif self._wanted is None or self._wanted[0] != view.state:
            self._wanted = view.state, self.choose(view, menu)
            self.due = max(now + self.thinking(view), self.hand_free)
        if self._wanted and view.listening:
            self.due = None
        elif self._wanted and self.due is None:
            self.due = max(now + AFTER_LISTENING, self.hand_free)
        self.view = view

    def act(self) -> Push:
        """Call it when ``due``."""
        assert self.view and self.due is not None
        menu, t, self.due = self.view.menu, self.due, None
        if menu is None or self._wanted is None:
            push = Push(self.seat, t, TAP)
            if self._guessing:
                self.due = t + self.rng.randint(*GUESSING)
        else:
            holds = menu.gesture != "slap" and menu.cursor == self._wanted[1]
            push = Push(self.seat, t, HOLD + 2 * TAP if holds else TAP)
            self.due = t + push.duration + BETWEEN_TAPS
        self.hand_free = t + push.duration + TAP
        return push


class Bots:
    """Every bot at the table. Each becomes the bot of whichever game is on."""

    def __init__(self, kinds: Mapping[str, type[Bot]], rng: Random) -> None:
        self._kinds, self._rng = kinds, rng
        self._kind = Bot
        self.by_seat: dict[int, Bot] = {}

    def add(self, seat: int, skill: Skill) -> None:
        self.by_seat[seat] = self._kind(seat, skill, Random(self._rng.getrandbits(64)))

    def seat_as_in(self, view: View) -> None:
        """Come and go as the view's seats say."""
        wanted = {seat.number: SKILLS[seat.bot] for seat in view.seats if seat.bot}
        self.by_seat = {n: bot for n, bot in self.by_seat.items() if wanted.get(n) == bot.skill}
        for seat in sorted(wanted.keys() - self.by_seat.keys()):
            self.add(seat, wanted[seat])

    def see(self, view: View, now: int) -> None:
        if (kind := self._kinds.get(view.game, self._kind)) is not self._kind:
            self._kind = kind
            self.by_seat = {n: kind(n, bot.skill, bot.rng) for n, bot in self.by_seat.items()}
        for bot in self.by_seat.values():
            bot.see(view, now)

    def shown(self, t: int) -> None:
        for bot in self.by_seat.values():
            bot.shown(t)

    @property
    def deadline(self) -> int | None:
        return min((bot.due for bot in self.by_seat.values() if bot.due is not None), default=None)

    def act(self, now: int) -> list[Push]:
        return [
            bot.act() for bot in self.by_seat.values() if bot.due is not None and bot.due <= now
        ]
