"""Quiz Night's stage: the question above, and a desk for each contestant below."""

from dataclasses import replace

from partytable.api import CardFace, Joined, Plural, Seat, Text, View
from partytable.api.drawing import (
    Box,
    Canvas,
    GameShow,
    Style,
    backdrops,
    crowd,
    headline,
    menus,
    motion,
    part,
    polls,
    races,
    theme,
    trivia_card,
    widgets,
)
from partytable.api.kit import Buzzing, Polling, ScoreLine
from partytable.games.quiz.scene import STAKES
from partytable.games.quiz.views import QuizScreen

STAGE = backdrops.drawn("quiz/stage")
CRIMSON, DEEP_TEAL = "#b3263e", "#0b3542"
DESK = 128


def paint(c: Canvas, view: View, screen: QuizScreen, body: Box) -> None:
    STAGE.paint(c)
    if screen.step == "standings":
        _standings(c, view, screen, widgets.title(c, screen.headline, body, 100))
        return
    desks, body = body.cut_bottom(DESK + 6, gap=42)
    cells = c.in_order(desks.cut_top(DESK)[0].columns(len(screen.scores), 12, most=330))
    for line, cell in zip(screen.scores, cells, strict=True):
        seat = line.seat
        _desk(c, view.seat(seat), line, cell, seat == screen.turn, screen.gains.get(seat, 0))
        _flag(c, screen, seat, Box.around((cell.right - 30, cell.y - 14), 56))
    if screen.step in ("title", "ready"):
        _marquee(c, screen.headline, screen.detail, menus.strip(c, view, body), screen.step_since)
        return
    top, body = body.cut_top(170 if screen.race else 116, gap=20)
    if screen.race:
        races.banner(c, view, screen.race, top)
    else:
        _header(c, screen, top)
    _middle(c, screen, menus.strip(c, view, body, most_rows=2, titled=False))


def _header(c: Canvas, screen: QuizScreen, box: Box) -> None:
    c.panel(box, DEEP_TEAL, radius=30)
    room = box.inset(24, 6)
    if isinstance(screen.crowd, Buzzing | Polling):
        fuse, room = room.cut_bottom(22, gap=0)
        crowd.fuse(c, fuse.moved(0, -3), crowd.time_left(c, screen.crowd))
    worth = Plural("{n} point", "{n} points", screen.worth)
    aside = Text("The clock is held") if screen.held else screen.detail
    _headings(
        c, screen.headline, aside or Joined(" · ", (screen.caption, worth)), screen.addressed, room
    )


@part
def _headings(c: Canvas, title: str, aside: str, seat: int | None, box: Box) -> None:
    style = Style(theme.SMALL, theme.GOLD)
    side, box = box.cut_right(min(box.w * 0.48, c.measure(aside, style)[0]), gap=20)
    c.text(aside, side, style, "right")
    if seat is not None:
        mark, box = box.cut_left(72, gap=14)
        widgets.shape(c, seat, mark)
    c.text(title, box, Style(theme.LARGE, theme.PAPER), "left")


def _middle(c: Canvas, screen: QuizScreen, box: Box) -> None:
    card, light = screen.card, screen.crowd.light if isinstance(screen.crowd, Polling) else None
    if card is None:
        _stakes(c, box, light)
    elif not card.text:
        c.art("quiz/bulb", trivia_card.blank(c, card.deck, box.at_most(900)).at_most(300, 300))
    elif card.choices and (card.answer is None or screen.right_choices):
        _multiple_choice(c, screen, card, box, light)
    else:
        trivia_card.paint(c, card, box)


