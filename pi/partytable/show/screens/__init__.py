"""The screens around the games."""

from partytable.show.games import Painter
from partytable.show.screens import fame, host, lobby, pages, ready, results
from partytable.table.views import evening
from partytable.table.views.view import Screen

PAINTERS: dict[type[Screen], Painter] = {
    evening.Lobby: lobby.lobby,
    evening.Attract: lobby.attract,
    evening.Page: pages.page,
    evening.HowTo: pages.how_to,
    evening.Fame: fame.paint,
    evening.Results: results.paint,
    evening.Ladder: results.season,
    evening.Ready: ready.paint,
    evening.Phone: host.phone,
    evening.Tagging: host.tagging,
    evening.Service: host.service,
    evening.Beat: host.beat,
}
