"""Cues: one-off events that become a sound and a lamp pattern."""

from dataclasses import dataclass
from enum import Enum


class Sound(Enum):
    """Each has a sound and a lamp pattern."""

    JOIN = "join"
    MOVE = "move"
    CONFIRM = "confirm"
    REFUSE = "refuse"
    WARNING = "warning"
    PAUSE = "pause"
    COUNT = "count"
    START = "start"
    TAKE = "take"
    """A slap won its race. That seat's lamp lights at once."""
    PHOTO_FINISH = "photo-finish"
    TURN = "turn"
    SPIN = "spin"
    LAND = "land"
    CARD = "card"
    REVEAL = "reveal"
    RIGHT = "right"
    WRONG = "wrong"
    SCAN = "scan"
    UNDO = "undo"
    AWARD = "award"
    VICTORY = "victory"


@dataclass(frozen=True)
class GameSound:
    """A sound of a game's own: ``GameSound("dice/roll")`` is that game's ``sounds/roll.wav``."""

    value: str
    lamps: str = "+"
    """A pattern, as in ``devices.lamps``."""


@dataclass(frozen=True)
class Cue:
    sound: Sound | GameSound
    t: int
    seats: tuple[int, ...] = ()
    """Whom it is about, if anyone."""
