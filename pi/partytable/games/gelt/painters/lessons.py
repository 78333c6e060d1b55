"""How to play Gelt Galore, acted out."""

from dataclasses import replace
from functools import partial

from partytable.api import CardFace, Text
from partytable.api.drawing import (
    Box,
    Canvas,
    LessonPainter,
    Style,
    crowd,
    dreidel,
    headline,
    icons,
    motion,
    theme,
    trivia_card,
    widgets,
)
from partytable.api.kit import DECK_NAMES, POT_O_GELT, Clapping, Dreidel
from partytable.games.gelt.painters import menorah

_PRIZES = {
    "gelt": Text("A Treat!"),
    "latke": Text("A Perk!"),
    "goody": Text("A goody!"),
    "present-open": Text("Unwrap it!"),
}


def _spin(c: Canvas, box: Box, t: float) -> None:
    top, side = box.at_most(1000).cut_left(420, gap=40)
    top = top.at_most(top.h * 0.7)
    landed = t > 0.55
    if landed:
        c.art("dreidel-hey", top)
    else:
        dreidel.spinning(c, top, motion.between(t, 0, 0.55) * 1.5)
    faces = icons.FACE_DECKS.items()
    meanings = tuple((face, DECK_NAMES[deck]) for face, deck in faces)
    dreidel.legend(c, Dreidel("landed", 0, "hey" if landed else None, legend=meanings), side)


def _reward(c: Canvas, box: Box, shown: CardFace, token: str, t: float, won: str = "") -> None:
    place, side = box.at_most(1160, 420).cut_left(760, gap=40)
    trivia_card.paint(c, shown, place)
    words, prize = side.cut_bottom(70)
    if t > 0:
        if t >= 1:
            widgets.rays(c, prize)
            c.text(won or _PRIZES[token], words, headline(theme.LARGE, theme.GOLD))
        c.art(token, Box.around(motion.along(place.centre, prize.centre, t, 120), 200))


def _answer(prize: str, c: Canvas, box: Box, t: float) -> None:
    question = Text("How many nights does Hanukkah last?")
    shown = CardFace("latke-lore", question, 0)
    if t > 0.35:
        shown = CardFace("latke-lore", question, 0, answer=Text("Eight"), right=True)
    _reward(c, box, shown, prize, motion.between(t, 0.5, 0.68))


def _prompt(c: Canvas, box: Box, t: float) -> None:
    shown = CardFace(POT_O_GELT, Text("Twirl like a dreidel!"), 0, reward=Text("Take a Treat"))
    _reward(c, box, shown, "gelt", motion.between(t, 0.4, 0.58))


def _doubt(c: Canvas, box: Box, t: float) -> None:
    question, choices = Text("How many nights does Hanukkah last?"), (Text("Seven"), Text("Eight"))
    shown = CardFace("latke-lore", question, 0, choices=choices, picked=0)
    if t > 0.5:
        shown = replace(shown, answer=choices[1])
    elif t > 0.15:
        pad = box.at_most(1160, 420).cut_left(760, gap=40)[1].at_most(260, 260)
        widgets.pad(c, 1, pad, down=t > 0.32)
    _reward(c, box, shown, "gelt", motion.between(t, 0.58, 0.74), Text("2 Treats!"))


def _applause(c: Canvas, box: Box, t: float) -> None:
    level = motion.between(t, 0.05, 0.8)
    claps = tuple(int(level * (14 + 3 * seat)) for seat in range(4))
    crowd.meter(c, Clapping((0, 1, 2, 3), 0, 0, claps, level), box.at_most(1000, 480))


def _keep(items: tuple[str, ...], c: Canvas, box: Box, t: float) -> None:
    widgets.rays(c, box.at_most(box.h, box.w))
    for n, cell in enumerate(box.at_most(h=260).columns(len(items), 30, most=260)):
        opened = items[n] == "present" and t > 0.3 + n * 0.1
        zoom = motion.overshoot(motion.between(t, n * 0.05, n * 0.05 + 0.1))
        c.art("present-open" if opened else items[n], cell, zoom=zoom)


def _nights(nights: int, c: Canvas, box: Box, t: float) -> None:
    menorah.paint(c, box, nights, motion.between(t, 0, 0.9))


def _score(c: Canvas, box: Box, t: float) -> None:
    worth = (
        (("gelt",), Text("A Treat"), "1"),
        (("latke",), Text("A Perk"), "2"),
        (("sufganiyah",) * 3, Text("Three alike"), "+2"),
        (("award-historian",), Text("An award"), "2"),
    )
    cells = box.at_most(h=400).columns(4, 24, most=300)
    for n, ((items, words, points), cell) in enumerate(zip(worth, cells, strict=True)):
        c.panel(cell)
        picture, low = cell.inset(14).cut_top(cell.h - 200)
        label, number = low.cut_top(56)
        zoom = motion.overshoot(motion.between(t, n * 0.12, n * 0.12 + 0.1))
        for k, item in enumerate(items):
            spread = (k - (len(items) - 1) / 2) * 70
            c.art(item, picture.at_most(180 / len(items) ** 0.4).moved(spread, 0), zoom=zoom)
        c.text(words, label, Style())
        c.text(points, number, headline(96, theme.GOLD))


LESSONS: dict[str, LessonPainter] = {
    "spin": _spin,
    "answer": partial(_answer, "latke"),
    "answer-treats": partial(_answer, "goody"),
    "answer-presents": partial(_answer, "present-open"),
    "doubt": _doubt,
    "applause": _applause,
    "prompt": _prompt,
    "nights": partial(_nights, 8),
    "four-nights": partial(_nights, 4),
    "keep-treats": partial(_keep, ("gelt", "goody", "goody", "gelt")),
    "keep-presents": partial(_keep, ("gelt", "present", "present", "gelt")),
    "score": _score,
}
