"""A player's plate. Whatever befalls them, it keeps their colour, their shape and their name."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from partytable.api import Seat, Text, View
from partytable.api.drawing import Box, Canvas, Style, part, theme, widgets
from partytable.games.gremlins.views import Hand

SLIM = 88
"""A plate that is wide enough needs only one line."""
COUNT_AFTER = 0.3
"""A deck's count waits this many seconds for the cards to fly there."""
_ROW, _GAP = 78, 20


class Plate(NamedTuple):
    seat: Seat
    key: str
    hand: Hand


def player(view: View, hand: Hand) -> Plate:
    return Plate(view.seat(hand.seat), widgets.key_of(view, hand.seat), hand)


def rows(c: Canvas, hands: Sequence[Hand], box: Box) -> tuple[dict[int, Box], Box]:
    """A plate for each seat along the foot of the box, and the room above them."""
    count = 1 if len(hands) <= 4 else 2
    foot, rest = box.cut_bottom(count * (_ROW + _GAP) - _GAP)
    cells = c.in_order(foot.grid(len(hands), math.ceil(len(hands) / count), _GAP, (460, _ROW)))
    return {hand.seat: cell for hand, cell in zip(hands, cells, strict=True)}, rest


@part
def paint(c: Canvas, player: Plate, marked: bool, box: Box) -> None:
    hand, seat = player.hand, player.seat.number
    if marked:
        widgets.spotlight(c, box)
    c.panel(box, theme.SEATS[seat])
    name, score, extra = _parts(player, box)
    if hand.frozen or hand.away:
        _cover(c, theme.ICE if hand.frozen else theme.MIST, name, box)
    mark, name = name.cut_left(min(name.h, 64 if box.w >= 400 else 52), gap=8)
    widgets.badge(c, seat, mark)
    c.text(widgets.label(c, player.seat), name, Style(quoted=True), "left")
    if hand.away and score.w < 120:
        c.art("moon", score)
    elif hand.away:
        c.text(Text("Away"), score.inset(-4, 0), Style(theme.SMALL))
    elif hand.deck is None and hand.frozen:
        c.art("ice", score)
    elif hand.deck is not None:
        count, deck = score.cut_right(70, gap=6)
        if deck.w > 0 and hand.frozen:
            c.art("ice", deck.inset(-4, 0))
        elif deck.w > 0:
            c.art("card-back", deck.inset(0, 2), alpha=1 if hand.deck else 0.3)
        shown = c.clock.count(("deck", seat), hand.deck, COUNT_AFTER)
        c.text(str(shown), count.inset(-3, 0).at_most(h=66), Style(theme.LARGE))
    if player.key and not hand.away:
        widgets.keycap(c, player.key, extra.at_most(h=54))
    elif player.seat.bot and box.h > SLIM + 1:
        c.art("bot", extra)
    _stickers(c, hand, mark, box)


def _parts(player: Plate, box: Box) -> tuple[Box, Box, Box]:
    """Room for the name, the deck and the key."""
    room = box.inset(14, 6 if box.h < SLIM else 9)
    if box.h > SLIM + 1:
        name, low = room.rows(2)
        return name, low.cut_left(120)[0], low.cut_right(58)[0]
    hand, roomy = player.hand, box.w >= (440 if player.key else 400)
    if hand.away:
        score, name = room.cut_right(120 if box.w >= 400 else 70, gap=14)
        return name, score, score
    wide = 70 if hand.frozen else 0
    if hand.deck is not None:
        wide = 120 if roomy else 70
    score, name = room.cut_right(wide, gap=14 if wide else 0)
    if not player.key:
        return name, score, score
    if box.w < 400:  # the key takes the place of the seat's shape
        return name, score, name.cut_left(54)[0]
    key, name = name.cut_right(58, gap=6)
    return name, score, key


def _cover(c: Canvas, colour: str, name: Box, box: Box) -> None:
    """Over all of the plate but the name."""
    if box.h > SLIM + 1:
        c.panel(box.cut_top(name.bottom - box.y - 2)[1], colour, drop=0)
    else:
        c.panel(box.cut_left(name.right - box.x + 2)[1], colour, drop=0)


def _stickers(c: Canvas, hand: Hand, mark: Box, box: Box) -> None:
    corner = Box.around((box.right - 6, box.y + 2), 58)
    if hand.frozen:
        c.art("snowflake", corner.inset(-4))
    elif hand.slapped:
        c.art("hand", corner)
    for win in range(min(hand.wins, 3)):
        c.art("crown", Box.around((mark.cx + 50 * win, box.y - 12), 50))
