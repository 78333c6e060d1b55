"""A phone's clock, and what is believed of its stamps."""

from random import Random

import pytest

from partytable.signals.events import MS, SECOND
from partytable.signals.phones import (
    COARSEST_GRAIN,
    PhoneClock,
    PhoneHeard,
    PhoneLine,
    PhoneLink,
    PhoneTouch,
)

BEHIND = 5000 * SECOND
"""The phone's clock, of the table's."""


class Wire:
    """A line whose phone has answered forty pings."""

    def __init__(self, one_way=2 * MS):
        self.now, self.one_way = 9000 * SECOND, one_way
        self.line = PhoneLine("a", self.now)
        for _ in range(40):
            self.ping()

    def ping(self, behind=BEHIND):
        self.now = max(self.now, self.line.deadline)
        assert self.line.poll(self.now)[1]
        return self.tell("now", self.now + self.one_way, self.now + 2 * self.one_way, behind)

    def tell(self, report, at, arrival, behind=BEHIND):
        self.now = arrival
        self.line.hear(report, at - behind, arrival)
        return self.line.poll(0)[0]


@pytest.mark.parametrize("seed", range(20))
def test_the_true_offset_is_always_within_the_bounds_however_uneven_the_ways_are(seed):
    rng, clock, now = Random(seed), PhoneClock(), 0
    down, up = rng.choice([1, 80]) * MS, rng.choice([1, 80]) * MS
    for _ in range(100):
        read = now + rng.randrange(down)
        received = read + rng.randrange(up)
        clock.add(now, (read - BEHIND) // MS * MS, received)
        assert clock.least <= BEHIND <= clock.most
        now = received + 200 * MS


def test_a_touch_is_dated_when_it_happened_and_not_when_it_came():
    wire = Wire()
    at = wire.now + 10 * MS
    (touch,) = wire.tell("down", at, at + 140 * MS)
    assert touch == PhoneTouch(at + 3 * MS, "a", True, 6 * MS)


@pytest.mark.parametrize("lie", [60 * SECOND, 30 * MS, -100 * MS, -60 * SECOND])
def test_a_stamp_from_the_future_or_from_before_the_last_answer_counts_as_it_arrives(lie):
    wire = Wire()
    at = wire.now + 10 * MS
    (touch,) = wire.tell("down", at + lie, at + 2 * MS)
    assert (touch.t, touch.grain) == (at + 2 * MS, 0)


def test_a_press_that_took_long_counts_as_it_arrives_and_a_stale_one_not_at_all():
    wire = Wire()
    at = wire.now + 10 * MS
    assert wire.tell("down", at, at + 400 * MS)[0].t == at + 400 * MS
    assert wire.tell("down", at + SECOND, at + 3 * SECOND) == []
    assert not wire.tell("up", at + SECOND, at + 3 * SECOND)[0].down


def test_after_a_sleep_the_offset_is_measured_again():
    wire, slept = Wire(), BEHIND + 90 * SECOND
    wire.now += 90 * SECOND
    wire.ping(slept)
    at = wire.now + 10 * MS
    (touch,) = wire.tell("down", at, at + 100 * MS, slept)
    assert touch.t - touch.grain <= at <= touch.t < at + 5 * MS


def test_no_touch_is_dated_before_what_the_phone_has_told():
    wire = Wire()
    (heard,) = wire.ping()
    assert isinstance(heard, PhoneHeard)
    assert wire.tell("down", wire.now - 2 * MS, wire.now)[0].t > heard.t


def test_a_slow_phone_lags_and_cannot_widen_its_dead_heats_without_end():
    wire = Wire(one_way=200 * MS)
    assert wire.line.state == "lagging" and wire.ping() == []
    assert wire.tell("down", wire.now, wire.now + 200 * MS)[0].grain == COARSEST_GRAIN


def test_one_slow_answer_is_no_lag_but_silence_is_and_then_the_phone_is_gone():
    wire = Wire()
    wire.one_way = 200 * MS
    wire.ping()
    line, states = wire.line, []
    assert line.state == "live"
    while line.state != "gone":
        signals, _ = line.poll(line.deadline)
        states += [each.state for each in signals if isinstance(each, PhoneLink)]
    assert states == ["silent", "gone"]


def test_an_answer_that_nobody_asked_for_tells_nothing():
    wire = Wire()
    assert wire.tell("now", wire.now + MS, wire.now + 2 * MS) == []
