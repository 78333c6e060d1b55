"""A host's file to cards. The format is told from the content, never from the name.

One rule guards against wrong cards: if nothing in the file vouches for the reading, or much is
left over, the host is asked. ``examine`` is for a page that can ask, and ``read`` for a terminal.
"""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from partytable.decks.card import Card
from partytable.decks.formats import opening, shapes
from partytable.decks.formats.archive import Attachments, Stored
from partytable.decks.formats.cap import capped
from partytable.decks.formats.cards import EXPORT_VERSION, GUARD, CardMaker, example, make_card
from partytable.decks.formats.delimited import spelt_as
from partytable.decks.formats.matching import UNKNOWN_COLUMNS, Column, ColumnLayout, match
from partytable.decks.formats.opening import MAX_ZIP_BYTES
from partytable.decks.formats.rows import (
    JUDGED,
    MAX_BYTES,
    MAX_CARDS,
    NO_ANSWERS,
    NO_QUESTIONS,
    TOO_BIG,
    TOO_MANY,
    Answers,
    Doubt,
    Grid,
    Note,
    Options,
    Unclear,
    Unusable,
    Way,
    asks,
    quoted,
    refused,
)
from partytable.decks.formats.titles import ROLES, deck_named, roles_in
from partytable.errors import BadInput
from partytable.text import Text

__all__ = [
    "EXPORT_VERSION", "GUARD", "MAX_BYTES", "MAX_CARDS", "MAX_ZIP_BYTES", "ROLES",
    "Answers", "Doubt", "Findings", "Note", "Options", "Sample", "Unusable", "Way",
    "deck_named", "examine", "make_card", "read", "roles_in", "spelt_as",
]  # fmt: skip

DEFAULTS = Options()
SAMPLE_ROWS = 6
_NO_CARDS = Text("no cards found")
_DEFAULT_SHEETS = ("", "sheet", "tabelle", "hoja", "feuil", "feuille", "planilha", "лист", "גיליון")


@dataclass(frozen=True)
class Sample:
    """A file's first rows or blocks as a table, for a host to say what each part is."""

    titles: tuple[str, ...]
    """One for each column. Empty texts where the file has none."""
    rows: tuple[tuple[str, ...], ...]
    roles: tuple[str, ...]
    """What each column was taken for."""
    lines: tuple[int, ...]
    """Where each row starts."""

    def assigned(self, options: Options, roles: Sequence[str], headings: int = 0) -> Options:
        """The options that read the file with these roles, and without its first ``headings`` rows.

        Raises ValueError unless just one column is the question.
        """
        skip = self.lines[headings - 1] if 0 < headings <= len(self.lines) else options.skip
        return replace(options, columns=roles_in(",".join(roles)), skip=skip)


@dataclass(frozen=True)
class Findings:
    """Either cards or a doubt. Its sentences are Texts, and name no option of the command."""

    cards: tuple[Card, ...]
    """In the file's order. Repeats are kept."""
    notes: tuple[Note, ...]
    """All that was left out, and all that was assumed."""
    sample: Sample | None
    doubt: Doubt | None
    media: Mapping[str, bytes] = field(default_factory=dict)
    """The cards' pictures and sounds, by id."""


def examine(
    content: bytes | str,
    options: Options = DEFAULTS,
    folder: Path | None = None,
    stored: Stored | None = None,
) -> Findings:
    """A file's bytes, or pasted text. Never raises for what they hold.

    Pictures and sounds that the file names are looked for in ``folder``, then in ``stored``.
    """
    if isinstance(content, str):
        content, options = content.encode(errors="replace"), replace(options, encoding="utf-8")
    reader = _Reader(options, Attachments(folder, stored))
    try:
        with capped():
            cards = reader.cards(content)
    except Unclear as unclear:
        return Findings((), (), reader.sample, unclear.doubt)
    used = {name: reader.attachments.media.files[name] for card in cards for name in card.media}
    return Findings(cards, tuple(reader.notes), reader.sample, None, used)


def read(
    data: bytes,
    name: str,
    options: Options = DEFAULTS,
    folder: Path | None = None,
    stored: Stored | None = None,
) -> Findings:
    """Raises a doubt as BadInput, which gives the options for each way to settle it."""
    found = examine(data, options, folder, stored)
    if not found.doubt:
        return found
    ways = [f"say {_flags(way.options)} ({way.label})" for way in found.doubt.ways]
    if found.doubt.kind == "columns" and found.sample and found.sample.rows:
        parts = ", ".join(map(quoted, found.sample.rows[0]))
        ways.append(f"name each of {parts} with --columns, from: {', '.join(ROLES)}")
    if found.doubt.sentence == NO_QUESTIONS:
        ways.append("name what stands between a question and its answer with --separator")
    advice = f"; {'; or '.join(ways)}" if ways else ""
    raise BadInput(name, found.doubt.line, found.doubt.sentence + advice)


