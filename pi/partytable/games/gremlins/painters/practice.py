"""The practice slap: two cards, and a tick for each guest who has slapped at the match."""

from dataclasses import replace

from partytable.api import View
from partytable.api.drawing import Box, Canvas, headline, menus, theme, widgets
from partytable.games.gremlins.painters import cards, plates
from partytable.games.gremlins.painters.table import sky
from partytable.games.gremlins.views import Practice


def paint(c: Canvas, view: View, practice: Practice, body: Box) -> None:
    sky(c, 0)
    body = menus.strip(c, view, body)
    detail, body = widgets.title(c, practice.headline, body).cut_top(66, gap=30)
    c.text(practice.detail, detail, headline(theme.BODY))
    cells, body = plates.rows(c, practice.hands, body)
    room = body.cut_bottom(50)[1]
    wide = min(340, room.h / cards.TALL)
    pair = "g1", "g1" if practice.matching else "g3"
    for card, cell in zip(pair, room.columns(2, 90, most=wide), strict=True):
        box = cell.at_most(h=wide * cards.TALL)
        if practice.matching:
            cards.halo(c, box)
        cards.face(c, card, box)
    for hand in practice.hands:
        cell = cells[hand.seat]
        plates.paint(c, plates.player(view, replace(hand, slapped=False)), False, cell)
        if hand.slapped and practice.matching:
            c.art("tick", Box.around((cell.right - 4, cell.y - 2), 62))
