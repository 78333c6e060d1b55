"""The two sides of a printed card, in millimetres from its top left corner.

Colour stops short of the edge, so a cut or a back that is a millimetre out does not show.
"""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby

import segno
from fpdf import FPDF
from fpdf.drawing import GraphicsContext, PaintedPath
from fpdf.drawing_primitives import DeviceRGB, Transform
from fpdf.svg import svg_path_converter

from partytable.decks.card import DECK_NAMES, VERDICTS, Card, code_of
from partytable.decks.card_files import TRUE_OR_FALSE, picture_file
from partytable.decks.typesetting import BOLD, PLAIN, ROUND, Block, Typesetter, right_to_left
from partytable.text import Text, languages
from partytable.text.values import ENGLISH, Wording

WIDTH, HEIGHT = 60.0, 84.0
STICKER = 25.0
QR_CODE = 28.0
QUIET_ZONE = 4
"""The white modules that a scanner needs on each side of a code."""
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


@cache
def _symbol_path(deck: str, colour: Colour) -> PaintedPath:
    svg = (files("partytable") / "show" / "art" / f"deck-{deck}.svg").read_text("utf-8")
    path = PaintedPath()
    svg_path_converter(path, " ".join(re.findall(r'\sd="([^"]+)"', svg)))
    path.style.fill_color = DeviceRGB(*(part / 255 for part in colour))
    path.style.stroke_color = None
    path.style.intersection_rule = "evenodd"
    return path


