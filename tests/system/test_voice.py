"""The real Piper, fetched as an owner would fetch it."""

import io
import json
import os
import subprocess
import sys
import wave

import pytest

from partytable.show.speech import chunking
from partytable.show.speech.server import Synthesizer
from partytable.show.speech.voices import Voices
from tools.bench.speech import with_an_empty_cache

pytestmark = pytest.mark.system

SENDER = """\
import socket
socket.socket(type=socket.SOCK_DGRAM).sendto(b"I was loaded", ("192.0.2.1", 4000))
raise ImportError("this is only a stand-in")
"""


@pytest.fixture(scope="module")
def fetched(tmp_path_factory):
    home = tmp_path_factory.mktemp("fetched")
    environment = os.environ | {"PARTYTABLE_HOME": str(home), "PARTYTABLE_VOICE": ""}
    get = [sys.executable, "-m", "partytable", "voice", "get"]
    if subprocess.run(get, env=environment).returncode:
        pytest.skip("Piper and its voice cannot be fetched from here")
    return Voices(home)


@pytest.fixture
def synthesizer(fetched, monkeypatch):
    monkeypatch.delenv("PARTYTABLE_VOICE")
    monkeypatch.setattr(sys, "path", [*sys.path])
    return Synthesizer(fetched)


def test_it_says_the_lexicons_phonemes_and_keeps_punctuation(synthesizer):
    piper, script = synthesizer.engines["en"][0], synthesizer.lexicon("en").script
    said = piper.phonemes(script("Gelt, latke, shamash or Chanukah?")).split()
    assert said[:3] + said[-1:] == ["ɡˈɛlt,", "lˈɒtkɐ,", "ʃɒmˈɒʃ", "hˈɒnəkɐ?"]
    with wave.open(io.BytesIO(piper.render(script("Red, spin the dreidel!")))) as file:
        assert 1 < file.getnframes() / file.getframerate() < 3


def test_a_sentence_decoded_in_chunks_sounds_as_it_does_whole(synthesizer, fetched, monkeypatch):
    def samples():
        piper = Synthesizer(fetched).engines["en"][0]
        return memoryview(piper.render(("Which city lit the first lamp, and why?",))).cast("h")

    assert all(half.exists() for half in chunking.halves(fetched.piper()["en"]))
    chunked = samples()
    monkeypatch.setattr(chunking, "halves", lambda _: [fetched.home / "absent"] * 2)
    assert max(abs(a - b) for a, b in zip(chunked, samples(), strict=True)) <= 2


def play_in_a_network_of_its_own(voices, tmp_path):
    environment = os.environ | {"PARTYTABLE_VOICE": "", "HOME": str(tmp_path)}
    for name in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME"):
        environment.pop(name, None)
    unshare = ["unshare", "--map-root-user", "--net"]
    game = [sys.executable, "-m", "tests.system.spoken_game", voices.home]
    return json.loads(subprocess.check_output([*unshare, *game], env=environment).splitlines()[-1])


def test_a_whole_game_sends_nothing(fetched, tmp_path):
    with with_an_empty_cache(fetched) as voices:
        seen = play_in_a_network_of_its_own(voices, tmp_path)
    assert seen["over"] and seen["onnxruntime"] and seen["clips"] >= 10
    assert seen["packets"] == 0
    assert list(tmp_path.rglob("*onnxruntime*")) == [], (
        "telemetry would store an id for this machine"
    )


def test_the_same_check_notices_an_engine_that_sends(home, tmp_path):
    voices = Voices(home)
    voices.engine.mkdir(parents=True)
    (voices.engine / "numpy.py").write_text(SENDER)
    (voices.models / "en").mkdir(parents=True)
    (voices.models / "en/voice.onnx").touch()
    assert play_in_a_network_of_its_own(voices, tmp_path)["packets"] > 0
