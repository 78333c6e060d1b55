"""Cuts a line into clips: the first can be heard while the next is made, and many come again."""

import re
import textwrap
import unicodedata

LONGEST = 140
"""Letters in one clip. Piper's memory, and the wait for it, grow with the length."""

_TITLES = "".join(rf"(?<!\b{title}\.)" for title in ("Mr", "Mrs", "Ms", "Dr", "St", "vs", "[A-Z]"))
_OPERAND = r"[\d)]|\b[a-z]"
_OPERATOR = re.compile(rf"(?:{_OPERAND})(?: [*<>^] |[*<>^])(?=[-−\d(]|[a-z]\b)")
_END = re.compile(rf"(?:(?<=[.!?…])|(?<=[.!?…][”\")])){_TITLES} (?![a-z]|(?<=\bNo\. )\d)")


def sentences(line: str) -> list[str]:
    line = re.sub(r"_{2,}", " blank ", line.replace(" · ", ", "))
    operators = {at for found in _OPERATOR.finditer(line) for at in range(*found.span())}
    letters = (
        letter.replace("*", " × ") if at in operators else _sayable(letter)
        for at, letter in enumerate(line)
    )
    line = " ".join("".join(letters).split())
    parts = (part for sentence in _END.split(line) for part in _short(sentence))
    # Without a full stop, a heading or a choice would be left hanging in the air.
    return [part + "." * part[-1].isalnum() for part in parts if any(map(str.isalnum, part))]


def _sayable(letter: str) -> str:
    """Engines would name emoji, and take what stands in square brackets for phonemes."""
    kind = unicodedata.category(letter)
    if kind == "Cf" or letter == "\ufe0f":
        return ""
    silent = kind[0] == "C" or (kind in ("So", "Sk") and letter != "°") or letter in "[]<>*_"
    return " " if silent else letter


def _short(sentence: str) -> list[str]:
    if len(sentence) <= LONGEST:
        return [sentence]
    pauses = [pause.end() for pause in re.finditer("[,;:] ", sentence)]
    if not pauses:
        return textwrap.wrap(sentence, LONGEST)
    cut = min(pauses, key=lambda pause: abs(pause - len(sentence) / 2))
    return [*_short(sentence[:cut].rstrip()), *_short(sentence[cut:])]
