"""The last guard of an import: a cap on memory and time, for what no stated limit has caught."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import psutil

from partytable.decks.formats.rows import Unclear
from partytable.text import Text

MEMORY = 512 * 2**20
"""On top of what the process has already."""
CPU_SECONDS = 100.0
_TOO_MUCH = Text("reading this file takes more than 512 MB or 100 seconds; split it")


class _OutOfTime(BaseException):
    """No Exception, which a library might catch and go on."""


def _stop(*_: object) -> None:
    raise _OutOfTime


@contextmanager
def capped() -> Iterator[None]:
    """Limits the whole process meanwhile, so it is for a command or a job, never the table."""
    try:
        with ExitStack() as undo:
            if sys.platform == "linux" and threading.current_thread() is threading.main_thread():
                import resource  # Windows has none

                undo.callback(signal.signal, signal.SIGPROF, signal.signal(signal.SIGPROF, _stop))
                undo.callback(signal.setitimer, signal.ITIMER_PROF, 0)
                signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
                soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
                wanted = psutil.Process().memory_info().data + MEMORY
                if soft == resource.RLIM_INFINITY or wanted < soft:
                    undo.callback(resource.setrlimit, resource.RLIMIT_DATA, (soft, hard))
                    resource.setrlimit(resource.RLIMIT_DATA, (wanted, hard))
            yield
    except (MemoryError, _OutOfTime):
        raise Unclear(_TOO_MUCH) from None
