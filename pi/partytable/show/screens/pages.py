"""Menus with a heading, and the steps of a how-to-play."""

import itertools
import math

from partytable.show import backdrops, footer, games, icons, menus, theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas
from partytable.show.theme import Style, headline
from partytable.signals.events import SECOND
from partytable.table.views.evening import HowTo, Page
from partytable.table.views.view import Menu, View

_LESSON_SECONDS = 5


def page(c: Canvas, view: View, screen: Page, body: Box) -> None:
    game = games.find(screen.game)
    game.backdrop(c)
    menu = menus.choices(view)
    if menu and not screen.game:  # The room is the slowest to make, and this menu may lead to it.
        backdrops.ROOM.prepare(c)
    heading, corner = body, body.cut_top(104)[0].cut_right(330)[0]
    if menu and menu.can_go_back:
        footer.way_back(c, bool(view.keys), corner)
        heading = body.cut_right(corner.w)[1] if c.narrow else body.inset(corner.w, 0)
    below = widgets.title(c, screen.title, heading)
    body = body.cut_bottom(below.h)[0]
    crowded = menu is not None and len(menu.options) > 3
    body = widgets.paragraph(c, screen.lines, body, 190 if crowded else 300 if menu else 420)
    if screen.seats:
        row, body = body.cut_top(widgets.chips_height(screen.seats), gap=26)
        widgets.chips(c, view, screen.seats, row)
    if screen.typed is not None:
        field, body = body.cut_top(150, gap=30)
        _text_field(c, screen.typed, field.at_most(1100))
    if menu is None:
        if body.h > 200:
            icons.cast(c, game.cast, body.at_most(800, 400))
        return
    if menu.title and menu.title != screen.title:
        line, body = body.cut_top(58, gap=12)
        c.text(menu.title, line, headline(theme.BODY))
    _choices(c, screen, menu, body.inset(30, 10))


def _text_field(c: Canvas, typed: str, box: Box) -> None:
    c.panel(box, theme.NIGHT)
    c.text(f"{typed}_", box.inset(30, 10), Style(theme.TITLE, theme.PAPER, quoted=True))


def _choices(c: Canvas, screen: Page, menu: Menu, box: Box) -> None:
    count = len(menu.options)
    shows = (games.find(option.icon) for option in menu.options)
    posters = list(itertools.takewhile(lambda show: show is not games.NO_GAME, shows))
    if posters and box.h > 480:
        box = box.at_most(1560)
        if rest := count - len(posters):
            across = rest if rest <= 4 else math.ceil(rest / 2)
            row, box = box.cut_bottom(menus.height(rest, across, 2), gap=30)
            menus.grid(c, menu, row, across, first=len(posters))
        for index, cell in enumerate(box.columns(len(posters), 30)):
            menus.tile(c, menu, index, cell, posters[index].cast, posters[index].colour)
    elif menus.height(count, 1, count) <= box.h:
        column = box.at_most(800 if c.narrow else 940)
        left, _, right = games.find(screen.game).cast
        side = min(300, (box.w - column.w) / 2 - 30)
        for name, x in ((left, box.x - 10), (right, box.right - side + 10)):
            c.art(name, Box(x, box.bottom - side, side, side))
        menus.grid(c, menu, column, across=1)
    else:
        menus.grid(c, menu, box.at_most(1640), across=2)


def how_to(c: Canvas, view: View, screen: HowTo, body: Box) -> None:
    game = games.find(screen.game)
    game.backdrop(c)
    body = widgets.title(c, screen.title, menus.strip(c, view, body))
    words, scene = body.cut_bottom(200, gap=30)
    words = words.at_most(1400).cut_top(190)[0]
    c.panel(words)
    steps, words = words.inset(36, 10).cut_bottom(26, gap=4)
    c.text(screen.text, words, Style(theme.LARGE, bold=False))
    widgets.dots(c, steps.moved(0, -4), screen.steps, screen.step - 1)
    if lesson := game.lessons.get(screen.topic):
        c.clock.cycle(1)
        t = (c.clock.now - screen.since) / SECOND / _LESSON_SECONDS
        # It plays, rests on its ending, and plays again.
        lesson(c, scene, 1 if c.clock.calm else min(1, t % 1.8))
    else:
        icons.cast(c, game.cast, scene.at_most(800, 400))
