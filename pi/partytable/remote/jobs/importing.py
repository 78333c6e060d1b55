"""An uploaded deck: first a look that stores nothing, then the import."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from partytable.decks import media, reading, updating
from partytable.decks.card import LONGEST_PACK_NAME, Card, Pack, name_for_pack
from partytable.decks.reading import Answers
from partytable.remote.fields import CHANGED, Refusal
from partytable.remote.jobs import Job
from partytable.remote.jobs.cards import (
    card_json,
    font_advice,
    language,
    pack_name,
    sizes,
    unusable,
)
from partytable.store.database import Store, read_media
from partytable.table.saved.snapshot import Json
from partytable.text import Listed, Plural, Text

CARDS_SHOWN = 8
ROUNDS_SHOWN = 12
CHANGES_SHOWN = 30
NOTES_SHOWN = 100


class Upload(msgspec.Struct):
    pack: str = ""
    guess_pack: bool = False
    """Whether ``pack`` is only the file's name."""
    deck: Literal["", "latke-lore", "spin-class", "jam-packed", "tater-tots"] = ""
    language: str = ""
    mode: updating.Mode = "merge"
    version: str = ""
    """Of the changes that the host was shown. Only adding cards needs none."""
    # How to read the file, as in reading.Options:
    encoding: str | None = None
    separator: str | None = None
    card_separator: str | None = None
    columns: str | None = None
    answers: Answers | None = None
    sheet: str | None = None
    skip: Annotated[int, msgspec.Meta(ge=0)] = 0


def examine(job: Job) -> Json:
    """What the file holds and would change, or what the host must say to have it read."""
    upload, content = job.request(Upload), job.file.read_bytes()
    found = shown = _read(job, content, _options(upload))
    if found.doubt and found.doubt.ways:
        shown = _read(job, content, found.doubt.ways[0].options)
    sample = found.sample or shown.sample
    lost = [note for note in found.notes if note.lost]
    return {
        "doubt": found.doubt and _doubt(found.doubt),
        "sample": sample and asdict(sample),
        "cards": _with_thumbnails(shown.cards[:CARDS_SHOWN], shown.media),
        "left_out": _notes(lost),
        "notes": _notes([note for note in found.notes if not note.lost]),
        **(_plans(job, upload, found.cards) if found.cards else {}),
    }


def import_deck(job: Job) -> Json:
    upload = job.request(Upload)
    found = _read(job, job.file.read_bytes(), _options(upload))
    if found.doubt:
        raise unusable(_at(found.doubt.line, found.doubt.sentence))
    with Store.open(job.home) as store:
        packs = store.packs()
        update = _plan(upload, pack_name(upload.pack, packs), found.cards, packs, upload.mode)
        must_have_been_shown = upload.version or update.changed or update.removed
        if must_have_been_shown and upload.version != _version(update):
            raise Refusal(CHANGED)
        if update.is_empty:
            raise Refusal(Text("The table already has all of these cards."))
        if not store.update_packs(update, found.media):
            raise Refusal(CHANGED)
    return {"pack": update.name, "added": len(update.added), "changed": len(update.changed)}


def import_file(job: Job) -> Json:
    """For a USB stick: imports it as the phone would by default, and says so in a few lines."""
    with job.file.open("rb") as file:
        content = file.read(reading.MAX_ZIP_BYTES + 1)
    found = _read(job, content, reading.Options(), job.file.parent)
    if found.doubt:
        advice = [Text("Import it on the host’s phone, which can ask you about it.")]
        return {"lines": [_doubt(found.doubt)["sentence"], *advice * bool(found.doubt.ways)]}
    with Store.open(job.home) as store:
        packs = store.packs()
        name = pack_name(job.file.stem[:LONGEST_PACK_NAME], packs)
        name = updating.pack_for(name, found.cards, packs)
        update = updating.plan(name, found.cards, packs, None, "merge")
        if not store.update_packs(update, found.media):
            raise Refusal(CHANGED)
    lost = [note for note in found.notes if note.lost]
    counts = [Plural("{n} new card", "{n} new cards", len(update.added))]
    if update.changed:
        counts.append(Plural("{n} correction", "{n} corrections", len(update.changed)))
    if lost:
        counts.append(Plural("{n} part left out", "{n} parts left out", len(lost)))
    notes = [_at(note.line, note.cause) for note in lost or found.notes]
    return {"lines": [Text("{pack}: {counts}.", pack=name, counts=Listed(counts)), *notes[:2]]}


