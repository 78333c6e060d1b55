"""The first things that a guest sees: the attract screen and the lobby."""

from partytable.show import backdrops, menus, theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.motion import wave
from partytable.show.screens import fame, host
from partytable.show.theme import GOLD, INK, MIST, NIGHT, PAPER, SEATS, SMALL, Style, headline
from partytable.table.views.evening import Attract, Lobby
from partytable.table.views.view import Seat, View, member_list
from partytable.text import Joined, Text

_PARADE = ("g2", "sufganiyah", "g4", "g1", "dreidel-gimmel", "g5", "g3", "latke", "g8")
_BOTS = {"sleepy": Text("Sleepy bot"), "steady": Text("Steady bot"), "sharp": Text("Sharp bot")}


def lobby(c: Canvas, view: View, screen: Lobby, body: Box) -> None:
    backdrops.town(c)
    body, has_phones = menus.strip(c, view, body), screen.url or screen.phones_key
    if has_phones and c.narrow:  # the seats have no width to spare
        header, body = body.cut_top(220 if screen.url else 150, gap=18)
        _phones(c, screen.url, header.at_most(900), screen.phones_key)
    else:
        header, body = body.cut_top(168, gap=4)
        _masthead(c, screen, header)
    words, body = body.cut_bottom(72, gap=22)
    if view.menu is None and not view.notices:
        _call(c, Joined(" · ", screen.lines), c.safe.cut_bottom(104)[0])
    else:
        widgets.pill(c, Joined(" · ", screen.lines), words, PAPER, INK, 40)
    if has_phones and not c.narrow:
        side, body = body.cut_right(380, gap=24)
        _phones(c, screen.url, side, screen.phones_key)
    taken = {seat.number: seat for seat in view.seats}
    last_time = {seat.number: seat for seat in screen.last_time}
    for number, cell in enumerate(c.in_order(body.grid(8, 4, 24))):
        c.target(f"seat-{number}", cell)
        if number in taken:
            badges = tuple(badge for seat, badge in screen.badges if seat == number)
            greeting = Text("Welcome back") if number in screen.returning else Text("New here")
            _taken(c, view, taken[number], badges, greeting, cell)
        elif number in last_time:
            _expected(c, view, last_time[number], cell)
        else:
            _free(c, view, number, cell, number in screen.wired)


def _phones(c: Canvas, url: str | None, box: Box, key: str = "") -> None:
    c.panel(box, "#ffffff" if url else theme.DUSK, radius=34)
    if box.w > 2 * box.h:
        picture, words = box.inset(24, 6).cut_left(box.h)
        title, note = words.cut_top(words.h / 2)
    else:
        title, picture = box.inset(12).cut_top(64)
        note, picture = picture.cut_bottom(48 if url else 100)
    if url:
        c.text(Text("Scan to play"), title, Style(theme.LARGE))
        host.code(c, url, picture)
        c.text(Text("On the same Wi-Fi"), note, Style(SMALL, theme.SOFT_INK, bold=False))
    else:
        c.target("phones", box)
        c.text(Text("Play with phones"), title, Style(40, PAPER))
        c.art("phone", picture.inset(8).at_most(240, 240))
        widgets.keycap(c, key, note.inset(6).at_most(h=80))


def _call(c: Canvas, words: str, box: Box) -> None:
    widgets.pill(c, words, box.cut_top(98)[0], GOLD, INK, 66)


@part
def _masthead(c: Canvas, screen: Lobby, box: Box) -> None:
    c.text(Text("Party Table"), box.at_most(720, 150).moved(0, -8), headline(theme.HUGE, GOLD))
    sides = (("g1", "g4"), ("dreidel-gimmel", "sufganiyah"))
    for way, names in zip((-1, 1), sides, strict=True):
        for n, name in enumerate(names[: 1 if c.narrow else 2]):
            c.art(name, Box.around((box.cx + way * (430 + 165 * n), box.cy + 10), 164))
    found = [
        name
        for name, there in (("reader", screen.reader), ("dreidel-nun", screen.dreidel))
        if there
    ]
    for n, name in enumerate(found):
        mark = Box(box.right - 76, box.y + 82 * n, 76, 76)
        c.panel(mark, NIGHT, 22, drop=0)
        c.art(name, mark.inset(9))
        c.art("tick", Box.around((mark.x + 4, mark.bottom - 14), 32))


