"""A record's line becomes a typed header or move, or is refused with the key at fault."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TypeVar, get_args, get_type_hints

import msgspec
from msgspec import inspect
from msgspec.structs import FieldInfo

from partytable.rules.core import Forbidden, Header, Json, Move, Rules, one_of, quoted, tag_of

S = TypeVar("S", bound=msgspec.Struct)
SEAT_KEYS = ("seat", "at", "with")
"""A seat that is not at the table is a mistake, even in a move that has no use for these keys."""


def parse_header(line: Json, rules: type[Rules], strict: bool) -> Header:
    players = line.get("players")
    # Without any players, the fault to name is in that key and not in those that refer to it.
    count = len(players) if isinstance(players, list) else 0
    return _parse(line, header_type(rules), count, strict)


def parse_move(line: Json, rules: type[Rules], players: int, strict: bool) -> Move:
    kinds = move_types(rules)
    kind = kinds[one_of(line.get("do"), '"do"', kinds)]
    for key in SEAT_KEYS:
        if key not in _keys(kind) and line.get(key) is not None:
            _check_player(key, line[key], players)
    return _parse(line, kind, players, strict)


@cache
def header_type(rules: type[Rules]) -> type[Header]:
    (kind,) = _accepted_by(rules.start, Header)
    return kind


@cache
def move_types(rules: type[Rules]) -> Mapping[str, type[Move]]:
    return {tag_of(kind): kind for kind in _accepted_by(rules.apply, Move)}


def _accepted_by(method: Callable[..., object], base: type[S]) -> tuple[type[S], ...]:
    hints = get_type_hints(method)
    hint = next((hint for name, hint in hints.items() if name != "return"), None)
    kinds = get_args(hint) or (hint,)
    if not all(isinstance(kind, type) and issubclass(kind, base) for kind in kinds):
        where = method.__qualname__
        raise TypeError(f"{where} must annotate its argument with types of {base.__name__}")
    return kinds


@cache
def _keys(kind: type[msgspec.Struct]) -> Mapping[str, tuple[FieldInfo, frozenset[str]]]:
    """Each field with its roles, by its name in a record."""
    fields = msgspec.structs.fields(kind)
    return {f.encode_name: (f, frozenset(_roles(inspect.type_info(f.type)))) for f in fields}


def _roles(shape: inspect.Type) -> Iterator[str]:
    """The marks of PlayerNumber and Metadata, also within an optional value or a list."""
    match shape:
        case inspect.Metadata(extra={"role": str(role)}):
            yield role
        case inspect.UnionType():
            for member in shape.types:
                yield from _roles(member)
        case inspect.CollectionType():
            yield from _roles(shape.item_type)


def _parse(line: Json, kind: type[S], players: int, strict: bool) -> S:
    """Unknown keys are ignored, and null is the same as leaving a key out.

    Metadata that does not fit is ignored too, unless ``strict``: to the table it means damage.
    """
    values = {}
    for name, (key, roles) in _keys(kind).items():
        value = line.get(name)
        checks_metadata = strict and "metadata" in roles and name in line
        if value is None and not checks_metadata:
            if key.required:
                raise Forbidden(f'"{name}" is missing')
            continue
        if "player" in roles and players:
            for each in value if isinstance(value, list) else [value]:
                _check_player(name, each, players)
        try:
            values[key.name] = msgspec.convert(value, key.type, str_keys=True)
        except (msgspec.ValidationError, UnicodeError):
            if strict or "metadata" not in roles:
                wanted = _describe(inspect.type_info(key.type))
                raise Forbidden(f'"{name}" must be {wanted}, not {quoted(value)}') from None
    return kind(**values)


def _check_player(key: str, value: object, players: int) -> None:
    if type(value) is not int or not 0 <= value < players:
        raise Forbidden(f'"{key}" is {quoted(value)}, but the seats here are 0 to {players - 1}')


def _describe(shape: inspect.Type) -> str:
    match shape:
        case inspect.Metadata():
            return _describe(shape.type)
        case inspect.UnionType():
            members = (each for each in shape.types if not isinstance(each, inspect.NoneType))
            return " or ".join(map(_describe, members))
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(ge=int(least), le=int(most)):
            return f"a whole number from {least} to {most}"
        case inspect.IntType():
            return "a whole number"
        case inspect.StrType():
            return "text"
        case inspect.LiteralType():
            return f"one of {', '.join(map(str, shape.values))}"
        case inspect.CollectionType():
            return f"a list in which each item is {_describe(shape.item_type)}"
        case inspect.DictType():
            return f"an object in which each value is {_describe(shape.value_type)}"
    return "of the type that the game declares"
