"""How much a quiz may hold, and a cap on memory and time for what no stated limit has caught."""

import gc
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psutil

from partytable.text import Text

BYTES = 20 * 2**20
ZIP_BYTES = 100 * 2**20
"""Of a zip, XLSX or Word file, with its pictures and sounds."""
CARDS = 50_000
LINES = 10 * CARDS
TEXT = 5_000
CHOICES = 8
COLUMNS = 64
MEMORY = 512 * 2**20
"""On top of what the process has already."""
CPU_SECONDS = 100.0
TOO_BIG = Text("this file holds more than 20 MB, the most that a deck may be")
TOO_MANY = Text("this file has more than 50,000 cards, the most that a deck may have; split it")
TOO_LONG = Text("this file has more than 500,000 lines, the most that a deck may have; split it")
TOO_SLOW = Text("reading this file takes more than 512 MB or 100 seconds; split it")


class OutOfTime(BaseException):
    """No Exception, which a library might catch and go on."""


def _stop(*_: object) -> None:
    raise OutOfTime


@contextmanager
def capped() -> Iterator[None]:
    """Raises MemoryError or OutOfTime. It limits the whole process, so it is not for the table."""
    with ExitStack() as undo:
        if sys.platform == "linux" and threading.current_thread() is threading.main_thread():
            import resource  # Windows has none

            undo.callback(gc.enable if gc.isenabled() else gc.disable)
            gc.disable()  # rows have no cycles, and looking for them takes a third of the time
            undo.callback(signal.signal, signal.SIGPROF, signal.signal(signal.SIGPROF, _stop))
            undo.callback(signal.setitimer, signal.ITIMER_PROF, 0)
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
            wanted = psutil.Process().memory_info().data + MEMORY
            if soft == resource.RLIM_INFINITY or wanted < soft:
                undo.callback(resource.setrlimit, resource.RLIMIT_DATA, (soft, hard))
                resource.setrlimit(resource.RLIMIT_DATA, (wanted, hard))
        yield
