"""The header and the moves of a Gelt Galore record."""

from typing import Annotated, Literal

from msgspec import Meta, field

from partytable.rules.core import Count, DreidelFace, Header, Join, Metadata, Move, PlayerNumber
from partytable.rules.gelt import pieces
from partytable.rules.roster import ComingOrGoing

Percent = Annotated[int, Meta(ge=0, le=100)]
TreatCount = Annotated[int, Meta(ge=1, le=10**9)]


class GeltHeader(Header, frozen=True):
    variant: Literal["tokens", "treats", "presents"] = "tokens"
    tater_tots: tuple[PlayerNumber, ...] = ()
    three_wrong: bool = False
    nights: Literal[8, 4] = 8
    party: bool = False
    bag: dict[str, Count] = field(
        default_factory=lambda: dict.fromkeys(pieces.DESIGNS, pieces.PERKS_OF_A_DESIGN)
    )
    sizes: dict[str, Count] = field(
        default_factory=lambda: dict.fromkeys(pieces.DECKS, pieces.CARDS_IN_A_DECK)
    )
    real_cards: Metadata[bool] = False
    seed: Metadata[int] = 0
    cards: Metadata[dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """Only from the first release, which dealt every deck in advance."""


# The moves of a turn. Their seat is the spinner's, unless a prompt pays somebody else.


class Spun(Move, tag="spin", frozen=True):
    face: DreidelFace
    entered: Metadata[bool] = False
    """A guest entered the face at their pad."""
    bot: Metadata[bool] = False
    seat: PlayerNumber | None = None


class Answer(Move, tag="answer", frozen=True):
    right: bool
    card: Metadata[str] = ""
    """A card's id or, where the table lacks its text, its tag's."""
    perk: str | None = None
    doubter: PlayerNumber | None = None
    stolen: bool = False
    seat: PlayerNumber | None = None


class Treat(Move, tag="treat", frozen=True):
    seat: PlayerNumber | None = None
    count: TreatCount | None = None


class Swap(Move, tag="swap", frozen=True):
    seat: PlayerNumber | None = None
    partner: PlayerNumber | None = field(default=None, name="with")
    give: str | None = None
    take: str | None = None


class Pick(Move, tag="pick", frozen=True):
    seat: PlayerNumber | None = None
    perk: str | None = None
    choice: Literal["unwrap", "keep", "swap"] | None = None
    partner: PlayerNumber | None = field(default=None, name="with")


class Done(Move, tag="done", frozen=True):
    card: Metadata[str] = ""
    applause: Metadata[Percent] = 0
    seat: PlayerNumber | None = None


TurnMove = Spun | Answer | Treat | Pick | Swap | Done


# Moves at any time


class Tots(Move, tag="tots", frozen=True):
    seat: PlayerNumber
    on: bool


class Give(Move, tag="give", frozen=True):
    seat: PlayerNumber
    count: TreatCount | None = None
    perk: str | None = None
    host: Metadata[bool] = False
    """The host's correction, and no card's doing."""


class Take(Move, tag="take", frozen=True):
    seat: PlayerNumber
    count: TreatCount | None = None
    perk: str | None = None
    host: Metadata[bool] = False


class Restock(Move, tag="restock", frozen=True):
    """The host has brought in more cards, so that this many can now be drawn from a deck."""

    deck: str
    count: Count


class LastNight(Move, tag="last-night", frozen=True):
    """The round in progress becomes the last."""


FromThePause = ComingOrGoing | LastNight
GeltMove = TurnMove | FromThePause | Join | Tots | Give | Take | Restock
