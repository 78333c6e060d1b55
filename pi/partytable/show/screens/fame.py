"""The hall of fame."""

import math

from partytable.show import backdrops, menus, theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.podium import MEDALS
from partytable.show.theme import BODY, DUSK, PAPER, SMALL, Style, headline
from partytable.table.views.evening import Board, Fame
from partytable.table.views.view import View
from partytable.text import Text

_ABREAST = 3


def paint(c: Canvas, view: View, screen: Fame, body: Box) -> None:
    backdrops.town(c)
    title = Text("Hall of Fame")
    body = widgets.title(c, title, menus.strip(c, view, body))
    if not screen.boards:
        words, picture = body.at_most(h=560).cut_bottom(140)
        widgets.rays(c, picture.inset(-60))
        c.art("trophy", picture.inset(40))
        c.text(Text("Nobody yet. Play a game, and be the first!"), words, headline(theme.LARGE))
        return
    aside = c.measure(title, headline())[0] / 2 + 80
    for way in (-1, 1):
        c.art("trophy", Box.around((body.cx + way * aside, body.y - 68), 104))
    first = _ABREAST * c.clock.page("fame", math.ceil(len(screen.boards) / _ABREAST), 8)
    boards = screen.boards[first : first + _ABREAST]
    columns = body.at_most(h=660).columns(len(boards), 24, most=760)
    for n, (each, column) in enumerate(zip(boards, columns, strict=True)):
        board(c, each, widgets.rise(c, column, view.since, n * 0.08))


@part
def board(c: Canvas, shown: Board, box: Box) -> None:
    band, room = widgets.banded(c, box, DUSK, 96)
    c.text(shown.title, band.inset(20, 2), Style(BODY, PAPER))
    lines = room.inset(14, 10).rows(max(5, len(shown.rows)), 2)
    for place, (row, line) in enumerate(zip(shown.rows, lines, strict=False)):
        if place % 2:
            c.slab(line, theme.mix(PAPER, theme.PAPER_SHADE, 0.6), 18)
        medal, line = line.inset(8, 0).cut_left(56, gap=12)
        medal = medal.at_most(56, 56)
        c.panel(medal, MEDALS[place] if place < 3 else PAPER, 99, drop=0)
        c.text(str(place + 1), medal, Style(SMALL))
        style = Style(40, DUSK)
        wide = min(line.w * 0.5, c.measure(row.value, style)[0])
        value, line = line.cut_right(wide, gap=12)
        c.text(row.value, value, style, "right")
        c.text(row.label, line, Style(BODY, quoted=True), "left")
