"""Cues to sound. The evening goes on without a sound device, and takes one up when it appears."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock

import pygame

from partytable import plugins
from partytable.show import assets
from partytable.show.sounds import BY_SEAT, VOICES, Voice, file_name
from partytable.signals.events import MS, SECOND
from partytable.table.views.cues import Cue, GameSound
from partytable.text import Text

NO_DEVICE = Text("No sound yet. Check that the TV or speaker is on and plugged in.")
DAMAGED = Text("Some sounds are missing or damaged. Install partytable again.")

_RATE = 48_000
"""Every HDMI TV takes it."""
_BUFFER = 1024
"""Samples, so 21 ms: about a frame. A shorter one wakes the mixer more often, all evening."""
_CHANNELS = 16
CARD_CHANNEL, SPEECH_CHANNEL = _CHANNELS - 2, _CHANNELS - 1
"""Effects take the first channel that is free, so they leave the last two alone."""
_LONGEST_WAIT = 8 * SECOND
_AT_ONCE = 30 * MS


def gain(volume: float) -> float:
    """On this curve, equal steps in the menu sound about equal."""
    return math.pow(min(1.0, max(0.0, volume)), 1.5)


@contextmanager
def _no_stderr() -> Iterator[None]:
    """ALSA itself prints eight lines at each failure, and once is enough for an evening."""
    stderr = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


class Speaker:
    """Silent until ``poll`` has opened the device. Any thread may call any method."""

    def __init__(self, choose_device: Callable[[], object] = lambda: None) -> None:
        self._choose_device = choose_device
        self._device = Lock()
        self._open = False
        self._lost = False
        self._openings = 0
        self._problem: str | None = None
        self._retry_at: int | None = None
        self._wait = SECOND
        self._gain = 1.0
        self._sounds: dict[Voice | GameSound, pygame.mixer.Sound] = {}
        self._played: dict[Voice | GameSound, int] = {}

    @property
    def opening(self) -> int:
        """0 while the device is shut, and a new number each time that it has been opened."""
        return self._openings if self._open else 0

    def play(self, cue: Cue) -> None:
        """Never waits: a cue that comes while the device is being opened is dropped."""
        if self._gain == 0 or not self._device.acquire(blocking=False):
            return
        try:
            seat = cue.seats[0] if cue.seats and cue.sound in BY_SEAT else 0
            voice = cue.sound if isinstance(cue.sound, GameSound) else (cue.sound, seat)
            sound = self._sounds.get(voice)
            last = self._played.get(voice)
            # Eight Treats paid at once would add up to one distorted clang.
            if sound is None or (last is not None and abs(cue.t - last) < _AT_ONCE):
                return
            self._played[voice] = cue.t
            sound.set_volume(self._gain)
            pygame.mixer.find_channel(force=True).play(sound)
        except pygame.error:
            self._lost = True
        finally:
            self._device.release()

    def set_volume(self, volume: float) -> None:
        """From 0, which is mute, to 1. It also reaches what is already playing."""
        if gain(volume) == self._gain:
            return
        self._gain = gain(volume)
        if self._device.acquire(blocking=False):
            try:
                for sound in self._sounds.values():
                    sound.set_volume(self._gain)
            except pygame.error:
                self._lost = True
            finally:
                self._device.release()

    def handle(self, event: pygame.event.Event) -> None:
        """SDL plays on into nothing when its device goes, and only this event says so."""
        if event.type == pygame.AUDIODEVICEREMOVED and not event.iscapture:
            self._lost = True

    def reopen(self) -> None:
        """For after a change of display mode: a Pi sets HDMI's audio clock only at opening."""
        self._lost = True

    def poll(self, now: int) -> str | None:
        """Opens the device if that is due, and says what is wrong, unless the table is muted."""
        due = not self._open and (self._retry_at is None or now >= self._retry_at)
        if due or self._lost:
            with self._device:
                self._shut()
                self._problem = self._start()
            self._wait = SECOND if self._open else min(2 * self._wait, _LONGEST_WAIT)
            self._retry_at = now + self._wait
        return self._problem if self._gain else None

    def close(self) -> None:
        with self._device:
            self._shut()

    def _start(self) -> str | None:
        self._choose_device()
        try:
            with _no_stderr() if self._problem == NO_DEVICE else nullcontext():
                pygame.mixer.init(frequency=_RATE, size=-16, channels=2, buffer=_BUFFER)
        except pygame.error:
            # Among the causes is HDMI's error 524, which passes once the TV is identified.
            return NO_DEVICE
        self._open = True
        self._openings += 1
        pygame.mixer.set_num_channels(_CHANNELS)
        problem = None
        files: dict[Voice | GameSound, str] = {voice: file_name(voice) for voice in VOICES}
        for game in plugins.installed().values():
            files.update({sound: f"{sound.value}.wav" for sound in game.sounds})
        for voice, file in files.items():
            try:
                self._sounds[voice] = pygame.mixer.Sound(assets.find("sounds", file))
            except (OSError, pygame.error):
                problem = DAMAGED
        return problem

    def _shut(self) -> None:
        self._sounds = {}
        if self._open:
            pygame.mixer.quit()
        self._open = self._lost = False
