"""Each block of lines to a row: which lines are its question, its choices and its answer."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from statistics import fmean

from partytable.decks.formats import answers
from partytable.decks.formats.blocks import LISTED, CardBlock, Evidence, Splitter, joined
from partytable.decks.formats.lines import STARTS, TextLine
from partytable.decks.formats.rows import (
    NO_QUESTIONS,
    Cell,
    Grid,
    Note,
    Options,
    Record,
    folded,
    left_out,
    most,
    refused,
    tabulate,
)
from partytable.text import Text

_POINTS = re.compile(r"(?i) ?[(\[](\d+) ?(?:points?|pts?|marks?)\.?[)\]]\s*")
_SIGN = re.compile(r"^[+!#@=>^]|\s\(\w{1,12}\)$|\s?[+#@<]$")
_BESIDE = re.compile(
    r"(?s)(.*\?[\"”)]?)(?: \.{3,}| /)?[\s,;:=>|–—-]+(.+)|(.+?)\s(?:[-–—=/]|[-=>]+>|\.{3,})\s(.+)"
    r"|(.+) ([(\[].+[)\]])|([^?]+\w\w[.:]) ([^.]+\.?)"
)


def table(lines: Sequence[TextLine], options: Options) -> Grid:
    """Of prepared lines."""
    splitter = Splitter(lines)
    stray = splitter.stray
    if len(splitter.blocks) < 2 and len(stray) * 2 > len(lines) > 3:
        return _paragraphs(lines, len(options.columns or ()) or _likely_size(lines))
    # A quiz may list its questions twice: first for the players, and then with the answers.
    full = {folded(block.text) for block in splitter.blocks if block.answer or block.body}
    blocks = [
        b for b in splitter.blocks if b.answer or b.body or b.media or folded(b.text) not in full
    ]
    for block in blocks:
        _sort_body(block, stray)
    _learn_tick([block.body for block in blocks if len(block.body) > 1 and not block.answer])
    _answers_beside([block for block in blocks if not (block.answer or block.choices)], len(blocks))
    _unlabelled_lines(blocks, stray)
    blocks = list(_without_remarks(blocks, stray))
    headings = {block.heading for block in blocks}
    if len(headings) == 1 and not any(line.kind == "round" or line.names_round for line in lines):
        blocks = [replace(block, heading="") for block in blocks]  # the quiz's title
    found = tabulate(_record(block, stray) for block in blocks)
    # Beside marked answers, further lines are explanations. Beside unmarked ones they cast doubt.
    is_marked = most(
        block.evidence == "marked" for block in blocks if block.answer or block.choices
    )
    found.source, found.notes = "blocks", list(_stray_notes(stray, 0 if is_marked else 1))
    if len(found.notes) > 2 * len(blocks) and not most(block.first.kind for block in blocks):
        found.notes = list(_stray_notes(stray, 1))  # they may be the questions' first lines
    if most((block.evidence == "weak" for block in blocks if block.answer), 0.4):
        found.doubt = Text("cannot tell whether what follows each question is its answer")
    has_rounds = len({block.first.place for block in blocks}) < len(blocks)
    if splitter.keyed and has_rounds and not all(block.answer for block in blocks):
        found.doubt = Text("the answer key has gaps, so an answer may have gone to another round")
    return found


def _likely_size(lines: Sequence[TextLine]) -> int:
    """The number of lines to a card under which the first lines are the longest."""
    sizes = [size for size in range(2, 8) if len(lines) % size == 0 and len(lines) > 2 * size]
    lengths = {size: fmean(len(line.whole) for line in lines[::size]) for size in sizes}
    return next((size for size in sizes if lengths[size] > 0.8 * max(lengths.values())), 2)


def _paragraphs(lines: Sequence[TextLine], size: int) -> Grid:
    """With nothing to mark a question, a card is a paragraph, or else ``size`` lines."""
    starts = [at for at, line in enumerate(lines) if line.gap or not at]
    is_spaced = 1 < len(starts) <= len(lines) / 2
    starts = starts if is_spaced else [*range(0, len(lines), size)]
    groups = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    found = tabulate(
        Record(group[0].number, [("", Cell(line.whole, look=line.look())) for line in group])
        for group in groups
    )
    found.source, found.flashcards = "blocks", len(groups[0]) == 2
    if not is_spaced or len({*map(len, groups)}) > 1:
        found.doubt = NO_QUESTIONS
    return found


def _sort_body(block: CardBlock, stray: list[TextLine]) -> None:
    """Leaves in its body either the choices, or lines that nothing explains."""
    if block.choices and block.choices[0].kind == "letter":
        for line in block.choices:  # below lettered choices, bullets are remarks
            line.kind = line.kind if line.kind == "letter" else ""
    listed = block.choices
    if len(listed) == 1 and listed[0].ticked is None:
        listed[0].kind, listed = "", []
    start = block.body.index(listed[0]) if listed else len(block.body)
    above, rest = block.body[:start], block.body[start:]
    if listed:
        block.question += above
        block.body = listed
        for line in rest:
            if line.kind in LISTED:
                previous = line
            elif line.number < listed[-1].number:
                previous.text += f"\n{line.text}"
            elif not block.answer and answers.readings(line.text, [c.text for c in listed]):
                block.answer = line.text
            else:
                block.after.append(line)
        if listed[0].kind == "letter":  # they may stand in two columns
            listed.sort(key=lambda line: line.place or 0)
        places = [line.place for line in listed if line.kind == "letter"]
        if places != list(range(1, len(places) + 1)):
            block.fault = Text("the letters of its choices are out of order")
        return
    # Only a label shows that the lines down to a question mark belong together.
    if block.answer or (not block.asks and block.first.kind):
        ends = max((at for at, line in enumerate(above, 1) if line.asks), default=0)
        block.question += above[:ends]
        above = block.body = above[ends:]
    hidden = [line for line in above if line.hidden]
    if hidden and not block.answer and sum("hidden" in line.look() for line in hidden) < 2:
        block.answer, block.after = hidden[0].text, hidden[1:]
        above = block.body = above[: above.index(hidden[0])]
    if block.answer and above:
        texts = [line.text for line in above]
        shared = answers.several(texts[-1])
        if len(above) > 1 and answers.readings(block.answer, texts):
            block.body = [replace(line, kind="choice") for line in above]
        elif len(shared) > 1 and "text" in answers.readings(block.answer, shared):
            block.question += above[:-1]
            block.body = [replace(above[-1], kind="choice", text=text) for text in shared]
        else:
            # A quotation after a whole question is a hint, unless the question points to it.
            points = not block.asks or {"this", "these", "following"} & {
                *folded(block.text).strip("?").split()
            }
            block.question += [line for line in above if points or not line.hidden]
            stray += [line for line in above if line.hidden and not points]
            block.body = []


def _learn_tick(lists: Sequence[Sequence[TextLine]]) -> None:
    """A sign or a bracketed word on just one choice of most questions marks the right one."""
    found = [[(line, _SIGN.search(line.text[:500])) for line in choices] for choices in lists]
    signs = [Counter(sign[0].strip() for _, sign in choices if sign) for choices in found]
    lone = Counter(sign for counts in signs for sign in counts if counts[sign] == 1)
    tick = max(lone, key=lone.__getitem__, default="")
    if lone[tick] > max(2, 0.8 * len(lists)):
        for line, sign in chain.from_iterable(found):
            if sign and sign[0].strip() == tick:
                line.text, line.ticked = line.text.replace(sign[0], "", 1).strip(), True


def _answers_beside(blocks: Sequence[CardBlock], total: int) -> None:
    """An answer on its question's line is told by its style, or by most questions having one."""
    splits = [(block, *split) for block in blocks if (split := _split(block.question[-1]))]
    usual = sum(not block.body for block, *_ in splits) * 2 > total
    for block, question, end, evidence in splits:
        if usual or (evidence == "marked" and not block.body):
            block.answer = end[1:-1] if end[0] + end[-1] in ("()", "[]") else end
            block.question[-1] = replace(block.question[-1], text=question)
            block.after, block.body, block.evidence = block.body, [], evidence


