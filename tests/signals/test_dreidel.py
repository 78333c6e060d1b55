from itertools import product
from random import Random

import pytest

from partytable.devices.bounce import SECTORS, pattern_edges, rest_edges, spin_edges
from partytable.signals.events import (
    FACE_PATTERNS,
    MS,
    SECOND,
    DreidelFault,
    Edge,
    Spin,
    Spinning,
)
from tests.signals.lines import decoded, in_time_order

NUN, GIMMEL, HEY, SHIN = FACE_PATTERNS.values()
TURN = [(pattern, 60) for pattern in SECTORS]
REST = (NUN, 2000)


def shake_edges(rng, t, from_face, to_face):
    """The easy build is shaken and set down."""
    steps = [(t, FACE_PATTERNS[from_face])]
    for _ in range(rng.randint(10, 16)):
        steps.append((t, rng.choice([p for p in SECTORS if p != steps[-1][1]])))
        t += rng.randint(50 * MS, 120 * MS)
    return pattern_edges(rng, [*steps, (t, FACE_PATTERNS[to_face])])


MOVES = {"spindle": spin_edges, "easy": shake_edges}


def walk(*stays):
    """The edges of ``(pattern, milliseconds)`` stays, beginning with no dreidel."""
    t, steps = SECOND, [(0, "0000")]
    for pattern, ms in stays:
        steps.append((t, pattern))
        t += ms * MS
    return pattern_edges(Random(1), steps)


def told(edges, build="spindle"):
    return [
        signal.face
        if isinstance(signal, Spin)
        else " ".join(filter(None, [signal.fault, signal.line]))
        for signal in decoded(edges, Spin, DreidelFault, build=build)
    ]


def faces(changes):
    return [([NUN, GIMMEL, HEY, SHIN][n % 4], 150) for n in range(1, changes + 1)]


CASES = {
    "lying there at the start": ([REST], []),
    "lying cocked at the start": ([("1000", 0)], []),
    "a long silent spin": ([REST, ("1111", 30_000), *TURN, (HEY, 0)], ["hey"]),
    "still spinning": ([REST, ("1111", 0)], []),
    "a spin straight back to its face": ([REST, ("1111", 900), (NUN, 0)], ["nun"]),
    "already spinning at the start": ([("1111", 900), (SHIN, 0)], ["shin"]),
    "eight face changes": ([REST, *faces(8)], ["nun"]),
    "seven face changes": ([REST, *faces(7)], ["nudged"]),
    "two nudges do not add up": ([REST, *faces(4), REST, *faces(4)], ["nudged", "nudged"]),
    "rocking between two faces": ([REST, *[(GIMMEL, 99), (NUN, 99)] * 6], ["nudged"]),
    "a knock that closes all four": ([REST, ("1111", 30), (GIMMEL, 0)], ["nudged"]),
    "a slap on the table": ([REST, ("1011", 40), (NUN, 0)], []),
    "a face that it only lingers on": ([REST, ("1111", 900), (HEY, 1400), (SHIN, 0)], ["shin"]),
    "a nudge after a spin": ([REST, ("1111", 900), (HEY, 1600), (SHIN, 0)], ["hey", "nudged"]),
    "teetering, then falling": ([REST, ("1111", 900), ("0100", 2900), (HEY, 0)], ["hey"]),
    "cocked, then pushed over": (
        [REST, ("1111", 900), ("0100", 3100), (HEY, 0)],
        ["cocked", "nudged"],
    ),
    "unplugged and back": ([REST, ("0001", 20), ("0000", 5000), (HEY, 0)], ["unplugged"]),
    "unplugged during a spin": ([REST, ("1111", 900), ("0000", 0)], ["unplugged"]),
    "crossed wires": ([REST, ("1111", 900), ("1010", 0)], ["broken"]),
    "shorted for minutes": (
        [REST, ("1111", 200_000), ("1111", 0), ("0000", 0)],
        ["broken", "unplugged"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_what_the_dreidel_tells(case):
    stays, expected = CASES[case]
    assert told(walk(*stays)) == expected


@pytest.mark.parametrize("build", ["spindle", "easy"])
def test_every_spin_is_announced_once_and_named_after_a_steady_second_and_a_half(build):
    rng = Random(2)
    for start, end in product(FACE_PATTERNS, repeat=2):
        edges = rest_edges(0, start) + MOVES[build](rng, SECOND, start, end)
        began, spin = decoded(edges, Spinning, Spin, DreidelFault, build=build)
        assert isinstance(began, Spinning)
        assert spin == Spin(edges[-1].t + 1500 * MS, end)


def test_shaking_counts_only_in_the_easy_build():
    edges = walk(REST, *[("1011", 60), (NUN, 60)] * 4, (GIMMEL, 0))
    assert (told(edges, "easy"), told(edges)) == (["gimmel"], ["nudged"])


@pytest.mark.parametrize(("line", "stuck"), list(product(range(4), "01")))
def test_a_broken_wire_is_named_and_never_gives_a_face(line, stuck):
    for stop in range(8):
        stays = [REST, ("1111", 900), *TURN * 2, *TURN[: stop + 1]]
        edges = walk(*((p[:line] + stuck + p[line + 1 :], ms) for p, ms in stays))
        assert told(edges) == [f"broken tilt{line + 1}"]


def test_a_brief_rattle_at_rest_does_not_put_off_the_face():
    edges = walk(REST, ("1111", 900), (HEY, 0))
    stop = edges[-1].t
    for t in range(stop + 200 * MS, stop + 5 * SECOND, 200 * MS):
        edges += [Edge(t, "tilt2", False), Edge(t + 2 * MS, "tilt2", True)]
    assert decoded(edges, Spin, DreidelFault) == [Spin(stop + 1500 * MS, "hey")]


def test_balls_that_never_lie_still_show_no_face():
    edges = walk(REST, ("1111", 900), (HEY, 2500), (NUN, 0))
    for t in range(4 * SECOND, 6390 * MS, 8 * MS):
        edges += [Edge(t, "tilt1", True), Edge(t + 4 * MS, "tilt1", False)]
    assert told(in_time_order(edges)) == ["nun"]
