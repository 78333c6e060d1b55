"""The store's tables, as the steps that lead from an empty file to today's format.

Append a step whenever the last release would misread what is stored, even if no table changes: a
release refuses a higher format, but discards a field that it does not know. Never edit a released
step.
"""

import sqlite3
from contextlib import closing

APPLICATION_ID = int.from_bytes(b"PTbl")
HAS_GUEST = """instr(line, '"guest":')"""
"""The few moves that hold a stored seat, and so a name."""

STEPS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        # Changes with every transaction, so that an unchanged store is not backed up again.
        "CREATE TABLE revision (token TEXT NOT NULL)",
        "INSERT INTO revision VALUES ('')",
        "CREATE TABLE documents (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
        """CREATE TABLE cards (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
            pack TEXT NOT NULL, card TEXT NOT NULL)""",
        "CREATE TABLE tags (uid TEXT PRIMARY KEY, tag TEXT NOT NULL) WITHOUT ROWID",
        "CREATE TABLE seen (number INTEGER PRIMARY KEY, card TEXT NOT NULL UNIQUE)",
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
            started INTEGER NOT NULL, notes TEXT NOT NULL, summary TEXT)""",
        """CREATE TABLE lines (
            game INTEGER NOT NULL, number INTEGER NOT NULL, line TEXT NOT NULL,
            PRIMARY KEY (game, number)) WITHOUT ROWID""",
    ),
    (
        # Deleted and changed names that may still stand outside the rows: see ``erasing``.
        "CREATE TABLE erasures (name TEXT NOT NULL, new_name TEXT)",
        "CREATE TABLE media (id TEXT PRIMARY KEY, data BLOB NOT NULL)",
        f"CREATE INDEX guest_lines ON lines (game) WHERE {HAS_GUEST}",
        # Format 1 printed each card's place in its pack as its number.
        """UPDATE cards SET card = json_set(card, '$.number', place)
           FROM (SELECT id, rank() OVER (PARTITION BY pack ORDER BY number) AS place FROM cards) old
           WHERE cards.id = old.id AND json_valid(card)""",
    ),
]


def current() -> int:
    """The format that this release writes."""
    return len(STEPS)


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_ours(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)


def migrate(db: sqlite3.Connection) -> None:
    """Takes every missing step in one transaction, so that a power cut leaves the old format."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for number in range(version(db), current()):
            for statement in STEPS[number]:
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {number + 1}")


def matches(db: sqlite3.Connection) -> bool:
    """Whether ``db`` has today's tables and indexes and nothing else, such as a trigger."""
    query = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_stat%'"
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        migrate(model)
        return set(db.execute(query)) == set(model.execute(query))
