"""A host's file to cards. The format is told from the content, never from the name.

One rule guards against wrong cards: if nothing in the file vouches for the reading, or much is
left over, the host is asked. ``examine`` is for a page that can ask, and ``read`` for a terminal.
"""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from partytable.decks.card import Card
from partytable.decks.formats import limits, opening, samples, shapes
from partytable.decks.formats import rows as r
from partytable.decks.formats.archive import Attachments, Stored
from partytable.decks.formats.cards import CardMaker, example, make_card
from partytable.decks.formats.columns import Column
from partytable.decks.formats.delimited import spelt_as
from partytable.decks.formats.drafts import EXPORT_VERSION, GUARD, export_of
from partytable.decks.formats.matching import UNKNOWN_COLUMNS, Guess, Matcher, Roles, having
from partytable.decks.formats.parts import WHOLE_BODY
from partytable.decks.formats.rows import Answers, Doubt, Grid, Note, Options, Unusable, Way, quoted
from partytable.decks.formats.samples import Sample
from partytable.decks.formats.text import AMBIGUOUS
from partytable.decks.formats.titles import ROLES, deck_named, role_of, roles_in
from partytable.errors import BadInput
from partytable.text import Plural, Text

__all__ = [
    "EXPORT_VERSION", "GUARD", "MAX_BYTES", "MAX_CARDS", "MAX_ZIP_BYTES", "ROLES",
    "Answers", "Doubt", "Findings", "Note", "Options", "Sample", "Unusable", "Way",
    "deck_named", "examine", "make_card", "read", "roles_in", "spelt_as",
]  # fmt: skip

MAX_BYTES, MAX_CARDS, MAX_ZIP_BYTES = limits.BYTES, limits.CARDS, limits.ZIP_BYTES
DEFAULTS = Options()
MOST_WAYS = 4
LINES_NAMED = 12
COMPARED = 20
"""How many cards of each way are searched for one that tells the ways apart."""
_NO_CARDS = Text("no cards found")
_DEFAULT_SHEETS = ("", "sheet", "tabelle", "hoja", "feuil", "feuille", "planilha", "лист", "גיליון")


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
    reader = _Reader(options, Attachments(folder, stored), 8 if len(content) < 200_000 else 2)
    try:
        with limits.capped():
            cards = reader.cards(content)
    except Doubt as doubt:
        return Findings((), reader.assumed, reader.sample, doubt)
    except (MemoryError, limits.OutOfTime):
        return Findings((), (), None, Doubt(limits.TOO_SLOW))
    used = {name: reader.attachments.media.files[name] for card in cards for name in card.media}
    return Findings(cards, (*reader.assumed, *reader.notes), reader.sample, None, used)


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
    sample = found.sample
    settles = ("columns", "separator") if sample and sample.option == "lines" else ("columns",)
    if sample and sample.rows and found.doubt.kind in settles:
        shown = LINES_NAMED if sample.option == "lines" else None
        parts = ", ".join(map(quoted, sample.rows[0][:shown]))
        ways.append(f"name each of {parts} with --{sample.option}=A,B,…, from: {', '.join(ROLES)}")
    if found.doubt.sentence == r.NO_QUESTIONS:
        ways.append("name what stands between a question and its answer with --separator")
    ways += [f"name the encoding with --encoding ({note.cause})" for note in found.notes]
    raise BadInput(name, found.doubt.line, found.doubt.sentence, ways)


def _flags(wanted: Options) -> str:
    words = []
    for name, value in asdict(wanted).items():
        if value != getattr(DEFAULTS, name):
            typed = ",".join(value) if isinstance(value, tuple) else str(value)
            typed = shlex.quote(typed.replace("\t", r"\t").replace("\n", r"\n"))
            joint = "=" if typed.lstrip("'").startswith("-") else " "
            words.append(f"--{name.replace('_', '-')}{joint}{typed}")
    return " ".join(words)


