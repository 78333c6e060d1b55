"""It goes on until each game has been played out. `make test-durability` is the full run."""

import os
import random
import subprocess
import sys
import time

import pytest

from tests.store import losses, scribe

pytestmark = pytest.mark.system


def test_a_kill_loses_no_action_older_than_half_a_second(home):
    rng, ages, kept = random.Random(6), [], 0
    kills = int(os.environ.get("KILLS", 12))
    while len(ages) < kills or scribe.finished_games(home) != set(scribe.GAMES):
        assert len(ages) < kills + 200, "the games do not get to their ends"
        command = [sys.executable, scribe.__file__, "write", home]
        with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as process:
            assert process.stdout.readline() == b"opening\n"
            time.sleep(rng.uniform(0, 0.02) if rng.random() < 0.1 else rng.uniform(0, 1.5))
            assert process.poll() is None
            cut = time.monotonic()
            process.kill()
            times = {
                int(n): float(t) for n, t in map(bytes.split, process.stdout.readall().splitlines())
            }
        before, kept = kept, scribe.count(home)
        assert kept >= before
        ages.append(losses.oldest_loss(times, kept, cut))
    losses.report("kills", ages, kept)
    assert kept > 0
    assert max(ages) < losses.LIMIT
