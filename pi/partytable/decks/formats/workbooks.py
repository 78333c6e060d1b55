"""XLSX, XLS and ODS to a table for each sheet, with every cell as the host saw it.

python-calamine would read all three, but gives 0.25 for 25%, has no styles, and fills in every
empty cell, so that one stray cell can take a gigabyte. So openpyxl and xlrd read the first two.
ODS holds each cell's text as it was shown, and needs no library.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, to_excel
from openpyxl.utils.escape import unescape

from partytable.decks.formats import limits, numbers
from partytable.decks.formats.archive import DAMAGED, Archive, Embedded
from partytable.decks.formats.markup import scripted
from partytable.decks.formats.rows import Cell, Doubt, Grid, GridRow, Look, limited, quoted, row_of
from partytable.text import Text

LAST_ROW = 1 << 20
MAX_SHEETS = 200
_NO_RESULT = re.compile(
    rb'(<c r="\w+"(?: s="\d+")?)(?: t="n")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)
"""A formula that was never calculated."""
_SCRIPT = re.compile(rb'(<vertAlign val="(su[pb])\w+" ?/>(?:(?!<t\b).){0,400}<t\b[^>]*>)([^<&]+)')
"""Raised or lowered text in a cell, which openpyxl would run together with the rest."""
_PLACED = "xl/richData/richValueRel.xml"


def _sheets(tables: Iterator[Grid]) -> list[Grid]:
    kept: list[Grid] = []
    try:
        for table in tables:
            kept.append(table)
            if len(kept) > MAX_SHEETS or sum(len(sheet.rows) for sheet in kept) > 2 * limits.CARDS:
                raise Doubt(limits.TOO_MANY)
    except (Doubt, MemoryError):
        raise
    except Exception:  # the libraries meet damage with any error at all, failed assertions included
        raise Doubt(DAMAGED) from None
    return kept


def _styled(text: str, look: Look) -> Cell:
    return Cell(text.strip(), look=look) if look else Cell(text.strip())


def _error(text: str, address: str = "") -> Cell:
    formula = Text(
        "{formula} in {cell} is a formula without a result; "
        "if it is meant as text, type an apostrophe before it",
        formula=quoted(text),
        cell=address,
    )
    error = Text("a cell holds the error {error}", error=quoted(text))
    return Cell(text, fault=formula if text.startswith("=") else error)


def _scripted(found: re.Match[bytes]) -> bytes:
    return found[1] + scripted(found[3].decode(), found[2].decode()).encode()


def from_xlsx(archive: Archive) -> list[Grid]:
    with warnings.catch_warnings(action="ignore"):  # about features that openpyxl would not save
        return _sheets(_Xlsx(archive).tables())


class _Xlsx:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._looks: dict[object, Look] = {}
        self._placed: dict[str, str] = {}
        """The sheet's pictures that were placed in a cell, by its address."""

    def _open(self) -> Any:
        """openpyxl gets only parts that have passed the limits."""
        checked = io.BytesIO()
        with zipfile.ZipFile(checked, "w") as copy:
            for name in self._archive.names:
                if name.endswith((".xml", ".rels")):
                    xml = _SCRIPT.sub(_scripted, self._archive.read(name))
                    copy.writestr(name, _NO_RESULT.sub(rb'\1 t="e"><v>=\2</v></c>', xml))
        return openpyxl.load_workbook(checked, read_only=True, data_only=True, keep_links=False)

    def tables(self) -> Iterator[Grid]:
        archive, main = self._archive, "xl/workbook.xml"
        links = archive.links(main)
        paths = {s.get("name"): links.get(s.get("id", "")) for s in archive.xml(main).iter("sheet")}
        if len(paths) > MAX_SHEETS or len(set(paths.values())) < len(paths):
            raise Doubt(limits.TOO_BIG)
        for sheet in self._open().worksheets:
            path = paths[sheet.title] or ""
            xml = archive.read(path)
            if (
                xml.count(b"</row>") > 2 * limits.CARDS - 1
                and xml.count(b"</c>") > 4 * limits.CARDS - 1
            ):
                raise Doubt(limits.TOO_MANY)
            pictures = self._pictures(path)
            self._placed = self._pictures_in_cells(path) if b' vm="' in xml else {}
            rows = _unmerged(limited(self._rows(sheet, pictures)), xml)
            yield Grid(rows, name=sheet.title, hidden=sheet.sheet_state != "visible")

    def _rows(self, sheet: Any, pictures: dict[int, list[str]]) -> Iterator[GridRow]:
        previous = None
        for line, row in enumerate(sheet.iter_rows(max_col=limits.COLUMNS, max_row=LAST_ROW), 1):
            if row is previous:  # every row that the file leaves out is one and the same tuple
                continue
            previous = row
            cells = {at: self._text(c, sheet) for at, c in enumerate(row) if c.value is not None}
            for at in [
                at for at in cells if cells[at].fault and row[at].coordinate in self._placed
            ]:
                del cells[at]  # the error that older programs show in place of a picture
                pictures.setdefault(line, []).append(self._placed[row[at].coordinate])
            if filled := {at: cell for at, cell in cells.items() if cell}:
                above = [at for at in pictures if at <= line]
                yield GridRow(
                    line, filled, media=tuple(p for at in above for p in pictures.pop(at))
                )

    def _text(self, cell: Any, sheet: Any) -> Cell:
        value = cell.value
        if cell.data_type == "e":
            return _error(value, cell.coordinate)
        if isinstance(value, str | bool):
            text = unescape(str(value))
        else:
            number = to_excel(value, sheet.parent.epoch) if cell.is_date else value  # type: ignore[no-untyped-call]
            text = numbers.shown(float(number), cell.number_format, sheet.parent.epoch)
        style = cell.style_array.fontId, cell.style_array.fillId
        if style not in self._looks:
            font, fill = cell.font, cell.fill
            ink = font.color and font.color.value
            paper = getattr(fill, "patternType", None) and fill.fgColor.value
            looks = {
                "bold": font.b,
                "underlined": font.u,
                "struck": font.strike,
                f"ink {ink}": ink not in (None, 1, 8) and not str(ink).endswith("000000"),
                f"fill {paper}": paper and not str(paper).endswith("FFFFFF"),
            }
            self._looks[style] = frozenset(look for look in looks if looks[look])
        return _styled(text, self._looks[style])

    def _pictures(self, sheet: str) -> dict[int, list[str]]:
        """Their parts, by the line in which their middle lies. openpyxl would decode each."""
        found: dict[int, list[str]] = {}
        for drawing in self._archive.links(sheet).values():
            if "drawings/drawing" in drawing:
                links = self._archive.links(drawing)
                for anchor in self._archive.xml(drawing):
                    rows = [int(row.text or 0) for row in anchor.iter("row")]
                    for image in anchor.iter("blip") if rows else ():
                        part = Embedded(links.get(image.get("embed", ""), "?"))
                        found.setdefault(sum(rows) // len(rows) + 1, []).append(part)
        return found

    def _pictures_in_cells(self, sheet: str) -> dict[str, str]:
        """Excel leads from such a cell to its picture through four lists."""
        xml, links = self._archive.xml, self._archive.links(_PLACED)
        metadata, values = xml("xl/metadata.xml"), xml("xl/richData/rdrichvalue.xml")
        blocks = metadata.findall("valueMetadata/bk/rc")
        entries, parts = metadata.findall(".//rvb"), xml(_PLACED)

        def part(number: str) -> str:
            try:
                entry = entries[int(blocks[int(number) - 1].attrib["v"])]
                value = values[int(entry.attrib["i"])]
                return links[parts[int(value.findtext("v", ""))].attrib["id"]]
            except (LookupError, ValueError):
                return "?"  # its card is then left out, and named

        cells = (c for c in xml(sheet).iter("c") if c.get("vm") and c.get("t") == "e")
        return {cell.attrib["r"]: Embedded(part(cell.attrib["vm"])) for cell in cells}


def _unmerged(rows: list[GridRow], xml: bytes) -> list[GridRow]:
    """A round's name that is merged down beside its cards is stored only in the first row."""
    ends: dict[tuple[int, int], int] = {}
    for area in re.findall(rb'mergeCell ref="(\w+:\w+)"', xml):
        left, top, _, bottom = range_boundaries(area.decode())
        ends[top or 1, (left or 1) - 1] = bottom or 0
    merged: dict[int, tuple[int, Cell]] = {}
    for number, row in enumerate(rows if ends else ()):
        above = {at: cell for at, (end, cell) in merged.items() if row.line <= end}
        merged |= {
            at: (ends[row.line, at], c) for at, c in row.cells.items() if (row.line, at) in ends
        }
        rows[number] = row._replace(cells=dict(sorted({**above, **row.cells}.items())))
    return rows


def from_xls(data: bytes) -> list[Grid]:
    return _sheets(_xls_tables(data))


def _xls_tables(data: bytes) -> Iterator[Grid]:
    import xlrd  # slow to load

    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        ragged_rows=True,
        on_demand=True,
    )

    def text(cell: xlrd.sheet.Cell) -> str:
        style, shown = book.xf_list[cell.xf_index], str(cell.value)
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            code = book.format_map.get(style.format_key)
            epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
            shown = numbers.shown(cell.value, (code and code.format_str) or "", epoch)
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            shown = str(bool(cell.value))
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            return _error(xlrd.error_text_from_code.get(cell.value, "?"))
        bold = book.font_list[style.font_index].weight > 400
        return _styled(shown, frozenset(["bold"] * bold))

    for number in range(book.nsheets):
        sheet = book.sheet_by_index(number)
        rows = (
            row_of(y + 1, map(text, sheet.row(y)[: limits.COLUMNS])) for y in range(sheet.nrows)
        )
        yield Grid(limited(rows), name=sheet.name, hidden=bool(sheet.visibility))
        book.unload_sheet(number)


