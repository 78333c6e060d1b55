"""Where a card takes several lines: finds the block that repeats, and makes each one a row."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean, median_low

from partytable.decks.formats import labels, limits
from partytable.decks.formats.lines import Line
from partytable.decks.formats.rows import commonest, folded, most
from partytable.decks.formats.titles import KEY_HEADING, ROUND_HEADING

STARTS = ("question", "number")
_ASIDES = ("fact", "round", "points", "seconds", "picture", "sound", "type", "-")


@dataclass(eq=False)
class Block:
    """A question's first line, and all the lines down to the next."""

    first: Line
    heading: str
    body: list[Line] = field(default_factory=list)

    def having(self, *kinds: str) -> list[Line]:
        return [line for line in self.body if line.kind in kinds]


class Blocks:
    """Deals each line to a block, to the headings, or to ``stray``."""

    def __init__(self, raw: Iterable[Line], size: int) -> None:
        """``size`` is the number of lines to a card, if the host has said, and nothing shows."""
        self.lines = _pictures_moved_down(labels.read(raw))
        self.blocks: list[Block] = []
        self.stray: list[Line] = []
        self.is_guess = False
        shapes = defaultdict(list)
        for line in self.lines:
            if line.kind in ("bullet", *STARTS) or line.heading or line.look():
                shapes[line.shape].append(line.asks or line.kind == "question")
        asking = max(map(sum, shapes.values()), default=0)
        self._openers = {s for s, asks in shapes.items() if most(asks) and sum(asks) * 4 > asking}
        # Flash cards may have their fronts as headings, with nothing else that starts a card.
        others = sum(x.asks or x.kind == "question" for x in self.lines if not x.heading)
        self._openers |= {s for s, asks in shapes.items() if s[2] and len(asks) > 4 + 4 * others}
        for heading, section in self._sections():
            self._deal(section, heading, _unlabelled_starts(section))
        if not self.blocks and len(self.lines) > 3:
            self.stray, self.is_guess = [], True
            self._deal(self.lines, "", set(_likely_starts(self.lines, size)))
        self._find_headings()
        self._apply_keys()
        for block in self.blocks:  # further questions may follow a key
            block.heading *= not KEY_HEADING.fullmatch(block.heading)

    def _sections(self) -> Iterator[tuple[str, list[Line]]]:
        heading, section = "", list[Line]()
        for line, below in pairwise([*self.lines, Line(0, [])]):
            leads = below.kind in STARTS or below.asks or bool(below.heading)
            opens = line.kind in STARTS or line.shape in self._openers
            if line.kind == "answer" and line.text:
                is_heading = False
            elif KEY_HEADING.fullmatch(line.whole[:200]):
                is_heading = bool(line.heading) or below.kind not in ("choice", "bullet")
            elif line.heading and line.kind in ("", "number"):
                is_heading = leads or not (opens or below.kind in ("choice", "answer"))
            else:
                is_heading = bool(ROUND_HEADING.fullmatch(line.whole)) and (leads or not below.kind)
            if is_heading and not (line.asks or line.code or line.hidden):
                yield heading, section
                in_key = KEY_HEADING.fullmatch(heading) and not below.asks  # a round of the key
                heading, section = heading if in_key else line.whole.strip(":"), []
            else:
                section.append(line)
        yield heading, section

    def _deal(self, lines: Sequence[Line], heading: str, starts: set[int]) -> None:
        block, above = None, list[Line]()
        leading = {line.kind for line in self.lines[:3] if line.kind in _ASIDES}
        for at, (line, below) in enumerate(pairwise([*lines, Line(0, [])])):
            is_key = KEY_HEADING.fullmatch(heading) and not (
                line.asks or (block and block.first.place)
            )
            if line.kind in leading and self.lines[0].kind not in STARTS:
                above.append(line)  # this file writes such a label above its question
            elif block and not (block.first.text or block.body or line.kind):
                block.first.text, block.first.spans = line.text, line.spans  # below a bare number
                block.first.media += line.media
            elif at in starts or is_key or self._opens(line, block, below):
                block = Block(line, heading, above)
                self.blocks.append(block)
                above = []
            else:
                (block.body if block and len(block.body) < limits.COLUMNS else self.stray).append(
                    line
                )
        self.stray += above

    def _opens(self, line: Line, block: Block | None, below: Line) -> bool:
        if line.kind == "question" or (line.kind == "answer" and line.place and not line.hidden):
            return line.kind == "question" or not block or block.first.place != line.place
        if line.code or (line.hidden and block) or line.kind not in ("", "bullet", "number"):
            return False
        if line.kind == "number":  # below a heading that asks, it starts a list
            return not (block and block.first.heading > line.heading and not line.asks)
        if line.shape in self._openers:
            return not (block and block.first.kind in STARTS and not block.body)
        answered = not block or any(answer.text for answer in block.having("answer"))
        if line.kind or not (answered or (block and block.having("choice", "bullet"))):
            return False
        if below.kind == "choice":
            return below.place < 2
        return answered if below.kind == "answer" or below.hidden else line.asks

    def _find_headings(self) -> None:
        """A few words that no card needs, right above a question, name a round."""
        usual = median_low([_size(block.body) for block in self.blocks] or [0])
        kept: list[Block] = []
        heading = section = ""
        above = self.stray[-1:] if self.stray and self.blocks else []
        for block in self.blocks:
            if block.heading != section:
                heading = section = block.heading
            if above and above[-1].number < block.first.number and _is_title(above[-1]):
                line = above[-1]
                set_off = line.gap or line.look() or block.first.place == 1
                if not kept:
                    heading = heading or self.stray.pop().text
                elif set_off and (
                    _size(above) > usual or any(x.kind and x.text for x in above[-2:])
                ):
                    heading = above.pop().text
            block.heading, above = heading, block.body
            kept.append(block)

    def _apply_keys(self) -> None:
        """Gives a list of answers to the oldest unanswered questions that it has numbers for."""
        waiting: deque[dict[int, Block]] = deque(maxlen=50)
        used: set[Block] = set()
        for run in _runs(self.blocks):
            entries = {block.first.place or at: block for at, block in enumerate(run, 1)}
            named = bool(KEY_HEADING.fullmatch(run[0].heading)) or run[0].first.kind == "answer"
            bare = not any(block.first.asks or block.body for block in run)
            # Only a numbered key under its own heading may have gaps.
            least = 0.6 if named and run[-1].first.place else 1
            fits = (
                q for q in waiting if len(q.keys() & entries) >= least * len(q.keys() | entries)
            )
            asked = next(fits, None) if named or bare else None
            if asked and (
                named or most(b.body or b.first.text[-1:] == "?" for b in asked.values())
            ):
                waiting.remove(asked)
                for place in entries.keys() & asked.keys():
                    _answer(asked[place], entries[place], named or not run[0].heading)
                    used.add(entries[place])
            elif named and bare and not waiting:  # all were answered already
                self.stray += [block.first for block in run]
                used.update(run)
            elif not most(block.having("answer") for block in run):
                waiting.append(entries)
        self.blocks = [block for block in self.blocks if block not in used]


