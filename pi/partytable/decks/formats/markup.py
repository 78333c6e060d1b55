"""What is no part of a card's text: HTML, references to files, and marks that all cards share."""

import html
import re
from collections.abc import Sequence
from urllib.parse import unquote

from partytable.decks.formats.rows import MAX_TEXT, retyped

_LINE_TAGS = "br|hr|div|p|li|tr|ul|ol|h[1-6]"
_TAG = re.compile(
    rf"(?i)<(/?)(?:({_LINE_TAGS})|[abiu]|em|strong|span|font|su[bp]|code|pre|small|mark|center"
    r"|img|audio|source|table|tbody|t[dh]|blockquote)(?:\s+[\w-]+=[^<>]*)?\s*/?>"
)
ABOUT_HTML = re.compile(r"(?i)\b(?:x?html5?|xml|css|jsx|tags?|markup)\b(?![^<>]*>)")
_EMBEDDED = re.compile(
    r"""(?i)<(?:img|audio|source)\b[^<>]*?src=["']?([^"'>]+)[^<>]*>|\[sound:([^\]]+)\]"""
    r"|!\[[^\[\]]*\]\(<?([^()<>\"]+)[^()]*\)"
)
_LEADER = re.compile(r"[^\w\s]{0,3}[^\W\d]?[^\w\s]{0,3} +(?=\S)|~(?=\w)")
_COUNTER = re.compile(r"(?:Q\.?|#)?(?P<number>\d{1,5})(?:(?P<close>[.)/]) +| +(?=¿?[^\W\d]{2}))")
_PAIRS = ("''", '""', "{}")


def without_shared_marks(texts: Sequence[str], only_pairs: bool) -> Sequence[str]:
    """What all the questions or answers start with, such as "R." or a count, or stand between."""
    filled = [text for text in texts if text]
    if len(filled) < 2:
        return texts
    if all(text[0] + text[-1] in _PAIRS and len(text) > 2 for text in filled):
        return [retyped(text, text[1:-1]) for text in texts]
    if only_pairs:
        return texts
    counters = enumerate(map(_COUNTER.match, filled), 1)
    if all(found and (found["close"] or int(found["number"]) == n) for n, found in counters):
        return [retyped(text, _COUNTER.sub("", text, count=1)) for text in texts]
    leader = _LEADER.match(filled[0])
    if not leader or leader[0].strip().isalpha() or "_" in leader[0] or len(filled) < 3:
        return texts
    is_shared = all(text.startswith(leader[0]) for text in filled)
    return [retyped(text, text[leader.end() :]) for text in texts] if is_shared else texts


def without_html(text: str, tags: bool = True) -> str:
    """A lone tag, or one that is only opened, is what the card is about, and stays."""
    found = list(_TAG.finditer(text)) if tags else []
    if any(tag[1] or tag[2] or "=" in tag[0] for tag in found):
        bare = re.sub(r"(?is)<(style|script)\b.*?</\1>", "", text[: 4 * MAX_TEXT])
        lines = _TAG.sub(lambda tag: "\n" if tag[2] else "", bare).split("\n")
        text = "\n".join(filter(None, map(str.strip, lines))) or text
    # Only whole entities: html.unescape alone would also turn "R&notes" into "R¬es".
    return re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text)


def without_media(text: str) -> tuple[str, tuple[str, ...]]:
    """And the names of the files, as HTML, Markdown and Anki write them."""
    found = _EMBEDDED.findall(text) if len(text) < MAX_TEXT else []
    names = tuple(unquote("".join(name)).strip() for name in found)
    return _EMBEDDED.sub("", text).strip() if names else text, names
