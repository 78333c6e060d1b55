"""Warnings and tracebacks, in a small file. A Pi keeps its journal in memory, and so loses it."""

import faulthandler
import logging
import os
import shutil
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import QueueHandler, RotatingFileHandler
from pathlib import Path
from types import SimpleNamespace, TracebackType
from typing import Any

LOG = "log.txt"
LIMIT = 64 * 1024
"""Bytes. A full log becomes ``log.txt.1``, in place of the one before it."""
LONGEST_ENTRY = LIMIT // 8


class LogFile(RotatingFileHandler):
    """A full or read-only disk loses the entry, and nothing else."""

    def __init__(self, home: Path) -> None:
        super().__init__(
            home / LOG,
            maxBytes=LIMIT,
            backupCount=1,
            encoding="utf-8",
            errors="backslashreplace",
            delay=True,
        )
        self.setLevel(logging.WARNING)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._last: object = None

    def emit(self, record: logging.LogRecord) -> None:
        # A fault that is retried every few seconds must not push out all that came before it.
        entry = record.msg, repr(record.args), repr(record.exc_info and record.exc_info[1])
        if entry != self._last:
            self._last = entry
            super().emit(record)
            if self.stream:
                # Waiting for the card here could hold up the table's thread.
                threading.Thread(target=_sync, args=[self.baseFilename], daemon=True).start()

    def format(self, record: logging.LogRecord) -> str:
        text, half = super().format(record), LONGEST_ENTRY // 2
        return text if len(text) <= LONGEST_ENTRY else f"{text[:half]}\n…\n{text[-half:]}"

    def handleError(self, record: logging.LogRecord) -> None:
        self._last = None

    def rotate(self, source: str, dest: str) -> None:
        """The log stays the same file, since both processes keep it open for their crashes."""
        shutil.copyfile(source, dest)
        os.truncate(source, 0)


def start_logging(home: Path) -> None:
    """From now on, what this process logs or fails with goes to the terminal and to the file."""
    file, terminal = LogFile(home), logging.StreamHandler()
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        if file.shouldRollover(logging.makeLogRecord({})):  # crashes alone can fill it
            file.doRollover()
    terminal.setFormatter(logging.Formatter("partytable: %(message)s"))
    _log_to(home, terminal, file)


def forward_log(home: Path, send: Callable[[logging.LogRecord], None]) -> None:
    """For a second process, since only one may rotate the file."""
    handler = QueueHandler(SimpleNamespace(put_nowait=send))
    handler.setFormatter(logging.Formatter())
    _log_to(home, handler)


def _log_to(home: Path, *handlers: logging.Handler) -> None:
    """Each thread's traceback is written directly: at a crash, a watchdog's abort or SIGUSR1."""
    with suppress(OSError):
        file = os.open(home / LOG, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o666)
        faulthandler.enable(file)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR1, file)
    logging.basicConfig(handlers=handlers)
    sys.excepthook = _uncaught
    threading.excepthook = lambda failure: _uncaught(*failure[:3])


def read(home: Path) -> list[str]:
    """The lines, oldest first. Raises OSError."""
    lines: list[str] = []
    for path in (home / f"{LOG}.1", home / LOG):
        with suppress(FileNotFoundError), path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - 2 * LIMIT))
            # A power cut can leave zero bytes, and a guest's name can hold a terminal's codes.
            text = file.read(2 * LIMIT).decode("utf-8-sig", errors="replace")
            lines += ("".join(filter(str.isprintable, line)) for line in text.splitlines())
    return [line for line in lines if line.strip()]


def _uncaught(kind: type[BaseException], error: Any, traceback: TracebackType | None) -> None:
    if kind is not SystemExit:
        logging.critical("An error was not caught.", exc_info=(kind, error, traceback))


def _sync(log: str) -> None:
    for path in (f"{log}.1", log):
        with suppress(OSError), open(path, "rb+") as file:
            os.fsync(file.fileno())
