"""A TOML file that people edit, which knows the line of each key: tomli keeps no positions."""

import re
import reprlib
from collections import Counter
from functools import cached_property
from typing import Any

import tomli  # tomllib, compiled: every start reads the shipped cards, three times as fast

from partytable.errors import BadInput

KeyPath = tuple[str | int, ...]
"""``("card", 2, "answer")`` is the answer of the third ``[[card]]``."""

_STATEMENT = re.compile(r"""\s*+(\[{0,2})([\w"'. \t-]++)[]=]""")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


class TomlFile:
    def __init__(self, name: object, text: str, advice: str) -> None:
        """``advice`` says what a right line looks like, for one that cannot be read."""
        self._name, self._lines = name, text.rstrip().split("\n")
        try:
            self.data: dict[str, Any] = tomli.loads(text)
        except (ValueError, RecursionError) as error:
            raise self._syntax_error(str(error), advice) from None

    def line(self, *path: str | int) -> int:
        """Where the key stands or, if it is missing, the table that should hold it."""
        while path and path not in self.positions:
            path = path[:-1]
        return self.positions.get(path, 1)

    def error(self, cause: str, *path: str | int) -> BadInput:
        return BadInput(self._name, self.line(*path), cause)

    @cached_property
    def positions(self) -> dict[KeyPath, int]:
        """The first line of each table and key, but not of those within an inline table."""
        positions: dict[KeyPath, int] = {}
        table: KeyPath = ()
        seen: Counter[KeyPath] = Counter()
        for number, line in enumerate(self._lines, 1):
            if not (statement := _STATEMENT.match(line)):
                continue
            path: KeyPath = tuple(key.strip(" \t\"'") for key in statement[2].split(".", 8))
            if statement[1] == "[[":
                seen[path] += 1
                table = path = (*path, seen[path] - 1)
            elif statement[1]:
                table = path
            else:
                path = table + path
            for depth in range(len(path)):
                positions.setdefault(path[: depth + 1], number)
        return positions

    def _syntax_error(self, message: str, advice: str) -> BadInput:
        place = _PLACE.search(message)
        number = min(int(place[1]), len(self._lines)) if place and place[1] else len(self._lines)
        line = shown(self._lines[number - 1].partition("#")[0].strip())
        if "overwrite" in message or "twice" in message:
            return BadInput(self._name, number, f"{line} is given twice: {advice}")
        return BadInput(
            self._name, number, f"cannot read {line}, which is not valid TOML: {advice}"
        )


def shown(value: object) -> str:
    """Short enough for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print thousands of digits
        return "a huge number"
