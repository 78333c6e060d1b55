import logging
import signal
import subprocess
import sys

import pytest

from partytable.store import log


@pytest.fixture
def logger(home):
    home.mkdir()
    logger, file = logging.Logger("test"), log.LogFile(home)
    logger.addHandler(file)
    yield logger
    file.close()


def size(home):
    return sum(file.stat().st_size for file in home.iterdir())


def test_it_keeps_the_newest_within_its_limit(logger, home):
    for number in range(60):
        logger.warning("Warning %s: %s", number, "x" * 4000)
    logger.warning("Huge: %s and its end", "y" * 10**6)
    assert size(home) <= 2 * log.LIMIT
    lines = log.read(home)
    assert "Warning 59" in lines[-4] and lines[-1].endswith("and its end")


def test_a_fault_that_is_retried_is_written_once(logger, home):
    for text in ("The reader failed.", "The reader failed.", "The disk is full."):
        logger.warning("%s", text)
    logger.info("All is well.")
    assert [line[20:] for line in log.read(home)] == ["The reader failed.", "The disk is full."]


def test_a_folder_that_cannot_be_written_costs_only_the_entry(logger, home, capsys):
    home.rmdir()
    logger.warning("Lost.")
    home.mkdir()
    logger.warning("Kept: \ud800")
    assert [line[20:] for line in log.read(home)] == ["Kept: \\ud800"]
    assert capsys.readouterr().err == ""


def test_what_is_read_cannot_steer_a_terminal(home):
    home.mkdir()
    (home / log.LOG).write_bytes(b"\x1b[2JRed\r\n\0\0\0\n\xff")
    assert log.read(home) == ["[2JRed", "�"]


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs a POSIX system")
def test_uncaught_errors_and_the_watchdogs_signal_leave_their_tracebacks(home):
    program = """
import logging, os, resource, threading
from partytable.store import home, log
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
log.start_logging(home.home())
for number in range(20):  # so that the file has been rolled over
    logging.warning("%s %s", number, "x" * 4000)
thread = threading.Thread(target=lambda: 1 / 0)
thread.start(), thread.join()
def hang(): os.abort()
hang()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    text = "\n".join(log.read(home))
    assert "ZeroDivisionError" in text and "ZeroDivisionError" in done.stderr
    assert "Aborted" in text and "in hang" in text
