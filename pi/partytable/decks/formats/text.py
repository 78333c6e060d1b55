"""Tells a text's format from its content, and hands it to the module that reads that."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from partytable.decks.formats import delimited, gift, lines, parts, patterns, records
from partytable.decks.formats.delimited import SAMPLE, USUAL
from partytable.decks.formats.lines import TextLine
from partytable.decks.formats.matching import UNKNOWN_COLUMNS, Column, find_header
from partytable.decks.formats.rows import (
    HEADER_WITHIN,
    JUDGED,
    MAX_COLUMNS,
    MAX_LINES,
    MAX_TEXT,
    TOO_LONG,
    Cell,
    Grid,
    GridRow,
    Options,
    Unclear,
    limited,
    most,
    row_of,
)
from partytable.decks.formats.titles import role_of

_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_PREAMBLE = re.compile(
    r"\n*+(?:(?P<anki>(?:#[a-z ]+:.*\n){1,12})|\"?(?i:sep)=(?P<separator>[^\w\n\"])[^\w\n]*\n"
    r"|---\n(?:(?!question|q:) *[\w-]+:.*\n){1,40}---\n(?=\s*[#\d]))"
)
_ITEMS = ("number", "bullet")
_CLOZE = re.compile(r"\{\{c\d+::(.*?)(?:::.*?)?\}\}")


def table(text: str, options: Options, styled: Sequence[TextLine] | None = None) -> Grid:
    """``styled`` are the same lines, if they come from a document. TextLine numbers never shift."""
    text = _unfenced(text)
    separator, between = options.separator, options.card_separator
    if preamble := _PREAMBLE.match(text):
        text = "\n" * preamble[0].count("\n") + text[preamble.end() :]
        if preamble["anki"]:
            return _from_anki(text, preamble["anki"].lower(), options)
        separator = separator or preamble["separator"]
    if options.skip:
        *top, rest = text.split("\n", min(options.skip, len(text)))
        text = "\n" * len(top) + (rest if len(top) == options.skip else "")
    if not (separator or between) and (found := records.table(text)):
        return found
    if text.count("\n") > MAX_LINES:
        raise Unclear(TOO_LONG)
    if not (separator or between) and (found := gift.table(text)):
        return found
    sample = text.lstrip("\n")[:SAMPLE]
    first = patterns.prepare(islice(lines.from_text(sample), JUDGED))
    has_key = any(line.names_key for line in first[2:])
    has_key = has_key and sum(line.kind == "number" for line in first) > 2
    if not (between or has_key) and (mark := _under_header(sample, separator)):
        return _from_markdown(text) if mark == "|" else delimited.csv_table(text, mark)
    if between and not separator:
        separator = delimited.find_separator(
            text.replace("\n", " ").replace(between, "\n"), options
        )
    if not separator and "\n" not in sample.strip() and (marks := delimited.on_one_line(text)):
        separator, between = marks
    is_quoted = most(line.whole.startswith('"') for line in first)
    if not separator and (is_quoted or not (has_key or patterns.are_labelled(first))):
        separator = delimited.find_separator(text, options)
        listed = most((x.kind in _ITEMS or x.heading or x.styled_end() for x in first), 0.4)
        if listed and separator not in USUAL:
            separator = None
    if separator == "|" and sample.startswith(("|", "#")):
        return _from_markdown(text)
    if separator:
        return delimited.table(text, separator, between)
    source = lines.from_text(text) if styled is None else styled
    return parts.table(
        patterns.prepare(line for line in source if line.number > options.skip), options
    )


def from_lines(styled: Sequence[TextLine], options: Options) -> Grid:
    """A document's paragraphs, or a sheet with one column, may hold any of the formats."""
    if styled and styled[-1].number > MAX_LINES:
        raise Unclear(TOO_LONG)
    texts = {line.number: line.text.replace("\n", " ") for line in styled}
    whole = "\n".join(texts.get(number, "") for number in range(1, max(texts, default=0) + 1))
    is_markdown = whole.count("**") * 4 > len(styled) and not any(line.media for line in styled)
    return table(whole, options, None if is_markdown else styled)


