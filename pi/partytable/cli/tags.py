"""``partytable tags``: watch the reader, and manage the stored tags."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from partytable.cli import eprint, interruption
from partytable.cli.listener import Listener, stored_documents
from partytable.decks import builtin, tagfile
from partytable.decks.card import DECK_TITLES, Tag
from partytable.devices.reader import Reader
from partytable.errors import BadInput
from partytable.signals.events import ReaderState, Scan
from partytable.signals.reader import PHONE_REFUSAL, is_phone
from partytable.store.database import Store
from partytable.store.home import home, write_whole
from partytable.table.saved.snapshot import TagBound, TagRemoved
from partytable.table.usb import USB_DOCUMENT
from partytable.text.words import counted, one_line

NO_READER = "Waiting for the card reader. No Pico is plugged in. If yours types, scan a card."
STATES = {
    "ready": "The reader is ready.",
    "absent": "The reader has gone. Waiting for it to come back.",
    "crowd": "Two tags at once: lift one.",
    "fault": "The port is there, but no RC522 or PN532 answers: check its wires.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    watch = actions.add_parser("watch", help="print each scan's UID until interrupted")
    watch.add_argument(
        "--port", metavar="PATH", help="a Pico's port, or pn532:PATH (default: search)"
    )
    watch.set_defaults(action=_watch)

    listing = actions.add_parser("list", help="print each tag's UID, deck and card")
    listing.set_defaults(action=_list)

    remove = actions.add_parser("remove", help="forget tags")
    remove.add_argument("names", nargs="+", metavar="UID|DECK", help="a deck means all its tags")
    remove.set_defaults(action=_remove)

    export = actions.add_parser("export", help="write the tags as JSON Lines")
    export.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: print them")
    export.set_defaults(action=_export)

    take = actions.add_parser("import", help="add the tags of an exported file, all or none")
    take.add_argument("file", type=Path, metavar="FILE")
    take.add_argument("--replace", action="store_true", help="rebind tags that are in use")
    take.set_defaults(action=_import)


def run(args: argparse.Namespace) -> None:
    args.action(args)


def _watch(args: argparse.Namespace) -> None:
    def on_event(event: object) -> None:
        if isinstance(event, Scan):
            print(event.uid, flush=True)
            if is_phone(event.uid):
                eprint(PHONE_REFUSAL)
        elif isinstance(event, ReaderState) and not stop.is_set():
            eprint(STATES[event.state])

    with interruption() as stop:
        if args.port:
            Reader(on_event, args.port).run(stop)
            return
        usb = Listener(on_event, None, stored_documents().get(USB_DOCUMENT, {}))
        if not usb.serial.ports and not usb.roles.readers:
            eprint(NO_READER)
        usb.listen(stop)


def _list(_: argparse.Namespace) -> None:
    with Store.open(home()) as store:
        tags, packs = store.tags(), (builtin.load(), *store.packs())
    texts = {card.id: card.text for pack in packs for card in pack.cards}
    for tag in sorted(tags.values(), key=lambda tag: (tag.deck, tag.uid)):
        if tag.card:
            about = texts.get(tag.card, "(its pack is not imported)")
        else:
            about = f"({tag.effect.words})" if tag.effect else ""
        print(f"{tag.uid}\t{tag.deck}\t{one_line(about)}")
    if not tags:
        eprint("No tags yet. docs/reader.md says how to tag cards at the table.")


def _remove(args: argparse.Namespace) -> None:
    with Store.open(home()) as store:
        tags = store.tags()
        uids = {uid for name in args.names for uid in _named(name, tags)}
        store.apply(TagRemoved(uid) for uid in uids)
    eprint(f"Removed {counted(len(uids), 'tag')}.")


def _named(name: str, tags: dict[str, Tag]) -> list[str]:
    if name in DECK_TITLES:
        return [uid for uid, tag in tags.items() if tag.deck == name]
    try:
        uid = tagfile.uid_of(name)
    except ValueError:
        raise BadInput(name, 1, f"neither a UID nor one of {', '.join(DECK_TITLES)}") from None
    if uid not in tags:
        raise BadInput(name, 1, "no such tag is stored, so nothing was removed")
    return [uid]


def _export(args: argparse.Namespace) -> None:
    with Store.open(home()) as store:
        tags = store.tags()
        # Another table knows a corrected card only by its wording.
        wordings = {card.id: card.wording_id for pack in store.packs() for card in pack.cards}
    text = tagfile.write(_rebound(tag, wordings) for tag in tags.values())
    if args.file:
        write_whole(args.file, text.encode())
        eprint(f"Wrote {counted(len(tags), 'tag')} to {args.file}.")
    else:
        sys.stdout.write(text)


def _rebound(tag: Tag, ids: dict[str, str]) -> Tag:
    return replace(tag, card=tag.card and ids.get(tag.card, tag.card))


def _import(args: argparse.Namespace) -> None:
    with args.file.open("rb") as file:
        lines = tagfile.read(file.read(tagfile.MAX_BYTES + 1), str(args.file))
    with Store.open(home()) as store:
        ids = {card.wording_id: card.id for pack in store.packs() for card in pack.cards}
        lines = {_rebound(tag, ids): line for tag, line in lines.items()}
        stored = store.tags()
        new = [tag for tag in lines if stored.get(tag.uid) != tag]
        for tag in new:
            old = stored.get(tag.uid, tag)
            if (old.deck, old.card) != (tag.deck, tag.card) and not args.replace:
                cause = f"{tag.uid} is in use on another card ({old.deck}); --replace rebinds it"
                raise BadInput(args.file, lines[tag], cause)
        store.apply(map(TagBound, new))
    eprint(f"Imported {counted(len(new), 'tag')}; {len(lines) - len(new)} already known.")
