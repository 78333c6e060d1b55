"""What the show can do to the referee: hold it up, or fail and have to be replaced."""

import signal
import sys
import time
from collections import deque
from statistics import median, quantiles

import psutil

from partytable.app.main import SWITCH_SECONDS
from partytable.app.replay import played
from partytable.app.simulation import Simulation
from partytable.signals.events import MS, SECOND
from tools.bench.frames import plain_times
from tools.bench.table import GAMES, QUICK, table_with_a_show

SECONDS = 5 if QUICK else 30


def waits_in(box, game):
    """This thread stands in for the referee's: it wakes each millisecond, and sends the views.

    A late waking counts for no more than the CPU time that the table's other threads used
    meanwhile, so that other programs are not blamed. The second list has it uncapped.
    """
    menus = next(m.t for m in played(Simulation(1), game, GAMES[game], 1) if m.view.can_pause)
    start = time.monotonic_ns() + 2 * SECOND - menus
    views = deque(played(Simulation(1, start=start), game, GAMES[game], SECONDS + 10))
    waits, late, end = [], [], time.monotonic() + SECONDS + 1
    while time.monotonic() < end:
        wall, cpu, own = time.monotonic_ns(), time.process_time_ns(), time.thread_time_ns()
        time.sleep(0.001)
        now = box.show.flush()
        others = time.process_time_ns() - cpu - (time.thread_time_ns() - own)
        late.append(time.monotonic_ns() - wall - MS)
        waits.append(min(late[-1], others))
        while views and views[0].t <= now:
            box.show.see(views.popleft().view)
    return waits, late


def wait():
    plain, waits, late = median(plain_times(500)), [], []
    sys.setswitchinterval(SWITCH_SECONDS)
    with table_with_a_show() as box:
        for game in GAMES:
            for whole, part in zip((waits, late), waits_in(box, game), strict=True):
                whole += part
    for label, ns, goal in (
        ("Longest wait of the referee in drawn games", max(waits), 1),
        ("Its p99.9 wait by the clock, whatever the cause", quantiles(late, n=1000)[-1], None),
    ):
        yield label, f"{ns / MS:.1f} ms", f"{plain:.1f} ms", ns / MS / plain, goal


def restart():
    with table_with_a_show() as box:
        for label, blow in (("killed", signal.SIGKILL), ("stopped", signal.SIGSTOP)):
            time.sleep(1)  # a show that still loads is given longer
            (show,) = psutil.Process().children()
            start = time.monotonic()
            show.send_signal(blow)
            while show.is_running():
                time.sleep(0.01)
            box.show.has_drawn = False
            while not box.show.has_drawn:
                time.sleep(0.01)
            took = time.monotonic() - start
            yield f"Until a show that was {label} is replaced", f"{took:.1f} s", "3 s", took / 3, 1
