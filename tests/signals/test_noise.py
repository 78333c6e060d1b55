from random import Random

import pytest

from partytable.devices.bounce import bounce_edges, press_edges, rest_edges
from partytable.signals.events import (
    FACE_PATTERNS,
    MS,
    SECOND,
    DreidelFault,
    Edge,
    Noise,
    Press,
    Release,
    Spin,
)
from partytable.signals.switches import FLUSHED_LATENESS, LATENESS, Switches
from tests.signals.lines import decoded, in_time_order, pad
from tests.signals.test_dreidel import HEY, NUN, REST, told, walk


def closures(length, period, count):
    return [(n * period + ms, state) for n in range(count) for ms, state in ((0, 1), (length, 0))]


def story(*changes):
    """Each press as its time in milliseconds, and each turn to noisy or sound."""
    signals = decoded(pad(1, *changes, (200_000, 0)), Press, Release, Noise)
    downs = [isinstance(s, Press) for s in signals if not isinstance(s, Noise)]
    assert downs == [True, False] * (len(downs) // 2)
    return [
        (s.t - SECOND) / MS if isinstance(s, Press) else "sound" if s.since is None else "noisy"
        for s in signals
        if not isinstance(s, Release)
    ]


@pytest.mark.parametrize("period", [20, 1000 / 60, 10])
@pytest.mark.parametrize("share", [0.15, 0.3, 0.5, 0.7, 0.9])
def test_mains_hum_is_named_and_presses_once_only_if_it_outlasts_a_ghost(period, share):
    presses = [0] if period * share > 8 else []
    assert story(*closures(period * share, period, 60)) == [*presses, "noisy", "sound"]


@pytest.mark.parametrize("length", [1, 2, 5, 8])
@pytest.mark.parametrize("apart", [11, 14, 20, 24, 30, 100])
def test_two_ghosts_in_a_row_are_no_press(length, apart):
    assert story(*closures(length, length + apart, 2)) == []


def test_no_ghost_is_a_press_however_it_bounces():
    rng = Random(1)
    for _ in range(300):
        edges = press_edges(rng, 1, SECOND, rng.randint(MS, 7 * MS))
        edges = [edge for edge in edges if edge.t < SECOND + 8 * MS]
        assert decoded([*edges, Edge(SECOND + 8 * MS, "pad1", False)], Press) == []


def test_a_sound_pad_is_believed_within_ten_milliseconds():
    rng = Random(1)
    for _ in range(300):
        switches = Switches(lateness=FLUSHED_LATENESS)
        for edge in press_edges(rng, 1, SECOND, rng.choice([15, 80]) * MS):
            switches.feed(edge)
        assert switches.advance(SECOND + 10 * MS) == [Press(SECOND, 1)]


CASES = {
    "2 ms every 5 s": (closures(2, 5000, 20), ["noisy", "sound"]),
    "rare ghosts": (closures(8, 30_000, 5), []),
    "rare longer closures, of which only the first passes": (closures(11, 30_000, 5), [0]),
    "a tap after a ghost keeps its date": ([(0, 1), (2, 0), (500, 1), (515, 0)], [500]),
    "a tap on a noisy pad, and one when it is sound": (
        [*closures(3, 100, 3), (5000, 1), (5080, 0), (11_000, 1), (11_080, 0)],
        ["noisy", "sound", 11_000],
    ),
    "a hold that outlasts the noise": (
        [*closures(3, 100, 3), (5000, 1), (20_000, 0)],
        ["noisy", "sound"],
    ),
    "a worn switch's long flight as it closes": ([(0, 1), (2, 0), (25, 1), (90, 0)], [0]),
    "a worn switch's faint first contact": ([(0, 1), (0.3, 0), (22, 1), (90, 0)], [0]),
    "a worn switch's echo as it opens": ([(0, 1), (90, 0), (101, 1), (115, 0)], [0]),
    "a second press after such an echo": (
        [(0, 1), (90, 0), (110, 1), (115, 0), (130, 1), (145, 0)],
        [0, 130],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_ghosts_and_hands_are_told_apart(case):
    changes, expected = CASES[case]
    assert story(*changes) == expected


def test_the_fastest_drumming_is_no_noise():
    rng, times = Random(1), range(SECOND, 4 * SECOND, 55 * MS)
    edges = [edge for t in times for edge in press_edges(rng, 1, t, 15 * MS)]
    assert decoded(edges, Press, Noise) == [Press(t, 1) for t in times]


def test_each_tap_on_a_worn_switch_is_one_press():
    rng, edges, times, t = Random(1), [], [], SECOND
    for _ in range(100):
        duration = rng.randint(50, 120) * MS
        edges += bounce_edges(rng, "pad1", t, True, 25 * MS)
        edges += bounce_edges(rng, "pad1", t + duration, False, 25 * MS)
        times.append(t)
        t += duration + rng.choice([40, 60, 300]) * MS
    presses = decoded(edges, Press, Noise)
    assert len(presses) == len(times)
    # A first contact as brief as a spike, long before the switch closes, is taken for one.
    assert all(0 <= press.t - t <= 25 * MS for press, t in zip(presses, times, strict=True))


@pytest.mark.parametrize(("bounce", "tap"), [(10, 15), (10, 80), (25, 40)])
def test_every_tap_within_the_stated_limits_is_one_press(bounce, tap):
    rng = Random(1)
    for _ in range(200):
        edges = bounce_edges(rng, "pad1", SECOND, True, bounce * MS)
        edges += bounce_edges(rng, "pad1", SECOND + tap * MS, False, bounce * MS)
        (press,) = decoded(edges, Press, Noise)
        assert press.t == SECOND or bounce == 25


def test_a_pad_that_had_a_ghost_still_wins_by_a_microsecond():
    edges = pad(1, (0, 1), (2, 0), (500, 1)) + pad(2, (500.001, 1))
    assert [press.pad for press in decoded(in_time_order(edges), Press)] == [1, 2]


def test_a_noisy_pad_holds_up_nobody():
    switches = Switches()
    for edge in pad(1, *closures(0.5, 1, 20), *((30 + ms, s) for ms, s in closures(5, 20, 50))):
        switches.feed(edge)
    for now in range(SECOND + 300 * MS, 2 * SECOND, 7 * MS):
        switches.advance(now)
        assert switches.settled == now - LATENESS


def knock(rng, t, face):
    """Each ball is thrown off its place, and falls back in ever shorter hops."""
    edges = []
    for number, bit in enumerate(FACE_PATTERNS[face], 1):
        at, hop = t + rng.randrange(5 * MS), rng.randint(0, 60 * MS)
        while hop > MS:
            edges += [
                Edge(at, f"tilt{number}", bit == "0"),
                Edge(at + hop, f"tilt{number}", bit == "1"),
            ]
            at += hop + rng.randint(MS, 20 * MS)
            hop = int(hop * rng.uniform(0.3, 0.7))
    return edges


@pytest.mark.parametrize("knocks", [1, 12])
def test_no_knocking_spins_the_spindle_or_blames_a_wire(knocks):
    rng = Random(knocks)
    for _ in range(200 // knocks):
        face = rng.choice(list(FACE_PATTERNS))
        edges = [e for n in range(knocks) for e in knock(rng, SECOND + n * 400 * MS, face)]
        assert told(rest_edges(0, face) + in_time_order(edges)) in ([], ["nudged"])


def test_a_rattle_that_never_leaves_its_face_is_no_spin_in_the_easy_build():
    edges = walk(REST, *[("1011", 60), (NUN, 60), ("1101", 60), (NUN, 60)] * 4)
    assert told(edges, "easy") == ["nudged"]


def test_a_slip_ring_that_drops_out_does_not_hide_a_fast_spin():
    edges = walk(REST, ("1111", 900), (HEY, 0))
    for t in range(3050 * MS, 3850 * MS, 12 * MS):
        edges += [Edge(t, "tilt2", False), Edge(t + MS, "tilt2", True)]
    (spin,) = decoded(in_time_order(edges), Spin, DreidelFault)
    assert spin.face == "hey"