@part
def _taken(
    c: Canvas, view: View, seat: Seat, badges: tuple[str, ...], greeting: str, box: Box
) -> None:
    since = c.clock.since(("joined", seat.number))
    box = widgets.rise(c, box, since, by=-24)
    c.panel(box, SEATS[seat.number], radius=34)
    if seat.team:  # its members need the room
        top, note = box.inset(12, 8).cut_top(56, gap=4)
        mark, name = top.cut_left(56, gap=8)
        widgets.badge(c, seat.number, mark)
    else:
        note, top = box.inset(14).cut_bottom(48, gap=2)
        name, top = top.cut_bottom(min(66, top.h * 0.45))
        side = min(top.h, top.w * 0.36)
        mark, other = top.at_most(2 * side + 24, side).columns(2, 24)
        widgets.badge(c, seat.number, mark.inset(10))
        zoom = widgets.pop(c, c.clock.since((seat.picture, seat.number)))
        c.art(seat.picture, other.inset(-6), zoom=zoom)
    c.text(seat.name, name, Style(theme.LARGE, quoted=True))
    notes = [_BOTS[seat.bot], *badges] if seat.bot else [*badges] or [greeting]
    if seat.team:
        notes = [Joined(" · ", (member_list(seat), *badges))]
    c.slab(note, theme.pale(SEATS[seat.number]), 22)
    c.text(notes[c.clock.page(("notes", *notes), len(notes), 2.5)], note, Style(SMALL, bold=False))
    if key := widgets.key_of(view, seat.number):
        widgets.keycap(c, key, Box(box.x + 4, box.y - 8, 58, 58))


@part
def _expected(c: Canvas, view: View, seat: Seat, box: Box) -> None:
    c.panel(box, theme.DUSK, radius=34)
    name, picture = box.inset(14).cut_bottom(62)
    widgets.shape(c, seat.number, Box(box.x + 18, box.y + 18, 54, 54))
    c.art(seat.picture, picture.at_most(170), alpha=0.7)
    c.text(seat.name, name, Style(theme.BODY, PAPER, quoted=True))
    if key := widgets.key_of(view, seat.number):
        widgets.keycap(c, key, Box(box.right - 68, box.y + 12, 58, 58))


@part
def _free(c: Canvas, view: View, number: int, box: Box, wired: bool) -> None:
    c.panel(box, theme.DUSK if wired else theme.mix(NIGHT, INK, 0.6), radius=34)
    words, picture = box.inset(14).cut_bottom(56)
    if not wired:
        c.art(f"seat{number}", picture.at_most(90, 90), alpha=0.25)
        c.text(Text("No pad"), words, Style(SMALL, theme.mix(MIST, NIGHT, 0.3), bold=False))
        return
    widgets.shape(c, number, Box(box.x + 18, box.y + 18, 54, 54))
    if key := widgets.key_of(view, number):
        widgets.keycap(c, key, picture.at_most(h=92))
    else:
        widgets.pad(
            c, number, picture.at_most(170), down=int(c.clock.cycle(8, 2) * 16) == 2 * number + 1
        )
    c.text(Text("Press to join") if key else Text("Slap to join"), words, Style(40, PAPER))


def attract(c: Canvas, view: View, screen: Attract, body: Box) -> None:
    backdrops.town(c)
    beat = c.clock.cycle(12)
    for n in range(0 if c.clock.calm else 18):
        fall = (beat * (1 + n % 2) + n * 0.37) % 1
        x = (n * 0.618) % 1 * c.whole.w + 24 * wave(fall * 2 + n / 5)
        c.slab(Box.around((x, fall * (c.whole.h + 20) - 10), 8 + 3 * (n % 3)), theme.SNOW, 99)
    if view.menu is None:
        call = c.safe.cut_bottom(104)[0]
        if view.notices:
            call, body = body.cut_bottom(104)
        _call(c, Text("Press a key to play") if view.keys else Text("Slap any pad to play"), call)
    street, body = menus.strip(c, view, body).cut_bottom(230, gap=16)
    cast = _PARADE[1:-1] if c.narrow else _PARADE
    for n, (name, cell) in enumerate(zip(cast, street.columns(len(cast), -14), strict=True)):
        hop = max(0, 1 - abs((beat * 3 % 1) * (len(cast) + 4) - n - 2)) * bool(beat)
        c.art(name, cell.moved(0, 16 - 44 * hop * (2 - hop)))
    if screen.url:
        side, body = body.cut_right(340, gap=24)
        _phones(c, screen.url, side)
    turn = c.clock.page("attract", len(screen.boards) + 1, 8)
    if turn:
        fame.board(c, screen.boards[turn - 1], body.at_most(900))
        return
    emblem, words = body.cut_top(body.h - 270)
    widgets.rays(c, Box.around(emblem.centre, emblem.h * 1.4))
    c.art("logo", emblem)
    top, low = words.cut_top(196)
    c.text(Text("Party Table"), top, headline(160, GOLD))
    c.text(Joined("  ·  ", screen.games), low, headline(theme.LARGE))
