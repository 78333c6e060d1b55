"""``--log-views``: what the table shows, as JSON Lines. For diagnosis; its shape may change."""

import json
import time
from dataclasses import asdict, is_dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from partytable.table.views.view import View


class ViewLog:
    def __init__(self, path: Path) -> None:
        self._file = path.open("a", encoding="utf-8", buffering=1)

    def __call__(self, view: View) -> None:
        entry = {"t": time.monotonic_ns(), "kind": type(view.screen).__name__, **asdict(view)}
        self._file.write(json.dumps(entry, default=_plain) + "\n")


def _plain(value: Any) -> object:
    """For what JSON has no form of its own: structs, the dataclasses within them, and sets."""
    if isinstance(value, Struct):
        return structs.asdict(value)
    return asdict(value) if is_dataclass(type(value)) else sorted(value)
