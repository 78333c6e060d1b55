"""How the table was asked to start."""

from pathlib import Path
from typing import NamedTuple


class AppOptions(NamedTuple):
    appliance: bool = False
    full_screen: bool = False
    size: tuple[int, int] | None = None
    wiring: Path | None = None
    reader: str | None = None
    remote: tuple[str, int] | None = None
    seed: int | None = None
    log_views: Path | None = None
