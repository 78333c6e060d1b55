"""Writes the versions that the installer and ``partytable voice get`` take: ``make pins``.

What is pinned already stays, so that a new dependency moves no other. To take the newest of
everything, delete the files first.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
PINS = PROJECT / "systemd/tested-versions.txt"
VOICE_PINS = PROJECT / "pi/partytable/show/speech/engine-versions.txt"
VOICE = ("piper-tts>=1.8,<1.9", "onnx")
"""Before you move these pins, run tests/system/test_voice.py: it shows that nothing is sent."""
PYTHONS = ("3.11", "3.13")
"""Bookworm's and Trixie's."""
HEADER = "# The versions that are installed and tested. Written by: make pins\n"


class NoWheel(Exception):
    pass


def requirements() -> list[str]:
    """Of the program, and of the tool that builds it."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    return [*project["project"]["dependencies"], *project["build-system"]["requires"]]


def pinned(file: Path = PINS) -> list[str]:
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    return [line for line in lines if not line.startswith("#")]


def pip_setting(name: str) -> str:
    """How this machine's pip is set up, for tools and systems that do not read its files."""
    ask = [sys.executable, "-m", "pip", "config", "get", f"global.{name}"]
    return (
        os.environ.get("PIP_" + name.upper().replace("-", "_"))
        or subprocess.run(ask, capture_output=True, text=True).stdout.strip()
    )


def uv_for_a_pi(python: str, *words: str | Path, given: Iterable[str]) -> None:
    """uv, because pip would judge each dependency's conditions by the Python that runs it."""
    index = pip_setting("index-url")
    done = subprocess.run(
        [
            *(sys.executable, "-m", "uv", "pip", *words, "--only-binary", ":all:"),
            # Bookworm's glibc is 2.36, and Trixie's is newer.
            *("--python-platform", "aarch64-manylinux_2_36", "--python-version", python),
            *("--python", sys.executable, "--no-python-downloads"),
            *(["--default-index", index] if index else []),
        ],
        input="\n".join(given),
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise NoWheel(done.stderr)


def resolve(wanted: Iterable[str], python: str, preferred: Iterable[str] = ()) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pins.txt")
        file.write_text("\n".join(preferred))  # uv keeps to what its output file held
        options = ("--no-header", "--no-annotate", "--output-file", file)
        uv_for_a_pi(python, "compile", "-", *options, given=wanted)
        return file.read_text().split()


def resolve_for_every_pi(file: Path = PINS) -> list[str]:
    wanted = VOICE if file == VOICE_PINS else requirements()
    versions: set[str] = set()
    for python in PYTHONS:
        versions |= set(resolve([*wanted, *versions], python, pinned(file)))
    return sorted(versions)


if __name__ == "__main__":
    try:
        for file in (PINS, VOICE_PINS):
            file.write_text(HEADER + "\n".join(resolve_for_every_pi(file)) + "\n", encoding="utf-8")
    except NoWheel as error:
        sys.exit(str(error))
