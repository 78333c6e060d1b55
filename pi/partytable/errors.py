"""The one error that users are meant to read."""

from collections.abc import Sequence


class BadInput(Exception):
    """Something a user gave us cannot be used. Reads ``FILE:LINE: cause``, counting from 1."""

    def __init__(self, file: object, line: int, cause: str, ways: Sequence[str] = ()) -> None:
        """Each of the ``ways`` is something that the user can do about it."""
        super().__init__(str(file), line, cause, ways)
        self.file = str(file)
        self.line = line
        self.cause = cause
        self.ways = ways

    def __str__(self) -> str:
        return self.message("; ")

    def message(self, separator: str) -> str:
        ways = (f"or {way}" if at else way for at, way in enumerate(self.ways))
        return separator.join([f"{self.file}:{self.line}: {self.cause}", *ways])
