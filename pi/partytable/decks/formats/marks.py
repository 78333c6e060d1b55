"""What marks a row's right choice goes where the matcher looks: on that cell, or in one column."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from partytable.decks.formats import answers
from partytable.decks.formats import rows as r
from partytable.decks.formats.columns import Column
from partytable.decks.formats.rows import JUDGED, Cell, Grid, GridRow, most
from partytable.decks.formats.titles import role_of

YES = {"yes", "y", "true", "x", "1", "100", "correct", "right", "✓", "✔", "*"}
# A spreadsheet saves TRUE and FALSE in its own language.
YES |= {"verdadero", "verdadeiro", "wahr", "vrai", "vero", "waar", "истина"}
_NO = {"no", "n", "false", "0", "incorrect", "wrong", "falso", "falsch", "faux", "onwaar", "ложь"}
SIGN = re.compile(
    r"""^[^\w\s(\["'“‘¿¡<.-]{1,3}"""
    r"|\s(?:[A-Z]|[xX]+|\s\w+|(?:ist?|est?) \w+|[-–—] [^\W\d][\w ]{1,20})$"
    r"""|\s?(?:\([\w ]{1,20}\)|\.|[^\w\s.?)\]"'”’>❌✗✘]{1,3})$"""
)
_TICK = re.compile(r"[+!#@=>^<]|--|\(\w+\)|[A-Z]")
_KEYED = re.compile(r"(.+)([,;|#~]) ?([A-Ha-h0-8])")


def gathered(table: Grid) -> list[GridRow]:
    return _keys_aligned(_signs_as_marks(_flags_as_marks(_keys_apart(table))))


def are_flags(at: int, rows: Sequence[GridRow]) -> bool:
    words = [cell.lower() for cell in Column(at, rows).cells]
    is_number = set(words) <= {"0"}  # a column of noughts says nothing
    return most((word in YES or word in _NO for word in words), 0.9) and not is_number


def _flags_as_marks(table: Grid) -> Grid:
    """Each choice may have a column that says whether it is right: after it, or after them all."""
    top = table.rows[:JUDGED]
    flags = [at for at in sorted({at for row in top for at in row.cells}) if are_flags(at, top)]
    is_block = len(flags) > 2 and flags[-1] - flags[0] < len(flags) < flags[0]
    # Unless they are titled alike, or share a title, such columns may as well be tags.
    stems = {re.sub(r"\d|\b\w\b", "", table.titles.get(at, "")) for at in flags}
    back = len(flags) if is_block and len(stems - {""}) == 1 and flags[0] in table.titles else 1
    flags = [at for at in flags if at > 1 and at - back not in flags]
    titled = [at for at in flags if role_of(table.titles.get(at - back, "")) == "choice"]
    flags = titled if len(titled) > 1 else flags
    ticks = (sum(row.at(at).lower() in YES for at in flags) for row in top)
    steps = {b - a for a, b in pairwise(flags)}
    is_even = steps <= {2} or (len(steps) == 1 and len(flags) > 2)
    if is_even and most((0 < n < len(flags) for n in ticks), 0.8):
        for number, row in enumerate(table.rows):
            cells = {at: cell for at, cell in row.cells.items() if at not in flags}
            right = [at - back for at in flags if row.at(at).lower() in YES]
            cells |= {at: Cell(cells[at], right=True) for at in right if at in cells}
            table.rows[number] = row._replace(cells=cells)
    return table


def _signs_as_marks(table: Grid) -> Grid:
    """A sign or a bracketed word on just one choice of most rows marks the right one."""
    if "answer" in map(role_of, table.titles.values()):
        return table

    def signs(row: GridRow) -> dict[int, str]:
        places = [at for at in row.cells if at and role_of(table.titles.get(at, "A")) == "choice"]
        found = {at: SIGN.search(row.at(at)[:500]) for at in places if len(places) > 1}
        return {at: sign[0].strip().replace("---", "--") for at, sign in found.items() if sign}

    top = [signs(row) for row in table.rows[:JUDGED]]
    lone = [
        (sign, at, max(row.cells) - at)
        for row, found in zip(table.rows, top, strict=False)
        for at, sign in found.items()
        if [*found.values()].count(sign) == 1
    ]
    tick = r.commonest((sign for sign, *_ in lone), "")
    places = [place for sign, *place in lone if sign == tick]
    # In the same place each time, from either end, a full stop or a currency is part of the text.
    moves = all(max(Counter(end).values()) < 0.6 * len(top) for end in zip(*places, strict=True))
    # Of two choices, the wrong one may have a sign of its own.
    rival = max(Counter(sign for sign, *_ in lone if sign != tick).values(), default=0)
    if len(places) > max(2, 0.75 * len(top), rival) and (moves or _TICK.fullmatch(tick)):
        others = Counter(sign for row in top for sign in row.values())
        usual = {sign for sign, count in others.items() if count >= len(places)}
        for number, row in enumerate(table.rows):
            marked = {at: sign for at, sign in signs(row).items() if sign in usual}
            cells = {
                at: Cell(SIGN.sub("", row.at(at), 1), right=s == tick) for at, s in marked.items()
            }
            table.rows[number] = row._replace(cells={**row.cells, **cells})
    return table


def _keys_apart(table: Grid) -> Grid:
    """Where a row's key follows its last choice after another separator: "…#Olive|2"."""
    if table.titles:
        return table
    rows = [[*row.cells.values()] for row in table.rows[:JUDGED] if len(row.cells) > 2]
    ends = ([_KEYED.fullmatch(cell[:500]) for cell in cells[-2:]] for cells in rows)
    keys = [last for before, last in ends if last and not before]  # unlike "2,5" and "3,5"
    if len(keys) <= max(3, 0.9 * len(rows)) or len({key[3] for key in keys}) < 2:
        return table
    for number, row in enumerate(table.rows):
        last = max(row.cells, default=0)
        if (found := _KEYED.fullmatch(row.at(last)[:500])) and found[2] == keys[0][2]:
            cells = {last: Cell(found[1].strip()), last + 1: Cell(found[3])}
            table.rows[number] = row._replace(cells={**row.cells, **cells})
    return table


def _keys_aligned(table: Grid) -> list[GridRow]:
    """Where each row ends with the number or letter of its right choice, however many it has."""
    loose = [[at for at in row.cells if at not in table.titles] for row in table.rows]
    ends = [(row, places) for row, places in zip(table.rows, loose, strict=True) if len(places) > 2]
    fits = [answers.readings(x.at(at[-1]), [*map(x.at, at[:-1])]) for x, at in ends[:JUDGED]]
    ways = answers.likely_ways(fits, False)
    keyed = [at[-1] for fit, (_, at) in zip(fits, ends, strict=False) if fit.keys() & ways]
    if len({*keyed}) < 2 or len(keyed) <= 0.9 * len(fits):
        return table.rows
    last = max(places[-1] for _, places in ends)
    return [
        row._replace(
            cells={last if at in places[2:][-1:] else at: c for at, c in row.cells.items()}
        )
        for row, places in zip(table.rows, loose, strict=True)
    ]
