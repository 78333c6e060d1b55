"""A podium for the first three places, with the others beside it and every score counting up."""

import re
from collections.abc import Sequence

from partytable.show import theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.motion import ease_out
from partytable.show.theme import BODY, GOLD, INK, LARGE, PAPER, SMALL, Style
from partytable.table.views.evening import Contender
from partytable.text import Plural

MEDALS = (GOLD, "#cfd6e6", "#e5a06b")
_UNITS = {"cards": Plural("card", "cards", 0), "points": Plural("point", "points", 0)}
_COUNTING = 1.8
"""Seconds."""
_STEP = 44
"""How much lower each place stands."""
_ROOMY = 250
"""A narrower step, as on a 4:3 screen, has no room for the score's unit or a second remark."""
_MOST_STEPS, _MOST_ROWS = 5, 5
_NUMBER_AND_NOUN = re.compile(r"(?<=\d) | (?=\d+(?![\d ]))")
"""The space between them. In Hebrew the noun can come first."""


def paint(c: Canvas, contenders: Sequence[Contender], unit: str, box: Box, since: int) -> None:
    if contenders and contenders[0].score is None:  # everyone wins, so nobody stands higher
        cells = c.in_order(box.grid(len(contenders), min(4, len(contenders)), 18, (420, 440)))
        for n, (each, cell) in enumerate(zip(contenders, cells, strict=True)):
            _equal(c, each, widgets.rise(c, cell, since, n * 0.07))
        return
    top = _on_the_steps(contenders, beside_rows=3 if c.narrow else 4)
    if others := contenders[len(top) :]:
        across = 1 if len(others) <= _MOST_ROWS else 2
        share = 0.68 if across == 2 else 0.42 if len(top) <= 3 else 0.32
        side, box = box.cut_right(box.w * share, gap=24) if top else (box, box)
        rows = side.grid(len(others), across, 10, (900, 130))
        for n, (each, row) in enumerate(zip(others, rows, strict=True)):
            _row(c, each, _counted(c, each, since), widgets.rise(c, row, since, n * 0.07))
    order = [*reversed(top[1::2]), *top[::2]] if len(top) > 2 else top  # the best in the middle
    for each, column in zip(order, box.columns(len(order), 14, most=440), strict=True):
        _step(c, each, _counted(c, each, since), unit, column, since)


def _on_the_steps(contenders: Sequence[Contender], beside_rows: int) -> list[Contender]:
    """Those who share a place stay together: if the steps cannot hold them all, they get rows."""
    top = [each for each in contenders if each.place <= len(MEDALS)]
    while len(top) > (beside_rows if len(top) < len(contenders) else _MOST_STEPS):
        top = [each for each in top if each.place < top[-1].place]
    return top


def _counted(c: Canvas, contender: Contender, since: int) -> int:
    return round((contender.score or 0) * ease_out(c.clock.progress(since, _COUNTING)))


def _colour(contender: Contender) -> str:
    return PAPER if contender.seat is None else theme.SEATS[contender.seat]


@part
def _step(c: Canvas, each: Contender, score: int, unit: str, box: Box, since: int) -> None:
    place = each.place - 1
    block, above = box.cut_bottom(max(168, box.h * 0.32) + _STEP * (2 - place))
    plate, above = above.cut_bottom(92)
    side = min(above.h - 14 * (not place), 200 if place else 250, box.w)
    face = Box(box.cx - side / 2, above.bottom - side + 8, side, side)
    if not place:
        widgets.rays(c, Box.around(face.centre, side * 1.9))
    c.art(each.picture, face, zoom=widgets.pop(c, since, (2 - place) * 0.3))
    if not place:
        c.art("crown", Box.around((face.x + side * 0.1, face.y + side * 0.12), 84), angle=24)
    c.panel(block, MEDALS[place], radius=20)
    _plate(c, each, plate.cut_top(84)[0])
    number, room = block.inset(12, 6).cut_top(72 if place else 96)
    large = Style(LARGE if place else theme.TITLE)
    if number.w < _ROOMY:
        c.text(str(score), number, large)
    else:
        count, word = number.cut_left(number.w * 0.46, gap=10)
        c.text(str(score), count, large, "right")
        c.text(_unit(unit, each.score or 0), word.inset(0, 8), Style(SMALL, bold=False), "left")
    _remark(c, each, room)


@part
def _row(c: Canvas, each: Contender, score: int, box: Box) -> None:
    c.panel(box, _colour(each), drop=5)
    face, room = box.inset(18, 5).cut_left(min(box.h - 14, 84), gap=10)
    c.art(each.picture, face)
    if each.seat is not None:
        widgets.badge(c, each.seat, Box.around((face.x + 4, face.bottom - 20), 42))
    count, room = room.cut_right(c.measure(str(each.score), Style(LARGE))[0] + 8, gap=8)
    c.text(str(score), count, Style(LARGE), "right")
    name, remark = room.moved(0, 3).rows(2) if each.remarks else (room, room)
    c.text(each.name, name, Style(BODY, quoted=True), "left")
    if each.remarks:  # only the first: a row has no room for more than an award's title
        c.text(each.remarks[0], remark, Style(SMALL, bold=False), "left")


@part
def _equal(c: Canvas, each: Contender, box: Box) -> None:
    c.panel(box, PAPER, radius=34)
    remark, room = box.inset(12, 8).cut_bottom(92)
    plate, face = room.cut_bottom(80)
    c.art(each.picture, face)
    _plate(c, each, plate.cut_top(74)[0])
    _remark(c, each, remark)


def _plate(c: Canvas, each: Contender, box: Box) -> None:
    c.panel(box, _colour(each), radius=42, drop=4)
    room = box.inset(12, 6)
    if each.seat is not None:
        mark, room = room.cut_left(54, gap=6)
        widgets.badge(c, each.seat, mark)
    c.text(each.name, room, Style(BODY, INK, quoted=True))


def _remark(c: Canvas, each: Contender, box: Box) -> None:
    """The first, which is an award if there is one, and the last too where there is room."""
    shown = each.remarks[:1]
    roomy = len(each.remarks) > 1 and box.h >= 135 and box.w >= _ROOMY
    if roomy and c.measure(shown[0], Style(SMALL))[0] <= box.w:
        shown += each.remarks[-1:]
    for n, remark in enumerate(shown):
        place, box = box.cut_top(46 if n + 1 < len(shown) else box.h)
        unbroken = _NUMBER_AND_NOUN.sub("\u00a0", c.wording(remark))
        c.text(unbroken, place, Style(SMALL, bold=not n and len(each.remarks) > 1))


def _unit(unit: str, score: int) -> str:
    words = _UNITS.get(unit, unit)
    return words.counting(score) if isinstance(words, Plural) else words
