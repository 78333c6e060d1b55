"""A text to rows, by what the host has said of its first lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from partytable.decks.formats import alignment, answers, beside, keys, starts
from partytable.decks.formats import rows as r
from partytable.decks.formats.lines import Block, Line, stray_notes
from partytable.decks.formats.marks import SIGN
from partytable.decks.formats.rows import Cell, Grid, Record, most
from partytable.decks.formats.titles import KEY_HEADING, role_of

_LABEL = re.compile(r"[^\w\s\"'¿¡(\[“]*[^\W\d][\w.:]*(?:[:=]\s*|[.)]\s+)|[!#%>*+@~]+\s*|\d[A-Z]-")
_CHOICES = ("choice", "wrong")


def table(labelled: Sequence[Line], told: Sequence[str]) -> Grid:
    """Its titles are the roles."""
    lines = list(with_whole_programs(labelled))
    roles = alignment.roles_of(lines, told)
    if not any(line.code for line in lines[: len(told)]):  # then a program goes on from above
        for at, line in enumerate(lines[1:], 1):
            roles[at] = roles[at - 1] if line.code else roles[at]
    first = zip(lines[: r.JUDGED], roles, strict=False)
    sample = [line.source(role) for line, role in first]
    for line in lines:  # a label that we do not know may be the text's own start
        line.text = line.whole if line.kind == "-" else line.text
    for role in {*roles}:
        _drop_label([line for line, own in zip(lines, roles, strict=True) if own == role])
    stray: list[Line] = []
    is_single = {*roles} <= {"question", "round", "-"}  # the answers stand beside, or in a key
    blocks = keys.apply(list(_blocks(lines, roles, stray, is_single)), stray)
    for block in blocks if is_single else ():
        if not block.body and (split := beside.split(block.first, "")):
            block.first.text = split[0]
            block.body.append(Line(0, [], beside.unbracketed(split[1]), kind="answer"))
    # A remark that is like no example may be the start of the question below it.
    faults = dict(starts.faults(blocks, [] if "-" in told[told.index("question") :] else stray))
    if most((block.having(*_CHOICES) for block in blocks), 0.7):
        lists = (x for x in blocks if x.having("answer")[1:] and not x.having(*_CHOICES))
        faults |= dict.fromkeys(lists, r.NO_CLEAR_ANSWER)
    _place_answers_among_choices(blocks)
    grid = r.tabulate(_record(block, faults.get(block, "")) for block in blocks)
    grid.source, grid.notes, grid.lines = "blocks", [*stray_notes(stray, True)], sample
    return grid


def with_whole_programs(lines: Sequence[Line]) -> Iterator[Line]:
    """A program counts as one line."""
    for is_code, run in groupby(lines, lambda line: line.code):
        first, *rest = own = list(run)
        yield from [replace(first, text=_joined(own))] if is_code and rest else own


def _drop_label(lines: Sequence[Line]) -> None:
    """One that most lines of a role start with, whatever numbers it holds."""
    found = [_LABEL.match(line.text[:40]) for line in lines]
    forms = [re.sub(r"\d+", "0", label[0].strip()) if label else "" for label in found]
    usual = r.commonest(forms, "")
    if forms.count(usual) > max(2, 0.7 * len(forms)):
        for line, label, form in zip(lines, found, forms, strict=True):
            line.text = line.text[label.end() :] if label and form == usual else line.text


def _blocks(
    lines: Sequence[Line], roles: Sequence[str], stray: list[Line], is_single: bool
) -> Iterator[Block]:
    """Each line's kind becomes its role. A question may take several, unless they are numbered."""
    block, heading, above = None, "", ""
    has_heading = "round" in roles[: roles.index("question")] if "question" in roles else True
    names_own_round = not has_heading and roles.count("round") > 0.7 * roles.count("question")
    for line, role in zip(lines, roles, strict=True):
        is_next = block and line.place and block.first.place and line.label == block.first.label
        is_entry = line.place and line.kind != "choice" and KEY_HEADING.fullmatch(heading)
        if is_entry or (role == "question" and (above != role or is_next or is_single)):
            block = Block(line, heading, [])
            yield block
        elif role == "round" and not (block and names_own_round):
            heading = line.text
        elif role == "-" or not block:
            stray.append(line)
        else:
            is_item = role == "answer" == above and line.kind in ("bullet", "number")
            line.kind, line.text = role, line.whole if is_item else line.text
            block.body.append(line)
        above = role


def _place_answers_among_choices(blocks: Sequence[Block]) -> None:
    """Unless the answers name their choices, each is a choice itself, and loses its mark."""
    listed = [block for block in blocks if block.having("answer") and block.having(*_CHOICES)]
    orders = [[line.kind for line in block.having("answer", *_CHOICES)] for block in listed]
    names = (
        answers.readings(block.having("answer")[0].text, [x.text for x in block.having("choice")])
        for block in listed
    )
    between = ("answer" not in (order[0], order[-1]) for order in orders)
    is_labelled = most(role_of(block.having("answer")[0].label) == "answer" for block in listed)
    if (is_labelled or most(names)) and not most(between, 0.1):
        return
    right = [line for block in listed for line in block.having("answer")]
    wrong = [line for block in listed for line in block.having(*_CHOICES)]
    if most(SIGN.search(x.text) for x in right) and not most(SIGN.search(x.text) for x in wrong):
        for line in right:
            line.text = SIGN.sub("", line.text, 1).strip()
    moves = len({order.index("answer") for order in orders}) > 1  # or else they are shuffled
    for line in wrong:
        line.kind, line.ticked = "choice" if moves else "wrong", False
    for line in right if moves else ():
        line.kind, line.ticked = "choice", True


def _record(block: Block, fault: str) -> Record:
    asked = [block.first, *block.having("question")]
    media = [name for line in asked for name in line.media]
    question = Cell(_joined(asked) or (block.heading if media else ""))
    question.literal = any(line.code for line in asked)
    question.fault = fault and r.refused(question, fault)
    parts = [("question", question), *((x.kind, x.cell()) for x in block.having(*_CHOICES))]
    for role in dict.fromkeys(line.kind for line in block.body):
        if role not in ("question", *_CHOICES):
            parts.append((role, Cell(_joined(block.having(role)))))
    return Record(block.first.number, parts, block.heading, media)


def _joined(lines: Sequence[Line]) -> str:
    return "\n".join(line.text for line in lines if line.text)
