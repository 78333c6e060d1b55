"""The packs in the store: listing, editing and printing them."""

import unicodedata
from dataclasses import replace
from http import HTTPStatus

from partytable.decks import builtin
from partytable.decks.card import BUILTIN, DECK_TITLES, Card, Pack, pack_named
from partytable.remote import limits
from partytable.remote.fields import CHANGED, Refusal
from partytable.remote.jobs import Job
from partytable.remote.jobs.cards import (
    card_in,
    font_advice,
    language_in,
    pack_name,
    sizes,
    told,
    unusable,
    version,
)
from partytable.store.database import Store
from partytable.table.saved.snapshot import Json
from partytable.text import Text

CARDS_AT_ONCE = 30
MOST_AT_ONCE = 1000
_LOOKALIKES = str.maketrans("‘’ʼ׳“”״–—־", "''''\"\"\"---")


def packs(job: Job) -> Json:
    with Store.open(job.home) as store:
        snapshot = store.snapshot()
    left_out = snapshot.documents.get("settings", {}).get("packs_left_out", [])
    return {
        "packs": [
            {
                "name": pack.name,
                "sizes": sizes(pack.cards),
                "on": pack.name not in left_out,
                "language": pack.language,
            }
            for pack in (builtin.load(), *snapshot.packs)
        ],
        "builtin_languages": builtin.languages(),
    }


def cards(job: Job) -> Json:
    """Those that a search finds, or the one with an ``id``."""
    pack, words = _pack(job), _plain(job.fields.optional("search", str) or "").split()
    only = job.fields.optional("id", str)
    found = [card for card in pack.cards if (card.id == only if only else _mentions(card, words))]
    count = min(max(job.fields.optional("count", int) or 0, CARDS_AT_ONCE), MOST_AT_ONCE)
    start = max(job.fields.optional("start", int) or 0, 0)
    shown = found[start : start + count]
    return {
        "cards": [told(card) for card in shown],
        "more": start + len(shown) < len(found),
        "total": len(pack.cards),
    }


def _mentions(card: Card, words: list[str]) -> bool:
    text = _plain(" ".join((card.text, card.answer or "", *card.choices))) if words else ""
    return all(word in text for word in words)


def _plain(text: str) -> str:
    """As it is typed in a hurry: with no capitals, accents, vowel points or curly quotes."""
    letters = unicodedata.normalize("NFKD", text.translate(_LOOKALIKES).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def save_card(job: Job) -> Json:
    """Adds a card or, given the ``version`` of one, replaces that."""
    card = card_in(job.fields)
    with Store.open(job.home) as store:
        if job.fields.optional("version", str):
            name, old = _card_meant(job)
            if not store.replace_card(name, old.id, replace(card, language=old.language)):
                raise Refusal(CHANGED)
        else:
            held = store.packs()
            name = pack_name(job.fields.get("pack", str), held)
            pack = pack_named(name, held)
            if not store.add_cards(name, [replace(card, language=pack.language if pack else None)]):
                raise Refusal(Text("The table already has that card."))
    advice = font_advice([card])
    return {"pack": name, "advice": advice} if advice else {"pack": name}


def pack_language(job: Job) -> Json:
    pack, language = _own_pack(job), language_in(job.fields)
    with Store.open(job.home) as store:
        store.set_language(pack.name, language)
    return {}


def remove_card(job: Job) -> Json:
    name, card = _card_meant(job)
    with Store.open(job.home) as store:
        if not store.remove_card(name, card.id):
            raise Refusal(CHANGED)
    return {}


def remove_pack(job: Job) -> Json:
    pack = _own_pack(job)
    if len(pack.cards) != job.fields.get("total", int):
        raise Refusal(CHANGED)
    with Store.open(job.home) as store:
        store.remove_pack(pack.name)
    return {}


def print_cards(job: Job) -> Json:
    from partytable.decks import printing  # slow to load

    pack, deck = _pack(job), job.fields.one_of("deck", (*DECK_TITLES, None))
    numbers = {card.id: number for number, card in enumerate(pack.cards, 1)}
    if pack.name == BUILTIN and (language := language_in(job.fields)):
        pack = builtin.load(language=language)
    count = sum(deck in (None, card.deck) for card in pack.cards)
    if not count:
        raise unusable(Text("This pack has no cards in that deck."))
    if count > limits.CARDS_IN_A_PDF:
        raise unusable(
            Text(
                "A PDF from the phone holds up to {most} cards. Print one deck at a time.",
                most=limits.CARDS_IN_A_PDF,
            )
        )
    messages: list[str] = []
    paper = job.fields.one_of("paper", printing.PAPERS)
    codes = bool(job.fields.optional("codes", bool))
    job.file.write_bytes(
        printing.render(
            pack.cards, paper, deck=deck, codes=codes, numbers=numbers, warn=messages.append
        )
    )
    return {"count": count, "advice": printing.ADVICE, "messages": messages}


def _pack(job: Job) -> Pack:
    return builtin.load() if job.fields.get("pack", str) == BUILTIN else _own_pack(job)


def _own_pack(job: Job) -> Pack:
    name = job.fields.get("pack", str)
    if name == BUILTIN:
        raise Refusal(Text("The built-in cards stay as they are. You can switch them off."))
    with Store.open(job.home) as store:
        pack = next((pack for pack in store.packs() if pack.name == name), None)
    if pack is None:
        raise Refusal(Text("That pack is gone."), HTTPStatus.GONE)
    return pack


def _card_meant(job: Job) -> tuple[str, Card]:
    pack, meant = _own_pack(job), job.fields.get("version", str)
    card = next((card for card in pack.cards if version(card) == meant), None)
    if card is None:
        raise Refusal(CHANGED)
    return pack.name, card


JOBS = {
    "packs": packs,
    "cards": cards,
    "save-card": save_card,
    "remove-card": remove_card,
    "remove-pack": remove_pack,
    "pack-language": pack_language,
    "print": print_cards,
}
