"""The rows that every format is turned into, and what a reading can say about them."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self, TypeVar

from partytable.decks.formats import limits
from partytable.text import Text

HEADER_WITHIN = 40
JUDGED = 200
"""How many rows a layout is told from."""
NO_QUESTIONS = Text("no questions were found in this file")
NO_ANSWERS = Text("no answers were found in this file; add them, or mark the right choices")
NO_CLEAR_ANSWER = Text("cannot tell which of its lines is the answer")
_ASKS = re.compile(r"[?？؟¿](?!\w+=)|___|\s=$")

T = TypeVar("T", bound=Hashable)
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
    lines: tuple[str, ...] | None = None
    """What each of a text's first lines is, as an example for the rest."""

    @property
    def is_final(self) -> bool:
        """The host has said what each part is, and is not asked again."""
        return bool(self.columns or self.lines)


class Way(NamedTuple):
    """One way to settle a doubt: what to show the host, and the options to read with then."""

    label: str
    options: Options


class Doubt(Exception):
    """Why a file gives no cards. The kind is the option that settles it, if any can."""

    def __init__(
        self, sentence: str, line: int = 1, kind: DoubtKind = "unreadable", ways: Iterable[Way] = ()
    ) -> None:
        super().__init__(sentence)
        self.sentence, self.line, self.kind, self.ways = sentence, line, kind, tuple(ways)


class Unusable(Exception):
    """This row makes no card, for the reason given."""

    def __init__(self, cause: str, *, unanswered: bool = False) -> None:
        super().__init__(cause)
        self.cause, self.unanswered = cause, unanswered


class Note(NamedTuple):
    line: int
    cause: str
    lost: bool = True
    """Whether something was left out, rather than read on an assumption."""
    weight: int = 1
    """How many questions may have been lost to a wrong reading."""
    unanswered: bool = False
    """A question was left out, since it has no answer."""


class Cell(str):
    """A text, with what the file says about it. It keeps what is known of the text given."""

    look = PLAIN
    right = False
    """It is marked as the right choice."""
    number = False
    """JSON or YAML wrote it as a number."""
    literal = False
    """What looks like HTML in it is text."""
    fault = ""
    """Why it has no value. Only a row that needs the cell is lost."""

    def __new__(cls, text: str = "", **facts: object) -> Self:
        cell = super().__new__(cls, text)
        if facts or isinstance(text, Cell):
            cell.__dict__ = getattr(text, "__dict__", {}) | facts
        return cell

    def retyped(self, text: str) -> "Cell":
        return self if text == self else Cell(text, **vars(self))


EMPTY = Cell()


class GridRow(NamedTuple):
    line: int
    cells: Mapping[int, Cell]
    """By column, from 0. Empty cells are absent, so a sparse sheet costs only what it holds."""
    heading: str = ""
    """The one that it stands under."""
    media: tuple[str, ...] = ()
    """The names of the pictures and sounds that are embedded in it."""

    def at(self, column: int) -> Cell:
        return self.cells.get(column, EMPTY)

    @property
    def text(self) -> str:
        return ", ".join(self.cells.values())


class SourceLine(NamedTuple):
    number: int
    text: str
    whole: str
    """With its label."""
    role: str
    """As far as its label or the host's examples tell."""


@dataclass
class Grid:
    rows: list[GridRow]
    titles: Mapping[int, str] = field(default_factory=dict)
    """A header's cells, JSON's keys, or the labels of lines."""
    notes: list[Note] = field(default_factory=list)
    name: str = ""
    """A sheet's."""
    encoding: str = ""
    """A sentence that names it, if it was guessed."""
    hidden: bool = False
    source: Literal["cells", "text", "blocks", "program"] = "cells"
    """In text a stray separator or line shifts the cells, and a program may count from 0."""
    flashcards: bool = False
    """It is laid out as Quizlet and Anki export: a front and a back, and no header."""
    doubt: str = ""
    """Why its rows, or what its columns hold, are no more than a guess."""
    rereadings: list[Options] = field(default_factory=list)
    """Other ways to cut its text into rows, for a host to choose from."""
    lines: Sequence[SourceLine] = ()
    """The first of those that its rows were made of, if a card takes several."""


def row_of(
    line: int, texts: Iterable[str], heading: str = "", media: Iterable[str] = ()
) -> GridRow:
    cells = (text if isinstance(text, Cell) else Cell(text.strip()) for text in texts)
    return GridRow(line, {at: cell for at, cell in enumerate(cells) if cell}, heading, tuple(media))


def limited(rows: Iterable[GridRow]) -> list[GridRow]:
    """Those with something in them. Stops as soon as they are past a limit."""
    kept: list[GridRow] = []
    size = 0
    for row in rows:
        if row.cells or row.media:
            kept.append(row)
            size += sum(map(len, row.cells.values()))
        if len(kept) > limits.CARDS + HEADER_WITHIN or size > limits.BYTES:
            raise Doubt(limits.TOO_BIG if size > limits.BYTES else limits.TOO_MANY)
    return kept


class Record(NamedTuple):
    """A row whose cells bring their own titles. An unknown part has an empty title."""

    line: int
    parts: Sequence[tuple[str, str]]
    heading: str = ""
    media: Sequence[str] = ()


def tabulate(records: Iterable[Record]) -> Grid:
    """A column for each title, and a further one each time that a record repeats it."""
    columns: dict[tuple[str, int], int] = {}

    def row(record: Record) -> GridRow:
        seen: dict[str, int] = {}
        cells = {}
        for title, text in record.parts[: limits.COLUMNS]:
            seen[title] = seen.get(title, 0) + 1
            at = columns.setdefault((title, seen[title]), len(columns))
            if text and at < limits.COLUMNS:
                cells[at] = text if isinstance(text, Cell) else Cell(text)
        return GridRow(record.line, cells, record.heading, tuple(record.media))

    rows = limited(map(row, records))
    return Grid(rows, {at: key[0] for key, at in columns.items() if key[0] and at < limits.COLUMNS})


def left_out(line: int, text: str, weight: int = 1) -> Note:
    return Note(line, Text("{text} is part of no card", text=quoted(text)), True, weight)


def refused(question: str, cause: str) -> Text:
    return Text("{question} is left out: {cause}", question=quoted(question), cause=cause)


def quoted(text: str) -> str:
    """A user's text, short and harmless enough for a message."""
    short = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f"“{short}{'…' if len(text) > 40 else ''}”"


def asks(text: str) -> bool:
    return text.endswith("?") or bool(_ASKS.search(text))


def most(verdicts: Iterable[object], share: float = 0.5) -> bool:
    """Whether more than this share of them is true."""
    listed = [bool(verdict) for verdict in verdicts]
    return sum(listed) > share * len(listed)


def commonest(values: Iterable[T], default: T) -> T:
    counts = Counter(values)
    return max(counts, key=counts.__getitem__, default=default)
