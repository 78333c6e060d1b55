"""An uploaded deck: first a look that stores nothing, then the import."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Literal

import msgspec

from partytable.decks import media, reading, updating
from partytable.decks.card import LONGEST_PACK_NAME, Card, deck_sizes, name_for_pack
from partytable.remote.fields import CHANGED, Refusal
from partytable.remote.jobs import Job
from partytable.remote.jobs.packs import card_json, checked_language, checked_name, digest
from partytable.store.database import read_media
from partytable.table.saved.snapshot import Json
from partytable.text import Listed, Plural, Text
from partytable.text.coverage import font_advice

CARDS_SHOWN = 8
ROUNDS_SHOWN = 12
CHANGES_SHOWN = 30
NOTES_SHOWN = 100


class Upload(msgspec.Struct):
    options: reading.Options = reading.Options()
    pack: str = ""
    deck: Literal["", "latke-lore", "spin-class", "jam-packed", "tater-tots"] = ""
    language: str = ""

    def plan(
        self, job: Job, name: str, cards: Sequence[Card], mode: updating.Mode
    ) -> updating.Update:
        language = checked_language(self.language)
        return updating.plan(name, cards, job.packs, self.deck or None, mode, language)


def examine(job: Job, body: Upload, guess_pack: bool = False) -> Json:
    """What the file holds and would change, or what the host must say to have it read.

    With ``guess_pack``, the pack that is named is only the file's name.
    """
    found = shown = _read(job, body.options)
    if found.doubt and found.doubt.ways:
        shown = _read(job, found.doubt.ways[0].options)
    sample = found.sample or shown.sample
    if sample and shown.sample and sample.option == shown.sample.option == "lines":
        sample = shown.sample  # its roles are those of the card that is shown

    def with_thumbnail(card: Card) -> Json:
        """The page cannot fetch its picture, which is not stored yet."""
        thumbnail = card.picture and media.thumbnail_uri(shown.media[card.picture])
        return {**card_json(card), "thumbnail": thumbnail}

    return {
        "doubt": found.doubt and _doubt(found.doubt),
        "sample": sample and asdict(sample),
        "cards": [with_thumbnail(card) for card in shown.cards[:CARDS_SHOWN]],
        "left_out": _notes([note for note in found.notes if note.lost]),
        "notes": _notes([note for note in found.notes if not note.lost]),
        **(_plans(job, body, found.cards, guess_pack) if found.cards else {}),
    }


def import_upload(job: Job, body: Upload, mode: updating.Mode = "merge", version: str = "") -> Json:
    """``version`` is of the changes that the host was shown. Only adding cards needs none."""
    found = _read(job, body.options)
    if found.doubt:
        raise Refusal(_at(found.doubt.line, found.doubt.sentence))
    update = body.plan(job, checked_name(job, body.pack), found.cards, mode)
    if (version or update.changed or update.removed) and version != digest(update):
        raise Refusal(CHANGED, HTTPStatus.CONFLICT)
    if update.is_empty:
        raise Refusal(Text("The table already has all of these cards."), HTTPStatus.CONFLICT)
    job.save(update.packs, found.media)
    return {"pack": update.name, "added": len(update.added), "changed": len(update.changed)}


def import_from_stick(job: Job) -> Json:
    """Imports it as the phone would by default, and says so in a few lines for the TV."""
    found = _read(job, reading.Options(), job.file.parent)
    if found.doubt:
        advice = [Text("Import it on the host’s phone, which can ask you about it.")]
        return {"lines": [_doubt(found.doubt)["sentence"], *advice * bool(found.doubt.ways)]}
    name = checked_name(job, job.file.stem[:LONGEST_PACK_NAME])
    update = updating.plan(updating.pack_for(name, found.cards, job.packs), found.cards, job.packs)
    job.save(update.packs, found.media)
    lost = [note for note in found.notes if note.lost]
    counts = [Plural("{n} new card", "{n} new cards", len(update.added))]
    if update.changed:
        counts.append(Plural("{n} correction", "{n} corrections", len(update.changed)))
    if lost:
        counts.append(Plural("{n} part left out", "{n} parts left out", len(lost)))
    notes = [_at(note.line, note.cause) for note in (lost or found.notes)[:2]]
    return {"lines": [Text("{pack}: {counts}.", pack=update.name, counts=Listed(counts)), *notes]}


def _read(job: Job, typed: reading.Options, folder: Path | None = None) -> reading.Findings:
    try:
        roles = reading.roles_in(",".join(typed.columns)) if typed.columns else None
        lines = reading.roles_in(",".join(typed.lines), of_lines=True) if typed.lines else None
    except ValueError as error:
        raise Refusal(Text("Columns: {cause}.", cause=str(error))) from None
    separator = reading.spelt_as(typed.separator) if typed.separator else None
    with job.file.open("rb") as file:
        content = file.read(reading.MAX_ZIP_BYTES + 1)
    options = replace(typed, columns=roles, lines=lines, separator=separator)
    return reading.examine(content, options, folder, partial(read_media, job.home))


def _plans(job: Job, upload: Upload, cards: Sequence[Card], guess_pack: bool) -> Json:
    """What each way of importing would do. A way that is no different from merging is left out."""
    name = name_for_pack(upload.pack, job.packs) or ""
    name = updating.pack_for(name, cards, job.packs) if guess_pack else name
    merged = upload.plan(job, name, cards, "merge")
    plans = {"merge": merged}
    if any(old.wording_id != new.wording_id for _, old, new in merged.changed):
        plans["add"] = upload.plan(job, name, cards, "add")
    if merged.missing:
        plans["replace"] = upload.plan(job, name, cards, "replace")
    rounds = Counter(card.round for card in merged.added if card.round)
    return {
        "pack": name,
        "plans": {mode: _plan_json(update) for mode, update in plans.items()},
        "repeats": merged.unchanged + merged.repeats,
        "kept": len(merged.missing),
        "sizes": deck_sizes(merged.added),
        "rounds": list(rounds.items()) if len(rounds) <= ROUNDS_SHOWN else [],
        "advice": font_advice(text for card in cards for text in card.texts),
    }


def _plan_json(update: updating.Update) -> Json:
    return {
        "version": digest(update),
        "counts": {key: len(getattr(update, key)) for key in ("changed", "added", "removed")},
        "reorders": update.reorders,
        "changed": [
            {"pack": pack, "old": card_json(old), "new": card_json(new)}
            for pack, old, new in update.changed[:CHANGES_SHOWN]
        ],
        "removed": [card_json(card) for card in update.removed[:CHANGES_SHOWN]],
    }


def _notes(notes: Sequence[reading.Note]) -> Json:
    shown = [
        {"line": each.line, "text": _at(each.line, each.cause)} for each in notes[:NOTES_SHOWN]
    ]
    return {"count": len(notes), "shown": shown}


def _doubt(doubt: reading.Doubt) -> Json:
    sentence = _at(doubt.line, doubt.sentence)
    if doubt.kind == "unreadable" and doubt.line == 1:  # it is about the whole file
        sentence = Text("That cannot be read: {cause}.", cause=doubt.sentence)
    ways = [{"label": way.label, "options": asdict(way.options)} for way in doubt.ways]
    return {"kind": doubt.kind, "sentence": sentence, "ways": ways}


def _at(line: int, cause: str) -> Text:
    return Text("Line {line}: {cause}.", line=line, cause=cause)
