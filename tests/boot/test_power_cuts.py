"""CUTS=10 is the full run: make test-durability."""

import os
import random
from functools import partial

import pytest

from tests.store import losses, scribe

pytestmark = pytest.mark.boot

SCRIBE = "/opt/partytable/current/bin/python /usr/local/sbin/scribe.py {} /var/lib/partytable"
WITHOUT_THE_TABLE = "first=/usr/local/sbin/agent"
"""A cut tests the kernel, the file system and the store. Leaving systemd out saves minutes."""
STEADY_CLOCK = ("-icount", "shift=1")
"""An instruction takes 2 ns, as on a slow Pi, however slowly a busy host emulates it."""


def actions(box):
    """By number, when each was played, on the machine's clock. The last heartbeat is among them."""
    return {int(number): float(t) for number, t in map(str.split, box.heard[1:])}


def played_for(box, seconds):
    times = actions(box).values()
    return times and max(times) - min(times) > seconds


def test_a_power_cut_loses_no_action_older_than_half_a_second(box):
    rng, ages, kept = random.Random(6), [], 0
    box.power_on(WITHOUT_THE_TABLE, STEADY_CLOCK)
    for _ in range(int(os.environ.get("CUTS", 2))):
        box.stream(SCRIBE.format("write"))
        box.wait_for("actions", partial(played_for, box, rng.uniform(1, 5)), every=0.02)
        box.pull_the_plug()
        times = actions(box)
        cut = max(times.values()) + scribe.LONGEST_PAUSE  # the next heartbeat never came
        box.power_on(WITHOUT_THE_TABLE, STEADY_CLOCK)
        before, kept = kept, int(box.run(SCRIBE.format("count")))
        ages.append(losses.oldest_loss(times, kept, cut))
        assert kept > before and ages[-1] < losses.LIMIT, ages
    losses.report("power cuts", ages, kept)
