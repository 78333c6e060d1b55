"""A simulated reader and box of cards, for trying tagging and real-card play without hardware."""

import random
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from partytable.decks.card import BUILTIN, DECK_TITLES, Tag
from partytable.signals.events import ReaderSignal, ReaderState, Scan
from partytable.table.saved.snapshot import Snapshot

DECK_KEYS = dict(enumerate(DECK_TITLES, 1))
BLANK, AGAIN, PHONE = 6, 7, 8
KEYS = ", ".join(
    [f"F{key} {DECK_TITLES[deck]}" for key, deck in DECK_KEYS.items()]
    + [f"F{BLANK} a blank sticker", f"F{AGAIN} the same again", f"F{PHONE} a phone"]
)
PREFIX = "FF51"
"""A long UID starts with its maker's code, and no maker has FF."""


class SimulatedReader:
    def __init__(self, emit: Callable[[ReaderSignal], None]) -> None:
        self._emit = emit
        self._stacks: dict[str, deque[str]] = {}
        self._last: str | None = None
        emit(ReaderState(time.monotonic_ns(), "ready"))

    def stock(self, snapshot: Snapshot) -> Snapshot:
        """The snapshot, with a sticker on every card that ships. These tags are never stored."""
        cards = [card for pack in snapshot.packs if pack.name == BUILTIN for card in pack.cards]
        tags = [Tag(PREFIX + c.id[:10].upper(), c.deck, c.id) for c in cards if c.deck]
        if not self._stacks:
            random.shuffle(tags)
            self._stacks = {d: deque(t.uid for t in tags if t.deck == d) for d in DECK_TITLES}
        return replace(snapshot, tags={tag.uid: tag for tag in tags} | dict(snapshot.tags))

    def key(self, number: int) -> None:
        """Function key ``number`` was pressed."""
        if uid := self._draw(number):
            self._last = uid
            self._emit(Scan(time.monotonic_ns(), uid))

    def _draw(self, key: int) -> str | None:
        if stack := self._stacks.get(DECK_KEYS.get(key, "")):
            stack.rotate()
            return stack[0]
        if key == BLANK:
            return f"{PREFIX}{random.getrandbits(40):010X}"
        if key == PHONE:
            return f"08{random.getrandbits(24):06X}"
        return self._last if key == AGAIN else None
