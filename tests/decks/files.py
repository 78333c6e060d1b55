"""Small deck files of every shape, and short ways to read them."""

import io
import json
import zipfile
from typing import NamedTuple

import openpyxl
import pytest

from partytable.decks.reading import Options, read
from partytable.errors import BadInput


class Reading(NamedTuple):
    cards: tuple
    messages: tuple


def reading(content, **options):
    data = content.encode() if isinstance(content, str) else content
    found = read(data, "f", Options(**options))
    return Reading(found.cards, tuple(f"f:{note.line}: {note.cause}" for note in found.notes))


def pairs(content, **options):
    return [(card.text, card.answer) for card in reading(content, **options).cards]


def answers(content, **options):
    return [card.answer for card in reading(content, **options).cards]


def named(content, **options):
    """The lines that the messages name."""
    return [int(message.split(":")[1]) for message in reading(content, **options).messages]


def refusal(content, **options):
    with pytest.raises(BadInput) as caught:
        reading(content, **options)
    return str(caught.value)


def workbook(*rows, edit=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    edit(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def repacked(data, edit):
    """A workbook with ``edit(name, content)`` applied to each part."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, edit(name, old.read(name)))
    return file.getvalue()


def reply(*questions, encode=str, indent=None):
    """An Open Trivia DB reply, from (question, right, wrong, ...)."""
    results = [
        {
            "type": encode("boolean" if len(wrong) == 1 else "multiple"),
            "category": encode("Food & Drink"),
            "question": encode(question),
            "correct_answer": encode(right),
            "incorrect_answers": [encode(answer) for answer in wrong],
        }
        for question, right, *wrong in questions
    ]
    return json.dumps({"response_code": 0, "results": results}, indent=indent)
