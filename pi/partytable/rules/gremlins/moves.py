"""The header and the moves of a Gremlins record."""

from typing import Annotated

from msgspec import Meta

from partytable.rules.core import Count, Header, Metadata, Move, PlayerNumber
from partytable.rules.gremlins.cards import BOX, Cards
from partytable.rules.roster import ComingOrGoing


class GremlinsHeader(Header, frozen=True):
    decks: tuple[Cards, ...] = ()
    """Top card first."""
    all_at_once: bool = False
    real_deck: bool = False


# With cards that the table deals


class FlipCard(Move, tag="flip", frozen=True):
    pass


class SlapPile(Move, tag="slap", frozen=True):
    seat: PlayerNumber
    at: PlayerNumber | None = None
    """Whose pile or, all at once, which of the five."""
    us: Metadata[int | None] = None
    """Microseconds after the card appeared."""


class Pass(Move, tag="pass", frozen=True):
    pass


GremlinsMove = FlipCard | SlapPile | Pass | ComingOrGoing


# With a real deck


class RaceRun(Move, tag="race", frozen=True):
    order: tuple[PlayerNumber, ...]
    us: Metadata[tuple[Count, ...]] = ()
    """Each slap's microseconds after the earliest."""


class WrongSlap(Move, tag="wrong", frozen=True):
    seat: PlayerNumber


class Sunrise(Move, tag="sunrise", frozen=True):
    pass


class DeckCount(Move, tag="count", frozen=True):
    seat: PlayerNumber
    cards: Annotated[int, Meta(ge=0, le=BOX)]


class MultiplyCount(Move, tag="multiply", frozen=True):
    seat: PlayerNumber
    cards: Count


RealDeckMove = RaceRun | WrongSlap | Sunrise | DeckCount | MultiplyCount | ComingOrGoing