def _flags(wanted: Options) -> str:
    words = []
    for name, value in asdict(wanted).items():
        if value != getattr(DEFAULTS, name):
            typed = ",".join(value) if name == "columns" else str(value)
            typed = shlex.quote(typed.replace("\t", r"\t").replace("\n", r"\n"))
            joint = "=" if typed.lstrip("'").startswith("-") else " "
            words.append(f"--{name.replace('_', '-')}{joint}{typed}")
    return " ".join(words)


class _Reader:
    def __init__(self, options: Options, attachments: Attachments) -> None:
        self.options = options
        self.attachments = attachments
        self.notes: list[Note] = []
        self.sample: Sample | None = None

    def cards(self, content: bytes) -> tuple[Card, ...]:
        grids = opening.grids(content, self.options, self.attachments)
        layouts = [match(grid) for grid in self._chosen(grids)]
        if not any(layout.rows for layout in layouts):
            stray = any(layout.table.notes for layout in layouts)
            raise Unclear(NO_QUESTIONS, 1, "separator") if stray else Unclear(_NO_CARDS)
        # Beside a sheet that is surely a quiz, two columns of words may be the teams' scores.
        if any(layout.is_quiz and not layout.doubt for layout in layouts):
            for layout in layouts:
                layout.doubt = layout.doubt or ("" if layout.is_quiz else UNKNOWN_COLUMNS)
        main = max(layouts, key=_importance)
        if self.options.columns:
            # Other sheets that are laid out alike take the host's word too.
            for layout in [other for other in layouts if other.roles == main.roles]:
                _assign(layout, self.options.columns)
        self.sample = _sample(main)
        if main.doubt:
            raise self._ask(main, main.doubt, main.rows[0].line)
        placed = [card for layout in layouts for card in self._cards_of(layout, len(layouts) > 1)]
        if not any(layout.table.name for layout in layouts):  # a document's tables and text
            placed.sort(key=lambda pair: pair[0])
            self.notes.sort(key=lambda note: note.line)
        cards = tuple(card for _, card in placed)
        self._weigh(cards, main)
        return cards

    def _weigh(self, cards: Sequence[Card], main: ColumnLayout) -> None:
        """Raises Unclear if much is left over, unless the host has said how to read the file."""
        if len(cards) > MAX_CARDS:
            raise Unclear(TOO_MANY)
        if sum(len(text) for card in cards for text in card.texts) > MAX_BYTES:
            raise Unclear(TOO_BIG)
        lost = [note for note in self.notes if note.lost]
        weight = sum(note.weight for note in lost)
        if cards and (weight <= max(2, len(cards) / 4) or self.options.columns):
            return
        if not lost:
            raise Unclear(_NO_CARDS)
        first = next((note for note in lost if note.weight), lost[0])
        unanswered = sum("no answer to" in note.cause for note in lost)
        if unanswered > max(1, 20 * len(cards), weight / 2) and not self.options.columns:
            raise Unclear(NO_ANSWERS, first.line)
        if weight * 5 < len(lost):  # most lack their pictures, which may be mere decoration
            main.roles |= dict.fromkeys(main.columns("picture") + main.columns("sound"), "-")
        counts = {"cause": first.cause, "cards": len(cards), "lost": max(weight, len(lost))}
        cause = Text("{cause}; cards read: {cards}, left out: {lost}", **counts)
        raise self._ask(main, cause, first.line)

    def _ask(self, layout: ColumnLayout, cause: str, line: int) -> Unclear:
        """With our guess as a way to settle it, if that gives any card."""
        if cause == NO_ANSWERS:
            return Unclear(cause, line)
        ways: list[Way] = []
        if layout.columns("question"):
            roles = _sample(layout).roles
            guess = replace(self.options, columns=roles, skip=layout.skip or self.options.skip)
            for options in dict.fromkeys([guess, replace(guess, skip=self.options.skip)]):
                rows = [row for row in layout.rows[:JUDGED] if row.line > options.skip]
                trial = CardMaker(replace(layout, rows=rows), options, self.attachments)
                try:
                    card = next((card for _, card in trial.cards()), None)
                except Unclear as unclear:
                    ways += unclear.doubt.ways
                    continue
                if card and (label := example(card.text, card.answer or "")) not in dict(ways):
                    ways.append(Way(label, options))
        return Unclear(cause, line, "separator" if cause == NO_QUESTIONS else "columns", ways)

    def _cards_of(self, layout: ColumnLayout, several: bool) -> Iterator[tuple[int, Card]]:
        table, notes = layout.table, layout.table.notes + layout.notes
        name = table.name if several else ""
        if layout.doubt and layout.rows:
            first = " ".join(layout.rows[0].cells.values())
            cause = refused(f"{first}…", layout.doubt)
            notes = [Note(layout.rows[0].line, cause, weight=_questions(layout))]
        elif layout.rows:
            maker = CardMaker(layout, self.options, self.attachments)
            is_default = name.lower().rstrip("0123456789 ") in _DEFAULT_SHEETS
            is_topic = not (is_default or deck_named(name))
            for line, card in maker.cards():
                yield line, replace(card, round=name) if is_topic and not card.round else card
            notes += maker.notes + _dropped(layout)
        for note in sorted(notes, key=lambda note: note.line):
            cause = Text("sheet {name}: {cause}", name=quoted(name), cause=note.cause)
            self.notes.append(note._replace(cause=cause) if name else note)

    def _chosen(self, tables: list[Grid]) -> Iterator[Grid]:
        wanted = self.options.sheet
        if wanted is not None and (names := [table.name for table in tables if table.name]):
            tables = [table for table in tables if table.name.casefold() == wanted.casefold()]
            if not tables:
                ways = (Way(quoted(name), replace(self.options, sheet=name)) for name in names)
                cause = Text("there is no sheet {name}", name=quoted(wanted))
                raise Unclear(cause, 1, "sheet", ways)
        for table in shapes.with_answer_sheets(tables):
            table.rows = [row for row in table.rows if row.line > self.options.skip]
            if table.hidden and wanted is None:
                cause = Text("sheet {name} is hidden, and is not read", name=quoted(table.name))
                self.notes.append(Note(1, cause, weight=0))
            elif table.rows or table.notes:
                yield shapes.straighten(table, self.options)


