"""What everyone does at once: the time left to slap, the applause meter and the vote."""

from partytable.kit.views import Ballot, Buzzing, Clapping, CrowdView, Polling, Voting
from partytable.show import theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.theme import headline
from partytable.signals.events import SECOND
from partytable.table.views.view import HOLD, View
from partytable.text import Text

BUZZING_STRIP = 112
_METER = ("#3d8bff", "#35c46a", "#ffd23c", "#ff8f2b", "#f0453f")
_BARS = 15


def fuse(c: Canvas, box: Box, left: float) -> None:
    """A bar that burns down."""
    c.slab(box, theme.INK, 99)
    inside = box.inset(5)
    if left > 0:
        c.slab(inside.cut_left(max(inside.h, inside.w * left))[0], theme.GOLD, 99)


def time_left(c: Canvas, crowd: CrowdView) -> float:
    """From 1 to 0. A race has none left once somebody has slapped."""
    if isinstance(crowd, Buzzing) and (crowd.first is not None or crowd.race):
        return 0
    if crowd.held_at is not None:
        return 1 - (crowd.held_at - crowd.since) / crowd.lasts
    return 1 - c.clock.timer(crowd.since, crowd.lasts / SECOND)


def buzzing(c: Canvas, buzz: Buzzing | Polling, box: Box) -> None:
    c.panel(box, theme.NIGHT, radius=34)
    room = box.inset(22, 10)
    who, bar = room.cut_left(min(room.w * 0.62, 84 * len(buzz.seats)), gap=20)
    cells = c.in_order(who.columns(len(buzz.seats), 6))
    for seat, cell in zip(buzz.seats, cells, strict=True):
        if isinstance(buzz, Polling) or buzz.first in (None, seat):
            widgets.badge(c, seat, cell.at_most(cell.h, cell.w))
        if seat in (buzz.answered if isinstance(buzz, Polling) else buzz.locked):
            sign = "tick" if isinstance(buzz, Polling) else "cross"
            c.art(sign, Box.around((cell.cx + cell.w * 0.24, cell.cy + 18), 48))
    fuse(c, bar.at_most(h=44), time_left(c, buzz))


def clapping(c: Canvas, applause: Clapping, box: Box) -> None:
    bar, box = box.cut_bottom(30, gap=14)
    meter(c, applause, box)
    fuse(c, bar, time_left(c, applause))


def meter(c: Canvas, applause: Clapping, box: Box) -> None:
    c.panel(box, theme.NIGHT, radius=34)
    room = box.inset(36, 22)
    hands, bars = room.cut_bottom(min(150, room.h * 0.3), gap=18)
    _bars(c, applause.level, bars)
    cells = c.in_order(hands.columns(len(applause.seats), 10, most=150))
    for seat, claps, cell in zip(applause.seats, applause.claps, cells, strict=True):
        mark, pad = cell.cut_bottom(cell.h * 0.42)
        widgets.pad(c, seat, pad, down=claps % 2 == 1)
        widgets.shape(c, seat, mark)


@part
def _bars(c: Canvas, level: float, box: Box) -> None:
    lit = round(level * _BARS)
    for n, cell in enumerate(box.columns(_BARS, 10)):
        bar = cell.cut_bottom(cell.h * (0.2 + 0.8 * (n + 1) / _BARS))[0]
        c.panel(bar, _METER[n * len(_METER) // _BARS] if n < lit else theme.DUSK, 14, drop=0)
    if lit:
        corner = box.cut_top(box.h * 0.45)[0].cut_left(box.w * 0.34)[0]
        share = Text("{percent}%", percent=round(100 * level))
        c.text(share, corner, headline(theme.HUGE, theme.GOLD))


def voting(c: Canvas, view: View, vote: Voting, box: Box) -> None:
    bar, box = box.cut_bottom(30, gap=14)
    cells = c.in_order(box.grid(len(vote.seats), 2, 12, (800, 240)))
    for seat, cell in zip(vote.seats, cells, strict=True):
        ballots = [ballot for ballot in vote.ballots if ballot.candidate == seat]
        c.panel(cell, theme.PAPER, radius=24, drop=4)
        name, markers = cell.inset(16, 6 if cell.h < 200 else 16).cut_top(max(50, cell.h * 0.36))
        widgets.name(c, view.seat(seat), name, theme.BODY if cell.h < 200 else theme.LARGE)
        side = min(markers.h, markers.w / max(1, len(ballots)))
        for n, ballot in enumerate(ballots):
            _marker(c, ballot, Box(markers.right - side * (n + 1), markers.y, side, side).inset(1))
    fuse(c, bar, time_left(c, vote))


def _marker(c: Canvas, ballot: Ballot, box: Box) -> None:
    """The voter's shape, in a ring that fills as they hold, and is full once the vote is cast."""
    widgets.ring(c, box, 1 if ballot.cast else widgets.held(c, ballot.holding_since, HOLD))
    widgets.shape(c, ballot.voter, box.inset(box.w * 0.2))
    if ballot.cast:
        c.art("tick", Box.around((box.right - 8, box.y + 10), box.w * 0.46))
