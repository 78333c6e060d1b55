"""Choices: tap to move, hold to confirm. The footer says whose pad acts."""

import math

from partytable.show import icons, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.theme import (
    BODY,
    DUSK,
    GOLD,
    INK,
    LARGE,
    PAPER,
    SMALL,
    Style,
    headline,
    pale,
)
from partytable.table.views.view import HOLD, Menu, Option, View

ROW = 100
"""Room for two lines of the smallest text."""
GAP = 18


def choices(view: View) -> Menu | None:
    """The view's menu, if it has options to draw; the footer draws a plain slap or hold."""
    menu = view.menu
    return menu if menu and menu.gesture == "choose" and menu.options else None


def cursor(c: Canvas, menu: Menu, box: Box, radius: float = 28) -> None:
    """Marks the option under the cursor by shape as well as colour, and shows a hold filling."""
    widgets.spotlight(c, box, radius)
    c.panel(box, GOLD, radius)
    if share := widgets.held(c, menu.holding_since, HOLD):
        inside = box.inset(5)
        c.slab(inside.cut_left(max(2 * radius, inside.w * share))[0], pale(GOLD), radius - 5)


def hold_ring(c: Canvas, menu: Menu, box: Box) -> None:
    if menu.holding_since is None:
        widgets.pointer(c, box.inset(4), colour=PAPER)
    else:
        widgets.ring(c, box, widgets.held(c, menu.holding_since, HOLD))


@part
def button(c: Canvas, menu: Menu, index: int, box: Box, quoted: bool = False) -> None:
    option, chosen = menu.options[index], index == menu.cursor
    c.target(option.key, box)
    if chosen:
        cursor(c, menu, box)
        hold_ring(c, menu, Box.around((box.x + 2, box.cy), 58))
    else:
        c.panel(box, PAPER)
    room = box.inset(20, 5).cut_left(14)[1]
    if option.seat is not None or option.icon:
        mark, room = room.cut_left(min(room.h - 12, room.w * 0.24), gap=14)
        _mark(c, option, mark.at_most(h=mark.w))
    if option.value:
        style = Style(40, PAPER)
        spare = room.w - c.measure(option.label, Style(BODY))[0] - 16
        widest = room.cut_right(max(spare, room.w * 0.45))[0].inset(16, 0)
        w, h = c.measure(option.value, style, widest)
        tag, room = room.cut_right(w + 32, gap=12)
        c.slab(tag.at_most(h=h + 12), INK if chosen else DUSK, 24)
        c.text(option.value, widest, style, "right")
    plain = not (option.value or option.icon or option.seat is not None)
    style = Style(
        LARGE if quoted and _are_short(c, menu, room) else BODY,
        quoted=quoted or option.seat is not None,
    )
    c.text(option.label, room, style, "centre" if plain and not _is_list(menu, box) else "left")


@part
def tile(
    c: Canvas,
    menu: Menu,
    index: int,
    box: Box,
    cast: tuple[str, str, str] | None = None,
    colour: str = DUSK,
) -> None:
    """An option as a large picture with its label beneath."""
    option = menu.options[index]
    c.target(option.key, box)
    if index == menu.cursor:
        cursor(c, menu, box, radius=36)
    else:
        c.panel(box, PAPER, radius=36)
    label, picture = box.inset(18).cut_bottom(136 if c.narrow and box.h > 320 else 92)
    c.slab(picture, colour, 22)
    if cast:
        icons.cast(c, cast, picture.inset(12))
    else:
        _mark(c, option, picture.inset(22))
    if option.value:
        widgets.pill(c, option.value, picture.cut_bottom(64)[0].moved(0, 12))
    c.text(
        option.label, label.moved(0, 6).inset(14, 0), Style(LARGE, quoted=option.seat is not None)
    )
    if index == menu.cursor:
        hold_ring(c, menu, Box.around((box.x + 2, label.cy), 66))


def _are_short(c: Canvas, menu: Menu, room: Box) -> bool:
    """All answers grow or none does, so that size gives no hint."""
    return all(c.measure(option.label, Style(LARGE))[0] <= room.w for option in menu.options)


def _is_list(menu: Menu, box: Box) -> bool:
    """Wide rows line up on the left, where some have more than a label."""
    return box.w > 560 and any(o.value or o.icon or o.seat is not None for o in menu.options)


def _mark(c: Canvas, option: Option, box: Box) -> None:
    if option.seat is not None:
        widgets.badge(c, option.seat, box)
    else:
        icons.icon(c, option.icon, box)


def grid(
    c: Canvas, menu: Menu, box: Box, across: int, first: int = 0, quoted: bool = False
) -> None:
    """The options from `first` on. Those that do not fit come up as the cursor reaches them."""
    count = len(menu.options) - first
    fits = across * max(1, int((box.h + GAP + 1) // (ROW + GAP)))
    pages = math.ceil(count / fits)
    page = max(0, menu.cursor - first) // fits
    if pages > 1:
        more, box = box.cut_right(44, gap=8)
        for n, cell in enumerate(more.rows(pages, 4, most=26)):
            widgets.dots(c, cell, 1, 0 if n == page else -1)
    cells = box.grid(min(count, fits), across, GAP + 4 * (box.h > 400), (1e9, ROW + 12))
    shown = range(first + page * fits, len(menu.options))
    # The cursor's rim and pointer reach over its neighbours, so it is drawn last.
    for index, cell in sorted(zip(shown, cells, strict=False), key=lambda at: at[0] == menu.cursor):
        button(c, menu, index, cell, quoted)


def height(count: int, across: int, most_rows: int) -> float:
    return min(most_rows, math.ceil(count / across)) * (ROW + GAP) - GAP


def strip(c: Canvas, view: View, body: Box, most_rows: int = 1, titled: bool = True) -> Box:
    """Draws any choices along the foot of the box, and returns the room above them."""
    menu = choices(view)
    if menu is None:
        return body
    count = len(menu.options)
    across = columns(c, menu, body.w, most_rows)
    row, body = body.cut_bottom(height(count, across, most_rows), gap=GAP + 4)
    grid(c, menu, row.inset(28, 0).moved(0, -4).at_most(across * 480), across)
    if menu.title and titled:
        line, body = body.cut_bottom(50, gap=6)
        c.text(menu.title, line.moved(0, 6), headline(40))
    return body


@part
def columns(c: Canvas, menu: Menu, wide: float, most_rows: int) -> int:
    """As many as leave each label room for its words, in rows of even length."""
    needed = max(
        max(c.measure(o.label, Style(SMALL))[0] * 0.62, 170)
        + (90 if o.icon or o.seat is not None else 0)
        + (min(200, c.measure(o.value, Style(SMALL))[0] + 44) if o.value else 0)
        for o in menu.options
    )
    count = len(menu.options)
    across = max(1, min(count, int(wide // min(wide / 2, needed + 70))))
    rows = math.ceil(count / across)
    return math.ceil(count / rows) if rows <= most_rows else across
