"""Tells a text's format from its content, and hands it to the module that reads that."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from partytable.decks.formats import (
    beside,
    delimited,
    gift,
    key_tables,
    labels,
    limits,
    lines,
    parts,
    records,
)
from partytable.decks.formats import rows as r
from partytable.decks.formats.columns import Column, find_header
from partytable.decks.formats.delimited import SAMPLE, USUAL
from partytable.decks.formats.lines import Line
from partytable.decks.formats.matching import UNKNOWN_COLUMNS
from partytable.decks.formats.rows import Cell, Doubt, Grid, GridRow, Options, most
from partytable.decks.formats.titles import KEY_HEADING, role_of
from partytable.text import Text

BY_LINES = "\n"
"""The separator that says that each part of a card has a line of its own."""
AMBIGUOUS = Text("cannot tell what separates a question from its answer")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_PREAMBLE = re.compile(
    r"\n*+(?:(?P<anki>(?:#[a-z ]+:.*\n){1,12})|\"?(?i:sep)=(?P<separator>[^\w\n\"])[^\w\n]*\n"
    r"|---\n(?:(?!---|question|q:).*\n){1,60}---\n(?!\s*(?:- +)?[\w-]+:))"
)
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}")


def table(text: str, options: Options, styled: Sequence[Line] | None = None) -> Grid:
    """``styled`` are the same lines, if they come from a document. Line numbers never shift."""
    text = key_tables.from_markdown(_unfenced(text))
    separator = BY_LINES if options.lines else options.separator
    between = options.card_separator
    if preamble := _PREAMBLE.match(text):
        text = "\n" * preamble[0].count("\n") + text[preamble.end() :]
        if preamble["anki"]:
            return _from_anki(text, preamble["anki"].lower(), options)
        separator = separator or preamble["separator"]
    *top, rest = text.split("\n", min(options.skip, len(text)))
    text = "\n" * len(top) + (rest if len(top) == options.skip else "")
    if not (separator or between) and (found := records.table(text) or gift.table(text)):
        return found
    if text.count("\n") > limits.LINES:
        raise Doubt(limits.TOO_LONG)
    sample = text.lstrip("\n")[:SAMPLE]
    if not separator and not between and "\n" not in sample.strip():
        separator, between = delimited.on_one_line(text) or (None, None)
    cut = text.replace("\n", " ").replace(between, "\n") if between else text
    marks, is_tie = ([separator], False) if separator else _separators(cut)
    if marks[0] == BY_LINES:
        source = lines.from_text(text) if styled is None else styled
        found = parts.table((line for line in source if line.number > options.skip), options)
    elif marks[0] == "|" and re.search(r"(?m)^\s*?\|?[ :]*-[-:| ]*\|[-:| ]*$", sample):
        found = Grid(r.limited(_markdown_rows(text)))
    elif not between and _known_titles(sample, marks[0]):
        found = delimited.csv_table(text, marks[0])
    else:
        found = delimited.table(text, marks[0], between)
    if is_tie:
        found.doubt = AMBIGUOUS
    found.rereadings = [replace(options, separator=mark) for mark in marks[not is_tie : 3]]
    return found


def from_lines(styled: Sequence[Line], options: Options) -> Grid:
    """A document's paragraphs, or a sheet with one column, may hold any of the formats."""
    if styled and styled[-1].number > limits.LINES:
        raise Doubt(limits.TOO_LONG)
    texts = {line.number: line.text.replace("\n", " ") for line in styled}
    whole = "\n".join(texts.get(number, "") for number in range(1, max(texts, default=0) + 1))
    is_markdown = whole.count("**") * 4 > len(styled) and not any(line.media for line in styled)
    return table(whole, options, None if is_markdown else styled)


def _unfenced(text: str) -> str:
    """A quiz that was pasted from a chat stands in a fence, with a remark or two around it."""
    parts = re.split("(?m)^```.*", text, maxsplit=3)
    if len(parts) != 3 or re.search(r"(?m)^\d|\?", parts[0]) or len(parts[1]) * 2 < len(text):
        return text
    return "\n" * parts[0].count("\n") + parts[1]


