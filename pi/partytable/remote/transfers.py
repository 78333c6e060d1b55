"""The few newest files on their way in or out, each under a name that cannot be guessed."""

import asyncio
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from http import HTTPStatus
from pathlib import Path

from partytable.remote import limits
from partytable.remote.access import new_secret
from partytable.remote.fields import Refusal
from partytable.text import Text


class Transfers:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._titles: dict[str, str] = {}
        self.uploading = asyncio.Lock()

    @contextmanager
    def adding(self, title: str) -> Iterator[Path]:
        """Yields the file to write. Its ``name`` finds it again, unless the writing failed."""
        file = self._folder / new_secret()
        try:
            yield file
        except BaseException:
            file.unlink(missing_ok=True)
            raise
        self._titles[file.name] = title
        for name in list(self._titles)[: -limits.FILES_KEPT]:
            del self._titles[name]
            (self._folder / name).unlink(missing_ok=True)

    def find(self, name: str) -> tuple[Path, str]:
        """The file, and what the host calls it."""
        if name not in self._titles:
            raise Refusal(Text("That file has been used or dropped. Start again."), HTTPStatus.GONE)
        return self._folder / name, self._titles[name]

    @contextmanager
    def consuming(self, name: str) -> Iterator[tuple[Path, str]]:
        """Gone at once, so that a second tap finds nothing. A refusal puts it back."""
        file, title = self.find(name)
        del self._titles[name]
        try:
            yield file, title
        except Refusal:
            self._titles[name] = title
            raise
        finally:
            if name not in self._titles:
                file.unlink(missing_ok=True)

    async def move_into_zip(self, name: str, into: str) -> str:
        """So that a quiz can come with its pictures and sounds. Without ``into``, a new zip."""
        async with self.uploading:
            with self.consuming(name) as (file, title):
                target = nullcontext(self.find(into)[0]) if into else self.adding(title)
                with target as archive:
                    await asyncio.to_thread(_add_to_zip, archive, file, title)
        return archive.name


def _add_to_zip(archive: Path, file: Path, name: str) -> None:
    # A Pi without a network may have a date that a zip cannot hold.
    with zipfile.ZipFile(archive, "a", strict_timestamps=False) as writing:
        if archive.stat().st_size + file.stat().st_size > limits.DECK_BYTES:
            raise too_large(limits.DECK_BYTES)
        writing.write(file, name)


def too_large(most: int) -> Refusal:
    size = f"{most // limits.MB} MB" if most >= limits.MB else f"{most // 1024} kB"
    reason = Text("That is larger than {size}.", size=size)
    return Refusal(reason, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
