"""The table's end of the speech process. It is started when there is a voice, and kept running."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO

import msgspec

from partytable.show.speech.protocol import Sentence, SpeechReport, SpeechRequest, VoiceReady
from partytable.show.speech.voices import ENGINE_VARIABLE, Voices, espeak
from partytable.signals.events import SECOND

log = logging.getLogger("partytable")
SERVER = "partytable.show.speech.server"
POLL_INTERVAL, LONGEST_WAIT = 3 * SECOND, 300 * SECOND
_LOW_MEMORY = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_MMAP_THRESHOLD_": str(128 << 10)}
"""Otherwise glibc keeps each thread's largest buffers, which is too much for a Pi with 1 GB."""
_REPORTS = msgspec.json.Decoder(SpeechReport)

Clips = dict[Sentence, str | bytes | None]
"""A file's path, a WAV file's content, or None for a failure."""


class SpeechClient:
    """For one thread. ``wake`` is called from another, whenever there is news."""

    def __init__(self, voices: Voices, wake: Callable[[], None]) -> None:
        self._voices, self._wake = voices, wake
        self.languages: frozenset[str] = frozenset()
        self.clips: Clips = {}
        """Those of the sentences last ordered, as they come."""
        self._process: subprocess.Popen[bytes] | None = None
        self._state: tuple[object, ...] = ()
        self._sent = SpeechRequest()
        self._poll_at = self._retry_at = 0
        self._wait = POLL_INTERVAL
        self._without_piper = False

    def poll(self, now: int) -> None:
        """Takes up a new voice or lexicon, and starts a process that has died again."""
        if now < self._poll_at:
            return
        self._poll_at = now + POLL_INTERVAL
        if (state := self._voices.state()) != self._state:
            self.close()
            self._state, self._retry_at, self._wait = state, now, POLL_INTERVAL
            self._without_piper = False
        if self._process and self._process.poll() is not None:
            self.close()
            # Most likely memory ran out, and would again.
            if not self._without_piper and self._voices.piper() and espeak():
                log.warning("Piper's process died, so espeak-ng speaks until the next start.")
                self._without_piper, self._retry_at = True, now
        if state and self._process is None and now >= self._retry_at:
            self._retry_at, self._wait = now + self._wait, min(2 * self._wait, LONGEST_WAIT)
            with suppress(OSError):
                self._start()

    def order(self, now: Iterable[Sentence], soon: Iterable[Sentence]) -> None:
        now, soon = tuple(now), tuple(soon)
        for sentence in set(self.clips.copy()).difference(now, soon):
            del self.clips[sentence]
        order = SpeechRequest(
            *(tuple(s for s in wanted if s not in self.clips) for wanted in (now, soon))
        )
        under_way = (
            tuple(s for s in sent if s not in self.clips)
            for sent in (self._sent.now, self._sent.soon)
        )
        if order != SpeechRequest(*under_way) and self._process and self._process.stdin:
            self._sent = order
            with suppress(OSError):  # it has died, which the reader notices too
                self._process.stdin.write(msgspec.json.encode(order) + b"\n")
                self._process.stdin.flush()

    def forget(self, sentence: Sentence) -> None:
        """Its file has left the cache."""
        self.clips.pop(sentence, None)
        self._sent = SpeechRequest()

    def close(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
            process.kill()
            process.wait()
        self.languages, self.clips, self._sent = frozenset(), {}, SpeechRequest()

    def _start(self) -> None:
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", SERVER, self._voices.home],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ
            | _LOW_MEMORY
            | ({ENGINE_VARIABLE: "espeak"} if self._without_piper else {}),
        )
        listening = (process, process.stdout, self.clips)
        threading.Thread(target=self._listen, args=listening, name="speech", daemon=True).start()
        _lower_priority(process.pid)

    def _listen(self, process: object, lines: IO[bytes], clips: Clips) -> None:
        with lines, suppress(msgspec.DecodeError):
            for report in map(_REPORTS.decode, lines):
                if not isinstance(report, VoiceReady):
                    clips[report.sentence] = report.file or report.wav
                elif process is self._process:
                    self.languages = report.languages
                self._wake()
        if process is self._process:
            self.languages = frozenset()
            self._wake()


def _lower_priority(pid: int) -> None:
    import psutil  # slow to load, and the lobby does not need it

    with suppress(psutil.Error):
        psutil.Process(pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
