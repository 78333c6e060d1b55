"""An undo goes back to just before a guest's last decision, and says which that was."""

from collections.abc import Callable, Sequence

from partytable.api import FACE_NAMES, Join, Leave, StepIn, StepOut, Text
from partytable.games.gelt.gains import PERK_NAMES
from partytable.rules.gelt.moves import (
    Answer,
    GeltMove,
    Give,
    LastNight,
    Pick,
    Restock,
    Spun,
    Swap,
    Take,
    Tots,
)


def from_the_pause(move: GeltMove) -> bool:
    """Such a move is no part of a turn, and is taken back by itself."""
    return isinstance(move, Leave | StepOut | StepIn | LastNight) or (
        isinstance(move, Give | Take) and move.host
    )


def moves_to_keep(
    moves: Sequence[GeltMove], is_bot: Callable[[int], bool], paying: bool
) -> int | None:
    """None where no guest has decided anything. ``paying``: a confirmed prompt is being paid out.

    A spin is luck and no decision, unless a guest entered its face. A prompt's whole payout is one
    decision. A bot's are passed over: it would only make them again, quicker than anyone can pause.
    """
    keep: int | None = None
    before_the_reward = 0
    bots_turn = False
    for earlier, move in enumerate(moves):
        match move:
            case Tots() | Join() | Restock():
                pass  # these come back by themselves
            case _ if from_the_pause(move):
                keep = earlier
            case Spun():
                bots_turn = move.bot
                if move.entered:
                    keep = earlier
            case Answer():
                if not bots_turn or (move.doubter is not None and not is_bot(move.doubter)):
                    keep = earlier
            case Pick() | Swap():
                if not (bots_turn if move.seat is None else is_bot(move.seat)):
                    keep = before_the_reward
            case _ if not bots_turn:
                keep = before_the_reward
        if isinstance(move, Spun | Answer) or from_the_pause(move):
            before_the_reward = earlier + 1
    if paying and not bots_turn and not from_the_pause(moves[-1]):
        return before_the_reward
    return keep


def label(
    move: GeltMove | None, waiting: str | None, spinner: str, name: Callable[[int], str]
) -> Text:
    """``move`` is the first that goes. ``waiting`` and ``spinner`` are as they were before it."""
    match move:
        case Give(host=True):
            return Text(
                "Take back the {item} given to {name}.", item=_item(move), name=name(move.seat)
            )
        case Take(host=True):
            return Text(
                "Return the {item} taken from {name}.", item=_item(move), name=name(move.seat)
            )
        case LastNight():
            return Text("Take back the call for the last night.")
        case Spun():
            return Text(
                "Take back {name}’s roll: {face}.", name=spinner, face=FACE_NAMES[move.face]
            )
        case Answer(right=True):
            return Text("Take back {name}’s right answer.", name=spinner)
        case Answer():
            return Text("Take back {name}’s wrong answer.", name=spinner)
    if waiting == "prompt":
        return Text("Take back what {name}’s Pot o’ Gelt card paid.", name=spinner)
    if waiting == "swap":
        return Text("Take back {name}’s swap.", name=spinner)
    return Text("Take back what {name} did with the present.", name=spinner)


def _item(move: Give | Take) -> str:
    return PERK_NAMES[move.perk] if move.perk in PERK_NAMES else Text("Treat")
