"""A KitScreen: the scores down the side, the headline above, and the turn in the middle."""

from dataclasses import replace

from partytable.kit.painters import crowd, dreidel, polls, races
from partytable.kit.views import (
    Buzzing,
    Clapping,
    Dreidel,
    Gain,
    KitScreen,
    Polling,
    ScoreLine,
    Voting,
)
from partytable.show import backdrops, games, icons, menus, motion, theme, trivia_card, widgets
from partytable.show.box import Box, Point
from partytable.show.canvas import Canvas, part
from partytable.show.games import GameShow
from partytable.show.theme import Style, headline
from partytable.table.views.view import Menu, Seat, View
from partytable.text import Joined, languages

_COUNTING_SECONDS = 0.5
FLIGHT = 0.7
"""Seconds, for what changes hands."""
TOKEN = 96


def paint(c: Canvas, view: View, screen: KitScreen, body: Box) -> None:
    games.find(view.game).backdrop(c)
    plates, middle = frame(c, view, screen, body)
    if not centre(c, view, screen, middle):
        seat = None if screen.crowd else screen.addressed
        widgets.rays(c, middle.at_most(middle.h, middle.w))
        c.art("pad-up" if seat is None else f"pad-up{seat}", middle.at_most(320, 320))
    fly(c, screen.flights, plates, middle.centre)


def frame(c: Canvas, view: View, screen: KitScreen, body: Box) -> tuple[dict[int, Box], Box]:
    """The scores and the headline. Returns each seat's box, and the room that is left."""
    column, stage = body.cut_left(384 if c.narrow else 450, gap=36)
    plates = scoreboard(c, view, screen, column.inset(5, 0))
    top, stage = stage.cut_top(180, gap=24)
    seat = None if screen.crowd else screen.addressed
    if screen.race:
        races.banner(c, view, screen.race, top)
    else:
        _header(c, screen.headline, detail(view, screen), screen.caption, seat, top)
    return plates, stage.cut_bottom(6)[1]


def scoreboard(c: Canvas, view: View, screen: KitScreen, column: Box) -> dict[int, Box]:
    rows = column.rows(len(screen.scores), 10 if len(screen.scores) > 6 else 18, most=130)
    for line, row in zip(screen.scores, rows, strict=True):
        _score_line(c, view.seat(line.seat), line, row, line.seat == screen.turn)
    return {line.seat: row for line, row in zip(screen.scores, rows, strict=True)}


def fly(c: Canvas, gains: tuple[Gain, ...], plates: dict[int, Box], bank: Point) -> None:
    def spot(seat: int | None) -> Point:
        return bank if seat is None or seat not in plates else plates[seat].centre

    for n, gain in enumerate(gains):
        start, end = spot(gain.source), spot(gain.taker)
        for token in range(min(gain.count, 5)):
            t = c.clock.progress(gain.since, FLIGHT, token * 0.1 + n * 0.04)
            if 0 < t < 1:
                x, y = motion.along(start, end, t, 80)
                # Between two plates the throw bows outwards, each way by its own path.
                bow = 4 * t * (1 - t) * (340 if start[1] < end[1] else 220) * (start[0] == end[0])
                box = Box.around((x + bow, y), TOKEN)
                c.art(icons.drawing(gain.item), box, alpha=min(1, 8 * (1 - t)))


def detail(view: View, screen: KitScreen) -> str:
    """The line under the headline repeats it, for a guest who has a language of their own."""
    own = "" if screen.crowd else view.own_language(screen.addressed)
    if not own:
        return screen.detail
    return Joined(" · ", (languages.wording(own)(screen.headline), screen.detail))


def words(c: Canvas, title: str, detail: str, seat: int | None, box: Box, wide: bool) -> None:
    """The headline over its detail, after the shape of the seat that they speak to."""
    if seat is not None and not c.narrow:
        mark, box = box.cut_left(104 if wide else 72, gap=18)
        widgets.shape(c, seat, mark)
    if detail:
        style = Style(40, theme.MIST, bold=False)
        tall = c.measure(detail, style, box.cut_top(90)[0])[1]
        low, box = box.inset(0, 12 if tall < 60 else 0).cut_bottom(tall)
        c.text(detail, low, style, "left")
    c.text(title, box, Style(66, theme.PAPER), "left")


