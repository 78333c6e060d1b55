"""JSON, YAML and TOML to lists and objects. Those of the first two know their line."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import tomli

from partytable.decks.formats import limits
from partytable.decks.formats.rows import Cell, Doubt
from partytable.text import Text

MOST_VALUES = 2_000_000
DEEPEST = 40
TOO_DEEP = Text("this file is nested too deeply")
# tomli needs memory in proportion to the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")
_BRACE = re.compile(r'(?s)(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+([{}])')
_START = re.compile(r"[\[{]")


class Object(dict[str, Any]):
    line = 1

    def __init__(self, pairs: Iterable[tuple[str, Any]]) -> None:
        for key, value in pairs:  # two questions may have been given one number
            self[f"{key} {len(self)}" if key in self else key] = value


def _number(text: str) -> Cell:
    return Cell(text, number=True)


def from_json(text: str) -> Iterator[Any]:
    """Each value in the text: hosts paste several into one file, with remarks around them."""
    if sum(map(text.count, "{[,")) > MOST_VALUES:
        raise Doubt(limits.TOO_MANY)
    closed: list[Object] = []

    def keep(pairs: list[tuple[str, Any]]) -> Object:
        closed.append(Object(pairs))
        return closed[-1]

    decoder = json.JSONDecoder(
        object_pairs_hook=keep, strict=False, parse_int=_number, parse_float=_number
    )
    at, line, counted = 0, 1, 0
    while start := _START.search(text, at):
        try:
            value, at = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise Doubt(
                Text("broken JSON: {fault}", fault=error.msg.lower()), error.lineno
            ) from None
        except RecursionError:
            raise Doubt(TOO_DEEP, line) from None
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
    """Built from the parser's nodes, so that "No" stays a word, and aliases are counted."""
    import yaml  # slow to load

    size = 0  # as if each alias were written out

    def value(node: yaml.Node, depth: int) -> Any:
        nonlocal size
        size += limits.BYTES // MOST_VALUES + len(node.value)
        line = node.start_mark.line + 1
        if size > limits.BYTES or depth > DEEPEST:
            raise Doubt(limits.TOO_BIG if size > limits.BYTES else TOO_DEEP, line)
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else _plain(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [value(item, depth + 1) for item in node.value]
        pairs = [(str(key.value), value(item, depth + 1)) for key, item in node.value]
        plain = [key for key, item in pairs if key[-1:] != "?" and not isinstance(item, dict)]
        if len({*plain}) < len(plain):
            raise Doubt(Text("broken YAML: a key stands twice"), line)
        fields = Object(pairs)
        if isinstance(fields.get("<<"), dict):
            fields = Object((fields.pop("<<") | fields).items())
        fields.line = line
        return fields

    loader, text = getattr(yaml, "CBaseLoader", yaml.BaseLoader), text.replace("\xa0", " ")
    try:
        depth = 0
        for event in yaml.parse(text, loader):  # the composer would overflow the C stack
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST:
                raise Doubt(TOO_DEEP)
        return [value(root, 0) for root in yaml.compose_all(text, loader)]
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = Text("broken YAML: {fault}", fault=getattr(error, "problem", None) or "?")
        raise Doubt(cause, mark.line + 1 if mark else 1) from None


def _plain(text: str) -> object:
    if re.fullmatch(r"-?\d+(?:\.\d+)?", text):
        return _number(text)
    return {"true": True, "false": False, "null": None, "~": None}.get(text, text)


def from_toml(text: str) -> Any:
    if long := _LONG_KEY.search(text):
        raise Doubt(TOO_DEEP, text.count("\n", 0, long.start()) + 1)
    try:
        return next(from_json(json.dumps(tomli.loads(text), default=str)))
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = Text("broken TOML: {fault}", fault=str(error).partition(" (at ")[0].lower())
        raise Doubt(cause, int(line[1]) if line else 1) from None
