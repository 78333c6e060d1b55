"""The one matcher: what each column of a table holds, and whether the file vouches for that."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from partytable.decks.card import POT_O_GELT
from partytable.decks.formats import answers
from partytable.decks.formats.rows import (
    HEADER_WITHIN,
    JUDGED,
    MAX_CHOICES,
    NO_ANSWERS,
    Grid,
    GridRow,
    Note,
    asks,
    folded,
    left_out,
    look_of,
    most,
    quoted,
)
from partytable.decks.formats.titles import (
    REPEATABLE,
    ROUND_HEADING,
    deck_named,
    is_weak,
    read_title,
    role_of,
)
from partytable.text import Text

UNKNOWN_COLUMNS = Text("cannot tell which part is the question, and which the right answer")
NO_RIGHT_CHOICE = Text("there are choices, but no answers: nothing says which choice is right")
_SPANNING = ("wrong", "wrongs", "choices")
"""One such title may stand over several columns."""
_NUMBER = re.compile(r"[#Q$€£]?-?\d[\d,]*(?:\.\d*)?\)?")
MEDIA_FILE = re.compile(r"(?i).+\.(?:(jpe?g|png|gif|webp|bmp|svg|heic)|mp3|m4a|wav|ogg|flac|mp4)")


class Column:
    """Its first cells, and what they look like."""

    def __init__(self, at: int, rows: Sequence[GridRow]) -> None:
        self.at = at
        self.cells = [row.cells[at] for row in rows if at in row.cells]
        self.full = len(self.cells) > 0.7 * len(rows)
        self.asking = sum(map(asks, self.cells)) / max(1, len(rows))
        self.length = fmean([len(cell) for cell in self.cells] or [0])
        self.numeric = most(map(_NUMBER.fullmatch, self.cells), 0.9)
        self.has_digits = most(any(map(str.isdecimal, cell)) for cell in self.cells)
        self.repeats = len(set(self.cells)) * 2 <= len(self.cells)
        self.constant = len(self.cells) > 2 and len(set(self.cells)) == 1
        digits = (
            "".join(filter(str.isdecimal, cell.removesuffix(".0")))[:9] for cell in self.cells
        )
        self.numbers = [int(number) for number in digits if number] if self.numeric else []

    @property
    def counts(self) -> bool:
        """Whether it numbers the rows, perhaps with gaps, or anew in each round."""
        steps = pairwise(self.numbers if self.numbers != [1] else [0, 1])
        return self.numeric and most((0 < b - a < 4 or b == 1 < a for a, b in steps), 0.8)

    @property
    def scores(self) -> bool:
        return self.numeric and all(number % 50 == 0 for number in self.numbers)


@dataclass
class ColumnLayout:
    table: Grid
    rows: list[GridRow]
    """Those below the header."""
    titles: Mapping[int, str]
    roles: dict[int, str] = field(default_factory=dict)
    """By column. The choices stand in the order of their letters."""
    notes: list[Note] = field(default_factory=list)
    doubt: str = ""
    """Why the roles are no more than a guess."""
    skip: int = 0
    """The line of a header that we only take for one."""
    is_quiz: bool = True
    """Whether a title, a question mark or choices say so."""

    def columns(self, role: str) -> list[int]:
        return [at for at, own in self.roles.items() if own == role]


def is_header(row: GridRow, first: bool = True) -> bool:
    roles = [role_of(title) for title in row.cells.values() if not title.endswith("?")]
    known = [role for role in roles if role]
    if "question" in known:
        return len(known) > 1 and len(roles) >= len(row.cells) - 1
    answered = "answer" in known and len(roles) == len(row.cells)
    return first and answered and len(known) >= max(2, len(roles) / 2)


def find_header(rows: Sequence[GridRow]) -> int | None:
    """Its place. It may stand below a title and instructions, but not below rows like its own."""
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        wide = sum(len(above.cells) >= len(row.cells) for above in rows[:at])
        if len(row.cells) > 1 and wide < 3 and is_header(row, not wide):
            return at
    return None


def match(table: Grid) -> ColumnLayout:
    layout = ColumnLayout(table, table.rows, table.titles or {}, doubt=table.doubt)
    if table.titles is None:
        _take_header(layout)
    rows = [row for row in layout.rows[:JUDGED] if row.cells != layout.titles]
    rows = [row for row in rows if len(row.cells) > 1] or rows
    used = sorted({at for row in rows for at in row.cells} | layout.titles.keys())
    columns = {at: Column(at, rows) for at in used}
    exported = any(title.startswith("partytable format") for title in layout.titles.values())
    if exported or not rows:  # whatever the cells hold
        layout.roles = {at: role_of(title) or "-" for at, title in layout.titles.items()}
        return layout
    layout.roles = _by_titles(layout.titles, columns)
    doubt = _by_cells(layout, columns, rows)
    layout.doubt = layout.doubt or doubt or _implausible(layout, columns, rows)
    layout.is_quiz = bool(layout.columns("choice")) or any(
        columns[at].asking or role_of(layout.titles.get(at, "")) == "question"
        for at in layout.columns("question")
    )
    for at, column in columns.items():
        if at in layout.titles or len(column.cells) * 2 > len(rows):
            layout.roles.setdefault(at, "-")
    return layout


def _take_header(layout: ColumnLayout) -> None:
    rows = layout.rows
    at = find_header(rows)
    if at is None:
        at = next((at for at, row in enumerate(rows) if len(row.cells) > 1), 0)
        if not rows or not _differs(rows[at], rows[at + 1 : JUDGED]):
            return
        layout.skip = rows[at].line
        cause = Text("{text} was taken for a header", text=_joined(rows[at]))
        layout.notes.append(Note(layout.skip, cause, lost=False))
    for row in rows[:at]:
        if len(row.cells) > 2 or any(map(asks, row.cells.values())):
            layout.notes.append(left_out(row.line, " ".join(row.cells.values()), 0))
    layout.titles = rows[at].cells
    layout.rows = _with_headings_in_headers(rows[at], rows[at + 1 :])
    if at and _is_title(rows[at - 1]):  # it may be the first round's
        layout.rows.insert(0, rows[at - 1])


def _with_headings_in_headers(header: GridRow, rows: list[GridRow]) -> list[GridRow]:
    """Each round may repeat the header, with its own name in the first cell."""
    first, *rest = header.cells
    kept, heading = [], header.cells[first]
    if role_of(heading) in ("question", "answer") and not ROUND_HEADING.fullmatch(heading):
        return rows
    for row in rows:
        if rest and all(row.cells.get(at) == header.cells[at] for at in rest):
            heading = row.cells.get(first, "")
        else:
            kept.append(row._replace(heading=heading))
    return kept if heading != header.cells[first] else rows


def _is_title(row: GridRow) -> bool:
    return len(row.cells) == 1 and not any(asks(c) or len(c) > 60 for c in row.cells.values())


def _joined(row: GridRow) -> str:
    return quoted(", ".join(row.cells.values()))


def _could_be_titles(row: GridRow) -> bool:
    return not any(asks(c) or c.count(" ") > 2 or c[0].isdigit() for c in row.cells.values())


def _differs(first: GridRow, rest: Sequence[GridRow]) -> bool:
    """Whether a row of words that we do not know is a header all the same."""
    if len(rest) < 2 or not _could_be_titles(first):
        return False
    for at, title in first.cells.items():
        column = Column(at, rest)
        pointing = len(title) > 2 and most((len(cell) == 1 for cell in column.cells), 0.9)
        styled = look_of(title) and not any(map(look_of, column.cells))
        if column.asking > 0.7 or (column.numeric and len(rest) > 2) or pointing or styled:
            return True
    return any(role_of(title) in ("question", "answer") for title in first.cells.values())


def _by_titles(titles: Mapping[int, str], columns: Mapping[int, Column]) -> dict[int, str]:
    named = {at: role for at, title in titles.items() if (role := role_of(title))}

    def having(role: str) -> list[int]:
        return [at for at in named if named[at] == role]

    plain = [at for at in having("answer") if is_weak(titles[at])]
    if len({titles[at] for at in plain}) < len(plain):  # Answer, Answer, Answer, Correct
        named |= dict.fromkeys(plain, "choice")
    letters = [at for at in having("choice") if len(titles[at].strip(":.")) == 1]
    if len(letters) == 1:  # Q, A
        named[letters[0]] = "answer" if folded(titles[letters[0]])[0] == "a" else "-"
    for at in having("choice"):  # a lone "Option" beside the options says which one is right
        is_bare = not read_title(titles[at][:120])[1] and [*titles.values()].count(titles[at]) == 1
        if is_bare and (having("choices") or len(having("choice")) > 2):
            del named[at]
    for at in having("true or false"):
        named[at] = "-" if having("answer") else "answer"
    for at in having("choices") if not having("answer") else ():
        if not most(len(answers.several(cell)) > 1 for cell in columns[at].cells):
            named[at] = "answer"
    named |= {at: "-" for at in having("question") if columns[at].counts}
    named |= {
        at: "-" for at in having("points") if columns[at].cells and not columns[at].has_digits
    }
    for at in having("round"):
        if columns[at].cells and all(map(deck_named, columns[at].cells)):
            named[at] = "deck"

    def precedence(at: int) -> tuple[bool, bool, str]:
        label = read_title(titles[at][:120])[1]
        return not columns[at].cells and named[at] != "choice", is_weak(titles[at]), label.zfill(2)

    in_order = all(len(precedence(at)[2]) == 2 for at in having("choice"))
    roles: dict[int, str] = {}
    for at in sorted(named, key=lambda at: precedence(at)[: 2 + in_order]):
        free = named[at] in REPEATABLE or named[at] not in roles.values()
        roles[at] = named[at] if free else "-"
    _turn_jeopardy(roles, titles, columns)
    return roles


def _turn_jeopardy(
    roles: dict[int, str], titles: Mapping[int, str], columns: Mapping[int, Column]
) -> None:
    """There the clue may be titled "Answer", and the reply, "What is…?", "Question"."""
    places = {role: at for at, role in roles.items()}
    clue = next((at for at in titles if folded(titles[at]) == "clue"), None)
    if "answer" in places:
        clue = places["answer"] if "points" in places else None
    reply = places.get("question")
    if clue is None or reply is None or clue > reply:
        return
    if columns[reply].asking > 0.5 and columns[clue].length > columns[reply].length:
        roles |= {clue: "question", reply: "answer"}


def _by_cells(layout: ColumnLayout, columns: Mapping[int, Column], rows: Sequence[GridRow]) -> str:
    """Gives roles to the columns that have none yet. Returns a doubt if that took a guess."""
    roles = layout.roles
    for at, column in columns.items():
        files = [MEDIA_FILE.fullmatch(cell) for cell in column.cells]
        # The picture of an answer would give it away.
        for_question = at in layout.titles or not layout.titles
        for_question = for_question and "answer" not in layout.titles.get(at, "").lower()
        if at not in roles and for_question and most(files, 0.8):
            role = "picture" if most(file and file[1] for file in files) else "sound"
            roles[at] = "-" if role in roles.values() else role
        elif at not in layout.titles and column.full and roles.get(at - 1) in _SPANNING:
            roles[at - 1] = roles[at] = roles[at - 1].removesuffix("s")
    free = [column for at, column in columns.items() if at not in roles and column.cells]
    doubt = ""
    if not layout.columns("question"):
        worded = [c for c in free if c.full and not c.counts and not c.constant]
        if not worded:
            return UNKNOWN_COLUMNS
        question, sure = _question_among(worded)
        roles[question.at], doubt = "question", "" if sure else UNKNOWN_COLUMNS
    question = columns[layout.columns("question")[0]]
    free = [column for column in free if column is not question]
    before = [c for c in free if c.at < question.at and (c.counts or c.scores or c.repeats)]
    doubt = _find_answer(layout, question, [c for c in free if c not in before], rows) or doubt
    for column in free:
        if column.at not in roles and column.at not in layout.titles and column.full:
            if column.scores and not layout.columns("points"):
                roles[column.at] = "points"
            elif column in before and not column.numeric and not layout.columns("round"):
                roles[column.at] = "round" if column.length > 2 else "-"
    return doubt


def _question_among(columns: Sequence[Column]) -> tuple[Column, bool]:
    """The likeliest, and whether it is clear."""
    asking, *others = sorted(columns, key=lambda column: -column.asking)
    if asking.asking > 0.3 and all(other.asking * 2 < asking.asking for other in others):
        # After a longer text, it may be the reply to a Jeopardy clue.
        return asking, not any(o.at < asking.at and o.length > asking.length for o in others)
    first, *others = [column for column in columns if not column.repeats] or columns
    if len(columns) == 2 and not (first.numeric and others and not others[0].numeric):
        return first, first is columns[0] and not first.repeats
    longest = max(columns, key=lambda column: column.length)
    if longest is first or first.numeric:
        rivals = [o for o in columns if o is not longest and o.length * 1.5 >= longest.length]
        return longest, not (rivals or longest.repeats)
    return first, False


def _find_answer(
    layout: ColumnLayout, question: Column, free: list[Column], rows: Sequence[GridRow]
) -> str:
    roles = layout.roles
    choices, told = layout.columns("choice"), layout.columns("answer")
    if told and (choices or {"choices", "wrong", "wrongs"} & {*roles.values()}):
        return ""
    run = [column for column in free if column.at > question.at]
    if told:
        if _find_choices(layout, Column(told[0], rows), run, rows) is not None:
            return ""
        # Several columns under one title that we do not know may be the wrong choices.
        titles = [layout.titles.get(c.at) for c in run if c.full and not c.repeats]
        wrong = [c.at for c in run if titles.count(layout.titles.get(c.at, "")) > 1]
        roles |= dict.fromkeys(wrong, "wrong")
        return UNKNOWN_COLUMNS if wrong else ""
    if "reward" in roles.values() or POT_O_GELT in map(deck_named, rows[0].cells.values()):
        return ""  # prompts have no answers
    places = choices or [column.at for column in run if column.full or not column.numeric]
    together = layout.columns("choices") or ([run[0].at] if len(run) == 2 else [])

    def listed(row: GridRow) -> list[str]:
        if together and not choices:
            return answers.several(row.cells.get(together[0], ""))
        return [row.cells.get(at, "") for at in choices]

    if layout.columns("choices") and most(answers.marked(listed(row))[1] for row in rows):
        return ""
    marks = [answers.marked([row.cells.get(at, "") for at in places])[1] for row in rows]
    # A column that is bold all the way down marks nothing.
    ticked = not any(look_of(cell) for row in rows for cell in row.cells.values())
    meant = ticked or layout.table.source == "blocks" or len(set(marks)) > 1
    if meant and most(marks, 0.2 if choices else 0.5):
        roles |= dict.fromkeys(places, "choice")
        return ""
    for column in reversed(free):
        fits = (
            len(listed(r)) > 1 and answers.readings(r.cells.get(column.at, ""), listed(r))
            for r in rows
        )
        if (choices or together) and not column.constant and most(fits, 0.8):
            roles |= {column.at: "answer"} | dict.fromkeys(() if choices else together, "choices")
            return "" if _is_key(layout, column, free, rows) else UNKNOWN_COLUMNS
        if not choices and (found := _find_choices(layout, column, run, rows)) is not None:
            roles[column.at] = "answer"
            return "" if found and _is_key(layout, column, free, rows) else UNKNOWN_COLUMNS
    return _lone_answer(layout, question, free)


def _is_key(
    layout: ColumnLayout, key: Column, free: Sequence[Column], rows: Sequence[GridRow]
) -> bool:
    """Whether a column that could point at the choices can be no difficulty or score."""
    choices = layout.columns("choice")
    if not key.numeric or max(key.numbers, default=0) > MAX_CHOICES:
        return True
    others = [c for c in free if c.numeric and c is not key and c.at > min(choices, default=0)]
    others = [c for c in others if c.at not in choices]
    if any(not c.constant and max(c.numbers) <= len(choices) for c in others):
        return False
    if 0 in key.numbers:
        return True
    if key.at in layout.titles:  # by a word that we do not know
        return False
    counts = {sum(at in row.cells for at in choices) for row in rows}
    return counts != {3} or bool(others)  # difficulties mostly run from 1 to 3


def _find_choices(
    layout: ColumnLayout, key: Column, run: Sequence[Column], rows: Sequence[GridRow]
) -> bool | None:
    """Takes for choices the columns that a key points at or repeats.

    Returns None if it does neither, and False if its numbers may as well be something else.
    """
    others = [column for column in run if column is not key]
    if sum(column.at < key.at for column in others) > 1:
        others = [column for column in others if column.at < key.at]
    found = [
        answers.readings(row.cells.get(key.at, ""), [row.cells.get(c.at, "") for c in others])
        for row in rows
    ]
    if len(others) < 2 or (key.constant and key.numeric) or not most(found, 0.8):
        return None
    way = min(answers.likely_ways(found, False), key=lambda way: way != "text")
    if way == "text" and key is not run[0] and key.at < others[-1].at:
        return None  # the answer's own choice repeats it too
    reach = max((at + 1 for ways in found for at in ways.get(way, ())), default=0)
    first = others[0]
    choices = others[: max(reach, 2)]
    for column in others[len(choices) :]:
        alike = (column.numeric, column.repeats and column.full) <= (first.numeric, first.repeats)
        if not alike or column.length > 3 * first.length + 10:
            break
        choices.append(column)
    layout.roles |= {column.at: "choice" for column in choices}
    return way in ("text", "letter") or reach == len(choices)


def _lone_answer(layout: ColumnLayout, question: Column, free: Sequence[Column]) -> str:
    """With nothing that points at a choice, only a column without a rival is surely the answer."""
    roles = layout.roles
    listed = layout.columns("choice")
    if listed and not any(column.full for column in free):
        # Where many questions have only one, the others are further ways to say it.
        counts = (sum(at in row.cells for at in listed) for row in layout.rows[:JUDGED])
        spellings = most((count == 1 for count in counts), 0.4)
        roles |= {listed[0]: "answer"} | dict.fromkeys(listed[1:], "-" if spellings else "wrong")
        return "" if spellings else NO_RIGHT_CHOICE
    if not free or listed or layout.columns("choices"):
        return UNKNOWN_COLUMNS if free else NO_ANSWERS
    rivals = [column for column in free if not column.constant] or list(free)
    if len(rivals) == 2 and rivals[0].at == question.at + 1 and rivals[1].scores:
        del rivals[1]
    if layout.table.flashcards:
        rivals = rivals[:1]
    answer, *wrong = [column for column in rivals if column.at > question.at] or rivals
    roles[answer.at] = "answer"
    roles |= {c.at: "wrong" for c in wrong if c.full and c.numeric <= answer.numeric}
    # Beside a title that we know, one that we do not may stand over anything.
    titled = {answer.at, question.at} <= layout.titles.keys() and not layout.skip
    strange = titled and role_of(layout.titles[question.at])
    rivalled = any(len(c.cells) * 5 > len(answer.cells) for c in rivals if c is not answer)
    if strange or rivalled or answer.constant or not answer.full:
        return UNKNOWN_COLUMNS
    for column in wrong:
        roles.pop(column.at, None)
    if not (layout.titles or layout.table.flashcards or question.asking):
        first = layout.rows[0]
        if len(layout.rows) == 1:
            return UNKNOWN_COLUMNS
        if len(layout.rows) > 2 and _could_be_titles(first):
            layout.skip = first.line
            return Text("cannot tell whether {text} is a card or a header", text=_joined(first))
    return ""


def _implausible(
    layout: ColumnLayout, columns: Mapping[int, Column], rows: Sequence[GridRow]
) -> str:
    """What no quiz looks like, whatever its titles say."""
    if not layout.columns("answer") or layout.columns("choices"):
        return ""
    said, choices = columns[layout.columns("answer")[0]].cells, layout.columns("choice")
    asked = columns[layout.columns("question")[0]].cells
    if most(text.count("(") != text.count(")") and text[0] == "(" for text in asked):
        return UNKNOWN_COLUMNS  # cut out of a program's source
    if not (layout.titles or choices) and any(
        most(cell.count(mark) > 2 for cell in said) for mark in "_|;#*~^\t"
    ):
        return UNKNOWN_COLUMNS  # further cells, behind another separator
    others = (
        cell for row in layout.rows[:JUDGED] if len(row.cells) == 1 for cell in row.cells.values()
    )
    if not layout.titles and sum(map(asks, others)) > max(1, sum(map(asks, asked))):
        return UNKNOWN_COLUMNS  # what asks is left over
    if len(choices) == 1 and len(set(asked)) < len(rows):
        return Text("each choice seems to have a row, but none is marked as right")
    if said and all(cell in "xX✓✔*" for cell in said):
        return Text("the answers are only ticks, which name no choice")
    if not choices and not any(answers.lettered(text)[1] for text in asked):
        if (
            answers.all_letters(said)
            and len(set(said)) < len(said)
            and not columns[layout.columns("answer")[0]].constant
        ):
            return Text("the answers point at choices that were not found")
        if most(not before and listed for before, listed in map(answers.lettered, said)):
            return NO_RIGHT_CHOICE
    return ""
