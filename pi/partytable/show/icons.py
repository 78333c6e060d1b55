"""The drawing for each thing that a view can name."""

from partytable.decks.card import DECK_TITLES
from partytable.show import theme
from partytable.show.box import Box
from partytable.show.canvas import Canvas
from partytable.signals.events import Face

DECK_COLOURS = {
    "jam-packed": "#2f9e55",
    "pot-o-gelt": "#8a4fd8",
    "latke-lore": "#2f7be0",
    "spin-class": "#e8559f",
    "tater-tots": "#f0a020",
}
FACE_DECKS: dict[Face, str] = {
    "nun": "jam-packed",
    "gimmel": "pot-o-gelt",
    "hey": "latke-lore",
    "shin": "spin-class",
}
_DRAWINGS = {
    "treat": "gelt",
    "wrapped": "present",
    "unwrapped": "present-open",
    "right": "tick",
    "wrong": "cross",
    "quickest": "hand",
    "cultured": "award-cultured",
    "historian": "award-historian",
    "traditionalist": "award-traditionalist",
}


def drawing(name: str) -> str:
    return _DRAWINGS.get(name, name)


def deck_band(deck: str) -> str:
    """The deck's colour, dark enough to carry text."""
    if deck not in DECK_COLOURS:
        return theme.DUSK
    return "#a85a00" if deck == "tater-tots" else theme.mix(DECK_COLOURS[deck], theme.INK, 0.28)


def icon(c: Canvas, name: str, box: Box) -> None:
    deck = next((deck for face, deck in FACE_DECKS.items() if face == name), name)
    if deck in DECK_TITLES:
        tile = box.at_most(box.h, box.w)
        c.panel(tile, DECK_COLOURS[deck], radius=tile.w * 0.24, drop=0)
        symbol = f"deck-{name}" if name == deck else f"letter-{name}"
        c.art(symbol, tile.inset(tile.w * 0.16), tint=theme.PAPER)
    else:
        c.art(drawing(name), box)


def cast(c: Canvas, drawings: tuple[str, str, str], box: Box) -> None:
    """Three drawings in a huddle, the middle one in front."""
    side = min(box.h, box.w * 0.52)
    left, chief, right = drawings
    for name, way in ((left, -1), (right, 1)):
        c.art(name, Box.around((box.cx + way * side * 0.6, box.cy + side * 0.13), side * 0.7))
    c.art(chief, Box.around(box.centre, side))