class _Trial(NamedTuple):
    """What one way to read a file gave: its first cards and their count, or further ways."""

    top: Sequence[Card] = ()
    size: int = 0
    ways: Sequence[Way] = ()


def _ways(trials: Mapping[Options, _Trial]) -> dict[str, Options]:
    """By label. Each shows the question that tells the most of them apart, or else its first."""
    tops = [{card.text: card for card in trial.top} for trial in trials.values()]

    def versions(text: str) -> int:
        return len({(top[text].answer, len(top[text].choices)) for top in tops if text in top})

    differing = (text for text in next(filter(None, tops), ()) if versions(text) > 1)
    telling = max(differing, key=versions, default="")
    ways: dict[str, Options] = {}
    for (options, trial), top in zip(trials.items(), tops, strict=True):
        if not top:
            ways |= {way.label: way.options for way in trial.ways if way.label not in ways}
            continue
        card = top.get(telling, trial.top[0])
        label = example(card.text, card.answer or "")
        if card.choices:
            label = Text("{example}, among {count} choices", example=label, count=len(card.choices))
        count = Plural("{n} card", "{n} cards", trial.size)
        ways.setdefault(Text("{cards}: {example}", cards=count, example=label), options)
    return ways


class _Sheet:
    """A table, with the guesses at what its columns hold."""

    def __init__(self, table: Grid, options: Options) -> None:
        self.table = table
        is_taught = bool(options.lines and table.lines)
        titled = {at: x if is_taught else role_of(x) or "-" for at, x in table.titles.items()}
        is_exported = export_of(table) and having(titled, "question")
        is_exact = is_taught or is_exported or not table.rows  # whatever the cells hold
        self.guesses = [Guess(titled)] if is_exact else list(Matcher(table).guesses())
        self.roles, self.doubt, _ = self.guesses[0]
        # A column that few rows have may be the rest of a text that was cut at a separator.
        used = {at for row in table.rows[: r.JUDGED] for at in row.cells}
        usual = {at for at in used if Column(at, table.rows).full} | table.titles.keys()
        self.roles = dict.fromkeys(sorted(usual), "-") | self.roles
        is_long = len(table.rows) > 50  # as no list of teams or of instructions is
        self.questions = sum(is_long or r.asks(row.text) for row in table.rows)

    @property
    def is_quiz(self) -> bool:
        """Whether a title, a question mark or choices say so."""
        titles = self.table.titles.values() if self.table.source != "blocks" else ()
        titled = "question" in map(role_of, titles)
        return titled or bool(self.questions or having(self.roles, "choice"))

    @property
    def importance(self) -> tuple[int, int]:
        """The host is asked about an unclear sheet only if it seems to hold much of the quiz."""
        return self.questions // 2 if self.doubt else len(self.table.rows), len(self.table.rows)

    def listed(self, roles: Roles) -> tuple[str, ...]:
        return tuple(roles.get(at, "-") for at in range(max([0, *self.roles, *roles]) + 1))

    def unused(self) -> list[Note]:
        """Names the columns that are not used, but for one that only numbers the rows."""
        table, question = self.table, having(self.roles, "question")[0]
        rows = [row for row in table.rows if len(row.cells) > 1]
        used = {at for row in rows for at in row.cells}
        if table.source in ("text", "blocks"):  # a row with a cell too many is named by itself
            used &= self.roles.keys()
        names = [
            quoted(table.titles[at]) if at in table.titles else str(at + 1)
            for at in sorted(used)
            if self.roles.get(at, "-") == "-" and (at > question or not Column(at, rows).counts)
        ]
        cause = Text("columns that are not used: {names}", names=", ".join(dict.fromkeys(names)))
        return [Note(table.rows[0].line, cause, lost=False)] if names else []


