"""Wraps and draws text in a PDF, in any mix of Latin, Hebrew, symbols and emoji."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import files

from fpdf import FPDF
from fpdf.fonts import TTFFont

from partytable.text.letters import directions, unmarked
from partytable.text.wrapping import fill_lines, split_word

MM_PER_POINT = 25.4 / 72
LEADING = 1.2
ROUND, BOLD, PLAIN = "Fredoka-Medium", "Fredoka-SemiBold", "Rubik-Regular"
STAND_INS = {ROUND: PLAIN, BOLD: "Rubik-SemiBold", PLAIN: PLAIN}
FALLBACKS = (PLAIN, "Twemoji", "DejaVuSans")
MISSING = "□"
_UNSEEN = re.compile("[\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\0-\x08\x0b-\x1f]")
_WORD = re.compile(r"\S+")
_PHRASE = re.compile(r"\S+(?:(?<=[\u0590-\u05ff]) (?=[א-ת])\S+)*")


@dataclass(frozen=True)
class Paragraph:
    """Text that has been broken into lines."""

    lines: tuple[str, ...]
    font: str
    size: float
    right_to_left: bool

    @property
    def line_height(self) -> float:
        return self.size * MM_PER_POINT * LEADING

    @property
    def height(self) -> float:
        return len(self.lines) * self.line_height


def right_to_left(text: str) -> bool:
    """By most words, not the first: "נ stands for which word?" is an English question."""
    sides = [ways[0] for word in text.split() if (ways := directions(word))]
    return sum(sides) * 2 + sum(sides[:1]) > len(sides)


def _words(text: str, fits: Callable[[str], bool], whole_phrases: bool) -> list[str]:
    """A Hebrew phrase in an English sentence is hard to follow across a line's end."""
    words: list[str] = []
    for phrase in (_PHRASE if whole_phrases else _WORD).findall(" ".join(text.split())):
        for word in [phrase] if fits(phrase) else phrase.split():
            words += split_word(word, fits)
    return words


class Typesetter:
    def __init__(self, pdf: FPDF) -> None:
        self.pdf = pdf
        self._fonts: dict[str, TTFFont] = {}
        self._widths: dict[tuple[str, str], float] = {}

    def _font(self, name: str) -> TTFFont:
        """Loaded on first use: the big ones are slow, and most decks never need them."""
        if name not in self._fonts:
            self.pdf.add_font(name, fname=str(files("partytable") / "fonts" / f"{name}.ttf"))
            font = self.pdf.fonts[name.lower()]
            assert isinstance(font, TTFFont)
            self._fonts[name] = font
            loaded = [each for each in FALLBACKS if each in self._fonts]
            self.pdf.set_fallback_fonts(loaded, exact_match=False)
        return self._fonts[name]

    def _holder(self, letter: str, font: str) -> TTFFont | None:
        faces = map(self._font, (font, *FALLBACKS))
        return next((face for face in faces if ord(letter) in face.cmap), None)

    def missing(self, text: str) -> set[str]:
        """The characters that no font of ours has."""
        letters = set("".join(unmarked(_UNSEEN.sub("", text)).split()))
        return {letter for letter in letters if not self._holder(letter, PLAIN)}

    def _width(self, word: str, font: str) -> float:
        """In millimetres at one point. Kerning and ligatures only make it narrower."""
        if (word, font) not in self._widths:
            holders = [(self._holder(letter, font), ord(letter)) for letter in word]
            units = sum(holder.cw[code] for holder, code in holders if holder)
            self._widths[word, font] = units / 1000 * MM_PER_POINT
        return self._widths[word, font]

    def wrap(
        self, text: str, font: str, size: float, width: float, rtl: bool | None = None
    ) -> Paragraph:
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", text))
        if not text.isascii():
            text = text.translate(dict.fromkeys(map(ord, self.missing(text)), MISSING))
            # A word in two fonts looks patched, and loses its vowel points' places.
            letters = {ord(c) for c in text if unicodedata.category(c)[0] in "LM"}
            if not letters <= self._font(font).cmap.keys():
                font = STAND_INS[font]
        room, measure = width / size, partial(self._width, font=font)
        rtl = right_to_left(text) if rtl is None else rtl
        lines: list[str] = []
        for paragraph in filter(str.strip, text.split("\n")):
            words = _words(paragraph, lambda word: measure(word) <= room, whole_phrases=not rtl)
            widths = (room * share / 100 for share in range(100, 59, -4))
            tries = (list(fill_lines(words, each, measure)) for each in widths)
            fewest = next(tries)
            if 1 < len(fewest) < 7:  # as narrow as costs no line, so that no word is left alone
                fewest = [fewest, *(other for other in tries if len(other) == len(fewest))][-1]
            lines += fewest
        return Paragraph(tuple(lines), font, size, rtl)

    def width(self, block: Paragraph) -> float:
        return max((self._width(line, block.font) for line in block.lines), default=0) * block.size

    def longest_word(self, text: str, font: str) -> float:
        """Its width in millimetres at one point."""
        return max((self._width(word, font) for word in text.split()), default=0)

    def draw(self, block: Paragraph, x: float, y: float, width: float, align: str = "C") -> None:
        pdf = self.pdf
        self._font(block.font)
        pdf.set_font(block.font, size=block.size)
        for number, line in enumerate(block.lines):
            # Shaping is slow, and Latin text is right without it.
            shaped = block.right_to_left or bool(re.search("[^\0-\u02ff\u2010-\u2027]", line))
            pdf.set_text_shaping(shaped, direction="rtl" if block.right_to_left else "ltr")
            pdf.set_xy(x, y + number * block.line_height)
            pdf.cell(width, block.line_height, line, align=align)

    def label(
        self, text: str, font: str, size: float, x: float, y: float, room: float = 200
    ) -> None:
        """One line, with its middle at x, y. It is made smaller if it is wider than its room."""
        block = self.wrap(text, font, size, 200)
        block = replace(block, size=size * room / max(self.width(block), room))
        # fpdf2 counts a negative x from the right edge, so the box starts at the paper's left.
        self.draw(block, 0, y - block.line_height / 2, 2 * x)
