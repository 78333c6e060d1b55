"""The description of a game that is made of the kit."""

from collections.abc import Callable
from dataclasses import dataclass

from partytable.kit.announcer import KitAnnouncer
from partytable.kit.bot import KitBot
from partytable.table.announcing import Announcer
from partytable.table.bots import Bot
from partytable.table.game import Game
from partytable.table.layout import SEATS
from partytable.table.room import Room


def _show() -> object:
    from partytable.kit.painters.screen import SHOW

    return SHOW


@dataclass(frozen=True, kw_only=True)
class KitGame(Game):
    """A Game that has the kit's picture, voice and bot, unless it names its own."""

    most: int = SEATS
    deal: Callable[[Room, tuple[int, ...]], object] = lambda room, seats: {}
    bot: type[Bot] = KitBot
    announcer: type[Announcer] = KitAnnouncer
    show: Callable[[], object] | None = _show
