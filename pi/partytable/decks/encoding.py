"""Bytes to text, for every file that the table reads."""

import logging
from pathlib import Path
from typing import NamedTuple

from partytable.errors import BadInput
from partytable.text import Text

CODE_PAGES = (
    *(f"cp{page}" for page in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 932, 949)),
    *("gb18030", "mac_roman"),
)
_LIKELY = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", *CODE_PAGES)
"""Unicode, and what Excel saves. Each further one makes a wrong pick likelier in a short file.

KOI8-R would be picked for Windows-1251 in capitals.
"""
_PACKAGE = Path(__file__).parent.parent


class Decoded(NamedTuple):
    text: str
    """Without byte-order marks. Every line end is a line feed."""
    assumed: Text | None = None
    """Names the encoding if it is not Unicode, since the pick can then be wrong."""


def decode(
    data: bytes, name: object, encoding: str | None = None, least_confidence: float = 0
) -> Decoded:
    """Raises BadInput for what is no text, or if chardet is less sure of a code page than that."""
    if encoding:
        return Decoded(_tidy(_decode_as(data, name, encoding)))
    import chardet  # slow to load, and it keeps 22 MB of models even for ASCII

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_LIKELY)
    # It has no name for a text with control characters, as one copied from a terminal has.
    encoding = found["encoding"] or "UTF-8"
    text = _tidy(_decode_as(data, name, encoding))
    if text.count("\0") > 8:
        cause = Text("damaged: zero bytes in place of text")
        raise BadInput(name, text.count("\n", 0, text.index("\0")) + 1, cause)
    if encoding.lower().startswith(("utf", "ascii")):
        return Decoded(text)
    if found["confidence"] < least_confidence:
        raise BadInput(name, 1, Text("cannot tell this file’s encoding; save it as UTF-8"))
    assumed = Text(
        "not UTF-8, so read as {encoding}; if that is wrong, save it as UTF-8", encoding=encoding
    )
    return Decoded(text, assumed)


def text_of(data: bytes, name: object) -> str:
    """For a file whose reader has no list of notes: an assumed encoding is logged.

    The package's own files, which every start reads, are known to be UTF-8.
    """
    is_ours = Path(str(name)).is_relative_to(_PACKAGE)
    text, assumed = decode(data, name, "UTF-8" if is_ours else None)
    if assumed:
        logging.getLogger(__name__).warning("%s:1: %s", name, assumed)
    return text


def _decode_as(data: bytes, name: object, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        cause = Text("this is not {encoding} text; save it as UTF-8", encoding=encoding)
        raise BadInput(name, data.count(b"\n", 0, error.start) + 1, cause) from None
    except (LookupError, ValueError):
        cause = Text("there is no text encoding called {name}", name=repr(encoding))
        raise BadInput(name, 1, cause) from None


def _tidy(text: str) -> str:
    # Files that were joined carry a mark each. Python's csv on Windows writes CR CR LF.
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
