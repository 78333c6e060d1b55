"""What a phone sent, as a typed value, and the way to say no to it."""

from collections.abc import Mapping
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
