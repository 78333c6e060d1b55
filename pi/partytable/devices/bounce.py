"""Synthetic switches that bounce and rattle, for simulated guests, tests and benchmarks."""

from itertools import pairwise
from random import Random

from partytable.signals.events import FACE_PATTERNS, MS, US, Edge, Face

SECTORS = ("1001", "1101", "1100", "0100", "0110", "0010", "0011", "1011")
"""The pattern at each eighth of a turn: faces, with a cocked stop between each two."""


def bounce_edges(rng: Random, line: str, t: int, closed: bool, length: int) -> list[Edge]:
    """A contact that first moves at ``t`` and is at rest within ``length``.

    A real one chatters in bursts of edges 5 to 35 µs apart, with longer flights between them.
    """
    times = [t]
    while True:
        now = times[-1]
        gaps = [rng.randint(5 * US, 35 * US) for _ in range(2)]
        if rng.random() < 0.5:
            gaps[rng.randrange(2)] = rng.randint(35 * US, max(35 * US, length // 2))
        if now + sum(gaps) > t + length:
            break
        times += [now + gaps[0], now + sum(gaps)]
    return [Edge(when, line, closed == (index % 2 == 0)) for index, when in enumerate(times)]


def press_edges(rng: Random, pad: int, t: int, duration: int) -> list[Edge]:
    """First contact is at ``t``, and the release begins ``duration`` later. Both bounce."""
    longest = min(8 * MS, duration // 2)
    make, release = (rng.randint(min(500 * US, longest), longest) for _ in range(2))
    line = f"pad{pad}"
    return bounce_edges(rng, line, t, True, make) + bounce_edges(
        rng, line, t + duration, False, release
    )


def rest_edges(t: int, face: Face) -> list[Edge]:
    """What the lines report when the table starts with the dreidel lying on ``face``."""
    return [Edge(t, f"tilt{n}", True) for n, bit in enumerate(FACE_PATTERNS[face], 1) if bit == "1"]


def pattern_edges(rng: Random, steps: list[tuple[int, str]]) -> list[Edge]:
    """The rattling edges of a walk through ``(t, pattern)``. The first step is where it lay."""
    edges = []
    for (_, old), (t, new) in pairwise(steps):
        for n, (was, bit) in enumerate(zip(old, new, strict=True), 1):
            if was != bit:
                edges += bounce_edges(rng, f"tilt{n}", t, bit == "1", rng.randint(0, 4 * MS))
    return sorted(edges, key=lambda edge: edge.t)


def spin_edges(rng: Random, t: int, from_face: Face, to_face: Face) -> list[Edge]:
    """A good spin that starts at ``t``. The decoder names it 1.5 s after the last edge."""
    start, end = (SECTORS.index(FACE_PATTERNS[face]) for face in (from_face, to_face))
    steps = [(t, SECTORS[start]), (t, SECTORS[(start + 1) % 8]), (t + 40 * MS, "1111")]
    t += rng.randint(400 * MS, 1200 * MS)
    for slowness, sector in enumerate(range(end - rng.randint(10, 15), end + 1)):
        steps.append((t, SECTORS[sector % 8]))
        t += (40 + 8 * slowness) * MS
    return pattern_edges(rng, steps)
