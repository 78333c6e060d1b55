"""What Unicode says of letters: what counts as one, which way it runs, and in which alphabet."""

import re
import unicodedata
from functools import lru_cache

_EACH_ALONE = re.compile("[ -\u02ff\u05d0-\u05ea\u200e-\u2027]*")


def clusters(text: str) -> list[str]:
    """Unicode's grapheme clusters. No line break, change of font or cut splits one."""
    if _EACH_ALONE.fullmatch(text):  # Most texts, so that a launch need not load the library.
        return list(text)
    import regex

    return regex.findall(r"\X", text)


LRM, RLM = "\u200e", "\u200f"
"""Letters that cannot be seen, one for each direction.

They serve better than Unicode's isolates, since a mark needs no partner on the same line.
"""
_NO_MARKS = str.maketrans("", "", LRM + RLM)


def directions(text: str) -> list[bool]:
    """For each letter, whether it runs from right to left."""
    kinds = map(unicodedata.bidirectional, text)
    return [kind != "L" for kind in kinds if kind in ("L", "R", "AL")]


def embedded(words: str, right_to_left: bool) -> str:
    """Marks words so that they stay in one piece within a sentence of this direction."""
    if words.isascii() and not right_to_left:
        return words
    ways = directions(words)
    if all(way == right_to_left for way in ways):
        return words
    outer, inner = (RLM if way else LRM for way in (right_to_left, ways[0]))
    return outer + words + outer if inner == outer else outer + inner + words + inner + outer


def unmarked(words: str) -> str:
    """For speech, and for files."""
    return words.translate(_NO_MARKS)


_ALPHABETS = {
    "ARABIC": ("ar", "fa", "ur"),
    "CJK": ("zh",),
    "CYRILLIC": ("be", "bg", "kk", "mk", "ru", "sr", "uk"),
    "DEVANAGARI": ("hi", "mr", "ne"),
    "GEORGIAN": ("ka",),
    "GREEK": ("el",),
    "HEBREW": ("he", "yi"),
}
"""By Unicode's names. Other languages are taken to be written in Latin letters."""


@lru_cache(maxsize=256)
def is_written_for(text: str, language: str) -> bool:
    """Whether the language's voice can read these letters. Latin names may stand in any."""
    own = next((name for name, codes in _ALPHABETS.items() if language in codes), "LATIN")
    letters = {c for c in text if unicodedata.category(c) in ("Lu", "Ll", "Lo") and c not in "µªº"}
    used = {unicodedata.name(letter, "?").split()[0] for letter in letters}
    return used <= {own, "LATIN"} and (own in used or not used)
