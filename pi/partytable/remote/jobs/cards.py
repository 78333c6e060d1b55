"""Cards and packs, to and from the page's forms."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from http import HTTPStatus
from typing import Annotated

import msgspec

from partytable.decks.card import (
    DECK_TITLES,
    LONGEST_PACK_NAME,
    MAX_POINTS,
    MAX_TIME_LIMIT,
    BadEffect,
    Card,
    Pack,
    PictureId,
    SoundId,
    name_for_pack,
    parse_effect,
)
from partytable.decks.formats.rows import MAX_TEXT
from partytable.decks.reading import Unusable, make_card
from partytable.decks.updating import language_code
from partytable.remote.fields import Refusal
from partytable.table.saved.snapshot import Json
from partytable.text import Text, coverage
from partytable.text.words import one_line


class CardForm(msgspec.Struct):
    """What the editor sends."""

    pack: str
    deck: str
    text: str
    version: str = ""
    """Of the card that this replaces."""
    answer: str = ""
    choices: list[str] = []
    also_right: list[str] = []
    fact: str = ""
    reward: str = ""
    who: str = "spinner"
    count: float = 1
    round: Annotated[str, msgspec.Meta(max_length=MAX_TEXT)] = ""
    points: float | None = None
    seconds: float | None = None
    picture: PictureId | None = None
    sound: SoundId | None = None


def version(card: Card) -> str:
    """Unlike the id, this covers every field: an edit names the card that it was meant for."""
    return hashlib.sha256(ascii(card).encode()).hexdigest()[:16]


def card_json(card: Card) -> Json:
    reward = card.effect.words if card.effect else ""
    return {**asdict(card), "id": card.id, "version": version(card), "reward": reward}


def sizes(cards: Iterable[Card]) -> dict[str, int]:
    counts = Counter(card.deck for card in cards)
    return {deck: counts[deck] for deck in DECK_TITLES if counts[deck]}


def card_from(form: CardForm) -> Card:
    """By the same rules as a row of an imported file."""
    if form.deck not in DECK_TITLES:
        raise unusable(Text("There is no such deck."))
    if form.points is not None and not _is_whole(form.points, 0, MAX_POINTS):
        raise unusable(Text("Points are a whole number from 0 to {most}.", most=MAX_POINTS))
    if form.seconds is not None and not _is_whole(form.seconds, 1, MAX_TIME_LIMIT):
        raise unusable(Text("A time limit is 1 to {most} whole seconds.", most=MAX_TIME_LIMIT))
    count = form.count if form.reward == "treat" else 1
    pays = {"reward": form.reward, "who": form.who, "count": count}
    try:
        card = make_card(
            form.text,
            form.answer,
            form.choices,
            deck=form.deck,
            fact=form.fact,
            effect=parse_effect(pays) if form.reward else None,
            also_right=form.also_right,
        )
    except (Unusable, BadEffect) as why:
        raise unusable(Text("That makes no card: {cause}.", cause=why.cause)) from None
    return replace(
        card,
        round=one_line(form.round) or None,
        points=None if form.points is None else int(form.points),
        seconds=None if form.seconds is None else int(form.seconds),
        picture=form.picture,
        sound=form.sound,
    )


def _is_whole(number: float, least: int, most: int) -> bool:
    return least <= number <= most and number.is_integer()


def pack_name(wanted: str, packs: Sequence[Pack]) -> str:
    """An existing pack's name, however it was typed, or a tidy new one."""
    if not (name := name_for_pack(wanted, packs)):
        raise unusable(
            Text(
                "Give the pack a name of its own, of up to {most} characters.",
                most=LONGEST_PACK_NAME,
            )
        )
    return name


def language(typed: str) -> str | None:
    """Its code. None if nothing was typed."""
    code = language_code(typed) if typed else None
    if typed and not code:
        raise unusable(Text("There is no such language."))
    return code


def font_advice(cards: Iterable[Card]) -> str | None:
    return coverage.font_advice(text for card in cards for text in card.texts)


def unusable(reason: str) -> Refusal:
    return Refusal(reason, HTTPStatus.UNPROCESSABLE_ENTITY)
