"""Small things that many screens draw."""

import math
import random
from collections.abc import Sequence

from partytable.show import images, theme
from partytable.show.box import Box
from partytable.show.canvas import EDGE, Canvas, part
from partytable.show.motion import ease_out, overshoot
from partytable.show.theme import BODY, GOLD, INK, NIGHT, PAPER, SEATS, SMALL, Style, headline
from partytable.signals.events import SECOND
from partytable.table.views.view import Seat, View
from partytable.text import Joined

_RING_STEPS = 96
_SCATTER = random.Random(5)
_CONFETTI = [((n * 0.618) % 1, _SCATTER.random()) for n in range(40)]


def shape(c: Canvas, seat: int, box: Box, zoom: float = 1) -> None:
    c.art(f"seat{seat}", box, zoom=zoom)


def badge(c: Canvas, seat: int, box: Box) -> None:
    """A seat's shape on a pale disc, so that it shows on the seat's own colour too."""
    side = min(box.w, box.h)
    disc = f'<circle cx="50" cy="50" r="47" fill="{PAPER}" stroke="{INK}" stroke-width="6"/>'
    c.shapes(disc, box)
    shape(c, seat, Box.around(box.centre, side * 0.7))


def name(c: Canvas, seat: Seat, box: Box, size: int = BODY, colour: str = INK) -> None:
    """A seat's shape, then its name."""
    words = label(c, seat)
    if words == seat.name:  # or else its colour, in words, needs that room
        mark, box = box.cut_left(min(box.h, size * 1.45), gap=10)
        (badge if colour == INK else shape)(c, seat.number, mark)
    c.text(words, box, Style(size, colour, quoted=True), "left")


def label(c: Canvas, seat: Seat) -> str:
    """A name that the voice cannot read stands beside the colour by which it is called."""
    called = seat.called(c.wording.code)
    return seat.name if called in (seat.name, seat.spoken) else Joined(" · ", (called, seat.name))


@part
def chips(c: Canvas, view: View, seats: Sequence[int], box: Box) -> None:
    """Some players side by side, in two rows if they are many."""
    across = len(seats) if len(seats) <= 4 else math.ceil(len(seats) / 2)
    cells = c.in_order(box.grid(len(seats), max(1, across), 18, (360, 104)))
    for seat, cell in zip(seats, cells, strict=True):
        c.panel(cell, SEATS[seat], radius=52)
        guest = view.seat(seat)
        # Without its round badge, a name has to keep clear of the round end.
        name(c, guest, cell.inset(18 if label(c, guest) == guest.name else 30, 6))


def chips_height(seats: Sequence[int]) -> int:
    return 0 if not seats else 104 if len(seats) <= 4 else 226


@part
def pill(
    c: Canvas, text: str, box: Box, colour: str = NIGHT, ink: str = PAPER, size: int = SMALL
) -> Box:
    """Text on a plate that is no larger than it needs, in the middle of the box."""
    if not text:
        return box.at_most(1, 1)
    style, room = Style(size, ink), box.inset(26, 7)
    w, h = c.measure(text, style, room)
    plate = box.at_most(w + 52, h + 20)
    c.panel(plate, colour, radius=34, drop=4)
    c.text(text, room, style)
    return plate


@part
def title(c: Canvas, text: str, body: Box, height: float = 110) -> Box:
    """Draws a screen's heading, and returns the room below it."""
    strip, rest = body.cut_top(height, gap=14)
    c.text(text, strip, headline(theme.TITLE, GOLD))
    return rest


@part
def paragraph(c: Canvas, lines: Sequence[str], body: Box, most: float) -> Box:
    """Draws a few lines at the top of the box, and returns the room below them."""
    if not lines:
        return body
    text, style = Joined("\n", lines), Style(BODY, PAPER, bold=False)
    room = body.cut_top(most)[0].at_most(1500)
    w, h = c.measure(text, style, room.inset(40, 16))
    strip, rest = body.cut_top(h + 32, gap=22)
    c.panel(strip.at_most(w + 80), NIGHT)
    c.text(text, strip.at_most(1500).inset(40, 16), style)
    return rest


def ring(c: Canvas, box: Box, share: float) -> None:
    """A disc whose rim fills while a pad is held."""
    c.shapes(
        f'<circle cx="50" cy="50" r="50" fill="{INK}"/>'
        f'<circle cx="50" cy="50" r="41" fill="{PAPER}" stroke="#a99fd0" stroke-width="10"/>',
        box,
    )
    if steps := round(share * _RING_STEPS):
        c.shapes(images.arc(steps / _RING_STEPS, "#12a34b", 12), box)


