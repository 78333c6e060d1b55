"""``partytable say`` and ``partytable voice``. Downloads come from a server of the test's own."""

import hashlib
import shutil
import signal
import subprocess
import sys
import threading
import wave
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from partytable.cli import main
from partytable.show.speech import fetch
from partytable.show.speech.server import Synthesizer

MODEL = bytes(range(256)) * 40
SPANISH = "es_ES-some-medium"


@pytest.fixture(autouse=True)
def untouched(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "path", [*sys.path])


@pytest.fixture
def site(voices, espeak, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith(f"/es/es_ES/some/medium/{SPANISH}.onnx"):
                return self.send_error(404)
            body = b'{"language": {"code": "es_ES"}}' if self.path.endswith("json") else MODEL
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            server.starts.append(start)
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", len(body) - start)
            self.end_headers()
            return self.wfile.write(body[start : server.breaks_at])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.starts, server.breaks_at = [], None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(fetch, "SITE", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        voices.engine.mkdir(parents=True)
        shutil.copy(fetch.PINS, voices.engine)
        yield server
        server.shutdown()


def test_say_writes_one_wav_of_all_its_sentences(espeak, tmp_path):
    assert main(["say", "Hello. Goodbye!", "-o", str(tmp_path / "out.wav")]) == 0
    assert espeak.given == ["Hello.", "Goodbye!"]
    with wave.open(str(tmp_path / "out.wav")) as file:
        assert file.getnframes() / file.getframerate() == 2.5


def test_say_without_a_voice_says_how_to_get_one(capsys):
    assert main(["say", "Hello"]) == 1
    assert "partytable voice get" in capsys.readouterr().err


@pytest.mark.parametrize("language", ["en", "he"])
def test_hebrew_is_read_neither_in_english_nor_by_espeak(espeak, language):
    assert main(["say", "חג שמח", "--language", language]) == 1
    assert espeak.given == []


def test_a_download_that_breaks_off_is_no_voice_yet_and_carries_on(site, voices, capsys):
    site.breaks_at = 4000
    assert main(["voice", "get", SPANISH]) == 1
    assert voices.piper() == {}
    site.breaks_at = None
    assert main(["voice", "get", SPANISH]) == 0
    assert site.starts[-1] == 4000
    assert voices.piper()["es"].read_bytes() == MODEL
    assert main(["voice"]) == 0
    out, err = capsys.readouterr()
    assert f"es: Piper, {SPANISH}" in out
    assert "Fetching the voice" in err


def test_a_damaged_or_unknown_voice_is_refused(site, voices, monkeypatch, capsys):
    monkeypatch.setitem(fetch.DIGESTS, f"{SPANISH}.onnx", hashlib.sha256(b"other").hexdigest())
    assert main(["voice", "get", SPANISH]) == 1
    assert main(["voice", "get", "es_ES-none-low"]) == 1
    assert main(["voice", "get", "../voice"]) == 2
    assert voices.piper() == {}
    err = capsys.readouterr().err
    assert all(cause in err for cause in ("damaged", "404", "is named like"))


def test_a_voice_from_a_file_serves_the_language_that_it_speaks(site, voices, tmp_path, capsys):
    model = tmp_path / "mine.onnx"
    model.write_bytes(MODEL)
    assert main(["voice", "get", str(model)]) == 1
    assert "mine.onnx.json must lie beside" in capsys.readouterr().err
    (tmp_path / "mine.onnx.json").write_text('{"espeak": {"voice": "he"}}')
    assert main(["voice", "get", str(model)]) == 0
    assert "he" in Synthesizer(voices).languages


def test_an_engine_of_other_versions_is_replaced_by_the_pinned_one(site, voices, monkeypatch):
    commands = []

    def run(command, **_):
        commands.append(command)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", run)
    (voices.engine / fetch.PINS.name).write_text("onnxruntime==1.0")
    for _ in range(2):
        assert main(["voice", "get", SPANISH]) == 0
    assert [each[-2:] for each in commands if "pip" in each] == [["-r", str(fetch.PINS)]]
    assert all("==" in line for line in fetch.PINS.read_text().splitlines()[1:])


def test_voice_names_the_bad_lines_of_a_lexicon(voices, capsys):
    voices.lexicon("en").write_text("latke = LAHT-kuh\nSiobhan\n")
    assert main(["voice"]) == 2
    assert capsys.readouterr().err.startswith(f"{voices.lexicon('en')}:2: write a word")
