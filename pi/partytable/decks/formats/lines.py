"""A line of text, Markdown or Word, with its styles, and what its label says that it is."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from partytable.decks.formats.answers import LETTERS, lettered
from partytable.decks.formats.markup import without_media
from partytable.decks.formats.rows import MAX_TEXT, PLAIN, GridRow, Look, asks, look_of
from partytable.decks.formats.titles import (
    ANSWER,
    KEY_HEADING,
    ROUND_HEADING,
    is_weak,
    read_title,
    role_of,
)

STARTS = ("question", "number")
_STYLED = re.compile(
    r"\*\*(?P<bold>[^\s*](?:[^*]|\*(?!\*))*?)\*\*|(?<!\w)__(?P<bold_>[^\W_][^_]*?)__(?!\w)"
    r"|<(?:b|strong)>(?P<bold__>[^<]+)</(?:b|strong)>|`(?P<code>[^`]+)`(?!\w)"
    r"|(?<![\w*])\*(?P<italic>[^\s*](?:[^*]*[^\s*])?)\*(?![\w*])|(?<!\w)_(?P<italic_>[^\W_][^_]*)_(?!\w)"
    r"|\|\|(?P<hidden>[^|]+)\|\|(?! *\w)|>!(?P<hidden_>[^!]+)!<"
    r"|(?<!\S)==(?P<highlighted>[^\s=][^=]*)==(?!\S)"
    r"|\[spoiler\](?P<hidden__>[^\[]+)\[/spoiler\]"
    r"|(?<!!)\[(?P<link>[^\[\]]+)\]\([^\s()]+\)|\\(?P<link_>[*_.#\[\]<>|-])"
)
_DETAILS = re.compile(r"(?i)(</?(?:details|summary)\b[^<>]*>)")
_LAYOUT = re.compile(r"<!--.*-->|</?(?:p|b|br|div) ?/?>")
_MARGIN = re.compile(r"(?:\[[\d/.,: ]{8,}\] [^:]{1,30}: )?(\s*)(#{1,6} +|#{2,6}|>(?!!) *)?")
_LABEL = re.compile(
    r"(?P<bullet>[-*+•◦▪☐○●·]\s+|[-+•](?=[^\W\d])|(?:->|=>|→|👉)\s*)?(?P<star>\*(?=\w[.)]))?"
    r"(?:(?P<open>[(\[]?)(?:(?P<number>\d{1,4})|(?P<letter>[A-Ha-hא-חа-еА-Е]))"
    r"(?P<close>[)\]]\.?\s*|[.:](?:\s+|$)|\.(?=[A-ZÀ-Þ¿А-Я][^.])|\.?-\s+|(?<=\d)/ "
    r"| [-–] |(?<=\D)\t))?"
    r"(?:[(\[](?P<box>[ xX]|(?=\]))[)\]](?:\s+|$))?"
)
_TITLED = re.compile(
    r"[✅✔💡( ]*(?P<title>[^\W\d_][^\d:：=?.,]{0,30}?) ?[#№]?(?P<number>\d{0,4})"
    r"(?P<close> ?[:：=]| [-–—] |(?<=\w{3})-(?=\w$)"
    r"|[.)](?= |$)|(?<=\d)[.)](?=\D)| is (?!.*\?)|$|(?<=\d) )\s*"
)
_NEXT_COLUMN = re.compile(r"(?<=\S)(?:\t|\s{2})\s*+(?=\(?[A-Ha-h][.)] |(?:Correct ?)?Answer:)")
_ANSWER_BESIDE = re.compile(
    rf"(?i)(?:(?<=[?.!”])|(?= \S?\s?(?-i:Answer|ANSWER|Ans|A):))\s{{1,20}}+(?:[-–—|] )?([(\[]?)"
    rf"(?=(?:(?:correct )?(?:{ANSWER})|a(?!.*\sb ?:)) ?: *\S)"
)


class Span(NamedTuple):
    text: str
    look: Look


@dataclass
class TextLine:
    number: int
    spans: list[Span]
    text: str = ""
    """Without its label, once ``labelled`` has read that."""
    indent: int = 0
    heading: bool = False
    hidden: bool = False
    """A spoiler or a quotation."""
    code: bool = False
    gap: bool = False
    """An empty line stands above it."""
    media: tuple[str, ...] = ()
    kind: str = ""
    """The role that its label names, or "number", "letter" or "bullet"."""
    label: str = ""
    """The title or the punctuation, by which lines of one kind differ."""
    place: int | None = None
    """The number in its label, or its letter's, from 1."""
    ticked: bool | None = None
    bullet: str = ""
    whole: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        self.whole = self.whole or "".join(span.text for span in self.spans).strip()
        self.text = self.text or self.whole
        self.asks = asks(self.text)

    @property
    def names_round(self) -> bool:
        return bool(ROUND_HEADING.fullmatch(self.whole))

    @property
    def names_key(self) -> bool:
        return bool(KEY_HEADING.fullmatch(self.whole[:200]))

    @property
    def shape(self) -> tuple[object, ...]:
        """What lines that play the same part have in common."""
        styled = not self.kind and not self.heading and self.look()
        return self.kind, self.label, self.indent, self.heading, styled or None

    def look(self, fragment: str = "") -> Look:
        """That of most of its text, or of a part of it."""
        fragment = fragment or self.text
        if len(self.spans) == 1:
            return self.spans[0].look
        looks = [span.look for span in self.spans for _ in span.text[:MAX_TEXT]]
        start = max(0, "".join(span.text for span in self.spans).rfind(fragment))
        counted = Counter(looks[start : start + len(fragment)])
        return max(counted, key=counted.__getitem__, default=PLAIN)

    def styled_end(self) -> str:
        """The last words, if they have a style that those before them lack."""
        worded = [at for at, span in enumerate(self.spans) if any(map(str.isalnum, span.text))]
        look = self.spans[worded[-1]].look if worded else PLAIN
        others = [at for at in worded if self.spans[at].look != look]
        if not (others and look - self.spans[others[-1]].look):
            return ""
        end = "".join(span.text for span in self.spans[others[-1] + 1 :]).strip()
        return end if self.text.endswith(end) and end != self.text and not asks(end) else ""