def centre(c: Canvas, view: View, screen: KitScreen, box: Box) -> bool:
    """The crowd, the dreidel, the card or the menu. False if there is none of them."""
    menu = menus.choices(view)
    if isinstance(screen.crowd, Buzzing | Polling):
        strip, box = box.cut_bottom(crowd.BUZZING_STRIP, gap=18)
        crowd.buzzing(c, screen.crowd, strip)
    if isinstance(screen.crowd, Clapping):
        crowd.clapping(c, screen.crowd, box)
    elif isinstance(screen.crowd, Voting):
        crowd.voting(c, view, screen.crowd, box)
    elif isinstance(poll := screen.crowd, Polling) and poll.choices:
        if screen.card:
            top, box = box.cut_top(box.h * 0.52, gap=20)
            trivia_card.paint(c, replace(screen.card, choices=()), top)
        polls.choices(c, poll.choices, box, 2, poll.light)
    elif isinstance(screen.centre, Dreidel):
        if screen.recap:
            tall = min(box.h * 0.55, trivia_card.recap_height(c, screen.recap, box))
            strip, box = box.cut_bottom(tall, gap=18)
            trivia_card.recap(c, screen.recap, strip)
        top, side = box.cut_left(box.w * 0.46, gap=30)
        dreidel.paint(c, screen.centre, top)
        if menu:
            menus.grid(c, menu, side, across=1)
        else:
            dreidel.legend(c, screen.centre, side)
    elif card := screen.card:
        offered = card.choices if card.answer is None else ()
        if menu and all(option.label in offered for option in menu.options):
            trivia_card.paint(c, card, box, menu)
        else:
            trivia_card.paint(c, card, menus.strip(c, view, box, most_rows=2, titled=False))
    elif menu:
        _menu(c, menu, box)
    else:
        return False
    return True


@part
def _header(c: Canvas, title: str, detail: str, caption: str, seat: int | None, box: Box) -> None:
    c.panel(box, theme.NIGHT, radius=34)
    room = box.inset(22, 8)
    if caption:
        side, room = room.cut_right(220, gap=16)
        c.text(caption, side, Style(theme.SMALL, theme.GOLD))
    words(c, title, detail, seat, room, wide=box.w > 1100)


def plate(c: Canvas, seat: int, box: Box, playing: bool, absent: bool) -> str:
    """The panel behind a player's score. Returns the colour of text on it."""
    if playing:
        widgets.spotlight(c, box, 24, width=5)
    colour = theme.SEATS[seat] if playing else theme.BARE if absent else theme.DUSK
    c.panel(box, colour, radius=24, drop=4)
    return theme.INK if playing else theme.MIST if absent else theme.PAPER


@part
def _score_line(c: Canvas, player: Seat, line: ScoreLine, box: Box, playing: bool) -> None:
    ink = plate(c, line.seat, box, playing, bool(line.absent))
    room = box.inset(16, 5)
    if line.score is not None:
        pill, room = room.cut_right(84 if line.score < 100 else 132, gap=8)
        c.slab(pill.at_most(h=62), theme.INK, 99)
        points = c.clock.count(("score", line.seat), line.score, _COUNTING_SECONDS)
        c.text(str(points), pill, Style(theme.BODY, theme.GOLD))
    if line.absent:
        why, room = room.cut_bottom(45)
        c.text(line.absent, why, Style(theme.SMALL, ink, bold=False), "left")
    widgets.name(c, player, room.at_most(h=64), theme.BODY, ink)


def _menu(c: Canvas, menu: Menu, box: Box) -> None:
    if menu.title:
        line, box = box.cut_top(70, gap=10)
        c.text(menu.title, line, headline(theme.LARGE))
    box = box.inset(24, 0)
    count = len(menu.options)
    pictured = all(option.icon or option.seat is not None for option in menu.options)
    if pictured and count * 260 <= box.w:
        for index, cell in enumerate(box.at_most(h=420).columns(count, 26, most=360)):
            menus.tile(c, menu, index, cell)
    else:
        single = count <= 4 or (c.narrow and any(option.value for option in menu.options))
        menus.grid(c, menu, box.at_most(700) if single else box, 1 if single else 2)


SHOW = GameShow({KitScreen: paint}, backdrops.town, cast=("pad-up0", "trophy", "pad-up1"))
