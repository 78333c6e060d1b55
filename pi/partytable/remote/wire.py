"""Bodies in, within their limits, and JSON out, in the phone's language."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from http import HTTPStatus
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from partytable.remote import limits
from partytable.remote.fields import Refusal, parsed
from partytable.text import Text
from partytable.text.values import Wording

T = TypeVar("T")
JSON, BYTES = "application/json", "application/octet-stream"


class _WordedResponse(Response):
    """Put into words as it is sent, in the language that the gate has noted for the request."""

    def __init__(self, value: object, status: int) -> None:
        super().__init__(status_code=status)
        self._value = value

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        text = worded_json(self._value, scope["wording"]())
        await Response(text, self.status_code, media_type=JSON)(scope, receive, send)


def worded_json(value: object, wording: Wording) -> str:
    return json.dumps(_worded(value, wording))


def _worded(value: object, wording: Wording) -> object:
    if isinstance(value, Text):
        return wording(value)
    if isinstance(value, Mapping):
        return {_worded(key, wording): _worded(each, wording) for key, each in value.items()}
    return [_worded(each, wording) for each in value] if isinstance(value, list | tuple) else value


def answer(value: object, status: int = HTTPStatus.OK) -> Response:
    return _WordedResponse(value, status)


def refused(refusal: Refusal) -> Response:
    return answer({"refusal": refusal.reason}, refusal.status)


async def body(request: Request, kind: type[T], most: int = limits.ORDER_BYTES) -> T:
    return parsed(b"".join([chunk async for chunk in chunks(request, JSON, most)]), kind)


def too_large(most: int) -> Refusal:
    size = f"{most // limits.MB} MB" if most >= limits.MB else f"{most // 1024} kB"
    reason = Text("That is larger than {size}.", size=size)
    return Refusal(reason, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


async def chunks(request: Request, media_type: str, most: int) -> AsyncIterator[bytes]:
    # A browser lets another site send neither of our types without asking us first.
    if request.headers.get("content-type", "").partition(";")[0].strip() != media_type:
        raise Refusal(
            Text("This takes {kind}.", kind=media_type), HTTPStatus.UNSUPPORTED_MEDIA_TYPE
        )
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large(most)
    stream, size = request.stream(), 0
    while True:
        try:
            async with asyncio.timeout(limits.SILENCE):
                chunk = await anext(stream, None)
        except TimeoutError:
            raise Refusal(
                Text("The upload stalled. Try again."), HTTPStatus.REQUEST_TIMEOUT
            ) from None
        if chunk is None:
            return
        if (size := size + len(chunk)) > most:
            raise too_large(most)
        yield chunk
