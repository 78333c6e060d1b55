"""The real speech process, with a stand-in for espeak-ng."""

import os
import subprocess
import sys
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import psutil
import pytest

from partytable.show.speech.cache import Cache
from partytable.show.speech.client import SERVER, SpeechClient
from partytable.show.speech.engines import wav
from partytable.show.speech.protocol import Clip, Sentence
from partytable.show.speech.server import PREFETCH_THREADS, Synthesizer
from partytable.signals.events import SECOND

HELLO = Sentence("en", "Hello.")
BROKEN = Sentence("en", "Broken.")
CARDS = [Sentence("en", f"Slow {n}.") for n in range(PREFETCH_THREADS + 1)]


def until(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.01)


def processes():
    running = (p for p in psutil.Process().children() if p.status() != psutil.STATUS_ZOMBIE)
    return [process for process in running if SERVER in process.cmdline()]


@pytest.fixture
def client(voices, espeak):
    with closing(SpeechClient(voices, lambda: None)) as client:
        client.poll(0)
        until(lambda: client.languages)
        yield client
    assert processes() == []


def test_it_runs_at_the_lowest_priority_and_what_is_wanted_now_overtakes_cards(client, espeak):
    assert [process.nice() for process in processes()] == [19]
    assert client.languages == {"en", "es"}
    (espeak.folder / "slow").touch()
    client.order([], CARDS)
    until(lambda: len(espeak.given) == PREFETCH_THREADS)
    client.order([HELLO], CARDS[:1])
    until(lambda: HELLO in client.clips)
    (espeak.folder / "slow").unlink()
    until(lambda: CARDS[0] in client.clips)
    assert espeak.given[PREFETCH_THREADS:] == ["Hello."]


def test_a_process_that_dies_comes_back_and_finds_its_clips_made(client, espeak):
    client.order([HELLO], [])
    until(lambda: HELLO in client.clips)
    (process,) = processes()
    process.kill()
    until(lambda: not client.languages)
    until(lambda: process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1)
    client.poll(10 * SECOND)
    client.order([HELLO], [])
    until(lambda: client.clips.get(HELLO))
    assert espeak.given == ["Hello."]


def with_a_piper_that(does, voices):
    """``does`` runs when Piper's packages are imported."""
    voices.engine.mkdir(parents=True)
    for package in ("numpy", "piper", "onnxruntime"):
        (voices.engine / f"{package}.py").write_text(f"import os\n{does}")
    (voices.models / "en").mkdir(parents=True)
    (voices.models / "en/voice.onnx").touch()


def test_when_the_kernel_kills_piper_espeak_takes_over(voices, espeak):
    with_a_piper_that("os.kill(os.getpid(), 9)", voices)
    clock = count(0, 10 * SECOND)

    def spoken():
        client.poll(next(clock))
        client.order([HELLO], [])
        return client.clips.get(HELLO)

    with closing(SpeechClient(voices, lambda: None)) as client:
        until(spoken)
    assert espeak.given == ["Hello."]


@pytest.mark.parametrize("way_in", ["table", "say"])
def test_telemetry_is_off_before_pipers_packages_load(way_in, voices, espeak, monkeypatch):
    seen = voices.home / "seen"
    with_a_piper_that(f"open('{seen}', 'a').write(os.environ['ORT_DISABLE_TELEMETRY'])", voices)
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    if way_in == "say":
        say = [sys.executable, "-m", "partytable", "say", "Hello", "-o", voices.home / "out.wav"]
        subprocess.run(say, check=True)
    else:
        with closing(SpeechClient(voices, lambda: None)) as client:
            client.poll(0)
            client.order([HELLO], [])
            until(lambda: HELLO in client.clips)
    assert set(seen.read_text()) == {"1"}


def test_an_edited_lexicon_is_taken_up_in_mid_party(client, espeak, voices):
    voices.lexicon("en").write_text("hello = howdy")
    client.poll(10 * SECOND)
    client.order([HELLO], [])
    until(lambda: HELLO in client.clips)
    assert espeak.given == ["howdy."]


def test_without_an_engine_no_process_is_started(voices):
    SpeechClient(voices, lambda: None).poll(0)
    assert processes() == []


def test_a_broken_piper_gives_way_to_espeak_and_a_broken_espeak_to_a_player(
    voices, espeak, monkeypatch
):
    monkeypatch.setattr("sys.path", [*sys.path])
    voices.engine.mkdir(parents=True)
    (voices.models / "en").mkdir(parents=True)
    (voices.models / "en/damaged.onnx").touch()
    synthesizer, cache = Synthesizer(voices), Cache(voices.folder / "cache")
    assert len(synthesizer.engines["en"]) == 2
    made = Path(synthesizer.clip(HELLO, cache).file)
    assert made.read_bytes() == (espeak.folder / "clip.wav").read_bytes()
    for _ in range(3):
        assert "en" in synthesizer.languages
        assert synthesizer.clip(BROKEN, cache) == Clip(BROKEN)
    assert synthesizer.languages == {"es"}


def test_a_small_machine_leaves_piper_alone(voices, espeak, monkeypatch):
    voices.engine.mkdir(parents=True)
    (voices.models / "en").mkdir(parents=True)
    (voices.models / "en/voice.onnx").touch()
    assert list(voices.piper()) == ["en"]
    zero_2_w = psutil.virtual_memory()._replace(total=430_000_000)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: zero_2_w)
    assert voices.piper() == {}
    assert "too little memory" in voices.describe()[-1]


def test_the_cache_keeps_to_its_size_and_drops_what_was_longest_unused(tmp_path):
    clip = wav(bytes(956), 8000)
    cache = Cache(tmp_path / "cache", most_bytes=3000)
    for key in "abc":
        cache.keep(key, clip)
    cache.find("a")
    cache.keep("d", clip)
    assert [key for key in "abcd" if cache.find(key)] == ["a", "c", "d"]
    Cache(tmp_path / "cache", most_bytes=3000).keep("e", clip)
    assert sum(file.stat().st_size for file in (tmp_path / "cache").iterdir()) == 3000


@pytest.mark.parametrize("left", [0, 500])
def test_a_clip_that_a_power_cut_left_half_written_is_not_used(tmp_path, left):
    os.truncate(Cache(tmp_path).keep("a", wav(bytes(956), 8000)), left)
    assert Cache(tmp_path).find("a") is None