@dataclass(frozen=True)
class Front:
    """A card's texts, set at one size."""

    question: Block
    choices: tuple[Block, ...]
    answer: Block | None
    fact: Block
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
        if not self.answer:
            return 0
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

    def _words(self, words: str, font: str, size: float, x: float, y: float, room: float) -> None:
        """A label in the cards' language, made smaller if it is wider than its room."""
        words = self.say(words)
        wide = self.type.width(self.type.wrap(words, font, size, 200))
        self.type.label(words, font, min(size, size * room / wide), x, y)

    def front(self, card: Card, front: Front, number: int, x: float, y: float) -> None:
        pdf, deck = self.pdf, card.deck
        look = LOOKS[deck]
        left, top, bottom = x + BORDER, y + BORDER, y + HEIGHT - BORDER
        self._panel(look.colour, left, top, PANEL, BAND, "TOP")
        self._panel(
            look.towards(WHITE, 0.87), left, bottom - front.foot, PANEL, front.foot, "BOTTOM"
        )
        pdf.set_draw_color(*look.colour)
        pdf.set_line_width(0.4)
        pdf.rect(left, top, PANEL, bottom - top, round_corners=True, corner_radius=3)
        self._symbol(deck, look.on_colour, left + 2, top + 1.4, BAND - 2.8)
        pdf.set_text_color(*look.on_colour)
        self._words(_title(card), BOLD, 12.5, x + WIDTH / 2, top + BAND / 2, PANEL - 20)
        self.type.label(
            str(number), BOLD, 8 if number < 1000 else 6, left + PANEL - 5, top + BAND / 2
        )

        spare = ROOM - front.foot - front.body
        at = top + BAND + spare / 2
        if card.picture and (picture := self.media.get(card.picture)):
            frame = left + PADDING, top + BAND + PADDING, TEXT, spare - 3 * PADDING
            pdf.image(io.BytesIO(picture), *frame, keep_aspect_ratio=True)
            at = top + BAND + spare - PADDING
        pdf.set_text_color(*INK)
        self.type.draw(front.question, left + PADDING, at, TEXT)
        at += front.question.height + 2 * front.gap
        rtl = front.question.right_to_left
        widths = (self.type.width(choice) + _indent(choice.size) for choice in front.choices)
        drawn = front.drawing * 1.2
        spare = (TEXT - drawn - max(widths, default=TEXT)) / 2  # centres the list as a whole
        for place, choice in enumerate(front.choices):
            row = max(choice.height, front.drawing)
            if card.pictures:
                start = left + PADDING + (TEXT - spare - DRAWING if rtl else spare)
                drawing = picture_file(card.pictures[place])
                pdf.image(drawing, start, at, DRAWING, DRAWING, keep_aspect_ratio=True)
            start = left + PADDING + (spare + drawn) * (-1 if rtl else 1)
            self._choice(look, place, choice, start, at + (row - choice.height) / 2, rtl)
            at += row + front.gap

        if front.answer:
            at = bottom - front.foot + 2.6
            pdf.set_text_color(*look.towards(INK, 0.45))
            heading = self.say(Text("Answer") if card.answer else Text("Reward"))
            self.type.label(heading.upper(), BOLD, 6, x + WIDTH / 2, at)
            pdf.set_text_color(*INK)
            self.type.draw(front.answer, left + PADDING, at + 1.5, TEXT)
            self.type.draw(front.fact, left + PADDING, at + 2.2 + front.answer.height, TEXT)

    def _choice(self, look: Look, place: int, text: Block, x: float, y: float, rtl: bool) -> None:
        radius, indent = text.line_height * 0.47, _indent(text.size)
        middle = x + TEXT - radius if rtl else x + radius, y + text.line_height / 2
        self.pdf.set_fill_color(*look.colour)
        self.pdf.circle(*middle, radius, "F")
        self.pdf.set_text_color(*look.on_colour)
        self.type.label(_letter(place), BOLD, text.size * 0.8, *middle)
        self.pdf.set_text_color(*INK)
        self.type.draw(text, x if rtl else x + indent, y, TEXT - indent, "start", from_right=rtl)

    def back(self, card: Card, number: int, x: float, y: float, coded: bool = False) -> None:
        """Shows nothing of the text: a deck lies face down."""
        pdf, deck = self.pdf, card.deck
        look, middle = LOOKS[deck], x + WIDTH / 2
        self._panel(look.colour, x + BORDER, y + BORDER, PANEL, HEIGHT - 2 * BORDER)
        pdf.set_draw_color(*look.towards(WHITE, 0.55))
        pdf.set_line_width(0.35)
        inset = BORDER + 1.6
        frame = x + inset, y + inset, WIDTH - 2 * inset, HEIGHT - 2 * inset
        pdf.rect(*frame, round_corners=True, corner_radius=2)
        pdf.set_fill_color(*look.towards(WHITE, 0.45))
        for across, down, size in ((19, 21, 2.2), (15, 29, 1.2), (19.5, 55, 1.3), (18, 64, 2)):
            self._sparkle(middle - across, y + down, size)
            self._sparkle(middle + across, y + down, size)
        self._symbol(deck, look.on_colour, middle - 12, y + 8.5, 24)
        pdf.set_text_color(*look.on_colour)
        self._words(_title(card), BOLD, 20, middle, y + 38, TEXT - 3)
        self._words(look.motto, ROUND, 8.5, middle, y + 44, TEXT - 3)
        if look.letter:
            self.type.label(look.letter, "Rubik-SemiBold", 15, x + 9.5, y + 9.8)
            self.type.label(look.letter, "Rubik-SemiBold", 15, x + WIDTH - 9.5, y + 9.8)
        self.type.label(str(number), BOLD, 8, x + WIDTH - 11, y + HEIGHT - 8)
        if coded:
            _qr_code(pdf, code_of(card), middle, y + 62)
        else:
            self._place_for_a_sticker(look, middle, y + 62)

    def _place_for_a_sticker(self, look: Look, middle: float, centre: float) -> None:
        pdf = self.pdf
        pdf.set_fill_color(*WHITE)
        pdf.circle(middle, centre, STICKER / 2 + 1, "F")
        pdf.set_draw_color(*look.colour)
        pdf.set_line_width(0.25)
        pdf.set_dash_pattern(dash=1, gap=0.96)
        pdf.circle(middle, centre, STICKER / 2)
        pdf.set_dash_pattern()
        pdf.set_line_width(0.6)
        pdf.set_fill_color(*look.colour)
        pdf.circle(middle, centre + 0.5, 0.8, "F")
        for radius in (2.6, 4.6, 6.6):
            pdf.arc(middle - radius, centre + 0.5 - radius, 2 * radius, 225, 315)
        pdf.set_text_color(*look.towards(INK, 0.45))
        self._words(Text("NFC sticker"), ROUND, 7.5, middle, centre + 4.6, STICKER - 4)

    def _panel(
        self, colour: Colour, x: float, y: float, width: float, height: float, side: str = ""
    ) -> None:
        self.pdf.set_fill_color(*colour)
        if side:  # only this side is round
            self.pdf.rect(x, y + 3 * (side == "TOP"), width, height - 3, "F")
            y, height = y + (side == "BOTTOM"), height - 1
        self.pdf.rect(x, y, width, height, "F", round_corners=True, corner_radius=3)

    def _sparkle(self, x: float, y: float, size: float) -> None:
        points = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
        reach = [size / 4 if across and down else size for across, down in points]
        outline = [(x + a * r, y + d * r) for (a, d), r in zip(points, reach, strict=True)]
        self.pdf.polygon(outline, style="F")

    def _symbol(self, deck: str | None, colour: Colour, x: float, y: float, size: float) -> None:
        if deck is None:
            self.pdf.set_fill_color(*colour)
            self._sparkle(x + size / 2, y + size / 2, size / 2)
            return
        placed = GraphicsContext()
        placed.transform = Transform.scaling(size / 100).translate(x, y)
        placed.add_item(_symbol_path(deck, colour), False)  # copying it doubles the time to print
        with self.pdf.drawing_context() as drawing:
            drawing.add_item(placed, False)


def _qr_code(pdf: FPDF, code: str, middle: float, centre: float) -> None:
    rows = segno.make_qr(code, error="q").matrix
    module = QR_CODE / (len(rows) + 2 * QUIET_ZONE)
    left, top = middle - QR_CODE / 2, centre - QR_CODE / 2
    pdf.set_fill_color(255)
    pdf.rect(left, top, QR_CODE, QR_CODE, "F", round_corners=True, corner_radius=2)
    pdf.set_fill_color(0)
    for down, row in enumerate(rows, QUIET_ZONE):
        across = QUIET_ZONE
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:  # a little taller than a module, so that no hairline shows between rows
                x, y = left + across * module, top + down * module
                pdf.rect(x, y, length * module, module * 1.03, "F")
            across += length


def _title(card: Card) -> str:
    return DECK_NAMES[card.deck] if card.deck else card.round or ""


def _letter(place: int) -> str:
    return chr(ord("A") + place)


def _indent(size: float) -> float:
    return size * 0.56
