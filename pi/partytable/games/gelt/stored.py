"""The notes that a saved game of Gelt Galore holds beside its record."""

from typing import Annotated

from msgspec import Meta, Struct

from partytable.api import Count
from partytable.decks.card import Cost, Reward
from partytable.rules.gelt.moves import Percent
from partytable.signals.events import Face


class PromptCard(Struct, frozen=True, omit_defaults=True):
    card: str = ""


class Owed(Struct, frozen=True):
    """The payout of a prompt, from its confirmation until all is paid."""

    turn: Count
    reward: Reward | Cost
    count: Annotated[int, Meta(ge=1, le=10**9)]
    players: tuple[Count, ...]
    card: PromptCard
    applause: Percent = 0


class Notes(Struct, frozen=True):
    """What the real world gave, by the number of the turn, so that it is never asked for twice."""

    faces: dict[int, Face] = {}
    scans: dict[int, str] = {}
    cards: dict[str, str] = {}
    """The ids of the cards dealt on screen, by "turn/deck"."""
    owed: Owed | None = None
