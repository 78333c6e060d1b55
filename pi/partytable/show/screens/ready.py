"""The ready check, with the rest of the draw beside it."""

from partytable.show import games, menus, theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.theme import BODY, DUSK, GOLD, INK, LARGE, PAPER, SMALL, Style
from partytable.table.views.evening import Group, Ready
from partytable.table.views.view import Seat, View
from partytable.text import Text


def paint(c: Canvas, view: View, screen: Ready, body: Box) -> None:
    games.find(screen.game).backdrop(c)
    body = widgets.title(c, screen.title, menus.strip(c, view, body))
    if not menus.choices(view):
        call, body = body.cut_top(90, gap=20)
        keys = widgets.anyone_has_a_key(view)
        order = Text("Ready? Press your key!") if keys else Text("Ready? Slap your pad!")
        widgets.pill(c, order, call, GOLD, INK, LARGE)
    if screen.bracket:
        side, body = body.cut_right(body.w * 0.36, gap=36)
        sizes = [max(1, -(-len(group.seats) // 2)) for group in screen.bracket]
        line = min(84, (side.h - 82 * len(sizes)) / sum(sizes))
        for group, size in zip(screen.bracket, sizes, strict=True):
            place, side = side.cut_top(68 + line * size, gap=14)
            _group(c, view, group, place)
    count = len(screen.players)
    across = count if count <= (2 if screen.bracket else 4) else -(-count // 2)
    cells = c.in_order(body.grid(count, across, 22, (400, 380)))
    for seat, cell in zip(screen.players, cells, strict=True):
        _player(c, view.seat(seat), seat in screen.ready, widgets.key_of(view, seat), cell)


@part
def _player(c: Canvas, seat: Seat, ready: bool, key: str, box: Box) -> None:
    colour = theme.SEATS[seat.number]
    c.panel(box, colour if ready else DUSK, radius=34)
    plate, picture = box.inset(14).cut_bottom(76, gap=6)
    face, state = picture.at_most(h=190).columns(2, 6)
    c.art(seat.picture, face)
    if ready:
        since = c.clock.since(("ready", seat.number))
        c.art("tick", state.at_most(120, 120), zoom=widgets.pop(c, since))
    elif key:
        widgets.keycap(c, key, state.at_most(h=92))
    else:
        widgets.pad(c, seat.number, state.at_most(150), down=c.clock.cycle(1, rate=2) >= 0.5)
    c.slab(plate, theme.pale(colour), 24)
    widgets.name(c, seat, plate.inset(10, 4))


@part
def _group(c: Canvas, view: View, group: Group, box: Box) -> None:
    band, room = widgets.banded(c, box, DUSK, 54)
    c.text(group.title, band, Style(SMALL, PAPER))
    if not group.seats:
        c.text("?", room, Style(BODY, theme.SOFT_INK))
    cells = c.in_order(room.inset(12, 2).grid(len(group.seats), 2, 2))
    for seat, cell in zip(group.seats, cells, strict=True):
        widgets.name(c, view.seat(seat), cell, SMALL)
