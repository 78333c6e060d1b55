"""Helpers for plain strings, which are not translated."""

import re
import unicodedata
from itertools import filterfalse

_LOOKALIKES = dict(zip("‘’ʼ׳“”״–—־", "''''\"\"\"---", strict=True))
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")
_JOINERS = "\u200c\u200d"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def folded(text: str) -> str:
    """Without case, accents or vowel points."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(filterfalse(unicodedata.combining, letters))


def normalised(text: str) -> str:
    """Without what differs when a text is typed twice: case, spacing, quotes and dashes."""
    return " ".join(straightened(text.casefold()).split())


def straightened(text: str) -> str:
    """With the quotes and dashes of a keyboard. ``str.translate`` is several times slower."""
    return _LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], text)


def one_line(text: str) -> str:
    """Without line ends, control characters or doubled spaces. Persian and emoji keep joiners."""
    words = "".join(c if c.isprintable() or c in _JOINERS else " " for c in text).split()
    return " ".join(word for word in words if word.strip(_JOINERS))
