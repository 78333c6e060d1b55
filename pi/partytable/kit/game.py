"""The description of a game that is made of the kit."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from partytable.kit.announcer import KitAnnouncer
from partytable.kit.bot import KitBot
from partytable.table.announcing import Announcer
from partytable.table.bots import Bot
from partytable.table.game import Game
from partytable.table.layout import SEATS
from partytable.table.room import Room


def show_of(module: str) -> Callable[[], object]:
    """A game's ``show``: the SHOW of this module, which is imported only once it is to be drawn."""
    return lambda: import_module(module).SHOW


_KITS_OWN = show_of("partytable.kit.painters.screen")


@dataclass(frozen=True, kw_only=True)
class KitGame(Game):
    """A Game that has the kit's picture, voice and bot, unless it names its own."""

    most: int = SEATS
    deal: Callable[[Room, tuple[int, ...]], object] = lambda room, seats: {}
    bot: type[Bot] = KitBot
    announcer: type[Announcer] = KitAnnouncer
    show: Callable[[], object] | None = _KITS_OWN
