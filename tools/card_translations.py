"""Prints the lines that a language's cards still need, in English, ready to be translated."""

import argparse
import sys
from pathlib import Path

from partytable import plugins
from partytable.decks import translations
from partytable.decks.card import BUILTIN, DECK_TITLES, Card, Pack


def untranslated(pack: Pack, folder: Path) -> list[Card]:
    """Cards with no current line, not even one that leaves them out."""
    lines = translations.read(folder)
    return [card for card in pack.cards if translations.key(card) not in lines]


def stale(pack: Pack, folder: Path) -> list[translations.TranslatedLine]:
    """Lines whose English card has changed or gone."""
    current = {translations.key(card) for card in pack.cards}
    return [line for name, line in translations.read(folder).items() if name not in current]


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the cards that a language still needs.")
    parser.add_argument("language", metavar="CODE")
    parser.add_argument("--deck", choices=DECK_TITLES, help="only this deck's cards")
    packs = {pack.name: pack for pack in plugins.shipped_packs()}
    parser.add_argument("--pack", choices=packs, default=BUILTIN, help=f"default: {BUILTIN}")
    args = parser.parse_args()
    pack = packs[args.pack]
    folder = pack.folder / args.language
    for line in stale(pack, folder):
        print(f"{line.path}:{line.number}: its English card has changed or gone", file=sys.stderr)
    print(translations.HEADER)
    for card in untranslated(pack, folder):
        if args.deck in (None, card.deck):
            print(translations.key(card), " | ".join(translations.texts(card)))


if __name__ == "__main__":
    main()