def _unfenced(text: str) -> str:
    """A quiz that was pasted from a chat stands in a fence, with a remark or two around it."""
    parts = re.split("(?m)^```.*", text, maxsplit=3)
    if len(parts) != 3 or any(line[:1].isdecimal() or "?" in line for line in parts[0].split("\n")):
        return text
    return "\n" * parts[0].count("\n") + parts[1] if len(parts[1]) * 2 > len(text) else text


def _under_header(sample: str, separator: str | None) -> str | None:
    """The separator under which the text has the fullest header."""
    known = {}
    for mark in USUAL if separator is None else [separator]:
        if len(mark) == 1 and mark not in '"\n\r ':
            rows = islice(
                (row for row in delimited.csv_rows(sample, mark, []) if row.cells), HEADER_WITHIN
            )
            top = list(rows)
            if (at := find_header(top)) is not None and list(top[at].cells) != [0, 2]:  # Term||Back
                known[mark] = sum(bool(role_of(title)) for title in top[at].cells.values())
    return max(known, key=known.__getitem__, default=None)


def _from_markdown(text: str) -> Grid:
    """Tables, with the headings between them."""

    def cell(markdown: str) -> str:
        line = TextLine(0, lines.spans_of(markdown.strip().replace("\0", "|")))
        return Cell(line.text, look=line.look()) if line.text else ""

    def rows() -> Iterator[GridRow]:
        for number, line in enumerate(text.split("\n"), 1):
            if line.startswith("#") and "|" not in line:
                yield GridRow(number, {-1: line.strip("# *")} if line.strip("# *") else {})
            elif line.strip("-=:| "):
                line = re.sub(r"(?<= )\|\|([^|]+)\|\|", r"\1", line).replace("\\|", "\0")
                yield row_of(
                    number, map(cell, line.strip().removeprefix("|").split("|", MAX_COLUMNS))
                )

    if not re.search(r"(?m)^\s*?\|?[ :]*-[-:| ]*\|[-:| ]*$", text[:SAMPLE]):
        return delimited.csv_table(text, "|")
    return Grid(limited(rows()))


def _from_anki(text: str, preamble: str, options: Options) -> Grid:
    settings = dict(line[1:].partition(":")[::2] for line in preamble.splitlines())
    said = settings.get("separator", "tab").strip(" ,;\t") or settings["separator"][:1]
    mark = options.separator or _SEPARATORS.get(said, said if said in USUAL else "\t")
    found = (
        delimited.csv_table(text, mark)
        if mark in _SEPARATORS.values()
        else delimited.table(text, mark)
    )
    own = {
        int(at) - 1: key
        for key, at in settings.items()
        if key.endswith(" column") and at.isdecimal()
    }
    front, back = [at for at in range(len(own) + 2) if at not in own][:2]
    found.source = "cells"
    columns = [Column(at, found.rows[:JUDGED]) for at in range(len(own) + 2)]
    asking = max(columns, key=lambda column: column.asking)
    is_moved = asking.at != front and asking.asking > max(0.5, 2 * columns[front].asking)
    if is_moved or any(columns[at].constant for at in (front, back)):
        found.doubt = UNKNOWN_COLUMNS  # the cells belie the header
        return found
    found.titles = {at: f"Anki’s {key}" for at, key in own.items()} | {front: "Front", back: "Back"}
    for number, row in enumerate(found.rows):
        cells = dict(row.cells)
        asked = cells.get(front, "")
        if len(asked) <= MAX_TEXT and (gaps := _CLOZE.findall(asked)):
            cells |= {front: _CLOZE.sub("_____", asked), back: ", ".join(gaps)}
        # An export of cards, unlike one of notes, repeats the front on the back.
        cells[back] = re.split(r"""<hr id=["']?answer["']? ?/?>""", cells.get(back, ""))[-1].strip()
        found.rows[number] = row._replace(
            cells={at: cells[at] for at in sorted(cells) if cells[at]}
        )
    return found
