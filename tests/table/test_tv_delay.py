from random import Random

import pytest

from partytable.app.simulation import FRAME
from partytable.signals.events import MS, SECOND
from partytable.table.service.tv_delay import BEAT, TAPS
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Beat
from tests.table.evening import BLUE, RED, Evening


def measuring(**settings):
    evening = Evening(**settings)
    evening.tap(RED)
    evening.hold(RED)
    evening.choose("table", "service", "tv-delay", "measure")
    return evening


def tap_along(evening, beat_is_on, late_ms, wobble_ms=25):
    """As people do: ahead of what they see, and never exactly."""
    rng = Random(3)
    evening.until(beat_is_on)
    for n in range(1, TAPS + 1):
        evening.press(1, after=n * BEAT + int(rng.gauss(late_ms - 40, wobble_ms) * MS))
    evening.wait((TAPS + 1) * BEAT)


@pytest.mark.parametrize(("lag", "before"), [(0, 0), (100, 0), (180, 100)])
def test_tapping_to_the_lamps_and_then_the_tv_finds_its_lag(lag, before):
    evening = measuring(tv_delay_ms=before)
    tap_along(evening, lambda: evening.view.lit, 0)
    tap_along(evening, lambda: evening.screen.flash, lag + FRAME // MS)
    assert evening.after_a_power_cut().view.settings["tv_delay_ms"] == pytest.approx(lag, abs=10)
    assert ("Game Mode" in evening.notices) == (lag > 0)
    assert "measure" in evening.keys


def test_without_lamps_the_tv_alone_errs_on_the_short_side():
    evening = measuring()
    tap_along(evening, lambda: evening.screen.flash, 120 + FRAME // MS)
    assert 60 <= evening.view.settings["tv_delay_ms"] <= 120


def test_drumming_sets_nothing_and_a_hold_leaves():
    evening = measuring()
    evening.until(lambda: evening.screen.flash)
    for _ in range(TAPS + 2):
        evening.tap(RED, 140 * MS)
    assert "uneven" in evening.notices and isinstance(evening.screen, Beat)
    evening.hold(RED)
    assert "measure" in evening.keys
    assert evening.view.settings["tv_delay_ms"] == 0


@pytest.mark.parametrize(("delay", "winner"), [(0, RED), (100, BLUE)])
def test_a_slap_before_a_slow_tv_has_shown_the_card_wins_nothing(delay, winner):
    evening = Evening(tv_delay_ms=delay).start("gremlins", RED, BLUE)
    evening.until(lambda: evening.game.open)
    evening.press(RED + 1, after=FRAME + 130 * MS)
    evening.press(BLUE + 1, after=FRAME + 450 * MS)
    evening.wait(SECOND)
    assert next(cue.seats for cue in evening.cues if cue.sound is Sound.TAKE) == (winner,)
