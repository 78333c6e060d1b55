"""Text with a card to a line: CSV, TSV, and Quizlet's exports, whose separators the user types."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from partytable.decks.formats import limits
from partytable.decks.formats.rows import (
    JUDGED,
    Doubt,
    Grid,
    GridRow,
    Note,
    commonest,
    limited,
    most,
    row_of,
)
from partytable.decks.formats.titles import ROUND_HEADING
from partytable.text import Text

USUAL = ("\t", ",", ";", "|")
SAMPLE = 1 << 16
MAX_LINES_IN_ROW = 60
MAX_BROKEN_ROWS = 2_000
_IN_PROSE = (", ", "; ", ": ", " & ", "...", *":-/&+%*_–—=<>.")
_PUNCTUATION = re.compile(r"(?:[^\w\n]|_)+")


def spelt_as(typed: str) -> str:
    """The separator that the host means, who cannot type a tab or a line end into an option."""
    return "\t" if typed == "tab" else typed.replace(r"\t", "\t").replace(r"\n", "\n")


def csv_rows(text: str, separator: str, notes: list[Note]) -> Iterator[GridRow]:
    """One broken quote loses one row, not the rest of the file."""
    lines, at = text.split("\n"), 0
    while at < len(lines):
        line, taken = lines[at], 1
        cells = line.split(separator, limits.COLUMNS)
        if '"' in line:
            source = (f"{more}\n" for more in lines[at : at + MAX_LINES_IN_ROW])
            reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, taken = next(reader), reader.line_num
                if taken > 2 and _swallowed(cells, lines[at + 1 : at + taken - 1], separator):
                    raise csv.Error
                if len(cells) == 1 and separator in cells[0] and ('"' in cells[0] or not at):
                    cells = _leniently(cells[0], separator)  # a spreadsheet quoted the whole row
            except csv.Error:
                cells, taken = _leniently(line, separator), 1
            if not cells:
                notes.append(Note(at + 1, Text("a quote opens here and is not closed")))
            if len(notes) > MAX_BROKEN_ROWS:
                raise Doubt(notes[0].cause, notes[0].line)
        yield row_of(at + 1, cells[: limits.COLUMNS])
        at += taken


def _swallowed(cells: Sequence[str], inner: Sequence[str], separator: str) -> bool:
    """A quote that was never closed can meet an inch mark lines later, and look sound."""
    inches = any("\n" in cell and cell[-1].isdecimal() for cell in cells)
    return inches and all(len(_split(line, separator)) >= max(2, len(cells)) for line in inner)


def _leniently(line: str, separator: str) -> list[str]:
    """Typed by hand: a space after a closing quote, or a text that starts with a quotation."""
    mark = re.escape(separator)
    inside = rf'(?:[^"]|""|(?<= )"[^"{mark}]+")*+'
    cell = re.compile(rf' *+"({inside})" *(?:{mark}|$)|([^{mark}]*)(?:{mark}|$)')
    cells = []
    for found in islice(cell.finditer(line), limits.COLUMNS):
        inside, bare = found.groups()
        if inside is None and bare.lstrip().startswith('"') and bare.count('"') % 2:
            return []
        cells.append(bare if inside is None else inside.replace('""', '"'))
    return cells


def csv_table(text: str, separator: str) -> Grid:
    notes: list[Note] = []
    return Grid(limited(csv_rows(text, separator, notes)), notes=notes, source="text")


def _split(line: str, mark: str) -> list[str]:
    """A comma before a space, or within 1,000, is part of the text if the line has another."""
    if mark in (",", ";"):
        line = line.rstrip(f"{mark} ")
        tight = r"(?<!\d),(?! )|,(?! |\d{3}\b)" if mark == "," else ";(?! )"
        if len(parts := re.split(tight, line, maxsplit=limits.COLUMNS)) > 1:
            return parts
    return line.split(mark, limits.COLUMNS)


def _width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _marks(text: str) -> list[str]:
    """The stretches of punctuation that could be separators, the commonest first."""
    seen: Counter[str] = Counter()
    for run, count in Counter(_PUNCTUATION.findall(text)).most_common(200):
        mark = run.lstrip("?.!…)]\"'’”").rstrip("([\"'‘“¿")
        mark = mark[:-1] if mark[-1:] in "$€£₪" and mark[:1] != mark[-1:] else mark
        usual = [usual for usual in USUAL if usual in mark and usual * 2 not in mark]
        for candidate in {*usual, run if run == "..." else mark}:
            # Three underscores are a blank to fill in.
            if candidate.strip(" ") and not any(
                sign in candidate for sign in (*"?\"'(){}[]", "___")
            ):
                seen[candidate] += count
    padded = tuple(mark * 2 for mark in ",;\t")
    return [
        mark
        for mark, _ in seen.most_common(20)
        if not mark.startswith(padded) and "<" not in mark and len(mark.split()) < 2
    ]


def _is_quoted(lines: Sequence[str], mark: str) -> bool:
    """Quizlet quotes nothing, so there a quotation mark is text."""
    if mark not in USUAL or most(f"{mark} {mark}" in line for line in lines):
        return mark in USUAL  # only a spreadsheet writes empty cells
    cells = [cell.strip() for line in lines for cell in line.split(mark)]
    broken = any(cell.startswith('"') and (cell.count('"') % 2 or '""' in cell) for cell in cells)
    return (
        broken
        or most(line.startswith('"') for line in lines)
        or most(f'{mark}"' in x for x in lines)
    )


def _first_lines(text: str) -> list[str]:
    lines = (line for line in text.lstrip("\n")[:SAMPLE].split("\n") if any(map(str.isalnum, line)))
    return list(islice(lines, JUDGED))


def separators(text: str) -> tuple[list[str], bool]:
    """What may stand between the cells of most lines, the likeliest first, and if two fit alike."""
    lines = _first_lines(text)
    paragraphs = [_first_lines(part)[:1] for part in text.split("\n\n")[:JUDGED]]
    scores = {}
    are_sums = most(line.rstrip("?\t ").endswith(" =") for line in lines)  # that lack their answers
    for mark in (mark for mark in _marks("\n".join(lines)) if mark in USUAL or not are_sums):
        if _is_quoted(lines, mark):
            rows = islice(csv_rows(text, mark, []), JUDGED)
            widths = Counter(len(row.cells) for row in rows if row.cells)
        else:
            widths = Counter(_width(_split(line, mark)) for line in lines)
        widths = widths or Counter([0])
        split = 1 - (widths[0] + widths[1]) / widths.total()
        steady = max((n for width, n in widths.items() if width > 1), default=0) / widths.total()
        loose = mark in ",;" and not most(
            re.search(f"{mark}[^\\s{mark}]", x) for x in lines if mark in x
        )
        ends_questions = most(f"?{mark}" in line for line in lines)
        wide = False
        if (mark in _IN_PROSE or loose) and not (mark == ";" and ends_questions):
            count, alike = Counter(line.count(mark) for line in lines).most_common(1)[0]
            wide = count > (1 if loose else 3) and alike > max(2, 0.7 * len(lines))
            wide = wide and mark not in ">."
            fits = len(lines) > 1 and (wide or widths[2] >= 0.8 * widths.total())
        else:
            starts = len(paragraphs) > 2 and all(
                x.find(mark) > 0 for first in paragraphs for x in first
            )
            fits = split > 0.6 or (starts and mark not in ",;") or (mark == "\t" and split >= 0.5)
        if fits:
            deliberate = not loose and (wide or mark not in _IN_PROSE)
            evenness = round(split + steady / 2, 2)
            scores[mark] = mark == "\t", deliberate, ends_questions, evenness, mark not in ",;"
    ranked = sorted(scores, key=lambda mark: (scores[mark], mark in USUAL, len(mark)), reverse=True)
    rivals = [mark for mark in ranked if ranked[0] not in mark and mark not in ranked[0]]
    is_tie = any(scores[m] == scores[ranked[0]] and len(m) > 1 < len(ranked[0]) for m in rivals)
    return [*ranked[:1], *rivals], is_tie


def on_one_line(text: str) -> tuple[str, str] | None:
    """The separators within and between cards, where both take turns along a single line."""
    marks = [mark for mark in _marks(text[:SAMPLE]) if mark not in _IN_PROSE][:12]
    fits = []
    for between in marks:
        cards = [card for card in _split(text[:SAMPLE].strip(), between)[:50] if card.strip()]
        for within in marks:
            if within not in between and between not in within and len(cards) > 1:
                sound = [_width(_split(card, within)) == 2 for card in cards]
                if most(sound, 0.8):
                    fits.append(
                        (within == "\t", sum(sound), len(within + between), within, between)
                    )
    return max(fits)[3:] if fits else None


def table(text: str, mark: str, between: str | None = None) -> Grid:
    """Of a text without a header that we know."""
    lines = _first_lines(text)
    bare = mark.rstrip(" ") if any(line.startswith('"') for line in lines) else mark
    if not between and _is_quoted(lines, bare):
        found = csv_table(text, bare)
        found.flashcards = mark == "\t" and all(len(row.cells) < 3 for row in found.rows[:JUDGED])
        return found
    cards = list(_pieces(text, mark, between))
    plain = Counter(card.count(mark) for _, card in cards[:JUDGED] if mark in card)
    usual = commonest(plain.elements(), 0)
    steady = plain[usual] > 0.9 * plain.total()
    steady = steady and not most(
        f"{mark} " in card and len(_split(card, mark)) == 2 for _, card in cards[:JUDGED]
    )
    pairs = most(_width(_split(card, mark)) == 2 for _, card in cards[:JUDGED])

    def cells(card: str) -> list[str]:
        if (
            len(mark) > 1
            and card[:1] + card[-1:] == '""'
            and '"' not in card[1:-1].replace('""', "")
        ):
            card = card[1:-1].replace('""', '"')  # a spreadsheet quoted the whole line
        if pairs and len(mark) > 1:
            return card.split(mark, 1)
        is_usual = steady and card.count(mark) <= usual
        return card.split(mark, limits.COLUMNS) if is_usual else _split(card, mark)

    rows = limited(row_of(number, cells(card)) for number, card in cards)
    flashcards = pairs and (mark not in ",;" or bool(between) or not steady)
    return Grid(rows, source="text" if mark in USUAL else "cells", flashcards=flashcards)


def _pieces(text: str, mark: str, between: str | None) -> Iterator[tuple[int, str]]:
    """Each card's text, with its line."""

    def is_card(part: str) -> bool:
        return part.count(mark) == 1 and not ROUND_HEADING.fullmatch(part.strip().split("\n")[0])

    paragraphs = [part for part in text[:SAMPLE].split("\n\n") if part.strip()]
    if not between and len(paragraphs) > 1 and all(map(is_card, paragraphs)):
        between = "\n\n"  # a definition may then run over several lines
    between = between or "\n"
    ended = mark != ";" and most(line.endswith(";") for line in _first_lines(text))
    number = 1
    for piece in re.split(";(?! )", text) if between == ";" else text.split(between):
        if any(map(str.isalnum, piece)):
            start = number + len(piece) - len(piece.lstrip("\n"))
            yield start, piece.strip("\n").rstrip(";" if ended else "")
        number += piece.count("\n") + between.count("\n")
