"""Work on decks and the store, each piece in a short-lived process at a low priority.

A job is a function that takes a Job and then the phone's fields: see ``fields.handle``.
"""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from partytable.remote.fields import handle
from partytable.store.database import StoredPacks
from partytable.table.saved.snapshot import Json


@dataclass(frozen=True)
class Job(StoredPacks):
    file: Path
    """The upload to read, or the download to write."""

    def run(self, name: str, fields: Json) -> Json:
        module, function = name.split(".")
        return handle(getattr(import_module(f"{__name__}.{module}"), function), self, fields) or {}
