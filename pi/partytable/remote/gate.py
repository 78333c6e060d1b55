"""Every request passes here first: for its key, its site and its share of the box's time."""

import asyncio
import socket
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import quote, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from partytable.remote import limits, site, sockets
from partytable.remote.access import Keys, phone_id
from partytable.remote.calls import Caller
from partytable.remote.fields import Refusal
from partytable.remote.job_runner import JobRunner
from partytable.remote.live import Live
from partytable.remote.transfers import Transfers
from partytable.text import Text

NO_KEY = Text("This address does not open the table any more. Scan the code on the TV.")
TOO_MANY = Text("Too many requests. Wait a moment.")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; media-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


class Gate:
    def __init__(self, live: Live, keys: Keys, name: str, scratch: Path) -> None:
        """``name`` is what the server was told to listen on."""
        self._keys = keys
        self._caller = partial(Caller, live, keys, Transfers(scratch), JobRunner(live.table.home))
        self._routers = {"host": site.router("host"), "guest": site.router("guest")}
        box = socket.gethostname().lower()
        self._names = {name.lower(), "localhost", box, f"{box.partition('.')[0]}.local"}
        self._requests = limits.RateCounter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(asyncio.CancelledError, ClientDisconnect):  # the server or the phone has gone
            if scope["type"] == "http":
                await self._answer(scope, receive, send)
                return
            link = WebSocket(scope, receive, send)
            if self._admit(scope) in self._routers.values() and scope["path"] == "/socket":
                await sockets.serve(scope["caller"].live, scope["caller"].role, link)
            else:
                await link.close()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        begun = False

        async def send_with_headers(message: Message) -> None:
            nonlocal begun
            if message["type"] == "http.response.start":
                begun = True
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("cache-control", "no-store")
            await send(message)

        try:
            async with asyncio.timeout(limits.LONGEST_REQUEST):
                await self._admit(scope)(scope, receive, send_with_headers)
        except (Refusal, HTTPException, OSError) as error:
            if not begun:
                await _explained(scope["caller"], error)(scope, receive, send_with_headers)

    def _admit(self, scope: Scope) -> ASGIApp:
        """The key's routes, or else the answer that turns the request away."""
        head = len(scope["raw_path"]) + len(scope["query_string"])
        head += sum(len(name) + len(value) + len(": \r\n") for name, value in scope["headers"])
        key, slash, rest = scope["path"].removeprefix("/").partition("/")
        # From here on nothing sees the key, so nothing can log it.
        scope.update(path=f"/{rest}", raw_path=f"/{quote(rest)}".encode())
        role, headers = self._keys.role(key), Headers(scope=scope)
        phone = phone_id(headers.get("seat-ticket", ""))
        caller = scope["caller"] = self._caller(role or "guest", phone)
        address = (scope["client"] or ("",))[0]
        if self._requests.count((address, role)) > limits.REQUESTS_PER_WINDOW:
            return caller.refuse(TOO_MANY, HTTPStatus.TOO_MANY_REQUESTS)
        if head > limits.HEADER_BYTES:  # h11 only measures a head that comes in pieces
            return caller.refuse(Text("The request’s head is too long."), HTTPStatus.BAD_REQUEST)
        if role is None:
            return PlainTextResponse(caller.live.wording(phone)(NO_KEY), HTTPStatus.FORBIDDEN)
        if not self._from_our_page(headers):
            return caller.refuse(Text("Another site cannot use the table."), HTTPStatus.FORBIDDEN)
        return self._routers[role] if slash else RedirectResponse(f"/{key}/")

    def _from_our_page(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return False
        # Another site can point a name of its own at this box, but it cannot own a bare address.
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ip_address(name) is not None
        return False


def _explained(caller: Caller, error: Refusal | HTTPException | OSError) -> Response:
    if isinstance(error, HTTPException):  # there is no such file
        return PlainTextResponse(error.detail, error.status_code)
    if isinstance(error, TimeoutError):
        return caller.refuse(Text("The table stopped waiting."), HTTPStatus.SERVICE_UNAVAILABLE)
    refusal = Refusal.of(error)
    return caller.refuse(refusal.reason, refusal.status)
