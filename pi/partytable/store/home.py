"""Where things are stored, and how a file there is replaced atomically."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from partytable.errors import BadInput

STORE = "store.sqlite3"
WIRING = "wiring.toml"
HOST_FILE = re.compile(r"wiring\.toml|lexicon(-[\w-]{1,20})?\.txt")
"""The names of the files that the host writes. Backups hold them beside the store."""
SPEECH_CACHE = "voice/cache"
LAST_GOOD = ("backups/last-good.zip", "backups/last-good-before.zip")
"""The automatic backups, the newest first."""
_SCRATCH = "partytable-scratch-"


def home() -> Path:
    """The folder that ``PARTYTABLE_HOME`` names, or the platform's usual place."""
    if named := os.environ.get("PARTYTABLE_HOME"):
        return Path(named).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("partytable", appauthor=False)


def host_files(home: Path) -> dict[str, bytes]:
    """By name."""
    found = (path for path in sorted(home.glob("*")) if HOST_FILE.fullmatch(path.name))
    return {path.name: path.read_bytes() for path in found if path.is_file()}


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write. A power cut leaves the old ``path`` or the whole new one."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def write_whole(path: Path, data: bytes) -> None:
    """A full disk must not cost the host the file that was there before."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a terminal
            path.write_bytes(data)
            return
        with replacing(Path(os.path.realpath(path))) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise BadInput(path, 1, error.strerror or "cannot be written") from None


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder. First removes those of killed processes, which can hold a whole store."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_SCRATCH}*"):
        owner = re.match(rf"{_SCRATCH}([0-9]{{1,9}})-", folder.name)
        if owner and not _is_running(int(owner[1])):
            shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=f"{_SCRATCH}{os.getpid()}-") as name:
        yield Path(name)


def _is_running(process: int) -> bool:
    import psutil  # slow to load

    return psutil.pid_exists(process)


def sync_folder(folder: Path) -> None:
    """Makes new names durable, where the system and the file system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def unused(folder: Path, pattern: str) -> Path:
    """The first free name. Numbered, since a Pi without a network does not know the date."""
    number = 1
    while (path := folder / pattern.format(number)).exists():
        number += 1
    return path
