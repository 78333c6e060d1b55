"""What a phone sent, field by field, and the way to say no to it."""

import json
from collections.abc import Collection, Mapping
from http import HTTPStatus
from typing import Any, Self, TypeVar

import msgspec

from partytable.text import Text

T = TypeVar("T")
CHANGED = Text("That has been changed in the meantime. Have another look.")


class Refusal(Exception):
    """The reason is a sentence for whoever holds the phone."""

    def __init__(self, reason: str, status: int = HTTPStatus.CONFLICT) -> None:
        super().__init__(reason)
        self.reason = reason
        self.status = status

    @classmethod
    def of(cls, error: OSError) -> Self:
        reason = Text("That did not work: {cause}.", cause=(error.strerror or str(error)).lower())
        return cls(reason, HTTPStatus.INSUFFICIENT_STORAGE)


def parsed(sent: bytes | Mapping[str, Any], kind: type[T]) -> T:
    """A request's JSON, or its fields, as a typed value. A refusal names the field and why."""
    try:
        if isinstance(sent, bytes):
            return msgspec.json.decode(sent, type=kind)
        return msgspec.convert(sent, kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        reason = Text("The request cannot be used: {cause}.", cause=str(error))
        raise Refusal(reason, HTTPStatus.BAD_REQUEST) from None


class RequestFields:
    def __init__(self, sent: Mapping[str, Any]) -> None:
        self.sent = sent

    @classmethod
    def parse(cls, body: bytes) -> Self:
        try:
            fields = json.loads(body)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise Refusal(Text("The request is no JSON object."), HTTPStatus.BAD_REQUEST)
        return cls(fields)

    def get(self, name: str, kind: type[T]) -> T:
        value = self.sent.get(name)
        # Not isinstance, for which True is an int.
        if type(value) is not kind:
            raise unusable_field(name)
        return value

    def optional(self, name: str, kind: type[T]) -> T | None:
        """A form's empty field counts as left out."""
        return None if self.sent.get(name) in (None, "") else self.get(name, kind)

    def one_of(self, name: str, allowed: Collection[T]) -> T:
        value: T = self.sent.get(name) or None  # type: ignore[assignment]
        if not isinstance(value, str | None) or value not in allowed:
            raise unusable_field(name)
        return value

    def texts(self, name: str) -> list[str]:
        values = self.optional(name, list) or []
        if not all(isinstance(value, str) for value in values):
            raise unusable_field(name)
        return values


def unusable_field(name: str) -> Refusal:
    return Refusal(Text("The request has no usable “{name}”.", name=name), HTTPStatus.BAD_REQUEST)
