"""Helpers for plain strings, which are not translated."""

import unicodedata
from itertools import filterfalse


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def folded(text: str) -> str:
    """Without case, accents or vowel points."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(filterfalse(unicodedata.combining, letters))


def one_line(text: str) -> str:
    """Without line ends, control characters or doubled spaces."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
