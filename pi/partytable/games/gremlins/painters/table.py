"""The game itself: a Location, a pile and a deck for each player, under the sky.

Until a race is won, nothing here looks at whether cards match: only ``glowing`` may tell.
"""

import functools
from dataclasses import replace
from typing import NamedTuple

from partytable.api import Text, View
from partytable.api.drawing import (
    Box,
    Canvas,
    Style,
    backdrops,
    footer,
    menus,
    motion,
    part,
    theme,
    widgets,
)
from partytable.games.gremlins.options import LOCATIONS
from partytable.games.gremlins.painters import banner, cards, plates
from partytable.games.gremlins.views import Capture, GremlinsTable, Spot

SKIES = [backdrops.outdoors(sky, 60) for sky in (backdrops.NIGHT, backdrops.DAWN, backdrops.DAY)]
_LIGHTS = ("#a3a3e0", "#dcc0dc", None)
"""The Locations stand back in the dusk, so that the cards stand out."""
_FLIGHT = 0.5


class Place(NamedTuple):
    building: Box
    under: Box
    card: Box
    plate: Box


def paint(c: Canvas, view: View, table: GremlinsTable, body: Box) -> None:
    sky(c, table.sunrises)
    top, ground = menus.strip(c, view, body).cut_top(banner.HEIGHT)
    places, decks = _lay_out(c, table, ground)
    for hand in table.players:
        plates.paint(c, plates.player(view, hand), table.flipper == hand.seat, decks[hand.seat])
    for spot in table.spots:
        place = places[spot.number]
        c.art(f"location{spot.location}", place.building, light=_LIGHTS[min(table.sunrises, 2)])
        if spot.top is None:
            won = next((each for each in table.captures if each.source == spot.number), None)
            _bare(c, spot, won, table.countdown is not None, place.card)
    # A photo finish spreads over the buried cards, unless one of them may still be slapped for.
    spread = bool(table.race and table.race.photo_finish) and not any(
        spot.glowing or (spot.under and spot.under == spot.top) for spot in table.spots
    )
    if spread:
        top = top._replace(h=places[table.spots[0].number].card.y - 30 - top.y)
    banner.paint(c, view, table, top)
    order = Text("Slap your pad for a match, Gizmo or Sunrise")
    if widgets.anyone_has_a_key(view):
        order = Text("Press your key for a match, Gizmo or Sunrise")
    footer.standing_order(c, view, order)
    # Flights go under the piles, so that they can never hide a card that could be slapped.
    for capture in table.captures:
        _fly(c, capture, places, decks)
    for spot in table.spots:
        newest = table.newest == spot.number
        flipped_at = table.flipped_at if newest else None
        shown = replace(spot, under=None) if spread else spot
        _pile(c, shown, flipped_at, table.multiply * newest, places[spot.number])
    if table.newest in places and table.flipper is not None:
        _flipped_by(c, table.flipper, table.is_shared, places[table.newest])
    if table.countdown is not None:
        banner.countdown(c, table.countdown, ground.cut_bottom(40)[1])
    c.rehearse(_every_card, places[table.spots[0].number])
    c.rehearse(_every_sticker, view, table, decks, places[table.spots[0].number])


def _lay_out(
    c: Canvas, table: GremlinsTable, ground: Box
) -> tuple[dict[int, Place], dict[int, Box]]:
    """Each spot's place, and each seat's plate."""
    decks, ground = plates.rows(c, table.players, ground) if table.is_shared else ({}, ground)
    columns = c.in_order(ground.columns(len(table.spots), 16, most=520))
    places = {
        spot.number: _place(column, shared=spot.seat is None)
        for spot, column in zip(table.spots, columns, strict=True)
    }
    return places, decks or {seat: place.plate for seat, place in places.items()}


@functools.lru_cache(maxsize=16)
def _place(column: Box, shared: bool) -> Place:
    tall = 0 if shared else plates.SLIM if column.w >= 400 else 128
    plate, above = column.cut_bottom(tall, gap=34 if shared else 30)
    wide = min(column.w - 34, above.h * 0.74 / cards.TALL)
    small = min(wide * 0.56, (above.h - wide * cards.TALL) / 1.06)
    roomy = min(1, (column.w - wide) / 220)
    card = Box(column.cx - wide / 2, above.bottom - wide * cards.TALL, wide, wide * cards.TALL)
    under = Box(card.x + 10 - 20 * roomy, card.y - small * 1.06, small, small * cards.TALL)
    side = min(column.w * 0.74, 230 + 50 * roomy)
    centre = (card.cx + wide * (0.24 + 0.16 * roomy), card.y - side * (0.3 - 0.1 * roomy))
    return Place(Box.around(centre, side), under, card, plate.at_most(460))


def _prize(card: Box) -> Box:
    """Small, so that nobody takes it for a card in play."""
    return Box.around((0, 0), card.w * 0.36)


