"""The card reader's serial lines: bytes in, scans and states out. See docs/reader.md."""

import re
from functools import reduce
from operator import xor

from partytable.signals.events import MS, ReaderSignal, ReaderState, Scan, State

LONGEST_LINE = 128
SILENCE = 3500 * MS
"""Three missed HELLOs, and the reader counts as gone."""
BACKLOG_TIME = 200 * MS
"""How long after the port opens the Pico may still be emptying its own buffer."""
BURST = 20 * MS

UID = re.compile(r"[0-9A-F]{8}|[0-9A-F]{14}|[0-9A-F]{20}")
PHONE_REFUSAL = "That looks like a phone: its ID changes every time, so it cannot be a card."

_LINE = re.compile(rb"([\x20-\x7e]+)\*([0-9A-F]{2})\r?")


def is_phone(uid: str) -> bool:
    """ISO 14443 keeps four-byte UIDs that start with 08 for those made up on the spot."""
    return len(uid) == 8 and uid.startswith("08")


def body_of(line: bytes) -> str | None:
    """What a line says, given without its LF. None unless its shape and checksum are right."""
    found = _LINE.fullmatch(line)
    if not found or reduce(xor, found[1]) != int(found[2], 16):
        return None
    return found[1].decode("ascii")


class Link:
    """One connection to the reader, from the moment its port was opened.

    Flushing the port drops only what the Pi had buffered. The Pico has a buffer too, which arrives
    just after the port opens, and a scan in it looks like any other. HELLO tells them apart: it is
    sent once a second, so two that arrive together were buffered, and so was all before them.
    Scans therefore wait during the first BACKLOG_TIME, and never after it.
    """

    def __init__(self, opened: int) -> None:
        self._state: State = "absent"
        self._opened = self._heard = opened
        self._hello: int | None = None
        self._troubled = False
        self._partial = b""
        self._waiting: list[str] = []
        self._before_hello = 0

    def feed(self, data: bytes, now: int) -> list[ReaderSignal]:
        """Take what has arrived. Call it with nothing too, so that time passes."""
        *lines, rest = (self._partial + data).split(b"\n")
        self._partial = rest[: LONGEST_LINE + 1]  # enough to know that it is too long
        signals: list[ReaderSignal] = []
        for line in lines:
            if len(line) <= LONGEST_LINE and (body := body_of(line)):
                signals += self._become(self._hear(body, now), now)
                signals += self._due(now)
        signals += self._due(now)
        if self.silent(now):
            signals += self._become("absent", now)
        return signals

    def silent(self, now: int) -> bool:
        return now - self._heard > SILENCE

    def close(self, now: int) -> list[ReaderSignal]:
        return self._release(now) + self._become("absent", now)

    def _hear(self, body: str, now: int) -> State:
        match body.split(" "):
            case ["HELLO", version] if version.isdigit():
                # An error is repeated before every HELLO for as long as it lasts.
                state = self._state if self._troubled and self._state != "absent" else "ready"
                self._troubled = False
                if self._hello is not None and now - self._hello < BURST:
                    del self._waiting[: self._before_hello]
                self._hello, self._before_hello = now, len(self._waiting)
            case ["CARD", uid] if UID.fullmatch(uid):
                state = "ready"
                self._waiting.append(uid)
            case ["GONE", uid] if UID.fullmatch(uid):
                state = "ready"
            case ["ERROR", "crowd" | "reader" as what]:
                state = "crowd" if what == "crowd" else "fault"
                self._troubled = True
            case _:
                return self._state
        self._heard = now
        return state

    def _due(self, now: int) -> list[ReaderSignal]:
        return self._release(now) if now - self._opened >= BACKLOG_TIME else []

    def _release(self, now: int) -> list[ReaderSignal]:
        uids, self._waiting, self._before_hello = self._waiting, [], 0
        return [Scan(now, uid) for uid in uids]

    def _become(self, state: State, now: int) -> list[ReaderSignal]:
        changed, self._state = state != self._state, state
        return [ReaderState(now, state)] if changed else []
