"""A trace: recorded switch edges, as CSV. Its header row is its version."""

import csv
import re
import reprlib
from collections.abc import Iterator
from pathlib import Path

from partytable.decks.encoding import text_of
from partytable.errors import BadInput
from partytable.signals.events import Edge
from partytable.signals.switches import PAD_LINES, TILT_LINES

COLUMNS = ("t_ns", "line", "closed")
HEADER = ",".join(COLUMNS)
LARGEST = 32_000_000
"""Bytes: over a million edges, which is more than a whole evening's."""
STATES = {"1": True, "0": False, "true": True, "false": False}
WHOLE = re.compile(r"([0-9]{1,19})(?:[.,]0{1,2})?")
GROUPED = re.compile(r"[0-9]{1,3}(?:[,.' \xa0\u202f][0-9]{3}){2,5}")


def row(edge: Edge) -> str:
    return f"{edge.t},{edge.line},{int(edge.closed)}"


def load(path: Path) -> list[Edge]:
    """The edges, in the order of their rows."""
    with path.open("rb") as file:
        data = file.read(LARGEST + 1)
    if len(data) > LARGEST:
        cause = f"a trace can be {LARGEST // 1_000_000} MB at most: record a shorter one"
        raise BadInput(path, 1, cause)
    edges: list[Edge] = []
    latest: dict[str, int] = {}
    for number, cells in _rows(text_of(data, path).split("\n"), path):
        try:
            edge = _edge(*cells)
        except ValueError as error:
            raise BadInput(path, number, str(error)) from None
        if edge.t < latest.get(edge.line, 0):
            cause = f"time goes backwards on {edge.line}: keep one line's rows in their order"
            raise BadInput(path, number, cause)
        latest[edge.line] = edge.t
        edges.append(edge)
    return edges


def _rows(lines: list[str], path: Path) -> Iterator[tuple[int, list[str]]]:
    start, delimiter, header = _header(lines, path)
    places = [header.index(column) for column in COLUMNS]
    for number, line in enumerate(lines[start:], start + 1):
        cells = _cells(line, delimiter)
        if cells is not None and (not any(cells) or cells == header or line.startswith("# ")):
            continue
        if cells is None or len(cells) <= max(places) or any(cells[len(header) :]):
            raise BadInput(path, number, f"a row needs {HEADER}, such as 1000000000,pad2,1")
        yield number, [cells[place] for place in places]


def _header(lines: list[str], path: Path) -> tuple[int, str, list[str]]:
    # A title may stand above the header, but a row of edges there would be lost.
    for number, line in enumerate(lines[:20], 1):
        for delimiter in ",;\t|":
            cells = _cells(line, delimiter) or []
            if all(cells.count(column) == 1 for column in COLUMNS):
                return number, delimiter, cells
        if re.search(r"[0-9]\W+(pad|tilt)[0-9]", line):
            break
    raise BadInput(path, 1, f"a trace begins with the header {HEADER}")


def _cells(line: str, delimiter: str) -> list[str] | None:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return None
    return [cell.strip().lower() for cell in cells]


def _edge(t: str, line: str, closed: str) -> Edge:
    whole = WHOLE.fullmatch(re.sub(r"[^0-9]", "", t) if GROUPED.fullmatch(t) else t)
    if not whole:
        if re.fullmatch(r"[0-9.,]+e\+?[0-9]+", t):
            raise ValueError("a spreadsheet has rounded t_ns: format that column as a whole number")
        raise ValueError(f"t_ns must be a whole number of nanoseconds, not {reprlib.repr(t)}")
    if line not in PAD_LINES and line not in TILT_LINES:
        raise ValueError(f"line must be pad1 to pad16 or tilt1 to tilt4, not {reprlib.repr(line)}")
    state = STATES.get(re.sub(r"[.,]0+$", "", closed))
    if state is None:
        raise ValueError(f"closed must be 1 or 0, not {reprlib.repr(closed)}")
    return Edge(int(whole[1]), line, state)
