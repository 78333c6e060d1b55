"""Inside the rig: races between two Buzz! sets, at the whole program's buzzer.

usb_races RACES EQUAL_PRESSES

The program is stopped outright in the middle of each race. It has no TV, which saves drawing.
"""

import os
import signal
import sys
import time
from collections import Counter
from functools import partial

from partytable.signals.events import MS, US
from tests.rig import machine
from tests.rig.guests import at_the_table
from tests.rig.usb_guests import BuzzGuests

SMALLEST_GAP, LARGEST_GAP = 100 * US, 100 * MS
EQUALS = (0, 1, 4, 5)


def race(guests, presses):
    """Takes ``(delay, seat)`` of each press. Returns the race as the table shows it."""
    rng = guests.rng
    guests.until(lambda: guests.screen.get("phase") == "armed")
    start = time.monotonic_ns() + 30 * MS + rng.randrange(10 * MS)
    stop = start + rng.randint(-10 * MS, 15 * MS)
    stall = [
        (stop, partial(guests.program.send_signal, signal.SIGSTOP)),
        (stop + 40 * MS, partial(guests.program.send_signal, signal.SIGCONT)),
    ]
    guests.play([(start + delay, seat) for delay, seat in presses], 30 * MS, extras=stall)

    def called():
        screen = guests.screen
        return screen["phase"] == "decided" and len(screen["race"]["slaps"]) == len(presses)

    guests.until(called, seconds=1)
    return guests.screen["race"]


def main(races, equal_presses):
    counts, wins = Counter(races=0, wrong_winners=0, dead_heats=0), Counter()
    widest_dead_heat, margins = 0, set()
    with at_the_table(guests=BuzzGuests, tv=False) as guests:
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(40))
        guests.plug_in()
        guests.seat(*range(8))
        guests.choose("gremlins", "deck", "start")
        rng = guests.rng
        for _ in range(int(races)):
            first, second = rng.sample([rng.randrange(4), rng.randrange(4, 8)], 2)
            gap = round(SMALLEST_GAP * (LARGEST_GAP / SMALLEST_GAP) ** rng.random() ** 0.5)
            called = race(guests, [(0, first), (gap, second)])
            counts["races"] += 1
            if called["dead_heat"]:
                counts["dead_heats"] += 1
                widest_dead_heat = max(widest_dead_heat, gap)
            else:
                counts["wrong_winners"] += called["slaps"][0]["seat"] != first
                margins.add(called["margin"])
        for _ in range(int(equal_presses)):
            called = race(guests, [(0, seat) for seat in EQUALS])
            wins[called["slaps"][0]["seat"]] += 1
            counts["equal_presses_told_apart"] += not called["dead_heat"]
    machine.report(
        {
            **counts,
            "widest_dead_heat": widest_dead_heat,
            "margins": sorted(margins),
            "wins": [wins[seat] for seat in EQUALS],
        }
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
