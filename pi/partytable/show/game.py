"""What a game brings to the show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from partytable.show.box import Box
from partytable.show.canvas import Canvas
from partytable.show.theme import DUSK
from partytable.table.views.view import Screen, View

Painter = Callable[[Canvas, View, Any, Box], None]
"""Draws a backdrop, then the screen (its third argument) and any menu of choices in the box."""

LessonPainter = Callable[[Canvas, Box, float], None]
"""Acts out a rule in the box, at a moment from 0 to 1. At 1 it must make sense as a still."""


@dataclass(frozen=True)
class GameShow:
    painters: Mapping[type[Screen], Painter]
    backdrop: Callable[[Canvas], None]
    """Behind the game's menus, lessons and results."""
    cast: tuple[str, str, str]
    """Drawings that stand for the game, the chief one in the middle."""
    colour: str = DUSK
    """Behind the cast, in the menu of games."""
    finale: Callable[[Canvas], None] | None = None
    """Another backdrop for the results."""
    lessons: Mapping[str, LessonPainter] = field(default_factory=dict)
    """By topic. For any other topic, the cast stands by."""
