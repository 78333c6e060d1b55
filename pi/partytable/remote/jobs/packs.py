"""Whole packs: listing, searching, removing and printing them."""

import hashlib
from dataclasses import asdict, replace
from http import HTTPStatus
from typing import Annotated, Literal

import msgspec

from partytable import plugins
from partytable.decks import builtin
from partytable.decks.card import (
    BUILTIN,
    LONGEST_PACK_NAME,
    Card,
    Pack,
    deck_sizes,
    name_for_pack,
)
from partytable.decks.updating import language_code
from partytable.remote import limits
from partytable.remote.fields import CHANGED, Refusal
from partytable.remote.jobs import Job
from partytable.table.saved.snapshot import Json
from partytable.text import Text
from partytable.text.words import folded, straightened

CARDS_AT_ONCE = 30
MOST_AT_ONCE = 1000
TOO_MANY_TO_PRINT = Text(
    "A PDF from the phone holds up to {most} cards. Print one deck at a time.",
    most=limits.CARDS_IN_A_PDF,
)
Count = Annotated[int, msgspec.Meta(ge=0)]


def packs(job: Job) -> Json:
    listed = [
        {
            "name": pack.name,
            "game": pack.game,
            "total": len(pack.cards),
            "sizes": deck_sizes(pack.cards),
            "language": pack.language,
            "rounds": pack.rounds,
        }
        for pack in (*plugins.shipped_packs(), *job.packs)
    ]
    return {"packs": listed, "builtin_languages": builtin.languages()}


def cards(
    job: Job, pack: str, search: str = "", id: str = "", start: Count = 0, count: int = 0
) -> Json:
    """Those that a search finds, or the one with an ``id``."""
    held = _any_pack(job, pack).cards
    words = folded(straightened(search)).split()
    found = [card for card in held if (card.id == id if id else _mentions(card, words))]
    end = start + min(max(count, CARDS_AT_ONCE), MOST_AT_ONCE)
    shown = [card_json(card) for card in found[start:end]]
    return {"cards": shown, "more": end < len(found), "total": len(held)}


def _mentions(card: Card, words: list[str]) -> bool:
    """As they are typed in a hurry: with no capitals, accents, vowel points or curly quotes."""
    text = folded(straightened(" ".join(card.texts))) if words else ""
    return all(word in text for word in words)


def set_language(job: Job, pack: str, language: str = "") -> None:
    held, code = own_pack(job, pack).cards, checked_language(language)
    job.save([Pack(pack, tuple(replace(card, language=code) for card in held))])


def remove_pack(job: Job, pack: str, total: int = 0) -> None:
    """``total`` is how many cards the host saw in it."""
    if len(own_pack(job, pack).cards) != total:
        raise Refusal(CHANGED, HTTPStatus.CONFLICT)
    job.save([Pack(pack, ())])


def print_cards(
    job: Job,
    pack: str,
    paper: Literal["a4", "letter"] = "a4",
    deck: str = "",
    codes: bool = False,
    language: str = "",
) -> Json:
    from partytable.decks import printing  # slow to load

    found = _any_pack(job, pack)
    if isinstance(found, builtin.ShippedPack) and (code := checked_language(language)):
        found = found.in_language(code, strict=True)
    count = sum(deck in ("", card.deck) for card in found.cards)
    if not count:
        raise Refusal(Text("This pack has no cards in that deck."))
    if count > limits.CARDS_IN_A_PDF:
        raise Refusal(TOO_MANY_TO_PRINT)
    messages: list[str] = []
    held, media = job.with_media(found)
    pdf = printing.render(held, paper, deck=deck, codes=codes, media=media, warn=messages.append)
    job.file.write_bytes(pdf)
    return {"count": count, "advice": printing.ADVICE, "messages": messages}


def _any_pack(job: Job, name: str) -> Pack:
    return job.named(name) or own_pack(job, name)  # which says that it is gone


def own_pack(job: Job, name: str) -> Pack:
    if name == BUILTIN:
        raise Refusal(Text("The built-in cards stay as they are. You can switch them off."))
    if pack := job.imported(name):
        return pack
    raise Refusal(Text("That pack is gone."), HTTPStatus.GONE)


def checked_name(job: Job, typed: str) -> str:
    """An existing pack's name, however it was typed, or a tidy new one."""
    if name := name_for_pack(typed, job.packs):
        return name
    most = LONGEST_PACK_NAME
    raise Refusal(Text("Give the pack a name of its own, of up to {most} characters.", most=most))


def checked_language(typed: str) -> str | None:
    """Its code. None if nothing was typed."""
    code = language_code(typed) if typed else None
    if typed and not code:
        raise Refusal(Text("There is no such language."))
    return code


def card_json(card: Card) -> Json:
    reward = card.effect.words if card.effect else ""
    return {**asdict(card), "id": card.id, "version": digest(card), "reward": reward}


def digest(shown: object) -> str:
    """The page sends this back with a change, which is refused if it was meant for something else.

    Unlike a card's id, it covers every field.
    """
    return hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]
