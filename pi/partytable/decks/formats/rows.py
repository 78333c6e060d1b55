"""What every format is turned into, the host's options, and the limits."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from partytable.text import Text

MAX_BYTES = 20 * 2**20
MAX_CARDS = 50_000
MAX_LINES = 10 * MAX_CARDS
MAX_TEXT = 5_000
MAX_CHOICES = 8
MAX_COLUMNS = 64
HEADER_WITHIN = 40
JUDGED = 200
"""How many rows a layout is told from."""
TOO_BIG = Text("this file holds more than 20 MB, the most that a deck may be")
TOO_MANY = Text("this file has more than 50,000 cards, the most that a deck may have; split it")
TOO_LONG = Text("this file has more than 500,000 lines, the most that a deck may have; split it")
NO_QUESTIONS = Text("no questions were found in this file")
NO_ANSWERS = Text("no answers were found in this file; add them, or mark the right choices")

Answers = Literal["text", "letter", "number", "index"]
DoubtKind = Literal["columns", "answers", "separator", "encoding", "sheet", "unreadable"]
Look = frozenset[str]
"""How a text is styled: words such as "bold", and colours."""
PLAIN: Look = frozenset()


@dataclass(frozen=True)
class Options:
    """What the host can say to settle an unclear file. None means: find it out."""

    encoding: str | None = None
    separator: str | None = None
    card_separator: str | None = None
    columns: tuple[str, ...] | None = None
    answers: Answers | None = None
    sheet: str | None = None
    skip: int = 0
    """Lines or rows to pass over at the top."""


class Way(NamedTuple):
    """One way to settle a doubt: what to show the host, and the options to read with then."""

    label: str
    options: Options


class Doubt(NamedTuple):
    """Why a file gives no cards. The kind is the option that settles it, if any can."""

    kind: DoubtKind
    line: int
    sentence: str
    ways: tuple[Way, ...] = ()


class Unclear(Exception):
    """Ends a reading."""

    def __init__(
        self, sentence: str, line: int = 1, kind: DoubtKind = "unreadable", ways: Iterable[Way] = ()
    ) -> None:
        super().__init__(sentence)
        self.doubt = Doubt(kind, line, sentence, tuple(ways))


class Unusable(Exception):
    """This row makes no card, for the reason given."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class Note(NamedTuple):
    line: int
    cause: str
    lost: bool = True
    """Whether something was left out, rather than read on an assumption."""
    weight: int = 1
    """How many questions may have been lost to a wrong reading."""


class Cell(str):
    """A text, with what the file says about it. A plain ``str`` serves where it says nothing."""

    look = PLAIN
    right = False
    """It is marked as the right choice."""
    number = False
    """JSON or YAML wrote it as a number."""
    literal = False
    """What looks like HTML in it is text."""
    fault = ""
    """Why it has no value. Only a row that needs the cell is lost."""

    def __new__(cls, text: str, **facts: object) -> Self:
        cell = super().__new__(cls, text)
        cell.__dict__ = getattr(text, "__dict__", {}) | facts
        return cell


def look_of(cell: str) -> Look:
    return cell.look if isinstance(cell, Cell) else PLAIN


def retyped(cell: str, text: str) -> str:
    """Another text, with all that is known of the cell."""
    return Cell(text, **vars(cell)) if isinstance(cell, Cell) else text


class GridRow(NamedTuple):
    line: int
    cells: Mapping[int, str]
    """By column, from 0. Empty cells are absent, so a sparse sheet costs only what it holds."""
    heading: str = ""
    """The one that it stands under."""
    media: tuple[str, ...] = ()
    """The names of the pictures and sounds that are embedded in it."""


@dataclass
class Grid:
    rows: list[GridRow]
    titles: Mapping[int, str] | None = None
    """Where the format keeps them apart from the rows, as JSON does with its keys."""
    notes: list[Note] = field(default_factory=list)
    name: str = ""
    """A sheet's."""
    hidden: bool = False
    source: Literal["cells", "text", "blocks", "program"] = "cells"
    """In delimited text a stray separator shifts the cells, and a program may count from 0."""
    flashcards: bool = False
    """It is laid out as Quizlet and Anki export: a front and a back, and no header."""
    doubt: str = ""


def row_of(line: int, cells: Iterable[str], heading: str = "") -> GridRow:
    stripped = (cell.strip() if type(cell) is str else cell for cell in cells)
    return GridRow(line, {at: cell for at, cell in enumerate(stripped) if cell}, heading)


def limited(rows: Iterable[GridRow]) -> list[GridRow]:
    """Those with something in them. Stops as soon as they are past a limit."""
    kept: list[GridRow] = []
    size = 0
    for row in rows:
        if row.cells or row.media:
            kept.append(row)
            size += sum(map(len, row.cells.values()))
        if len(kept) > MAX_CARDS + HEADER_WITHIN or size > MAX_BYTES:
            raise Unclear(TOO_BIG if size > MAX_BYTES else TOO_MANY)
    return kept


class Record(NamedTuple):
    """A row whose cells bring their own titles. An unknown part has an empty title."""

    line: int
    parts: Sequence[tuple[str, str]]
    heading: str = ""
    media: tuple[str, ...] = ()


def tabulate(records: Iterable[Record]) -> Grid:
    """A column for each title, and a further one each time that a record repeats it."""
    columns: dict[tuple[str, int], int] = {}

    def row(record: Record) -> GridRow:
        seen: dict[str, int] = {}
        cells = {}
        for title, text in record.parts:
            seen[title] = seen.get(title, 0) + 1
            key = title, seen[title]
            if len(columns) < MAX_COLUMNS:
                columns.setdefault(key, len(columns))
            if text and key in columns:
                cells[columns[key]] = text
        return GridRow(record.line, cells, record.heading, record.media)

    rows = limited(map(row, records))
    return Grid(rows, {at: title for (title, _), at in columns.items() if title})


def left_out(line: int, text: str, weight: int = 1) -> Note:
    return Note(line, Text("{text} is part of no card", text=quoted(text)), True, weight)


def refused(question: str, cause: str) -> Text:
    return Text("{question} is left out: {cause}", question=quoted(question), cause=cause)


def quoted(text: str) -> str:
    """A user's text, short and harmless enough for a message."""
    short = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f"“{short}{'…' if len(text) > 40 else ''}”"


_ASKS = re.compile(r"[?？؟¿](?!\w+=)|___|\s=$")


def asks(text: str) -> bool:
    return bool(_ASKS.search(text))


def folded(text: str) -> str:
    return " ".join(text.split()).casefold()


def most(verdicts: Iterable[object], share: float = 0.5) -> bool:
    """Whether more than this share of them is true."""
    listed = [bool(verdict) for verdict in verdicts]
    return sum(listed) > share * len(listed)
