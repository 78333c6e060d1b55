"""What the table and the app tell each other about the box's Wi-Fi."""

import re
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from partytable.signals.events import Timed


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str

    @property
    def code(self) -> str:
        """What a phone's camera takes as an offer to join."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", s) for s in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


class WifiState(Timed, frozen=True):
    hotspot: Hotspot | None = None
    busy: str | None = None
    """What is under way, as a sentence."""
    news: str | None = None
    """How the last request ended, where that needs saying."""
    needs_country: bool = False
    """The hotspot was asked for, and may not start until a country is chosen."""
    nearby: tuple[str, ...] | None = None
    """The networks in reach at the last scan. A hotspot cannot scan, so it keeps the old ones."""


@dataclass(frozen=True)
class Network:
    name: str
    password: str = field(default="", repr=False)


class WifiRequest(Struct, frozen=True):
    """From the pads or the host's phone. None leaves a thing as it is. The country is set first."""

    hotspot: bool | None = None
    country: Annotated[str, Meta(pattern=r"\A[A-Z]{2}\Z")] | None = None
    join: Network | None = None
    scan: bool = False