def spans_of(markdown: str) -> list[Span]:
    spans, at = [], 0
    for found in _STYLED.finditer(markdown) if len(markdown) < MAX_TEXT else ():
        style = found.lastgroup or ""
        look = frozenset({style.rstrip("_")} - {"link", "code"})
        inner = [Span(found[style], PLAIN)] if style == "code" else spans_of(found[style])
        spans.append(Span(markdown[at : found.start()], PLAIN))
        spans += [Span(span.text, span.look | look) for span in inner]
        at = found.end()
    return [span for span in (*spans, Span(markdown[at:], PLAIN)) if span.text]


def from_text(text: str) -> Iterator[TextLine]:
    """Markdown's marks become styles."""
    fenced = folded_away = in_summary = in_question = False
    marks_answers = text.count("\n^ ") * 2 > text.count("#Q ") > 0  # as OpenTriviaQA does
    for number, raw in enumerate(text.split("\n"), 1):
        if marks_answers:
            kind = {"#Q": "question", "^ ": "answer"}.get(raw[:2], "")
            in_question = kind == "question" or (in_question and not kind)
            if not in_question and raw[1:2] == " " and raw[0] in "ABCDEFGHIJ":
                kind = "choice"
            plain = [Span(raw[2:] if kind else raw, PLAIN)]
            yield TextLine(number, plain, kind=kind, code=in_question and not kind)
        elif raw.lstrip().startswith("```") and raw.count("```") == 1:
            fenced = not fenced
        elif fenced:
            yield TextLine(number, [Span(raw, PLAIN)], raw.rstrip(), code=True, hidden=folded_away)
        else:
            pieces = _DETAILS.split(raw) if "<" in raw else [raw]
            for at, piece in enumerate(pieces):
                if at % 2:
                    in_summary = piece.lower().startswith("<summary")
                    folded_away = not piece.lower().startswith("</details")
                elif (piece.strip() or len(pieces) == 1) and (asks(piece) or not in_summary):
                    yield _line(number, piece, folded_away and not in_summary)


def _line(number: int, raw: str, hidden: bool) -> TextLine:
    raw = raw.replace("\xa0", " ")
    margin = _MARGIN.match(raw)
    assert margin
    rest, mark = raw[margin.end() :].strip(), (margin[2] or " ")[0]
    if rest.startswith("|") and rest.endswith("|") and not rest.startswith("||"):
        cells = [cell.strip() for cell in rest.strip("|").split("|")]
        rest = ". ".join(cells) if cells[0].isdecimal() else " ".join(cells)
    ruled = len(rest) > 2 and not rest.strip("-=_*:| ")
    if ruled or _LAYOUT.fullmatch(rest):
        rest = ""
    if mark == "#" and rest.count("**") == 1:  # bold that was never closed
        rest = rest.removeprefix("**")
    rest, media = without_media(rest)
    line = TextLine(
        number, spans_of(rest), indent=len(margin[1]) // 2, heading=mark == "#", media=media
    )
    line.hidden = hidden or mark == ">" or "hidden" in line.look()
    return line


