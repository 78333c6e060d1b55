"""The screens of Gremlins, and its own sounds, each with its lamp pattern."""

from dataclasses import dataclass
from typing import Literal

from partytable.api import GameSound, Race, Screen

FLIP = GameSound("gremlins/flip", "=")
"""Any card at all: neither its sound nor the lamps may tell a match."""
GLOW = GameSound("gremlins/glow", "a.a")
FREEZE = GameSound("gremlins/freeze", "s.")
BURN = GameSound("gremlins/burn", "oe")
SUNRISE = GameSound("gremlins/sunrise", ">>>>aa")
SOUNDS = (FLIP, GLOW, FREEZE, BURN, SUNRISE)


@dataclass(frozen=True)
class Hand:
    """A player."""

    seat: int
    deck: int | None
    """Cards in the deck, which is the running score, where the table knows."""
    frozen: bool = False
    wins: int = 0
    """Games won in a best of three."""
    away: bool = False
    slapped: bool = False
    """The slap was heard. That says nothing of whether it was right."""


@dataclass(frozen=True)
class Spot:
    """A Location with the pile on it."""

    seat: int | None
    """Whose it is. None where six to eight share the Locations."""
    location: int
    pile: int
    top: str | None
    """``g1`` to ``g10``, ``multiply``, ``gizmo`` or ``sunrise``."""
    under: str | None = None
    """The card below the top one. It must stay recognisable, since it can match."""
    glowing: bool = False

    @property
    def number(self) -> int:
        """What a Capture calls it."""
        return self.location if self.seat is None else self.seat


@dataclass(frozen=True)
class Capture:
    """A pile on its way from a Location to a deck, or, with no taker, out of the game."""

    source: int
    taker: int | None
    top: str
    cards: int
    since: int


@dataclass(frozen=True)
class GremlinsTable(Screen):
    spots: tuple[Spot, ...]
    players: tuple[Hand, ...]
    flipper: int | None
    """Who flipped last."""
    flipped_at: int
    headline: str
    detail: str = ""
    sunrises: int = 0
    multiply: int = 0
    """Flips that the last Multiply still calls for."""
    countdown: int | None = None
    """3, 2, 1 before play starts or resumes. Piles lie face down: ``top`` is None."""
    captures: tuple[Capture, ...] = ()
    """Since the last flip."""
    race: Race | None = None
    """Cleared by the next flip."""
    stage: str = ""
    """Such as "Heat 1" or "Game 2 of 3"."""
    shared_pile: int | None = None
    """Where the Locations are shared, which was last flipped onto."""

    @property
    def is_shared(self) -> bool:
        return self.spots[0].seat is None

    @property
    def newest(self) -> int | None:
        """The number of the spot with the card that was flipped last."""
        return self.shared_pile if self.is_shared else self.flipper


@dataclass(frozen=True)
class RealTable(Screen):
    """The guests flip a real deck."""

    phase: Literal["armed", "decided", "report", "count"]
    race: Race | None
    """The last race stays up until the next one."""
    headline: str
    detail: str = ""
    hands: tuple[Hand, ...] = ()
    sunrises: int = 0
    stage: str = ""


@dataclass(frozen=True)
class Practice(Screen):
    hands: tuple[Hand, ...]
    matching: bool
    headline: str
    detail: str = ""
