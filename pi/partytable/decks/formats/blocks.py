"""Where a card takes several lines: deals each line to a block, a heading or the strays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from partytable.decks.formats import keys, limits, starts
from partytable.decks.formats.lines import STARTS, Block, Line
from partytable.decks.formats.titles import KEY_HEADING, ROUND_HEADING

_ASIDES = ("fact", "round", "points", "seconds", "picture", "sound", "type", "-")
_END = Line(0, [])


class Blocks:
    def __init__(self, labelled: list[Line], size: int) -> None:
        """``size`` is the number of lines to a card, if the host has said, and nothing shows."""
        self._lines = lines = _pictures_moved_down(labelled)
        self._openers = starts.opening_shapes(lines)
        self._answer_labels = sum(line.kind == "answer" for line in lines)
        self._lists_lead = starts.lists_lead(lines, self._openers)
        self.blocks: list[Block] = []
        self.stray: list[Line] = []
        for (heading, section), (below, key) in pairwise([*self._sections(), ("", [])]):
            is_list = KEY_HEADING.fullmatch(below) and len(key) == len(section)  # a line each
            is_list = is_list and not any(line.kind in STARTS for line in section)
            found = set(range(len(section))) if is_list else starts.by_feature(section)
            self._deal(section, heading, found)
        self.is_guess = not self.blocks and len(lines) > 3
        if self.is_guess:
            self.stray = []
            self._deal(lines, "", starts.by_length(lines, size))
        self._find_plain_headings()
        self.blocks = keys.apply(self.blocks, self.stray)

    def _sections(self) -> Iterator[tuple[str, list[Line]]]:
        heading, section = "", list[Line]()
        for line, below in pairwise([*self._lines, _END]):
            if self._is_heading(line, below):
                yield heading, section
                is_round_of_key = KEY_HEADING.fullmatch(heading) and not below.asks
                heading, section = heading if is_round_of_key else line.whole.strip(":"), []
            else:
                section.append(line)
        yield heading, section

    def _is_heading(self, line: Line, below: Line) -> bool:
        is_part = line.kind in ("answer", "choice", "bullet") and line.text
        if line.asks or line.code or line.hidden or is_part:
            return False
        if line.kind == "answer" and below.place == 1 and self._answer_labels == 1:
            line.whole = "Answers"  # a lone label above a list that counts from 1 heads the key
        if KEY_HEADING.fullmatch(line.whole[:200]):  # "Answers:" may stand above the choices too
            return bool(line.heading) or below.kind not in ("choice", "bullet")
        counts_anew = line.kind == "number" and line.label != below.label and below.place == 1
        if counts_anew and (below.asks or line.label[:1].isalpha()):
            return below.kind in STARTS  # "Quiz 2: Rivers", above a list that counts anew
        leads = below.kind in STARTS or below.asks or bool(below.heading)
        if line.heading and line.kind in ("", "number"):
            if line.shape in self._openers and not ROUND_HEADING.fullmatch(line.whole):
                return below.kind in STARTS or bool(below.heading)
            return leads or not (line.kind or below.kind in ("choice", "answer"))
        return bool(ROUND_HEADING.fullmatch(line.whole)) and (leads or not below.kind)

    def _deal(self, lines: Sequence[Line], heading: str, known_starts: set[int]) -> None:
        # A file may write a label such as "Category:" above each question.
        top = [] if lines and self._lines[0].kind in STARTS else self._lines[:3]
        leading = {line.kind for line in top if line.kind in _ASIDES}
        in_key = KEY_HEADING.fullmatch(heading)
        block, above = None, list[Line]()
        for at, (line, below) in enumerate(pairwise([*lines, _END])):
            if in_key and block and not block.first.asks and _starts_round(line, below):
                heading, in_key = "", None
            is_entry = in_key and not line.asks and not (block and block.first.place)
            if block and _repeats_label(line, block.first):
                continue
            if line.kind in leading:
                above.append(line)
            elif block and not (block.first.text or block.body or line.kind):
                block.first.text, block.first.spans = line.text, line.spans  # below a bare number
                block.first.media += line.media
            elif (
                (at in known_starts and not line.code)
                or (is_entry and line.kind != "choice")
                or self._opens(line, block, below)
            ):
                is_plain = not (line.kind or line.shape in self._openers or in_key)
                lead = _lead_in(block.body if block else self.stray, line) if is_plain else []
                first, *rest = *lead, line
                block, above = Block(first, heading, [*above, *rest]), []
                self.blocks.append(block)
            elif block and len(block.body) < limits.COLUMNS:
                block.body.append(line)
            else:
                self.stray.append(line)
        self.stray += above

    def _opens(self, line: Line, block: Block | None, below: Line) -> bool:
        if line.kind == "question":
            return True
        if line.code or (line.hidden and block):
            return False
        if line.kind == "answer" and line.place:  # unless it is this block's, it is in a key
            return not block or block.first.place != line.place
        if line.kind == "number":
            return not (block and self._is_within(line, block.first))
        if line.kind in ("", "bullet") and line.shape in self._openers:
            if block and starts.goes_on([block.first, *block.body][-1], line):
                return is_title(block.first) and not (block.body or block.first.text.endswith(":"))
            return not block or block.first.kind not in STARTS or bool(block.body)
        # A plain line opens a block only after a whole card.
        is_answered = not block or _is_answered(block)
        if line.kind or not (is_answered or (block and _has_list(block, line))):
            return False
        if below.kind == "choice" or (below.kind == "bullet" and self._lists_lead):
            return below.place < 2
        return is_answered if below.kind == "answer" or below.hidden else line.asks

    def _is_within(self, numbered: Line, first: Line) -> bool:
        """Whether it is of a list below a question, which is a heading or is indented less."""
        is_deeper = first.heading > numbered.heading or (
            first.kind in STARTS and first.indent < numbered.indent
        )
        is_next = first.place and numbered.place == first.place + 1 > 2 and not first.heading
        is_sure = first.heading and first.shape in self._openers
        return bool(is_deeper and not is_next and (is_sure or not numbered.asks))

    def _find_plain_headings(self) -> None:
        """A few words that no card needs, right above a question, name a round."""
        usual = median_low([_size(block.body) for block in self.blocks] or [0])
        heading = section = ""
        above, in_key = self.stray, None
        counts = Counter(line.whole for line in self._lines)  # one that repeats is a label
        for block in self.blocks:
            if block.heading != section:
                heading = section = block.heading
                in_key = KEY_HEADING.fullmatch(section)
            words = 12 if block.first.place == 1 and above is not self.stray else 6
            is_above = above and above[-1].number < block.first.number
            if is_above and is_title(line := above[-1], words) and counts[line.whole] < 4:
                is_marked = line.look() or block.first.place == 1
                is_spare = _size(above) > usual or any(x.kind and x.text for x in above[-2:])
                if above is self.stray:
                    heading = heading or above.pop().text
                elif is_spare and (is_marked or (line.gap and heading)):
                    heading = above.pop().text
                elif is_spare and line.gap:  # below cards without a round, a gap alone shows none
                    self.stray.append(above.pop())
            is_entry = in_key and not block.first.asks
            block.heading, above = section if is_entry else heading, block.body


def _starts_round(line: Line, below: Line) -> bool:
    is_first = line.place == 1 or below.asks or below.kind == "choice"
    return line.kind in STARTS and line.asks and is_first


def _repeats_label(line: Line, first: Line) -> bool:
    """As "Question 3" does in "Question 3 Answer: B"."""
    return not line.text and 0 < line.place == first.place and line.kind == first.kind


def _has_list(block: Block, below: Line) -> bool:
    """Between two questions that have no label, choices need none either."""
    is_plain = block.first.asks and below.asks and not block.first.kind and _size(block.body) > 2
    return is_plain or bool(block.having("choice", "bullet"))


def _is_answered(block: Block) -> bool:
    """By a spoiler, or by a label with its text beside or below it."""
    said = (line for line in block.having("answer") if line.text or line is not block.body[-1])
    return any(said) or any(line.hidden for line in block.body)


def _lead_in(above: list[Line], question: Line) -> list[Line]:
    """Takes from ``above`` the sentences with which the question's paragraph starts."""
    below = question
    for count, line in enumerate(reversed([*above[-20:], question])):
        if count and (line.kind or line.hidden or is_title(line) or line.last + 1 != below.number):
            break
        below = line
        if line.gap or line.number == 1:
            return [above.pop() for _ in range(count)][::-1]
    return []


def _size(lines: Sequence[Line]) -> int:
    return sum(not line.code for line in lines)


def is_title(line: Line, words: int = 6) -> bool:
    if line.kind or line.asks or line.code or line.hidden or line.media or not line.text:
        return False
    is_short = line.text.count(" ") < words
    endings = ".,;)" if line.look() else ".!,;)"
    return is_short and line.text[-1] not in endings and not line.text[0].islower()


def _pictures_moved_down(lines: list[Line]) -> list[Line]:
    """A picture belongs to the question above it, unless the file puts each above its question."""
    is_start = [line.asks or line.kind in STARTS for line in lines] + [False]
    alone = [at for at, line in enumerate(lines) if not line.whole]
    if not alone or is_start[alone[0] - 1] or not all(is_start[at + 1] for at in alone):
        return lines
    if any(at and lines[at + 1].gap and not lines[at].gap for at in alone):
        return lines
    for at in alone:
        lines[at + 1].media += lines[at].media
    return [line for line in lines if line.whole]
