"""``doctor --report``: one text to paste into a bug report. It holds no names and no keys."""

import json
import platform
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata

from partytable.cli import eprint, selftest
from partytable.cli.doctor.box import InstalledService
from partytable.devices.gpio import MODEL

TRACEBACK_LINES = 60
ENTRY = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d ")
FRAME = re.compile(r' +File "(?:.*/)?([^/]+/[^/]+\.py)", line (\d+),? in ([\w<>]+)$')
ERROR = re.compile(r"([\w.]+(?:Error|Exception))(?::|$)|(Fatal Python error: [A-Za-z ]+)$")
FOLDERS = re.compile(r"(?<!\S)(?!/boot/|/dev/tty|\S*:/dev/tty)([A-Z]:)?[^\s:]*[/\\]([^:]*[/\\])?")
"""All of a path but the file's name, unless the path is the system's own."""


def compose(
    checks: Iterable[str], logged: list[str], service: InstalledService, seconds: float
) -> str:
    parts = {
        "System": _system(),
        "Versions": _versions(),
        "Checks": map(without_names, checks),
        "Picture": _picture(service, seconds),
        "Log": _log_outline(logged),
    }
    return "\n\n".join("\n  ".join([title, *lines]) for title, lines in parts.items())


def _system() -> Iterator[str]:
    import psutil

    model, name = "no Raspberry Pi", platform.system()
    with suppress(OSError):
        model = MODEL.read_text(errors="replace").strip("\0\n")
    with suppress(OSError):
        name = platform.freedesktop_os_release()["PRETTY_NAME"]
    megabytes = psutil.virtual_memory().total // 2**20
    yield f"Model: {model}, {platform.machine()}, {psutil.cpu_count()} cores, {megabytes} MB"
    yield f"System: {name}, kernel {platform.release()}"


def _versions() -> Iterator[str]:
    import pygame

    # The installer names each release's folder after all that went into it.
    release = re.search(r"release-[0-9a-f]{12}", sys.prefix)
    yield f"partytable {metadata.version('partytable')} {release[0] if release else ''}".strip()
    yield f"Python {platform.python_version()}, SDL {'.'.join(map(str, pygame.get_sdl_version()))}"
    yield ", ".join(f"{name} {each.version}" for name, each in selftest.dependencies().items())


def _picture(service: InstalledService, seconds: float) -> list[str]:
    if service.running:
        return ["not measured, since the running table has the screen"]
    eprint("Replaying two games on the screen, to measure the picture.")
    command = [sys.executable, "-m", "partytable", "frames", "--json", "--seconds", str(seconds)]
    if service.options.size:
        command += ["--size", "{}x{}".format(*service.options.size)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    try:
        return [f"{name}: {json.dumps(value)}" for name, value in json.loads(done.stdout).items()]
    except ValueError:
        return [f"not measured: partytable frames exited with {done.returncode}"]


def _log_outline(logged: list[str]) -> list[str]:
    """Where errors arose, and of what kind. A message can quote anything, so all are left out."""
    outline = []
    for line in logged:
        if frame := FRAME.match(line):
            outline.append("  {}:{} in {}".format(*frame.groups()))
        elif error := ERROR.match(line):
            outline.append(error[1] or error[2])
    entries = sum(bool(ENTRY.match(line)) for line in logged)
    return [f"Entries: {entries}. Their words are left out.", *outline[-TRACEBACK_LINES:]]


def without_names(check: str) -> str:
    """A tag's UID can be a door key, and a folder is often named after its owner."""
    check = re.sub(r"(Last scan +)\S+", r"\1a tag", check)
    return FOLDERS.sub("…/", check)
