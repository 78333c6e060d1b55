"""Races between bouncing pads: planned and scored outside the rig, run inside it."""

from bisect import bisect_right
from collections import Counter
from random import Random

from partytable.devices.bounce import press_edges
from partytable.kit.arbiter import Arbiter
from partytable.signals.events import MS, US, Edge
from tests.rig import machine
from tests.rig.hands import WIRING, rows

PAIRS = ((1, 2), (3, 8), (4, 6), (5, 7))
APART = 35 * MS
"""The pairs race in turn, so each has four times this for a tap and a rest."""
LARGEST_GAP = 5 * MS


def run(listener, count, smallest_gap, *conditions, seed=1, timeout=1800):
    """How a listener of listeners.py calls ``count`` races, under conditions of track.py."""
    races, edges, merged = plan(Random(seed), count, smallest_gap)
    places = {edge: place for place, edge in enumerate(edges)}
    given = {"rows": rows(edges, merged), "wanted": [places[e] for race in races for e in race]}
    result = machine.run("tests.rig.track", listener, *conditions, given=given, timeout=timeout)
    times = iter(result["times"])
    really = [sorted((next(times), int(edge.line[3:])) for edge in race) for race in races]
    return score(really, result["presses"])


def plan(rng, count, smallest_gap):
    """Each race as its two first contacts; all the edges; and those that the kernel is to merge."""
    races, edges, merged = [], [], set()
    for number in range(count):
        t = (number + 1) * APART + rng.randrange(MS)
        first, second = rng.sample(PAIRS[number % len(PAIRS)], 2)
        gap = round(smallest_gap * (LARGEST_GAP / smallest_gap) ** rng.random())
        winner, loser = (
            press_edges(rng, pad, at, rng.choice([15, 30, 45, 60, 75]) * MS)
            for pad, at in ((first, t), (second, t + gap))
        )
        races.append((winner[0], loser[0]))
        edges += winner + loser
        # Merged edges bear the later one's stamp, so no software could call a closer race.
        if gap >= 100 * US and winner[1].t - t <= 35 * US and rng.random() < 0.5:
            merged.add(winner[0])
        if rng.random() < 0.2:  # noise on the loser's cable, just before
            spike, line = t - rng.randint(11 * MS, 15 * MS), loser[0].line
            edges += [Edge(spike, line, True), Edge(spike + 30 * US, line, False)]
    return races, sorted(edges, key=lambda edge: edge.t), merged


def score(races, presses):
    """Each race is a sorted pair of ``(first contact, pad)``, and each press a ``(t, pad)``."""
    heard, counts = [[] for _ in races], Counter(wrong_winners=0, lost_taps=0, phantom_presses=0)
    contacts = {pad: [] for pad in WIRING.pads}
    for number, race in enumerate(races):
        for t, pad in race:
            contacts[pad].append((t, number))
    for t, pad in presses:
        if place := bisect_right(contacts[pad], (t + US, 0)):
            heard[contacts[pad][place - 1][1]].append((t, pad))
        else:
            counts["phantom_presses"] += 1
    for race, calls in zip(races, heard, strict=True):
        arbiter = Arbiter({pad: 0 for _, pad in race}, lambda pad: (pad,))
        for t, pad in sorted(calls):
            arbiter.enter(pad, t)
        pads = {pad for _, pad in calls}
        counts["wrong_winners"] += bool(calls) and arbiter.verdict().seat != race[0][1]
        counts["lost_taps"] += 2 - len(pads)
        counts["phantom_presses"] += len(calls) - len(pads)
    gaps = sorted(second[0] - first[0] for first, second in races)
    return {"races": len(races), "smallest_gap": gaps[0], "largest_gap": gaps[-1], **counts}
