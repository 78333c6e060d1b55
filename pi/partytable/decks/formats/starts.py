"""Where the cards of a text start, when no label says so."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from partytable.decks.formats.answers import pointers
from partytable.decks.formats.lines import STARTS, Block, Line
from partytable.decks.formats.rows import NO_CLEAR_ANSWER, PLAIN, commonest, most
from partytable.decks.formats.titles import ROUND_HEADING
from partytable.text import Text


def opening_shapes(lines: Sequence[Line]) -> set[object]:
    """Those that the questions have: a kind of bullet, a level of heading, or a style."""
    alike = defaultdict(list)
    for line in lines:
        if line.kind in ("bullet", *STARTS) or line.heading or line.look():
            alike[line.shape].append(line)
    asking = {shape: sum(map(_is_question, group)) for shape, group in alike.items()}
    most_asking = max(asking.values(), default=0)
    below_headings = sum(_is_question(x) or x.hidden for x in lines if not x.heading)
    return {
        shape
        for shape, group in alike.items()
        if (asking[shape] * 2 > len(group) and asking[shape] * 4 > most_asking)
        # Flash cards may have their fronts as headings, with nothing else that starts a card.
        or (group[0].heading and len(group) > 4 + 3 * below_headings)
    }


def lists_lead(lines: Sequence[Line], openers: set[object]) -> bool:
    """Whether lists of bullets are all that shows the cards, so that each follows a question."""
    lists = sum(below.kind == "bullet" and not line.kind for line, below in pairwise(lines))
    return lists > 2 + 2 * sum(line.kind in STARTS or line.shape in openers for line in lines)


def _is_question(line: Line) -> bool:
    return line.asks or line.kind == "question"


def by_feature(lines: Sequence[Line]) -> set[int]:
    """By a question mark, a gap, a key or a shape: whichever gives most blocks of one size."""
    if most((line.kind in (*STARTS, "choice", "answer") for line in lines), 0.02):
        return set()
    has_more = ((line.asks and not line.text.endswith("?")) or line.styled_end() for line in lines)
    if most(has_more, 0.55):
        return set(range(len(lines)))  # each has its answer beside it
    asking = [at for at, line in enumerate(lines) if line.asks]
    paragraphs = [at for at, line in enumerate(lines) if line.gap or not at]
    by_shape = defaultdict(list)
    for at, line in enumerate(lines):
        by_shape[line.shape].append(at)
    # Where a style sets the questions off from their answers, nothing else need be guessed.
    styled = {at for at in asking[:-1] if PLAIN != lines[at].look() != lines[at + 1].look()}
    shape = commonest((lines[at].shape for at in styled), ())
    if len(asking) > 4 and most((at in styled and lines[at].shape == shape for at in asking), 0.7):
        runs = (at for at in by_shape[shape] if not (at and goes_on(lines[at - 1], lines[at])))
        return {*runs, *asking}
    keyed = [0, *(at for at, line in enumerate(lines[:-1], 1) if pointers(line.text))]
    features = paragraphs, keyed, *by_shape.values()
    rivals = [(starts, _even_blocks(lines, starts)) for starts in features]
    rivals = [(starts, blocks) for starts, blocks in rivals if len(starts) > 1 and len(blocks) > 1]
    starts, blocks = max(
        [(asking, _even_blocks(lines, asking)), *rivals],
        key=lambda rival: sum(len(block) * (2 + lines[block[0]].asks) for block in rival[1]),
    )
    if sum(map(len, blocks)) < (0.6 if asking else 0.85) * len(lines):
        return set(asking)
    if most((lines[at].gap for at in asking), 0.7):  # then no card starts in mid-paragraph or list
        shape = lines[asking[0]].shape
        alike = (block for block in blocks if lines[block[0]].shape == shape)
        blocks = [block for block in alike if lines[block[0]].gap or lines[block[1]].shape != shape]
    # Beyond the last question mark stand farewells, so there only a sentence is trusted.
    last = max(asking, default=0)
    return {*starts, *(at for at, *_ in blocks if at < last or lines[at].text.count(" ") > 3)}


def faults(blocks: Sequence[Block], stray: Sequence[Line]) -> Iterator[tuple[Block, Text]]:
    """The blocks that may be two cards, or part of one, or none.

    A first line without a label may lack one of three signs, as far as the file has them: a
    question mark, a block of the usual size, and a whole card above it.
    """
    usual = commonest((len(block.body) for block in blocks), 0)
    is_even = most((len(block.body) == usual for block in blocks), 0.7)
    shape = commonest((block.first.shape for block in blocks), ())
    all_ask = most((block.first.asks for block in blocks), 0.7)
    spare = [*stray, *(x.body[-1] for x in blocks if is_even and len(x.body) > usual)]
    sentences = {line.last for line in spare if not line.kind and line.text.count(" ") > 3}
    # A sentence such as "Choose one answer" may stand in most cards, and starts none.
    within = Counter(x.text for block in blocks for x in block.body if x.text.count(" ") > 3)
    for above, block in zip([None, *blocks], blocks, strict=False):
        first = block.first
        lacks = (
            all_ask and not any(line.asks for line in (first, *block.body)),
            is_even and len(block.body) != usual,
            not above or (is_even and len(above.body) < usual and not first.gap),
        )
        is_usual = first.shape == shape
        is_vouched = block.having("choice") or (is_usual and block.having("answer"))
        is_odd = sum(lacks) > 1 and not is_vouched
        is_heading = lacks[0] and ROUND_HEADING.fullmatch(first.whole)
        is_instruction = within[first.text] > 2 + len(blocks) / 4
        is_cut = is_instruction or (above and first.number - 1 in sentences)
        is_labelled = first.kind or first.heading
        is_sure = first.kind == "question" or (is_usual and (is_labelled or first.look()))
        if (is_odd and not is_sure) or ((is_heading or is_cut) and not is_labelled):
            yield block, Text("cannot tell where its question starts")
        is_list = len({(line.kind, line.place, line.code) for line in block.body}) == 1
        if is_even and is_list and len(block.body) >= 2 * usual > 4:
            yield block, NO_CLEAR_ANSWER


def goes_on(above: Line, line: Line) -> bool:
    """Whether both are lines of one question, whose style its answer lacks."""
    is_alike = bool(line.look()) and line.shape == above.shape and not (line.kind or line.heading)
    return is_alike and not (line.gap or line.asks)


def _even_blocks(lines: Sequence[Line], starts: Sequence[int]) -> list[range]:
    """Those of the usual size that ask only at the top. A longer one may be several."""
    blocks = [range(*ends) for ends in pairwise([*starts, len(lines)])]
    size = commonest((len(block) for block in blocks if len(block) > 1), len(lines) + 1)
    blocks = [block for block in blocks if len(block) % size == 0]
    even = [range(at, at + size) for block in blocks for at in block[::size]]
    return [block for block in even if not any(lines[at].asks for at in block[1:-1] or block[1:])]


def by_length(lines: Sequence[Line], size: int) -> set[int]:
    """A guess: blocks of one size down to the last line, whose first lines are the longest."""
    sizes = [size] if size else range(2, min(10, len(lines) // 2 + 1))
    rivals = [range(len(lines) % size, len(lines), size) for size in sizes]
    lengths = [fmean([len(lines[at].whole) for at in starts] or [0]) for starts in rivals]
    return next({*rivals[at]} for at, length in enumerate(lengths) if length >= 0.9 * max(lengths))
