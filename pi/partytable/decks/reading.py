"""A host's file to cards. The format is told from the content, never from the name.

One rule guards against wrong cards: if nothing in the file vouches for the reading, or much is
left over, the host is asked. ``examine`` is for a page that can ask, and ``read`` for a terminal.
"""

import posixpath
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from partytable.decks import encoding
from partytable.decks.card import Card
from partytable.decks.formats import shapes, text, unsupported, word
from partytable.decks.formats.archive import PICTURES, SOUNDS, Archive, Attachments, readable
from partytable.decks.formats.cards import EXPORT_VERSION, GUARD, CardMaker, example, make_card
from partytable.decks.formats.delimited import spelt_as
from partytable.decks.formats.matching import Column, ColumnLayout, match
from partytable.decks.formats.rows import (
    JUDGED,
    MAX_BYTES,
    MAX_CARDS,
    NO_ANSWERS,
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
MAX_ZIP_BYTES = 100 * 2**20
"""Of a zip, XLSX or Word file, with its pictures and sounds."""
SAMPLE_ROWS = 6
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_ENCODINGS = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "gb18030")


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
    content: bytes | str, options: Options = DEFAULTS, folder: Path | None = None
) -> Findings:
    """A file's bytes, or pasted text. Never raises for what they hold.

    Pictures and sounds that the file names are looked for in ``folder``.
    """
    reader = _Reader(options, folder)
    try:
        cards = reader.cards(content)
    except Unclear as unclear:
        return Findings((), (), reader.sample, unclear.doubt)
    used = {name: reader.attachments.media.files[name] for card in cards for name in card.media}
    return Findings(cards, tuple(reader.notes), reader.sample, None, used)


def read(
    data: bytes, name: str, options: Options = DEFAULTS, folder: Path | None = None
) -> Findings:
    """Raises a doubt as BadInput, which gives the options for each way to settle it."""
    found = examine(data, options, folder)
    if not found.doubt:
        return found
    ways = [f"say {_flags(way.options, options)} ({way.label})" for way in found.doubt.ways]
    if found.doubt.kind == "columns" and found.sample and found.sample.rows:
        parts = ", ".join(map(quoted, found.sample.rows[0]))
        ways.append(f"name each of {parts} with --columns, from: {', '.join(ROLES)}")
    advice = f"; {'; or '.join(ways)}" if ways else ""
    raise BadInput(name, found.doubt.line, found.doubt.sentence + advice)


def _flags(wanted: Options, given: Options) -> str:
    words = []
    for name, value in asdict(wanted).items():
        if value != getattr(DEFAULTS, name) or value != getattr(given, name):
            typed = ",".join(value) if name == "columns" else str(value)
            typed = shlex.quote(typed.replace("\t", r"\t").replace("\n", r"\n"))
            joint = "=" if typed.lstrip("'").startswith("-") else " "
            words.append(f"--{name.replace('_', '-')}{joint}{typed}")
    return " ".join(words)


