"""Memory in play. The table's process plays on a virtual clock, and a real show draws.

python -m tools.bench.memory GAMES WIDTH HEIGHT
"""

import re
import subprocess
import sys
import time
from itertools import count, cycle
from pathlib import Path

import psutil

from partytable import plugins
from partytable.store import writer
from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import Snapshot
from tests.evenings.rivals import WithoutBounce
from tools.bench.table import GAMES, QUICK, table_with_a_show

PLAYED = 40 if QUICK else 1000
SECONDS_A_VIEW = 0.008 if QUICK else 0.04


def megabytes(field, process="self", file="status"):
    status = Path(f"/proc/{process}/{file}").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 1e6


def let_the_store_catch_up(box):
    """It keeps all writes until the backup after a game. These games take a tenth of a second."""
    store = box._writer
    while store._inbox or store._backup or store._backup_at is not None:
        store.run_round(time.monotonic())
        time.sleep(0.01)


def play(box, games):
    """Each kind of game is drawn at the start, after a fifth of the games, and at the end."""
    (show,), samples, views = psutil.Process().children(), [], count()

    def draw(view):
        box.show.see(view)
        time.sleep(SECONDS_A_VIEW)
        if next(views) % 10 == 0:
            samples.append(sum(megabytes("Pss", pid, "smaps_rollup") for pid in ("self", show.pid)))

    table = WithoutBounce(1, Snapshot(packs=plugins.shipped_packs()))
    table.heard = box.route  # to the real store
    for seat in range(5):
        table.tap(seat)
        table.guests.add(seat, SKILLS["sharp"])
    ends = len(GAMES), max(games // 5, 2 * len(GAMES)), games
    for number, game in zip(range(1, games + 1), cycle(GAMES), strict=False):
        table.watchers = [draw] * any(0 <= end - number < len(GAMES) for end in ends)
        table.hold(0)
        table.choose(game, "start")
        table.play_to_results()
        table.choose("lobby")
        if number % len(GAMES) == 0:
            let_the_store_catch_up(box)
        if number in ends:
            print(max(samples))
            samples.clear()


def measured(*numbers, on_gl=False):
    """The peak of each round of drawn games."""
    from tools.bench.frames import ON_GL

    command = [*(ON_GL if on_gl else []), sys.executable, "-m", __name__, *map(str, numbers)]
    return [float(line) for line in subprocess.check_output(command).split()]


def rows():
    *_, early, late = peaks = measured(PLAYED, 1920, 1080)
    yield "Peak memory of table and show", f"{max(peaks):.0f} MB", "170 MB", max(peaks) / 170, 1
    label = f"After {PLAYED:,} games, beside {PLAYED // 5}"
    yield label, f"{late:.0f} MB", f"{early:.0f} MB", late / early, 1.05
    if not QUICK:
        (peak,) = measured(len(GAMES), 3840, 2160)
        yield "Peak memory at 4K", f"{peak:.0f} MB", "600 MB", peak / 600, 1
        (peak,) = measured(len(GAMES), 1920, 1080, on_gl=True)
        yield "Peak memory on Mesa's software OpenGL", f"{peak:.0f} MB", "", None, None


if __name__ == "__main__":
    writer.BACKUP_SOON = writer.BACKUP_LATER = 0
    games, *size = map(int, sys.argv[1:])
    with table_with_a_show(tuple(size)) as box:
        play(box, games)
