"""A file's first rows or lines, for a host to say what each part is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from partytable.decks.formats.matching import Roles
from partytable.decks.formats.rows import JUDGED, Grid, GridRow

ROWS = 6
LETTERS = 200


@dataclass(frozen=True)
class Sample:
    option: Literal["columns", "lines"]
    """The one that takes a role for each part."""
    titles: tuple[str, ...]
    """One for each part. Empty texts where the file has none."""
    rows: tuple[tuple[str, ...], ...]
    """A text has one, whose parts are its lines."""
    roles: tuple[str, ...]
    """What each part was taken for."""
    first_line: int


def of(table: Grid, roles: Roles) -> Sample:
    if table.lines:
        texts = tuple(line.whole[:LETTERS] for line in table.lines)
        taken = tuple(_of_lines(table, roles))
        return Sample("lines", ("",) * len(texts), (texts,), taken, table.lines[0].number)
    rows = ([row for row in table.rows[:JUDGED] if len(row.cells) > 1] or table.rows)[:ROWS]
    places = range(max([0, *roles, *(at for row in rows for at in row.cells)]) + 1)
    return Sample(
        "columns",
        tuple(str(table.titles.get(at, ""))[:LETTERS] for at in places),
        tuple(tuple(row.at(at)[:LETTERS] for at in places) for row in rows),
        tuple(roles.get(at, "-") for at in places),
        rows[0].line if rows else 1,
    )


def _of_lines(table: Grid, roles: Roles) -> Iterator[str]:
    """Where nothing else tells, a line has the role of the cell that it went into."""
    rows, row, taken = table.rows[JUDGED::-1], GridRow(0, {}), set[int]()
    headings = {each.heading for each in rows} - {""}
    for line in table.lines:
        while rows and rows[-1].line <= line.number:
            row, taken = rows.pop(), set()
        alike = [at for at, cell in row.cells.items() if line.text in cell or cell in line.text]
        at = max(alike, key=lambda at: (at not in taken, row.at(at) == line.text), default=-1)
        taken.add(at)
        role = "question" if row.media and not line.text else roles.get(at, "-")
        yield line.role or ("round" if line.whole.strip(":") in headings else role)