def spotlight(c: Canvas, box: Box, radius: float = 28, width: float = 7) -> None:
    """A pale border for the panel that is drawn next."""
    outer = box.inset(-width)
    c.slab(outer._replace(h=outer.h + width - 1), PAPER, radius + width, rim=2 * width + 2)


def banded(c: Canvas, box: Box, colour: str, height: float) -> tuple[Box, Box]:
    """A card with a coloured head. Returns the head and the body."""
    band, body = box.inset(EDGE).cut_top(height)
    c.panel(box, None, radius=34)
    c.slab(band._replace(h=height + 40), colour, 34 - EDGE)
    c.slab(body, PAPER, 34 - EDGE)
    c.slab(body.cut_top(42)[0], PAPER)
    return band, body


def held(c: Canvas, since: int | None, duration: int) -> float:
    """How full a hold's ring is."""
    return 0 if since is None else c.clock.timer(since, duration / SECOND)


def pad(c: Canvas, seat: int | None, box: Box, down: bool = False) -> None:
    c.art(f"pad-{'down' if down else 'up'}{'' if seat is None else seat}", box)


def key_of(view: View, seat: int | None) -> str:
    if seat is None or seat >= len(view.keys) or view.seat(seat).bot:
        return ""
    return view.keys[seat]


def anyone_has_a_key(view: View) -> bool:
    return any(key_of(view, seat.number) for seat in view.seats)


def keycap(c: Canvas, key: str, box: Box) -> None:
    style = Style(66 if box.h > 86 else BODY)
    cap = box.at_most(max(box.h, c.measure(key, Style(SMALL))[0] + 20))
    c.panel(cap, "#ffffff", radius=14, drop=5)
    c.text(key, cap.inset(5, 3), style)


def pointer(c: Canvas, box: Box, angle: int = 0, colour: str = GOLD) -> None:
    """A triangle that points right, turned clockwise by the angle. It is mirrored too."""
    angle = 180 - angle if c.mirrored else angle
    c.shapes(
        f'<path d="M24 14L86 50L24 86Z" transform="rotate({angle} 50 50)" fill="{colour}" '
        f'stroke="{INK}" stroke-width="11" stroke-linejoin="round"/>',
        box,
    )


def dots(c: Canvas, box: Box, count: int, current: int) -> None:
    for n, cell in enumerate(box.columns(count, 12, most=22)):
        c.panel(
            cell.at_most(22, 22).inset(-3), GOLD if n == current else theme.SOFT_INK, 20, drop=0
        )


def pop(c: Canvas, since: int, delay: float = 0) -> float:
    """The zoom of something that springs into view."""
    return overshoot(c.clock.progress(since, 0.35, delay))


def rise(c: Canvas, box: Box, since: int, delay: float = 0, by: float = 26) -> Box:
    """Where a box is as it slides up into place. It can be read all the way."""
    return box.moved(0, by * (1 - ease_out(c.clock.progress(since, 0.25, delay))))


def rays(c: Canvas, box: Box, colour: str = GOLD) -> None:
    """A sunburst to stand something in front of."""
    wedges = "".join(
        f'<path d="M50 50L43.5 1A49 49 0 0 1 56.5 1Z" transform="rotate({turn} 50 50)"/>'
        for turn in range(0, 360, 30)
    )
    c.shapes(
        '<defs><radialGradient id="fade" gradientUnits="userSpaceOnUse" cx="50" cy="50" r="50">'
        f'<stop offset="0.3" stop-color="{colour}" stop-opacity="0.6"/>'
        f'<stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient></defs>'
        f'<g fill="url(#fade)">{wedges}</g>',
        box,
    )


def confetti(c: Canvas, since: int, seconds: float = 5) -> None:
    """The seats' shapes rain down once. Draw it first: it must not hide the results."""
    t = c.clock.progress(since, seconds)
    if not 0 < t < 1:
        return
    for n, (across, late) in enumerate(_CONFETTI):
        fall = (t - late * 0.5) * 2
        if 0 < fall < 1:
            x = across * c.whole.w + 30 * math.sin(fall * 9 + n)
            shape(c, n % 8, Box.around((x, fall * (c.whole.h + 80) - 40), 30 + 10 * (n % 3)))
