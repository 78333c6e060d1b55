"""The bytes of the cards' pictures and sounds, by id. The caller holds the transaction."""

import sqlite3
from collections.abc import Collection, Iterable, Mapping

from partytable.errors import BadInput
from partytable.text import Text

MAX_BYTES = 150 * 2**20
"""In all. Every backup holds them, and a phone must be able to upload one."""


def read(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, bytes]:
    query = "SELECT id, data FROM media WHERE id = ? AND typeof(data) = 'blob'"
    return dict(row for media_id in dict.fromkeys(ids) for row in db.execute(query, (media_id,)))


def ids(db: sqlite3.Connection) -> set[str]:
    return {media_id for (media_id,) in db.execute("SELECT id FROM media")}


def add(db: sqlite3.Connection, media: Mapping[str, bytes]) -> None:
    db.executemany("INSERT OR IGNORE INTO media VALUES (?, ?)", media.items())
    if media and db.execute("SELECT sum(length(data)) FROM media").fetchone()[0] > MAX_BYTES:
        cause = Text("the table holds 150 MB of pictures and sounds at most; remove a pack first")
        raise BadInput("pictures and sounds", 1, cause)


def remove(db: sqlite3.Connection, ids: Collection[str]) -> None:
    if ids:
        db.execute("PRAGMA secure_delete = ON")  # or a photo would live on in every backup
        db.executemany("DELETE FROM media WHERE id = ?", [(media_id,) for media_id in ids])
