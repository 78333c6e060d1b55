"""Sheets that are not laid out with a card to a row are brought to that shape."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from partytable.decks.formats import answers, lines, parts, patterns, text
from partytable.decks.formats.matching import Column, find_header
from partytable.decks.formats.rows import (
    JUDGED,
    Cell,
    Grid,
    GridRow,
    Options,
    Record,
    Unclear,
    asks,
    folded,
    left_out,
    most,
    row_of,
    tabulate,
)
from partytable.decks.formats.titles import KEY_HEADING, is_weak, role_of
from partytable.text import Text

_YES = ("yes", "y", "true", "x", "1", "correct", "right", "✓", "✔", "*")
_NO = ("no", "n", "false", "0", "incorrect", "wrong", "")
MAX_BOARD_ROWS = 500


def straighten(table: Grid, options: Options) -> Grid:
    if not table.rows:
        return table
    found = None
    if table.titles is None:
        at = find_header(table.rows)
        if at is None:
            found = _board(table.rows) or _stacked(table, options)
        found = found or _turned(table.rows) or _side_by_side(table.rows)
        if at is not None:
            found = found or _choice_to_a_row(table.rows[at], table.rows[at + 1 :])
    if found:
        table = replace(found, name=table.name, notes=table.notes + found.notes)
    table.rows = _keys_aligned(table)
    return _flags_as_marks(table)


def _clue(line: int, topic: str, points: str, clue: str, answer: str) -> Record:
    cells = [("Category", topic), ("Points", points), ("Question", clue), ("Answer", answer)]
    return Record(line, cells)


def _sum(row: GridRow, left: int) -> str:
    """The points at the left of a board's row."""
    cell = row.cells.get(left, "")
    digits = cell.strip("$€£ pointsPOINTS").replace(",", "")
    return cell if digits.isdecimal() and digits.endswith("0") and digits != "0" else ""


def with_answer_sheets(tables: list[Grid]) -> list[Grid]:
    """A numbered list or a board may have its answers on a second sheet."""
    is_list = all(len(row.cells) < 3 for table in tables for row in table.rows[:JUDGED])
    if len(tables) == 2 and is_list and KEY_HEADING.fullmatch(tables[1].name):
        asked, key = tables
        if not any(asks(cell) for row in key.rows for cell in row.cells.values()):
            return [Grid([*asked.rows, row_of(1, [key.name]), *key.rows])]
    boards = [
        t
        for t in tables
        if len(t.rows) > 1 and all(_sum(r, min(r.cells, default=0)) for r in t.rows[1:])
    ]
    boards = [t for t in boards if find_header(t.rows) is None and len(t.rows) < MAX_BOARD_ROWS]
    if len(boards) < 2:
        return tables
    joined = Grid([row for board in boards for row in board.rows])
    return [joined, *(table for table in tables if table not in boards)]


def _board(rows: Sequence[GridRow]) -> Grid | None:
    """A topic to a column. The answers are in a second such board, or below each clue."""
    if len(rows) > MAX_BOARD_ROWS:
        return None
    left = min(min(row.cells, default=0) for row in rows)
    boards: list[list[GridRow]] = []
    for row, below in pairwise([*rows, GridRow(0, {})]):
        has_topics = (
            len(row.cells.keys() - {left}) > 1 and not _sum(row, left) and _sum(below, left)
        )
        answers_clue = boards and len(boards[-1]) % 2 == 0 and left not in row.cells
        if has_topics and not (answers_clue and not _same_topics(boards[-1][0], row, left)):
            boards.append([row])
        elif boards and (_sum(row, left) or answers_clue):
            boards[-1].append(row)
    triples = list(_clues_and_answers(boards, left))
    if not boards and len(rows) > 3:  # without sums, only question marks tell clues from answers
        turns = rows[len(rows) % 2 :]
        asking = [
            [asks(cell) for row in turns[at::2] for cell in row.cells.values()] for at in (0, 1)
        ]
        if len(turns[0].cells) > 1 and most(asking[0], 0.7) and not any(asking[1]):
            topics = rows[0] if len(rows) % 2 else GridRow(0, {})
            triples, left = (
                [(topics, *pair) for pair in zip(turns[::2], turns[1::2], strict=True)],
                -1,
            )
    if not triples:
        if boards and left not in boards[0][0].cells and len(boards[0]) > 2:
            cause = Text("this board has no answers; put them in a second board below it")
            raise Unclear(cause, boards[0][0].line)
        return None
    table = tabulate(
        _clue(
            clues.line, topics.cells.get(at, ""), _sum(clues, left), clue, below.cells.get(at, "")
        )
        for topics, clues, below in triples
        for at, clue in clues.cells.items()
        if at != left and (at in topics.cells or not topics.cells)
    )
    used = {id(row): {left, *(three[0].cells or row.cells)} for three in triples for row in three}
    used |= {id(board[0]): {*board[0].cells} for board in boards}
    for row in rows:
        if rest := row.cells.keys() - used.get(id(row), ()):
            table.notes.append(left_out(row.line, row.cells[max(rest)], len(rest) - 1))
    return table


