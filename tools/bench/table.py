"""What the benchmarks of the table and its show share. It loads no Pygame."""

import os
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

from partytable import plugins
from partytable.app.link import Setup, ShowProcess
from partytable.app.options import AppOptions
from partytable.app.services import Services

QUICK = bool(os.environ.get("QUICK"))
GAMES = {key: 5 if key == "gremlins" else 8 for key in plugins.installed()}
"""With the number of players."""


@contextmanager
def fresh_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PARTYTABLE_HOME"] = folder
        yield Path(folder)


@contextmanager
def table_with_a_show(size=(1920, 1080)):
    """The real table and a real show, whose views the caller sends with ``box.show.see``."""
    with fresh_home():
        box, ready = Services(AppOptions(), threading.Event()), threading.Event()
        box.loop.watchers.remove(box.show.see)
        box.start()
        box.show.start(ShowProcess(Setup(size, False, False)), ready.set)
        try:
            assert ready.wait(60)
            yield box
        finally:
            box.close()
