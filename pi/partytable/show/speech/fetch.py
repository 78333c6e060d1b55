"""Fetches Piper and its voices. Each appears whole or not at all, so a table may be running."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from partytable.show.speech import chunking
from partytable.show.speech.voices import Voices

PINS = Path(__file__).with_name("engine-versions.txt")
"""An engine's folder holds a copy, which says what was installed there."""
USUAL_VOICE = "en_US-ljspeech-medium"
SITE = "https://huggingface.co/rhasspy/piper-voices/resolve/main"
DIGESTS = {
    f"{USUAL_VOICE}.onnx": "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"
}
NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<who>\w+)-(?P<quality>\w+)")
PATIENCE_SECONDS = 30

Progress = Callable[[int, int], None]
"""Is given the bytes that have come, and their total, which is 0 where it is unknown."""


class NotFetched(Exception):
    """Says why, in a sentence."""


def engine_is_current(voices: Voices) -> bool:
    installed = voices.engine / PINS.name
    return installed.is_file() and installed.read_bytes() == PINS.read_bytes()


def install_engine(voices: Voices) -> None:
    draft = voices.engine.with_name("engine-draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--no-cache-dir"]
    pip += ["--quiet"]
    pip += ["--retries", "1", "--only-binary", ":all:", "--target", str(draft), "-r", str(PINS)]
    try:
        if subprocess.run(pip, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            raise NotFetched("Piper could not be installed. Is there a network?")
        shutil.copy(PINS, draft)
        shutil.rmtree(voices.engine, ignore_errors=True)
        draft.rename(voices.engine)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    for other in set(voices.folder.glob("engine-*")) - {voices.engine}:
        shutil.rmtree(other, ignore_errors=True)


def download_voice(voices: Voices, name: str, progress: Progress) -> str:
    """``name`` must match NAME. Returns the voice's language."""
    parts = NAME.fullmatch(name)
    assert parts
    address = "/".join((SITE, *parts.group("language", "locale", "who", "quality")))
    model = voices.folder / "downloads" / f"{name}.onnx"
    model.parent.mkdir(parents=True, exist_ok=True)
    _download(address, _config(model), lambda done, total: None)
    _download(address, model, progress)
    try:
        return adopt_voice(voices, model, shutil.move)
    finally:
        shutil.rmtree(model.parent, ignore_errors=True)


def adopt_voice(
    voices: Voices, model: Path, bring: Callable[[Path, Path], object] = shutil.copyfile
) -> str:
    """Makes the model the voice of the language that it speaks, and returns that."""
    language = _language(model)
    draft, folder = voices.folder / "model-draft", voices.models / language
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    for file in (model, _config(model)):
        bring(file, draft / file.name)
    voices.models.mkdir(exist_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    draft.rename(folder)
    return language


def split_models(voices: Voices) -> None:
    """Each in a process of its own, which returns the memory. One that fails is left whole."""
    for model in voices.piper().values():
        if not chunking.halves(model)[-1].exists():
            path = os.pathsep.join([str(voices.engine), *sys.path])
            command = [sys.executable, "-P", "-m", chunking.__name__, str(model)]
            subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True)


def _config(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")


def _language(model: Path) -> str:
    try:
        config = json.loads(_config(model).read_bytes())
        code = config["language"]["code"] if "language" in config else config["espeak"]["voice"]
        return str(re.findall("^[a-z]{2,3}(?![a-z])", code)[0])
    except FileNotFoundError:
        raise NotFetched(f"{_config(model).name} must lie beside the model.") from None
    except (ValueError, LookupError, TypeError):
        raise NotFetched(f"{_config(model).name} does not say what language it speaks.") from None


def _download(address: str, file: Path, progress: Progress) -> None:
    """Carries on from where an earlier try stopped."""
    part = file.with_name(f"{file.name}.part")
    done = part.stat().st_size if part.exists() else 0
    request = Request(f"{address}/{file.name}", headers={"Range": f"bytes={done}-"} if done else {})
    try:
        with urlopen(request, timeout=PATIENCE_SECONDS) as reply:
            done = done if reply.status == 206 else 0
            total = 0 if reply.length is None else done + reply.length
            with part.open("ab" if done else "wb") as out:
                while chunk := reply.read(1 << 18):
                    done += out.write(chunk)
                    progress(done, total)
    except HTTPError as error:
        part.unlink(missing_ok=True)
        raise NotFetched(f"{file.name} is not to be had: {error}.") from None
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise NotFetched(f"{file.name} could not be fetched: {cause}.") from None
    if done < total:
        raise NotFetched(f"{file.name} broke off. The next try carries on from there.")
    with part.open("rb") as whole:
        digest = hashlib.file_digest(whole, "sha256").hexdigest()
    if digest != DIGESTS.get(file.name, digest):
        part.unlink()
        raise NotFetched(f"{file.name} arrived damaged. Please try again.")
    part.replace(file)