def _same_topics(one: GridRow, other: GridRow, left: int) -> bool:
    return all(
        folded(other.cells.get(at, "")) == folded(t) for at, t in one.cells.items() if at != left
    )


def _clues_and_answers(
    boards: list[list[GridRow]], left: int
) -> Iterator[tuple[GridRow, GridRow, GridRow]]:
    """Each row of clues, between its topics and its answers."""
    waiting = list(boards)
    while waiting:
        topics, *rows = waiting.pop(0)
        second = next((b for b in waiting if _same_topics(topics, b[0], left)), None)
        if second and [_sum(r, left) for r in second[1:]] == [_sum(r, left) for r in rows]:
            waiting.remove(second)
            yield from ((topics, *pair) for pair in zip(rows, second[1:], strict=True))
        elif len(rows) > 3:
            pairs = list(zip(rows[::2], rows[1::2], strict=False))
            if all(_sum(below, left) in ("", _sum(clues, left)) for clues, below in pairs):
                yield from ((topics, *pair) for pair in pairs)


def _stacked(table: Grid, options: Options) -> Grid | None:
    """A line of text to a row, perhaps with its label in a cell of its own."""
    rows = table.rows

    def is_line(cells: list[str]) -> bool:
        cells = cells[:-1] if cells[-1:] in (["x"], ["X"], ["✓"]) else cells
        label = cells[0].strip(".):") if cells else ""
        return len(cells) < 2 or (len(cells) == 2 and bool(label.isdecimal() or role_of(label)))

    top = [[*row.cells.values()] for row in rows[:JUDGED]]
    alone = [len(cells) == 1 for cells in top if any(map(asks, cells))]
    firsts = [row.cells[0] for row in rows[:JUDGED] if 0 in row.cells]
    is_beside = len(firsts) * 2 < len(top) and most(map(asks, firsts)) and not any(alone)
    is_above = len(alone) * 3 > len(top) and all(alone)
    if (is_beside or is_above) and not most(map(is_line, top), 0.8):
        # Each question has its choices in the next row, or down the next column.
        rows = [row_of(row.line, [cell]) for row in rows for cell in row.cells.values()]
        return parts.table(patterns.prepare(map(lines.row_as_line, rows)), options)
    labels = [cells[0] for cells in top if len(cells) == 2 and not cells[0].endswith(".")]
    if not most(map(is_line, top), 0.8) or (table.flashcards and 0 < len({*labels}) == len(labels)):
        return None
    found: list[lines.TextLine] = []
    for row in rows:
        if found and row.line > found[-1].number + 1:
            found.append(lines.TextLine(row.line - 1, []))
        found.append(lines.row_as_line(row))
    if table.source == "cells" and all(len(row.cells) < 2 for row in rows):
        return text.from_lines(found, options)
    return parts.table(patterns.prepare(found), options)


def _turned(rows: Sequence[GridRow]) -> Grid | None:
    """A card to a column, with the titles on the left."""
    titles = [row.cells.get(0, "") for row in rows[:20]]
    roles = [role_of(title) for title in titles]
    if len(rows) > 20 or roles.count("question") != 1 or "answer" not in roles or not all(roles):
        return None
    columns = sorted({at for row in rows for at in row.cells} - {0})
    cells = [[row.cells.get(at, "") for row in rows] for at in columns]
    if not most(map(asks, rows[roles.index("question")].cells.values()), 0.3):
        return None
    return Grid([row_of(rows[0].line, card) for card in cells], dict(enumerate(titles)))


