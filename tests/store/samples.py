"""Things to store, and ways to spoil a store."""

import sqlite3
import time
from contextlib import closing

from partytable.decks.card import Card, Effect, Pack, Tag
from partytable.remote.jobs import Job
from partytable.remote.jobs.packs import card_json
from partytable.store.database import Store
from partytable.store.home import STORE
from partytable.store.writer import StoreWriter
from partytable.table.saved.snapshot import (
    CardSeen,
    DocumentWritten,
    GameEnded,
    GameWritten,
    TagBound,
)

HEADER = {
    "format": 1,
    "game": "gremlins",
    "players": ["Red", "שרה"],
    "first": 0,
    "decks": [["g1", "sunrise"], ["g1", "gizmo"]],
}
FLIP = {"do": "flip"}
SUMMARY = {"game": "gremlins", "players": ["Red", "שרה"], "winners": ["שרה"], "finished": True}
QUESTION = Card(
    "latke-lore", "How many nights? 🕎", "8", ("7", "8", "VIII"), "Count.", None, ("VIII",)
)
PROMPT = Card("pot-o-gelt", "Sing.", None, effect=Effect("treat", "everyone", 2))
TAG = Tag("0419EEB2757181", "latke-lore", QUESTION.id)


class Table(StoreWriter):
    """A writer that is driven round by round, on a clock of the test's own."""

    def __init__(self, home):
        self.warnings, self.changes = [], []
        super().__init__(home, self.warnings.append, self.changes.append)
        self.snapshot = self.open()
        self.now = time.monotonic()

    def after(self, seconds, *writes):
        for write in writes:
            self.put(write)
        self.now += seconds
        self.run_round(self.now)


def add_cards(store, name, cards):
    """Appends those that the pack lacks."""
    held = store.pack(name)
    store.save_packs([held], [Pack(name, (*held.cards, *cards))])


def fill(home):
    """Some of everything. Returns what the table would start from."""
    with Store.open(home) as store:
        add_cards(store, "family", [QUESTION, PROMPT])
        store.apply(
            [
                DocumentWritten("settings", {"volume": 3}),
                TagBound(TAG),
                CardSeen(QUESTION.id),
                GameWritten("won", 0, (HEADER, FLIP)),
                GameEnded("won", SUMMARY),
                GameWritten("open", 0, (HEADER, FLIP, FLIP), {"seats": [0, 3]}),
            ]
        )
        return store.snapshot()


def stored(home):
    with Store.open(home) as store:
        return store.snapshot()


def edit(home, pack, card, **changes):
    """As the host does on the phone."""
    form = card_json(card) | {"round": "", "pack": pack} | changes
    return Job(home, None).run("editor.save_card", form)


def record(home, game):
    with Store.open(home) as store:
        return store.record(game)


def tamper(home, statements):
    with closing(sqlite3.connect(home / STORE)) as db:
        db.executescript(statements)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
