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
from partytable.signals.phones import PhoneLine, Report

REPLACED = 4000
"""The code that closes a socket when the same phone opens another, as in a second tab."""
PING, LIT, DARK = '"ping"', '"lit"', '"dark"'
_MESSAGE = msgspec.json.Decoder(tuple[Report, Annotated[float, msgspec.Meta(ge=-1e13, le=1e13)]])


async def serve(live: Live, role: Role, socket: WebSocket) -> None:
    phone = phone_id(socket.query_params.get("ticket", ""))
    others = sum(link.role == role and its != phone for its, link in live.links.items())
    if not phone or others >= limits.SOCKETS:
        await socket.close()
        return
    if older := live.links.get(phone):
        older.end(REPLACED)
    link = live.links[phone] = PhoneSocket(live, role, phone)
    try:
        await link.run(socket)
    finally:
        link.end(WS_1001_GOING_AWAY)


class PhoneSocket:
    def __init__(self, live: Live, role: Role, phone: str) -> None:
        self.role: Role = role
        self.news = asyncio.Event()
        """Set when there may be something to send."""
        self._live, self._phone = live, phone
        self._line = PhoneLine(phone, time.monotonic_ns())
        self._loop = asyncio.get_running_loop()
        self._ended: asyncio.Future[int] = self._loop.create_future()
        self._timer: asyncio.TimerHandle | None = None
        self._ping_is_due = False

    async def run(self, socket: WebSocket) -> None:
        await socket.accept()
        self._poll()
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work(socket)) for work in (self._read, self._write)]
            await asyncio.wait([self._ended])  # unlike a plain await, this never cancels it
            for task in tasks:
                task.cancel()
        # The phone may be asleep, or have closed as well.
        with suppress(TimeoutError, RuntimeError, WebSocketDisconnect):
            await asyncio.wait_for(socket.close(self._ended.result()), 1)

    def end(self, code: int) -> None:
        """The table hears of it at once, so before it hears of a socket that takes its place."""
        if not self._ended.done():
            self._ended.set_result(code)
            del self._live.links[self._phone]
            self._line.close(time.monotonic_ns())
            self._poll()

    def want(self, t: int) -> None:
        """The table waits to hear all that this phone did up to then."""
        self._line.want(t)
        self._poll()

    def _poll(self) -> None:
        now = time.monotonic_ns()
        signals, ping = self._line.poll(now)
        for signal in signals:
            self._live.table.put(signal)
        if ping:
            self._ping_is_due = True
            self.news.set()
        if self._timer:
            self._timer.cancel()
        if self._line.state == "gone":
            self.end(WS_1001_GOING_AWAY)
        else:
            self._timer = self._loop.call_later((self._line.deadline - now) / SECOND, self._poll)

    async def _read(self, socket: WebSocket) -> None:
        messages = limits.RateCounter()
        while (message := await socket.receive())["type"] == "websocket.receive":
            now = time.monotonic_ns()
            try:
                report, reading = _MESSAGE.decode(message.get("text") or "")
            except msgspec.DecodeError:
                self.end(WS_1008_POLICY_VIOLATION)
            if messages.count() > limits.MESSAGES_PER_WINDOW:
                self.end(WS_1008_POLICY_VIOLATION)
            if self._ended.done():
                return
            self._line.hear(report, round(reading * MS), now)
            self._poll()
        self.end(WS_1001_GOING_AWAY)

    async def _write(self, socket: WebSocket) -> None:
        """Nothing queues up: a slow phone skips to the newest state."""
        live, lamp, state = self._live, "", ""
        with suppress(WebSocketDisconnect):
            while await self.news.wait():
                self.news.clear()
                if self._ping_is_due:
                    self._ping_is_due = False
                    await socket.send_text(PING)
                if lamp != (lamp := LIT if live.seat_of(self._phone) in live.lit else DARK):
                    await socket.send_text(lamp)
                if state != (state := live.state(self.role, self._phone)):
                    await socket.send_text(state)
