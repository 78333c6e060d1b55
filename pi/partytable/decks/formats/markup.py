"""What is no part of a card's text: HTML, references to files, and marks that all cards share."""

import html
import re
import unicodedata
from collections.abc import Sequence
from urllib.parse import unquote

from partytable.decks.formats import limits
from partytable.decks.formats.rows import Cell, Unusable, most, quoted
from partytable.decks.formats.titles import role_of
from partytable.text import Text

_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z1-6]*)(?:\s+[\w-]+(?: \w+)?=[^<>]*)?\s*/?>")
_BREAKS = {"br", "hr", "div", "p", "li", "tr", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"}
_SCRIPTS = {
    "sup": ("^", str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")),
    "sub": ("_", str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋")),
}
_ABOUT_HTML = re.compile(r"(?i)\b(?:x?html5?|xml|css|jsx|tags?|markup)\b(?![^<>]*>)|\w> element")
_EMBEDDED = re.compile(
    r"""(?i)<(?:img|audio|source)\b[^<>]*?src=["']?([^"'>]+)[^<>]*>|\[sound:([^\]]+)\]"""
    r"|!\[[^\[\]]*\]\(<?((?:[^()<>\"]|\([^()]*\))++)[^()]*\)(?:\{[^{}]*\})?"
)
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
_LEADER = re.compile(r"[^\w\s]{0,3}[^\W\d]?[^\w\s]{0,3} +(?=\S)|~(?=\w)")
_COUNTER = re.compile(
    r"^(?:Question ?|Q\.?|#)?(\d{1,5})(?:([.):º/-]|,(?!\d))(?: +|(?<=,))| +(?=\D))"
)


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
    title, colon, _ = texts[0].partition(": ")
    is_titled = colon and role_of(title) in ("question", "answer")
    leader = re.match(".*?: ", texts[0]) if is_titled else _LEADER.match(texts[0])
    if not leader or leader[0].strip().isalpha() or "_" in leader[0] or len(texts) < 3:
        return None
    is_shared = all(text.startswith(leader[0]) for text in texts)
    return re.compile(f"^{re.escape(leader[0])}") if is_shared else None


def without_html(text: str, question: str) -> tuple[str, tuple[str, ...]]:
    """And the files that it names. In a card about tags, they all stay."""
    names: tuple[str, ...] = ()
    if not _ABOUT_HTML.search(question[: limits.TEXT]):
        text, names = without_media(text)
        text = _without_tags(text[: 4 * limits.TEXT]) or text
    # Only whole entities: html.unescape alone would also turn "R&notes" into "R¬es".
    return re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text), names


def _without_tags(text: str) -> str:
    """Empty if no tag is closed, breaks a line or has a setting, as the one in "List<T>" is not."""
    tags = [*_TAG.finditer(text)]
    markup = {"br", "hr", "li"} | {
        tag[2].lower()
        for tag in tags
        if tag[1] or "=" in tag[0] or (tag[2] in ("p", "div") and not tag.start())
    }
    if markup.isdisjoint(tag[2].lower() for tag in tags):
        return ""

    def replaced(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        return "\n" if name in _BREAKS else "" if name in markup else tag[0]

    text = re.sub(r"(?is)<(style|script)\b.*?</\1>", "", text)
    text = re.sub(r"<(su[bp])>([^<>]+)</\1>", lambda found: scripted(found[2], found[1]), text)
    return "\n".join(filter(None, map(str.strip, _TAG.sub(replaced, text).split("\n"))))


def scripted(text: str, script: str) -> str:
    """Raised ("sup") or lowered ("sub"), so that ten squared does not become 102."""
    sign, letters = _SCRIPTS[script]
    if all(ord(letter) in letters for letter in text.strip()):
        return text.translate(letters)
    is_ending = text.strip().isalpha() and len(text.strip()) > 1  # 1st, XIXe
    return f"{sign}{text}" if text[0].isalnum() and not is_ending else text


def without_media(text: str) -> tuple[str, tuple[str, ...]]:
    """And the names of the files, as HTML, Markdown and Anki write them."""
    found = _EMBEDDED.findall(text) if len(text) < limits.TEXT else []
    names = tuple(unquote("".join(name)).strip() for name in found)
    return _EMBEDDED.sub("", text).strip() if names else text, names
