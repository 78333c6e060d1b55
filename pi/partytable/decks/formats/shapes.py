"""Sheets that are not laid out with a card to a row are brought to that shape."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from partytable.decks.formats import answers, parts, text
from partytable.decks.formats import rows as r
from partytable.decks.formats.columns import Column, find_header, take_header
from partytable.decks.formats.lines import Line, row_as_line
from partytable.decks.formats.rows import JUDGED, Cell, Grid, GridRow, Options, Record, asks, most
from partytable.decks.formats.titles import KEY_HEADING, is_weak, role_of
from partytable.text import Text
from partytable.text.words import normalised

_YES = {"yes", "y", "true", "x", "1", "correct", "right", "✓", "✔", "*"}
_NO = {"no", "n", "false", "0", "incorrect", "wrong"}
_SIGN = re.compile(
    r"""^[^\w\s(\["'“‘¿¡<.-]{1,3}|\s[A-Z]$|\s[-–—] [^\W\d][\w ]{1,20}$"""
    r"""|\s?(?:\([\w ]{1,20}\)|\.|[^\w\s.?)\]"'”’>❌✗✘]{1,3})$"""
)
_TICK = re.compile(r"[+!#@=>^<]|--|\(\w+\)|[A-Z]")
_KEYED = re.compile(r"(.+)([,;|#~]) ?([A-Ha-h0-8])")
_CLUE = ("Category", "Points", "Question", "Answer")


def straighten(table: Grid, options: Options) -> Grid:
    """Its header, if it has one, becomes its titles."""
    if table.rows and not table.titles:
        is_plain = find_header(table.rows) is None
        found = (_board(table.rows) or _stacked(table, options)) if is_plain else None
        if found := found or _turned(table.rows) or _side_by_side(table.rows):
            table = replace(found, name=table.name, notes=table.notes + found.notes)
        if not table.titles:
            take_header(table)
            table = _choice_to_a_row(table) or table
    table.rows = _keys_aligned(_signs_as_marks(_flags_as_marks(_keys_apart(table))))
    return table


def with_answer_sheets(tables: list[Grid]) -> list[Grid]:
    """A numbered list or a board may have its answers on a second sheet."""
    is_list = all(len(row.cells) < 3 for table in tables for row in table.rows[:JUDGED])
    if len(tables) == 2 and is_list and KEY_HEADING.fullmatch(tables[1].name):
        asked, key = tables
        if not any(asks(row.text) for row in key.rows):
            return [Grid([*asked.rows, r.row_of(1, [key.name]), *key.rows])]
    boards = [t for t in tables if t.rows[1:] and all(map(_sum, t.rows[1:]))]
    boards = [table for table in boards if find_header(table.rows) is None]
    if len(boards) < 2:
        return tables
    joined = Grid([row for board in boards for row in board.rows])
    return [joined, *(table for table in tables if table not in boards)]


def _sum(row: GridRow) -> str:
    """The points at the left of a board's row."""
    cell = row.at(min(row.cells, default=0))
    digits = cell.strip("$€£ pointsPOINTS").replace(",", "")
    return cell if digits.isdecimal() and digits.endswith("0") and digits != "0" else ""


def _board(rows: Sequence[GridRow]) -> Grid | None:
    """A topic to a column. The next text under a clue's topic and sum is its answer."""
    top = next((at for at, row in enumerate(rows[1:20]) if _sum(row)), None)
    if top is None or _sum(rows[top]) or not most(map(_sum, rows[top:JUDGED]), 0.25):
        return None
    left = min(rows[top + 1].cells)
    if len(rows[top].cells.keys() - {left}) < 2:
        return None
    clues: dict[tuple[str, str], tuple[int, list[str]]] = {}
    notes = [r.left_out(row.line, row.text, 0) for row in rows[:top]]
    topics, points = rows[top], ""
    has_answers_below = not all(map(_sum, rows[top + 1 : top + 3]))
    for row, below in pairwise([*rows[top + 1 :], GridRow(0, {})]):
        if not _sum(row) and not (points and has_answers_below):
            if _sum(below):
                topics = row
            else:
                notes.append(r.left_out(row.line, row.text, 0))
            continue
        for at in sorted(row.cells.keys() - {left}):
            if at in topics.cells:
                key = normalised(topics.at(at)), _sum(row) or points
                clues.setdefault(key, (row.line, [topics.at(at), key[1]]))[1].append(row.at(at))
            else:
                notes.append(r.left_out(row.line, row.at(at), 0))
        points = _sum(row)
    if not most(len(cells) == len(_CLUE) for _, cells in clues.values()):
        if left not in rows[top].cells and len(clues) > 2:
            cause = Text("this board has no answers; put them in a second board below it")
            raise r.Doubt(cause, rows[top].line)
        return None
    found = [r.row_of(line, cells) for line, cells in clues.values()]
    return Grid(found, dict(enumerate(_CLUE)), notes, source="text")


def _stacked(table: Grid, options: Options) -> Grid | None:
    """A line of text to a row, perhaps with its label in a cell of its own."""
    rows, top = table.rows, table.rows[:JUDGED]
    repeated = {cell for cell, count in Counter(Column(0, top).cells).items() if count > 2}
    labelling = repeated if "question" in map(role_of, repeated) else set()

    def is_line(row: GridRow) -> bool:
        label, *rest = [cell for cell in row.cells.values() if cell not in ("x", "X", "✓")] or [
            r.EMPTY
        ]
        is_label = label.strip(".):").isdecimal() or role_of(label) or label in labelling
        return not rest or (len(rest) == 1 and bool(is_label))

    if not most(map(is_line, top), 0.8):
        # Each question may have its choices in the next row, or down the next column.
        alone = [len(row.cells) == 1 for row in top if asks(row.text)]
        first = Column(0, top)
        is_beside = len(first.cells) * 2 < len(top) and most(map(asks, first.cells))
        if not ((is_beside and not any(alone)) or (len(alone) * 3 > len(top) and all(alone))):
            return None
        rows = [r.row_of(row.line, [cell]) for row in rows for cell in row.cells.values()]
    labels = [row.at(0) for row in top if len(row.cells) == 2 and not row.at(0).endswith(".")]
    if table.flashcards and 0 < len({*labels}) == len(labels):
        return None

    def lines() -> Iterator[Line]:
        for above, row in pairwise([rows[0], *rows]):
            if row.line > above.line + 1:
                yield Line(row.line - 1, [])
            yield row_as_line(row)

    is_text = table.source == "cells" and all(len(row.cells) < 2 for row in table.rows)
    return text.from_lines([*lines()], options) if is_text else parts.table(lines(), options)


def _turned(rows: Sequence[GridRow]) -> Grid | None:
    """A card to a column: with the titles on the left, or with each answer below its question."""
    roles = [role_of(row.at(0)) for row in rows[:20]]
    if all(roles) and roles.count("question") == 1 and "answer" in roles and len(rows) < 20:
        columns = sorted({at for row in rows for at in row.cells})
        turned = [r.row_of(rows[0].line, [row.at(at) for row in rows]) for at in columns]
        return Grid(turned) if Column(roles.index("question"), turned).asking > 0.3 else None
    topics, turns = rows[0] if len(rows) % 2 else GridRow(0, {}), rows[len(rows) % 2 :]
    asking = [
        [asks(cell) for row in turns[at:JUDGED:2] for cell in row.cells.values()] for at in (0, 1)
    ]
    if len(turns) < 4 or len(turns[0].cells) < 2 or any(asking[1]) or not most(asking[0], 0.7):
        return None
    pairs = zip(turns[::2], turns[1::2], strict=True)
    cards = ((a.line, [topics.at(at), "", a.at(at), b.at(at)]) for a, b in pairs for at in a.cells)
    return Grid(r.limited(r.row_of(*card) for card in cards), dict(enumerate(_CLUE)))


def _side_by_side(rows: Sequence[GridRow]) -> Grid | None:
    """Several columns of questions, each with its answers in the next."""
    for start, header in enumerate(rows[:5]):
        titles, below = header.cells, rows[start + 1 :]
        replies = [at for at, title in titles.items() if role_of(title.split()[-1]) == "answer"]
        replies = replies or [at + 1 for at in titles if at + 1 not in titles]
        places = [at - 1 for at in replies if at - 1 in titles and at - 1 not in replies]
        if len(places) == len(replies) > 1 and all(_are_clues(header, at, below) for at in places):
            break
    else:
        return None
    rest = titles.keys() - {*places, *replies}
    points = min((at for at in rest if Column(at, below).scores), default=-1)
    topics = dict(rows[start - 1].cells if start else {})
    topics |= {at: title for at, title in titles.items() if not role_of(title)}
    found = [
        r.row_of(row.line, [topics.get(at, ""), row.at(points), row.at(at), row.at(at + 1)])
        for row in below
        for at in places
        if row.cells.keys() & {at, at + 1} and row.cells != titles
    ]
    notes = [r.left_out(header.line, titles[at], 0) for at in sorted(rest - {points})]
    return Grid(r.limited(found), dict(enumerate(_CLUE)), notes)


def _are_clues(header: GridRow, at: int, rows: Sequence[GridRow]) -> bool:
    title, clues, replies = header.at(at), Column(at, rows), Column(at + 1, rows)
    worded = not role_of(title) and not asks(title) and clues.length > max(15, replies.length)
    return bool(replies.cells) and (role_of(title) == "question" or worded)


def _are_flags(at: int, rows: Sequence[GridRow]) -> bool:
    words = [cell.lower() for cell in Column(at, rows).cells]
    is_number = set(words) <= {"0"}  # a column of noughts says nothing
    return most((word in _YES or word in _NO for word in words), 0.9) and not is_number


def _choice_to_a_row(table: Grid) -> Grid | None:
    """Each choice has a row: beside its question, which is repeated or left empty, or below it."""
    titles, rows = table.titles, table.rows
    asked = next((at for at in titles if role_of(titles[at]) == "question"), None)
    listed = [at for at in titles if role_of(titles[at]) in ("answer", "choice", "choices")]
    listed.sort(
        key=lambda at: (
            _are_flags(at, rows),
            role_of(titles[at]) == "answer",
            not is_weak(titles[at]),
        )
    )
    if asked is None or not rows:
        return None
    left = min(rows[0].cells, default=0)
    if len(listed) == 2 and len({row.at(asked) for row in rows} - {""}) <= 0.6 * len(rows):
        lead, choice, key = asked, *listed
    elif len(listed) == 1 and all(
        len(Column(at, rows).cells) < 0.4 * len(rows[:JUDGED]) for at in (left, *listed)
    ):
        lead, choice, key = left, asked, *listed
    else:
        return None
    is_flag = _are_flags(key, rows)
    leads = [*accumulate([row.at(lead) for row in rows], _latest)]
    records, found = [], []
    for _, group in groupby(zip(leads, rows, strict=True), key=lambda pair: pair[0]):
        first, *rest = own = [row for _, row in group]
        choices = [
            Cell(x.at(choice), right=is_flag and x.at(key).lower() in _YES)
            for x in (rest if choice == asked else own)
        ]
        cells = [(title, first.at(at)) for at, title in titles.items() if at not in listed]
        cells += [("Option", cell) for cell in choices] + [("Answer", first.at(key))] * (
            not is_flag
        )
        records.append(Record(first.line, cells, first.heading, first.media))
        found.append(is_flag or answers.readings(first.at(key), answers.unlabelled(choices)))
    if not most(found):
        doubt = Text("each choice seems to have a row, but none is marked as right")
        table.doubt = doubt if choice != asked else ""
        return None
    return replace(r.tabulate(records), name=table.name, notes=table.notes)


def _latest(above: Cell, cell: Cell) -> Cell:
    return cell or above


def _flags_as_marks(table: Grid) -> Grid:
    """Each choice may have a column that says whether it is right: after it, or after them all."""
    top = table.rows[:JUDGED]
    flags = [at for at in sorted({at for row in top for at in row.cells}) if _are_flags(at, top)]
    is_block = len(flags) > 2 and flags[-1] - flags[0] < len(flags) < flags[0]
    # Unless they are titled alike, such columns may as well be tags.
    stems = {re.sub(r"\d|\b\w\b", "", table.titles.get(at, "")) for at in flags}
    back = len(flags) if is_block and len(stems) == 1 and all(stems) else 1
    flags = [at for at in flags if at > 1 and at - back not in flags]
    ticks = (sum(row.at(at).lower() in _YES for at in flags) for row in top)
    steps = {b - a for a, b in pairwise(flags)}
    is_even = steps <= {2} or (len(steps) == 1 and len(flags) > 2)
    if is_even and most((0 < n < len(flags) for n in ticks), 0.8):
        for number, row in enumerate(table.rows):
            cells = {at: cell for at, cell in row.cells.items() if at not in flags}
            right = [at - back for at in flags if row.at(at).lower() in _YES]
            cells |= {at: Cell(cells[at], right=True) for at in right if at in cells}
            table.rows[number] = row._replace(cells=cells)
    return table


def _signs_as_marks(table: Grid) -> Grid:
    """A sign or a bracketed word on just one choice of most rows marks the right one."""
    if "answer" in map(role_of, table.titles.values()):
        return table

    def signs(row: GridRow) -> dict[int, str]:
        places = [at for at in row.cells if at and role_of(table.titles.get(at, "A")) == "choice"]
        found = {at: _SIGN.search(row.at(at)[:500]) for at in places if len(places) > 1}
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
                at: Cell(_SIGN.sub("", row.at(at), 1), right=s == tick) for at, s in marked.items()
            }
            table.rows[number] = row._replace(cells={**row.cells, **cells})
    return table


def _keys_apart(table: Grid) -> Grid:
    """Where a row's key follows its last choice after another separator: "…#Olive|2"."""
    rows = [[*row.cells.values()] for row in table.rows[:JUDGED] if len(row.cells) > 2]
    ends = ([_KEYED.fullmatch(cell[:500]) for cell in cells[-2:]] for cells in rows)
    keys = [last for before, last in ends if last and not before]  # unlike "2,5" and "3,5"
    if table.titles or len(keys) <= max(3, 0.9 * len(rows)) or len({key[3] for key in keys}) < 2:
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
