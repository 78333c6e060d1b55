"""Word documents: paragraphs to lines, and tables to tables."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from partytable.decks.formats import key_tables
from partytable.decks.formats.archive import Archive, Embedded
from partytable.decks.formats.lines import Line, row_as_line
from partytable.decks.formats.markup import composed, scripted
from partytable.decks.formats.rows import Cell, Grid, GridRow, Look, asks, limited, most, row_of
from partytable.decks.formats.titles import ROUND_HEADING

_SPACING = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "none", "white", "auto", "000000", "clear")


def _setting(element: Element, name: str) -> str | None:
    found = element.find(f".//{name}")
    return None if found is None else found.get("val", "")


def _look(run: Element) -> Look:
    names = ("b", "i", "u", "strike", "highlight", "color", "rStyle")
    settings = {name: _setting(run, name) for name in names}
    settings["fill"] = next((shade.get("fill") for shade in run.iter("shd")), None)
    return frozenset(
        {"b": "bold", "strike": "struck"}.get(name, f"{name} {value}")
        for name, value in settings.items()
        if value not in (None, "FFFFFF", *_OFF)
    )


def _blocks(element: Element) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.tag in ("p", "tbl") else _blocks(child)


class Document:
    """Its paragraphs and table rows are numbered as lines."""

    def __init__(self, archive: Archive, path: str) -> None:
        self.lines: list[Line] = []
        self.tables: list[Grid] = []
        self._links = archive.links(path)
        self._styles = {s.get("styleId"): s for s in archive.xml("word/styles.xml").iter("style")}
        numbering = archive.xml("word/numbering.xml")
        self._lists = {n.get("numId"): _setting(n, "abstractNumId") for n in numbering.iter("num")}
        self._formats = {
            (kind.get("abstractNumId"), level.get("ilvl")): _setting(level, "numFmt")
            for kind in numbering.iter("abstractNum")
            for level in kind.iter("lvl")
        }
        self._counts: Counter[tuple[str | None, int]] = Counter()
        self._number = 0
        blocks = list(_blocks(archive.xml(path)))
        self._has_tables = sum(block.tag == "tbl" for block in blocks) > 1
        for block in blocks:
            if block.tag == "p":
                self.lines += self._paragraph(block)
            else:
                self._table(block)

    def _paragraph(self, paragraph: Element) -> list[Line]:
        style = self._styles.get(_setting(paragraph, "pStyle") or "", Element("none"))
        spans: list[list[Cell]] = [[]]
        for run in paragraph.iter("r"):
            text = "".join(p.text or "" if p.tag == "t" else _SPACING.get(p.tag, "") for p in run)
            if (script := (_setting(run, "vertAlign") or "")[:3]) in ("sup", "sub") and text:
                text = scripted(text, script)
            first, *rest = composed(text).split("\n")
            look = _look(run)
            spans[-1].append(Cell(first, look=look))
            spans += [[Cell(piece, look=look)] for piece in rest]
        ids = [
            e.get("embed") or e.get("id", "")
            for e in paragraph.iter()
            if e.tag in ("blip", "imagedata")
        ]
        media = tuple(Embedded(self._links.get(link, "?")) for link in dict.fromkeys(ids) if link)
        label, level = self._label(paragraph, style)
        if media or any(span.strip() for span in spans[0]):
            spans[0].insert(0, Cell(label))
        lines = [Line(self._number + at, parts) for at, parts in enumerate(spans, 1)]
        lines[0].indent, lines[0].media = level, media
        rank = "0" if _setting(style, "name") == "Title" else _setting(style, "outlineLvl")
        lines[0].heading = int(rank) + 1 if rank in tuple("012345") else 0
        self._number += len(lines)
        return lines

    def _label(self, paragraph: Element, style: Element) -> tuple[str, int]:
        """Word numbers its lists itself. Letters count by their order, so a bullet serves."""
        number = _setting(paragraph, "numId") or _setting(style, "numId")
        level = int(_setting(paragraph, "ilvl") or 0)
        kind = self._formats.get((self._lists.get(number), str(level)))
        if kind in (None, "none"):
            return "", 0
        for deeper in range(level + 1, 9):
            del self._counts[number, deeper]
        self._counts[number, level] += 1
        if kind == "decimal":
            return f"{self._counts[number, level]}. ", level
        return "• " if kind == "bullet" else "◦ ", level

    def _table(self, table: Element) -> None:
        above = next((line for line in reversed(self.lines[-3:]) if line.text), None)
        is_title = above and above.look() and len(above.text) < 40 and not above.asks
        is_heading = above and (
            ROUND_HEADING.fullmatch(above.text)
            or (self._has_tables and (above.heading or is_title))
        )
        heading = above.text if above and is_heading else ""
        rows, inside = [], []
        for row in table.findall("tr"):
            first = self._number + 1
            cells = [
                [line for p in tc.iter("p") for line in self._paragraph(p)]
                for tc in row.findall("tc")
            ]
            inside += [line for cell in cells for line in cell]
            media = tuple(name for cell in cells for line in cell for name in line.media)
            rows.append(row_of(first, map(_cell, cells), heading, media))
        rows = limited(rows)
        if key := key_tables.as_lines([[*row.cells.values()] for row in rows]):
            self.lines += (Line(at, [Cell(text)]) for at, text in enumerate(key, rows[0].line))
        elif not any(len(row.cells) > 1 for row in rows):  # a frame around paragraphs
            self.lines += inside
        elif _are_lines(rows):
            self.lines += map(row_as_line, rows)
        else:
            self.tables.append(Grid(rows, flashcards=all(len(row.cells) < 3 for row in rows)))
            if above and heading:
                above.text = ""


def _cell(lines: list[Line]) -> str:
    text = "\n".join(line.text for line in lines if line.text)
    return Cell(text, look=lines[0].look()) if text else ""


def _are_lines(rows: list[GridRow]) -> bool:
    """A question's lettered choices, or a key's numbers and answers, perhaps below a header."""
    cells = [list(row.cells.values()) for row in rows[1:]]
    return most(
        len(x) == 2 and re.fullmatch(r"\d+\.?|\w[.)]", x[0]) and not asks(x[1]) for x in cells
    )
