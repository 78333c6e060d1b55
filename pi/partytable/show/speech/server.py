"""The speech process: ``python -m partytable.show.speech.server HOME``. It ends with its input."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from partytable.show.speech.cache import Cache
from partytable.show.speech.engines import Espeak, Piper, SpeechEngine
from partytable.show.speech.lexicon import Lexicon
from partytable.show.speech.protocol import Clip, Sentence, SpeechReport, SpeechRequest, VoiceReady
from partytable.show.speech.voices import Voices, espeak

log = logging.getLogger("partytable")
PREFETCH_THREADS = 2
"""On a Pi 4, one cannot keep up with guests who cut every line short."""
MOST_FAILURES = 3
"""In a row. One odd sentence is not the engine's fault."""


class Synthesizer:
    """Makes each sentence with the best engine that works for its language."""

    def __init__(self, voices: Voices) -> None:
        self._voices = voices
        self.engines: dict[str, list[SpeechEngine]] = {}
        for language, model in voices.piper().items():
            self.engines[language] = [Piper(model, voices.engine)]
        with suppress(OSError, subprocess.SubprocessError):
            if program := espeak():
                for language in Espeak.languages(program):
                    self.engines.setdefault(language, []).append(Espeak(program, language))
        self._failures: dict[SpeechEngine, int] = {}
        self._lexicons: dict[str, Lexicon] = {}

    @property
    def languages(self) -> frozenset[str]:
        return frozenset(language for language in self.engines if self._working(language))

    def lexicon(self, language: str) -> Lexicon:
        if language not in self._lexicons:
            self._lexicons[language] = Lexicon(language, self._voices.lexicon(language))
            for problem in self._lexicons[language].problems:
                log.warning("%s", problem)
        return self._lexicons[language]

    def found(self, sentence: Sentence, cache: Cache) -> Path | None:
        engines = self._working(sentence.language)
        return cache.find(self._key(engines[0], sentence)) if engines else None

    def clip(self, sentence: Sentence, cache: Cache | None = None) -> Clip:
        for engine in self._working(sentence.language):
            try:
                wav = engine.render(self.lexicon(sentence.language).script(sentence.words))
            except Exception as error:  # onnxruntime's errors have no other base
                log.warning("The voice (%s) failed: %s", engine.name, error)
                self._failures[engine] = self._failures.get(engine, 0) + 1
                continue
            self._failures[engine] = 0
            file = cache and cache.keep(self._key(engine, sentence), wav)
            return Clip(sentence, str(file)) if file else Clip(sentence, wav=wav)
        return Clip(sentence)

    def _working(self, language: str) -> list[SpeechEngine]:
        engines = self.engines.get(language, [])
        return [engine for engine in engines if self._failures.get(engine, 0) < MOST_FAILURES]

    def _key(self, engine: SpeechEngine, sentence: Sentence) -> str:
        return repr((engine.name, self.lexicon(sentence.language).script(sentence.words)))


class ThreadPool:
    """Three threads. One is kept free, so that what is wanted now never waits behind a card."""

    def __init__(
        self, synthesizer: Synthesizer, cache: Cache, report: Callable[[SpeechReport], None]
    ) -> None:
        self._synthesizer, self._cache, self._report = synthesizer, cache, report
        self._changed = threading.Condition()
        self._now: list[Sentence] = []
        self._soon: list[Sentence] = []
        self._in_progress: set[Sentence] = set()
        self._languages = synthesizer.languages
        report(VoiceReady(self._languages))
        for queues in ([self._now], *[[self._now, self._soon]] * PREFETCH_THREADS):
            threading.Thread(target=self._work, args=[queues], daemon=True).start()

    def take(self, order: SpeechRequest) -> None:
        with self._changed:
            self._now.clear()
            self._soon.clear()
            for sentence in dict.fromkeys((*order.now, *order.soon)):
                if file := self._synthesizer.found(sentence, self._cache):
                    self._report(Clip(sentence, str(file)))
                elif sentence not in self._in_progress:
                    (self._now if sentence in order.now else self._soon).append(sentence)
            self._changed.notify_all()

    def _work(self, queues: list[list[Sentence]]) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: any(queues))
                sentence = next(filter(None, queues)).pop(0)
                self._in_progress.add(sentence)
            clip = self._synthesizer.clip(sentence, self._cache)
            with self._changed:
                self._in_progress.remove(sentence)
                if self._languages != self._synthesizer.languages:
                    self._languages = self._synthesizer.languages
                    self._report(VoiceReady(self._languages))
                self._report(clip)


def serve(synthesizer: Synthesizer, folder: Path) -> None:
    def report(message: SpeechReport) -> None:
        with suppress(BrokenPipeError):
            reports.write(msgspec.json.encode(message) + b"\n")
            reports.flush()

    # Whatever an engine prints must not get among the reports.
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    pool = ThreadPool(synthesizer, Cache(folder), report)
    for line in sys.stdin.buffer:
        pool.take(msgspec.json.decode(line, type=SpeechRequest))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the table, which then ends this
    logging.basicConfig(format="partytable: %(message)s")
    voices = Voices(Path(sys.argv[1]))
    serve(Synthesizer(voices), voices.cache)
    os._exit(0)  # a thread may be deep in a sentence, where Python's own exit would crash


if __name__ == "__main__":
    main()
