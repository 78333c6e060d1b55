"""The two sides of a printed card, in millimetres from its top left corner.

Colour stops short of the edge, so a cut or a back that is a millimetre out does not show.
"""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import segno
from fpdf import FPDF
from fpdf.drawing import GraphicsContext, PaintedPath
from fpdf.drawing_primitives import Transform, rgb8
from fpdf.svg import svg_path_converter

from partytable.decks.card import DECK_NAMES, VERDICTS, Card, code_of
from partytable.decks.card_files import TRUE_OR_FALSE, picture_file
from partytable.decks.typesetting import BOLD, PLAIN, ROUND, Paragraph, Typesetter, right_to_left
from partytable.text import Text, languages
from partytable.text.values import ENGLISH, Wording

WIDTH, HEIGHT = 60.0, 84.0
STICKER = 25.0
QR_CODE, QR_PANEL = 20.25, 28.0
"""A scanner needs a white margin of four modules."""
BORDER = 3.0
PADDING = 2.6
BAND = 9.5
PANEL = WIDTH - 2 * BORDER
TEXT = PANEL - 2 * PADDING
ROOM = HEIGHT - 2 * BORDER - BAND
LARGEST = 14.0
DRAWING = 9.0
MIN_PICTURE = 18.0
"""The least height of a card's picture. It takes all the room that the text leaves."""
LARGEST_BESIDE_A_PICTURE = 10.5

Colour = tuple[int, int, int]
INK: Colour = (0x1D, 0x14, 0x33)
WHITE: Colour = (255, 255, 255)


@dataclass(frozen=True)
class Look:
    colour: Colour
    letter: str
    """The dreidel's face that calls for this deck."""
    motto: str
    on_colour: Colour = WHITE

    def towards(self, other: Colour, share: float) -> Colour:
        red, green, blue = (
            round(a + (b - a) * share) for a, b in zip(self.colour, other, strict=True)
        )
        return red, green, blue


LOOKS: dict[str | None, Look] = {
    "jam-packed": Look((0x2F, 0x9E, 0x55), "נ", Text("Food and culture")),
    "pot-o-gelt": Look((0x8A, 0x4F, 0xD8), "ג", Text("Festive prompts")),
    "latke-lore": Look((0x2F, 0x7B, 0xE0), "ה", Text("History and story")),
    "spin-class": Look((0xE8, 0x55, 0x9F), "ש", Text("Customs and songs")),
    "tater-tots": Look((0xF0, 0xA0, 0x20), "", Text("Easy does it"), INK),
    None: Look((0x3B, 0x2F, 0x8F), "", Text("Questions")),  # a game's own cards
}


@dataclass(frozen=True)
class Front:
    """A card's texts, set at one size."""

    question: Paragraph
    choices: tuple[Paragraph, ...]
    answer: Paragraph
    fact: Paragraph
    drawing: float = 0
    """The side of the drawing beside each choice."""

    @property
    def gap(self) -> float:
        return self.question.size * 0.11

    @property
    def body(self) -> float:
        listed = sum(max(choice.height, self.drawing) + self.gap for choice in self.choices)
        return self.question.height + listed + self.gap * bool(self.choices)

    @property
    def foot(self) -> float:
        return 6.4 + self.answer.height + self.fact.height + 0.7 * bool(self.fact.lines)


