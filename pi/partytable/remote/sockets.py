"""Each phone's WebSocket. Its presses come in, and the table's state, its lamp and pings go out.

A phone sends ``["down", ms]``, ``["up", ms]`` and, for each ping, ``["now", ms]``, by its own
clock. It names no seat, so it can press none but its own.
"""

import asyncio
import time
from contextlib import suppress
from typing import Annotated

import msgspec
from starlette.status import WS_1001_GOING_AWAY, WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from partytable.remote import limits
from partytable.remote.access import Role, phone_id
from partytable.remote.live import Live
from partytable.signals.events import MS, SECOND
from partytable.signals.phones import PhoneLine, Report, RollCall

REPLACED = 4000
"""The code that closes a socket when the same phone opens another, as in a second tab."""
PING, LIT, DARK = '"ping"', '"lit"', '"dark"'
_MESSAGE = msgspec.json.Decoder(tuple[Report, Annotated[float, msgspec.Meta(ge=-1e13, le=1e13)]])


class Sockets:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._links: dict[str, _Link] = {}

    async def serve(self, role: Role, socket: WebSocket) -> None:
        phone = phone_id(socket.query_params.get("ticket", ""))
        others = sum(link.role == role and its != phone for its, link in self._links.items())
        if not phone or others >= limits.SOCKETS:
            await socket.close()
            return
        if older := self._links.get(phone):
            older.end(REPLACED)
        link = self._links[phone] = _Link(self._live, role, phone)
        try:
            with suppress(WebSocketDisconnect):
                await link.run(socket)
        finally:
            link.end(WS_1001_GOING_AWAY)
            if self._links.get(phone) is link:
                del self._links[phone]


class _Link:
    def __init__(self, live: Live, role: Role, phone: str) -> None:
        self.role: Role = role
        self._live, self._phone = live, phone
        self._line = PhoneLine(phone, time.monotonic_ns())
        self._loop = asyncio.get_running_loop()
        self._ended: asyncio.Future[int] = self._loop.create_future()
        self._timer: asyncio.TimerHandle | None = None
        self._news = asyncio.Event()
        self._ping_is_due = False

    async def run(self, socket: WebSocket) -> None:
        await socket.accept()
        self._live.followers.add(self._follow)
        tasks = [asyncio.create_task(work(socket)) for work in (self._read, self._write)]
        try:
            self._poll()
            ends: list[asyncio.Future[None] | asyncio.Future[int]] = [self._ended, *tasks]
            for done in (await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED))[0]:
                done.result()
        finally:
            self._live.followers.discard(self._follow)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if self._ended.done():
            with suppress(TimeoutError, RuntimeError):  # it is asleep, or has closed as well
                await asyncio.wait_for(socket.close(self._ended.result()), 1)

    def end(self, code: int) -> None:
        """The table hears of it at once, so before it hears of a socket that takes its place."""
        if not self._ended.done():
            self._ended.set_result(code)
            self._line.close(time.monotonic_ns())
            self._poll()

    def _follow(self, roll_call: RollCall | None) -> None:
        if roll_call is None:
            self._news.set()
        elif self._phone in roll_call.phones:
            self._line.want(roll_call.t)
            self._poll()

    def _poll(self) -> None:
        now = time.monotonic_ns()
        signals, ping = self._line.poll(now)
        for signal in signals:
            self._live.put(signal)
        if ping:
            self._ping_is_due = True
            self._news.set()
        if self._timer:
            self._timer.cancel()
        if self._line.state == "gone":
            self.end(WS_1001_GOING_AWAY)
        else:
            self._timer = self._loop.call_later((self._line.deadline - now) / SECOND, self._poll)

    async def _read(self, socket: WebSocket) -> None:
        window_ends, count = 0, 0
        while (message := await socket.receive())["type"] == "websocket.receive":
            now = time.monotonic_ns()
            if now >= window_ends:
                window_ends, count = now + round(limits.WINDOW * SECOND), 0
            count += 1
            try:
                report, reading = _MESSAGE.decode(message.get("text") or "")
            except msgspec.DecodeError:
                self.end(WS_1008_POLICY_VIOLATION)
            if count > limits.MESSAGES_PER_WINDOW:
                self.end(WS_1008_POLICY_VIOLATION)
            if self._ended.done():
                return
            self._line.hear(report, round(reading * MS), now)
            self._poll()

    async def _write(self, socket: WebSocket) -> None:
        """Nothing queues up: a slow phone skips to the newest state."""
        live, lamp, state = self._live, "", ""
        while True:
            await self._news.wait()
            self._news.clear()
            if self._ping_is_due:
                self._ping_is_due = False
                await socket.send_text(PING)
            if lamp != (lamp := LIT if live.seat_of(self._phone) in live.lit else DARK):
                await socket.send_text(lamp)
            if state != (state := live.state(self.role, self._phone)):
                await socket.send_text(state)
