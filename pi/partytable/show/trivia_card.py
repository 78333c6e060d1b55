"""A trivia question or a prompt, with its choices and then its answer."""

import math
from dataclasses import replace

from partytable.decks.card import DECK_NAMES
from partytable.show import icons, menus, theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.theme import Style
from partytable.table.views.cards import CardFace
from partytable.table.views.view import Menu, Option
from partytable.text import Joined, Text
from partytable.text.languages import wording
from partytable.text.letters import unmarked

_FACT = Style(theme.SMALL, theme.SOFT_INK, bold=False, quoted=True)
_RECAP = Style(theme.BODY, quoted=True)


def blank(c: Canvas, deck: str, box: Box) -> Box:
    """A card with the band of its deck, or of any other title. Returns the room for its words."""
    band, room = widgets.banded(c, box, icons.deck_band(deck), 72)
    style = Style(theme.BODY, theme.PAPER)
    if deck in DECK_NAMES:
        mark, band = band.at_most(c.measure(DECK_NAMES[deck], style)[0] + 68).cut_left(54, gap=14)
        c.art(f"deck-{deck}", mark, tint=theme.PAPER)
    c.text(DECK_NAMES.get(deck, deck), band, style)
    return room.inset(32, 18)


@part
def paint(c: Canvas, card: CardFace, box: Box, choosing: Menu | None = None) -> None:
    if card.choices and card.answer is None:
        box = (_pictures if card.pictures else _choices)(c, card, box, choosing)
    room = blank(c, card.deck, box)
    if card.picture or card.sound:
        room = _media(c, card, room)
    if card.answer is not None:
        room = _answer(c, card, card.answer, room)
    elif card.reward:
        strip, room = room.cut_bottom(104 if len(c.wording(card.reward)) > 40 else 76, gap=6)
        widgets.pill(c, card.reward, strip, theme.GOLD, theme.INK, theme.BODY)
    if not card.text:
        _real_card(c, card, room)
    elif room.h > 0:
        _question(c, card, room)
    if card.right is not None:
        stamp = Box.around((box.right - 56, box.y + 40), 116)
        zoom = widgets.pop(c, c.clock.since(("verdict", card.since)))
        c.art("tick" if card.right else "cross", stamp, zoom=zoom)


def _media(c: Canvas, card: CardFace, room: Box) -> Box:
    """Draws the picture, or the sign of a sound, beside the words. Returns their room."""
    if not card.picture:
        sign, room = room.cut_left(min(170, room.h), gap=24)
        c.art("speaker", sign.at_most(h=sign.w))
        return room
    share = 0.6 if card.answer is None and len(card.text) < 100 else 0.42
    frame, room = room.cut_left(min(room.w * share, room.h * 1.6), gap=28)
    c.picture(card.picture, frame)
    if card.sound:
        c.art("speaker", room.cut_top(72)[0])
        room = room.cut_top(72)[1]
    return room


def _question(c: Canvas, card: CardFace, room: Box) -> None:
    size = theme.LARGE if card.answer is not None else 66 if card.choices else theme.TITLE
    if card.own and card.answer is None:
        own, room = room.cut_bottom(room.h / 2 - 8, gap=16)
        c.slab(own.inset(-12, -4), theme.PAPER_SHADE, 20)
        size = theme.LARGE
        c.text(card.own.text, own, Style(size, quoted=True))
    c.text(card.text, room, Style(size, bold=card.answer is None, quoted=True))


def _in_both(c: Canvas, card: CardFace, words: str, own_words: str) -> str:
    """The table's words, and beside them the same in the language of the guest who is asked."""
    own = wording(card.own.language)(own_words) if card.own else ""
    return (
        words if unmarked(own) in ("", unmarked(c.wording(words))) else Joined(" · ", (words, own))
    )


def _label(c: Canvas, card: CardFace, n: int) -> str:
    return _in_both(c, card, card.choices[n], card.own.choices[n] if card.own else "")


def _relabelled(c: Canvas, card: CardFace, menu: Menu) -> Menu:
    def relabel(option: Option) -> Option:
        n = card.choices.index(option.label)
        return replace(option, label=_label(c, card, n))

    return replace(menu, options=tuple(map(relabel, menu.options)))


def _choices(c: Canvas, card: CardFace, box: Box, choosing: Menu | None) -> Box:
    """Draws them at the foot of the box, and returns the room above."""
    across = 1 if len(card.choices) == 1 else 2
    strip, box = box.cut_bottom(menus.height(len(card.choices), across, 3), gap=22)
    strip = strip.inset(22, 0)
    fits = across * 3
    menu = choosing and _relabelled(c, card, choosing)
    if menu and (card.picked is None or len(card.choices) > fits):
        menus.grid(c, menu, strip, across, quoted=True)
        return box
    first = fits * c.clock.page(card.choices, math.ceil(len(card.choices) / fits), 5)
    shown = range(len(card.choices))[first : first + fits]
    cells = strip.grid(len(shown), across, menus.GAP, (1e9, menus.ROW))
    for n, cell in zip(shown, cells, strict=True):
        if menu and card.picked is not None and n != card.picked:
            # The doubter's choices stay where the spinner saw them.
            menus.button(c, menu, n - (n > card.picked), cell, quoted=True)
            continue
        c.panel(cell, theme.NIGHT if menu else theme.GOLD if n == card.picked else theme.PAPER)
        style = Style(theme.BODY, theme.MIST if menu else theme.INK, quoted=True)
        c.text(_label(c, card, n), cell.inset(24, 5), style)
    return box


