"""The sound thread: it keeps the device open, speaks, and plays the music.

Views are only queued here, so nothing that is slow can hold up the picture.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from partytable.app.session import soonest
from partytable.devices import machine
from partytable.show.announcer.router import AnnouncerRouter, clips, worded
from partytable.show.card_media import CardSound
from partytable.show.music import Music
from partytable.show.sound import Speaker, gain
from partytable.show.speech.client import SpeechClient
from partytable.show.speech.playback import MixerPlayer, SpeechQueue
from partytable.show.speech.protocol import Sentence
from partytable.show.speech.voices import Voices
from partytable.signals.events import SECOND
from partytable.table.announcing import Line
from partytable.table.game import Game
from partytable.table.messages import Input, VoiceState
from partytable.table.settings import EFFECTS, MUSIC, VOICE, Setting
from partytable.table.views.view import View

MENTIONED_FOR = 10 * SECOND
"""A table without a speaker is a fine table, so that is only mentioned for a while."""


class Soundtrack:
    def __init__(
        self,
        games: Iterable[Game],
        voices: Voices,
        first: View,
        put: Callable[[Input], None],
        report: Callable[[str, str | None], None],
    ) -> None:
        self._put, self._report = put, report
        self.speaker = Speaker(machine.send_sound_to_the_tv)
        self._news = threading.Event()
        self._views: deque[View] = deque(maxlen=64)
        self._view = first
        self._announcers = AnnouncerRouter(games)
        self._speech = SpeechClient(voices, self._news.set)
        self._player = MixerPlayer(self._speech)
        self._speech_queue = SpeechQueue(self._player)
        self._music, self._opening = Music(), 0
        self._card_sound = CardSound()
        self._expected: list[Sentence] = []
        self._told = VoiceState(0)
        self._sound_at = first.since
        self.see(first)

    def see(self, view: View) -> None:
        """For the thread that receives views."""
        self.speaker.set_volume(_volume(view, EFFECTS))
        self._views.append(view)
        self._news.set()

    def wake(self) -> None:
        self._news.set()

    def run(self, stop: threading.Event) -> None:
        try:
            while not stop.is_set():
                self._news.clear()
                due = self.step(time.monotonic_ns())
                self._news.wait(max(0, due - time.monotonic_ns()) / SECOND)
        finally:
            self.close()

    def close(self) -> None:
        self._speech_queue.interrupt()
        self._speech.close()
        self._tell(time.monotonic_ns())

    def step(self, now: int) -> int:
        """Does all that is due, and returns when it wants to be called again."""
        self._poll_device(now)
        self._speech.poll(now)
        while self._views:
            self._hear(self._views.popleft(), now)
        if not self._languages:
            self._speech_queue.interrupt()
        self._player.gain = gain(_volume(self._view, VOICE))
        self._speech_queue.run(now)
        self._speech.order(self._speech_queue.waiting, self._readable(self._expected))
        self._tell(now)
        if not self.speaker.opening:
            return now + SECOND
        speaking, card_sound = self._speech_queue.busy, self._view.screen.card_sound
        # A question's sound is needed, so it is heard unless the whole table is muted.
        self._card_sound.run(now, card_sound, gain(self._view.volume), speaking)
        loudness = 0 if card_sound else gain(_volume(self._view, MUSIC))
        self._music.run(now, self._announcers.music(), loudness, speaking)
        deadlines = self._speech_queue.deadline, self._music.deadline, self._card_sound.deadline
        return soonest((now + SECOND, *deadlines)) or now

    @property
    def _languages(self) -> frozenset[str]:
        audible = self.speaker.opening and _volume(self._view, VOICE)
        return self._speech.languages if audible else frozenset()

    def _poll_device(self, now: int) -> None:
        problem = self.speaker.poll(now)
        self._sound_at = self._sound_at if problem else now
        self._report("speaker", problem if now - self._sound_at <= MENTIONED_FOR else None)
        if self.speaker.opening != self._opening:
            self._music, self._opening = Music(), self.speaker.opening
            self._card_sound = CardSound()

    def _hear(self, view: View, now: int) -> None:
        self._view = view
        for call in self._announcers.see(view):
            if call.interrupts:
                self._speech_queue.interrupt()
            if call.piece:
                self._music.play_piece(call.piece)
            self._speech_queue.add(self._readable(self._clips(call.lines)), now, call.fresh_for)
        if not self._views:
            self._expected = list(self._clips(self._announcers.expected()))

    def _clips(self, lines: Iterable[Line]) -> Iterator[Sentence]:
        for line in lines:
            yield from clips(worded(line, self._view))

    def _readable(self, sentences: Iterable[Sentence]) -> list[Sentence]:
        languages = self._languages
        return [sentence for sentence in sentences if sentence.language in languages]

    def _tell(self, now: int) -> None:
        state = VoiceState(now, self._languages, self._speech_queue.busy)
        if (state.languages, state.speaking) != (self._told.languages, self._told.speaking):
            self._told = state
            self._put(state)


def _volume(view: View, share: Setting[int]) -> float:
    """From 0 to 1."""
    return view.volume * share.checked(view.settings.get(share.name)) / 100
