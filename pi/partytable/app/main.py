"""The program's start: a first frame at once, and everything else behind it."""

import gc
import signal
import threading

from partytable.app.options import AppOptions
from partytable.show import title
from partytable.show.window import NoDisplay, Window


def run(options: AppOptions) -> int:
    """Raises NoDisplay, unless this is an appliance, which waits for its TV."""
    done = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: done.set())
    window = Window(options.size, options.full_screen or options.appliance)
    try:
        _first_frame(window, patient=options.appliance)
        gc.disable()  # until tuning.tune: loading makes many objects, and no garbage
        from partytable.app import running  # most of the program

        return running.run(options, window, done)
    finally:
        gc.enable()
        window.close()


def _first_frame(window: Window, patient: bool) -> None:
    try:
        window.open()
        title.paint(window.surface)
        window.flip()
    except NoDisplay:
        window.close()
        if not patient:
            raise
