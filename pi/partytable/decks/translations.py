"""Translated cards: a folder of text files, in which each line translates one English card.

A line is a key, a space, and the card's texts between bars. docs/cards.md has the format.
"""

import hashlib
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from partytable.decks.card import Card, Pack
from partytable.decks.card_files import TRUE_OR_FALSE, read_text
from partytable.errors import BadInput
from partytable.text.letters import LRM, RLM

HEADER = "format 1"
LEFT_OUT = "-"

_LINE = re.compile(r"([0-9a-f]{6}\.[0-9a-f]{3}) (.+)")


class TranslatedLine(NamedTuple):
    path: Path
    number: int
    texts: tuple[str, ...]


def key(card: Card) -> str:
    """The start of the card's id, which names it, then a digest that changes with its wording."""
    wording = "\0".join((card.answer or "", *texts(card)))
    return f"{card.id[:6]}.{hashlib.sha256(wording.encode()).hexdigest()[:3]}"


def texts(card: Card) -> tuple[str, ...]:
    """What there is to translate, in the order of a line."""
    extras = tuple(text for text in (card.fact, card.round) if text)
    if card.answer is None or card.choices == TRUE_OR_FALSE:
        return (card.text, *extras)
    return (card.text, *(card.choices or (card.answer,)), *extras)


def translate(pack: Pack, folder: Path) -> Pack:
    """The pack's cards that the folder translates, in the pack's order.

    A stale line is skipped, so that correcting an English card never stops a party.
    """
    lines = read(folder)
    found = ((card, lines.get(key(card))) for card in pack.cards)
    cards = (_card(card, line) for card, line in found if line and line.texts != (LEFT_OUT,))
    return replace(pack, cards=tuple(cards))


def read(folder: Path) -> dict[str, TranslatedLine]:
    """Every line of the folder's files, by its key."""
    lines: dict[str, TranslatedLine] = {}
    for path in sorted(folder.glob("[!.]*.txt")):
        for number, row in _rows(path):
            if not (parts := _LINE.fullmatch(row)):
                cause = "a card is one line: a key such as 1a2b3c.4d5, a space, then its texts"
                raise BadInput(path, number, cause)
            line = TranslatedLine(path, number, tuple(part.strip() for part in parts[2].split("|")))
            if (first := lines.setdefault(parts[1], line)) is not line:
                cause = f"this card is already at {first.path.name}:{first.number}"
                raise BadInput(path, number, cause)
    return lines


def _rows(path: Path) -> list[tuple[int, str]]:
    """Those after the header, with their numbers."""
    text = read_text(path).replace("\0", "")  # no font can draw it
    # Editors of right-to-left text add invisible direction marks, also before a key.
    tidied = (" ".join(row.split()).lstrip(LRM + RLM + " ") for row in text.split("\n"))
    rows = [(number, row) for number, row in enumerate(tidied, 1) if row and row[0] != "#"]
    if not rows or rows[0][1] != HEADER:
        cause = f"this version reads translations that start with the line: {HEADER}"
        raise BadInput(path, rows[0][0] if rows else 1, cause)
    return rows[1:]


def _card(english: Card, line: TranslatedLine) -> Card:
    wanted = texts(english)
    if len(line.texts) != len(wanted) or not all(line.texts):
        cause = f"this card needs a text for each of: {' | '.join(wanted)}"
        raise BadInput(line.path, line.number, cause)
    text, *options = line.texts
    round_name = options.pop() if english.round else None
    fact = options.pop() if english.fact else ""
    if len({option.casefold() for option in options}) < len(options):
        raise BadInput(line.path, line.number, "two choices are the same")
    answer, choices = english.answer, english.choices
    if options:
        answer = options[choices.index(answer) if choices else 0]
        choices = tuple(options) if choices else ()
    card = replace(english, text=text, answer=answer, choices=choices, fact=fact, round=round_name)
    return replace(card, language=line.path.parent.name, stored_id=english.id)
