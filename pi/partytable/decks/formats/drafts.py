"""A table's rows by role, without its headings and all that is no part of a card's text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from partytable.decks.formats import answers, limits, markup
from partytable.decks.formats import rows as r
from partytable.decks.formats.archive import kind_of_file
from partytable.decks.formats.columns import Column, is_header
from partytable.decks.formats.matching import Roles, having
from partytable.decks.formats.rows import EMPTY, Cell, Doubt, Grid, GridRow, Note, Unusable
from partytable.decks.formats.titles import (
    ESSENTIAL,
    ROUND_HEADING,
    label_of,
    role_of,
    without_quiz_title,
)
from partytable.text import Text

EXPORT_VERSION = 1
GUARD = re.compile(r"'*\s*[-=+@＝＋－＠]")
"""Text that a spreadsheet would take for a formula, or that looks as if we had guarded it."""
_LOOKALIKES = str.maketrans("АВСЕасе", "ABCEace")
_SUM = re.compile(r"\$?([1-9]\d?00)(?: ?[-–:.)])? +(?:Q\d+[:.] )?(?=[A-ZÀ-Þ¿\"“])")


@dataclass
class Draft:
    """A card, before it is known how the table writes its answers."""

    row: GridRow
    parts: dict[str, Cell]
    """By role."""
    choices: list[Cell]
    """An empty one keeps its place."""
    wrong: list[Cell]
    marks: tuple[int, ...] = ()
    """The places of the choices that the file marks as right."""
    media: list[str] = field(default_factory=list)

    def __getitem__(self, role: str) -> Cell:
        return self.parts.get(role, EMPTY)


def export_of(table: Grid) -> re.Match[str] | None:
    """The title by which our own exports say that every cell is exact."""
    found = re.search(
        r"(?i)partytable format (\d{1,6})( guarded)?", "\n".join(table.titles.values())
    )
    if found and int(found[1]) > EXPORT_VERSION:
        raise Doubt(Text("a newer partytable wrote this file; update this one to read it"))
    return found


def drafts(table: Grid, roles: Roles, notes: list[Note]) -> list[Draft]:
    export = export_of(table)
    rows = table.rows if export else _without_shared_marks(table, roles, notes)
    order = sorted(roles)
    labels = {at: label_of(table.titles.get(at, "")) for at in having(roles, "choice")}
    if all(len(label) == 1 for label in labels.values()):  # Option B may stand before Option A
        order.sort(key=lambda at: labels.get(at, ""))
    found, asked = [], having(roles, "question")[0]
    others_ask = Column(asked, rows).asking > 0.7 and not (export or table.source == "program")
    for row in rows:
        try:
            draft = _draft(row, [(at, roles[at]) for at in order], export)
            if table.source in ("text", "blocks") and (more := row.cells.keys() - roles.keys()):
                if table.source == "text" or not answers.marked(draft.choices)[1]:
                    raise Unusable(_too_much(table, row.at(asked)))
                notes.append(r.left_out(row.line, row.at(min(more)), 0))  # a remark on the choices
            question, beside = row.at(asked), row.at(asked + 1)
            is_shifted = beside.endswith("?") and len(beside) > len(question) > 0
            if others_ask and is_shifted and not r.asks(question):
                raise Unusable(r.refused(row.text, Text("cannot tell where its question starts")))
            found.append(draft)
        except Unusable as fault:
            notes.append(Note(row.line, fault.cause, weight=max(1, len(row.cells) // len(roles))))
    if not export:
        _take_marks(found)
        _latinise_keys(found)
        _take_points(found)
    rounds = [draft["round"] for draft in found if draft["round"]]
    if 1 < len({*rounds}) == len(rounds) <= len(found) / 2 and not export:
        for above, draft in pairwise(found):  # each round is named beside its first card only
            draft.parts["round"] = draft["round"] or above["round"]
    return found


def _take_marks(found: Sequence[Draft]) -> None:
    """Beside an answer, the star of "int*" is text, unless most cards have such a mark."""
    marked = [(draft, *answers.marked(draft.choices)) for draft in found if any(draft.choices)]
    is_usual = r.most(marks for *_, marks in marked)
    for draft, bare, marks in marked:
        is_keyed = marks and not is_usual and answers.readings(draft["answer"], draft.choices)
        is_text = is_keyed or (draft["answer"] and draft["answer"] in draft.choices)
        draft.choices, draft.marks = answers.unlabelled(draft.choices if is_text else bare), marks


def _take_points(found: Sequence[Draft]) -> None:
    """Those with which most questions start, as on a board that was typed as a list."""
    starts = [None if draft["points"] else _SUM.match(draft["question"]) for draft in found]
    for draft, start in zip(found, starts, strict=True) if r.most(starts, 0.7) else ():
        if start:
            question = draft["question"].retyped(draft["question"][start.end() :])
            draft.parts |= {"question": question, "points": Cell(start[1])}


def _latinise_keys(found: Sequence[Draft]) -> None:
    """Among Latin keys, the Cyrillic В is the B that it looks like, and not the third letter."""
    keyed = [draft for draft in found if len(draft["answer"]) == 1 and any(draft.choices)]
    letters = {draft["answer"].upper() for draft in keyed}
    if letters & {*"ABCDС"} and not letters & {*"БГД"}:
        for draft in (draft for draft in keyed if draft["answer"] not in draft.choices):
            draft.parts["answer"] = draft["answer"].retyped(draft["answer"].translate(_LOOKALIKES))


def _too_much(table: Grid, question: str) -> Text:
    if table.source == "blocks":
        return r.refused(question, r.NO_CLEAR_ANSWER)
    return Text("more cells than columns; put texts with separators in quotes")


def _draft(row: GridRow, roles: Sequence[tuple[int, str]], export: re.Match[str] | None) -> Draft:
    draft = Draft(row, {}, [], [], media=list(row.media))
    question = next(row.at(at) for at, role in roles if role == "question")
    for at, role in roles:
        cell = row.at(at)
        if role == "-" or not (cell or role == "choice"):
            continue
        if export and export[2] and cell.startswith("'") and GUARD.match(cell):
            cell = cell.retyped(cell[1:])
        elif not (export or cell.literal or role == "program") and (
            "<" in cell or "&" in cell or "[" in cell
        ):
            text, names = markup.without_html(cell, question)
            draft.media += names if role == "question" else ()
            cell = cell.retyped(text)
        cell = cell.retyped(markup.clean(cell))
        if role in ("choice", "choices", "wrong", "wrongs"):
            listed = draft.choices if role.startswith("choice") else draft.wrong
            items = answers.several(cell) if role.endswith("s") else [cell]
            listed += answers.at_any_sign(cell) if role == "choices" and not items[1:] else items
        else:
            draft.parts[role] = cell
    is_file = kind_of_file(draft["question"]) and " " not in draft["question"]
    if is_file and not export:  # then its round asks
        draft.media.append(draft["question"])
        draft.parts["question"] = Cell(draft["round"] or row.heading or draft["question"])
    if draft["question"] and draft["program"]:
        draft.parts["question"] = Cell(f"{draft['question']}\n{draft['program']}")
    if export:
        draft.marks = tuple(at for at, choice in enumerate(draft.choices) if choice.right)
    elif draft["answer"] and not (any(draft.choices) or draft.wrong):
        text, listed = answers.lettered(draft["question"])
        if text and answers.readings(draft["answer"], listed):
            draft.parts["question"], draft.choices = Cell(text), listed
    return draft


def _without_shared_marks(table: Grid, roles: Roles, notes: list[Note]) -> list[GridRow]:
    """Below a title, a sign is more likely the host's own, so only questions lose theirs."""
    rows = list(_card_rows(table, roles, notes))
    is_typed = not table.titles or table.source == "blocks"
    for at, role in roles.items():
        if role == "question" or (is_typed and role in ESSENTIAL):
            # Beside choices, a letter or number in front says which one is meant.
            only_pairs = role != "question" and "choice" in roles.values()
            if mark := markup.shared_mark([row.at(at) for row in rows if row.at(at)], only_pairs):
                for number, row in enumerate(rows):
                    cell = row.at(at).retyped(mark.sub("", row.at(at)))
                    rows[number] = row._replace(cells={**row.cells, at: cell}) if cell else row
    return rows if not rows or table.rows[0].heading else without_quiz_title(rows)


