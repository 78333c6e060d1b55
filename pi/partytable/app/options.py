"""How the table was asked to start."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class AppOptions:
    appliance: bool = False
    full_screen: bool = False
    size: tuple[int, int] | None = None
    wiring: Path | None = None
    reader: str | None = None
    remote: tuple[str, int] | None = None
    seed: int | None = None
    log_views: Path | None = None
