"""The screens around the games. Each module loads when it is first shown, for a quick launch."""

from importlib import import_module
from typing import cast

from partytable.show.game import Painter
from partytable.table.views import evening
from partytable.table.views.view import Screen

PAINTERS: dict[type[Screen], tuple[str, str]] = {
    evening.Lobby: ("lobby", "lobby"),
    evening.Attract: ("lobby", "attract"),
    evening.Page: ("pages", "page"),
    evening.HowTo: ("pages", "how_to"),
    evening.Fame: ("fame", "paint"),
    evening.Results: ("results", "paint"),
    evening.Ladder: ("results", "season"),
    evening.Ready: ("ready", "paint"),
    evening.Phone: ("host", "phone"),
    evening.Tagging: ("host", "tagging"),
    evening.Service: ("host", "service"),
    evening.Beat: ("host", "beat"),
}
"""For each kind of Screen, its module here and the function in it."""


def painter(kind: type[Screen]) -> Painter:
    module, function = PAINTERS[kind]
    return cast(Painter, getattr(import_module(f"{__name__}.{module}"), function))
