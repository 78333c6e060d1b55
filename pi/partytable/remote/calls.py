"""Makes a route of a handler: a body in, within its limit, and JSON out, in the phone's words."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from partytable.remote import limits
from partytable.remote.access import Keys, Role
from partytable.remote.fields import Refusal, handle
from partytable.remote.job_runner import JobRunner
from partytable.remote.live import Live
from partytable.remote.transfers import Transfers, too_large
from partytable.text import Text

JSON, BYTES = "application/json", "application/octet-stream"
Handler = Callable[..., Awaitable[object]]


@dataclass(frozen=True)
class Caller:
    """Who is asking, and all that a route may use. The gate leaves it in ``scope["caller"]``."""

    live: Live
    keys: Keys
    transfers: Transfers
    jobs: JobRunner
    role: Role
    phone: str
    """Empty if the request has no ticket."""

    @property
    def seat(self) -> int | None:
        return self.live.seat_of(self.phone)

    def answer(self, value: object, status: int = HTTPStatus.OK) -> Response:
        return Response(self.live.worded(value, self.phone), status, media_type=JSON)

    def refuse(self, reason: str, status: int) -> Response:
        return self.answer({"refusal": reason}, status)


def get(path: str, handler: Handler) -> Route:
    return Route(path, _endpoint(handler, 0))


def post(path: str, handler: Handler, most: int = limits.ORDER_BYTES) -> Route:
    return Route(path, _endpoint(handler, most), methods=["POST"])


def _endpoint(handler: Handler, most: int) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        caller: Caller = request.scope["caller"]
        fields = request.path_params
        if request.method == "POST":
            body = b"".join([chunk async for chunk in chunks(request, JSON, most)])
            try:
                fields = msgspec.json.decode(body, type=dict)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise Refusal.malformed(str(error)) from None
        result = await handle(handler, caller, fields)
        return result if isinstance(result, Response) else caller.answer(result or {})

    return endpoint


async def chunks(request: Request, media_type: str, most: int) -> AsyncIterator[bytes]:
    # A browser lets another site send neither of our types without asking us first.
    if request.headers.get("content-type", "").partition(";")[0].strip() != media_type:
        reason = Text("This takes {kind}.", kind=media_type)
        raise Refusal(reason, HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large(most)
    stream, size = request.stream(), 0
    try:
        while chunk := await asyncio.wait_for(anext(stream, b""), limits.SILENCE):
            if (size := size + len(chunk)) > most:
                raise too_large(most)
            yield chunk
    except TimeoutError:
        raise Refusal(Text("The upload stalled. Try again."), HTTPStatus.REQUEST_TIMEOUT) from None
