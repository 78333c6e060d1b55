"""Inside the rig: plays the given edges to a listener.

track LISTENER [drawing] [loaded] [stalled] [speaking]
"""

import ctypes
import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from partytable.app.main import SWITCH_SECONDS
from partytable.signals.events import SECOND
from tests.rig import listeners, machine
from tests.rig.hands import WIRING, Hands, busy_cpu


def drawing():
    """The table's own screen, with a dreidel spinning on it, at up to 60 frames a second."""
    from partytable.games.gelt.views import GeltTable, Purse
    from partytable.kit.views import Dreidel
    from partytable.show.stage import Stage
    from partytable.show.window import Window
    from partytable.table.views.view import View

    window, stage = Window((320, 180)), Stage()
    window.open()
    purses = tuple(Purse(seat, 2) for seat in range(4))
    view = View(
        GeltTable(
            purses=purses,
            round=8,
            rounds=8,
            turn=0,
            headline="Spin!",
            centre=Dreidel("spinning", 0),
        )
    )

    def frame():
        stage.draw(window.surface, view, time.monotonic_ns())
        window.flip()
        time.sleep(-time.monotonic() % (1 / 60))

    for _ in range(60):
        frame()
    return listeners.repeatedly(frame)


def stalled():
    """Every Python thread waits for 40 ms at a time, as behind one long call into a library."""
    holding_the_gil = ctypes.PyDLL(None)

    def stall():
        holding_the_gil.usleep(40_000)
        time.sleep(0.1)

    return listeners.repeatedly(stall)


@contextmanager
def speaking():
    """The table's own sound thread speaks, and espeak-ng is kept busy with new sentences."""
    from partytable.app.soundtrack import Soundtrack
    from partytable.show.speech.voices import Voices
    from partytable.store.home import home
    from partytable.table.views.evening import Page
    from partytable.table.views.view import View

    os.environ["PARTYTABLE_VOICE"] = "espeak"
    voices, told, stop, numbers = Voices(home()), [], threading.Event(), count()
    view = View(Page(""), settings={"music_volume": 0})  # emulated, music takes minutes
    sound = Soundtrack((), voices, view, told.append, lambda *_: None)
    thread = threading.Thread(target=sound.run, args=[stop])
    thread.start()

    def clips():
        return len(list(voices.folder.glob("cache/*")))

    def announce():
        if not (told and told[-1].speaking):
            sound.see(replace(view, screen=Page(f"Race {next(numbers)}")))
        time.sleep(0.2)

    try:
        with listeners.repeatedly(announce):
            while not clips():  # reading the host's files makes the clock leap, so that comes first
                time.sleep(0.2)
            before = clips()
            yield
            assert clips() >= before + 2
    finally:
        stop.set()
        thread.join()


CONDITIONS = {"drawing": drawing, "loaded": busy_cpu, "stalled": stalled, "speaking": speaking}


def main(listener, *conditions):
    given, presses = machine.given(), []
    Path("rows").write_text(given["rows"])
    Hands().finish()  # so that it is in memory before the clock matters
    sys.setswitchinterval(SWITCH_SECONDS)
    with ExitStack() as stack, open("rows") as rows, open("times", "w") as times:
        stack.enter_context(getattr(listeners, listener)(WIRING, presses))
        for condition in conditions:
            stack.enter_context(CONDITIONS[condition]())
        start = time.monotonic_ns() + SECOND + 200 * len(given["rows"])
        subprocess.run([machine.RIG / "hands", str(start)], stdin=rows, stdout=times, check=True)
        time.sleep(0.5)
    played = Path("times").read_text().split()
    machine.report({"times": [int(played[place]) for place in given["wanted"]], "presses": presses})


if __name__ == "__main__":
    main(*sys.argv[1:])
