"""Where a card takes several lines: finds the block that repeats, and deals the lines out."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from partytable.decks.formats.lines import STARTS, TextLine
from partytable.decks.formats.rows import (
    MAX_CARDS,
    MAX_COLUMNS,
    TOO_MANY,
    Unclear,
    folded,
    most,
)
from partytable.decks.formats.titles import KEY_HEADING

LISTED = ("letter", "bullet", "choice")
_ASIDES = ("fact", "round", "points", "seconds", "picture", "sound", "type", "-")
Evidence = Literal["marked", "place", "weak"]
"""What shows an answer: a label or style, its place alone, or a place where a remark may stand."""


@dataclass
class CardBlock:
    first: TextLine
    heading: str
    question: list[TextLine]
    body: list[TextLine] = field(default_factory=list)
    """Choices, and lines without a label, up to the answer."""
    answer: str | None = None
    """Empty after a label that stands alone."""
    after: list[TextLine] = field(default_factory=list)
    parts: list[tuple[str, str]] = field(default_factory=list)
    media: list[str] = field(default_factory=list)
    fault: str = ""
    evidence: Evidence = "marked"

    @property
    def text(self) -> str:
        return joined(self.question)

    @property
    def asks(self) -> bool:
        return any(line.asks for line in self.question)

    @property
    def choices(self) -> list[TextLine]:
        return [line for line in self.body if line.kind in LISTED]


def joined(lines: Iterable[TextLine]) -> str:
    return "".join("\n" * (1 + (line.gap and line.code)) + line.text for line in lines).strip()


class Splitter:
    """Deals each line to a block, to the headings, or to the list of what is left out."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.lines = lines
        self.blocks: list[CardBlock] = []
        self.stray: list[TextLine] = []
        self.keyed = False
        self._block: CardBlock | None = None
        self._heading = ""
        self._leading: dict[str, TextLine | None] = {}
        """Labels that this file writes above the question, with the line for the next block."""
        self._unanswered: deque[CardBlock] = deque()
        self._in_key = False
        self._has_key_heading = any(line.names_key for line in lines)
        shapes = Counter(line.shape for line in lines)
        asking = Counter(line.shape for line in lines if line.asks)
        self._openers = {
            shape
            for shape, count in asking.items()
            if count * 2 >= shapes[shape] and count * 4 > max(asking.values())
            if shape[0] in ("", "bullet", "number") and (shape[0] or shape[3] or shape[4])
        }
        for at, line in enumerate(lines):
            self._take(line, lines[at + 1 : at + 12])

    def _take(self, line: TextLine, below: Sequence[TextLine]) -> None:
        block = self._block
        if self._takes_key(line, below):
            return
        if self._is_heading(line, below):
            self._heading = line.whole.strip(":") if line.whole.strip("-:") else self._heading
            self._block = None
        elif line.kind in _ASIDES and (not self.blocks or line.kind in self._leading):
            self._leading[line.kind], self._block = line, None
            self._heading = line.text if line.kind == "round" else self._heading
        elif block and not block.text and not line.kind and not block.body:
            block.question.append(line)
            block.media += line.media
        elif self._opens(line, below):
            self._open(line)
        elif block:
            _add(block, line)
        else:
            self.stray.append(line)

    def _open(self, line: TextLine) -> None:
        block = self._block = CardBlock(line, self._heading, [line], media=list(line.media))
        for kind, above in self._leading.items():
            if above and kind != "round":
                block.parts.append((above.label, above.text))
            self._leading[kind] = None
        self.blocks.append(block)
        self._unanswered.append(block)
        self._in_key = False
        if len(self.blocks) > MAX_CARDS:
            raise Unclear(TOO_MANY)

    def _is_heading(self, line: TextLine, below: Sequence[TextLine]) -> bool:
        if line.asks or line.code or line.hidden or line.kind not in ("", "number", "round"):
            return False
        following = below[0] if below else None
        starts = following and (
            following.kind in STARTS or following.asks or following.shape in self._openers
        )
        if line.names_round:
            return bool(starts or line.heading or (following and not following.kind))
        if line.heading:
            if following and (
                following.kind in ("answer", "letter") or following.ticked is not None
            ):
                return False
            return bool(starts) if line.kind else line.shape not in self._openers or bool(starts)
        block = self._block
        titled = (
            line.text
            and not line.kind
            and line.text.count(" ") < 6
            and line.text[-1:] not in ".!,;)"
        )
        if not (titled and starts and following):
            return False
        if line.shape in self._openers:
            return following.shape == line.shape
        if block is None:
            return not (self._heading and self.stray) and not self._heading_is_new()
        if line.gap and following.place == 1 and not following.gap:
            return True  # the numbers start again
        last = (block.body or block.question)[-1]
        if last.look() and line.look() - last.look() and block.body:
            return True
        complete = block.answer or block.body or self._in_key or block.first.styled_end()
        return (
            bool(complete)
            and block.answer != ""
            and ((line.gap and not last.gap) or bool(line.look() and (block.answer or last.kind)))
        )

    def _heading_is_new(self) -> bool:
        return bool(self._heading) and not (
            self.blocks and self.blocks[-1].heading == self._heading
        )

    def _opens(self, line: TextLine, below: Sequence[TextLine]) -> bool:
        block = self._block
        if line.code or (line.hidden and line.kind != "question" and block):
            return False
        if line.kind == "question":
            return True
        if line.kind == "number":
            return not (self._is_numbered_choice(line, below) or self._is_numeric_answer(line))
        if line.kind not in ("", "bullet") or line.ticked is not None:
            return False
        following = below[0] if below else TextLine(0, [], gap=True)
        first_choice = following.kind == "letter" and following.place == 1
        answered = first_choice or following.kind in ("answer", "choices") or following.hidden
        answered = answered or following.ticked is not None
        opener = line.shape in self._openers
        if block is None:
            return line.asks or answered or opener
        begun = bool(block.body or block.answer)
        alike = line.shape == block.first.shape
        if opener and (line.asks or alike):
            return begun or alike
        if block.answer == "" or line.kind:
            return False
        if block.answer or block.choices:
            is_answer = not block.answer and following.kind == "answer"
            return not is_answer and (answered or (line.asks and following.kind != "letter"))
        if line.asks:
            if any(earlier.asks for earlier in block.body[:-1]):
                return True
            return block.asks and (begun or not (block.first.kind or answered))
        return begun and line.gap and not following.gap and not (block.first.kind or following.asks)

    def _is_numbered_choice(self, line: TextLine, below: Sequence[TextLine]) -> bool:
        """If so, it becomes one."""
        block = self._block
        if block is None or block.answer is not None:
            return False
        count = len(block.choices)
        if line.ticked is None:
            if line.asks or line.heading or line.place != count + 1:
                return False
            if not count and not (below and below[0].kind == "number" and below[0].place == 2):
                return False
            if count and block.choices[-1].kind != "choice":
                return False
            # Is "5." the fifth choice of question 4, or the next question?
            if count and line.shape == block.first.shape and block.first.place == count:
                after = below[0] if below else line
                if line.gap or after.place == 1 or not after.kind:
                    return False
        line.kind = "choice"
        return True

    def _is_numeric_answer(self, line: TextLine) -> bool:
        """Such as "1945." or "3 - 1", which does not continue the numbering."""
        block = self._block
        if not (block and block.first.kind in STARTS) or block.body or block.answer or line.asks:
            return False
        if line.label == block.first.label and (line.place or 0) < (block.first.place or 0) + 4:
            return False
        line.kind, line.text = "", line.whole
        return True

    def _takes_key(self, line: TextLine, below: Sequence[TextLine]) -> bool:
        """Gives the numbered lines below a heading such as "Answers" to the questions above."""
        if self.blocks and not line.asks and (heading := KEY_HEADING.fullmatch(line.whole[:2000])):
            numbered = heading["entries"] or any(
                o.place == 1 and o.kind != "letter" for o in below[:3]
            )
            while self._unanswered and self._unanswered[0].answer:
                self._unanswered.popleft()
            if (
                numbered
                and self._unanswered
                and (line.heading or line.kind in ("", "choices", "answer"))
            ):
                self._in_key, self._block = True, None
                self._answer_all(heading["entries"] or "")
                return True
        if line.gap and self._block and not self._has_key_heading and self._starts_key(line, below):
            self._in_key = True
            if line.place is None:  # a heading in a language that we do not know
                for block in self._unanswered:
                    block.evidence = "marked" if block.choices else "weak"
                return True
        if not self._in_key or line.place is None or line.kind == "letter":
            return False
        return self._answer_all(line.whole) or self._answer(line.place, line.text)

    def _starts_key(self, line: TextLine, below: Sequence[TextLine]) -> bool:
        """Whether the numbers start again, on lines that do not ask, while no answer is known."""
        first, *rest = [line, *below] if line.kind or not below else below
        if first.place != 1 or first.kind == "letter" or line.names_round:
            return False
        if any(other.asks for other in (line, *below)):
            return False
        waiting = self._unanswered
        if len(waiting) < 2 or any(b.answer or len(b.body) > len(b.choices) for b in waiting):
            return False
        if first is line and not waiting[0].body:
            return True
        numbers = [block.first.place for block in islice(waiting, 11)]
        is_open = most(block.choices or block.text.endswith("?") for block in waiting)
        return is_open and [entry.place for entry in (first, *rest)][:11] == numbers

    def _answer_all(self, text: str) -> bool:
        """As in "1-B, 2-A"."""
        entries = re.findall(r"\b(\d{1,4})\W{1,3}([A-Ha-h])\b", text)
        return len(entries) > 1 and all(self._answer(int(n), letter) for n, letter in entries)

    def _answer(self, number: int, text: str) -> bool:
        for skipped, block in enumerate(islice(self._unanswered, 20)):
            if block.first.place == number and not block.answer:
                if block.text and folded(text).startswith(folded(block.text)):
                    text = text[len(block.text) :].lstrip(" \t-–—:=")
                    if not text:
                        return False  # the questions once more, each above its answer
                block.answer, self.keyed = text, True
                for _ in range(skipped + 1):
                    self._unanswered.popleft()
                return True
            if number > 1 and (block.first.place or 0) > number:
                break
        return False


