"""The screen of Gelt Galore."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Literal

from partytable.api import CardFace as CardFace
from partytable.api import OwnWords as OwnWords
from partytable.api import Screen
from partytable.signals.events import Face


@dataclass(frozen=True)
class Purse:
    """What one player holds."""

    seat: int
    treats: int
    perks: tuple[tuple[str, int], ...] = ()
    """``latke``, ``sufganiyah``, ``olive-feta`` or ``goody``, with counts."""
    cards: tuple[tuple[str, int], ...] = ()
    """Trivia decks, with the cards won."""
    present: tuple[int, bool] | None = None
    """The seat that brought it, and whether it is still wrapped."""
    score: int | None = None
    absent: Literal["", "away", "arriving"] = ""
    """They have stepped out, or wait for the next night."""


@dataclass(frozen=True)
class Gain:
    """Something on its way. A seat of None is the bank."""

    item: str
    """``treat``, ``present`` or a Perk."""
    count: int
    source: int | None
    taker: int | None
    since: int


@dataclass(frozen=True)
class Dreidel:
    """Before, during and after a spin."""

    state: Literal["waiting", "spinning", "landed"]
    since: int
    face: Face | None = None
    """Set once it has landed."""
    legend: tuple[tuple[Face, str], ...] = ()
    """What each face means this round: a deck's title, or a Shakeup's action."""


@dataclass(frozen=True)
class Doubting:
    """An answer has been given, and ``seats`` may slap to doubt it."""

    seats: tuple[int, ...]
    since: int
    lasts: int
    first: int | None = None
    """The earliest to slap, while their pad is still down."""


@dataclass(frozen=True)
class Clapping:
    seats: tuple[int, ...]
    since: int
    lasts: int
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
class Voting:
    seats: tuple[int, ...]
    """They vote, and can be voted for."""
    ballots: tuple[Ballot, ...]
    since: int
    lasts: int


CrowdView = Doubting | Clapping | Voting


@dataclass(frozen=True)
class GeltTable(Screen):
    purses: tuple[Purse, ...]
    night: int
    """1 to 8: this many candles burn."""
    shakeup: bool
    """The Shamash Shakeup, halfway through the nights."""
    night_since: int
    turn: int
    judge: int
    headline: str
    centre: Dreidel | CardFace | None
    """None while the night's candles are lit, or while a Perk or swap is chosen from the menu."""
    detail: str = ""
    gains: tuple[Gain, ...] = ()
    """From the last move."""
    lighting: bool = False
    """A new night begins: the menorah has the stage."""
    nights: int = 8
    about: int | None = None
    """The seat that the headline speaks to. None is the spinner."""
    crowd: CrowdView | None = None
    """What everyone does at once, under party rules."""
    doubter: int | None = None
    upcoming: tuple[CardFace, ...] = ()
    """The cards that this spin may bring, without their answers. Never drawn."""

    def for_phones(self) -> Mapping[str, object]:
        return {
            "night": self.night,
            "nights": self.nights,
            "doubter": self.doubter,
            "crowd": self.crowd and type(self.crowd).__name__.lower(),
            "shakeup": self.shakeup,
            "turn": self.turn,
            "scores": [{"seat": purse.seat, "score": purse.score} for purse in self.purses],
            "card": asdict(self.centre) if isinstance(self.centre, CardFace) else None,
        }
