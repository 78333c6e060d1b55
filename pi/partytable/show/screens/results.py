"""The end of a game or a season: awards one by one, then the podium."""

from collections.abc import Iterator

from partytable.show import backdrops, games, icons, menus, podium, theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.theme import BODY, headline
from partytable.table.views.evening import Contender, Ladder, Results
from partytable.table.views.view import View


def paint(c: Canvas, view: View, screen: Results, body: Box) -> None:
    game = games.find(screen.game)
    (game.finale or game.backdrop)(c)
    if screen.final:
        widgets.confetti(c, screen.since)
    above = menus.strip(c, view, body)
    if screen.final and above == body:  # The menu comes a moment later, and nothing should jump.
        above = body.cut_bottom(menus.ROW + menus.GAP + 4)[1]
    body = _heading(c, screen.headline, screen.note if screen.final else "", above)
    if screen.final:
        podium.paint(c, tuple(_contenders(view, screen)), screen.unit, body, screen.since)
    else:
        _reveal(c, view, screen, body)


def season(c: Canvas, view: View, screen: Ladder, body: Box) -> None:
    backdrops.town(c)
    if screen.final:
        widgets.confetti(c, view.since)
    body = _heading(c, screen.title, screen.note, menus.strip(c, view, body))
    podium.paint(c, screen.contenders, "points", body, view.since)


def _heading(c: Canvas, title: str, note: str, body: Box) -> Box:
    body = widgets.title(c, title, body, 100)
    if note:
        line, body = body.cut_top(62, gap=12)
        widgets.pill(c, note, line)
    return body.cut_bottom(6)[1]


def _contenders(view: View, screen: Results) -> Iterator[Contender]:
    seats = {seat.number: seat for seat in screen.seats}
    ranks = [(each.winner, each.score or 0) for each in screen.standings]
    for standing, rank in zip(screen.standings, ranks, strict=True):
        seat = seats.get(standing.seat) or view.seat(standing.seat)
        awards = [award.title for award in screen.awards if seat.number in award.seats]
        remarks = tuple(filter(None, (*awards, standing.detail)))
        place = 1 + sum(other > rank for other in ranks)
        yield Contender(seat.name, seat.picture, place, standing.score, remarks, seat.number)


@part
def _reveal(c: Canvas, view: View, screen: Results, body: Box) -> None:
    award = screen.awards[-1]
    holders, body = body.cut_bottom(max(104, widgets.chips_height(award.seats)), gap=24)
    detail, body = body.cut_bottom(74)
    name, picture = body.cut_bottom(100)
    picture = picture.at_most(400, 400)
    if len(award.seats) == 1:
        face = picture.inset(picture.h * 0.14).moved(picture.w * 0.5, 0)
        picture = picture.moved(-picture.w * 0.42, 0)
        c.art(view.seat(award.seats[0]).picture, face, zoom=widgets.pop(c, screen.since, 0.2))
    widgets.rays(c, picture.inset(-picture.h * 0.22))
    c.art(icons.drawing(award.key), picture, zoom=widgets.pop(c, screen.since))
    c.text(award.title, name, headline(colour=theme.GOLD))
    widgets.pill(c, award.detail, detail, size=BODY)
    widgets.chips(c, view, award.seats, widgets.rise(c, holders, screen.since))
