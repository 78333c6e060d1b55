"""The recordings that ship."""

import cmath
import math
import wave
from array import array

import pytest

from partytable import plugins
from partytable.show import assets
from partytable.show.sounds import BY_SEAT, VOICES, file_name
from tools.sounds.effects import PACKAGE, SEAT_PITCHES, recordings
from tools.sounds.synth import RATE, loudness

SCORED = {each.file.name: each for each in recordings()}
OF_GAMES = [f"{sound.value}.wav" for game in plugins.installed().values() for sound in game.sounds]
FILES = {assets.find("sounds", name).name: name for name in (*map(file_name, VOICES), *OF_GAMES)}


def recording(name):
    with wave.open(str(assets.find("sounds", FILES[name]))) as file:
        assert file.getparams()[:3] == (1, 2, RATE)
        return [sample / 32767 for sample in array("h", file.readframes(file.getnframes()))]


def test_no_recording_is_missing_or_left_over():
    assert set(PACKAGE.glob("**/*.wav")) == {each.file for each in SCORED.values()}
    assert set(SCORED) == set(FILES)


@pytest.mark.parametrize("name", FILES)
def test_a_recording_is_level_and_neither_clicks_nor_clips(name):
    samples = recording(name)
    assert loudness(samples) == pytest.approx(SCORED[name].effect.level, abs=1.5)
    assert max(map(abs, samples)) < 0.501
    assert max(map(abs, samples[:2] + samples[-24:])) < 0.005
    assert abs(sum(samples) / len(samples)) < 0.001


@pytest.mark.parametrize("name", ["take0.wav", "flip.wav", "move.wav"])
def test_what_answers_a_hand_is_heard_within_5_ms(name):
    samples = recording(name)
    assert max(map(abs, samples[: RATE // 200])) > max(map(abs, samples)) / 3


@pytest.mark.parametrize("sound", sorted(BY_SEAT, key=str))
def test_each_seat_has_its_own_pitch(sound):
    def strength(samples, pitch):
        turn = -1j * math.tau * 440 * 2 ** ((pitch - 69) / 12) / RATE
        return abs(sum(sample * cmath.exp(turn * i) for i, sample in enumerate(samples)))

    loudest = []
    for seat in range(8):
        samples = recording(file_name((sound, seat)))[: RATE // 5]
        loudest.append(max(range(8), key=lambda other: strength(samples, SEAT_PITCHES[other])))
    assert loudest == list(range(8))


@pytest.mark.system
@pytest.mark.parametrize("name", FILES)
def test_a_recording_is_what_the_score_renders(name):
    pairs = zip(recording(name), SCORED[name].render(), strict=True)
    assert max(abs(shipped - fresh) for shipped, fresh in pairs) < 1e-4
