"""The dreidel, the pot and what the faces mean, in the game and in its lessons."""

from partytable.api import FACE_NAMES, InContext, View
from partytable.api.drawing import (
    Box,
    Canvas,
    GameShow,
    backdrops,
    dreidel,
    headline,
    kit_screen,
    menus,
    motion,
    part,
    theme,
    widgets,
)
from partytable.api.kit import Dreidel
from partytable.games.dreidel.scene import MEANINGS, DreidelTable

_HEAP = (
    *((0, 0), (-1, 0), (1, 0), (-0.5, 1), (0.5, 1), (-2, 0), (2, 0), (-1.5, 1), (1.5, 1)),
    *((0, 2), (-1, 2), (1, 2), (-0.5, 3), (0.5, 3), (0, 4)),
)
"""The column and the row of each coin in the pot, in the order that they are added."""
_WORDS = (
    InContext("dreidel", "nes"),
    InContext("dreidel", "gadol"),
    InContext("dreidel", "haya"),
    InContext("dreidel", "sham"),
)


def paint(c: Canvas, view: View, table: DreidelTable, body: Box) -> None:
    assert isinstance(table.centre, Dreidel)
    backdrops.room(c)
    plates, stage = kit_screen.frame(c, view, table, body)
    side, stage = stage.cut_right(stage.w * (0.56 if c.narrow else 0.4), gap=30)
    top, pot = stage.rows(2) if c.narrow else stage.columns(2, 10)
    dreidel.paint(c, table.centre, top)
    if table.centre.state == "waiting" and view.menu and view.menu.gesture == "slap":
        hand = Box.around((top.right - 70, top.cy + min(top.h, 520) * 0.36), 170)
        widgets.pad(c, view.menu.seat, hand, down=c.clock.cycle(1, 2) >= 0.5)
    pot = pot.at_most(380, 480)
    _pot(c, c.clock.count("pot", table.pot, 0.5), pot)
    if menu := menus.choices(view):
        menus.grid(c, menu, side, across=1)
    else:
        dreidel.legend(c, table.centre, side)
    kit_screen.fly(c, table.flights, plates, pot.centre)


@part
def _pot(c: Canvas, count: int, box: Box) -> None:
    size = min(box.w, box.h / 1.25)
    pot = Box.around((box.cx, box.cy + size * 0.12), size)
    for column, row in sorted(_HEAP[:count], key=lambda place: -place[1]):
        centre = (pot.cx + column * size * 0.145, pot.y + size * (0.2 - row * 0.105))
        c.art("gelt", Box.around(centre, size * 0.23))
    c.art("dreidel/pot", pot)
    number = Box.around((pot.cx, pot.y + size * 0.62), size * 0.6, size * 0.42)
    c.text(str(count), number, headline(round(size * 0.3), theme.GOLD))


def _fill_the_pot(c: Canvas, box: Box, t: float) -> None:
    left, pot, right = box.at_most(1200, 480).columns(3, 30)
    places = (*left.rows(2, 30), *right.rows(2, 30))
    flights = [motion.between(t, 0.1 + n * 0.12, 0.3 + n * 0.12) for n in range(4)]
    _pot(c, flights.count(1), pot)
    for face, place, flown in zip(("fox", "owl", "bear", "cat"), places, flights, strict=True):
        c.art(f"face-{face}", place)
        if flown < 1:
            start = place.moved(90, 50).centre
            c.art("gelt", Box.around(motion.along(start, pot.centre, flown, 120), 90))


def _faces(c: Canvas, box: Box, t: float) -> None:
    """Each face in turn, on a pot of four."""
    step = min(3, int(t * 4))
    face = list(MEANINGS)[step]
    side, stage = box.at_most(1300).cut_right(480, gap=40)
    top, pot = stage.at_most(h=460).columns(2, 20)
    c.art(f"dreidel-{face}", top)
    _pot(c, (4, 0, 2, 5)[step] if t * 4 - step > 0.4 else 4, pot)
    dreidel.legend(c, Dreidel("landed", 0, face, tuple(MEANINGS.items())), side)


def _letters(c: Canvas, box: Box, t: float) -> None:
    cells = box.at_most(1300, 480).columns(4, 30)
    for step, (face, word, cell) in enumerate(zip(MEANINGS, _WORDS, cells, strict=True)):
        low, cell = cell.cut_bottom(84)
        name, cell = cell.cut_bottom(60)
        c.art(f"dreidel-{face}", cell)
        c.text(FACE_NAMES[face], name, headline(theme.BODY))
        if t > step / 6:
            c.text(word, low, headline(theme.LARGE, theme.GOLD))


SHOW = GameShow(
    {DreidelTable: paint},
    backdrops.room,
    cast=("gelt", "dreidel-nun", "dreidel/pot"),
    colour="#1f5fa8",
    lessons={"pot": _fill_the_pot, "faces": _faces, "letters": _letters},
)