def _answer(block: Block, entry: Block, is_sure: bool) -> None:
    line, question = entry.first, block.first.text
    if question and folded(line.text).startswith(folded(question)):  # it repeats the question
        line.text = line.text[len(question) :].lstrip(" \t-–—:=")
    if line.text:
        line.kind, line.label = "answer", "Answer" if is_sure else ""
        entry.body.insert(0, line)
        block.body += entry.body
    else:
        block.body = entry.body


def _runs(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """Cut wherever the numbers start again, or a key begins."""
    run: list[Block] = []
    for block in blocks:
        if run and (
            0 < block.first.place < run[-1].first.place
            or (
                block.heading != run[-1].heading
                and KEY_HEADING.fullmatch(block.heading)
                and not KEY_HEADING.fullmatch(run[-1].heading)
            )
        ):
            yield run
            run = []
        run.append(block)
    yield from [run] * bool(run)


def _size(lines: Sequence[Line]) -> int:
    return sum(not line.code for line in lines)


def _is_title(line: Line) -> bool:
    is_short = 0 < len(line.text.split()) < 7 and line.text[-1] not in ".!,;)"
    is_short = is_short and not line.text[0].islower()
    return is_short and not (line.kind or line.asks or line.code or line.hidden)


def _unlabelled_starts(lines: Sequence[Line]) -> set[int]:
    """Where no label helps: the feature that cuts the lines into the most blocks of one size."""
    if any(line.kind in (*STARTS, "choice", "answer") for line in lines):
        return set()
    if most((line.asks or line.styled_end() for line in lines), 0.55):
        return set(range(len(lines)))  # each has its answer beside it
    features: dict[object, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        for feature in (line.asks and "asks", (line.gap or not at) and "gap", line.shape):
            features[feature].append(at)

    def blocks(starts: list[int]) -> list[range]:
        """The even ones. A question needs no mark where a block has room for several."""
        spans = [range(*ends) for ends in pairwise([*starts, len(lines)])]
        size = commonest((len(span) for span in spans if len(span) > 1), len(lines) + 1)
        spans = [span for span in spans if len(span) % size == 0 and len(span) < 4 * size]
        even = [range(at, at + size) for span in spans for at in span[::size]]
        return [span for span in even if not any(lines[at].asks for at in span[1:-1] or span[1:])]

    def merit(starts: list[int]) -> tuple[int, int]:
        even = blocks(starts)
        return sum(map(len, even)), sum(lines[span[0]].asks for span in even)

    asking = features.pop("asks", [])
    features.pop(False, None)
    rivals = [starts for starts in features.values() if len(starts) > 1 and len(blocks(starts)) > 1]
    best = max([asking, *rivals], key=merit)
    if merit(best)[0] < (0.6 if asking else 0.85) * len(lines):
        return set(asking)
    inner = [span[0] for span in blocks(best) if span[0] in best or _fills(lines, span)]
    return {*best, *inner, *asking} if best is asking else {*best, *inner}


def _fills(lines: Sequence[Line], span: range) -> bool:
    """Beyond the last question mark stand farewells, so there only a sentence is trusted."""
    return lines[span[0]].text.count(" ") > 3 or any(x.asks for x in lines[span[0] : span[0] + 30])


def _likely_starts(lines: Sequence[Line], size: int) -> range:
    """Blocks of equal size down to the last line, of which the first lines are the longest."""
    sizes = [size] if size else range(2, min(10, len(lines) // 2 + 1))
    rivals = [range(len(lines) % size, len(lines), size) for size in sizes]
    lengths = [fmean([len(lines[at].whole) for at in starts] or [0]) for starts in rivals]
    return next(
        x for x, length in zip(rivals, lengths, strict=True) if length >= 0.9 * max(lengths)
    )


def _pictures_moved_down(lines: list[Line]) -> list[Line]:
    """A picture belongs to the question above it, unless the file puts each above its question."""
    starts = [line.asks or line.kind in STARTS for line in lines] + [False]
    alone = [at for at, line in enumerate(lines) if not line.whole]
    if not alone or starts[alone[0] - 1] or not all(starts[at + 1] for at in alone):
        return lines
    for at in alone:
        lines[at + 1].media += lines[at].media
    return [line for line in lines if line.whole]