def from_ods(archive: Archive) -> list[Grid]:
    content = archive.xml("content.xml")
    looks = {
        style.get("name"): frozenset(
            f"{key} {value}"
            for setting in style
            for key, value in setting.items()
            if key in ("font-weight", "color", "background-color", "display", "text-position")
            and value not in ("normal", "transparent", "#000000", "#ffffff", "0% 100%")
        )
        for style in content.iter("style")
    }
    return _sheets(
        Grid(
            limited(_ods_rows(sheet, looks)),
            name=sheet.get("name", ""),
            hidden="display false" in looks.get(sheet.get("style-name"), ()),
        )
        for sheet in content.iter("table")
    )


def _ods_rows(sheet: Element, looks: dict[str | None, Look]) -> Iterator[GridRow]:
    line = 1
    for row in sheet.iter("table-row"):
        cells: list[str] = []
        for cell in row[: limits.COLUMNS]:
            lines = (_ods_text(paragraph, looks) for paragraph in cell.findall("p"))
            text = "\n".join(lines) or cell.get("value", "")
            text = _styled(text, looks.get(cell.get("style-name"), frozenset()))
            text = _error(text) if cell.get("value-type") == "error" else text
            cells += [text] * min(int(cell.get("number-columns-repeated", 1)), limits.COLUMNS)
        times = int(row.get("number-rows-repeated", 1))
        if filled := row_of(line, cells[: limits.COLUMNS]).cells:
            yield from (GridRow(line + copy, filled) for copy in range(times))
        line += max(times, 1)


def _ods_text(element: Element, looks: dict[str | None, Look]) -> str:
    spacing = {"s": " ", "tab": "\t", "line-break": "\n"}.get(element.tag, "")
    inner = "".join(_ods_text(child, looks) + (child.tail or "") for child in element)
    text = spacing + (element.text or "") + inner
    style = " ".join(looks.get(element.get("style-name"), ()))
    if text and (shift := re.search(r"text-position (?:(sub|-)|super|[1-9])", style)):
        return scripted(text, "sub" if shift[1] else "sup")
    return text
