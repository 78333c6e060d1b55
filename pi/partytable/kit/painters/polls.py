"""The choices that everyone picks from, with the light that passes over them."""

from collections.abc import Collection, Mapping, Sequence

from partytable.show import theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.theme import Style

COLOURS = ("#3d8bff", "#ff8f2b", "#35c46a", "#ffd23c", "#ff7ac0", "#a566f5")
"""The first four are those of a Buzz! handset's buttons."""
GAP = 16


@part
def choices(
    c: Canvas,
    labels: Sequence[str],
    box: Box,
    across: int,
    light: int | None = None,
    right: Collection[int] = (),
    picks: Mapping[int, int] | None = None,
    pictures: Sequence[str] = (),
) -> None:
    """``right`` and ``picks``, which is by seat, are for after the reveal."""
    cells = box.grid(len(labels), across, GAP, (1e9, 170))
    # All grow or none does, so that size gives no hint.
    are_short = all(c.measure(label, Style(theme.LARGE))[0] < cells[0].w - 170 for label in labels)
    size = theme.LARGE if are_short else theme.BODY
    for place, (label, cell) in enumerate(zip(labels, cells, strict=True)):
        fill, ink = theme.PAPER, theme.INK
        if place == light or place in right:
            widgets.spotlight(c, cell)
            fill = theme.GOLD if place == light else theme.pale(theme.GOOD)
        elif light is not None or right:
            fill, ink = theme.NIGHT, theme.MIST
        c.panel(cell, fill)
        mark, room = cell.inset(18, 5).cut_left(min(68, cell.h - 14), gap=12)
        mark = mark.at_most(h=mark.w)
        if place in right:
            c.art("tick", mark)
        elif place == light:
            widgets.pointer(c, mark, colour=COLOURS[place % len(COLOURS)])
        else:
            c.panel(mark.inset(8), COLOURS[place % len(COLOURS)], radius=99, drop=0)
        if pictures:
            picture, room = room.cut_left(room.h, gap=10)
            c.art(pictures[place], picture.inset(4))
        if pickers := [seat for seat, pick in sorted((picks or {}).items()) if pick == place]:
            strip, room = room.cut_right(min(58 * len(pickers), room.w * 0.4), gap=8)
            in_a_row = len(pickers) if strip.w >= 44 * len(pickers) else (len(pickers) + 1) // 2
            for seat, spot in zip(pickers, strip.grid(len(pickers), in_a_row), strict=True):
                widgets.badge(c, seat, spot.at_most(spot.h, spot.w))
        c.text(label, room, Style(size, ink, quoted=True))
