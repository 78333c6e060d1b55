from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from partytable import plugins
from partytable.devices.lamps import WINNER, LampShow
from partytable.games.gremlins import views
from partytable.signals.events import MS, SECOND
from partytable.table.views.cues import Cue, Sound
from partytable.table.views.evening import Page
from partytable.table.views.view import Seat, View

SOUNDS = [*Sound, *(sound for game in plugins.installed().values() for sound in game.sounds)]
VIEW = View(Page(""), seats=tuple(Seat(n, "") for n in range(4)), lit=frozenset({0}))


def frames(show, view, now, until=60 * SECOND):
    """What burns from ``now`` on, looking only when the show asks."""
    while now is not None and now < until:
        yield now, show.lit(view, now)
        now = show.deadline(now)


@pytest.mark.parametrize("sound", SOUNDS)
def test_every_pattern_ends_on_the_lamps_of_the_view(sound):
    show = LampShow()
    show.cue(Cue(sound, 0, (2,)))
    *_, (t, lit) = frames(show, VIEW, 0)
    assert lit == VIEW.lit
    assert 0 < t < 5 * SECOND


def test_a_flip_shows_only_what_the_view_lights():
    show = LampShow()
    show.cue(Cue(views.GLOW, 0))
    show.cue(Cue(views.FLIP, MS, (1,)))
    assert {lit for _, lit in frames(show, VIEW, MS)} == {VIEW.lit}


def test_both_winners_of_a_two_pile_match_light_at_once_and_through_what_follows():
    show = LampShow()
    show.cue(Cue(Sound.TAKE, 0, (2,)))
    assert show.lit(VIEW, 0) == {2}
    show.cue(Cue(Sound.TAKE, MS, (3,)))
    show.cue(Cue(views.SUNRISE, MS))
    assert all(lit >= {2, 3} for _, lit in frames(show, VIEW, MS, WINNER))


def test_reduced_motion_leaves_only_the_winner():
    show, view = LampShow(), replace(VIEW, reduced_motion=True)
    show.cue(Cue(Sound.TAKE, 0, (2,)))
    show.cue(Cue(Sound.VICTORY, 0, (2,)))
    assert {lit for _, lit in frames(show, view, 0)} == {frozenset({0, 2}), frozenset({0})}


def test_no_storm_of_cues_flashes_a_lamp_four_times_in_a_second_or_delays_a_winner():
    rng, show, now, burning, flashes = Random(1), LampShow(), 0, frozenset(), defaultdict(list)
    for _ in range(3000):
        cue = Cue(rng.choice(SOUNDS), now, (rng.randrange(4),))
        view = replace(VIEW, lit=frozenset(rng.sample(range(4), 2)))
        show.cue(cue)
        later = now + rng.choice([1, 40, 150, 400]) * MS
        for t, lit in frames(show, view, now, later):
            assert cue.sound is not Sound.TAKE or cue.seats[0] in lit
            for seat in lit - burning:
                flashes[seat].append(t)
            burning = lit
        now = later
    for times in flashes.values():
        assert (
            min(fourth - first for first, fourth in zip(times, times[3:], strict=False)) >= SECOND
        )
