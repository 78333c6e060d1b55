"""An answer key is a further list of blocks, whose lines go to the questions with their numbers.

One slip could shift every later answer, so what can be paired in two ways is not paired at all.
"""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import lru_cache

from partytable.decks.formats.lines import Block, Line
from partytable.decks.formats.rows import most
from partytable.decks.formats.titles import KEY_HEADING
from partytable.text.words import normalised

Run = list[Block]
"""A round's questions, or their key."""
_normalised = lru_cache(maxsize=1024)(normalised)  # each round is compared with many others


def apply(blocks: Sequence[Block], stray: list[Line]) -> list[Block]:
    """The blocks that are no key's. Entries that answer no question join ``stray``."""
    used: set[Block] = set()
    for asked, key in _rounds_and_keys(list(_runs(blocks))):
        pairs = _pairs(key, asked)
        # Under a heading of its own that we do not know, the list may hold hints.
        is_sure = _is_named(key) or key[0].heading in ("", *(x.heading for x in asked))
        for entry in key:
            if entry in pairs:
                _answer(pairs[entry], entry, stray, is_sure)
            elif entry.first.asks:
                continue  # further questions may follow a key
            else:
                stray += [entry.first, *entry.body]
            used.add(entry)
    for block in filter(_is_under_key, blocks):
        block.heading = ""
    return [block for block in blocks if block not in used]


def _rounds_and_keys(runs: list[Run]) -> list[tuple[Run, Run]]:
    """Keys go to the rounds that they fit, in order. A key's round is empty if none is sure."""
    if runs and _is_under_key(runs[0][0]) and not any(block.first.asks for block in runs[0]):
        runs.append(runs.pop(0))  # a key may stand at the top
    are_keys = [_is_named(run) or _is_bare(run) for run in runs]
    are_several = sum(are_keys) > 1
    waiting: deque[Run] = deque(maxlen=50)
    found: list[tuple[list[Run], Run]] = []
    for at, run in enumerate(runs):
        fitting = [asked for asked in waiting if are_keys[at] and _fits(run, asked)]
        if are_several and sum(are_keys[max(0, at - 1) : at + 2]) == 1:
            fitting = fitting[-1:]  # each key stands below its own round
        fitting = [asked for asked in waiting if _repeats(run, asked)][:1] or fitting
        if fitting:
            waiting.remove(fitting[0])
        if fitting or (_is_named(run) and _is_bare(run)) or _are_letters(run):
            found.append((fitting, run))
        elif not most(block.having("answer") for block in run):
            waiting.append(run)
    lacks_key = any(rival in waiting for fitting, _ in found for rival in fitting[1:])
    return [
        (fitting[0] if fitting and not (lacks_key and fitting[1:]) else [], key)
        for fitting, key in found
    ]


def _fits(key: Run, asked: Run) -> bool:
    ours, theirs = {*_numbers(key)} - {0}, {*_numbers(asked)} - {0}
    overlap = len(ours & theirs) / len(ours | theirs)
    if _is_named(key):  # only such a key may have gaps
        return overlap >= (0.6 if key[-1].first.place and asked[-1].first.place else 1)
    return overlap == 1 and most(block.body or block.first.text.endswith("?") for block in asked)


def _repeats(key: Run, asked: Run) -> bool:
    """Whether it asks the same again, as the host's copy of a quiz does, with the answers."""
    pairs = [*zip(key[:6], asked, strict=False)]
    repeated = {x.first.text for entry, x in pairs if _rest(entry, x) is not None}
    are_same = (_content(entry) == _content(block) for entry, block in pairs)
    return len(repeated) > max(2, 0.7 * len(pairs)) and not most(are_same)


def _content(block: Block) -> list[object]:
    return [(line.text, line.look(), line.ticked) for line in (block.first, *block.body)]


def _rest(entry: Block, block: Block) -> str | None:
    """What follows the question, if the entry starts with that."""
    question, text = block.first.text, entry.first.text
    if not (question and _normalised(text[: len(question)]) == _normalised(question)):
        return None
    return re.sub(r"^(?:[\s–—:=]|-(?!\d))+", "", text[len(question) :])


def _pairs(key: Run, asked: Run) -> dict[Block, Block]:
    """By numbers that are unique. In lists of one length, number and place must agree."""
    ours, theirs = _numbers(key), _numbers(asked)
    if len(ours) == len(theirs):
        return {key[at]: asked[at] for at, number in enumerate(ours) if number == theirs[at]}
    counts, questions = Counter(ours + theirs), dict(zip(theirs, asked, strict=True))
    entries = zip(ours, key, strict=True)
    return {entry: questions[n] for n, entry in entries if counts[n] == 2 and n in questions}


def _numbers(run: Run) -> list[int]:
    """Among numbered blocks, only a question may count by its place. Others get 0."""
    taken = {block.first.place for block in run} - {0}
    return [
        x.first.place or (at if not taken or (x.first.asks and at not in taken) else 0)
        for at, x in enumerate(run, 1)
    ]


def _is_under_key(block: Block) -> bool:
    return bool(KEY_HEADING.fullmatch(block.heading))


def _is_named(run: Run) -> bool:
    return _is_under_key(run[0]) or run[0].first.kind == "answer"


def _is_bare(run: Run) -> bool:
    """Nearly all of it is lines that do not ask. Anything may stand below the last."""
    return not most((x.first.asks or (x.body and x is not run[-1]) for x in run), 0.2)


def _are_letters(run: Run) -> bool:
    return len(run) > 2 and all(block.first.text in {*"ABCDEabcde"} for block in run)


def _runs(blocks: Sequence[Block]) -> Iterator[Run]:
    """Cut wherever the numbers start again, or a key begins or ends."""
    run: Run = []
    seen = {1}
    for block in blocks:
        place, above = block.first.place, run[-1] if run else block
        starts_again = place in seen and 0 < place < above.first.place
        if starts_again or _is_under_key(block) != _is_under_key(above):
            yield run
            run, seen = [], {1}
        run.append(block)
        seen.add(place)
    if run:
        yield run


def _answer(block: Block, entry: Block, stray: list[Line], is_sure: bool) -> None:
    line, rest = entry.first, _rest(entry, block)
    if rest is not None:
        line.text, is_sure = rest, True
    beside = [x for x in entry.body if x.number == line.number and x.kind == "choice"]
    if line.text and beside:  # the parts of an answer: "Both: a) oil b) wax c) gas"
        line.text = " ".join([line.text, *(x.whole for x in beside)])
        entry.body = entry.body[len(beside) :]
    if line.text:
        line.kind, line.label = "answer", "Answer" if is_sure else ""
        block.body, block.is_keyed = [*block.body, line, *entry.body], True
    elif block.having("choice") and not entry.having("choice"):
        block.body += entry.body
    elif entry.body:
        again = {line.text.strip("* ") for line in entry.body}
        stray += [line for line in block.body if line.text not in again]
        block.body = entry.body
