"""Every request passes here first: for its key, its site and its share of the box's time."""

import asyncio
import socket
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from partytable.remote import limits
from partytable.remote.access import Keys, Role, phone_id
from partytable.remote.fields import Refusal
from partytable.remote.wire import refused
from partytable.text import Text
from partytable.text.values import Wording

NO_KEY = Text("This address does not open the table any more. Scan the code on the TV.")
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
    def __init__(
        self, keys: Keys, apps: Mapping[Role, ASGIApp], name: str, wording: Callable[[str], Wording]
    ) -> None:
        """``name`` is what the server was told to listen on. ``wording`` takes a phone's id."""
        self._keys, self._apps, self._wording = keys, apps, wording
        box = socket.gethostname().lower()
        self._names = {name.lower(), "localhost", box, f"{box.partition('.')[0]}.local"}
        self._requests: Counter[tuple[str, Role | None]] = Counter()
        self._window_ends = 0.0
        self._timeout = limits.LONGEST_REQUEST
        self._deadlines: set[asyncio.Timeout] = set()

    def close(self) -> None:
        """Ends every request that is under way, and any that still slips in."""
        self._timeout = 0.0
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            app = self._admit(scope)
            admitted = app in self._apps.values() and scope["path"] == "/socket"
            await (app if admitted else WebSocketClose())(scope, receive, send)
            return
        begun = False

        async def send_with_headers(message: Message) -> None:
            nonlocal begun
            if message["type"] == "http.response.start":
                begun = True
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("cache-control", "no-store")
            await send(message)

        deadline = asyncio.timeout(self._timeout)
        try:
            async with deadline:
                self._deadlines.add(deadline)
                await self._admit(scope)(scope, receive, send_with_headers)
        except TimeoutError:
            if not begun:
                gave_up = Refusal(
                    Text("The table stopped waiting."), HTTPStatus.SERVICE_UNAVAILABLE
                )
                await refused(gave_up)(scope, receive, send_with_headers)
        finally:
            self._deadlines.discard(deadline)

    def _admit(self, scope: Scope) -> ASGIApp:
        head = len(scope["raw_path"]) + len(scope["query_string"])
        head += sum(len(name) + len(value) + len(": \r\n") for name, value in scope["headers"])
        scope["phone"] = phone_id(Headers(scope=scope).get("seat-ticket", ""))
        scope["wording"] = partial(self._wording, scope["phone"])
        key, slash, rest = scope["path"].removeprefix("/").partition("/")
        # From here on nothing sees the key, so nothing can log it.
        scope.update(path=f"/{rest}", raw_path=f"/{quote(rest)}".encode())
        role = self._keys.role(key)
        if self._too_many((scope["client"] or ("",))[0], role):
            busy = Refusal(Text("Too many requests. Wait a moment."), HTTPStatus.TOO_MANY_REQUESTS)
            return refused(busy)
        if head > limits.HEADER_BYTES:  # h11 only measures a head that comes in pieces
            return refused(Refusal(Text("The request’s head is too long."), HTTPStatus.BAD_REQUEST))
        if role is None:
            return PlainTextResponse(scope["wording"]()(NO_KEY), HTTPStatus.FORBIDDEN)
        if not self._from_our_page(Headers(scope=scope)):
            return refused(
                Refusal(Text("Another site cannot use the table."), HTTPStatus.FORBIDDEN)
            )
        if not slash:
            return RedirectResponse(f"/{key}/")
        return self._apps[role]

    def _too_many(self, phone: str, role: Role | None) -> bool:
        if (now := time.monotonic()) >= self._window_ends:
            self._requests.clear()
            self._window_ends = now + limits.WINDOW
        self._requests[phone, role] += 1
        return self._requests[phone, role] > limits.REQUESTS_PER_WINDOW

    def _from_our_page(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return False
        # Another site can point a name of its own at this box, but it cannot own a bare address.
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ip_address(name) is not None
        return False
