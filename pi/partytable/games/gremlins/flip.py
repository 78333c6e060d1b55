"""One flipped card, from the moment it is laid until the next one."""

from dataclasses import dataclass, field

from partytable.api import SECOND, Arbiter, Race
from partytable.games.gremlins.head_starts import HeadStarts
from partytable.games.gremlins.views import Capture
from partytable.rules.gremlins.cards import Cards

GLOW = 3 * SECOND
"""A match that nobody has slapped by then lights up."""


@dataclass
class Flip:
    player: int
    onto: int
    pile: Cards
    """The pile that it was flipped onto, with the card, even if a Gizmo has burnt it at once."""
    multiply: int
    """The flips that would follow if this were no match: the true count would give one away."""
    laid: int
    chance: frozenset[int]
    """The piles that it opened."""
    arbiter: Arbiter
    starts: HeadStarts
    frozen: set[int]
    """The seats that were frozen when it was laid."""
    foreseen: bool
    """It follows a countdown. After a pause or an undo, guests even know the card."""
    follows_gizmo: bool
    shown: int | None = None
    heard: set[int] = field(default_factory=set)
    """The seats whose slaps have been acknowledged."""
    pending_freezes: dict[int, int] = field(default_factory=dict)
    """Seats that have frozen, and when that is to be shown."""
    glowing: bool = False
    thawed: bool = False
    wins: list[int] = field(default_factory=list)
    """When each winning slap was decided."""
    captures: list[Capture] = field(default_factory=list)
    race: Race | None = None
    summed_up: bool = False
    next_at: int | None = None
    """When the next card is due, once this one is done with."""

    @property
    def card(self) -> str:
        return self.pile[-1]

    @property
    def burnt(self) -> bool:
        return any(capture.taker is None for capture in self.captures)
