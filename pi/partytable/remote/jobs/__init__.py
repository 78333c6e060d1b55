"""Work on decks and the store, each piece in a short-lived process at a low priority."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from partytable.remote.fields import parsed

T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    fields: Mapping[str, Any]
    home: Path
    file: Path
    """The upload to read, or the download to write."""

    def request(self, kind: type[T]) -> T:
        return parsed(self.fields, kind)
