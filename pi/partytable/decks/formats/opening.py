"""Tells a file's format from its content, and opens it, or says how to get its cards out."""

import posixpath
import re
from contextlib import suppress
from dataclasses import replace

from partytable.decks import encoding
from partytable.decks.formats import limits, text, word
from partytable.decks.formats.archive import Archive, Attachments, kind_of_file, readable
from partytable.decks.formats.rows import Doubt, Grid, Note, Options, Way, quoted
from partytable.errors import BadInput
from partytable.text import Text

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_LEAST_CONFIDENCE = 0.02
"""chardet gives text in capitals about 0.01, and then picks one code page in five wrongly."""
_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = Text("this is a picture; type or paste its questions as text")
_PACKED = Text("this is a compressed file; unpack it, and choose the quiz inside")
_SLIDES = Text("this is a slide show; copy its questions and answers, and paste them as text")
_DOCUMENT = Text("this is a document that is not read; save it as Word (DOCX) or plain text")
_MOODLE = Text("this is Moodle XML; in Moodle’s question bank, export as GIFT instead")
_WEB_PAGE = Text("this is a web page or XML; download the quiz as CSV or XLSX, or paste its text")
_STARTS = {
    b"%PDF-": Text("this is a PDF; copy its text and paste it, or use the file it was made from"),
    b"{\\rtf": Text("this is rich text (RTF); save it as Word (DOCX) or plain text"),
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"\x1f\x8b": _PACKED,
    b"7z\xbc\xaf": _PACKED,
    b"Rar!\x1a": _PACKED,
    b"SQLite format 3\0": Text("this is an SQLite database; export its questions as CSV"),
}
_PARTS = {
    "collection.anki2": Text(
        "this is an Anki package (.apkg); in Anki, choose File, Export, “Notes in Plain Text”"
    ),
    "ppt/": _SLIDES,
    "Index/Document.iwa": Text(
        "this is a Numbers or Pages file; choose File, Export To, Excel or Word"
    ),
    "xl/workbook.bin": Text("this is a binary workbook (XLSB); save it as XLSX or CSV"),
    "imsmanifest.xml": Text("this is a QTI package; export the quiz as GIFT, CSV or text"),
    "content.xml": _DOCUMENT,
}
_STREAMS = {
    "EncryptedPackage": Text("this file has a password; save a copy without one"),
    "WordDocument": Text("this is an old Word file (DOC); save it as DOCX or plain text"),
    "PowerPoint Document": _SLIDES,
}


def grids(data: bytes, options: Options, attachments: Attachments) -> list[Grid]:
    """One for each sheet or table. ``attachments`` learns where pictures and sounds lie."""
    if data.startswith(_ZIP):
        if len(data) > limits.ZIP_BYTES:
            raise Doubt(Text("with its pictures and sounds, a quiz may take 100 MB"))
        with readable():
            return _from_archive(Archive(data), options, attachments)
    for start, advice in _STARTS.items():
        if data.startswith(start):
            raise Doubt(advice)
    if len(data) > limits.BYTES:
        raise Doubt(limits.TOO_BIG)
    return _from_old_office(data) if data.startswith(_OFFICE) else [_from_text(data, options)]


def _from_old_office(data: bytes) -> list[Grid]:
    from partytable.decks.formats import workbooks  # slow to load

    for stream, advice in _STREAMS.items():
        if f"{stream}\0".encode("utf-16-le") in data:
            raise Doubt(advice)
    if not any(f"{book}\0".encode("utf-16-le") in data for book in ("Workbook", "Book")):
        raise Doubt(Text("this old Office file holds no XLS workbook; save it as XLSX or DOCX"))
    return workbooks.from_xls(data)


def _from_archive(archive: Archive, options: Options, attachments: Attachments) -> list[Grid]:
    attachments.document = archive
    if path := next((name for name in archive.names if name.startswith("word/document")), None):
        document = word.Document(archive, path)
        return [text.from_lines(document.lines, options), *document.tables]
    is_ods = "mimetype" in archive.names and b"spreadsheet" in archive.read("mimetype")
    if is_ods or "xl/workbook.xml" in archive.names:
        from partytable.decks.formats import workbooks  # slow to load

        return workbooks.from_ods(archive) if is_ods else workbooks.from_xlsx(archive)
    for start, advice in _PARTS.items():
        if any(name.startswith(start) for name in archive.names):
            raise Doubt(advice)
    quizzes = [
        name
        for name in archive.names
        if not (kind_of_file(name) or name.lower().endswith(("thumbs.db", "desktop.ini")))
        and not any(part.startswith((".", "__MACOSX")) for part in name.split("/"))
    ]
    if len(quizzes) != 1 or attachments.zip:
        raise Doubt(Text("a zip must hold just one quiz, with its pictures and sounds"))
    attachments.zip = archive, posixpath.dirname(quizzes[0])
    limit = limits.ZIP_BYTES if quizzes[0].lower().endswith((".xlsx", ".docx")) else limits.BYTES
    return grids(archive.unpack(quizzes[0], limit), options, attachments)


def _encodings(data: bytes, options: Options) -> list[Way]:
    """Those that can read it, each shown with the words around the first letter in doubt."""
    odd, ways = re.search(rb"[\x80-\xff]", data), dict[str, str]()
    at = odd.start() if odd else 0
    for name in encoding.CODE_PAGES if odd else ["utf-16-le"]:
        with suppress(UnicodeDecodeError):
            text = data.decode(name)
            start = max(text.rfind("\n", 0, at) + 1, at - 20)
            ways.setdefault(quoted(text[start : at + 40].partition("\n")[0].strip()), name)
    return [Way(label, replace(options, encoding=name)) for label, name in ways.items()]


def _from_text(data: bytes, options: Options) -> Grid:
    try:
        content, assumed = encoding.decode(data, "", options.encoding, _LEAST_CONFIDENCE)
    except BadInput as fault:
        raise Doubt(fault.cause, fault.line, "encoding", _encodings(data, options)) from None
    content = re.sub(r"\x1b\[[0-9;]*m", "", content)  # colours, if copied from a terminal
    top = content.lstrip()[:20_000].lower()
    if not top:
        raise Doubt(Text("this file is empty"))
    if top.startswith(("<!doctype", "<html", "<?xml", "<quiz>", "<questions>")):
        raise Doubt(_MOODLE if "<question type=" in top else _WEB_PAGE)
    grid = text.table(content, options)
    grid.encoding = assumed or ""
    if lost := re.search(r"\ufffd|(?<!\?)\?{2,}+ \?{2,}+ \?\?", content):
        cause = Text("letters seem to have been lost; save the original as UTF-8")
        grid.notes.append(Note(content.count("\n", 0, lost.start()) + 1, cause, lost=False))
    return grid
