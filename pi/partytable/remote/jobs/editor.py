"""The page's editor of single cards."""

from dataclasses import replace
from http import HTTPStatus
from typing import Annotated, Literal

import msgspec

from partytable.decks import media, updating
from partytable.decks.card import (
    DECK_TITLES,
    MAX_POINTS,
    MAX_TIME_LIMIT,
    BadValue,
    Card,
    Pack,
    PictureId,
    SoundId,
    pack_named,
    parse_effect,
)
from partytable.decks.formats import limits
from partytable.decks.reading import Unusable, make_card
from partytable.remote.fields import CHANGED, Refusal
from partytable.remote.jobs import Job
from partytable.remote.jobs.packs import checked_name, digest, own_pack
from partytable.store.database import Store, read_media
from partytable.table.saved.snapshot import Json
from partytable.text import Text
from partytable.text.coverage import font_advice
from partytable.text.words import one_line


class CardForm(msgspec.Struct):
    deck: str
    text: str
    answer: str = ""
    choices: list[str] = []
    also_right: list[str] = []
    fact: str = ""
    reward: str = ""
    who: str = "spinner"
    count: float = 1
    round: Annotated[str, msgspec.Meta(max_length=limits.TEXT)] = ""
    points: float | None = None
    seconds: float | None = None
    picture: PictureId | None = None
    sound: SoundId | None = None

    def card(self) -> Card:
        """By the same rules as a row of an imported file."""
        if self.deck not in DECK_TITLES:
            raise Refusal(Text("There is no such deck."))
        bad_points = Text("Points are a whole number from 0 to {most}.", most=MAX_POINTS)
        bad_seconds = Text("A time limit is 1 to {most} whole seconds.", most=MAX_TIME_LIMIT)
        count = self.count if self.reward == "treat" else 1
        pays = {"reward": self.reward, "who": self.who, "count": count}
        try:
            card = make_card(
                self.text,
                self.answer,
                self.choices,
                deck=self.deck,
                fact=self.fact,
                effect=parse_effect(pays) if self.reward else None,
                also_right=self.also_right,
            )
        except (Unusable, BadValue) as why:
            raise Refusal(Text("That makes no card: {cause}.", cause=why.cause)) from None
        return replace(
            card,
            round=one_line(self.round) or None,
            points=_whole(self.points, 0, MAX_POINTS, bad_points),
            seconds=_whole(self.seconds, 1, MAX_TIME_LIMIT, bad_seconds),
            picture=self.picture,
            sound=self.sound,
        )


def _whole(number: float | None, least: int, most: int, otherwise: Text) -> int | None:
    if number is not None and not (least <= number <= most and number.is_integer()):
        raise Refusal(otherwise)
    return None if number is None else int(number)


def add_media(job: Job, kind: Literal["picture", "sound"]) -> Json:
    """Stores a picture or sound for the card that is being edited."""
    convert = media.picture if kind == "picture" else media.sound
    try:
        converted = convert(job.file.read_bytes())
    except media.BadMedia as why:
        raise Refusal(Text("That did not work: {cause}.", cause=why.cause)) from None
    with Store.open(job.home) as store:
        store.add_media({converted.id: converted.data})
    return {"id": converted.id}


def save_card(job: Job, pack: str, body: CardForm, version: str = "") -> Json:
    """Adds a card or, given the ``version`` of one, replaces that."""
    card, old = body.card(), _card_meant(job, pack, version) if version else None
    if not all(read_media(job.home, media_id) for media_id in card.media):
        raise Refusal(Text("Its picture or sound is gone. Add it again."))
    name = pack if old else checked_name(job, pack)
    held = pack_named(name, job.packs) or Pack(name, ())
    cards = [each for each in held.cards if each is not old]
    if any(each.wording_id == card.wording_id for each in cards):
        raise Refusal(Text("The table already has that card."), HTTPStatus.CONFLICT)
    place = held.cards.index(old) if old else len(cards)
    if card.round in held.rounds and not (old and old.round == card.round):  # no round comes twice
        place = 1 + max(at for at, each in enumerate(cards) if each.round == card.round)
    card = replace(card, language=(old or held).language, stored_id=old.id if old else None)
    cards.insert(place, card)
    others = [each for each in job.packs if each is not held]
    copies = updating.correct_copies(old, card, others) if old else ()
    job.save([Pack(name, tuple(cards)), *copies])
    return {"pack": name, "advice": font_advice(card.texts)}


def remove_card(job: Job, pack: str, version: str = "") -> None:
    meant = _card_meant(job, pack, version)
    job.save([Pack(pack, tuple(card for card in own_pack(job, pack).cards if card is not meant))])


def _card_meant(job: Job, pack: str, version: str) -> Card:
    for card in own_pack(job, pack).cards:
        if digest(card) == version:
            return card
    raise Refusal(CHANGED, HTTPStatus.CONFLICT)
