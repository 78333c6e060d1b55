"""What is no part of a card's text: HTML, references to files, and marks that all cards share."""

import html
import re
import unicodedata
from collections.abc import Sequence
from urllib.parse import unquote

from partytable.decks.formats import limits
from partytable.decks.formats.rows import Cell, Unusable, most, quoted
from partytable.text import Text

_TAG = re.compile(
    r"(?i)<(/?)(?:(br|hr|div|p|li|tr|ul|ol|h[1-6])|[abiu]|em|strong|span|font|su[bp]|code|pre|small"
    r"|mark|center|img|audio|source|table|tbody|t[dh]|blockquote)(?:\s+[\w-]+=[^<>]*)?\s*/?>"
)
_ABOUT_HTML = re.compile(r"(?i)\b(?:x?html5?|xml|css|jsx|tags?|markup)\b(?![^<>]*>)")
_EMBEDDED = re.compile(
    r"""(?i)<(?:img|audio|source)\b[^<>]*?src=["']?([^"'>]+)[^<>]*>|\[sound:([^\]]+)\]"""
    r"|!\[[^\[\]]*\]\(<?([^()<>\"]+)[^()]*\)"
)
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
_LEADER = re.compile(r"[^\w\s]{0,3}[^\W\d]?[^\w\s]{0,3} +(?=\S)|~(?=\w)")
_COUNTER = re.compile(r"^(?:Question ?|Q\.?|#)?(\d{1,5})(?:([.):º/-]) +| +(?=\D))")


def clean(text: str) -> str:
    """Raises Unusable for a text that is too long, or a cell that has no value."""
    if isinstance(text, Cell) and text.fault:
        raise Unusable(text.fault)
    if len(text) > limits.TEXT:
        raise Unusable(Text("{text} is longer than 5,000 characters", text=quoted(text)))
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _CONTROLS.sub("", "\n".join(composed(text).replace("\xa0", " ").splitlines()))
    visible = any(letter.isprintable() and letter != " " for letter in text)
    return text.encode(errors="replace").decode().strip() if visible else ""


def composed(text: str) -> str:
    """Only Latin accents: Unicode's order for Hebrew points is not how they are typed."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return re.sub(r".[\u0300-\u036f]+", lambda found: unicodedata.normalize("NFC", found[0]), text)


def shared_mark(texts: Sequence[str], only_pairs: bool) -> re.Pattern[str] | None:
    """What all the questions or answers start or end with, such as "R." or a count."""
    if len(texts) > 1 and all(
        x[0] + x[-1] in ("''", '""', "{}", "[]") and len(x) > 2 for x in texts
    ):
        return re.compile(r"^.|.\Z")
    if only_pairs or len(texts) < 2:
        return None
    if all(text.endswith(",") for text in texts):  # as before a tab
        return re.compile(r",\Z")
    counters = list(map(_COUNTER.match, texts))
    counts_on = (found and (found[2] or int(found[1]) == n) for n, found in enumerate(counters, 1))
    if most(counts_on, 0.9) and (len(texts) > 4 or all(found and found[2] for found in counters)):
        return _COUNTER
    leader = _LEADER.match(texts[0])
    if not leader or leader[0].strip().isalpha() or "_" in leader[0] or len(texts) < 3:
        return None
    is_shared = all(text.startswith(leader[0]) for text in texts)
    return re.compile(f"^{re.escape(leader[0])}") if is_shared else None


def without_html(text: str, question: str) -> tuple[str, tuple[str, ...]]:
    """And the files that it names. A lone tag stays, and so do all in a card about tags."""
    names: tuple[str, ...] = ()
    if not _ABOUT_HTML.search(question[: limits.TEXT]):
        text, names = without_media(text)
        if any(tag[1] or tag[2] or "=" in tag[0] for tag in _TAG.finditer(text)):
            bare = re.sub(r"(?is)<(style|script)\b.*?</\1>", "", text[: 4 * limits.TEXT])
            lines = _TAG.sub(lambda tag: "\n" if tag[2] else "", bare).split("\n")
            text = "\n".join(filter(None, map(str.strip, lines))) or text
    # Only whole entities: html.unescape alone would also turn "R&notes" into "R¬es".
    return re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text), names


def without_media(text: str) -> tuple[str, tuple[str, ...]]:
    """And the names of the files, as HTML, Markdown and Anki write them."""
    found = _EMBEDDED.findall(text) if len(text) < limits.TEXT else []
    names = tuple(unquote("".join(name)).strip() for name in found)
    return _EMBEDDED.sub("", text).strip() if names else text, names
