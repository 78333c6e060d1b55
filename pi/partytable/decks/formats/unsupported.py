"""Files that are not read: each is named, with the way to get its cards out."""

import re
from collections.abc import Sequence

from partytable.text import Text

OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = Text("this is a picture; type or paste its questions as text")
_PACKED = Text("this is a compressed file; unpack it, and choose the quiz inside")
_SLIDES = Text("this is a slide show; copy its questions and answers, and paste them as text")
_DOCUMENT = Text("this is a document that is not read; save it as Word (DOCX) or plain text")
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


def by_start(data: bytes) -> Text | None:
    if data.startswith(OFFICE):
        for stream, advice in _STREAMS.items():
            if f"{stream}\0".encode("utf-16-le") in data:
                return advice
        if not any(f"{book}\0".encode("utf-16-le") in data for book in ("Workbook", "Book")):
            return Text("this old Office file holds no XLS workbook; save it as XLSX or DOCX")
    return next((advice for start, advice in _STARTS.items() if data.startswith(start)), None)


def by_parts(names: Sequence[str]) -> Text | None:
    found = (start for start in _PARTS if any(name.startswith(start) for name in names))
    return _PARTS.get(next(found, ""))


def by_text(text: str) -> Text | None:
    if not text.strip():
        return Text("this file is empty")
    if not re.match(r"(?i)\s*+<(?:!doctype|html|\?xml|quiz>|questions>)", text):
        return None
    if "<question type=" in text[:20_000]:
        return Text("this is Moodle XML; in Moodle’s question bank, export as GIFT instead")
    return Text("this is a web page or XML; download the quiz as CSV or XLSX, or paste its text")
