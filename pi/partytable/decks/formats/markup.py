"""HTML in a card's text, and the pictures and sounds that a text refers to."""

import html
import re
from urllib.parse import unquote

from partytable.decks.formats.rows import MAX_TEXT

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