def _split(line: TextLine) -> tuple[str, str, Evidence] | None:
    """Into a question and what may be its answer."""
    if end := line.styled_end():
        before = line.text.removesuffix(end).rstrip()
        set_off = before[-1:] in "?.:-–—=" or "hidden" in line.look(end)
        end = end[2:] if end[:2] in ("- ", "– ", "— ", ": ") else end
        return before.rstrip(" -–—:="), end, "marked" if set_off else "weak"
    text = _POINTS.sub(" ", line.text).strip()
    found = _BESIDE.fullmatch(text) if len(text) < 1000 else None
    if not found:
        return None
    question, end = filter(None, found.groups())
    if max(map(end.count, ";|\t")) > 1 or end.count(",") > max(2, end.count(", ")):
        return None  # the further cells of a row
    is_sentence = end.count(" ") > 1 and end[-1] in ".)" and text == f"{question} {end}"
    return question, end, "weak" if is_sentence else "place"


def _unlabelled_lines(blocks: Sequence[CardBlock], stray: list[TextLine]) -> None:
    """One line below a question is its answer, and several of which one stands out are choices."""
    loose = [block for block in blocks if block.body and not block.choices]
    lists = [answers.several(block.body[0].text) if len(block.body) == 1 else [] for block in loose]
    if most(
        len(items) > 2 and len(max(items, key=len)) < 60 for items in lists
    ):  # choices on one line
        for block, items in zip(loose, lists, strict=True):
            block.body = [replace(block.body[0], text=item) for item in items] or block.body
            if len(block.body) == 1:
                block.after, block.body = block.body, []
    counts = Counter(len(block.body) for block in loose)
    usual = max(counts, key=counts.__getitem__, default=0)
    marked = [block for block in loose if answers.marked([*map(_choice, block.body)])[1]]
    by_marks = len(marked) * 2 > len(loose) and usual > 1
    explained = usual == 1 or by_marks or len(loose) * 2 < len(blocks)
    for block in loose if explained else ():
        lines = block.body
        if len(lines) > 1 and by_marks:
            block.body = [replace(line, kind="choice") for line in lines]
            if len(lines) > usual and counts[usual] > 0.8 * len(loose) and lines[-1].gap:
                stray += block.body[usual:]
                del block.body[usual:]
        elif (
            lines and not lines[0].asks and (len(lines) == 1 or (lines[1].gap and not lines[0].gap))
        ):
            block.answer, block.after, block.body = lines[0].text, lines[1:], []
            block.evidence = "weak" if block.answer[0] + block.answer[-1] == "()" else "place"
            if block.answer[0] + block.answer[-1] == "[]":
                block.answer, block.evidence = block.answer[1:-1], "weak"
        else:
            block.fault, block.body = Text("cannot tell which of its lines is the answer"), []


