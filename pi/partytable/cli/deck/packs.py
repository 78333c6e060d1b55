"""The actions on stored packs: ``list``, ``export``, ``remove`` and ``print``."""

import argparse
import sys
from collections.abc import Collection
from pathlib import Path

from partytable import plugins
from partytable.cli import eprint
from partytable.decks import builtin, exporting
from partytable.decks.card import BUILTIN, DECK_TITLES, Card, Pack, deck_sizes, pdf_name
from partytable.errors import BadInput
from partytable.store.database import StoredPacks
from partytable.store.home import home, write_whole
from partytable.text.words import counted

ONLY_SHIPPED = "only the cards that ship have translations; leave out --language"


def list_all(args: argparse.Namespace) -> None:
    packs = (*plugins.shipped_packs(), *StoredPacks(home()).packs)
    width = max(len(pack.name) for pack in packs)
    for pack in packs:
        language = f" ({pack.language})" if pack.language and pack.name != BUILTIN else ""
        size = counted(len(pack.cards), "card")
        print(f"{pack.name:{width}}  {size:>11}  {contents(pack.cards)}{language}")


def export(args: argparse.Namespace) -> None:
    stored = StoredPacks(home())
    cards, media = stored.with_media(_pack(stored, args.pack))
    output = args.output
    suffix = output.suffix.lower() if output else ""
    folder = f"{output.stem}-media" if output else exporting.MEDIA_FOLDER
    sheet = (exporting.to_xlsx if suffix == ".xlsx" else exporting.to_csv)(cards, folder)
    if exporting.too_big_to_read(sheet, len(cards), media.values()):
        eprint("This export is too big to import again in one piece; docs/decks.md has the limits.")
    if output is None:
        if media:
            eprint("The pictures and sounds are not included. To have them, add -o FILE.zip")
        sys.stdout.buffer.write(sheet)
        return
    beside = ""
    if media and suffix != ".zip":
        output.with_name(folder).mkdir(exist_ok=True)
        for media_id, data in media.items():
            write_whole(output.with_name(folder) / media_id, data)
        beside = f", and their pictures and sounds to {output.with_name(folder)}"
    write_whole(output, exporting.to_zip(cards, media) if suffix == ".zip" else sheet)
    print(f"Wrote {counted(len(cards), 'card')} to {output}{beside}")


def remove(args: argparse.Namespace) -> None:
    stored = StoredPacks(home())
    pack = _pack(stored, args.pack)
    if isinstance(pack, builtin.ShippedPack):
        raise BadInput(args.pack, 1, "the cards that ship stay; switch them off in the menu")
    stored.save([Pack(pack.name, ())])
    print(f"Removed {pack.name}, with {counted(len(pack.cards), 'card')}")


def print_pdf(args: argparse.Namespace) -> None:
    from partytable.decks import printing  # slow to load

    stored = StoredPacks(home())
    pack = _pack(stored, args.pack)
    if args.language:
        if not isinstance(pack, builtin.ShippedPack):
            raise BadInput(pack.name, 1, ONLY_SHIPPED)
        pack = pack.in_language(args.language, strict=True)
    count = sum(args.deck in (None, card.deck) for card in pack.cards)
    if not count:
        raise BadInput(args.pack, 1, f"this pack has no {DECK_TITLES[args.deck]} cards")
    output = args.output or Path(pdf_name(pack.name))
    cards, media = stored.with_media(pack)
    pdf = printing.render(
        cards, args.paper, deck=args.deck, codes=args.codes, media=media, warn=eprint
    )
    write_whole(output, pdf)
    print(f"Wrote {counted(count, 'card')} to {output}. {printing.ADVICE}")


def _pack(stored: StoredPacks, name: str) -> Pack:
    if pack := stored.named(name):
        return pack
    names = ", ".join(pack.name for pack in (*plugins.shipped_packs(), *stored.packs))
    raise BadInput(name, 1, f"no pack has this name; there are: {names}")


def contents(cards: Collection[Card]) -> str:
    """A quiz is told by its rounds, since its author has never heard of the decks."""
    rounds = len({card.round for card in cards if card.round})
    decks = [f"{size} {DECK_TITLES[deck]}" for deck, size in deck_sizes(cards).items()]
    parts = [counted(rounds, "round")] if rounds else decks
    for kind in ("picture", "sound"):
        if count := sum(bool(getattr(card, kind)) for card in cards):
            parts.append(counted(count, kind))
    return ", ".join(parts)


def shipped_cards(language: str) -> list[Card]:
    """The table's, then each game's. Raises BadInput at a wrong edit."""
    games = (pack.in_language(language) for pack in plugins.game_packs(strict=True))
    return [card for pack in (builtin.load(language=language), *games) for card in pack.cards]
