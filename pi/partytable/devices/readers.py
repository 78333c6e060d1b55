"""Merges the signals of all card readers, so that the table sees a single reader."""

import threading
from collections.abc import Callable

from partytable.signals.events import ReaderSignal, ReaderState, Scan, State

BY_RANK: tuple[State, ...] = ("crowd", "ready", "fault", "absent")
"""The merged state is the first of these that any reader has."""


class Readers:
    def __init__(self, emit: Callable[[ReaderSignal], None]) -> None:
        self._emit = emit
        self._lock = threading.Lock()
        self._states: dict[str, State] = {}
        self._state: State = "absent"

    def put(self, reader: str, signal: ReaderSignal) -> None:
        if isinstance(signal, Scan):
            if self._state == "absent":  # a reader that types into the window reports no state
                self.put(reader, ReaderState(signal.t, "ready"))
            self._emit(signal)
            return
        with self._lock:
            self._states[reader] = signal.state
            state = min(self._states.values(), key=BY_RANK.index)
            if state != self._state:
                self._state = state
                self._emit(ReaderState(signal.t, state))
