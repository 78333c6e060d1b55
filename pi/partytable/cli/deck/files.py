"""The actions that read a host's file: ``show`` and ``import``."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path

from partytable.cli import eprint
from partytable.cli.deck.packs import ONLY_SHIPPED, contents, shipped_cards
from partytable.decks import builtin, exporting, reading, updating
from partytable.decks.card import (
    DECK_TITLES,
    LONGEST_PACK_NAME,
    Pack,
    name_for_pack,
    pack_named,
)
from partytable.errors import BadInput
from partytable.store.database import StoredPacks, read_media
from partytable.store.home import home
from partytable.text.coverage import font_advice
from partytable.text.words import counted, one_line


def show(args: argparse.Namespace) -> None:
    if args.file and args.language:
        raise BadInput(args.file, 1, ONLY_SHIPPED)
    cards = shipped_cards(args.language or builtin.ENGLISH) if args.builtin else _read(args).cards
    if args.json:
        print(exporting.to_json(cards))
        return
    current_round = None
    for number, card in enumerate(cards, 1):
        if card.round != current_round:
            current_round = card.round
            print(f"== {card.round or 'No round'} ==")
        deck = f"[{DECK_TITLES[card.deck]}] " if card.deck else ""
        lines = f"{number}. {deck}{card.text}".split("\n")
        lines += [f"{'*' if card.accepts(choice) else '-'} {choice}" for choice in card.choices]
        lines += [f"* {card.answer}"] if card.answer and not card.choices else []
        lines += [f"Reward: {card.effect.words}"] if card.effect else []
        lines += [card.fact] if card.fact else []
        extras = [f"{card.points} points"] if card.points is not None else []
        extras += [f"{card.seconds} seconds"] if card.seconds else []
        extras += [f"a {kind}" for kind in ("picture", "sound") if getattr(card, kind)]
        lines += [f"({', '.join(extras)})"] if extras else []
        print(*lines, sep="\n    ")
    print(counted(len(cards), "card"))


def import_pack(args: argparse.Namespace) -> None:
    found = _read(args)
    if advice := font_advice(text for card in found.cards for text in card.texts):
        eprint(advice)
    stored, cards = StoredPacks(home()), found.cards
    mode: updating.Mode = "replace" if args.update else "add" if args.add else "merge"
    name = _pack_name(args, stored.packs)
    if args.name is None:
        name = updating.pack_for(name, cards, stored.packs, mode)
    plan = partial(updating.plan, name, cards, stored.packs, args.deck, language=args.language)
    update = plan(mode)
    if update.changed or update.removed or update.reorders or args.preview:
        print(*_preview(update), sep="\n")
    if args.preview:
        return
    if mode == "merge" and update.changed:
        reply = _ask("Correct them? [Y]es, keep [b]oth, or [n]o import: ")
        if reply in ("b", "both"):
            update = plan("add")
        elif reply not in ("", "y", "yes"):
            print("Imported nothing")
            return
    stored.save(update.packs, found.media)
    print(*_outcome(update), sep="\n")


def _read(args: argparse.Namespace) -> reading.Findings:
    names = (option.name for option in fields(reading.Options))
    options = reading.Options(**{name: getattr(args, name) for name in names})
    with sys.stdin.buffer if args.file == "-" else open(args.file, "rb") as file:
        data = file.read(reading.MAX_ZIP_BYTES + 1)
    folder = None if args.file == "-" else Path(args.file).parent
    found = reading.read(data, args.file, options, folder, partial(read_media, home()))
    for note in found.notes:
        eprint(f"{args.file}:{note.line}: {note.cause}")
    return found


def _pack_name(args: argparse.Namespace, packs: Sequence[Pack]) -> str:
    wanted = args.name
    if wanted is None:
        wanted = "cards" if args.file == "-" else one_line(Path(args.file).stem)
        wanted = wanted if pack_named(wanted, packs) else wanted[:LONGEST_PACK_NAME]
    if name := name_for_pack(wanted, packs):
        return name
    advice = f"choose a --name of up to {LONGEST_PACK_NAME} characters"
    raise BadInput(args.file, 1, f"a pack cannot be called {wanted!r}; {advice}")


def _preview(update: updating.Update) -> Iterator[str]:
    yield (
        f"Changes to {update.name}: {len(update.changed)} corrected, {len(update.added)} new, "
        f"{len(update.removed)} removed, {update.unchanged} unchanged"
    )
    for pack, old, new in update.changed:
        yield f"~ {one_line(old.text)}" + ("" if pack == update.name else f" (in {pack})")
        before, after = exporting.cells_of(old), exporting.cells_of(new)
        for title in before | after:
            if (was := before.get(title, "")) != (now := after.get(title, "")):
                yield "    " + one_line(f"{title.lower()}: “{was}” becomes “{now}”")
    yield from (f"+ {one_line(card.text)}" for card in update.added)
    yield from (f"- {one_line(card.text)}" for card in update.removed)
    if update.reorders:
        yield "The cards take the file's order"


def _outcome(update: updating.Update) -> Iterator[str]:
    name = update.name
    if update.added:
        yield f"Imported {counted(len(update.added), 'card')} into {name}: {contents(update.added)}"
    for pack, count in Counter(change.pack for change in update.changed).items():
        yield f"Corrected {counted(count, 'card')} in {pack}"
    if update.removed:
        yield f"Removed {counted(len(update.removed), 'card')} from {name}"
    elif update.missing and (update.changed or update.unchanged):
        kept = counted(len(update.missing), "card")
        yield f"Kept {kept} that the file lacks, which --update would remove"
    if update.unchanged:
        yield f"Left out {counted(update.unchanged, 'card')} that {name} already has"
    if update.repeats:
        yield f"Left out {counted(update.repeats, 'card')} that the file repeats"


def _ask(question: str) -> str:
    """Only a person at a terminal is asked. A script never waits, and gets the default."""
    if sys.stdin is None or sys.stdin.closed or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return ""
    print(question, end="", flush=True)
    line = sys.stdin.readline()
    return line.strip().lower() if line else "no"  # Ctrl-D
