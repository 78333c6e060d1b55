"""The recordings that ship."""

import cmath
import math
import wave
from array import array

import pytest

from partytable.show import assets
from partytable.show.sounds import BY_SEAT, VOICES, file_name
from partytable.table.views.cues import Sound
from tools.sounds.effects import PACKAGE, SEAT_PITCHES, recordings
from tools.sounds.synth import RATE, loudness

SCORED = {each.file.name: each for each in recordings()}


def recording(voice):
    with wave.open(str(assets.find("sounds", file_name(voice)))) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        return [sample / 32767 for sample in array("h", file.readframes(file.getnframes()))]


def test_no_recording_is_missing_or_left_over():
    assert set(PACKAGE.glob("**/*.wav")) == {each.file for each in SCORED.values()}
    assert set(SCORED) == set(map(file_name, VOICES))


@pytest.mark.parametrize("voice", VOICES, ids=file_name)
def test_a_recording_is_level_and_neither_clicks_nor_clips(voice):
    samples = recording(voice)
    assert loudness(samples) == pytest.approx(SCORED[file_name(voice)].effect.level, abs=1.5)
    assert max(map(abs, samples)) < 0.501
    assert max(map(abs, samples[:2] + samples[-24:])) < 0.005
    assert abs(sum(samples) / len(samples)) < 0.001


@pytest.mark.parametrize("sound", [Sound.TAKE, Sound.FLIP, Sound.MOVE])
def test_what_answers_a_hand_is_heard_within_5_ms(sound):
    samples = recording((sound, 0))
    assert max(map(abs, samples[: RATE // 200])) > max(map(abs, samples)) / 3


@pytest.mark.parametrize("sound", sorted(BY_SEAT, key=str))
def test_each_seat_has_its_own_pitch(sound):
    def strength(samples, pitch):
        turn = -1j * math.tau * 440 * 2 ** ((pitch - 69) / 12) / RATE
        return abs(sum(sample * cmath.exp(turn * i) for i, sample in enumerate(samples)))

    loudest = []
    for seat in range(8):
        samples = recording((sound, seat))[: RATE // 5]
        loudest.append(max(range(8), key=lambda other: strength(samples, SEAT_PITCHES[other])))
    assert loudest == list(range(8))


@pytest.mark.system
@pytest.mark.parametrize("voice", VOICES, ids=file_name)
def test_a_recording_is_what_the_score_renders(voice):
    pairs = zip(recording(voice), SCORED[file_name(voice)].render(), strict=True)
    assert max(abs(shipped - fresh) for shipped, fresh in pairs) < 1e-4
