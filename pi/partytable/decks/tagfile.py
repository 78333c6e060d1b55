"""Tags as a file that moves between tables: JSON Lines, a header and then one tag a line."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from partytable.decks.card import CARD_ID, DECK_TITLES, POT_O_GELT, Tag, parse_effect
from partytable.decks.encoding import text_of
from partytable.errors import BadInput
from partytable.signals.reader import PHONE_REFUSAL, UID, is_phone

HEADER = {"format": 1, "kind": "tags"}
MAX_BYTES = 8 * 2**20
"""Room for a sticker on each card of the largest deck."""


def write(tags: Iterable[Tag]) -> str:
    rows = ({key: value for key, value in asdict(tag).items() if value} for tag in tags)
    return "".join(json.dumps(row) + "\n" for row in (HEADER, *rows))


def read(data: bytes, name: str) -> dict[Tag, int]:
    """Each tag, and the line on which it first stands."""
    if len(data) > MAX_BYTES:
        raise BadInput(name, 1, "this file is larger than 8 MB, the most that tags may take")
    rows = _rows(data, name)
    number, header = next(rows, (1, {}))
    if header.get("kind") != HEADER["kind"]:
        raise BadInput(name, number, f"not a file of tags, which starts with {json.dumps(HEADER)}")
    if header.get("format") != HEADER["format"]:
        found = json.dumps(header.get("format"))
        raise BadInput(name, number, f"this partytable reads format 1 of tag files, not {found}")
    lines: dict[Tag, int] = {}
    by_uid: dict[str, Tag] = {}
    for number, row in rows:
        try:
            tag = _tag(row)
        except ValueError as error:
            raise BadInput(name, number, str(error)) from None
        if (first := by_uid.setdefault(tag.uid, tag)) != tag:
            raise BadInput(name, number, f"{tag.uid} is another card on line {lines[first]}")
        lines.setdefault(tag, number)
    return lines


def uid_of(text: object) -> str:
    """Also takes a UID as phone apps show it, such as ``04:19:ee:b2:75:71:81``."""
    uid = re.sub(r"[\s:-]", "", text).upper() if isinstance(text, str) else ""
    if not UID.fullmatch(uid):
        raise ValueError(f"a UID is 8, 14 or 20 hex digits, not {json.dumps(text)}")
    return uid


def _rows(data: bytes, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(text_of(data, name).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise BadInput(name, number, "expected one JSON object a line, as `tags export` writes")
        yield number, row


def _tag(row: dict[str, Any]) -> Tag:
    uid = uid_of(row.get("uid"))
    if is_phone(uid):
        raise ValueError(PHONE_REFUSAL)
    deck, card, effect = row.get("deck"), row.get("card"), row.get("effect")
    if not isinstance(deck, str) or deck not in DECK_TITLES:
        raise ValueError(f"deck is one of {', '.join(DECK_TITLES)}, not {json.dumps(deck)}")
    if card is not None and not (isinstance(card, str) and re.fullmatch(CARD_ID, card)):
        raise ValueError(f"card is an id of 16 lower-case hex digits, not {json.dumps(card)}")
    if effect is None:
        return Tag(uid, deck, card)
    if deck != POT_O_GELT or not isinstance(effect, dict):
        raise ValueError(f"an effect is an object, and only a {POT_O_GELT} card has one")
    return Tag(uid, deck, card, parse_effect(effect, may_cost=True))
