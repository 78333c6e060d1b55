"""The game itself: purses down the side, the menorah above, and the turn in the middle."""

from dataclasses import replace

from partytable.api import Text, View
from partytable.api.drawing import (
    Box,
    Canvas,
    Style,
    backdrops,
    headline,
    icons,
    kit_screen,
    menus,
    part,
    theme,
    widgets,
)
from partytable.games.gelt.painters import menorah, purses
from partytable.games.gelt.views import GeltTable

_LIGHTING_SECONDS = 2.4


def paint(c: Canvas, view: View, table: GeltTable, body: Box) -> None:
    backdrops.room(c)
    if table.lighting:
        _lighting(c, table, menus.strip(c, view, body))
        return
    column, stage = body.cut_left(purses.width(c, table), gap=36)
    plates = purses.paint(c, view, table, column.inset(5, 0))
    header, stage = stage.cut_top(180, gap=24)
    words = replace(table, centre=None, purses=(), scores=(), flights=(), crowd=None, upcoming=())
    words = replace(words, detail=kit_screen.detail(view, table), recap=None)
    _header(c, words, None if table.crowd else table.addressed, header)
    middle = stage.cut_bottom(6)[1]
    if not kit_screen.centre(c, view, table, middle):
        _latest_gains(c, table, middle)
    kit_screen.fly(c, table.flights, plates, stage.centre)


def _lighting(c: Canvas, table: GeltTable, box: Box) -> None:
    words, box = box.cut_top(120)
    c.text(table.headline, words, headline(96, theme.GOLD))
    words, box = box.cut_top(64)
    c.text(table.detail, words, headline(theme.BODY))
    since = table.night_since
    t = menorah.PLACED if since is None else c.clock.progress(since, _LIGHTING_SECONDS)
    if table.shakeup:
        widgets.rays(c, Box.around((box.cx, box.y + box.h * 0.3), box.h * 0.7))
    menorah.paint(c, box, table.night, 1 if table.shakeup else t, c.clock.cycle(1))


@part
def _header(c: Canvas, table: GeltTable, seat: int | None, box: Box) -> None:
    c.panel(box, theme.NIGHT, radius=34)
    tracker, words = box.inset(22, 8).cut_right(220, gap=16)
    label, candles = tracker.cut_bottom(45, gap=-2)
    menorah.paint(c, candles, table.night)
    night = (
        Text("Shakeup!")
        if table.shakeup
        else Text("Night {night} of {nights}", night=table.night, nights=table.rounds)
    )
    c.text(night, label, Style(theme.SMALL, theme.GOLD))
    kit_screen.words(c, table.headline, table.detail, seat, words, wide=box.w > 1100)


def _latest_gains(c: Canvas, table: GeltTable, box: Box) -> None:
    """Between moves, the stage shows what has just changed hands."""
    items = list(dict.fromkeys(icons.drawing(gain.item) for gain in table.flights))
    present = next((purse.present for purse in table.purses if purse.seat == table.turn), None)
    items = items or ["bag" if present is None else "present" if present[1] else "present-open"]
    widgets.rays(c, box.at_most(box.h, box.w))
    for item, cell in zip(items, box.at_most(h=280).columns(len(items), 20, 280), strict=True):
        c.art(item, cell)
