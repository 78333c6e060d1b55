"""What Quiz Night shows, and its own sounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from partytable.api import GameSound
from partytable.api.kit import KitScreen

NEXT_QUESTION = GameSound("quiz/next", ">>")
TIME_UP = GameSound("quiz/time-up", "a.a")
RISING = GameSound("quiz/rising", ">>>>aa")
SOUNDS = (NEXT_QUESTION, TIME_UP, RISING)

Step = Literal["title", "standings", "stakes", "ready", "open", "answering", "judging", "result"]


@dataclass(frozen=True, kw_only=True)
class QuizScreen(KitScreen):
    """Its mappings are by seat."""

    step: Step
    step_since: int
    worth: int
    held: bool = False
    """The quizmaster holds the clock."""
    order: tuple[int, ...] = ()
    """The seats that have buzzed for this question, the earliest first."""
    gains: Mapping[int, int] = field(default_factory=dict, hash=False)
    """On this question or, in the standings, in the last round."""
    picks: Mapping[int, int] = field(default_factory=dict, hash=False)
    """Once the answer shows, the place of each seat's choice."""
    right_choices: tuple[int, ...] = ()