def _side_by_side(rows: Sequence[GridRow]) -> Grid | None:
    """Several columns of questions, each with its answers in the next."""
    for start, header in enumerate(rows[:5]):
        titles, below = header.cells, rows[start + 1 : start + JUDGED]
        replies = [at for at, title in titles.items() if role_of(title.split()[-1]) == "answer"]
        replies = replies or [at + 1 for at in titles if at + 1 not in titles]
        places = [at - 1 for at in replies if at - 1 in titles and at - 1 not in replies]
        if len(places) == len(replies) > 1 and all(
            _are_clues(titles[at], at, below) for at in places
        ):
            break
    else:
        return None
    rest = titles.keys() - {*places, *replies}
    points = min((at for at in rest if Column(at, below).scores), default=-1)
    topics = dict(rows[start - 1].cells if start else {}) | {
        at: t for at, t in titles.items() if not role_of(t)
    }
    table = tabulate(
        _clue(row.line, topics.get(at, ""), *(row.cells.get(n, "") for n in (points, at, at + 1)))
        for row in rows[start + 1 :]
        for at in places
        if row.cells.keys() & {at, at + 1} and row.cells != titles
    )
    table.notes += [left_out(header.line, titles[at], 0) for at in sorted(rest - {points})]
    return table


def _are_clues(title: str, at: int, rows: Sequence[GridRow]) -> bool:
    clues, replies = Column(at, rows), Column(at + 1, rows)
    worded = not role_of(title) and not asks(title) and clues.length > max(15, replies.length)
    return bool(replies.cells) and (role_of(title) == "question" or worded)


def _are_flags(cells: Sequence[str]) -> bool:
    words = {cell.lower() for cell in cells}
    return words <= {*_YES, *_NO} and bool(words & {*_YES})


def _choice_to_a_row(header: GridRow, rows: Sequence[GridRow]) -> Grid | None:
    """The question is repeated, or left empty, beside each further choice and its yes or no."""
    titled = {at: role_of(title) for at, title in header.cells.items()}
    asked = next((at for at in titled if titled[at] == "question"), None)
    listed = [at for at in titled if titled[at] in ("answer", "choice", "choices")]
    if asked is None or len(listed) != 2:
        return None
    choice, flag = sorted(
        listed, key=lambda at: titled[at] == "answer" and not is_weak(header.cells[at])
    )
    if not _are_flags(Column(flag, rows).cells) or len({*Column(asked, rows).cells}) > 0.6 * len(
        rows
    ):
        return None
    records: list[tuple[GridRow, list[tuple[str, str]]]] = []
    for row in rows:
        if not records or row.cells.get(asked) not in (None, records[-1][0].cells.get(asked)):
            records.append(
                (
                    row,
                    [
                        (t, row.cells.get(at, ""))
                        for at, t in header.cells.items()
                        if at not in listed
                    ],
                )
            )
        right = row.cells.get(flag, "").lower() in _YES
        records[-1][1].append(("Option", Cell(row.cells.get(choice, ""), right=right)))
    return tabulate(Record(row.line, cells, row.heading, row.media) for row, cells in records)


def _flags_as_marks(table: Grid) -> Grid:
    """Each choice may have a column after it that says whether it is right."""
    sample = table.rows[1:JUDGED]
    used = sorted({at for row in sample for at in row.cells})
    columns = {at: Column(at, sample).cells for at in used}
    flags = [at for at in used if {cell.lower() for cell in columns[at]} <= {*_YES, *_NO}]
    flags = [at for at in flags if at - 1 in columns and at - 1 not in flags and at > 1]
    if len(flags) < 2 or any(b - a != 2 for a, b in pairwise(flags)) or table.titles:
        return table
    ticks = (sum(row.cells.get(at, "").lower() in _YES for at in flags) for row in sample)
    if not most((0 < count < len(flags) for count in ticks), 0.8):
        return table
    for number, row in enumerate(table.rows):
        cells = {at: cell for at, cell in row.cells.items() if at not in flags}
        right = (
            at for at in cells if at + 1 in flags and row.cells.get(at + 1, "").lower() in _YES
        )
        table.rows[number] = row._replace(
            cells=cells | {at: Cell(cells[at], right=True) for at in right}
        )
    return table


def _keys_aligned(table: Grid) -> list[GridRow]:
    """Where each row ends with the number or letter of its right choice, however many it has."""
    titled = (table.titles or {}).keys()
    loose = [[at for at in row.cells if at not in titled] for row in table.rows]
    ends = [(row, places) for row, places in zip(table.rows, loose, strict=True) if len(places) > 2]
    fits = (
        answers.readings(row.cells[places[-1]], [row.cells[at] for at in places[:-1]])
        for row, places in ends[:JUDGED]
    )
    if len({places[-1] for _, places in ends}) < 2 or not most(fits, 0.9):
        return table.rows
    if table.titles is None and find_header(table.rows) is not None:
        return table.rows
    last = max(places[-1] for _, places in ends)
    return [
        row._replace(cells={last if at == places[-1] else at: c for at, c in row.cells.items()})
        if len(places) > 2
        else row
        for row, places in zip(table.rows, loose, strict=True)
    ]
