"""The real mixer plays into SDL's dummy device."""

import os
import shutil
import threading

import pygame
import pytest

from partytable import plugins
from partytable.games.gremlins import views
from partytable.show import sound as module
from partytable.show.sound import DAMAGED, NO_DEVICE, Speaker
from partytable.signals.events import SECOND
from partytable.table.views.cues import Cue, Sound
from tools.sounds.effects import recordings


@pytest.fixture
def heard(monkeypatch):
    """Every sound that is given to a channel. How long it then plays depends on the clock."""
    sounds, find_channel = [], pygame.mixer.find_channel

    class Channel:
        def __init__(self, force=False):
            self.channel = find_channel(force)

        def play(self, sound):
            self.channel.play(sound)
            sounds.append(sound)

    monkeypatch.setattr(pygame.mixer, "find_channel", Channel)
    return sounds


@pytest.fixture
def speaker():
    speaker = Speaker()
    yield speaker
    speaker.close()


def test_every_cue_has_a_sound_of_its_own(speaker, heard):
    assert speaker.poll(0) is None
    every = [*Sound, *(sound for game in plugins.installed().values() for sound in game.sounds)]
    for sound in every:
        speaker.play(Cue(sound, 0))
    assert len({sound.get_raw() for sound in heard}) == len(every)


def test_a_won_slap_tells_the_seat_and_a_flip_tells_nothing(speaker, heard):
    speaker.poll(0)
    for kind, different in ((Sound.TAKE, 8), (views.FLIP, 1)):
        heard.clear()
        for seat in range(8):
            speaker.play(Cue(kind, seat * SECOND, (seat,)))
        assert len(heard) == 8
        assert len({sound.get_raw() for sound in heard}) == different


def test_the_same_sound_is_not_stacked_on_itself(speaker, heard):
    speaker.poll(0)
    for seat in range(8):
        speaker.play(Cue(Sound.RIGHT, 0, (seat,)))
    assert len(heard) == 1


def test_volume_and_mute(speaker, heard):
    speaker.poll(0)
    volumes = []
    for step in range(1, 11):
        speaker.set_volume(step / 10)
        speaker.play(Cue(Sound.VICTORY, step * SECOND))
        volumes.append(heard[-1].get_volume())
    assert volumes == sorted(set(volumes))
    assert 0 < volumes[0] < volumes[-1] == 1

    speaker.set_volume(0)
    speaker.play(Cue(Sound.MOVE, 20 * SECOND))
    assert len(heard) == 10
    assert heard[-1].get_volume() == 0


def test_without_a_device_play_goes_on_and_sound_comes_when_one_does(speaker, heard, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    assert speaker.poll(0) == NO_DEVICE
    speaker.play(Cue(Sound.JOIN, 0))
    assert heard == []

    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    assert speaker.poll(2 * SECOND) is None
    speaker.play(Cue(Sound.JOIN, 0))
    assert len(heard) == 1


def test_hdmi_error_524_is_retried_quietly_and_less_often(speaker, monkeypatch, capfd):
    tries = []

    def init(**settings):
        tries.append(second)
        os.write(2, b"ALSA lib: no card\n")
        raise pygame.error("ALSA: Couldn't open audio device: Unknown error 524")

    monkeypatch.setattr(pygame.mixer, "init", init)
    for second in range(31):
        assert speaker.poll(second * SECOND) == NO_DEVICE
    assert tries == [0, 2, 6, 14, 22, 30]
    os.write(2, b"still heard\n")
    assert capfd.readouterr() == ("", "ALSA lib: no card\nstill heard\n")

    speaker.set_volume(0)
    assert speaker.poll(31 * SECOND) is None


def test_an_unplugged_device_is_noticed_but_a_microphone_is_not(speaker, monkeypatch):
    speaker.poll(0)
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    speaker.handle(pygame.event.Event(pygame.AUDIODEVICEREMOVED, which=3, iscapture=1))
    assert speaker.poll(SECOND) is None
    speaker.handle(pygame.event.Event(pygame.AUDIODEVICEREMOVED, which=2, iscapture=0))
    assert speaker.poll(2 * SECOND) == NO_DEVICE


def test_a_mixer_that_was_shut_elsewhere_is_opened_again(speaker, heard):
    speaker.poll(0)
    pygame.mixer.quit()
    speaker.play(Cue(Sound.MOVE, 0))
    assert speaker.poll(SECOND) is None
    speaker.play(Cue(Sound.MOVE, SECOND))
    assert len(heard) == 1


def test_play_does_not_wait_for_a_device_that_is_slow_to_open(speaker, heard, monkeypatch):
    waiting = []

    def init(**settings):
        table = threading.Thread(target=speaker.play, args=[Cue(Sound.TAKE, 0)])
        table.start()
        table.join(30)
        waiting.append(table.is_alive())
        raise pygame.error("busy")

    monkeypatch.setattr(pygame.mixer, "init", init)
    speaker.poll(0)
    assert waiting == [False]


def test_damaged_files_silence_only_themselves(speaker, heard, monkeypatch, tmp_path):
    folder = tmp_path
    for recording in recordings():
        shutil.copy(recording.file, folder)
    (folder / "flip.wav").write_bytes(b"RIFF")
    (folder / "move.wav").unlink()
    monkeypatch.setattr(module.assets, "find", lambda _, name: folder / name.split("/")[-1])
    assert speaker.poll(0) == DAMAGED
    for sound in (views.FLIP, Sound.MOVE, Sound.RIGHT):
        speaker.play(Cue(sound, 0))
    assert len(heard) == 1
