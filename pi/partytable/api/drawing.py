"""All that a game's painters may import from the show."""

from partytable.kit.painters import crowd, dreidel, polls, races
from partytable.kit.painters import screen as kit_screen
from partytable.show import (
    backdrops,
    footer,
    icons,
    menus,
    motion,
    theme,
    trivia_card,
    widgets,
)
from partytable.show.box import Box, Point
from partytable.show.canvas import Canvas, part
from partytable.show.game import GameShow, LessonPainter
from partytable.show.theme import Style, headline

__all__ = [
    "Box",
    "Canvas",
    "GameShow",
    "LessonPainter",
    "Point",
    "Style",
    "backdrops",
    "crowd",
    "dreidel",
    "footer",
    "headline",
    "icons",
    "kit_screen",
    "menus",
    "motion",
    "part",
    "polls",
    "races",
    "theme",
    "trivia_card",
    "widgets",
]