def _card_rows(table: Grid, roles: Roles, notes: list[Note]) -> Iterator[GridRow]:
    """Without headings, which go into the rows below them, and a template's empty rows."""
    needed = {at for at, role in roles.items() if role in ESSENTIAL}
    question, heading = having(roles, "question")[0], ""
    title = table.titles.get(question, "").casefold()
    others_ask = Column(question, table.rows).asking > 0.5
    for row in table.rows:
        first, *rest = texts = [*row.cells.values()] or [EMPTY]
        is_apart = needed.isdisjoint(row.cells)
        is_total = rest and first.lower().strip(":") in ("total", "sum") and row is table.rows[-1]
        is_comment = first.startswith("# ") and not r.asks(row.text) and others_ask
        if not rest and table.source in ("text", "cells") and _is_short(first):
            is_odd = others_ask and first.count(" ") < 4 and first[-1] not in ".:"
            is_set_off = is_apart or (table.titles and (first.look or row is table.rows[0]))
            if is_odd or is_set_off or ROUND_HEADING.fullmatch(first):
                heading = first
                continue
        if table.source != "program" and title in map(str.casefold, texts) and is_header(row):
            if any(role_of(row.at(at)) != role_of(table.titles.get(at, "")) for at in needed):
                raise Doubt(Text("a second header has its columns in another order"), row.line)
        elif (is_total and all(text[0].isdecimal() for text in rest)) or is_comment:
            notes.append(r.left_out(row.line, row.text, 0))
        elif not is_apart:
            yield row._replace(heading=heading) if heading else row
        elif any(len(text) > 9 and roles.get(at, "-") == "-" for at, text in row.cells.items()):
            notes.append(r.left_out(row.line, row.text, 0))


def _is_short(text: str) -> bool:
    return any(map(str.isalpha, text[: limits.TEXT])) and len(text) <= 60 and not r.asks(text)
