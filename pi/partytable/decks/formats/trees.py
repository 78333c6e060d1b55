"""JSON, YAML and TOML to lists and objects. Those of the first two know their line."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from partytable.decks.formats.rows import MAX_BYTES, TOO_BIG, TOO_MANY, Cell, Unclear
from partytable.text import Text

MOST_VALUES = 2_000_000
DEEPEST = 40
_VALUE_SIZE = MAX_BYTES // MOST_VALUES
# tomllib needs memory in proportion to the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")
_BRACE = re.compile(r'(?s)(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+([{}])')
_START = re.compile(r"[\[{]")
TOO_DEEP = Text("this file is nested too deeply")


class Object(dict[str, Any]):
    line = 1


def _number(text: str) -> Cell:
    return Cell(text, number=True)


def from_json(text: str) -> Iterator[Any]:
    """Each value in the text: hosts paste several into one file, with remarks around them."""
    if sum(map(text.count, "{[,")) > MOST_VALUES:
        raise Unclear(TOO_MANY, 1)
    closed: list[Object] = []

    def keep(pairs: list[tuple[str, Any]]) -> Object:
        closed.append(Object(pairs))
        return closed[-1]

    decoder = json.JSONDecoder(
        object_pairs_hook=keep,
        strict=False,
        parse_int=_number,
        parse_float=_number,
        parse_constant=str,
    )
    at, line, counted = 0, 1, 0
    while start := _START.search(text, at):
        try:
            value, at = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            cause = Text("broken JSON: {fault}", fault=error.msg.lower())
            raise Unclear(cause, error.lineno) from None
        except RecursionError:
            raise Unclear(TOO_DEEP, line) from None
        # The decoder tells no positions, but it makes its objects in the order in which they close.
        opened, objects, scanned = [], iter(closed), start.start()
        while brace := _BRACE.match(text, scanned, at):
            scanned = brace.end()
            line, counted = line + text.count("\n", counted, scanned), scanned
            if brace[1] == "{":
                opened.append(line)
            else:
                next(objects).line = opened.pop()
        closed.clear()
        yield value


def from_yaml(text: str) -> list[Any]:
    """Built from the parser's events, so that "No" stays a word, and aliases are counted."""
    import yaml  # slow to load

    documents: list[Any] = []
    nest = [_Open(documents, None, 0)]
    anchors: dict[str | None, tuple[Any, int]] = {}
    size = 0  # as if each alias were written out
    try:
        events = yaml.parse(
            text.replace("\xa0", " "), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        )
        for event in events:
            line = event.start_mark.line + 1 if event.start_mark else 1
            if size > MAX_BYTES or len(nest) > DEEPEST:
                raise Unclear(TOO_BIG if size > MAX_BYTES else TOO_DEEP, line)
            value: Any
            if isinstance(event, yaml.CollectionStartEvent):
                value = Object() if isinstance(event, yaml.MappingStartEvent) else []
                nest.append(_Open(value, event.anchor, size))
                size += _VALUE_SIZE
                if isinstance(value, Object):
                    value.line = line
            elif isinstance(event, yaml.CollectionEndEvent):
                closed = nest.pop()
                for key, item in closed.merged.items():
                    closed.value.setdefault(key, item)
                anchors[closed.anchor] = closed.value, size - closed.start
                nest[-1].add(closed.value, line)
            elif isinstance(event, yaml.ScalarEvent):
                value = event.value if event.style else _plain(event.value)
                anchors[event.anchor] = value, len(event.value) + _VALUE_SIZE
                size += len(event.value) + _VALUE_SIZE
                nest[-1].add(value, line)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise Unclear(Text("broken YAML: {fault}", fault=f"*{event.anchor}"), line)
                value, extra = anchors[event.anchor]
                size += extra
                nest[-1].add(value, line)
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = Text("broken YAML: {fault}", fault=getattr(error, "problem", None) or "?")
        raise Unclear(cause, mark.line + 1 if mark else 1) from None
    return documents


@dataclass
class _Open:
    """A YAML list or object that is being filled."""

    value: Any
    anchor: str | None
    start: int
    key: str | None = None
    merged: dict[str, Any] = field(default_factory=dict)
    """What "<<" brings in, unless the object has those keys itself."""

    def add(self, item: Any, line: int) -> None:
        if isinstance(self.value, list):
            self.value.append(item)
        elif self.key is None:
            self.key = "?" if isinstance(item, list | dict) else str(item)
            if self.key in self.value and not self.key.endswith("?"):
                raise Unclear(Text("broken YAML: a key stands twice"), line)
        elif self.key == "<<" and isinstance(item, dict):
            self.merged, self.key = item, None
        else:
            self.value[self.key], self.key = item, None


def from_toml(text: str) -> Any:
    if long := _LONG_KEY.search(text):
        raise Unclear(TOO_DEEP, text.count("\n", 0, long.start()) + 1)
    try:
        return next(from_json(json.dumps(tomllib.loads(text), default=str)))
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = Text("broken TOML: {fault}", fault=str(error).partition(" (at ")[0].lower())
        raise Unclear(cause, int(line[1]) if line else 1) from None


def _plain(text: str) -> object:
    if re.fullmatch(r"-?\d+(?:\.\d+)?", text):
        return _number(text)
    return {"true": True, "false": False, "null": None, "~": None}.get(text, text)
