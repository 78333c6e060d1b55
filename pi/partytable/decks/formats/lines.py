"""A line of text, Markdown or Word, whose styles are data, and a block of such lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from partytable.decks.formats import limits
from partytable.decks.formats.markup import composed, without_media
from partytable.decks.formats.rows import (
    PLAIN,
    Cell,
    GridRow,
    Look,
    Note,
    SourceLine,
    asks,
    commonest,
    left_out,
)
from partytable.decks.formats.titles import ANSWER
from partytable.text import Text

STARTS = ("question", "number")
"""The kinds of line that start a card."""
_STYLED = re.compile(
    r"\*\*(?P<bold>[^\s*](?:[^*]|\*(?!\*))*?)\*\*|(?<!\w)__(?P<bold_>[^\W_][^_]*?)__(?!\w)"
    r"|<(?:b|strong)>(?P<bold__>[^<]+)</(?:b|strong)>|`(?P<code>[^`]+)`(?!\w)"
    r"|(?<![\w*])\*(?P<italic>[^\s*](?:[^*]*[^\s*])?)\*(?![\w*])"
    r"|(?<!\w)_(?P<italic_>[^\s_](?:[^_]|(?<=\w)_(?=\w))*)_(?!\w)"
    r"|(?<!\S)==(?P<highlighted>[^\s=][^=]*)==(?!\S)|~~(?P<struck>[^\s~][^~]*)~~"
    r"|\|\|(?P<hidden>[^|]+)\|\|(?! *\w)|>!(?P<hidden_>[^!]+)!<"
    r"|\[spoiler\](?P<hidden__>[^\[]+)\[/spoiler\]"
    r"|(?<!!)\[(?P<link>[^\[\]]+)\]\([^\s()]+\)|\\(?P<link_>[*_.#\[\]<>|-])"
)
_DEMAND = re.compile(r"(?i)(?:name (?:the|an?|this|two|three)|true or false:?|in which) \w+ \w")
_BUTTON = re.compile(rf"(?i)\b(?:{ANSWER}|solution|lösung|show|reveal|click|spoiler)")
_MARKS = re.compile(r"[*_<`=|!~\[\\]")
_DETAILS = re.compile(r"(?i)(</?(?:details|summary)\b[^<>]*>)")
_ELEMENT = re.compile(r"<(h[1-6]|p|li|div|button)\b[^<>]*>(.+)</\1>")
_MARGIN = re.compile(
    r"(?:\[[\d/.,: ]{8,}\] [^:]{1,30}: )?(\s*)(?:(#{1,6} +|#{2,6})|(>(?![!<=]) *))?"
)


@dataclass(eq=False, slots=True)
class Line:
    number: int
    spans: list[Cell]
    """Its text, cut wherever the look changes."""
    text: str = ""
    """Without its label, once that has been read."""
    indent: int = 0
    heading: int = 0
    """Its level, from 1."""
    hidden: bool = False
    """A spoiler or a quotation."""
    code: bool = False
    gap: bool = False
    """An empty line stands above it."""
    media: tuple[str, ...] = ()
    kind: str = ""
    """The role that its label names, or "number" or "bullet"."""
    label: str = ""
    """The title or the punctuation, by which lines of one kind differ."""
    place: int = 0
    """The number in its label, or its letter's, from 1."""
    ticked: bool = False
    whole: str = field(init=False)
    """With its label."""
    last: int = field(init=False)
    """The number of the line in which it ends, if it was wrapped."""

    def __post_init__(self) -> None:
        self.whole = self.text = self.text or "".join(self.spans).strip()
        self.last = self.number

    @property
    def asks(self) -> bool:
        return not self.code and (asks(self.text) or bool(_DEMAND.match(self.text)))

    @property
    def shape(self) -> tuple[object, ...]:
        """What lines that play the same part have in common."""
        return self.kind, self.label, self.heading, self.indent, not self.kind and self.look()

    def look(self, part: str = "") -> Look:
        """That of most of its text, or of a part of it."""
        if len(self.spans) == 1:
            return self.spans[0].look
        part = part or self.text
        looks = [span.look for span in self.spans for _ in span[: limits.TEXT]]
        return commonest(looks[max(0, "".join(self.spans).rfind(part)) :][: len(part)], PLAIN)

    def cell(self) -> Cell:
        return Cell(self.text, look=self.look(), right=self.ticked)

    def source(self, role: str) -> SourceLine:
        return SourceLine(self.number, self.text, self.whole or " ".join(self.media), role)

    def styled_end(self) -> str:
        """The last words, if they have a style that those before them lack."""
        worded = [at for at, span in enumerate(self.spans) if any(map(str.isalnum, span))]
        look = self.spans[worded[-1]].look if worded else PLAIN
        others = [at for at in worded if self.spans[at].look != look]
        if not (others and look - self.spans[others[-1]].look):
            return ""
        end = "".join(self.spans[others[-1] + 1 :]).strip()
        return end if self.text.endswith(end) and end != self.text and not asks(end) else ""


