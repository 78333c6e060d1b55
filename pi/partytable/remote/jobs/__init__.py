"""Work on decks and the store, each piece in a short-lived process at a low priority.

A job is a function that takes a Job and then the phone's fields: see ``fields.handle``.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from importlib import import_module
from pathlib import Path

from partytable.decks.card import Pack
from partytable.remote.fields import Refusal, handle
from partytable.store.database import Store
from partytable.table.saved.snapshot import Json
from partytable.text import Text

CHANGED = Text("That has been changed in the meantime. Have another look.")


@dataclass(frozen=True)
class Job:
    home: Path
    file: Path
    """The upload to read, or the download to write."""

    def run(self, name: str, fields: Json) -> Json:
        module, function = name.split(".")
        return handle(getattr(import_module(f"{__name__}.{module}"), function), self, fields) or {}

    @cached_property
    def packs(self) -> tuple[Pack, ...]:
        """The imported ones, as this job first saw them."""
        with Store.open(self.home) as store:
            return store.packs()

    def save(self, changed: Sequence[Pack], media: Mapping[str, bytes] | None = None) -> None:
        with Store.open(self.home) as store:
            if not store.save_packs(self.packs, changed, media):
                raise Refusal(CHANGED, HTTPStatus.CONFLICT)
