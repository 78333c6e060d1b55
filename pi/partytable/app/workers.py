"""Background threads that never die in silence."""

import logging
import threading
from collections.abc import Callable

from partytable.text import InContext, Text

log = logging.getLogger("partytable")
RETRY_SECONDS, QUIET_SECONDS = 3.0, 10.0
_PARTS = {
    "store": InContext("part of the program", "store"),
    "sound": InContext("part of the program", "sound"),
    "caretaker": InContext("part of the program", "caretaker"),
    "card reader": InContext("part of the program", "card reader"),
    "USB input": InContext("part of the program", "USB input"),
    "USB stick": InContext("part of the program", "USB stick"),
    "TV control": InContext("part of the program", "TV control"),
}


class Worker:
    """Runs ``work(stop)``. If it raises, says so on screen and in the log, and runs it again."""

    def __init__(
        self,
        name: str,
        work: Callable[[threading.Event], None],
        report: Callable[[str, str | None], None],
        retry: float = RETRY_SECONDS,
    ) -> None:
        self._name, self._work, self._report, self._retry = name, work, report, retry
        self._stop = threading.Event()
        self._all_clear: threading.Timer | None = None
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def ask_to_stop(self) -> None:
        self._stop.set()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join(timeout=10)

    def _run(self) -> None:
        while True:
            try:
                self._work(self._stop)
                return
            except Exception:
                log.exception("The %s failed.", self._name)
                self._report_failure()
            if self._stop.wait(self._retry):
                return

    def _report_failure(self) -> None:
        part = _PARTS.get(self._name, self._name)
        words = Text("The {part} stopped with an error and is starting again.", part=part)
        self._report(self._name, words)
        if self._all_clear:
            self._all_clear.cancel()
        self._all_clear = threading.Timer(QUIET_SECONDS, self._report, (self._name, None))
        self._all_clear.daemon = True
        self._all_clear.start()
