"""Reads a TOML file of cards, and names the line and cause of a wrong edit."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from partytable.decks.card import POT_O_GELT, BadEffect, Card, parse_effect
from partytable.decks.encoding import text_of
from partytable.decks.toml_file import TomlFile
from partytable.errors import BadInput

FORMAT = 1
MOST_CHOICES = 6
TRUE_OR_FALSE = ("True", "False")

_PACKAGE = Path(__file__).parent.parent
_TRIVIA_KEYS = ("question", "answer", "choices", "pictures", "fact", "id")
_PROMPT_KEYS = ("prompt", "reward", "who", "count", "performance")
_ADVICE = 'each card starts with [[card]], and each text stands in "straight quotes"'

_Entry = Mapping[str, Any]


class _Mistake(Exception):
    """A wrong edit at one key of a card."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def picture_file(name: str) -> Path:
    return _PACKAGE / "show/art" / f"{name}.svg"


def read_deck(path: Path, deck: str) -> Iterator[tuple[int, Card]]:
    """Each card, with the line of its header."""
    file = TomlFile(path, read_text(path), _ADVICE)
    for index, entry in enumerate(_entries(file)):
        try:
            card = _prompt(entry) if deck == POT_O_GELT else _trivia(entry, deck)
        except _Mistake as mistake:
            raise file.error(str(mistake), "card", index, mistake.key) from None
        yield file.line("card", index), card


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadInput(path, 1, f"cannot be read: {error.strerror}") from None
    # However an accent was typed, an answer must equal its choice and a card keep its id.
    return unicodedata.normalize("NFC", text_of(data, path))


def _entries(file: TomlFile) -> list[_Entry]:
    version = file.data.get("format")
    if type(version) is not int or version != FORMAT:
        raise file.error(f"this version reads decks that start with format = {FORMAT}", "format")
    for key in file.data:
        if key not in ("format", "card"):
            raise file.error(f"{key!r} is outside any card: start each card with [[card]]", key)
    entries = file.data.get("card")
    if not isinstance(entries, list) or ("card", len(entries) - 1) not in file.positions:
        raise file.error("a deck needs cards, each starting with [[card]] on its own line", "card")
    return entries


def _trivia(entry: _Entry, deck: str) -> Card:
    _refuse_other_keys(entry, _TRIVIA_KEYS)
    question = _text("question", entry.get("question"))
    answer = _text("answer", entry.get("answer"))
    fact = _text("fact", entry["fact"]) if entry.get("fact", "") != "" else ""
    card = Card(deck, question, answer, (), fact, stored_id=_former_id(entry.get("id")))
    if "choices" in entry:
        choices = _choices(entry["choices"], answer)
        pictures = _pictures(entry["pictures"], len(choices)) if "pictures" in entry else ()
        return replace(card, choices=choices, pictures=pictures)
    if "pictures" in entry:
        raise _Mistake("pictures", "only a card with choices can have pictures")
    if answer.capitalize() in TRUE_OR_FALSE:
        return replace(card, answer=answer.capitalize(), choices=TRUE_OR_FALSE)
    return card


def _former_id(value: object) -> str | None:
    """A reworded card names the id that it had, so that its sticker and printed code still work."""
    if value is None or (isinstance(value, str) and re.fullmatch("[0-9a-f]{16}", value)):
        return value
    raise _Mistake("id", "id must be the card's 16 hex digits, in quotes")


def _choices(value: object, answer: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not 2 <= len(value) <= MOST_CHOICES:
        raise _Mistake("choices", f'choices must list 2 to {MOST_CHOICES} texts, like ["A", "B"]')
    choices = tuple(_text("choices", choice) for choice in value)
    if len({choice.casefold() for choice in choices}) < len(choices):
        raise _Mistake("choices", "two choices are the same")
    if answer not in choices:
        raise _Mistake("answer", f"the answer {answer!r} must be spelled as one of the choices")
    return choices


def _pictures(value: object, choices: int) -> tuple[str, ...]:
    if not isinstance(value, list) or len(value) != choices:
        raise _Mistake("pictures", f"pictures must list {choices} drawings, one for each choice")
    names = tuple(_text("pictures", name) for name in value)
    for name in names:
        if not re.fullmatch(r"[\w-]{1,60}", name) or not picture_file(name).is_file():
            raise _Mistake("pictures", f"there is no drawing called {name!r}")
    return names


def _prompt(entry: _Entry) -> Card:
    _refuse_other_keys(entry, _PROMPT_KEYS)
    text = _text("prompt", entry.get("prompt"))
    try:
        effect = parse_effect(entry)
    except BadEffect as error:
        raise _Mistake(error.key, error.cause) from None
    if effect.count != 1 and effect.reward != "treat":
        raise _Mistake("count", 'only reward = "treat" takes a count')
    performance = entry.get("performance", False)
    if not isinstance(performance, bool):
        raise _Mistake("performance", "performance must be true or false, unquoted")
    return Card(POT_O_GELT, text, None, effect=effect, performance=performance)


def _refuse_other_keys(entry: _Entry, known: tuple[str, ...]) -> None:
    for key in entry:
        if key not in known:
            raise _Mistake(key, f"unknown key {key!r}: cards in this deck have {', '.join(known)}")


def _text(key: str, value: object) -> str:
    if value is None:
        raise _Mistake(key, f"this card has no {key}")
    # People write answer = 8 and answer = true, and mean just that.
    if not isinstance(value, str | int):
        raise _Mistake(key, f"{key} must be text in quotes")
    text = " ".join(str(value).split())
    if not text:
        raise _Mistake(key, f"{key} has an empty text")
    return text
