"""The cards that ship: TOML files in ``data/``, which anyone may edit, and their translations."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from pathlib import Path

from partytable.decks import translations
from partytable.decks.card import BUILTIN, DECK_TITLES, Card, Pack
from partytable.decks.card_files import read_cards
from partytable.decks.media import Media
from partytable.errors import BadInput

DATA = Path(__file__).with_name("data")
ENGLISH = "en"
DRAWING_SIZE = (900, 600)


@dataclass(frozen=True, eq=False)
class ShippedPack(Pack):
    media: Mapping[str, Path]
    """The files of its cards' pictures and sounds, by id."""
    folder: Path
    _translations: dict[str, dict[str, Card]] = field(default_factory=dict, init=False, repr=False)

    def __eq__(self, other: object) -> bool:
        """A dataclass would differ from a plain Pack of the same cards."""
        return isinstance(other, Pack) and (self.name, self.cards) == (other.name, other.cards)

    __hash__ = Pack.__hash__

    @property
    def game(self) -> str:
        return self.name.partition("/")[2]

    def in_language(self, language: str, *, strict: bool = False) -> "ShippedPack":
        """Only the cards that have a current translation, with their originals' numbers.

        Raises BadInput at a wrong edit and, if ``strict``, for a language without cards.
        """
        if language == ENGLISH:
            return self
        if strict and language not in (known := languages(self.folder)):
            cause = f"no cards are in this language; there are: {', '.join(known)}"
            raise BadInput(language, 1, cause)
        cards, numbers = translations.translate(self, self.folder / language).cards, self.numbers
        return replace(self, cards=tuple(replace(card, number=numbers[card.id]) for card in cards))

    def translated(self, language: str) -> dict[str, Card]:
        if language not in self._translations:
            self._translations[language] = {}
            # A language may have a catalogue and no cards, which then stay in English.
            with suppress(BadInput):
                cards = () if language == ENGLISH else self.in_language(language).cards
                self._translations[language] = {card.id: card for card in cards}
        return self._translations[language]

    def with_plain_media(self) -> tuple[Sequence[Card], dict[str, bytes]]:
        """Its cards, and their pictures and sounds by id, in formats to print or import again."""
        files = {each: _plain(self.media[each]) for card in self.cards for each in card.media}
        cards = [
            replace(card, picture=card.picture and files[card.picture].id, stored_id=card.id)
            for card in self.cards
        ]
        return cards, dict(files.values())


def load(folder: Path = DATA, *, language: str = ENGLISH) -> ShippedPack:
    """All five decks, in printing order. Raises BadInput at the first wrong edit.

    In another language, only the cards that have a current translation.
    """
    english = ShippedPack(BUILTIN, *read_cards(_files(folder)), folder)
    return english.in_language(language, strict=True)


@cache
def load_for_game(key: str, folder: Path) -> ShippedPack:
    """A game's own pack: the folder's TOML files, in the order of their names."""
    files = ((None, path) for path in sorted(folder.glob("[!.]*.toml")))
    return ShippedPack(f"{BUILTIN}/{key}", *read_cards(files), folder)


def languages(folder: Path = DATA) -> tuple[str, ...]:
    """The codes that ``load`` takes, English first."""
    return (ENGLISH, *sorted({path.parent.name for path in folder.glob("*/*.txt")}))


def _plain(path: Path) -> Media:
    if path.suffix != ".svg":
        return Media.of(path.read_bytes(), path.suffix[1:])
    import pygame  # slow to load

    png = io.BytesIO()
    pygame.image.save(pygame.image.load_sized_svg(path, DRAWING_SIZE), png, "png")
    return Media.of(png.getvalue(), "png")


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Set by set, so that a new set leaves the numbers on printed cards as they are."""
    yield from ((deck, folder / f"{deck}.toml") for deck in DECK_TITLES)
    for number in count(2):
        paths = ((deck, folder / f"{deck}-{number}.toml") for deck in DECK_TITLES)
        found = [(deck, path) for deck, path in paths if path.exists()]
        if not found:
            return
        yield from found
