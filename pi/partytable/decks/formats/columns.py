"""What a column's cells look like, and the header that may stand above them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from partytable.decks.formats.rows import (
    HEADER_WITHIN,
    JUDGED,
    Grid,
    GridRow,
    Note,
    asks,
    left_out,
    most,
    quoted,
)
from partytable.decks.formats.titles import ROUND_HEADING, label_of, role_of
from partytable.text import Text

_NUMBER = re.compile(r"[#Q$€£]?-?(\d[\d,]{0,12})(?:\.\d*)?\)?")


class Column:
    def __init__(self, at: int, rows: Sequence[GridRow]) -> None:
        self.at = at
        self.cells = cells = [row.cells[at] for row in rows[:JUDGED] if at in row.cells]
        self.full = len(cells) > 0.7 * len(rows[:JUDGED])
        self.asking = sum(map(asks, cells)) / max(1, len(rows[:JUDGED]))
        self.length = fmean([len(cell) for cell in cells] or [0])
        self.repeats = len(set(cells)) * 2 <= len(cells)
        self.constant = len(cells) > 2 and len(set(cells[len(cells) > 3 :])) == 1
        """But for its first cell, which may be a title."""
        self.numbers = [int(n[1].replace(",", "")) for n in map(_NUMBER.fullmatch, cells) if n]
        self.numeric = len(self.numbers) > 0.9 * len(cells)
        self.scores = self.numeric and all(number % 50 == 0 for number in self.numbers)
        steps = pairwise(self.numbers if self.numbers != [1] else [0, 1])
        self.counts = self.numeric and most((0 < b - a < 4 or b == 1 < a for a, b in steps), 0.8)
        """Whether it numbers the rows, perhaps with gaps, or anew in each round."""


def is_header(row: GridRow, first: bool = True) -> bool:
    roles = [role_of(title) for title in row.cells.values() if not title.endswith("?")]
    known = [role for role in roles if role]
    if "question" in known:
        return len(known) > 1 and len(roles) >= len(row.cells) - 1
    if (
        first
        and sum(bool(x[:4].isalpha() and x[4:] and label_of(x)) for x in row.cells.values()) > 2
    ):
        return not asks(row.text)  # Option 1, Option 2, Option 3
    answered = "answer" in known and len(roles) == len(row.cells)
    answered = answered and all(len(x) < 60 or role_of(x) for x in row.cells.values())
    return first and answered and len(known) >= max(2, len(roles) / 2)


def find_header(rows: Sequence[GridRow]) -> int | None:
    """Its place. It may stand below a title and instructions, but not below rows like its own."""
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        wide = sum(len(above.cells) >= len(row.cells) for above in rows[:at])
        if len(row.cells) > 1 and wide < 3 and is_header(row, not wide):
            return at
    return None


def could_be_titles(row: GridRow) -> bool:
    return not any(asks(c) or c.count(" ") > 2 or c[0].isdigit() for c in row.cells.values())


def take_header(table: Grid) -> None:
    """Moves it from the rows to the titles, if it has words that we know, or differs from them."""
    rows, at = table.rows, find_header(table.rows)
    if at is None:
        at = next((at for at, row in enumerate(rows) if len(row.cells) > 1), len(rows))
        if at + 2 >= len(rows) or not _differs(rows[at], rows[at + 1 :]):
            return
        cause = Text("{text} was taken for a header", text=quoted(rows[at].text))
        table.notes.append(Note(rows[at].line, cause, lost=False))
    above = [row for row in rows[:at] if len(row.cells) > 2 or asks(row.text)]
    table.notes += [left_out(row.line, row.text, 0) for row in above]
    table.titles, table.rows = rows[at].cells, rows[at + 1 :]
    first, *rest = table.titles
    # Each round may repeat the header, with its own name in the first cell.
    again = {row.line for row in table.rows if all(row.at(n) == table.titles[n] for n in rest)}
    name = table.titles[first]
    if again and (not role_of(name) or ROUND_HEADING.fullmatch(name)):
        table.rows = [
            GridRow(row.line, {-1: row.at(first)}) if row is rows[at] or row.line in again else row
            for row in rows[at:]
        ]
    elif at and len(rows[at - 1].cells) == 1 and len(rows[at - 1].text) < 60:
        table.rows.insert(
            0, GridRow(rows[at - 1].line, {-1: rows[at - 1].at(min(rows[at - 1].cells))})
        )


def _differs(first: GridRow, rest: Sequence[GridRow]) -> bool:
    if not could_be_titles(first):
        return False
    for at, title in first.cells.items():
        column = Column(at, rest)
        pointing = len(title) > 2 and most((len(cell) == 1 for cell in column.cells), 0.9)
        styled = title.look and not any(cell.look for cell in column.cells)
        named = role_of(title) in ("question", "answer")
        if column.asking > 0.5 or (column.numeric and len(rest) > 2) or pointing or styled or named:
            return True
    return False