@dataclass(eq=False)
class Block:
    """A question's first line, and all the lines down to the next."""

    first: Line
    heading: str
    body: list[Line]
    is_keyed: bool = False
    """Its answer came from a key."""

    def having(self, *kinds: str) -> list[Line]:
        return [line for line in self.body if line.kind in kinds]


def spans_of(markdown: str, look: Look = PLAIN) -> list[Cell]:
    if len(markdown) > limits.TEXT or not (look or _MARKS.search(markdown)):
        return [Cell(markdown)]
    spans, at = [], 0
    for found in _STYLED.finditer(markdown):
        style = found.lastgroup or ""
        inner = look | {style.rstrip("_")} - {"link", "code"}
        spans.append(Cell(markdown[at : found.start()], look=look))
        spans += (
            [Cell(found[style], look=look)] if style == "code" else spans_of(found[style], inner)
        )
        at = found.end()
    return [span for span in (*spans, Cell(markdown[at:], look=look)) if span]


def from_text(text: str) -> Iterator[Line]:
    """Markdown's marks become styles."""
    fenced = folded_away = in_summary = False
    for number, raw in enumerate(composed(text).replace("\xa0", " ").split("\n"), 1):
        if raw.lstrip().startswith("```") and raw.count("```") == 1:
            fenced = not fenced
        elif fenced:
            yield Line(number, [], raw.rstrip(), code=True, hidden=folded_away)
        else:
            pieces = _DETAILS.split(raw)
            for at, piece in enumerate(pieces):
                if at % 2:
                    in_summary = piece.lower().startswith("<summary")
                    folded_away = not piece.lower().startswith("</details")
                elif (piece.strip() or len(pieces) == 1) and not (in_summary and _is_button(piece)):
                    yield _line(number, piece, folded_away and not in_summary)


def _is_button(summary: str) -> bool:
    """Such as "Show answer". Any other summary is the front of the card that it folds away."""
    return not asks(summary) and bool(_BUTTON.search(summary) or not any(map(str.isalpha, summary)))


def _line(number: int, raw: str, hidden: bool) -> Line:
    margin = _MARGIN.match(raw)  # a chat's time and name count as margin too
    assert margin
    rest, media = without_media(raw[margin.end() :].strip())
    if element := _ELEMENT.fullmatch(rest[: limits.TEXT]):
        rest = "- " * (element[1] == "li") + re.sub(r"</?span\b[^<>]*>", "", element[2]).strip()
    rest = re.sub(r"(?<=: [A-H]) ?<br ?/?>", "\t", rest)  # a remark on the answer follows
    if numbered := re.fullmatch(r"\| *(\d+) *\|([^|]+)\|?", rest):  # a table that is a key
        rest = f"{numbered[1]}. {numbered[2].strip()}"
    level = (margin[2] or "").count("#")
    line = Line(
        number, spans_of(rest), indent=len(margin[1].expandtabs(4)) // 2, heading=level, media=media
    )
    line.hidden = hidden or bool(margin[3]) or "hidden" in line.look()
    return line


def row_as_line(row: GridRow) -> Line:
    """A sheet's row, whose first cell may be the label of the next, and whose last a tick."""
    cells = list(row.cells.values())
    ticked = len(cells) > 1 and cells[-1] in ("x", "X", "✓")
    spans = [cell.retyped(f"{cell} ") for cell in cells[: len(cells) - ticked]]
    if len(spans) > 1 and cells[0][-1].isalnum():
        spans[0] = Cell(cells[0] + (". " if cells[0].isdecimal() or not cells[0][1:] else ": "))
    return Line(row.line, spans, media=row.media, ticked=ticked)


def stray_notes(stray: Sequence[Line], is_labelled: bool) -> Iterator[Note]:
    """One for each run of lines. Those that ask, or are labelled as a card's, may be lost cards."""
    runs: list[list[Line]] = []
    for line in sorted(stray, key=lambda line: line.number):
        if not runs or line.number > runs[-1][-1].last + 1 + line.gap:
            runs.append([])
        runs[-1].append(line)
    for run in runs:
        weight = sum(line.asks or line.kind == "answer" for line in run)
        weight += len(run) // 8 if is_labelled else 1 + len(run) // 6
        text, last = run[0].whole or "".join(run[0].media), run[-1].last
        note = left_out(run[0].number, text, weight)
        more = Text("{cause}, nor are the lines up to {last}", cause=note.cause, last=last)
        yield note._replace(cause=more) if len(run) > 1 else note
