"""An answer key that is set as a table, in Word or Markdown, becomes a line of text."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest

from partytable.decks.formats.rows import asks
from partytable.decks.formats.titles import role_of

MOST_CELLS = 1_500
"""The key must fit in one line's 5,000 characters."""
_ENTRY = re.compile(r"(?<![^\t])(?:[^\W\d]+ ?)?(\d{1,4})\W{1,3}([A-Ha-h])[.)]?(?![^\t])")
_MARKDOWN = re.compile(r"(?m)^\|.*(?:\n\|.*)+")


def as_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    """What else the table holds, and the key. Empty unless each of its numbers has a letter.

    It may run across or down, in any number of bands.
    """
    if sum(map(len, rows)) > MOST_CELLS:
        return []
    for cells in (chain(*rows), chain(*zip_longest(*rows, fillvalue=""))):
        text = "\t".join(filter(None, cells))
        letters = {int(number): letter for number, letter in _ENTRY.findall(text)}
        if len(letters) < 3 or len(letters) <= 0.9 * (max(letters) - min(letters)):
            continue
        rest = [x for x in _ENTRY.sub("", text).split("\t") if len(x) == 1 or not role_of(x)]
        if len(rest) < len(letters) + 3 and not any(map(asks, rest)):
            key = " ".join(f"{number}. {letters[number]}" for number in sorted(letters))
            return ["; ".join(rest), f"Answer key: {key}"]
    return []


def from_markdown(text: str) -> str:
    """Line numbers do not shift."""

    def rewritten(table: re.Match[str]) -> str:
        rows = [row.split("|") for row in table[0].split("\n") if row.strip("-:| ")]
        lines = as_lines([[cell.strip(" *") for cell in row] for row in rows])
        return "\n".join(lines) + "\n" * (table[0].count("\n") - 1) if lines else table[0]

    return _MARKDOWN.sub(rewritten, text)
