"""An answer key is a further list of blocks, whose lines go to the questions with their numbers."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from partytable.decks.formats.lines import Block, Line
from partytable.decks.formats.rows import most
from partytable.decks.formats.titles import KEY_HEADING
from partytable.text.words import normalised

Round = dict[int, Block]
"""By number."""


def apply(blocks: Sequence[Block], stray: list[Line]) -> list[Block]:
    """The blocks that are no key's. Each key goes to the oldest unanswered round that it fits."""
    waiting: deque[Round] = deque(maxlen=50)
    used: set[Block] = set()
    runs = list(_runs(blocks))
    if runs and _is_under_key(runs[0][0]) and not any(block.first.asks for block in runs[0]):
        runs.append(runs.pop(0))  # a key may stand at the top
    for run in runs:
        entries = {block.first.place or at: block for at, block in enumerate(run, 1)}
        is_named = _is_under_key(run[0]) or run[0].first.kind == "answer"
        is_bare = not any(block.first.asks or block.body for block in run)
        least = 0.6 if is_named and run[-1].first.place else 1  # only such a key may have gaps
        asked = next((asked for asked in waiting if _overlap(asked, entries) >= least), {})
        is_open = most(block.body or block.first.text.endswith("?") for block in asked.values())
        if asked and (is_named or (is_bare and is_open)):
            waiting.remove(asked)
            for place in entries.keys() & asked.keys():
                _answer(asked[place], entries[place], is_named or not run[0].heading)
                used.add(entries[place])
        elif (is_named and is_bare and not waiting) or _are_letters(run):  # it fits no round
            stray += [line for block in run for line in (block.first, *block.body)]
            used.update(run)
        elif not most(block.having("answer") for block in run):
            waiting.append(entries)
    for block in filter(_is_under_key, blocks):  # further questions may follow a key
        block.heading = ""
    return [block for block in blocks if block not in used]


def _is_under_key(block: Block) -> bool:
    return bool(KEY_HEADING.fullmatch(block.heading))


def _are_letters(run: Sequence[Block]) -> bool:
    return len(run) > 2 and all(block.first.text in {*"ABCDEabcde"} for block in run)


def _overlap(one: Round, other: Round) -> float:
    return len(one.keys() & other) / len(one.keys() | other)


def _runs(blocks: Sequence[Block]) -> Iterator[Sequence[Block]]:
    """Cut wherever the numbers start again, or a key begins."""
    cuts = (
        at
        for at, (above, block) in enumerate(pairwise(blocks), 1)
        if 0 < block.first.place < above.first.place or _is_under_key(block) > _is_under_key(above)
    )
    return (blocks[start:end] for start, end in pairwise([0, *cuts, len(blocks)]) if end)


def _answer(block: Block, entry: Block, is_sure: bool) -> None:
    line, question = entry.first, block.first.text
    if question and normalised(line.text).startswith(normalised(question)):  # it is repeated
        line.text = line.text[len(question) :].lstrip(" \t-–—:=")
    if line.text:
        line.kind, line.label = "answer", "Answer" if is_sure else ""
        block.body += [line, *entry.body]
    else:
        block.body = entry.body or block.body