def _pictures(c: Canvas, card: CardFace, box: Box, choosing: Menu | None) -> Box:
    strip, box = box.cut_bottom(box.h * 0.5, gap=20)
    offered = {option.label: option for option in choosing.options} if choosing else {}
    cursor = choosing.options[choosing.cursor].label if choosing else None
    cells = strip.inset(22, 0).columns(len(card.choices), 26, most=360)
    for n, (choice, cell) in enumerate(zip(card.choices, cells, strict=True)):
        if choice in offered:
            c.target(offered[choice].key, cell)
        if choosing and choice == cursor:
            menus.cursor(c, choosing, cell)
            menus.hold_ring(c, choosing, Box.around((cell.x + 2, cell.cy), 58))
        else:
            passed = choosing is not None and choice not in offered
            c.panel(
                cell,
                theme.PAPER_SHADE if passed else theme.GOLD if n == card.picked else theme.PAPER,
            )
        label, picture = cell.inset(14, 8).cut_bottom(92 if card.own else 50)
        c.art(card.pictures[n], picture.inset(4))
        c.text(_label(c, card, n), label, Style(theme.SMALL, quoted=True))
        if choice in offered and offered[choice].icon:
            icons.icon(c, offered[choice].icon, Box(cell.right - 66, cell.y + 12, 54, 54))
    return box


def _answer(c: Canvas, card: CardFace, answer: str, room: Box) -> Box:
    """Returns the room that is left for the question: none, if a long fact needs it all."""
    tall = _facts_height(c, card, room)
    if tall > room.h - 180 and card.text:
        strip, fact = room.cut_top(96, gap=10)
        room = room._replace(h=0)
    else:
        fact, room = room.cut_bottom(tall, gap=10 if tall else 0)
        strip, room = room.cut_bottom(
            min(260 if card.pictures else 136, max(64, room.h * 0.46)), gap=8
        )
    _facts(c, card, fact)
    words = _both_answers(c, card)
    if card.picked is not None and card.choices[card.picked] != answer and not card.right:
        wrong, strip = strip.cut_left(strip.w * 0.42, gap=14)
        _verdict(c, card.choices[card.picked], wrong, theme.BAD, "cross")
        _verdict(c, words, strip, theme.GOOD, _picture_of(card, answer) or "tick")
    elif picture := _picture_of(card, answer):
        _verdict(c, words, strip.at_most(700), theme.GOOD, picture)
    else:
        c.panel(strip, theme.pale(theme.GOOD), drop=0)
        c.text(words, strip.inset(22, 5), Style(66, quoted=True))
    return room


@part
def recap(c: Canvas, card: CardFace, box: Box) -> None:
    """The answer and the fact of a card that is over, in a strip of ``recap_height``."""
    c.panel(box, theme.PAPER, drop=0)
    words, room = _both_answers(c, card), box.inset(24, 8)
    wide, tall = _answer_size(c, words, room)
    answer, facts = room.cut_top(tall)
    tick, answer = answer.at_most(wide).cut_left(46, gap=14)
    c.art("tick", tick)
    c.text(words, answer, _RECAP)
    _facts(c, card, facts)


def recap_height(c: Canvas, card: CardFace, box: Box) -> float:
    room = box.inset(24, 0)
    return 16 + _answer_size(c, _both_answers(c, card), room)[1] + _facts_height(c, card, room)


def _answer_size(c: Canvas, words: str, room: Box) -> tuple[float, float]:
    """With its tick."""
    wide, tall = c.measure(words, _RECAP, room._replace(w=room.w - 70, h=100))
    return wide + 70, tall + 4


def _both_answers(c: Canvas, card: CardFace) -> str:
    return _in_both(c, card, card.answer or "", card.own.answer if card.own else "")


def _facts_height(c: Canvas, card: CardFace, room: Box) -> float:
    return sum(height for _, height in _measured_facts(c, card, room))


def _facts(c: Canvas, card: CardFace, room: Box) -> None:
    """Each language is a text of its own, since they may run in opposite directions."""
    scale = room.h / max(room.h, _facts_height(c, card, room), 1)
    for fact, height in _measured_facts(c, card, room):
        line, room = room.cut_top(height * scale if card.own else room.h)
        c.text(fact, line, _FACT)


def _measured_facts(c: Canvas, card: CardFace, room: Box) -> list[tuple[str, float]]:
    facts = filter(None, (card.fact, card.own.fact if card.own else ""))
    return [(fact, c.measure(fact, _FACT, room._replace(h=2000))[1] + 2) for fact in facts]


def _picture_of(card: CardFace, answer: str) -> str:
    return dict(zip(card.choices, card.pictures, strict=False)).get(answer, "")


def _verdict(c: Canvas, words: str, box: Box, colour: str, drawing: str) -> None:
    c.panel(box, theme.pale(colour), drop=0)
    mark, room = box.inset(16, 5).cut_left(
        54 if drawing in ("tick", "cross") else min(box.h, box.w * 0.4), gap=10
    )
    c.art(drawing, mark)
    c.text(words, room, Style(theme.LARGE, quoted=True))


def _real_card(c: Canvas, card: CardFace, room: Box) -> None:
    words, mark = room.cut_bottom(min(110, room.h * 0.45))
    if card.wanted:
        c.art("reader", mark.at_most(300, 300))
    else:
        c.art(f"deck-{card.deck}", mark.at_most(240, 240), tint=icons.DECK_COLOURS[card.deck])
    if card.right is None:
        draw = Text("Draw a {deck} card", deck=DECK_NAMES[card.deck])
        c.text(draw if card.wanted else Text("Read the card aloud"), words, Style(theme.LARGE))
