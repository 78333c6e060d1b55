"""A simulated reader and box of cards, for trying tagging and real-card play without hardware.

It writes the firmware's lines into a pseudo-terminal, and the ordinary Reader listens there.
"""

import os
import queue
import random
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from partytable.decks.card import BUILTIN, DECK_TITLES, Tag
from partytable.devices.reader import READ_SECONDS, Reader
from partytable.signals.events import ReaderSignal, ReaderState
from partytable.signals.reader import line_of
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
        self._random = random.Random()
        self._stacks: dict[str, deque[str]] = {}
        self._keys: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._last: str | None = None
        self._listening = threading.Event()

    def stock(self, snapshot: Snapshot) -> Snapshot:
        """The snapshot, with a sticker on every card that ships. These tags are never stored."""
        cards = [card for pack in snapshot.packs if pack.name == BUILTIN for card in pack.cards]
        tags = [Tag(PREFIX + c.id[:10].upper(), c.deck, c.id) for c in cards if c.deck]
        if not self._stacks:
            self._random.shuffle(tags)
            self._stacks = {d: deque(t.uid for t in tags if t.deck == d) for d in DECK_TITLES}
        return replace(snapshot, tags={tag.uid: tag for tag in tags} | dict(snapshot.tags))

    def key(self, number: int) -> None:
        """Function key ``number`` was pressed. Any thread may call this."""
        self._keys.put(number)

    def run(self, stop: threading.Event) -> None:
        pico, port = os.openpty()
        os.set_blocking(pico, False)
        done = threading.Event()
        self._listening.clear()
        writer = threading.Thread(
            target=self._write_lines, args=(pico, done), name="simulated reader"
        )
        writer.start()
        try:
            Reader(self._on_signal, os.ttyname(port)).run(stop)
        finally:
            done.set()
            writer.join()
            os.close(pico)
            os.close(port)

    def _on_signal(self, signal: ReaderSignal) -> None:
        if isinstance(signal, ReaderState):
            self._listening.set()
        self._emit(signal)

    def _write_lines(self, pico: int, done: threading.Event) -> None:
        hello_due = 0.0
        while not done.is_set():
            bodies = []
            if time.monotonic() >= hello_due:
                hello_due = time.monotonic() + (1 if self._listening.is_set() else READ_SECONDS)
                bodies = ["HELLO 1"]
            elif not self._listening.wait(READ_SECONDS):
                continue  # a card laid before the port is open would be dropped as stale
            else:
                with suppress(queue.Empty):
                    if uid := self._draw(self._keys.get(timeout=READ_SECONDS)):
                        self._last = uid
                        bodies = [f"CARD {uid}", f"GONE {uid}"]
            with suppress(BlockingIOError):  # nobody is reading, so a Pico would drop it too
                os.write(pico, b"".join(map(line_of, bodies)))

    def _draw(self, key: int) -> str | None:
        if stack := self._stacks.get(DECK_KEYS.get(key, "")):
            stack.rotate()
            return stack[0]
        if key == BLANK:
            return f"{PREFIX}{self._random.getrandbits(40):010X}"
        if key == PHONE:
            return f"08{self._random.getrandbits(24):06X}"
        return self._last if key == AGAIN else None