def _without_remarks(blocks: Sequence[CardBlock], stray: list[TextLine]) -> Iterator[CardBlock]:
    """Among numbered questions, a lone "Ready?" without a number or a marked answer is none."""
    labelled = [block.first.kind in STARTS for block in blocks]
    usual = most(labelled)
    for at, block in enumerate(blocks):
        alone = labelled[max(0, at - 1) : at + 2].count(False) == 1 and not labelled[at]
        if usual and alone and block.evidence != "marked":
            stray += [block.first, *block.after]
        else:
            yield block


def _choice(line: TextLine) -> Cell:
    label = line.whole.removesuffix(line.text).strip()
    look = line.look() | line.look(label if len(label) < 4 else "")
    return Cell(line.text, look=look, right=bool(line.ticked))


def _record(block: CardBlock, stray: list[TextLine]) -> Record:
    # In a picture round, the heading may be all that asks.
    text, parts = block.text or (block.heading if block.media else ""), list(block.parts)
    if points := _POINTS.search(text):
        text = _POINTS.sub(" ", text, count=1).strip()
    elif block.answer and (points := _POINTS.search(block.answer)):
        block.answer = _POINTS.sub(" ", block.answer, count=1).strip()
    if points:
        parts.append(("Points", points[1]))
    if block.fault:
        text = Cell(text, fault=refused(text, block.fault))
    elif any(line.code for line in block.question):
        text = Cell(text, literal=True)
    choices = [*map(_choice, block.body)]
    if {line.label for line in block.body} == {"+", "-"}:
        choices = [Cell(line.text, right=line.label == "+") for line in block.body]
    answer = [("Answer", block.answer)] if block.answer and block.answer.strip("_.… ") else []
    if fact := joined(line for line in block.after if line.hidden):
        parts.append(("Explanation", fact))
    stray += [line for line in block.after if not line.hidden]
    title = "Option" if block.choices else ""
    listed = [(title, choice) for choice in choices]
    cells = [("Question", text), *listed, *answer, *parts]
    return Record(block.first.number, cells, block.heading, tuple(block.media))


def _stray_notes(stray: Sequence[TextLine], least_weight: int) -> Iterator[Note]:
    """One for each run of lines. Those that ask, or are labelled as a card's, may be lost cards."""
    runs: list[list[TextLine]] = []
    for line in sorted(stray, key=lambda line: line.number):
        if runs and line.number <= runs[-1][-1].number + 1 + line.gap:
            runs[-1].append(line)
        else:
            runs.append([line])
    for run in runs:
        weight = sum(line.asks or line.kind == "answer" for line in run) + len(run) // 8
        text = run[0].whole or run[0].text or run[0].media[0]
        note = left_out(run[0].number, text, max(weight, least_weight))
        if len(run) > 1:
            cause = Text(
                "{cause}, nor are the lines up to {last}", cause=note.cause, last=run[-1].number
            )
            note = note._replace(cause=cause)
        yield note