class Faces:
    def __init__(
        self, pdf: FPDF, say: Wording = ENGLISH, media: Mapping[str, bytes] | None = None
    ) -> None:
        self.pdf, self.say, self.media = pdf, say, media or {}
        self.type = Typesetter(pdf)

    def fit(self, card: Card) -> Front:
        """At the largest size at which all of it fits. Nothing is ever cut off."""
        longest = self.type.longest_word(card.text, ROUND)
        largest = LARGEST_BESIDE_A_PICTURE if card.picture else LARGEST
        size = max(9.0, min(largest, TEXT / max(longest, 0.1)))
        room = ROOM - (MIN_PICTURE + PADDING if card.picture else 0)
        while True:
            front = self._set(card, size)
            if front.body + front.foot + 2 * PADDING <= room:
                return front
            size *= 0.95

    def _set(self, card: Card, size: float) -> Front:
        wrap = self.type.wrap
        choices = () if card.choices == TRUE_OR_FALSE else card.choices
        text, answer = card.text, card.answer
        if card.choices and not choices:
            text, answer = self._true_or_false(card)
        elif choices:
            right = [(_letter(at), c) for at, c in enumerate(choices) if card.accepts(c)]
            answer = ", ".join(letter for letter, _ in right)
            if len(right) == 1:  # the mark keeps a leading number with its Hebrew words
                answer += "\u200f" * right_to_left(right[0][1]) + f" · {right[0][1]}"
        elif answer is None:
            answer = self.say(card.effect.words if card.effect else Text("The table decides"))
        answer_alone = card.answer if choices and card.answer else answer
        small = min(size * 0.92, 10)
        drawing = DRAWING if card.pictures else 0
        beside = TEXT - _indent(small) - drawing * 1.2
        return Front(
            wrap(text, ROUND, size, TEXT),
            tuple(wrap(choice, ROUND, small, beside) for choice in choices),
            wrap(answer, BOLD, min(size, 10.5), TEXT, right_to_left(answer_alone)),
            wrap(card.fact, PLAIN, min(size * 0.85, 7), TEXT),
            drawing,
        )

    def _true_or_false(self, card: Card) -> tuple[str, str]:
        """The claim below one line that asks, and the answer. A Hebrew claim is asked in Hebrew."""
        say = languages.wording("he") if right_to_left(card.text) else self.say
        ask = say(Text("True or false?"))
        claim = re.sub(rf"(?i)^{re.escape(ask.rstrip('?'))}[?:.,]\s*", "", card.text)
        return f"{ask}\n{claim}", say(VERDICTS[card.answer or "False"])

    def front(self, card: Card, front: Front, number: int, x: float, y: float) -> None:
        pdf, look, label = self.pdf, LOOKS[card.deck], self.type.label
        left, top, bottom = x + BORDER, y + BORDER, y + HEIGHT - BORDER
        foot, middle, margin = bottom - front.foot, x + WIDTH / 2, left + PADDING
        self._panel(look.colour, (left, top, PANEL, BAND), "TOP")
        self._panel(look.towards(WHITE, 0.87), (left, foot, PANEL, front.foot), "BOTTOM")
        self._pen(look.colour, 0.4)
        pdf.rect(left, top, PANEL, bottom - top, round_corners=True, corner_radius=3)
        self._symbol(card.deck, look.on_colour, left + 2, top + 1.4, BAND - 2.8)
        pdf.set_text_color(look.on_colour)
        label(self.say(_title(card)), BOLD, 12.5, middle, top + BAND / 2, room=PANEL - 20)
        label(str(number), BOLD, 8 if number < 1000 else 6, left + PANEL - 5, top + BAND / 2)

        spare = ROOM - front.foot - front.body
        at = top + BAND + spare / 2
        if card.picture and (picture := self.media.get(card.picture)):
            frame = margin, top + BAND + PADDING, TEXT, spare - 3 * PADDING
            pdf.image(picture, *frame, keep_aspect_ratio=True)
            at = top + BAND + spare - PADDING
        pdf.set_text_color(INK)
        self.type.draw(front.question, margin, at, TEXT)
        self._choices(card, front, margin, at + front.question.height + 2 * front.gap)

        pdf.set_text_color(look.towards(INK, 0.45))
        heading = self.say(Text("Answer") if card.answer else Text("Reward"))
        label(heading.upper(), BOLD, 6, middle, foot + 2.6)
        pdf.set_text_color(INK)
        self.type.draw(front.answer, margin, foot + 4.1, TEXT)
        self.type.draw(front.fact, margin, foot + 4.8 + front.answer.height, TEXT)

    def _choices(self, card: Card, front: Front, left: float, top: float) -> None:
        """Each has its drawing, its letter and its text, in the question's direction."""
        pdf, look, rtl = self.pdf, LOOKS[card.deck], front.question.right_to_left

        def placed(start: float, width: float) -> float:
            return left + (TEXT - start - width if rtl else start)

        drawn = front.drawing * 1.2
        widths = (self.type.width(choice) + _indent(choice.size) for choice in front.choices)
        spare = (TEXT - drawn - max(widths, default=TEXT)) / 2  # centres the list as a whole
        for place, choice in enumerate(front.choices):
            if card.pictures:
                square = placed(spare, DRAWING), top, DRAWING, DRAWING
                pdf.image(picture_file(card.pictures[place]), *square, keep_aspect_ratio=True)
            row = max(choice.height, front.drawing)
            y, radius = top + (row - choice.height) / 2, choice.line_height * 0.47
            centre = placed(spare + drawn + radius, 0), y + choice.line_height / 2
            self._disc(look.colour, *centre, radius)
            pdf.set_text_color(look.on_colour)
            self.type.label(_letter(place), BOLD, choice.size * 0.8, *centre)
            pdf.set_text_color(INK)
            width = TEXT - spare - drawn - _indent(choice.size)
            self.type.draw(choice, placed(TEXT - width, width), y, width, "R" if rtl else "L")
            top += row + front.gap

    def back(self, card: Card, number: int, x: float, y: float, coded: bool = False) -> None:
        """Shows nothing of the text: a deck lies face down."""
        pdf, look, label = self.pdf, LOOKS[card.deck], self.type.label
        middle, inset = x + WIDTH / 2, BORDER + 1.6
        self._panel(look.colour, (x + BORDER, y + BORDER, PANEL, HEIGHT - 2 * BORDER))
        self._pen(look.towards(WHITE, 0.55), 0.35)
        frame = x + inset, y + inset, WIDTH - 2 * inset, HEIGHT - 2 * inset
        pdf.rect(*frame, round_corners=True, corner_radius=2)
        for across, down, size in ((19, 21, 2.2), (15, 29, 1.2), (19.5, 55, 1.3), (18, 64, 2)):
            for side in (-1, 1):
                self._sparkle(look.towards(WHITE, 0.45), middle + side * across, y + down, size)
        self._symbol(card.deck, look.on_colour, middle - 12, y + 8.5, 24)
        pdf.set_text_color(look.on_colour)
        label(self.say(_title(card)), BOLD, 20, middle, y + 38, room=TEXT - 3)
        label(self.say(look.motto), ROUND, 8.5, middle, y + 44, room=TEXT - 3)
        for corner in (x + 9.5, x + WIDTH - 9.5):
            label(look.letter, "Rubik-SemiBold", 15, corner, y + 9.8)
        label(str(number), BOLD, 8, x + WIDTH - 11, y + HEIGHT - 8)
        if coded:
            self._qr_code(code_of(card), middle, y + 62)
        else:
            self._place_for_a_sticker(look, middle, y + 62)

    def _qr_code(self, code: str, x: float, y: float) -> None:
        png = io.BytesIO()
        segno.make_qr(code, error="q").save(png, "png", scale=8, border=0)
        self._panel(WHITE, (x - QR_PANEL / 2, y - QR_PANEL / 2, QR_PANEL, QR_PANEL))
        self.pdf.image(png, x - QR_CODE / 2, y - QR_CODE / 2, QR_CODE, QR_CODE)

    def _place_for_a_sticker(self, look: Look, x: float, y: float) -> None:
        pdf = self.pdf
        self._disc(WHITE, x, y, STICKER / 2 + 1)
        self._pen(look.colour, 0.25)
        with pdf.local_context(dash_pattern={"dash": 1, "gap": 0.96}):
            pdf.circle(x, y, STICKER / 2)
        self._pen(look.colour, 0.6)
        self._disc(look.colour, x, y + 0.5, 0.8)
        for radius in (2.6, 4.6, 6.6):
            pdf.arc(x - radius, y + 0.5 - radius, 2 * radius, 225, 315)
        pdf.set_text_color(look.towards(INK, 0.45))
        self.type.label(self.say(Text("NFC sticker")), ROUND, 7.5, x, y + 4.6, room=STICKER - 4)

    def _pen(self, colour: Colour, width: float) -> None:
        self.pdf.set_draw_color(colour)
        self.pdf.set_line_width(width)

    def _disc(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self.pdf.set_fill_color(colour)
        self.pdf.circle(x, y, radius, "F")

    def _panel(
        self, colour: Colour, box: tuple[float, float, float, float], side: str = ""
    ) -> None:
        """With a ``side``, only that one is round."""
        self.pdf.set_fill_color(colour)
        corners = (f"{side}_LEFT", f"{side}_RIGHT") if side else True
        self.pdf.rect(*box, "F", round_corners=corners, corner_radius=3)  # type: ignore[arg-type]

    def _sparkle(self, colour: Colour, x: float, y: float, size: float) -> None:
        self.pdf.set_fill_color(colour)
        self.pdf.star(x, y, size * 0.35, size, corners=4, style="F")

    def _symbol(self, deck: str | None, colour: Colour, x: float, y: float, size: float) -> None:
        if deck is None:
            self._sparkle(colour, x + size / 2, y + size / 2, size / 2)
            return
        placed = GraphicsContext()
        placed.transform = Transform.scaling(size / 100).translate(x, y)
        placed.add_item(_symbol_path(deck, colour), False)  # copying it doubles the time to print
        with self.pdf.drawing_context() as drawing:
            drawing.add_item(placed, False)


@cache
def _symbol_path(deck: str, colour: Colour) -> PaintedPath:
    """Parsed once, where ``FPDF.image`` would parse it for each card."""
    svg, path = picture_file(f"deck-{deck}").read_text("utf-8"), PaintedPath()
    svg_path_converter(path, " ".join(re.findall(r'\sd="([^"]+)"', svg)))
    path.style.fill_color, path.style.stroke_color = rgb8(*colour), None
    path.style.intersection_rule = "evenodd"
    return path


def _title(card: Card) -> str:
    return DECK_NAMES[card.deck] if card.deck else card.round or ""


def _letter(place: int) -> str:
    return chr(ord("A") + place)


def _indent(size: float) -> float:
    return size * 0.56
