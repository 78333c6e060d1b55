"""Memory in play. One process has all that the program loads, and plays on a virtual clock.

python -m tools.bench.memory GAMES WIDTH HEIGHT
"""

import re
import subprocess
import sys
import threading
import time
from pathlib import Path

from partytable.app.options import AppOptions
from partytable.app.services import Services
from partytable.decks import builtin
from partytable.show.stage import Stage
from partytable.show.window import Window
from partytable.signals.events import MS
from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import Snapshot
from tests.evenings.rivals import WithoutBounce

DRAWN_ONE_IN = 25


def megabytes(field, process="self"):
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 1e6


def play(games, size):
    box, window, stage = Services(AppOptions(), threading.Event()), Window(size), Stage()
    window.open()
    box.start()
    table = WithoutBounce(1, Snapshot(packs=(builtin.load(),)))
    table.heard = box.route  # to the real store and speaker

    def draw(view):
        for ms in (0, 300, 900):
            stage.draw(window.surface, view, table.now + ms * MS)
            window.flip(stage.changed)
            while stage.use_spare_time() or stage.preparing:
                time.sleep(0.001)

    for seat in range(5):
        table.tap(seat)
        table.guests.add(seat, SKILLS["sharp"])
    for number in range(1, games + 1):
        # Gelt Galore takes five times as long to play, so it is one game in five.
        table.watchers = [draw] if number % DRAWN_ONE_IN in (1, 2) else []
        table.hold(0)
        table.choose("gelt" if number % 5 == 2 else "gremlins", "start")
        table.play_to_results()
        table.choose("lobby")
        if number in (games // 5, games):
            print(megabytes("VmRSS"))
    print(megabytes("VmHWM"))
    box.close()


def measured(*numbers, on_gl=False):
    from tools.bench.frames import ON_GL
    from tools.bench.process import fresh_home

    with fresh_home():
        command = [*(ON_GL if on_gl else []), sys.executable, "-m", __name__, *map(str, numbers)]
        return [float(line) for line in subprocess.check_output(command).split()]


def rows():
    early, late, peak = measured(1000, 1920, 1080)
    yield "Peak memory at 1080p", f"{peak:.0f} MB", "150 MB", peak / 150, 1
    yield (
        "Memory after 1,000 games, beside 200",
        f"{late:.0f} MB",
        f"{early:.0f} MB",
        late / early,
        1.05,
    )
    peak = measured(5, 3840, 2160)[-1]
    yield "Peak memory at 4K", f"{peak:.0f} MB", "600 MB", peak / 600, 1
    peak = measured(30, 1920, 1080, on_gl=True)[-1]
    yield "Peak memory at 1080p, on Mesa's software OpenGL", f"{peak:.0f} MB", "", None, None


if __name__ == "__main__":
    games, *size = map(int, sys.argv[1:])
    play(games, tuple(size))