def _questions(layout: ColumnLayout) -> int:
    return sum(any(map(asks, row.cells.values())) for row in layout.rows)


def _importance(layout: ColumnLayout) -> tuple[int, int]:
    """The host is asked about an unclear sheet only if it seems to hold much of the quiz."""
    return _questions(layout) // 3 if layout.doubt else len(layout.rows), len(layout.rows)


def _assign(layout: ColumnLayout, roles: Sequence[str]) -> None:
    """The host's word is final. Choices keep the order of their letters."""
    told = dict.fromkeys(layout.roles, "-") | dict(enumerate(roles))
    if not set(layout.columns("choice")) >= {at for at in told if told[at] == "choice"}:
        told = dict(sorted(told.items()))
    layout.roles, layout.doubt = told, ""


def _sample(layout: ColumnLayout) -> Sample:
    rows = [row for row in layout.rows[:JUDGED] if len(row.cells) > 1][:SAMPLE_ROWS]
    rows = rows or layout.rows[:SAMPLE_ROWS]
    columns = range(max([*layout.roles, *(at for row in rows for at in row.cells)], default=0) + 1)
    return Sample(
        tuple(str(layout.titles.get(at, ""))[:200] for at in columns),
        tuple(tuple(str(row.cells.get(at, ""))[:200] for at in columns) for row in rows),
        tuple(layout.roles.get(at, "-") for at in columns),
        tuple(row.line for row in rows),
    )


def _dropped(layout: ColumnLayout) -> list[Note]:
    """Names the columns that are not used, but for one that only numbers the rows."""
    rows = [row for row in layout.rows if len(row.cells) > 1]
    unused = {at for row in rows for at in row.cells if layout.roles.get(at, "-") == "-"}
    if layout.table.source == "text":  # a row with a cell too many is named by itself
        unused = {at for at in unused if at <= max(layout.roles)}
    names = [
        quoted(layout.titles[at]) if at in layout.titles else str(at + 1)
        for at in sorted(unused)
        if at > min(layout.columns("question")) or not Column(at, rows[:JUDGED]).counts
    ]
    cause = Text("columns that are not used: {names}", names=", ".join(names))
    return [Note(layout.rows[0].line, cause, lost=False)] if names else []
