"""What each player holds, and the tokens that fly between them."""

from partytable.api import InContext, Seat, Text, View
from partytable.api.drawing import Box, Canvas, Style, icons, kit_screen, part, theme, widgets
from partytable.games.gelt.views import ABSENT, GeltTable, Purse

_LANDED = kit_screen.FLIGHT * 0.7
_PLACES = {"latke": 0, "sufganiyah": 1, "olive-feta": 2}


def _two_abreast(c: Canvas, table: GeltTable) -> bool:
    """In one column, the Perks of six or more would be too small to tell apart from the sofa."""
    return len(table.purses) > 5 and not c.narrow


def width(c: Canvas, table: GeltTable) -> int:
    return 640 if _two_abreast(c, table) else 384 if c.narrow else 450


def paint(c: Canvas, view: View, table: GeltTable, column: Box) -> dict[int, Box]:
    """Returns each seat's plate."""
    count = len(table.purses)
    rows, draw = column.rows(count, 8 if count > 6 else 18, most=230), _plate
    if _two_abreast(c, table):
        halves = c.in_order(column.columns(2, 14))
        rows = [row for half in halves for row in half.rows((count + 1) // 2, 14, most=230)][:count]
        draw = _square_plate
    plates = {purse.seat: row for purse, row in zip(table.purses, rows, strict=True)}
    for purse in table.purses:
        draw(c, view.seat(purse.seat), purse, plates[purse.seat], purse.seat == table.turn)
    _prepare(c)
    return plates


@part
def _prepare(c: Canvas) -> None:
    for item in ("gelt", "latke", "sufganiyah", "olive-feta"):
        c.prepare(item, Box(0, 0, kit_screen.TOKEN, kit_screen.TOKEN))


@part
def _square_plate(c: Canvas, player: Seat, purse: Purse, box: Box, playing: bool) -> None:
    """The name, then the Perks, each design always in its own place, then the rest."""
    ink = kit_screen.plate(c, purse.seat, box, playing, bool(purse.absent))
    top, rest = box.inset(12, 7).cut_top(52)
    low, middle = rest.cut_bottom(50, gap=2)
    widgets.name(c, player, top, theme.BODY, ink)
    if purse.absent:
        c.text(ABSENT[purse.absent], middle, Style(theme.SMALL, ink, bold=False))
    elif purse.present:
        _present(c, purse.present, middle, ink)
    else:
        for perk, count in purse.perks:
            cell = middle.columns(3)[_PLACES.get(perk, 0)]
            _count(c, purse, perk, count, cell, ink)
    if purse.absent != "arriving":
        treats, low = low.cut_left(108)
        _count(c, purse, "gelt", purse.treats, treats, ink)
        _fan(c, _won(purse), _score(c, purse, low, 84))


def _won(purse: Purse) -> list[str]:
    return [deck for deck, cards in purse.cards for _ in range(cards)]


def _score(c: Canvas, purse: Purse, box: Box, wide: int) -> Box:
    """At the right of the box. Returns the rest."""
    if purse.score is None:
        return box
    score, rest = box.cut_right(84 if purse.score > 99 else wide, gap=4)
    points = c.clock.count(("score", purse.seat), purse.score, _LANDED)
    c.slab(score.inset(0, 1).at_most(h=58), theme.INK, 99)
    c.text(str(points), score, Style(theme.BODY, theme.GOLD))
    return rest


def _fan(c: Canvas, won: list[str], box: Box) -> Box:
    """The cards won, at the right of the box. Returns the rest."""
    if not won:
        return box
    step = min(8, (24 if c.narrow else 48) / len(won))
    fan, rest = box.cut_right(30 + step * (len(won) - 1), gap=4)
    for n, deck in enumerate(won):
        edge = Box(fan.x + step * n, fan.cy - 19, 30, 38)
        c.slab(edge, theme.INK, 7)
        c.slab(edge.inset(2), icons.DECK_COLOURS[deck], 5)
    c.art(f"deck-{won[-1]}", edge.inset(4), tint=theme.PAPER)
    return rest


@part
def _plate(c: Canvas, player: Seat, purse: Purse, box: Box, playing: bool) -> None:
    ink = kit_screen.plate(c, purse.seat, box, playing, bool(purse.absent))
    roomy, won = box.h >= 150, _won(purse)
    inside = box.inset(14, 10 if roomy else 5)
    if roomy:
        strip, inside = inside.cut_bottom(min(46, inside.h * 0.23), gap=4)
        _won_cards(c, won, strip)
    top, low = inside.cut_top(min(inside.h / 2, 54))
    top = _score(c, purse, top, 84 if roomy else 66)
    widgets.name(c, player, top if roomy else _fan(c, won, top), theme.BODY, ink)
    if purse.absent:
        c.text(ABSENT[purse.absent], low, Style(theme.SMALL, ink, bold=False))
    else:
        _tokens(c, purse, low, ink)
    if playing:
        edge = Box.around((box.right + 12, box.cy), 46)
        widgets.pointer(c, edge, colour=theme.SEATS[purse.seat])


def _tokens(c: Canvas, purse: Purse, box: Box, ink: str) -> None:
    held = [("gelt", purse.treats), *((perk, count) for perk, count in purse.perks if count)]
    for (item, count), cell in zip(held, box.columns(max(4, len(held))), strict=False):
        _count(c, purse, item, count, cell, ink)
    if purse.present:
        _present(c, purse.present, box.cut_right(box.w * 0.74)[0], ink)


def _present(c: Canvas, held: tuple[int, bool], box: Box, ink: str) -> None:
    giver, wrapped = held
    present, label = box.cut_left(min(box.h + 26, box.w - 166), gap=8)
    c.art("present" if wrapped else "present-open", present.cut_left(present.w - 22)[0])
    widgets.badge(c, giver, Box(present.right - 32, present.bottom - 32, 32, 32))
    state = Text("Wrapped") if wrapped else InContext("present", "Open")
    c.text(state, label, Style(theme.SMALL, ink, bold=False), "left")


def _count(c: Canvas, purse: Purse, item: str, count: int, box: Box, ink: str) -> None:
    count = c.clock.count((item, purse.seat), count, _LANDED)
    if box.h >= 70:  # With room to spare the token is large, and wears its number.
        mark = box.cut_left(min(box.h, box.w - 14))[0]
        c.art(item, mark)
        tag = Box(mark.right - 34, box.bottom - 45, 48, 45)
        c.slab(tag.inset(0, 2), theme.INK, 99)
        c.text(str(count), tag, Style(theme.SMALL, theme.PAPER))
        return
    mark, number = box.cut_left(min(box.h, box.w - 46), gap=2)
    c.art(item, mark)
    c.text(str(count), number, Style(theme.BODY, ink), "left")


def _won_cards(c: Canvas, won: list[str], box: Box) -> None:
    for deck, cell in zip(won, box.columns(max(8, len(won)), 4), strict=False):
        tile = cell.at_most(cell.h, cell.w)
        c.slab(tile, theme.INK, 10)
        c.slab(tile.inset(2), icons.DECK_COLOURS[deck], 8)
        c.art(f"deck-{deck}", tile.inset(6), tint=theme.PAPER)
