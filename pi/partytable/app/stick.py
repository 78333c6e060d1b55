"""The work that the TV offers for a USB stick."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from partytable.devices import stick, system
from partytable.errors import BadInput
from partytable.store import archive
from partytable.store.home import replacing, scratch_folder, unused
from partytable.table.messages import StickRequest, StickState
from partytable.text import Text

QUIZ_ENDINGS = frozenset(
    {".csv", ".tsv", ".txt", ".md", ".gift", ".json", ".yaml", ".yml", ".toml"}
    | {".xlsx", ".xls", ".ods", ".docx", ".zip"}
)
MOST_FILES = 5000
"""No more are looked at, in the stick's top folder and in those directly below it."""
UNREADABLE = Text("This stick cannot be read. Format it as FAT32 or exFAT.")
PULLED = Text("The stick was pulled out before that was done.")


class StickJobs:
    def __init__(
        self, home: Path, put: Callable[[StickState], None], restore: Callable[[Path], None]
    ) -> None:
        self._home, self._put, self._restore = home, put, restore
        self._device: str | None = None
        self._state = StickState(0)

    def poll(self) -> None:
        if (device := stick.plugged_in()) != self._device:
            self._device = device
            self._publish(StickState(0, device is not None))
            self.carry_out(None)

    def carry_out(self, request: StickRequest | None) -> None:
        """Without a request, it only looks at what the stick holds."""
        if not (device := self._device):
            return
        self._publish(replace(self._state, busy=True, news=()))
        try:
            with stick.mounted(device) as folder:
                try:
                    news = self._do(request, folder) if request else ()
                except (BadInput, OSError, system.CommandFailed) as fault:
                    cause = getattr(fault, "cause", None) or getattr(fault, "strerror", None)
                    news = (Text("That did not work: {cause}.", cause=cause or str(fault)),)
                state = replace(_contents(folder), news=news)
        except system.CommandFailed:
            state = StickState(0, present=True, news=(UNREADABLE,))
        if stick.plugged_in() != device:
            self._device, state = None, StickState(0, news=(PULLED,) if request else ())
        self._publish(state)

    def _do(self, request: StickRequest, folder: Path) -> tuple[str, ...]:
        match request.action:
            case "import":
                return self._import(folder / request.file)
            case "restore":
                self._restore(folder / request.file)
                return ()
            case "backup":
                return _save(folder, "partytable-%Y-%m-%d-{}.zip", partial(_command, "backup"))
            case "report":

                def write(file: Path) -> None:
                    report = _command("doctor", "--report", statuses=(0, 1))  # 1: it found faults
                    file.write_text("\n  ".join([report + "\nThe running table", *request.lines]))

                return _save(folder, "partytable-report-%Y-%m-%d-{}.txt", write)

    def _import(self, file: Path) -> tuple[str, ...]:
        import asyncio  # these are slow to load, and the lobby does not need them

        from partytable.remote.fields import Refusal
        from partytable.remote.job_runner import JobRunner

        try:
            result = asyncio.run(JobRunner(self._home).run("importing.import_from_stick", {}, file))
        except Refusal as refusal:
            return (refusal.reason,)
        return tuple(result["lines"])

    def _publish(self, state: StickState) -> None:
        self._state = replace(state, t=time.monotonic_ns())
        self._put(self._state)


def _command(*words: str | Path, statuses: tuple[int, ...] = (0,)) -> str:
    """In a process of its own, so that it holds up no pad."""
    program = sys.executable, "-P", "-m", "partytable"
    return system.run_command(*program, *map(str, words), seconds=600, statuses=statuses)


def _save(folder: Path, pattern: str, write: Callable[[Path], object]) -> tuple[str, ...]:
    """Replaces nothing, and the file has its name only once it is whole."""
    name = unused(folder, time.strftime(pattern)).name
    with scratch_folder() as scratch:
        write(made := scratch / name)
        with replacing(folder / name) as draft:
            shutil.copyfile(made, draft)
    return (Text("{file} is saved. You can pull the stick out.", file=name),)


def _contents(folder: Path) -> StickState:
    quizzes, backups = [], []
    for file in islice(_files(folder, depth=1), MOST_FILES):
        name = file.relative_to(folder).as_posix()
        if file.suffix.lower() == ".zip" and archive.is_backup(file):
            backups.append(name)
        elif file.suffix.lower() in QUIZ_ENDINGS and not name.startswith("partytable-report"):
            quizzes.append(name)
    newest_first = sorted(backups, key=lambda name: Path(name).stem, reverse=True)
    return StickState(0, True, tuple(sorted(quizzes, key=str.casefold)), tuple(newest_first))


def _files(folder: Path, depth: int) -> Iterator[Path]:
    """Less those that macOS, Windows and Office leave."""
    with suppress(OSError):
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.is_dir()):
            if entry.name.startswith((".", "~$", "$", "System Volume Information")):
                continue
            if entry.is_file(follow_symlinks=False):
                yield Path(entry)
            elif depth and entry.is_dir(follow_symlinks=False):
                yield from _files(Path(entry), depth - 1)