def _every_card(c: Canvas, place: Place) -> None:
    """All that the next flip, or its slap, may bring up."""
    for card in cards.FACES:
        cards.face(c, card, place.card)
        cards.face(c, card, place.under, buried=True)
    for card in cards.FACES:
        cards.face(c, card, place.under)
        c.art(card, _prize(place.card))
    c.art("burst", place.card)
    c.art("card-back", place.under)


def _every_sticker(
    c: Canvas, view: View, table: GremlinsTable, decks: dict[int, Box], place: Place
) -> None:
    """What a flip or a slap may add to the plates and the piles."""
    hand = table.players[0]
    for changed in (replace(hand, frozen=True), replace(hand, frozen=False, slapped=True)):
        plates.paint(c, plates.player(view, changed), False, decks[hand.seat])
    for seat in decks:
        _flipped_by(c, seat, table.is_shared, place)
    _pile(c, replace(table.spots[0], top="g1", glowing=True), None, 0, place)


def sky(c: Canvas, sunrises: int) -> None:
    sunrises = min(sunrises, 2)
    arrived, changed = c.clock.since("gremlins"), c.clock.since(("sky", sunrises))
    if sunrises and changed > arrived:
        SKIES[sunrises].rise_over(c, SKIES[sunrises - 1], c.clock.progress(changed, 1.6))
    else:
        SKIES[sunrises].paint(c)
    if sunrises < 2 and c.clock.reached(changed, 2):
        SKIES[sunrises + 1].prepare(c)


@part
def _flipped_by(c: Canvas, seat: int, shared: bool, place: Place) -> None:
    if shared:
        widgets.badge(c, seat, Box.around((place.card.x + 6, place.card.y + 10), 68))
    else:
        widgets.pointer(c, Box.around((place.plate.cx, place.plate.y - 12), 44), -90, theme.PAPER)


@part
def _bare(c: Canvas, spot: Spot, won: Capture | None, counting: bool, box: Box) -> None:
    if spot.pile:
        cards.back(c, box)
    elif won and won.taker is not None:  # Who took it stays up until the next flip.
        c.panel(box, theme.SEATS[won.taker], box.w * 0.1, drop=0)
        mark, label = box.inset(14, 26).cut_top(box.h * 0.44)
        widgets.badge(c, won.taker, mark)
        prize, label = label.cut_left(label.w * 0.46)
        c.art(won.top, _prize(box).moved(prize.cx, prize.cy))
        c.text(f"+{won.cards}", label, Style(theme.TITLE))
    else:
        c.panel(box, theme.NIGHT, box.w * 0.1, drop=0)
        mark, label = box.inset(10, box.h * 0.07).cut_top(box.h * 0.42)
        owner = "sparkle" if spot.seat is None else f"seat{spot.seat}"
        c.art(owner, mark.inset(14).moved(0, counting * box.h * 0.22), alpha=0.55)
        if not counting:
            c.text(LOCATIONS[spot.location], label, Style(40, theme.MIST))


@part
def _pile(c: Canvas, spot: Spot, flipped_at: int | None, multiply: int, place: Place) -> None:
    box = place.card
    if spot.top is not None:
        if spot.glowing:
            cards.halo(c, box)
        if spot.under:
            cards.face(c, spot.under, place.under, buried=True)
        if flipped_at is not None:  # Whole from its first frame; it only settles.
            box = widgets.rise(c, box, flipped_at, by=-12)
        cards.face(c, spot.top, box)
    if spot.pile > 1:
        count = Box.around((place.card.right - 12, place.card.y + 6), 62, 56)
        c.panel(count, theme.PAPER, 99, drop=3)
        c.text(str(spot.pile), count.inset(3), Style(theme.SMALL))
    over = Box(place.card.x, place.card.bottom - 4, place.card.w, 0)
    if spot.glowing:
        c.art("hand", Box.around((over.right, over.y - 104), 96))
    if multiply:
        owed = Box.around((over.x + 8, over.y - 96), 68)
        c.panel(owed, cards.FACES["multiply"][1], 99, drop=3)
        c.text(f"+{multiply}", owed.inset(3), Style(theme.SMALL, theme.PAPER))


def _fly(c: Canvas, capture: Capture, places: dict[int, Place], decks: dict[int, Box]) -> None:
    source = places.get(capture.source)
    if source is None:
        return
    taker = None if capture.taker is None else decks.get(capture.taker)
    if 0 < c.clock.progress(capture.since, 0.2) < 1:
        c.art("burst", source.card)
    goal = taker.centre if taker else (source.card.cx, -200)
    for n in reversed(range(min(capture.cards, 4))):
        t = c.clock.progress(capture.since, _FLIGHT, n * 0.08)
        if 0 < t < 1:
            centre = motion.along(source.card.centre, goal, motion.ease_out(t) * 0.4 + t * 0.6, -90)
            box = Box.around(centre, source.under.w, source.under.h)
            if n:
                c.art("card-back", box)
            else:
                cards.face(c, capture.top, box)