def _multiple_choice(
    c: Canvas, screen: QuizScreen, card: CardFace, box: Box, light: int | None
) -> None:
    own = card.own.choices if card.own else card.choices
    labels = [Joined(" · ", dict.fromkeys(pair)) for pair in zip(card.choices, own, strict=True)]
    if card.fact:  # which comes with the answer, and takes the question's place
        card = replace(card, text=card.fact, own=None)
    count, longest = len(labels), max(len(c.wording(label)) for label in labels)
    if card.picture and count <= 5:  # beside the card, which leaves the picture its height
        across, (grid, box) = 1, box.cut_right(box.w * 0.36, gap=26)
    else:
        across = 2 if count <= 4 else (count + 1) // 2
        rows = 1 if count <= 2 else 2
        grid, box = box.cut_bottom(rows * (124 if longest > 50 else 108), gap=20)
    trivia_card.paint(c, replace(card, choices=(), answer=None, fact=""), box)
    right = screen.right_choices
    polls.choices(c, labels, grid.inset(7, 0), across, light, right, screen.picks, card.pictures)


def _stakes(c: Canvas, box: Box, light: int | None) -> None:
    row, above = box.cut_bottom(min(170, box.h * 0.36), gap=16)
    for halves, cell in enumerate(above.columns(len(STAKES), polls.GAP)):
        side = min(cell.h, cell.w / 2, 260)
        for spot in cell.at_most(h=side).columns(halves, most=side):
            c.art("quiz/chips", spot)
    polls.choices(c, STAKES, row, len(STAKES), light)


@part
def _desk(c: Canvas, player: Seat, line: ScoreLine, box: Box, answers: bool, gain: int) -> None:
    if answers:
        widgets.spotlight(c, box, 22)
    c.panel(box, theme.BARE if line.absent else theme.SEATS[line.seat], radius=22, drop=5)
    name, front = box.inset(10, 7).cut_top(54, gap=2)
    ink = theme.MIST if line.absent else theme.INK
    c.text(player.name, name, Style(40, ink, quoted=True))
    c.slab(front.inset(0, 2), theme.GOLD if answers else theme.INK, 16)
    if front.w > 150:
        mark, front = front.inset(4, 0).cut_left(46)
        widgets.badge(c, line.seat, mark.inset(2))
    if gain and not c.clock.reached(c.clock.since(("gain", line.seat, gain)), 2.2):
        words, colour = _signed(gain), theme.pale(theme.GOOD if gain > 0 else theme.BAD)
    else:
        words, colour = str(line.score), theme.INK if answers else theme.GOLD
    c.text(words, front, Style(theme.BODY, colour))


def _flag(c: Canvas, screen: QuizScreen, seat: int, box: Box) -> None:
    """On a desk's corner: that it has answered, is locked out, or its place at the buzzer."""
    asked, gain = screen.crowd, screen.gains.get(seat, 0)
    order = [*screen.order, *(screen.race.winners if screen.race else ())]
    if isinstance(asked, Polling) and seat in asked.answered:
        c.art("tick" if screen.step == "judging" else "quiz/bulb", box)
    elif gain > 0:
        c.art("tick", box)
    elif gain < 0 or (isinstance(asked, Buzzing) and seat in asked.locked):
        c.art("cross", box)
    elif seat in order and screen.step != "result":
        c.panel(box, theme.PAPER, radius=99, drop=0)
        c.text(str(order.index(seat) + 1), box, Style(40))


def _signed(gain: int) -> str:
    return Text("+{gap}", gap=gain) if gain > 0 else Text("−{loss}", loss=-gain)


