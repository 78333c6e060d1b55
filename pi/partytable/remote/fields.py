"""What a phone sent, as a handler's typed arguments, and the way to say no to it."""

import inspect
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any, Self, TypeVar

import msgspec

from partytable.errors import BadInput
from partytable.store.faults import PacksChanged
from partytable.text import Text

T = TypeVar("T")
CHANGED = Text("That has been changed in the meantime. Have another look.")


class Refusal(Exception):
    """The reason is a sentence for whoever holds the phone."""

    def __init__(self, reason: str, status: int = HTTPStatus.UNPROCESSABLE_ENTITY) -> None:
        super().__init__(reason)
        self.reason = reason
        self.status = status

    @classmethod
    def of(cls, error: "Refusal | BadInput | OSError") -> "Refusal":
        if isinstance(error, Refusal):
            return error
        if isinstance(error, PacksChanged):
            return cls(CHANGED, HTTPStatus.CONFLICT)
        if isinstance(error, BadInput):
            return cls(Text("That did not work: {cause}.", cause=error.cause))
        reason = Text("That did not work: {cause}.", cause=(error.strerror or str(error)).lower())
        return cls(reason, HTTPStatus.INSUFFICIENT_STORAGE)

    @classmethod
    def malformed(cls, cause: str) -> Self:
        reason = Text("The request cannot be used: {cause}.", cause=cause)
        return cls(reason, HTTPStatus.BAD_REQUEST)


def handle(handler: Callable[..., T], context: object, fields: Mapping[str, Any]) -> T:
    """Calls a route or a job. Its parameters after the first say what the request must hold.

    Each names one field and its type. One that is called ``body`` takes all the fields.
    """
    sent, arguments = {**fields, "body": fields}, {}
    for name, parameter in list(inspect.signature(handler).parameters.items())[1:]:
        if name in sent or parameter.default is parameter.empty:
            try:
                arguments[name] = msgspec.convert(sent.get(name), parameter.annotation)
            except msgspec.ValidationError as error:
                raise Refusal.malformed(f"{name}: {error}") from None
    return handler(context, **arguments)