class _Reader:
    def __init__(self, options: Options, folder: Path | None) -> None:
        self.options = options
        self.attachments = Attachments(folder)
        self.notes: list[Note] = []
        self.sample: Sample | None = None
        self._is_document = False

    def cards(self, content: bytes | str) -> tuple[Card, ...]:
        layouts = [match(table) for table in self._chosen(self._tables(content))]
        if not any(layout.rows for layout in layouts):
            stray = any(layout.table.notes for layout in layouts)
            raise Unclear(
                Text("no questions were found in this file") if stray else Text("no cards found")
            )
        main = max(
            layouts, key=lambda layout: (bool(layout.rows) and not layout.doubt, len(layout.rows))
        )
        if self.options.columns:
            # Other sheets that are laid out alike take the host's word too.
            for layout in [other for other in layouts if other.roles == main.roles]:
                _assign(layout, self.options.columns)
        self.sample = _sample(main)
        if main.doubt:
            raise self._ask(main, main.doubt, main.rows[0].line)
        placed = [card for layout in layouts for card in self._cards_of(layout, len(layouts) > 1)]
        if self._is_document or len(layouts) == 1:
            placed.sort(key=lambda pair: pair[0])
            self.notes.sort(key=lambda note: note.line)
        cards = tuple(card for _, card in placed)
        self._weigh(cards, main)
        return cards

    def _weigh(self, cards: Sequence[Card], main: ColumnLayout) -> None:
        if len(cards) > MAX_CARDS:
            raise Unclear(TOO_MANY)
        if (
            sum(len(c.text) + len(c.answer or "") + sum(map(len, c.choices)) for c in cards)
            > MAX_BYTES
        ):
            raise Unclear(TOO_BIG)
        lost = [note for note in self.notes if note.lost]
        weight = sum(note.weight for note in lost)
        if cards and (weight <= max(2, len(cards) / 4) or self.options.columns):
            return
        if not lost:
            raise Unclear(Text("no cards found"))
        first = next((note for note in lost if note.weight), lost[0])
        if (
            not (cards or self.options.columns)
            and all("no answer to" in n.cause for n in lost if n.weight)
            and weight > 1
        ):
            raise Unclear(NO_ANSWERS, first.line)
        cause = Text(
            "{cause}; cards read: {cards}, left out: {lost}",
            cause=first.cause,
            cards=len(cards),
            lost=max(weight, len(lost)),
        )
        if not weight:  # all lack their pictures, which may be mere decoration
            main.roles |= dict.fromkeys(main.columns("picture") + main.columns("sound"), "-")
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
        return Unclear(cause, line, "columns", ways)

    def _cards_of(self, layout: ColumnLayout, several: bool) -> Iterator[tuple[int, Card]]:
        table, notes = layout.table, layout.table.notes + layout.notes
        name = table.name if several else ""
        if layout.doubt and layout.rows:
            asking = sum(any(map(asks, row.cells.values())) for row in layout.rows)
            first = " ".join(layout.rows[0].cells.values())
            cause = Text(
                "{question} is left out: {cause}", question=quoted(f"{first}…"), cause=layout.doubt
            )
            notes = [Note(layout.rows[0].line, cause, weight=asking)]
        elif layout.rows:
            maker = CardMaker(layout, self.options, self.attachments)
            is_topic = not (
                deck_named(name)
                or re.fullmatch(r"(?i)(?:sheet|tabelle|hoja|feuille?|лист|גיליון)? ?\d*", name)
            )
            for line, card in maker.cards():
                yield line, replace(card, round=name) if is_topic and not card.round else card
            notes += maker.notes + _dropped(layout)
        for note in sorted(notes, key=lambda note: note.line):
            cause = Text("sheet {name}: {cause}", name=quoted(name), cause=note.cause)
            self.notes.append(note._replace(cause=cause) if name else note)

    def _chosen(self, tables: list[Grid]) -> Iterator[Grid]:
        wanted = self.options.sheet
        if wanted is not None and any(table.name for table in tables):
            ways = [
                Way(quoted(table.name), replace(self.options, sheet=table.name)) for table in tables
            ]
            tables = [table for table in tables if table.name.casefold() == wanted.casefold()]
            if not tables:
                raise Unclear(
                    Text("there is no sheet {name}", name=quoted(wanted)), 1, "sheet", ways
                )
        for table in shapes.join_boards(tables):
            table.rows = [row for row in table.rows if row.line > self.options.skip]
            if table.hidden and wanted is None:
                cause = Text("sheet {name} is hidden, and is not read", name=quoted(table.name))
                self.notes.append(Note(1, cause, weight=0))
            elif table.rows or table.notes:
                yield shapes.straighten(table, self.options)

    def _tables(self, content: bytes | str) -> list[Grid]:
        if isinstance(content, str):
            return self._from_text(content.encode(errors="replace"), "utf-8")
        if content.startswith(_ZIP):
            if len(content) > MAX_ZIP_BYTES:
                raise Unclear(Text("with its pictures and sounds, a quiz may take 100 MB"))
            with readable():
                return self._from_archive(Archive(content))
        if advice := unsupported.by_start(content):
            raise Unclear(advice)
        if content.startswith(unsupported.OFFICE) and len(content) <= MAX_BYTES:
            from partytable.decks.formats import workbooks  # slow to load

            return workbooks.from_xls(content)
        return self._from_text(content, self.options.encoding)

    def _from_archive(self, archive: Archive) -> list[Grid]:
        from partytable.decks.formats import workbooks  # slow to load

        self.attachments.document = archive
        if path := next((n for n in archive.names if n.startswith("word/document")), None):
            self._is_document = True
            document = word.Document(archive, path)
            return [text.from_lines(document.lines, self.options), *document.tables]
        if "xl/workbook.xml" in archive.names:
            return workbooks.from_xlsx(archive)
        if "mimetype" in archive.names and b"spreadsheet" in archive.read("mimetype"):
            return workbooks.from_ods(archive)
        if advice := unsupported.by_parts(archive.names):
            raise Unclear(advice)
        quizzes = [
            name
            for name in archive.names
            if not name.lower().endswith((*PICTURES, *SOUNDS, "thumbs.db", "desktop.ini"))
            and not any(part.startswith((".", "__MACOSX")) for part in name.split("/"))
        ]
        if len(quizzes) != 1 or self.attachments.zip:
            raise Unclear(Text("a zip must hold just one quiz, with its pictures and sounds"))
        self.attachments.zip = archive, posixpath.dirname(quizzes[0])
        is_office = quizzes[0].lower().endswith((".xlsx", ".docx"))
        return self._tables(archive.unpack(quizzes[0], MAX_ZIP_BYTES if is_office else MAX_BYTES))

    def _from_text(self, data: bytes, named: str | None) -> list[Grid]:
        if len(data) > MAX_BYTES:
            raise Unclear(TOO_BIG)
        try:
            content, assumed = encoding.decode(data, "", named)
        except BadInput as fault:
            line = next((line for line in data[: 1 << 16].splitlines() if not line.isascii()), b"")
            shown = {name: quoted(line[:80].decode(name, "ignore")) for name in _ENCODINGS}
            ways = [
                Way(label, replace(self.options, encoding=name)) for name, label in shown.items()
            ]
            raise Unclear(fault.cause, fault.line, "encoding", ways) from None
        if assumed:
            self.notes.append(Note(1, assumed, lost=False))
        content = re.sub(r"\x1b\[[0-9;]*m", "", content)  # colours, if copied from a terminal
        if advice := unsupported.by_text(content):
            raise Unclear(advice)
        if lost := re.search(r"\ufffd|(?<!\?)\?{2,}+ \?{2,}+ \?\?", content):
            cause = Text("letters seem to have been lost; save the original as UTF-8")
            self.notes.append(Note(content.count("\n", 0, lost.start()) + 1, cause, lost=False))
        return [text.table(content, self.options)]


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
