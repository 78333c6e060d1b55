"""The table as the server's thread knows it: the newest view, and what each lamp shows."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING

from partytable.devices.lamps import LampShow
from partytable.remote.access import Role, TableAccess
from partytable.remote.fields import Refusal
from partytable.remote.snapshot import language, snapshot
from partytable.signals.events import SECOND
from partytable.signals.phones import RollCall
from partytable.table.messages import Order, Output, Reply
from partytable.table.views.cues import Cue
from partytable.table.views.view import View
from partytable.text import Text, languages
from partytable.text.values import Wording

if TYPE_CHECKING:
    from partytable.remote.sockets import PhoneSocket


class Live:
    def __init__(self, table: TableAccess) -> None:
        self.table = table
        self._loop = asyncio.get_running_loop()
        self.links: dict[str, PhoneSocket] = {}
        """The open sockets, by phone."""
        self.lit: frozenset[int] = frozenset()
        self._lamps = LampShow()
        self._lamp_timer: asyncio.TimerHandle | None = None
        self._states: dict[object, str] = {}
        """Of this view. The phones of one seat are told the same, so it is worded once."""
        self._people_edition = secrets.token_hex(4)
        """By chance, since a phone can outlast this server."""
        table.watchers.append(self._watch)
        table.listeners.append(self._listen)
        self.view = table.view()
        self._light()

    def close(self) -> None:
        self.table.watchers.remove(self._watch)
        self.table.listeners.remove(self._listen)

    def _watch(self, view: View) -> None:
        self._call_soon(lambda: self._update(view))

    def _listen(self, *outputs: Output) -> None:
        if news := [output for output in outputs if isinstance(output, Cue | RollCall)]:
            self._call_soon(lambda: self._hear(news))

    def _call_soon(self, call: Callable[[], object]) -> None:
        """All that the table's thread ever does for a phone."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(call)

    def _update(self, view: View) -> None:
        if view.people is not self.view.people:
            self._people_edition = secrets.token_hex(4)
        self.view = view
        self._states.clear()
        self._light()

    def _hear(self, news: list[Cue | RollCall]) -> None:
        for each in news:
            if isinstance(each, Cue):
                self._lamps.cue(each)
                self._light()
            else:
                for phone in self.links.keys() & each.phones:
                    self.links[phone].want(each.t)

    def _light(self) -> None:
        now = time.monotonic_ns()
        self.lit = self._lamps.lit(self.view, now)
        if self._lamp_timer:
            self._lamp_timer.cancel()
        if due := self._lamps.deadline(now):
            self._lamp_timer = self._loop.call_later((due - now) / SECOND, self._light)
        for link in self.links.values():
            link.news.set()

    def seat_of(self, phone: str) -> int | None:
        return self.view.phones.seats.get(phone)

    def wording(self, phone: str) -> Wording:
        return languages.wording(language(self.view, self.seat_of(phone)))

    def worded(self, value: object, phone: str) -> str:
        """As JSON, with every Text in the phone's language."""
        return json.dumps(_worded(value, self.wording(phone)))

    def state(self, role: Role, phone: str) -> str:
        """All that this phone is told, as JSON in its language."""
        phones = self.view.phones
        seat, claim, lags = self.seat_of(phone), phones.claims.get(phone), phone in phones.lagging
        if (key := (role, seat, claim, lags)) not in self._states:
            state = {**snapshot(self.view, role, seat), "lagging": lags}
            state["claim"] = claim and {"seat": claim[0], "hold": claim[1]}
            if role == "host":
                state["people_edition"] = self._people_edition
            self._states[key] = self.worded(state, phone)
        return self._states[key]

    async def order(self, order: Order) -> Reply:
        future, done = self.table.order(order), asyncio.Event()
        # Not wrap_future: a request that ends early must not cancel the table's own future.
        future.add_done_callback(lambda _: self._call_soon(done.set))
        await done.wait()
        reply = future.result()
        if reply.refusal:
            raise Refusal(reply.refusal, HTTPStatus.CONFLICT)
        return reply


def _worded(value: object, wording: Wording) -> object:
    if isinstance(value, Text):
        return wording(value)
    if isinstance(value, Mapping):
        return {_worded(key, wording): _worded(each, wording) for key, each in value.items()}
    return [_worded(each, wording) for each in value] if isinstance(value, list | tuple) else value
