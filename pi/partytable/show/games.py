"""What a game brings to the show, and where each installed game's part is found."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from partytable import plugins
from partytable.show import backdrops
from partytable.show.box import Box
from partytable.show.canvas import Canvas
from partytable.show.theme import DUSK
from partytable.table.game import Catalogue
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


NO_GAME = GameShow(painters={}, backdrop=backdrops.town, cast=("g2", "logo", "g8"))
"""For the screens that belong to the table itself."""


@functools.lru_cache(maxsize=64)
def find(key: str) -> GameShow:
    game = plugins.installed().get(key)
    show = game.show() if game and game.show else None
    if not isinstance(show, GameShow | None):
        raise TypeError(f"the show of {key} is no GameShow")
    return show or NO_GAME


@functools.cache
def drawable() -> Catalogue:
    """The installed games, less any plug-in whose painters fail to load."""
    games, failed = plugins.installed(), []
    for game in games.values():
        try:
            if game.added:
                find(game.key)
        except Exception as error:
            plugins.report(game.key, error)
            failed.append(game.key)
    return Catalogue((games[key] for key in games if key not in failed), (*games.failures, *failed))


def painter(kind: type[Screen], game: str = "") -> Painter:
    """Games can share a kind of screen, so ``game`` is asked first."""
    for key in (game, *drawable()):
        if kind in find(key).painters:
            return find(key).painters[kind]
    raise LookupError(f"no game has a painter for {kind.__qualname__}")
