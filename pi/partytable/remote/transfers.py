"""The few newest files on their way in or out, each under a name that cannot be guessed."""

from collections.abc import Iterator
from contextlib import contextmanager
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
        file.unlink(missing_ok=True)
