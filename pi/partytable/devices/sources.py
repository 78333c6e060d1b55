"""Every source of stamped presses, behind one interface."""

import time
from typing import Protocol

from partytable.signals.usb import Lamp


class Source(Protocol):
    def flush(self) -> int:
        """Emits what the kernel still holds, and returns the time up to which that is everything.

        Decode only up to this time, and a starved thread can delay a verdict but never change it.
        """

    def light(self, lamps: frozenset[Lamp]) -> None:
        """Lights those of these lamps that are its own, and no others. It never waits."""

    def poll(self) -> str | None:
        """Called every second. Reopens what has failed, and returns any problem that remains."""

    def close(self) -> None: ...


class Sources:
    def __init__(self, **sources: Source) -> None:
        self._sources = sources

    def flush(self) -> int:
        return min((each.flush() for each in self._sources.values()), default=time.monotonic_ns())

    def light(self, lamps: frozenset[Lamp]) -> None:
        for source in self._sources.values():
            source.light(lamps)

    def poll(self) -> dict[str, str | None]:
        return {name: source.poll() for name, source in self._sources.items()}

    def close(self) -> None:
        for source in self._sources.values():
            source.close()
