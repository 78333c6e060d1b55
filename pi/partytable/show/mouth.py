"""Plays the speech process's clips. Only the thread that opened the mixer may use this."""

import io

import pygame

from partytable.show.sound import SPEECH_CHANNEL
from partytable.show.speech.client import SpeechClient
from partytable.show.speech.protocol import Sentence
from partytable.signals.events import SECOND

_FADE_MS = 25
"""Cut off at once, a vowel clicks."""


class MixerMouth:
    def __init__(self, speech: SpeechClient) -> None:
        self._speech = speech
        self.gain = 1.0
        self._unreadable: Sentence | None = None

    def start(self, sentence: Sentence) -> int | None:
        if sentence.language not in self._speech.languages:
            return 0
        if sentence not in self._speech.clips:
            return None
        if not (source := self._speech.clips[sentence]):
            return 0
        try:
            clip = pygame.mixer.Sound(io.BytesIO(source) if isinstance(source, bytes) else source)
        except (OSError, pygame.error):
            # It may have left the cache since it was made, so it is ordered once more.
            again, self._unreadable = sentence == self._unreadable, sentence
            self._speech.forget(sentence)
            return 0 if again else None
        clip.set_volume(self.gain)
        pygame.mixer.Channel(SPEECH_CHANNEL).play(clip)
        return round(clip.get_length() * SECOND)

    def stop(self) -> None:
        if pygame.mixer.get_init():
            pygame.mixer.Channel(SPEECH_CHANNEL).fadeout(_FADE_MS)
