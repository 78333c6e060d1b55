"""Plays sentences in turn, as their clips come. Only for the thread that opened the mixer."""

import io
from collections import deque
from collections.abc import Iterable

import pygame

from partytable.show.sound import SPEECH_CHANNEL
from partytable.show.speech.client import SpeechClient
from partytable.show.speech.protocol import Sentence
from partytable.signals.events import MS, SECOND

GAP = 180 * MS
LONGEST_SILENCE = 8 * SECOND
"""A clip that takes longer to come is given up, with all that follows it."""
_FADE_MS = 25
"""Cut off at once, a vowel clicks."""


class MixerPlayer:
    def __init__(self, speech: SpeechClient) -> None:
        self._speech = speech
        self.gain = 1.0
        self._unreadable: Sentence | None = None

    def start(self, sentence: Sentence) -> int | None:
        """Returns how long it takes, which is 0 for a failure, or None if it is not made yet."""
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


class SpeechQueue:
    def __init__(self, player: MixerPlayer) -> None:
        self._player = player
        self._queue: deque[tuple[Sentence, int]] = deque()
        """With the time at which each goes stale."""
        self._speaking_until: int | None = None
        self._silent_since = 0

    @property
    def waiting(self) -> list[Sentence]:
        return [sentence for sentence, _ in self._queue]

    @property
    def busy(self) -> bool:
        return self._speaking_until is not None or bool(self._queue)

    @property
    def deadline(self) -> int | None:
        if self._speaking_until is None and self._queue:
            return min(self._queue[0][1], self._silent_since + LONGEST_SILENCE)
        return self._speaking_until

    def interrupt(self) -> None:
        self._queue.clear()
        if self._speaking_until is not None:
            self._player.stop()
            self._speaking_until = None

    def add(self, sentences: Iterable[Sentence], now: int, fresh_for: int) -> None:
        if not self.busy:
            self._silent_since = now
        self._queue.extend((sentence, now + fresh_for) for sentence in sentences)

    def run(self, now: int) -> None:
        """Call it at the deadline, and whenever a clip may have come."""
        if self._speaking_until is not None and now >= self._speaking_until:
            self._speaking_until, self._silent_since = None, now
        while self._speaking_until is None and self._queue:
            sentence, stale_at = self._queue[0]
            length = 0 if now >= stale_at else self._player.start(sentence)
            if length is None:
                if now >= self._silent_since + LONGEST_SILENCE:
                    self._queue.clear()
                return
            self._queue.popleft()
            if length:
                self._speaking_until = now + length + GAP
