"""Fits text to a box: wrapped, then shrunk, then paged. Only a name is ever cut."""

import functools
import re
from collections.abc import Iterator
from typing import NamedTuple

from partytable.show.text import lines
from partytable.show.text.characters import clean, reads_right_to_left
from partytable.text.letters import clusters
from partytable.text.wrapping import fill_lines, split_word

MORE = "…"
"""Ends every page but the last."""
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u9fff]")
"""Thai, Lao, Burmese, Khmer, Japanese and Chinese, whose words are not parted by spaces."""


class Fitted(NamedTuple):
    size: int
    pages: tuple[tuple[str, ...], ...]
    right_to_left: bool


class _Ruler(NamedTuple):
    """Shaping a text to measure it is slow, so a guess settles all but the close cases."""

    size: int
    bold: bool
    right_to_left: bool

    def exactly(self, text: str) -> int:
        return lines.width(text, *self)

    def at_least(self, text: str) -> float:
        ems = lines.rough_width(text, self.bold)
        return self.exactly(text) * 0.97 if ems is None else ems * self.size * 0.93

    def fits(self, text: str, wide: int) -> bool:
        ems = lines.rough_width(text, self.bold)
        # Hinting can round each letter up by a pixel.
        surely = ems is not None and ems * self.size * 1.05 + len(text) + 2 <= wide
        return surely or self.exactly(text) <= wide


@functools.lru_cache(maxsize=512)
def fit(
    text: str, room: tuple[int, int], sizes: tuple[int, ...], bold: bool, quoted: bool = False
) -> Fitted:
    """Uses the first of the sizes at which all of the text fits, or else pages it at the last."""
    text = clean(text)
    backwards = reads_right_to_left(text, quoted)
    wide, tall = room
    for size in sizes:
        ruler = _Ruler(size, bold, backwards)
        rows = tall // lines.height(size)
        if size != sizes[-1] and (
            sum(1 for _ in _wrap(text, wide, ruler, check=False)) > rows
            or any(not ruler.fits(word, wide) for word in text.split() if _is_spaced(word))
        ):
            continue
        wrapped = tuple(_wrap(text, wide, ruler))
        if len(wrapped) <= max(rows, size == sizes[-1]):
            return Fitted(size, (_balanced(text, wrapped, wide, ruler),), backwards)
    rows = max(1, rows)
    wrapped = tuple(_wrap(text, wide - ruler.exactly(MORE) - 1, ruler))
    pages = [wrapped[at : at + rows] for at in range(0, len(wrapped), rows)]
    marked = [(*page[:-1], page[-1] + MORE) for page in pages[:-1]]
    return Fitted(size, (*marked, pages[-1]), backwards)


@functools.lru_cache(maxsize=128)
def fit_name(name: str, room: tuple[int, int], sizes: tuple[int, ...], bold: bool) -> Fitted:
    """A name that turned pages could not be read at a glance."""
    letters = clusters(clean(name))
    fitted = fit(name, room, sizes, bold, True)
    while len(fitted.pages) > 1 and len(letters) > 1:
        letters.pop()
        fitted = fit("".join(letters).rstrip(" " + MORE) + MORE, room, sizes[-1:], bold, True)
    return fitted._replace(pages=fitted.pages[:1])


def _is_spaced(word: str) -> bool:
    return word.isascii() or not _UNSPACED.search(word)


def _balanced(text: str, wrapped: tuple[str, ...], wide: int, ruler: _Ruler) -> tuple[str, ...]:
    """Evens out a short block, so that no word is left alone on its last line."""
    if 2 <= len(wrapped) <= 3 and "\n" not in text:
        even = sum(map(ruler.exactly, wrapped)) // len(wrapped)
        for slack in (1.1, 1.25):
            narrower = int(even * slack)
            if narrower < wide and all(ruler.fits(word, narrower) for word in text.split(" ")):
                attempt = tuple(_wrap(text, narrower, ruler))
                if len(attempt) == len(wrapped):
                    return attempt
    return wrapped


def _wrap(text: str, wide: int, ruler: _Ruler, check: bool = True) -> Iterator[str]:
    """Without `check`, it only estimates how many lines there will be."""
    fits = functools.partial(ruler.fits, wide=wide) if check else lambda text: True
    for paragraph in filter(None, text.split("\n")):
        words = paragraph.split(" ")
        if check:
            words = [part for word in words for part in split_word(word, fits)]
        yield from fill_lines(words, wide, ruler.at_least, fits)
