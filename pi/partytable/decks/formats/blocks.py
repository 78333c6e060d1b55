"""Where a card takes several lines: finds the block that repeats, and deals the lines out."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Literal

from partytable.decks.formats.lines import TextLine, labelled
from partytable.decks.formats.rows import (
    MAX_CARDS,
    MAX_COLUMNS,
    TOO_MANY,
    Unclear,
    folded,
    most,
)
from partytable.decks.formats.titles import ANSWER

KEY_HEADING = re.compile(
    rf"(?i)\W*(?:[^?.:]{{0,30}}\W)?(?:(?:{ANSWER})(?:s| key| sheet)|solutions|lösungen"
    r"|antworten|respuestas|réponses|ответы|תשובות)\b"
    r"(?:[^?.:]{0,30}?\W*|\W+(?P<entries>1\W+[A-Ha-h]\W+2.*))"
)
LISTED = ("letter", "bullet", "choice")
STARTS = ("question", "number")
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


def _shape(line: TextLine) -> tuple[object, ...]:
    styled = not line.kind and not line.heading and line.look()
    return line.kind, line.label, line.indent, line.heading, styled or None


def prepare(raw: Iterable[TextLine]) -> list[TextLine]:
    """The lines that hold something, with their labels read."""
    lines: list[TextLine] = []
    gap = False
    for line in raw:
        if line.text or line.media:
            line.gap = gap
            lines += labelled(line)
        gap = not (line.text or line.media)
    for at, line in enumerate(lines):
        if line.text[:2] == "A " and not (line.kind or line.code):
            _read_bare_letters(lines[at : at + 8])
        if line.kind == "answer" and line.place and at + 1 < len(lines):
            below = lines[at + 1]
            if line.gap and line.label.upper() == "A":
                break  # a key: A1, A2
            if below.kind == "answer" and below.place == line.place + 1 and not below.gap:
                line.kind = below.kind = "letter"  # Answer 1, Answer 2
            elif at and lines[at - 1].kind == "letter" and lines[at - 1].label == line.label:
                line.kind = "letter"
    for at, line in enumerate(lines):
        if line.kind == "letter":
            _settle_letter(line, lines[max(0, at - 4) : at], lines[at + 1 : at + 5])
    _mark_by_period(lines)
    return _pictures_moved_down(lines)


def _mark_by_period(lines: Sequence[TextLine]) -> None:
    """If every card takes as many lines, a question needs no question mark."""
    asking = [at for at, line in enumerate(lines) if line.asks]
    steps = Counter(after - before for before, after in pairwise(asking))
    period = max(steps, key=steps.__getitem__, default=0)
    if period < 2 or steps[period] < 2 or any(step % period or step > 4 * period for step in steps):
        return
    # Beyond the outer question marks, only one more card is taken on trust.
    first = 0 if asking[0] == period else asking[0]
    last = len(lines) if len(lines) == asking[-1] + 2 * period else asking[-1]
    for line in lines[first:last:period]:
        line.asks |= not any((line.kind, line.heading, line.code, lines[asking[0]].kind))


def _pictures_moved_down(lines: list[TextLine]) -> list[TextLine]:
    """A picture belongs to the question above it, unless the file puts each above its question."""
    starts = [line.asks or line.kind in STARTS for line in lines] + [False]
    alone = [at for at, line in enumerate(lines) if not line.whole]
    if not alone or starts[alone[0] - 1] or not all(starts[at + 1] for at in alone):
        return lines
    for at in alone:
        lines[at + 1].media += lines[at].media
    return [line for line in lines if line.whole]


def _read_bare_letters(lines: Sequence[TextLine]) -> None:
    """As in "A Corn", "B Olive"."""
    run = 0
    while run < len(lines) and lines[run].text[:2] == f"{'ABCDEFGH'[run]} ":
        run += 1
    for place, line in enumerate(lines[:run] if run > 1 else (), 1):
        line.kind, line.place, line.text = "letter", place, line.text[2:].strip()


def _settle_letter(line: TextLine, above: Sequence[TextLine], below: Sequence[TextLine]) -> None:
    """A letter without a neighbour labels no choice: "A:" is the answer, and "C." an initial."""
    after = next((other for other in below if other.kind or other.asks), None)
    before = next((other for other in reversed(above) if other.kind), None)
    if after and after.kind == "letter" and (after.place or 0) > (line.place or 0):
        return
    if before and before.kind == "letter" and (before.place or 0) < (line.place or 0):
        return
    names_a_choice = before and before.kind == "letter" and line.label != ":"
    if line.place == 1 and line.text[1:3] != ". " and not names_a_choice:
        line.kind = "answer"
    else:
        line.kind, line.text = "", line.whole.lstrip("*-• ")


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
        self._has_key_heading = any(KEY_HEADING.fullmatch(line.whole[:200]) for line in lines)
        shapes = Counter(map(_shape, lines))
        asking = Counter(_shape(line) for line in lines if line.asks)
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
            self._heading, self._block = line.whole.strip(":"), None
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
            following.kind in STARTS or following.asks or _shape(following) in self._openers
        )
        if line.names_round:
            return bool(starts or line.heading or (following and not following.kind))
        if line.heading:
            if following and (
                following.kind in ("answer", "letter") or following.ticked is not None
            ):
                return False
            return bool(starts) if line.kind else _shape(line) not in self._openers or bool(starts)
        block = self._block
        titled = (
            line.text
            and not line.kind
            and line.text.count(" ") < 6
            and line.text[-1:] not in ".!,;)"
        )
        if not (titled and starts and following):
            return False
        if _shape(line) in self._openers:
            return _shape(following) == _shape(line)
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
        opener = _shape(line) in self._openers
        if block is None:
            return line.asks or answered or opener
        begun = bool(block.body or block.answer)
        alike = _shape(line) == _shape(block.first)
        if opener and (line.asks or alike):
            return begun or alike
        if block.answer == "" or line.kind:
            return False
        if (
            alike
            and len(block.body) == 1
            and line.look() != following.look() == block.body[0].look()
        ):
            return True  # plain questions and styled answers take turns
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
            if count and _shape(line) == _shape(block.first) and block.first.place == count:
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
        if line.place == 1 and line.gap and self._block and not self._has_key_heading:
            bare = [not (block.body or block.answer) for block in self._unanswered]
            self._in_key = len(bare) > 1 and all(bare) and not any(o.asks for o in (line, *below))
        if not self._in_key or line.place is None or line.kind == "letter":
            return False
        return self._answer_all(line.whole) or self._answer(line.place, line.text)

    def _answer_all(self, text: str) -> bool:
        """As in "1-B, 2-A"."""
        entries = re.findall(r"\b(\d{1,4})\W{1,3}([A-Ha-h])\b", text)
        return len(entries) > 1 and all(self._answer(int(n), letter) for n, letter in entries)

    def _answer(self, number: int, text: str) -> bool:
        for skipped, block in enumerate(islice(self._unanswered, 20)):
            if block.first.place == number and not block.answer:
                if block.text and folded(text).startswith(folded(block.text)):
                    return False  # the questions once more, now with their answers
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
    if line.kind == "answer" and not block.answer:
        block.answer = line.text.partition("\t")[0]
    elif line.kind in (*_ASIDES, "wrong", "wrongs", "choices"):
        block.parts.append((line.label, line.text))
    elif block.answer == "":
        block.answer = line.whole if line.kind == "letter" else line.text
    elif block.answer and (line.kind not in ("letter", "choice") or line.hidden):
        block.after.append(line)
    elif not (block.body or line.hidden) and (line.code or _wraps(block.question[-1], line)):
        block.question.append(line)
    elif len(block.body) < MAX_COLUMNS:
        block.body.append(line)
    else:
        block.after.append(line)


def are_labelled(lines: Sequence[TextLine]) -> bool:
    """Whether labels such as "Answer:" and "b)" show that these lines make blocks."""
    kinds = ("question", "answer", "letter")
    return most(
        (line.kind in kinds or line.hidden or line.ticked is not None for line in lines), 0.2
    )