class _Reader:
    def __init__(self, options: Options, attachments: Attachments, tries: int) -> None:
        """``tries`` is how often it may read the file again, to find ways to settle a doubt."""
        self.options, self.tries, self.content = options, tries, b""
        self.attachments = attachments
        self.notes: list[Note] = []
        self.assumed: tuple[Note, ...] = ()
        """The encoding, which may be the cause of a doubt."""
        self.sample: Sample | None = None

    def cards(self, content: bytes) -> tuple[Card, ...]:
        self.content, self.attachments.zip = content, None
        grids = opening.grids(content, self.options, self.attachments)
        self.assumed = tuple(Note(1, grid.encoding, lost=False) for grid in grids if grid.encoding)
        tables = list(self._chosen(grids))
        sheets = [_Sheet(table, self.options) for table in tables]
        if not any(sheet.table.rows for sheet in sheets):
            self.sample = next((samples.of(table, {}) for table in tables if table.lines), None)
            stray = any(sheet.table.notes for sheet in sheets)
            raise Doubt(r.NO_QUESTIONS, 1, "separator") if stray else Doubt(_NO_CARDS)
        # Beside a sheet that is surely a quiz, two columns of words may be the teams' scores.
        if any(sheet.is_quiz and sheet.table.rows and not sheet.doubt for sheet in sheets):
            for sheet in sheets:
                sheet.doubt = sheet.doubt or ("" if sheet.is_quiz else UNKNOWN_COLUMNS)
        main = max(sheets, key=lambda sheet: sheet.importance)
        if self.options.columns and not self.options.lines:
            # The host's word is final, also for other sheets that are laid out alike.
            for sheet in [other for other in sheets if other.roles == main.roles]:
                told = dict(enumerate(self.options.columns))
                sheet.roles, sheet.doubt = dict.fromkeys(sheet.roles, "-") | told, ""
        self.sample = samples.of(main.table, main.roles)
        if self.options.lines and not any(table.lines for table in tables):
            raise Doubt(Text("this file is a table, whose parts are columns"), 1, "columns")
        if main.doubt:
            raise self._ask(main, main.doubt, main.table.rows[0].line)
        placed = [card for sheet in sheets for card in self._cards_of(sheet, sheets)]
        if not any(sheet.table.name for sheet in sheets):  # a document's tables and text
            placed.sort(key=lambda pair: pair[0])
            self.notes.sort(key=lambda note: note.line)
        cards = tuple(card for _, card in placed)
        self._weigh(cards, main)
        return cards

    def _weigh(self, cards: Sequence[Card], main: _Sheet) -> None:
        """Raises Doubt if much is left over, unless the host has said how to read the file."""
        if len(cards) > limits.CARDS:
            raise Doubt(limits.TOO_MANY)
        if sum(len(text) for card in cards for text in card.texts) > limits.BYTES:
            raise Doubt(limits.TOO_BIG)
        lost = [note for note in self.notes if note.lost]
        weight = sum(note.weight for note in lost)
        is_whole = weight <= max(2, len(cards) / 4) and len(lost) - weight <= 4 + 2 * len(cards)
        if cards and (is_whole or self.options.is_final):
            return
        if not lost:
            raise Doubt(_NO_CARDS)
        first = next((note for note in lost if note.weight), lost[0])
        unanswered = sum(note.unanswered for note in lost)
        if unanswered > max(1, 20 * len(cards), len(lost) / 2) and not self.options.is_final:
            raise self._ask(main, r.NO_ANSWERS, first.line)
        if weight * 5 < len(lost):  # most lack their pictures, which may be mere decoration
            silent = {at: "-" for at, role in main.roles.items() if role in ("picture", "sound")}
            main.guesses.insert(0, Guess(main.roles | silent))
        counts = {"cause": first.cause, "cards": len(cards), "lost": max(weight, len(lost))}
        cause = Text("{cause}; cards read: {cards}, left out: {lost}", **counts)
        raise self._ask(main, cause, first.line)

    def _ask(self, sheet: _Sheet, cause: str, line: int) -> Doubt:
        """Each way to settle it has been tried, and is shown with a card that it gives."""
        options = self.options
        # Where a key or a mark picks the choices, what only goes by their order is no rival.
        is_keyed = having(sheet.roles, "choice") and not sheet.doubt
        tries = [
            replace(options, columns=sheet.listed(roles), skip=skip or options.skip)
            for roles, doubt, skip in sheet.guesses
            if having(roles, "question") and cause != r.NO_ANSWERS and not (is_keyed and doubt)
        ]
        if sheet.table.source == "blocks":
            widths = [len(row.cells) for row in sheet.table.rows]
            is_even = widths.count(r.commonest(widths, 0)) > 0.6 * len(widths)
            is_likely = not (is_keyed or (is_even and sheet.doubt))
            tries.insert(0 if is_likely else len(tries), replace(options, columns=WHOLE_BODY))
        others = sheet.table.rereadings
        tries = others + tries if cause == AMBIGUOUS else tries + others
        tries = [] if options.lines else [*dict.fromkeys(tries)][: self.tries]
        ways = _ways({each: self._try(each) for each in tries})
        if cause == r.NO_ANSWERS and not ways:
            return Doubt(cause, line)
        if cause == r.NO_ANSWERS and {*others} & {*ways.values()}:
            cause = AMBIGUOUS
        kind: r.DoubtKind = "separator" if cause in (r.NO_QUESTIONS, AMBIGUOUS) else "columns"
        return Doubt(cause, line, kind, [Way(*way) for way in ways.items()][:MOST_WAYS])

    def _try(self, options: Options) -> _Trial:
        try:
            cards = _Reader(options, self.attachments, 0).cards(self.content)
        except Doubt as doubt:
            return _Trial(ways=doubt.ways)
        return _Trial(cards[:COMPARED], len(cards))

    def _cards_of(self, sheet: _Sheet, sheets: Sequence[_Sheet]) -> Iterator[tuple[int, Card]]:
        table, notes = sheet.table, sheet.table.notes
        name = table.name if len(sheets) > 1 else ""
        if sheet.doubt and table.rows:
            cause = r.refused(f"{table.rows[0].text}…", sheet.doubt)
            notes = [Note(table.rows[0].line, cause, weight=sheet.questions)]
        elif table.rows:
            maker = CardMaker(table, sheet.roles, self.options, self.attachments)
            is_default = name.lower().rstrip("0123456789 ") in _DEFAULT_SHEETS
            is_alone = all(other is sheet or other.doubt for other in sheets)
            is_topic = not (is_default or is_alone or deck_named(name))
            for line, card in maker.cards():
                yield line, replace(card, round=name) if is_topic and not card.round else card
            notes += maker.notes + sheet.unused()
        for note in sorted(notes, key=lambda note: note.line):
            cause = Text("sheet {name}: {cause}", name=quoted(name), cause=note.cause)
            self.notes.append(note._replace(cause=cause) if name else note)

    def _chosen(self, tables: list[Grid]) -> Iterator[Grid]:
        wanted = self.options.sheet
        if wanted is not None and (names := [table.name for table in tables if table.name]):
            tables = [table for table in tables if table.name.casefold() == wanted.casefold()]
            if not tables:
                ways = (Way(quoted(name), replace(self.options, sheet=name)) for name in names)
                raise Doubt(Text("there is no sheet {name}", name=quoted(wanted)), 1, "sheet", ways)
        for table in shapes.with_answer_sheets(tables):
            table.rows = [row for row in table.rows if row.line > self.options.skip]
            if table.hidden and wanted is None:
                cause = Text("sheet {name} is hidden, and is not read", name=quoted(table.name))
                self.notes.append(Note(1, cause, weight=0))
            elif table.rows or table.notes:
                yield shapes.straighten(table, self.options)
