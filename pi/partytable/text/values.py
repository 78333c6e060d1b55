"""The kinds of Text.

Each is also a ``str``, which holds its English wording. So a log, a test or the terminal can use
it as it is. Gluing one to another gives a plain ``str``, which no language can translate: make
one sentence with arguments instead.
"""

import copy
import re
import string
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from partytable.text.letters import RLM, directions, embedded

_ARGUMENT = re.compile("{[^{}]*}")


class Wording:
    """English, in which the messages are written. Other languages override the methods."""

    code = "en"
    right_to_left = False
    decimal_mark = "."
    short_names: Mapping[str, str] = MappingProxyType({})

    def __call__(self, text: str) -> str:
        return text.worded(self) if isinstance(text, Text) else self.short_names.get(text, text)

    def shortening(self, short_names: Mapping[str, str]) -> Self:
        """The same language, with these forms in place of long names."""
        changed = copy.copy(self)
        changed.short_names = short_names
        return changed

    def message(self, message: str, context: str | None) -> str:
        return message

    def plural(self, one: str, many: str, count: int) -> str:
        return one if count == 1 else many

    def listed(self, items: Sequence[str]) -> str:
        *others, last = items
        return f"{', '.join(others)} and {last}" if others else last

    def argument(self, text: str) -> str:
        """A text as it stands inside another."""
        return embedded(self(text), self.right_to_left)

    def filled(self, pattern: str, arguments: Mapping[str, object]) -> str:
        ways = set(directions(_ARGUMENT.sub("", pattern))) if self.right_to_left else {False}
        backwards = ways != {False}  # A message that is not translated still runs as English does.
        worded = {name: self._value(value, backwards) for name, value in arguments.items()}
        return RLM * (len(ways) == 2) + pattern.format_map(worded)

    def _value(self, value: object, backwards: bool) -> object:
        if isinstance(value, str):
            return embedded(self(value), backwards)
        return _Decimal(value, self.decimal_mark) if isinstance(value, float) else value

    def alphabet(self) -> str:
        """The characters that most of its sentences are made of."""
        return string.ascii_letters + string.digits + ".,:!?’…"

    def for_page(self) -> dict[str, object]:
        """All that the phone page needs to word its own messages, as JSON.

        ``messages`` has each message's forms. ``plurals`` says which form goes with each number
        below 200; a larger one takes that of ``100 + n % 100``.
        """
        plurals = [int(count != 1) for count in range(200)]
        direction = "rtl" if self.right_to_left else "ltr"
        return {"code": self.code, "direction": direction, "messages": {}, "plurals": plurals}


class _Decimal(NamedTuple):
    value: float
    mark: str

    def __format__(self, spec: str) -> str:
        return format(self.value, spec).replace(".", self.mark)


ENGLISH = Wording()


class Text(str):
    """``Text("{name} wins!", name=winner)``. The message must be a literal, to be extracted."""

    message: str
    arguments: Mapping[str, object]
    context: str | None = None

    def __new__(cls, message: str, /, **arguments: object) -> Self:
        english = message.format_map(arguments)
        return cls._made(english, {"message": message, "arguments": arguments})

    @classmethod
    def _made(cls, english: str, parts: Mapping[str, object]) -> Self:
        text = str.__new__(cls, english)
        vars(text).update(parts)
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return self._made, (str(self), vars(self))

    def worded(self, wording: Wording) -> str:
        return wording.filled(wording.message(self.message, self.context), self.arguments)


class InContext(Text):
    """``InContext("verdict", "Right")``: for English words that another language tells apart."""

    def __new__(cls, context: str, message: str, /, **arguments: object) -> Self:
        parts = {"message": message, "arguments": arguments, "context": context}
        return cls._made(message.format_map(arguments), parts)


class Plural(Text):
    """``Plural("{n} card", "{n} cards", count)``. The count is the argument ``n``."""

    many: str
    number: int

    def __new__(cls, one: str, many: str, number: int, /, **arguments: object) -> Self:
        arguments["n"] = number
        parts = {"message": one, "many": many, "number": number, "arguments": arguments}
        return cls._made(ENGLISH.plural(one, many, number).format_map(arguments), parts)

    def counting(self, number: int) -> Self:
        """The same message about another number."""
        return type(self)(self.message, self.many, number, **self.arguments)

    def worded(self, wording: Wording) -> str:
        return wording.filled(wording.plural(self.message, self.many, self.number), self.arguments)


class Listed(Text):
    """``Listed(names)`` is "Red, Blue and Green"."""

    items: tuple[str, ...]

    def __new__(cls, items: Iterable[str], /) -> Self:
        items = tuple(items) or (Text("nobody"),)
        return cls._made(ENGLISH.listed(items), {"items": items})

    def worded(self, wording: Wording) -> str:
        return wording.listed([wording.argument(item) for item in self.items])


class Joined(Text):
    """Labels or sentences side by side, each whole in itself. Empty ones are left out."""

    mark: str
    parts: tuple[str, ...]

    def __new__(cls, mark: str, parts: Iterable[str], /) -> Self:
        parts = tuple(filter(None, parts))
        return cls._made(mark.join(parts), {"mark": mark, "parts": parts})

    def worded(self, wording: Wording) -> str:
        return self.mark.join(map(wording.argument, self.parts))


def duration(ns: int) -> Text:
    """A margin or a reaction time."""
    if ns < 1_000_000:
        return Text("{micros} µs", micros=ns // 1000)
    ms = ns / 1_000_000
    if round(ms) >= 1000:
        return Text("{seconds} s", seconds=round(ms / 1000, 1))
    return Text("{ms} ms", ms=round(ms, 1) if ms < 10 else round(ms))
