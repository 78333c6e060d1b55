"""How far an undo goes back, and the sentence that says so."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from partytable.api import Leave, Listed, Plural, StepIn, StepOut, Text
from partytable.rules.gremlins.moves import (
    DeckCount,
    FlipCard,
    GremlinsMove,
    MultiplyCount,
    RealDeckMove,
    SlapPile,
    Sunrise,
    WrongSlap,
)

Namer = Callable[[int], str]


class Undo(NamedTuple):
    keep: int | None
    """How many lines of the record stay, its header included."""
    label: str = ""


def of_dealt_game(moves: Sequence[GremlinsMove], name: Namer) -> Undo:
    """Back to before the card that was last won, or before a guest came or went."""
    takers: list[str] = []
    for line, move in reversed(list(enumerate(moves, 1))):
        if isinstance(move, SlapPile):
            takers.insert(0, name(move.seat))
        elif isinstance(move, FlipCard) and takers:
            return Undo(line, _piles_won(takers))
        elif isinstance(move, Leave | StepOut | StepIn):
            # A pile can be won after that, on the same card. Then only the win is taken back.
            if takers:
                return Undo(line + 1, _piles_won(takers))
            return Undo(line, _coming_or_going(move, name))
    return Undo(None)


def of_real_deck(moves: Sequence[RealDeckMove], name: Namer) -> Undo:
    """Back to before the last thing that the table was told. It cannot move real cards."""
    for line, move in reversed(list(enumerate(moves, 1))):
        match move:
            case Sunrise():
                return Undo(line, Text("Take back the last Sunrise."))
            case WrongSlap(seat):
                return Undo(line, Text("{name}’s slap was not wrong after all.", name=name(seat)))
            case DeckCount(seat, cards) | MultiplyCount(seat, cards):
                label = Text("Take back {name}’s count of {cards}.", name=name(seat), cards=cards)
                return Undo(line, label)
            case Leave() | StepOut() | StepIn():
                return Undo(line, _coming_or_going(move, name))
    return Undo(None)


def _piles_won(takers: Sequence[str]) -> Text:
    return Plural(
        "Take back the pile won by {names}.",
        "Take back the piles won by {names}.",
        len(takers),
        names=Listed(takers),
    )


def _coming_or_going(move: Leave | StepOut | StepIn, name: Namer) -> Text:
    if isinstance(move, Leave):
        return Text("Go back to before {name} left.", name=move.guest.get("name", name(move.seat)))
    if isinstance(move, StepOut):
        return Text("Go back to before {name} stepped out.", name=name(move.seat))
    return Text("Go back to before {name} returned.", name=name(move.seat))