def _read(
    job: Job, content: bytes, options: reading.Options, folder: Path | None = None
) -> reading.Findings:
    return reading.examine(content, options, folder, partial(read_media, job.home))


def _plans(job: Job, upload: Upload, cards: Sequence[Card]) -> Json:
    """What each way of importing would do. A way that is no different from merging is left out."""
    with Store.open(job.home) as store:
        packs = store.packs()
    name = name_for_pack(upload.pack, packs) or ""
    guess = updating.pack_for(name, cards, packs) if upload.guess_pack else name
    merged = _plan(upload, guess, cards, packs, "merge")
    plans = {"merge": _plan_json(merged)}
    if merged.new_answers:
        plans["add"] = _plan_json(_plan(upload, guess, cards, packs, "add"))
    if merged.missing:
        plans["replace"] = _plan_json(_plan(upload, guess, cards, packs, "replace"))
    rounds = Counter(card.round for card in merged.added if card.round)
    return {
        "pack": guess,
        "plans": plans,
        "repeats": merged.unchanged + merged.repeats,
        "kept": len(merged.missing),
        "sizes": sizes(merged.added),
        "rounds": list(rounds.items()) if len(rounds) <= ROUNDS_SHOWN else [],
        "advice": font_advice(cards),
    }


def _plan(
    upload: Upload, name: str, cards: Sequence[Card], packs: Sequence[Pack], mode: updating.Mode
) -> updating.Update:
    if code := language(upload.language):
        cards = [replace(card, language=code) for card in cards]
    return updating.plan(name, cards, packs, upload.deck or None, mode)


def _plan_json(update: updating.Update) -> Json:
    return {
        "version": _version(update),
        "counts": {key: len(getattr(update, key)) for key in ("changed", "added", "removed")},
        "reorders": bool(update.order),
        "changed": [
            {"pack": pack, "old": card_json(old), "new": card_json(new)}
            for pack, old, new in update.changed[:CHANGES_SHOWN]
        ],
        "removed": [card_json(card) for card in update.removed[:CHANGES_SHOWN]],
    }


def _version(update: updating.Update) -> str:
    changes = ascii((update.name, update.changed, update.added, update.removed, update.order))
    return hashlib.sha256(changes.encode()).hexdigest()[:16]


def _with_thumbnails(cards: Sequence[Card], files: Mapping[str, bytes]) -> list[Json]:
    """The page cannot fetch these cards' pictures, since they are not stored yet."""
    return [
        {**card_json(card), "thumbnail": card.picture and media.thumbnail_uri(files[card.picture])}
        for card in cards
    ]


def _notes(notes: Sequence[reading.Note]) -> Json:
    shown = [
        {"line": note.line, "text": _at(note.line, note.cause)} for note in notes[:NOTES_SHOWN]
    ]
    return {"count": len(notes), "shown": shown}


def _doubt(doubt: reading.Doubt) -> Json:
    def fields(options: reading.Options) -> Json:
        return asdict(options) | {"columns": ",".join(options.columns or ())}

    whole_file = doubt.kind == "unreadable" and doubt.line == 1
    sentence = Text("That cannot be read: {cause}.", cause=doubt.sentence)
    return {
        "kind": doubt.kind,
        "sentence": sentence if whole_file else _at(doubt.line, doubt.sentence),
        "ways": [{"label": way.label, "options": fields(way.options)} for way in doubt.ways],
    }


def _at(line: int, cause: str) -> Text:
    return Text("Line {line}: {cause}.", line=line, cause=cause)


def _options(upload: Upload) -> reading.Options:
    try:
        roles = reading.roles_in(upload.columns) if upload.columns else None
    except ValueError as error:
        raise unusable(Text("Columns: {cause}.", cause=str(error))) from None
    return reading.Options(
        encoding=upload.encoding or None,
        separator=_mark(upload.separator),
        card_separator=_mark(upload.card_separator),
        columns=roles,
        answers=upload.answers,
        sheet=upload.sheet or None,
        skip=upload.skip,
    )


def _mark(text: str | None) -> str | None:
    return reading.spelt_as(text) if text else None


JOBS = {"examine": examine, "import": import_deck, "import-file": import_file}
