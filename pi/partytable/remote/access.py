"""What the app hands to the server: two keys, and the way to the table. It is quick to import."""

import hashlib
import re
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from partytable.table.messages import Input, Order, Reply
from partytable.table.views.view import View

Role = Literal["host", "guest"]
TICKET = re.compile(r"[0-9a-f]{32}")


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def phone_id(ticket: str) -> str:
    """A phone makes up a secret ticket. The table knows and stores only this digest of it."""
    return hashlib.sha256(ticket.encode()).hexdigest()[:24] if TICKET.fullmatch(ticket) else ""


def same(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())


@dataclass(frozen=True)
class Keys:
    """One of them is the first part of every path, so the page needs no cookie."""

    host: str = field(default_factory=new_secret, repr=False)
    guest: str = field(default_factory=new_secret, repr=False)

    def role(self, offered: str) -> Role | None:
        host, guest = same(offered, self.host), same(offered, self.guest)
        return "host" if host else "guest" if guest else None


@dataclass(frozen=True)
class TableAccess:
    view: Callable[[], View]
    watchers: list[Callable[[View], None]]
    """Called on the table's thread with each new view."""
    listeners: list[Callable[..., None]]
    """Called there with the outputs of each round."""
    put: Callable[[Input], None]
    order: Callable[[Order], Future[Reply]]
    home: Path
    restore: Callable[[Path], object]
    """Blocks. Raises BadInput with nothing changed."""
