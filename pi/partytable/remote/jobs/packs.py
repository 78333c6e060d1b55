"""The packs in the store: listing, editing and printing them."""

import unicodedata
from dataclasses import replace
from http import HTTPStatus
from typing import Annotated, Literal

import msgspec

from partytable import plugins
from partytable.decks import builtin, media
from partytable.decks.card import BUILTIN, Card, Pack, pack_named
from partytable.decks.updating import LOOKALIKES
from partytable.remote import limits
from partytable.remote.fields import CHANGED, Refusal
from partytable.remote.jobs import Job
from partytable.remote.jobs.cards import (
    CardForm,
    card_from,
    card_json,
    font_advice,
    language,
    pack_name,
    sizes,
    unusable,
    version,
)
from partytable.store.database import Store, with_media
from partytable.table.saved.snapshot import Json
from partytable.text import Text

CARDS_AT_ONCE = 30
MOST_AT_ONCE = 1000
Count = Annotated[int, msgspec.Meta(ge=0)]


class AboutPack(msgspec.Struct):
    pack: str
    language: str = ""


class Search(AboutPack):
    search: str = ""
    id: str = ""
    start: Count = 0
    count: int = 0


class CardRemoval(AboutPack):
    version: str = ""


class PackRemoval(AboutPack):
    total: int = 0
    """How many cards the host saw in it."""


class Printing(AboutPack):
    paper: Literal["a4", "letter"] = "a4"
    deck: str = ""
    codes: bool = False


class MediaUpload(msgspec.Struct):
    kind: Literal["picture", "sound"]


def packs(job: Job) -> Json:
    with Store.open(job.home) as store:
        imported = store.packs()
    return {
        "packs": [
            {
                "name": pack.name,
                "game": pack.game,
                "total": len(pack.cards),
                "sizes": sizes(pack.cards),
                "language": pack.language,
                "rounds": pack.rounds,
            }
            for pack in (*plugins.shipped_packs(), *imported)
        ],
        "builtin_languages": builtin.languages(),
    }


def cards(job: Job) -> Json:
    """Those that a search finds, or the one with an ``id``."""
    asked = job.request(Search)
    pack, words = _pack(job, asked.pack), _plain(asked.search).split()
    found = [c for c in pack.cards if (c.id == asked.id if asked.id else _mentions(c, words))]
    start, count = asked.start, min(max(asked.count, CARDS_AT_ONCE), MOST_AT_ONCE)
    shown = found[start : start + count]
    return {
        "cards": [card_json(card) for card in shown],
        "more": start + len(shown) < len(found),
        "total": len(pack.cards),
    }


def _mentions(card: Card, words: list[str]) -> bool:
    text = _plain(" ".join(card.texts)) if words else ""
    return all(word in text for word in words)


def _plain(text: str) -> str:
    """As it is typed in a hurry: with no capitals, accents, vowel points or curly quotes."""
    letters = unicodedata.normalize("NFKD", text.translate(LOOKALIKES).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def add_media(job: Job) -> Json:
    """Stores a picture or sound for the card that is being edited."""
    convert = media.picture if job.request(MediaUpload).kind == "picture" else media.sound
    try:
        converted = convert(job.file.read_bytes())
    except media.BadMedia as why:
        raise unusable(Text("That did not work: {cause}.", cause=why.cause)) from None
    with Store.open(job.home) as store:
        store.add_media({converted.id: converted.data})
    return {"id": converted.id}


def save_card(job: Job) -> Json:
    """Adds a card or, given the ``version`` of one, replaces that."""
    form = job.request(CardForm)
    card = card_from(form)
    old = _card_meant(job, form.pack, form.version) if form.version else None
    with Store.open(job.home) as store:
        if len(store.media(card.media)) < len(card.media):
            raise unusable(Text("Its picture or sound is gone. Add it again."))
        packs = store.packs()
        name = form.pack if old else pack_name(form.pack, packs)
        pack = pack_named(name, packs) or Pack(name, ())
        if old:
            if not store.replace_card(name, old.id, replace(card, language=old.language)):
                raise Refusal(CHANGED)
        elif not store.add_cards(name, [replace(card, language=pack.language)]):
            raise Refusal(Text("The table already has that card."))
        if card.round in pack.rounds and not (old and old.round == card.round):
            store.reorder(name, _last_in_its_round(card, [c for c in pack.cards if c != old]))
    advice = font_advice([card])
    return {"pack": name, "advice": advice} if advice else {"pack": name}


def _last_in_its_round(card: Card, others: list[Card]) -> list[str]:
    """The pack's order with the card in it, so that no round comes twice."""
    place = 1 + max(at for at, other in enumerate(others) if other.round == card.round)
    return [each.wording_id for each in (*others[:place], card, *others[place:])]


def pack_language(job: Job) -> Json:
    asked = job.request(AboutPack)
    pack, code = _own_pack(job, asked.pack), language(asked.language)
    with Store.open(job.home) as store:
        store.set_language(pack.name, code)
    return {}


def remove_card(job: Job) -> Json:
    asked = job.request(CardRemoval)
    card = _card_meant(job, asked.pack, asked.version)
    with Store.open(job.home) as store:
        if not store.remove_card(asked.pack, card.id):
            raise Refusal(CHANGED)
    return {}


def remove_pack(job: Job) -> Json:
    asked = job.request(PackRemoval)
    pack = _own_pack(job, asked.pack)
    if len(pack.cards) != asked.total:
        raise Refusal(CHANGED)
    with Store.open(job.home) as store:
        store.remove_pack(pack.name)
    return {}


def print_cards(job: Job) -> Json:
    from partytable.decks import printing  # slow to load

    asked = job.request(Printing)
    pack = _pack(job, asked.pack)
    deck = asked.deck or None
    numbers = pack.numbers
    if isinstance(pack, builtin.ShippedPack) and (code := language(asked.language)):
        builtin.require_language(code, pack.folder)
        pack = pack.in_language(code)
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
    cards, pictures = with_media(job.home, pack)
    pdf = printing.render(
        cards,
        asked.paper,
        deck=deck,
        codes=asked.codes,
        numbers=numbers,
        media=pictures,
        warn=messages.append,
    )
    job.file.write_bytes(pdf)
    return {"count": count, "advice": printing.ADVICE, "messages": messages}


def _pack(job: Job, name: str) -> Pack:
    shipped = plugins.shipped_packs() if name.startswith(BUILTIN) else ()
    return pack_named(name, shipped) or _own_pack(job, name)


def _own_pack(job: Job, name: str) -> Pack:
    if name == BUILTIN:
        raise Refusal(Text("The built-in cards stay as they are. You can switch them off."))
    with Store.open(job.home) as store:
        pack = next((pack for pack in store.packs() if pack.name == name), None)
    if pack is None:
        raise Refusal(Text("That pack is gone."), HTTPStatus.GONE)
    return pack


def _card_meant(job: Job, pack: str, meant: str) -> Card:
    card = next((card for card in _own_pack(job, pack).cards if version(card) == meant), None)
    if card is None:
        raise Refusal(CHANGED)
    return card


JOBS = {
    "packs": packs,
    "cards": cards,
    "add-media": add_media,
    "save-card": save_card,
    "remove-card": remove_card,
    "remove-pack": remove_pack,
    "pack-language": pack_language,
    "print": print_cards,
}