def _wraps(above: TextLine, line: TextLine) -> bool:
    unfinished = len(above.text) > 40 and (above.text[-1].isalpha() or above.text[-1] == ",")
    return unfinished and not line.kind and line.text[0].islower() and line.text[-1] in ".?:"


def _add(block: CardBlock, line: TextLine) -> None:
    if line.media and (block.answer or line.kind == "answer"):  # it would give the answer away
        block.after.append(TextLine(line.number, [], line.media[0]))
    else:
        block.media += line.media
    if not line.text and line.kind != "answer":
        return
    explains = line.place and any(choice.place == line.place for choice in block.choices)
    if line.kind == "answer" and not block.answer:
        block.answer = line.text.partition("\t")[0]
    elif line.kind in (*_ASIDES, "wrong", "wrongs", "choices"):
        block.parts.append((line.label, line.text))
    elif block.answer == "":
        block.answer = line.whole if line.kind == "letter" else line.text
    elif block.answer and (line.kind not in ("letter", "choice") or line.hidden or explains):
        block.after.append(line)
    elif not (block.body or line.hidden) and (line.code or _wraps(block.question[-1], line)):
        block.question.append(line)
    elif len(block.body) < MAX_COLUMNS:
        block.body.append(line)
    else:
        block.after.append(line)
