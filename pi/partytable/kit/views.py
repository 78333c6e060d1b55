"""The screen of a game that is made of the kit."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Literal

from partytable.signals.events import MS, SECOND, Face
from partytable.table.views.cards import CardFace
from partytable.table.views.view import Screen
from partytable.text import Text, duration


@dataclass(frozen=True)
class Dreidel:
    """Before, during and after a spin."""

    state: Literal["waiting", "spinning", "landed"]
    since: int
    face: Face | None = None
    """Set once it has landed."""
    legend: tuple[tuple[Face, str], ...] = ()
    """What each face means."""


@dataclass(frozen=True)
class Slap:
    seat: int
    after: int
    """Nanoseconds since the card appeared or, with a real deck, since the first slap."""
    won: bool
    head_start: int = 0


@dataclass(frozen=True)
class Race:
    slaps: tuple[Slap, ...]
    """In their decided order. Late ones are added as they come."""
    margin: str
    """Between the first two, such as "12 ms" or "340 µs". Empty if there is none to tell."""
    photo_finish: bool
    """It was close: show the timeline."""
    head_start_decided: bool
    since: int
    dead_heat: bool = False
    """Nobody can know which of the first two was first, so the game's own rule chose."""
    rounded: bool = False
    """A USB device took part, so the times are only as fine as its reports."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(slap.seat for slap in self.slaps if slap.won)

    def behind(self, slap: Slap) -> int:
        """How long after the first it counts."""
        first = self.slaps[0]
        return (slap.after - slap.head_start) - (first.after - first.head_start)

    def in_words(self, ns: int) -> str:
        return whole_milliseconds(ns) if self.rounded else duration(ns)

    def gap(self, slap: Slap) -> str:
        if slap is self.slaps[0]:
            return Text("First")
        behind = abs(self.behind(slap))
        return Text("+{gap}", gap=self.in_words(behind)) if behind else Text("Level")


def whole_milliseconds(ns: int) -> Text:
    return Text("{ms} ms", ms=round(ns / MS)) if ns < SECOND else duration(ns)


@dataclass(frozen=True)
class CrowdView:
    """What ``seats`` all do at once, against the clock."""

    seats: tuple[int, ...]
    since: int
    lasts: int
    held_at: int | None = field(default=None, kw_only=True)
    """Since when the clock has been held."""


@dataclass(frozen=True)
class Buzzing(CrowdView):
    """They may slap, and the earliest wins."""

    first: int | None = None
    """The earliest to slap, while their pad is still down."""
    locked: tuple[int, ...] = ()
    """In a BuzzerRace, those who pressed too early or are drumming."""
    race: Race | None = None
    """In a BuzzerRace, the order so far."""


@dataclass(frozen=True)
class Polling(CrowdView):
    """They all answer. It tells who has, but never what they picked."""

    answered: tuple[int, ...] = ()
    choices: tuple[str, ...] = ()
    """Empty in a show of hands."""
    light: int | None = None
    """The place of the choice that a slap would pick now."""
    lap: int = 0
    """Of the light, from 1."""


@dataclass(frozen=True)
class Clapping(CrowdView):
    claps: tuple[int, ...]
    """By each of ``seats``."""
    level: float
    """From 0 to 1."""


@dataclass(frozen=True)
class Ballot:
    voter: int
    candidate: int
    cast: bool = False
    holding_since: int | None = None


@dataclass(frozen=True)
class Voting(CrowdView):
    """They vote, and can be voted for."""

    ballots: tuple[Ballot, ...]


@dataclass(frozen=True)
class ScoreLine:
    seat: int
    score: int | None
    absent: str = ""
    """Why they are not playing just now, in words."""


@dataclass(frozen=True)
class Gain:
    """Something on its way. A seat of None is the bank."""

    item: str
    """The name of its icon or drawing."""
    count: int
    source: int | None
    taker: int | None
    since: int


@dataclass(frozen=True, kw_only=True)
class KitScreen(Screen):
    """A scoreboard, a headline, and a card, a dreidel or a menu in the middle."""

    headline: str
    detail: str = ""
    centre: Dreidel | CardFace | None = None
    crowd: CrowdView | None = None
    """What everyone does at once."""
    turn: int | None = None
    """The seat whose turn it is."""
    about: int | None = None
    """The seat that the headline speaks to. None is ``turn``."""
    scores: tuple[ScoreLine, ...] = ()
    flights: tuple[Gain, ...] = ()
    round: int = 0
    """From 1, in a game that has ``rounds``."""
    rounds: int = 0
    caption: str = ""
    """The round in words."""
    upcoming: tuple[CardFace, ...] = ()
    """Cards that may come next, without their answers, for the announcer. Never drawn."""
    recap: CardFace | None = None
    """The last card, whose answer and fact stay under the dreidel so that nobody waits for them."""
    newcomers: frozenset[int] = frozenset()
    """The seats of those who have not played this game before, or who came late."""

    @property
    def card(self) -> CardFace | None:
        return self.centre if isinstance(self.centre, CardFace) else None

    @property
    def card_sound(self) -> str:
        card, crowd = self.card, self.crowd
        if card is None or card.interrupted or card.answer is not None or card.right is not None:
            return ""
        has_buzzed = isinstance(crowd, Buzzing) and (crowd.first is not None or crowd.race)
        return "" if has_buzzed else card.sound

    @property
    def addressed(self) -> int | None:
        return self.turn if self.about is None else self.about

    @property
    def race(self) -> Race | None:
        return self.crowd.race if isinstance(self.crowd, Buzzing) else None

    def for_phones(self) -> Mapping[str, object]:
        race = self.race
        return {
            "caption": self.caption,
            "token": None,  # a drawing that stands for a round
            "round": self.round,
            "rounds": self.rounds,
            "turn": self.turn,
            "addressed": self.addressed,
            "scores": [asdict(line) for line in self.scores],
            "card": self.card and asdict(self.card),
            "race": race and [{"seat": slap.seat, "gap": race.gap(slap)} for slap in race.slaps],
        }
