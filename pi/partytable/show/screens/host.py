"""Screens for the host and the builder: the phone's codes, tagging cards, and live readings."""

import pygame

from partytable.show import backdrops, icons, menus, theme, trivia_card, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.theme import BAD, BODY, DUSK, GOLD, GOOD, INK, NIGHT, PAPER, SMALL, Style
from partytable.table.views.cards import CardFace
from partytable.table.views.evening import Beat, Phone, Row, Service, Tagging
from partytable.table.views.view import FACE_NAMES, View
from partytable.text import Joined, Text

_STATES = {"on": GOLD, "good": theme.pale(GOOD), "bad": theme.pale(BAD)}


def phone(c: Canvas, view: View, screen: Phone, body: Box) -> None:
    backdrops.town(c)
    body = widgets.title(c, Text("Use a phone"), menus.strip(c, view, body), 96)
    codes = [(Text("Scan this code"), screen.url, screen.url)] if screen.url else []
    if hotspot := screen.hotspot:
        named = Text("Password: {word}", word=hotspot.password)
        typed = Joined("\n", (hotspot.name, hotspot.password if c.narrow else named))
        codes.insert(0, (Text("Join the Wi-Fi"), typed, hotspot.code))
    body = widgets.paragraph(c, screen.lines, body, 140 if codes else 420)
    if not codes:
        c.art("phone", body.at_most(300, 300))
    boxes = body.columns(len(codes), 30, most=1100)
    for (label, to_type, to_scan), box in zip(codes, boxes, strict=True):
        c.panel(box, "#ffffff", radius=34)
        if c.narrow:
            heading, room = box.inset(20, 8).cut_top(54)
            address, room = room.cut_bottom(88)
        else:
            room, words = box.inset(16).cut_left(min(box.h - 32, box.w * 0.55), gap=8)
            heading, address = words.at_most(h=300).cut_top(76)
        c.text(label, heading, Style(theme.LARGE))
        c.text(to_type, address, Style(SMALL, theme.SOFT_INK, bold=False))
        code(c, to_scan, room)


def code(c: Canvas, url: str, box: Box) -> None:
    side = min(c.pixels(box)[2:])
    c.sprite(c.images.get(("code", url, side), lambda: qr_code(url, side)), box)


def qr_code(url: str, side: int) -> pygame.Surface:
    """Whole pixels to a module, since cameras want hard edges."""
    import segno

    rows = [list(row) for row in segno.make_qr(url, error="m").matrix_iter(border=2)]
    module = max(1, side // len(rows))
    image = pygame.Surface((module * len(rows),) * 2, depth=32)
    image.fill("#ffffff")
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            if dark:
                image.fill(INK, (x * module, y * module, module, module))
    return image


def tagging(c: Canvas, view: View, screen: Tagging, body: Box) -> None:
    backdrops.room(c)
    body = widgets.title(c, screen.title, menus.strip(c, view, body))
    message, body = body.cut_bottom(104, gap=16)
    widgets.pill(c, screen.message, message, GOLD, INK, BODY)
    side, place = body.at_most(1500).cut_right(340, gap=36)
    text = screen.card.text if screen.card else Text("Lay each card of the stack on the reader.")
    trivia_card.paint(c, CardFace(screen.deck, text, view.since, wanted=True), place)
    c.panel(side, NIGHT, radius=34)
    bar, side = side.inset(24).cut_bottom(30, gap=8)
    words, picture = side.cut_bottom(108)
    if screen.card:
        c.art("reader", picture)
    else:
        icons.icon(c, screen.deck, picture.at_most(180, 180))
    c.text(screen.progress, words, Style(BODY, PAPER))
    if screen.fraction is not None:
        c.slab(bar, INK, 15)
        c.slab(bar.cut_left(max(30, bar.w * min(1, screen.fraction)))[0], GOOD, 15)


def service(c: Canvas, view: View, screen: Service, body: Box) -> None:
    backdrops.town(c)
    body = widgets.title(c, screen.title, menus.strip(c, view, body), 84)
    body = widgets.paragraph(c, screen.lines, body, 130 if len(screen.rows) > 8 else 250)
    if screen.tilt is not None or screen.face is not None:
        side, body = body.cut_right(360, gap=24) if screen.rows else (body.at_most(460), body)
        _dreidel(c, screen, side)
    count = len(screen.rows)
    down = max(1, int((body.h + 8) // 62))
    across = 1 if count <= min(down, 6) or body.w < 1000 else 2
    if across == 1:
        body = body.at_most(1200)
    pages = -(-count // (down * across))
    first = c.clock.page(("rows", count), pages, 6) * down * across
    shown = screen.rows[first : first + down * across]
    down = down if pages > 1 else -(-count // across)
    cells = [row for column in body.columns(across, 18) for row in column.rows(down, 8, most=98)]
    for row, cell in zip(shown, cells, strict=False):
        _reading(c, row, cell)


@part
def _reading(c: Canvas, row: Row, box: Box) -> None:
    c.panel(box, _STATES.get(row.state, PAPER), radius=20, drop=2)
    room = box.inset(14, 4)
    if row.seat is None:
        room = room.cut_left(12)[1]
    else:
        mark, room = room.cut_left(min(room.h, 56), gap=10)
        widgets.badge(c, row.seat, mark)
    if row.state:
        mark, room = room.cut_right(42, gap=10)
        if row.state in ("good", "bad"):
            c.art("tick" if row.state == "good" else "cross", mark)
        else:
            c.panel(mark.at_most(36, 36), INK if row.state == "on" else PAPER, 99, drop=0)
    else:
        room = room.cut_right(12)[1]
    style = Style(SMALL)
    wide = min(room.w * 0.5, c.measure(row.label, style)[0]) if row.value else room.w
    label, value = room.cut_left(wide, gap=16)
    c.text(row.label, label, style, "left")
    if row.value:
        c.text(row.value, value, Style(SMALL, bold=False), "right")


@part
def _dreidel(c: Canvas, screen: Service, box: Box) -> None:
    c.panel(box, NIGHT, radius=34)
    switches, room = box.inset(20).cut_bottom(70, gap=8)
    name, picture = room.cut_bottom(56)
    c.art(f"dreidel-{screen.face or 'spin2'}", picture, alpha=1 if screen.face else 0.35)
    c.text(FACE_NAMES[screen.face] if screen.face else Text("No face"), name, Style(BODY, PAPER))
    tilt = screen.tilt or ""
    cells = c.in_order(switches.columns(len(tilt), 10, 70))  # as the digits of a reading run
    for n, (closed, cell) in enumerate(zip(tilt, cells, strict=True)):
        c.panel(cell, GOLD if closed == "1" else DUSK, 16 if closed == "1" else 99, drop=0)
        c.text(str(n + 1), cell, Style(SMALL, INK if closed == "1" else PAPER))


def beat(c: Canvas, view: View, screen: Beat, body: Box) -> None:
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
