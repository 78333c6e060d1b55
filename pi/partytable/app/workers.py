"""Background threads that never die in silence."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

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
    "phone page": InContext("part of the program", "phone page"),
    "Wi-Fi": InContext("part of the program", "Wi-Fi"),
}


class Worker:
    """Runs ``work(stop)``, and again after each job or ``pause``. At its end, it calls ``close``.

    So the work may last until ``stop`` is set, or be one look at something that is polled. If
    anything raises, the worker says so on screen and in the log, and goes on.
    """

    def __init__(
        self,
        name: str,
        work: Callable[[threading.Event], None],
        report: Callable[[str, str | None], None],
        pause: float = RETRY_SECONDS,
        close: Callable[[], None] = lambda: None,
    ) -> None:
        self._name, self._report, self._pause = name, report, pause
        self._stop = threading.Event()
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._all_clear: threading.Timer | None = None
        self._thread = threading.Thread(
            target=self._run, args=[work, close], name=name, daemon=True
        )
        self._thread.start()

    def do(self, job: Callable[[], None]) -> None:
        """Never waits. Jobs are done in order, and all of them before the end."""
        self._jobs.put(job)

    def ask_to_stop(self) -> None:
        self._stop.set()
        self._jobs.put(None)

    def stop(self) -> None:
        self.ask_to_stop()
        self._thread.join(timeout=8)

    def _run(self, work: Callable[[threading.Event], None], close: Callable[[], None]) -> None:
        while True:
            self._attempt(lambda: work(self._stop))
            with suppress(Empty):
                job = self._jobs.get(timeout=self._pause)
                self._attempt(job or close)
                if job is None:
                    return

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Exception:
            log.exception("The %s failed.", self._name)
            self._report_failure()

    def _report_failure(self) -> None:
        part = _PARTS.get(self._name, self._name)
        words = Text("The {part} stopped with an error and is starting again.", part=part)
        self._report(self._name, words)
        if self._all_clear:
            self._all_clear.cancel()
        self._all_clear = threading.Timer(QUIET_SECONDS, self._report, (self._name, None))
        self._all_clear.daemon = True
        self._all_clear.start()
