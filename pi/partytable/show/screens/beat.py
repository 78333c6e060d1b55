"""The flashing pad by which the TV's delay is measured."""

from partytable.show import backdrops, theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas
from partytable.table.views.evening import Beat
from partytable.table.views.view import View


def paint(c: Canvas, view: View, screen: Beat, body: Box) -> None:
    backdrops.town(c)
    body = widgets.title(c, screen.title, body)
    body = widgets.paragraph(c, (screen.instruction,), body, 150)
    count, picture = body.cut_bottom(60, gap=20)
    c.slab(count.at_most(screen.wanted * 34 + 40), theme.NIGHT, 30)
    for n, cell in enumerate(count.columns(screen.wanted, 12, most=22)):
        widgets.dots(c, cell, 1, 0 if n < screen.taps else -1)
    disc = picture.at_most(400, 400)
    c.panel(disc, theme.GOLD if screen.flash else theme.DUSK, radius=200)
    widgets.pad(c, None, disc.inset(70), down=bool(screen.flash))
    c.prepare("pad-down", disc.inset(70))
