"""Cards, tags and documents as the JSON text in the store's rows.

The readers raise ValueError at anything that the writers could not have made.
"""

import json
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

import msgspec

from partytable.decks.card import DECK_TITLES, Card, Tag
from partytable.table.saved.snapshot import Json

_CARDS = msgspec.json.Decoder(Card)


def dump(value: Json | Card | Tag) -> str:
    fields = asdict(value) if isinstance(value, Card | Tag) else value
    return json.dumps(fields, separators=(",", ":"), default=dict)


def document(text: object) -> dict[str, Any]:
    try:
        fields = json.loads(text) if isinstance(text, str) else None
    except RecursionError:
        raise ValueError("a row is nested too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("a row is no JSON object")
    return fields


def card(text: object) -> Card:
    try:
        found = _CARDS.decode(text if isinstance(text, str) else "")
    except (msgspec.DecodeError, RecursionError):  # it is strict about half an emoji, for one
        found = msgspec.convert(document(text) | {"pictures": ()}, Card)
    if found.pictures:  # only the cards that ship have drawings, and the show trusts their names
        found = replace(found, pictures=())
    if found.deck is not None:
        _check_deck(found.deck)
    return found


def tag(text: object) -> Tag:
    found = msgspec.convert(document(text), Tag)
    _check_deck(found.deck)
    return found


def wrong_value_in(text: object, reader: Callable[[object], object]) -> dict[str, Any] | None:
    """The row's fields, if it is whole but unusable. A garbled row needs the backup."""
    fields: dict[str, Any] = {}
    try:
        fields = document(text)
        reader(text)
    except ValueError:
        return fields if {"deck", "effect"} <= fields.keys() else None
    return None


def _check_deck(deck: str) -> None:
    if deck not in DECK_TITLES:
        raise ValueError(f"a row names the unknown deck {deck!r:.40}")
