"""All that the phone page may do to the table. The app supplies it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from partytable.table.messages import Order, Reply
from partytable.table.network import WifiState
from partytable.table.views.view import View


class Wifi(Protocol):
    state: WifiState

    def nearby(self) -> list[str]:
        """Blocks."""

    def join(self, name: str, password: str) -> None: ...


@dataclass(frozen=True)
class TableAccess:
    view: Callable[[], View]
    watchers: list[Callable[[View], None]]
    """Called on the table's thread with each new view."""
    order: Callable[[Order], Future[Reply]]
    home: Path
    restore: Callable[[Path], object]
    """Blocks. Raises BadInput with nothing changed."""
    wifi: Wifi | None = None
    """None where the table may not change the machine's network."""
