"""Cards, tags and documents as the JSON text in the store's rows.

The readers raise ValueError at anything that the writers could not have made.
"""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, get_args

from partytable.decks.card import DECK_TITLES, MOST_TREATS, Card, Cost, Effect, Reward, Tag, Who
from partytable.table.saved.snapshot import Json


def dump(value: Json | Card | Tag) -> str:
    fields = asdict(value) if isinstance(value, Card | Tag) else value
    return json.dumps(fields, separators=(",", ":"), default=dict)


def document(text: object) -> dict[str, Any]:
    try:
        return dict(_typed(json.loads(_typed(text, str)), dict))
    except RecursionError:
        raise ValueError("a row is nested too deeply") from None


def card(text: object) -> Card:
    fields = document(text)
    return Card(
        deck=_one_of(fields.get("deck"), *DECK_TITLES, None),
        text=_typed(fields.get("text"), str),
        answer=_typed(fields.get("answer"), str | None),
        choices=_texts(fields.get("choices")),
        fact=_typed(fields.get("fact"), str),
        effect=_effect(fields.get("effect")),
        also_right=_texts(fields.get("also_right")),
        language=_typed(fields.get("language"), str | None),
        stored_id=_typed(fields.get("stored_id"), str | None),
    )


def tag(text: object) -> Tag:
    fields = document(text)
    return Tag(
        uid=_typed(fields.get("uid"), str),
        deck=_one_of(fields.get("deck"), *DECK_TITLES),
        card=_typed(fields.get("card"), str | None),
        effect=_effect(fields.get("effect")),
    )


def wrong_value_in(text: object, reader: Callable[[object], object]) -> dict[str, Any] | None:
    """The row's fields, if it is whole but unusable. What is garbled is the backup's business."""
    fields: dict[str, Any] = {}
    try:
        fields = document(text)
        reader(text)
    except ValueError:
        return fields if {"deck", "effect"} <= fields.keys() else None
    return None


def _effect(fields: Any) -> Effect | None:
    if _typed(fields, dict | None) is None:
        return None
    return Effect(
        reward=_one_of(fields.get("reward"), *get_args(Reward), *get_args(Cost)),
        who=_one_of(fields.get("who"), *get_args(Who)),
        count=_one_of(_typed(fields.get("count"), int), *range(MOST_TREATS + 1)),
    )


def _texts(value: object) -> tuple[str, ...]:
    return tuple(_typed(text, str) for text in _typed(value, list))


def _typed(value: object, kind: Any) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"a row holds {value!r:.40} in the wrong place")
    return value


def _one_of(value: object, *allowed: object) -> Any:
    if value not in allowed:
        raise ValueError(f"a row holds the unknown word {value!r:.40}")
    return value
