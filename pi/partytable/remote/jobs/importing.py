"""An uploaded deck: first a look that stores nothing, then the import."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import get_args

from partytable.decks import reading, updating
from partytable.decks.card import TATER_TOTS, TRIVIA_DECKS, Card, Pack, name_for_pack
from partytable.decks.dealing import deal
from partytable.decks.formats import columns, separators
from partytable.decks.formats.common import Answers
from partytable.errors import BadInput
from partytable.remote.fields import CHANGED, Refusal, RequestFields
from partytable.remote.jobs import Job
from partytable.remote.jobs.cards import font_advice, language_in, pack_name, sizes, told, unusable
from partytable.store.database import Store
from partytable.table.saved.snapshot import Json
from partytable.text import Text

CARDS_SHOWN = 8
CHANGES_SHOWN = 30
MESSAGES_SHOWN = 100


def examine(job: Job) -> Json:
    """What the file holds and would change, or what the host must say to have it read."""
    found = _findings(job)
    with Store.open(job.home) as store:
        packs = store.packs()
    name = name_for_pack(job.fields.optional("pack", str) or "", packs) or ""
    update = _plan(job, name, found.cards, packs)
    meant = _corrected(job, update, found.cards, packs)
    update = meant or update
    new = update.additions()
    notes = [_at(note.line, note.cause) for note in found.notes[:MESSAGES_SHOWN]]
    return {
        "corrects": meant and meant.pack.name,
        "doubt": found.doubt and _doubt(found.doubt),
        "sample": found.sample and asdict(found.sample),
        "new": len(new),
        "repeats": update.unchanged + update.repeats + sum(update.elsewhere.values()),
        "sizes": sizes(new),
        "cards": [told(card) for card in new[:CARDS_SHOWN]],
        "messages": notes,
        "more_messages": len(found.notes) - len(notes),
        "advice": font_advice(found.cards),
        "update": _offer(update) if found.cards else None,
    }


def import_deck(job: Job) -> Json:
    """Adds the new cards or, given the ``update`` that was shown, makes the pack like the file."""
    found = _findings(job)
    if found.doubt:
        raise unusable(_at(found.doubt.line, found.doubt.sentence))
    with Store.open(job.home) as store:
        packs = store.packs()
        name = pack_name(job.fields.get("pack", str), packs)
        update = _plan(job, name, found.cards, packs)
        if shown := job.fields.optional("update", str):
            if shown != _version(update) or not store.update_pack(update):
                raise Refusal(CHANGED)
            return {"pack": name, "added": len(update.added)}
        # The first release's page knows nothing of corrections, and was shown them as new cards.
        both = not job.fields.optional("only_new", bool)
        if not (added := store.add_cards(name, update.additions(with_corrections=both))):
            raise Refusal(Text("The table already has all of these cards."))
    return {"pack": name, "added": added}


def preview(job: Job) -> Json:
    """The first release's look, whose messages are those of ``partytable deck import``."""
    title, options = job.fields.get("title", str), _options(job.fields)
    try:
        cards, messages = reading.read(job.file.read_bytes(), title, options)
    except BadInput as fault:
        raise unusable(str(fault)) from None
    with Store.open(job.home) as store:
        held = {card.wording_id for pack in store.packs() for card in pack.cards}
    new = deal((card for card in cards if card.wording_id not in held), _deck(job))
    return {
        "new": len(new),
        "repeats": len(cards) - len(new),
        "sizes": sizes(new),
        "cards": [told(card) for card in new[:CARDS_SHOWN]],
        "messages": messages[:MESSAGES_SHOWN],
        "more_messages": len(messages[MESSAGES_SHOWN:]),
    }


def _findings(job: Job) -> reading.Findings:
    return reading.examine(job.file.read_bytes(), _options(job.fields))


def _plan(job: Job, name: str, cards: Sequence[Card], packs: Sequence[Pack]) -> updating.Update:
    if language := language_in(job.fields):
        cards = [replace(card, language=language) for card in cards]
    return updating.plan(name, cards, packs, _deck(job))


def _corrected(
    job: Job, planned: updating.Update, cards: Sequence[Card], packs: Sequence[Pack]
) -> updating.Update | None:
    """A corrected sheet often comes under a new name, such as "quiz (1)". Its cards tell."""
    if job.fields.optional("guess_pack", bool) and not planned.corrections:
        for name, held in planned.elsewhere.items():
            if held * 2 >= len(cards) and (update := _plan(job, name, cards, packs)).corrections:
                return update
    return None


def _deck(job: Job) -> str | None:
    return job.fields.one_of("deck", (*TRIVIA_DECKS, TATER_TOTS, None))


def _offer(update: updating.Update) -> Json | None:
    if not (update.changed or update.removed):
        return None
    return {
        "version": _version(update),
        "suggested": bool(update.corrections),
        "counts": {key: len(getattr(update, key)) for key in ("changed", "added", "removed")},
        "changed": [[told(old), told(new)] for old, new in update.changed[:CHANGES_SHOWN]],
        "added": [told(card) for card in update.added[:CARDS_SHOWN]],
        "removed": [told(card) for card in update.removed[:CHANGES_SHOWN]],
    }


def _version(update: updating.Update) -> str:
    changes = ascii((update.pack.name, update.changed, update.added, update.removed))
    return hashlib.sha256(changes.encode()).hexdigest()[:16]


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


def _options(fields: RequestFields) -> reading.Options:
    roles = None
    if listed := fields.optional("columns", str):
        try:
            roles = columns.roles_in(listed)
        except ValueError as error:
            raise unusable(Text("Columns: {cause}.", cause=str(error))) from None
    return reading.Options(
        encoding=fields.optional("encoding", str),
        separator=_mark(fields.optional("separator", str)),
        card_separator=_mark(fields.optional("card_separator", str)),
        columns=roles,
        answers=fields.one_of("answers", (*get_args(Answers), None)),
        sheet=fields.optional("sheet", str),
        skip=max(fields.optional("skip", int) or 0, 0),
    )


def _mark(text: str | None) -> str | None:
    return text and separators.spelt_as(text)


JOBS = {"examine": examine, "preview": preview, "import": import_deck}