def row_as_line(row: GridRow) -> TextLine:
    """A sheet's row, whose first cell may be the label of the next."""
    spans = [Span(f"{cell} ", look_of(cell)) for cell in row.cells.values()]
    if len(spans) > 1 and spans[-1].text in ("x ", "X "):
        spans[-1] = Span("✓", PLAIN)
    if len(spans) > 1 and spans[0].text[-2].isalnum() and spans[1].text != "✓":
        mark = ":" if role_of(spans[0].text) and len(spans[0].text) > 2 else "."
        spans[0] = Span(f"{spans[0].text.strip()}{mark} ", PLAIN)
    return TextLine(row.line, spans, media=row.media)


def labelled(line: TextLine) -> Iterator[TextLine]:
    """With its label read. An answer or choices on the same line become lines of their own."""
    if any((line.code, line.kind, len(line.text) > MAX_TEXT)):
        yield line
        return
    whole = line.text
    _read_label(line)
    if line.kind == "letter" and len(columns := _NEXT_COLUMN.split(whole)) > 1:
        for at, column in enumerate(columns):
            part = replace(line, text=column, kind="", place=None, gap=line.gap and not at)
            yield from labelled(part)
        return
    if line.kind == "letter" and line.place and (choices := lettered(whole, line.place - 1)[1]):
        for at, choice in enumerate(choices):
            yield replace(line, text=choice, place=line.place + at, gap=line.gap and not at)
    elif line.kind != "answer" and (beside := _ANSWER_BESIDE.search(line.text)):
        answer = line.text[beside.end() :].partition(":")[2].strip()
        yield replace(line, text=line.text[: beside.start()])
        answer = answer[:-1] if beside[1] else answer
        yield TextLine(line.number, line.spans, answer, kind="answer", whole=line.whole)
    elif line.kind != "answer" and len(choices := lettered(line.text)[1]) > 2:
        yield replace(line, text=lettered(line.text)[0])
        for at, choice in enumerate(choices, 1):
            yield TextLine(line.number, line.spans, choice, kind="letter", place=at, whole=choice)
    else:
        yield line


def _read_label(line: TextLine) -> None:
    found = _LABEL.match(line.text)
    assert found
    line.text, line.bullet = line.text[found.end() :], (found["bullet"] or "").strip()
    if found["number"] or found["letter"]:
        line.kind = "number" if found["number"] else "letter"
        line.place = int(found["number"] or LETTERS[found["letter"].lower()] + 1)
        line.label = found["open"] + found["close"].strip()
    elif found["bullet"] or found["box"] is not None:
        line.kind, line.label = "bullet", line.bullet
    if found["box"] is not None or found["star"]:
        line.ticked = bool(found["star"] or found["box"].strip())
    titled = _TITLED.match(line.text) if line.kind != "letter" and line.ticked is None else None
    if titled and (kind := _kind_of(titled, line)):
        place = titled["number"] or LETTERS.get(read_title(titled["title"])[1], -1) + 1
        line.kind, line.label = kind, titled["title"]
        line.place = int(place) or line.place
        line.text = line.text[titled.end() :].removesuffix(")" * titled[0].startswith("("))
    elif line.text.startswith("?") and line.text[1:2].isalnum():
        line.kind, line.text = "question", line.text[1:]
    line.asks = asks(line.text)


def _kind_of(titled: re.Match[str], line: TextLine) -> str:
    """A word such as "Time" or "Right" is a label only before a colon."""
    title = titled["title"]
    numbered_a = title.upper() == "A" and titled["number"]
    numbered_a = numbered_a and (titled["close"].strip() or line.heading)
    role = "answer" if numbered_a else role_of(title)
    if role == "choice" and len(title) > 1:
        return "letter" if titled["close"].strip() or titled["number"] else ""
    if role in ("question", "answer"):
        usual = title.casefold() in ("q", "a", "question") or re.search(ANSWER, title.casefold())
        if usual and (titled["close"] or titled["number"] or not line.kind):
            return role
        if not (usual or titled["number"]) and line.kind and is_weak(title):
            return ""
    if role == "question" and not is_weak(title) and (titled["close"] or titled["number"]):
        return role
    useful = (
        "question",
        "answer",
        "wrong",
        "wrongs",
        "choices",
        "fact",
        "round",
        "points",
        "type",
        "-",
    )
    names_file = role in ("picture", "sound", "seconds") and not asks(line.text)
    colon = titled["close"].strip() in (":", "：") and not titled["number"]
    if role == "wrong" and titled["close"].strip() == ":":
        return role
    return role if colon and (role in useful or names_file) and line.kind != "number" else ""
