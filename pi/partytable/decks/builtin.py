"""The cards that ship: TOML files in ``data/``, which anyone may edit, and their translations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path

from partytable.decks import translations
from partytable.decks.card import BUILTIN, DECK_TITLES, Card, Pack
from partytable.decks.card_files import read_deck
from partytable.errors import BadInput

DATA = Path(__file__).with_name("data")
ENGLISH = "en"


@dataclass(frozen=True, eq=False)
class _Shipped(Pack):
    folder: str

    def __eq__(self, other: object) -> bool:
        """A dataclass would differ from a plain Pack of the same cards."""
        return isinstance(other, Pack) and (self.name, self.cards) == (other.name, other.cards)

    __hash__ = Pack.__hash__

    def translated(self, language: str) -> Mapping[str, Card]:
        return _translated(Path(self.folder), language)


def load(folder: Path = DATA, *, language: str = ENGLISH) -> Pack:
    """All five decks, in printing order. Raises BadInput at the first wrong edit.

    In another language, only the cards that have a current translation.
    """
    if language == ENGLISH:
        return _english(folder)
    if language not in (known := languages(folder)):
        raise BadInput(language, 1, f"no cards are in this language; there are: {', '.join(known)}")
    return translations.translate(_english(folder), folder / language)


def languages(folder: Path = DATA) -> tuple[str, ...]:
    """The codes that ``load`` takes, English first."""
    return (ENGLISH, *sorted({path.parent.name for path in folder.glob("*/*.txt")}))


def _english(folder: Path) -> Pack:
    cards: list[Card] = []
    places: dict[str, str] = {}
    for deck, path in _files(folder):
        for line, card in read_deck(path, deck):
            # Tags and saved games tell cards apart by their id alone.
            if card.id in places:
                raise BadInput(path, line, f"this card is already at {places[card.id]}")
            places[card.id] = f"{path.name}:{line}"
            cards.append(card)
    return _Shipped(BUILTIN, tuple(cards), str(folder))


@cache
def _translated(folder: Path, language: str) -> dict[str, Card]:
    if language == ENGLISH:
        return {}
    try:
        return {card.id: card for card in load(folder, language=language).cards}
    except BadInput:  # a language may have a catalogue and no cards, which then stay in English
        return {}


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Set by set, so that a new set leaves the numbers on printed cards as they are."""
    yield from ((deck, folder / f"{deck}.toml") for deck in DECK_TITLES)
    for number in count(2):
        paths = ((deck, folder / f"{deck}-{number}.toml") for deck in DECK_TITLES)
        found = [(deck, path) for deck, path in paths if path.exists()]
        if not found:
            return
        yield from found
