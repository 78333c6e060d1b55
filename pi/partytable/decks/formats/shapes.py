"""Sheets that are not laid out with a card to a row are brought to that shape."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from partytable.decks.formats import answers, marks, parts, text
from partytable.decks.formats import rows as r
from partytable.decks.formats.columns import Column, find_header, take_header
from partytable.decks.formats.lines import Line, row_as_line
from partytable.decks.formats.rows import JUDGED, Cell, Grid, GridRow, Options, Record, asks, most
from partytable.decks.formats.titles import KEY_HEADING, is_weak, role_of
from partytable.text import Text
from partytable.text.words import normalised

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
    table.rows = marks.gathered(table)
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


def _choice_to_a_row(table: Grid) -> Grid | None:
    """Each choice has a row: beside its question, which is repeated or left empty, or below it."""
    titles, rows = table.titles, table.rows
    asked = next((at for at in titles if role_of(titles[at]) == "question"), None)
    listed = [at for at in titles if role_of(titles[at]) in ("answer", "choice", "choices")]
    if asked is None or not rows:
        return None

    def is_key(at: int) -> tuple[bool, ...]:
        return marks.are_flags(at, rows), role_of(titles[at]) == "answer", not is_weak(titles[at])

    def is_sparse(at: int) -> bool:
        return len(Column(at, rows).cells) < 0.4 * len(rows[:JUDGED])

    left = min(rows[0].cells, default=0)
    if len(listed) == 2 and len({row.at(asked) for row in rows} - {""}) <= 0.6 * len(rows):
        lead, choice, key = asked, *sorted(listed, key=is_key)
    elif len(listed) == 1 and is_sparse(left) and is_sparse(*listed):
        lead, choice, key = left, asked, *listed
    else:
        return None
    is_flag = marks.are_flags(key, rows)
    leads = [*accumulate([row.at(lead) for row in rows], _latest)]
    records, found = [], []
    for _, group in groupby(zip(leads, rows, strict=True), key=lambda pair: pair[0]):
        first, *rest = own = [row for _, row in group]
        choices = [
            Cell(x.at(choice), right=is_flag and x.at(key).lower() in marks.YES)
            for x in (rest if choice == asked else own)
        ]
        cells = [(title, first.at(at)) for at, title in titles.items() if at not in listed]
        cells += [("Option", cell) for cell in choices]
        cells += [] if is_flag else [("Answer", first.at(key))]
        records.append(Record(first.line, cells, first.heading, first.media))
        found.append(is_flag or answers.readings(first.at(key), answers.unlabelled(choices)))
    if not most(found):
        doubt = Text("each choice seems to have a row, but none is marked as right")
        table.doubt = doubt if choice != asked else ""
        return None
    return replace(r.tabulate(records), name=table.name, notes=table.notes)


def _latest(above: Cell, cell: Cell) -> Cell:
    return cell or above
