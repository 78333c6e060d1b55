"""Reads TOML files of cards, and names the line and cause of a wrong edit."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from partytable.decks.card import (
    CARD_ID,
    MAX_POINTS,
    MAX_TIME_LIMIT,
    POT_O_GELT,
    BadValue,
    Card,
    parse_effect,
)
from partytable.decks.encoding import text_of
from partytable.decks.media import Media
from partytable.decks.toml_file import TomlFile
from partytable.errors import BadInput

FORMAT = 1
MOST_CHOICES = 6
TRUE_OR_FALSE = ("True", "False")

_ART = Path(__file__).parent.parent / "show/art"
_TRIVIA_KEYS = ("question", "answer", "choices", "pictures", "fact", "id")
_QUIZ_KEYS = (*_TRIVIA_KEYS, "round", "points", "seconds", "picture", "sound")
_PROMPT_KEYS = ("prompt", "reward", "who", "count", "performance")
_EXTENSIONS = {"picture": ("svg", "png", "jpg"), "sound": ("mp3",)}
_ADVICE = 'each card starts with [[card]], and each text stands in "straight quotes"'

_Entry = Mapping[str, Any]


def picture_file(name: str) -> Path:
    return _ART / f"{name}.svg"


def read_cards(
    files: Iterable[tuple[str | None, Path]],
) -> tuple[tuple[Card, ...], dict[str, Path]]:
    """Each file comes with its deck, if any. Also gives the cards' pictures and sounds, by id."""
    cards: list[Card] = []
    media: dict[str, Path] = {}
    places: dict[str, str] = {}
    for deck, path in files:
        file = TomlFile(path, read_text(path), _ADVICE)
        known = _PROMPT_KEYS if deck == POT_O_GELT else _TRIVIA_KEYS if deck else _QUIZ_KEYS
        for index, entry in enumerate(_entries(file)):
            try:
                _refuse_other_keys(entry, known)
                card = _prompt(entry) if deck == POT_O_GELT else _trivia(entry, deck, path, media)
            except BadValue as error:
                raise file.error(error.cause, "card", index, error.key) from None
            if card.id in places:  # tags and saved games tell cards apart by their id alone
                raise file.error(f"this card is already at {places[card.id]}", "card", index)
            places[card.id] = f"{path.name}:{file.line('card', index)}"
            cards.append(card)
    return tuple(cards), media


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


def _trivia(entry: _Entry, deck: str | None, path: Path, media: dict[str, Path]) -> Card:
    question, answer = (_text(key, entry.get(key)) for key in ("question", "answer"))
    choices = _choices(entry["choices"], answer) if "choices" in entry else ()
    pictures = _pictures(entry["pictures"], len(choices)) if "pictures" in entry else ()
    if not choices and answer.capitalize() in TRUE_OR_FALSE:
        answer, choices = answer.capitalize(), TRUE_OR_FALSE
    # A reworded card names the id that it had, so that its sticker and printed code still work.
    former = entry.get("id")
    if former is not None and not (isinstance(former, str) and re.fullmatch(CARD_ID, former)):
        raise BadValue("id", "id must be the card's 16 hex digits, in quotes")
    return Card(
        deck,
        question,
        answer,
        choices,
        fact=_text("fact", entry["fact"]) if entry.get("fact", "") != "" else "",
        stored_id=former,
        pictures=pictures,
        round=_text("round", entry["round"]) if "round" in entry else None,
        points=_number("points", entry.get("points"), range(MAX_POINTS + 1)),
        seconds=_number("seconds", entry.get("seconds"), range(1, MAX_TIME_LIMIT + 1)),
        picture=_media_id("picture", entry.get("picture"), path.parent, media),
        sound=_media_id("sound", entry.get("sound"), path.parent, media),
    )


def _prompt(entry: _Entry) -> Card:
    text, effect = _text("prompt", entry.get("prompt")), parse_effect(entry)
    if effect.count != 1 and effect.reward != "treat":
        raise BadValue("count", 'only reward = "treat" takes a count')
    if not isinstance(performance := entry.get("performance", False), bool):
        raise BadValue("performance", "performance must be true or false, unquoted")
    return Card(POT_O_GELT, text, None, effect=effect, performance=performance)


def _number(key: str, value: object, allowed: range) -> int | None:
    if value is None or (type(value) is int and value in allowed):
        return value
    raise BadValue(key, f"{key} is a number from {allowed[0]} to {allowed[-1]}, unquoted")


def _media_id(key: str, name: object, folder: Path, media: dict[str, Path]) -> str | None:
    """The file is used as it is: converting it would slow every start."""
    if name is None:
        return None
    file = folder / _text(key, name)
    if file.suffix[1:] not in _EXTENSIONS[key] or file.parent != folder or not file.is_file():
        kinds = ", ".join(_EXTENSIONS[key])
        raise BadValue(key, f"{key} names a file in this folder ({kinds}), and {name!r} is none")
    media_id = Media.of(file.read_bytes(), file.suffix[1:]).id
    media[media_id] = file
    return media_id


def _choices(value: object, answer: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not 2 <= len(value) <= MOST_CHOICES:
        raise BadValue("choices", f'choices must list 2 to {MOST_CHOICES} texts, like ["A", "B"]')
    choices = tuple(_text("choices", choice) for choice in value)
    if len({choice.casefold() for choice in choices}) < len(choices):
        raise BadValue("choices", "two choices are the same")
    if answer not in choices:
        raise BadValue("answer", f"the answer {answer!r} must be spelled as one of the choices")
    return choices


def _pictures(value: object, choices: int) -> tuple[str, ...]:
    if not choices:
        raise BadValue("pictures", "only a card with choices can have pictures")
    if not isinstance(value, list) or len(value) != choices:
        raise BadValue("pictures", f"pictures must list {choices} drawings, one for each choice")
    names = tuple(_text("pictures", name) for name in value)
    for name in names:
        if not re.fullmatch(r"[\w-]{1,60}", name) or not picture_file(name).is_file():
            raise BadValue("pictures", f"there is no drawing called {name!r}")
    return names


def _refuse_other_keys(entry: _Entry, known: tuple[str, ...]) -> None:
    for key in entry:
        if key not in known:
            raise BadValue(key, f"unknown key {key!r}: cards in this deck have {', '.join(known)}")


def _text(key: str, value: object) -> str:
    if value is None:
        raise BadValue(key, f"this card has no {key}")
    # People write answer = 8 and answer = true, and mean just that.
    if not isinstance(value, str | int):
        raise BadValue(key, f"{key} must be text in quotes")
    text = " ".join(str(value).split())
    if not text:
        raise BadValue(key, f"{key} has an empty text")
    return text
