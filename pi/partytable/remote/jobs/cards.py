"""Cards and packs, to and from the page's forms."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from http import HTTPStatus

from partytable.decks.card import (
    DECK_TITLES,
    LONGEST_PACK_NAME,
    MOST_TREATS,
    WHO_WORDS,
    Card,
    Effect,
    Pack,
    Reward,
    name_for_pack,
)
from partytable.decks.formats.common import Unusable, make_card
from partytable.decks.updating import language_code
from partytable.remote.fields import Refusal, RequestFields
from partytable.table.saved.snapshot import Json
from partytable.text import Text, coverage

REWARDS: tuple[Reward | None, ...] = ("treat", "pick", "swap", "nothing", None)


def version(card: Card) -> str:
    """Unlike the id, this covers every field: an edit names the card that it was meant for."""
    return hashlib.sha256(ascii(card).encode()).hexdigest()[:16]


def told(card: Card) -> Json:
    reward = card.effect.words if card.effect else ""
    return {**asdict(card), "id": card.id, "version": version(card), "reward": reward}


def sizes(cards: Iterable[Card]) -> dict[str, int]:
    counts = Counter(card.deck for card in cards)
    return {deck: counts[deck] for deck in DECK_TITLES if counts[deck]}


def card_in(fields: RequestFields) -> Card:
    """By the same rules as a row of an imported file."""
    effect = None
    if reward := fields.one_of("reward", REWARDS):
        count = fields.get("count", int) if reward == "treat" else 1
        if not 1 <= count <= MOST_TREATS:
            raise unusable(Text("A prompt pays 1 to {most} Treats.", most=MOST_TREATS))
        effect = Effect(reward, fields.one_of("who", WHO_WORDS), count)
    try:
        return make_card(
            fields.get("text", str),
            fields.optional("answer", str) or "",
            fields.texts("choices"),
            deck=fields.one_of("deck", DECK_TITLES),
            fact=fields.optional("fact", str) or "",
            effect=effect,
            also_right=fields.texts("also_right"),
        )
    except Unusable as why:
        raise unusable(Text("That makes no card: {cause}.", cause=why.cause)) from None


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


def language_in(fields: RequestFields) -> str | None:
    typed = fields.optional("language", str)
    if typed and not (typed := language_code(typed)):
        raise unusable(Text("There is no such language."))
    return typed


def font_advice(cards: Iterable[Card]) -> str | None:
    texts = ((card.text, card.answer or "", card.fact, *card.choices) for card in cards)
    return coverage.font_advice(text for each in texts for text in each)


def unusable(reason: str) -> Refusal:
    return Refusal(reason, HTTPStatus.UNPROCESSABLE_ENTITY)
