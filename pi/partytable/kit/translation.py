"""A card in the table's language, and beside it in that of the guest who is asked."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace

from partytable.decks.card import BUILTIN, VERDICTS, Card
from partytable.table.room import Room
from partytable.table.settings import LANGUAGE, OWN_LANGUAGE
from partytable.table.views.cards import CardFace, OwnWords

ENGLISH = "en"


class Translator:
    def __init__(self, room: Room, seat: int | None) -> None:
        """``seat`` is asked the card. None is everyone."""
        self._shipped = [p for p in room.saved.library.packs if p.name == BUILTIN or p.game]
        self._language = room.setting(LANGUAGE)
        self._own_language = "" if seat is None else room.option(seat, OWN_LANGUAGE)

    def can_ask(self, card: Card) -> bool:
        """Not a built-in card that lives on English wordplay, where another language is wanted."""
        codes = self._language, self._own_language
        wanted = [cards for code in codes if code and (cards := self._translated(code))]
        return all(card.id in cards or not self._is_built_in(card) for cards in wanted)

    def face(self, card: Card, deck: str, since: int) -> CardFace:
        """Without its answer."""
        shown, own = self.at_the_table(card), self._own(card)
        return CardFace(
            deck,
            shown.text,
            since,
            choices=_choices(shown),
            pictures=card.pictures,
            picture=card.picture or "",
            sound=card.sound or "",
            language=shown.language or (ENGLISH if self._is_built_in(card) else ""),
            own=OwnWords(self._own_language, own.text, _choices(own)) if own else None,
        )

    def with_answer(self, card: Card, face: CardFace) -> CardFace:
        shown, own = self.at_the_table(card), self._own(card)
        own_words = None
        if own:
            own_words = OwnWords(
                self._own_language, own.text, _choices(own), _answer(own), own.fact
            )
        return replace(face, answer=_answer(shown), fact=shown.fact, own=own_words)

    def at_the_table(self, card: Card) -> Card:
        return self._translated(self._language).get(card.id, card)

    def _own(self, card: Card) -> Card | None:
        language = self._own_language
        own = card if language == ENGLISH else self._translated(language).get(card.id)
        return own if own and own.text != self.at_the_table(card).text else None

    def _is_built_in(self, card: Card) -> bool:
        return any(card in pack.cards for pack in self._shipped)

    def _translated(self, language: str) -> Mapping[str, Card]:
        return ChainMap(*(pack.translated(language) for pack in self._shipped))


def _choices(card: Card) -> tuple[str, ...]:
    return tuple(VERDICTS.values()) if card.choices == tuple(VERDICTS) else card.choices


def _answer(card: Card) -> str:
    answer = card.answer or ""
    return dict(zip(card.choices, _choices(card), strict=True)).get(answer, answer)