@part
def _marquee(c: Canvas, title: str, detail: str, box: Box, since: int) -> None:
    """A sign in a ring of bulbs."""
    sign = widgets.rise(c, box.at_most(1240, 480), since)
    c.panel(sign, CRIMSON, radius=56)
    for edge in (sign.cut_top(58)[0], sign.cut_bottom(58)[0]):
        for bulb in edge.inset(44, 0).columns(int(sign.w // 74)):
            c.panel(bulb.at_most(32, 32), theme.pale(theme.GOLD), radius=99, drop=0)
    c.panel(sign.inset(34, 56), DEEP_TEAL, radius=30, drop=0)
    room = sign.inset(70, 72)
    if detail:
        line, room = room.cut_bottom(96)
        c.text(detail, line, Style(theme.LARGE, theme.PAPER))
    c.text(title, room, headline(theme.HUGE, theme.GOLD))


def _standings(c: Canvas, view: View, screen: QuizScreen, box: Box) -> None:
    """Each column grows by the last round's points, and then moves to its new place."""
    scores = {line.seat: line.score or 0 for line in screen.scores}
    before = {seat: score - screen.gains.get(seat, 0) for seat, score in scores.items()}
    grown = motion.ease(c.clock.progress(screen.step_since, 1.4, delay=0.4))
    moved = motion.ease(c.clock.progress(screen.step_since, 0.7, delay=1.9))
    cells = box.cut_bottom(8)[1].columns(len(scores), 16, most=260)
    old, new = (sorted(scores, key=lambda seat: -each[seat]) for each in (before, scores))
    highest = max(1, *scores.values(), *before.values())
    for seat in reversed(new):
        start, end = cells[old.index(seat)], cells[new.index(seat)]
        cell = start.moved((end.x - start.x) * moved, 0)
        score = before[seat] + (scores[seat] - before[seat]) * grown
        face = min(150, cell.w)
        pillar, above = cell.cut_bottom(170 + (cell.h - 230 - face) * score / highest)
        head, above = above.cut_bottom(face)
        c.art(view.seat(seat).picture, head.moved(0, 8))
        if moved == 1 and 0 < scores[seat] == scores[new[0]]:
            c.art("crown", above.cut_bottom(76)[0].moved(0, 26))
        c.panel(pillar, theme.SEATS[seat], radius=22)
        # Counted in a few steps, since each new number has to be set in type.
        counted = before[seat] + (scores[seat] - before[seat]) * round(grown * 8) // 8
        c.text(str(counted), pillar.inset(8).cut_top(84)[0], headline(66))
        c.text(view.seat(seat).name, pillar.inset(8).cut_bottom(64)[0], Style(quoted=True))


# The lessons


def _example(c: Canvas, box: Box, revealed: bool) -> Box:
    """Draws a question, and returns the room beside it."""
    place, side = box.at_most(1160, 420).cut_left(760, gap=40)
    card = CardFace(Text("Quiz Night"), Text("How many legs has a spider?"), 0)
    trivia_card.paint(c, replace(card, answer=Text("Eight")) if revealed else card, place)
    return side


def _buzz_lesson(c: Canvas, box: Box, t: float) -> None:
    points, pad = _example(c, box, t > 0.6).cut_top(130)
    widgets.pad(c, 1, pad.at_most(280, 280), down=t > 0.3)
    if t > 0.6:
        c.text(_signed(100), points, headline(96, theme.GOLD))


def _paper_lesson(c: Canvas, box: Box, t: float) -> None:
    side = _example(c, box, t > 0.5).at_most(280, 280)
    if t > 0.5:
        widgets.pad(c, 1, side, down=t > 0.7)
    else:
        c.art("picture-pencil", side.moved(24 * motion.wave(t * 6), 0))


def _light_lesson(c: Canvas, box: Box, t: float) -> None:
    light = min(2, int(t * 4.5))
    grid, side = box.at_most(1160, 300).cut_left(820, gap=60)
    polls.choices(c, ("4", "6", "8", "10"), grid, 2, light)
    widgets.pad(c, 1, side, down=t > 0.56)


def _final_lesson(c: Canvas, box: Box, t: float) -> None:
    _stakes(c, box.at_most(1260, 440), min(2, int(t * 4)))


SHOW = GameShow(
    {QuizScreen: paint},
    STAGE.paint,
    cast=("quiz/bell", "quiz/bulb", "quiz/star"),
    colour=CRIMSON,
    lessons={
        "buzz": _buzz_lesson,
        "paper": _paper_lesson,
        "light": _light_lesson,
        "final": _final_lesson,
    },
)
