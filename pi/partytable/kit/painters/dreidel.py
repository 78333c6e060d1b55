"""The dreidel, and what its faces mean."""

from collections.abc import Sequence

from partytable.kit.views import Dreidel
from partytable.show import icons, motion, theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.theme import Style
from partytable.signals.events import SECOND
from partytable.table.views.view import FACE_NAMES

FRAMES = 16
_HEIGHTS = 440, 330
"""Each size takes twenty drawings, and the cache has room for only two such sets."""
_TURNS_A_SECOND = 0.7
"""Four colours pass in a turn: any faster and they would flash more than three times a second."""


def spinning(c: Canvas, box: Box, turns: float) -> None:
    sway = box.w * 0.05 * motion.wave(turns * 0.9)
    frame, between = divmod(turns * FRAMES, 1)
    # Each drawing melts into the next, which the eye takes for the blur of a turn.
    for n, alpha in enumerate((min(1, 3 * (1 - between)), min(1, 1.5 * between))):
        c.art(f"dreidel-spin{int(frame + n) % FRAMES}", box.moved(sway, 0), alpha=alpha)
    for n, (down, wide) in enumerate(((0.42, 1.12), (0.68, 1.0))):
        swish = Box.around((box.cx + sway, box.y + box.h * down), box.h * 0.75 * wide)
        way = 1 if (int(turns * FRAMES) // 4 + n) % 2 else -1
        c.shapes(
            f'<path d="M{50 + way * 44} 42Q{50 + way * 54} 54 {50 + way * 24} 59" fill="none" '
            f'stroke="{theme.PAPER}" stroke-width="1.6" stroke-linecap="round"/>',
            swish,
        )


def paint(c: Canvas, dreidel: Dreidel, box: Box) -> None:
    room = min(box.h, box.w / 0.75)
    tall = next((height for height in _HEIGHTS if height <= room), room)
    top = Box.around(box.centre, tall * 0.75, tall)
    if dreidel.face is not None:
        widgets.rays(c, Box.around(top.centre, min(box.h, box.w * 1.2)))
        c.art(f"dreidel-{dreidel.face}", widgets.rise(c, top, dreidel.since, by=-30))
    elif dreidel.state == "spinning" and not c.clock.calm:
        c.clock.cycle(1)
        spinning(c, top, (c.clock.now - dreidel.since) / SECOND * _TURNS_A_SECOND)
    else:
        c.art("dreidel-spin2", top)
        _prepare(c, top)


@part
def _prepare(c: Canvas, top: Box) -> None:
    for name in (*(f"spin{frame}" for frame in range(FRAMES)), *icons.FACE_DECKS):
        c.prepare(f"dreidel-{name}", top)


def legend(c: Canvas, dreidel: Dreidel, box: Box) -> None:
    _legend(c, dreidel.legend, dreidel.face, box)


@part
def _legend(c: Canvas, meanings: Sequence[tuple[str, str]], shown: str | None, box: Box) -> None:
    for (face, meaning), row in zip(meanings, box.rows(len(meanings), 18, most=122), strict=True):
        landed, passed = face == shown, shown not in (None, face)
        c.panel(row, theme.GOLD if landed else theme.NIGHT if passed else theme.PAPER)
        mark, words = row.inset(16, 5).cut_left(row.h - 32, gap=18)
        icons.icon(c, face, mark.at_most(h=mark.w))
        if words.h >= 98 and c.measure(meaning, Style(theme.SMALL))[0] <= words.w:
            name, words = words.at_most(h=100).cut_top(45)
            quiet = theme.MIST if passed else theme.INK if landed else theme.SOFT_INK
            c.text(FACE_NAMES[face], name, Style(theme.SMALL, quiet, bold=False), "left")
        c.text(meaning, words, Style(theme.BODY, theme.MIST if passed else theme.INK), "left")
        if landed:
            widgets.pointer(c, Box.around((row.x - 8, row.cy), 52), colour=theme.PAPER)