def _separators(text: str) -> tuple[list[str], bool]:
    """What may stand between a card's parts, the likeliest first, and whether two fit alike."""
    sample = text.lstrip("\n")[:SAMPLE]
    top = labels.read(islice(lines.from_text(sample), r.JUDGED))
    has_key = any(KEY_HEADING.fullmatch(line.whole[:200]) for line in top[2:])
    has_key = has_key and sum(line.kind == "number" for line in top) > 2
    titled = max(USUAL, key=lambda mark: _known_titles(sample, mark))
    if _known_titles(sample, titled) and not has_key:
        return [titled], False
    marks, is_tie = delimited.separators(sample)
    # Choices within a line may as well be in a row's cell.
    firsts = {line.number: line for line in reversed(top)}
    own = [line for line in top if line is firsts[line.number] or line.kind != "choice"]
    is_labelled = most((x.kind in ("question", "answer", "choice") or x.hidden for x in own), 0.2)
    is_listed = most(
        (x.kind in ("number", "bullet") or x.heading or x.styled_end() for x in top), 0.4
    )
    is_quoted = most((line.whole.startswith('"') for line in firsts.values()), 0.2)
    if (
        marks
        and len(firsts) > 2
        and most((x.whole.count(marks[0]) > 1 for x in firsts.values()), 0.9)
    ):
        by_lines = False  # every line is a row, whatever it starts with
    elif marks and marks[0] in USUAL:
        by_lines = (is_labelled or has_key) and not is_quoted
    else:
        is_dashed = marks and beside.DASH.fullmatch(marks[0]) and most(x.asks for x in top)
        by_lines = is_labelled or has_key or is_listed or bool(is_dashed)
    return ([BY_LINES, *marks], False) if by_lines else ([*marks, BY_LINES], is_tie)


def _known_titles(sample: str, mark: str) -> int:
    """How many there are in the header that the text has under this separator."""
    if len(mark) > 1 or mark in '"\n\r ':
        return 0
    rows = (row for row in delimited.csv_rows(sample, mark, []) if row.cells)
    top = list(islice(rows, r.HEADER_WITHIN))
    if (at := find_header(top)) is None or list(top[at].cells) == [0, 2]:  # Term||Back
        return 0
    return sum(bool(role_of(title)) for title in top[at].cells.values())


def _markdown_rows(text: str) -> Iterator[GridRow]:
    """Those of its tables, with the headings between them."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("#") and "|" not in line:
            yield GridRow(number, {-1: Cell(line.strip("# *"))} if line.strip("# *") else {})
        elif line.strip("-=:| "):
            line = re.sub(r"(?<= )\|\|([^|]+)\|\|", r"\1", line).strip().removeprefix("|")
            cells = re.split(r"(?<!\\)\|", line, maxsplit=limits.COLUMNS)
            yield r.row_of(number, (Line(0, lines.spans_of(cell)).cell() for cell in cells))


def _from_anki(text: str, preamble: str, options: Options) -> Grid:
    settings = {k: v.strip(" ,;\t") or v[:1] for k, v in re.findall("#(.*?):(.*)", preamble)}
    said = settings.get("separator", "tab")
    mark = options.separator or _SEPARATORS.get(said, said if said in USUAL else "\t")
    mark = mark if mark in text else max(USUAL, key=text.count)  # a spreadsheet saved it again
    found = (delimited.csv_table if mark in _SEPARATORS.values() else delimited.table)(text, mark)
    own = {int(at) - 1: key for key, at in settings.items() if "column" in key and at.isdecimal()}
    columns = [Column(at, found.rows) for at in range(len(own) + 2)]
    front, back, *_ = (column for column in columns if column.at not in own)
    found.source = "cells"
    is_moved = max(column.asking for column in columns) > max(0.5, 2 * front.asking)
    if is_moved or front.constant or back.constant or not back.cells:
        found.doubt = UNKNOWN_COLUMNS  # the cells belie the header
        return found
    found.titles = {at: f"Anki’s {key}" for at, key in own.items()}
    found.titles |= {front.at: "Front", back.at: "Back"}
    for number, row in enumerate(found.rows):
        # An export of cards, unlike one of notes, repeats the front on the back.
        said = re.split(r"""<hr id=["']?answer["']? ?/?>""", row.at(back.at))[-1].strip()
        asked = row.at(front.at)
        if len(asked) <= limits.TEXT and (gaps := _CLOZE.findall(asked)):
            asked, said = Cell(_CLOZE.sub("_____", asked)), ", ".join(gaps)
        cells = {**row.cells, front.at: asked, back.at: Cell(said)}
        found.rows[number] = row._replace(cells={n: cells[n] for n in sorted(cells) if cells[n]})
    return found
