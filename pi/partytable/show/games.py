"""Each installed game's part of the show."""

import functools

from partytable import plugins
from partytable.show import backdrops
from partytable.show.game import GameShow, Painter
from partytable.table.game import Catalogue
from partytable.table.views.view import Screen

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
