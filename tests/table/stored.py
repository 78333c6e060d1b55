"""An evening whose writes go to the real store, and ways to damage what is stored."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

from partytable.store.database import Store
from partytable.store.home import STORE
from partytable.store.writer import StoreWriter
from partytable.table.saved.snapshot import Write
from tests.table.evening import Evening, shipped

NOBODY = {"people": {}}
"""The documents of a table that knows no people, and so gets no regulars."""
VALUES = (None, True, -1, 0, 1, 7, 9, 10**12, 1.5, "", "x", "Red", [], [9], [[]], {}, {"x": 1})
COLUMNS = (
    ("documents", "value"),
    ("games", "notes"),
    ("lines", "line"),
    ("cards", "card"),
    ("tags", "tag"),
)


def switched_on(home):
    """What the program would start from, and what its store would warn of."""
    warnings = []
    writer = StoreWriter(home, warnings.append, lambda snapshot: None)
    snapshot = writer.open()
    writer.close()
    return replace(snapshot, packs=(shipped(), *snapshot.packs)), warnings


def save(home, outputs):
    with Store.open(home) as store:
        store.apply([output for output in outputs if isinstance(output, Write)])


class Stored(Evening):
    """Nobody is known at first. ``after_a_power_cut`` starts again from the store alone."""

    def __init__(self, home, seed=1, **arguments):
        self.home = home
        snapshot, self.warnings = switched_on(home)
        super().__init__(
            seed, replace(snapshot, documents=NOBODY | snapshot.documents), **arguments
        )

    def after_a_power_cut(self, seed=99):
        save(self.home, self.outputs)
        return Stored(self.home, seed)


def damage(home, rng):
    """Gives one stored value a wrong but well-formed one, or misspells its key. Says which."""
    with closing(sqlite3.connect(home / STORE)) as db, db:
        table, column = rng.choice(COLUMNS)
        newest = {"games": "WHERE number", "lines": "WHERE game"}.get(table)
        where = f"{newest} = (SELECT max(number) FROM games)" if newest else "WHERE 1"
        rows = db.execute(f"SELECT {column} FROM {table} {where}").fetchall()
        if not rows:
            return None
        (text,) = rows[0] if table == "lines" and rng.random() < 0.5 else rng.choice(rows)
        holder = document = json.loads(text)
        if not document:
            return None
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            inner = holder[key]
            if not (inner and isinstance(inner, dict | list)) or rng.random() < 0.15:
                break
            holder = inner
        if isinstance(holder, dict) and rng.random() < 0.2:
            holder[f"{key}s"] = holder.pop(key)
        else:
            holder[key] = rng.choice(VALUES)
        query = f"UPDATE {table} SET {column} = ? {where} AND {column} = ?"
        db.execute(query, (json.dumps(document), text))
    return table, key, document
