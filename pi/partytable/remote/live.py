"""The table as the server's thread knows it: the newest view, and whose phone has which seat."""

import asyncio
import hashlib
import json
import secrets
from collections.abc import Callable
from contextlib import suppress

from partytable.remote.access import Role, TableAccess, same
from partytable.remote.fields import Refusal
from partytable.remote.snapshot import language, snapshot
from partytable.table.messages import ClaimSeat, DropClaim, Order, Reply
from partytable.table.saved.snapshot import Json
from partytable.table.views.view import View
from partytable.text import languages
from partytable.text.values import Wording


class Live:
    def __init__(self, table: TableAccess) -> None:
        self._table = table
        self._loop = asyncio.get_running_loop()
        self._tickets: dict[int, str] = {}
        self._claims: dict[str, ClaimSeat] = {}
        """Those that wait for a pad, by the ticket that is to get the seat."""
        self._changed = asyncio.Event()
        table.watchers.append(self._watch)
        self.view = table.view()
        self._people_edition = secrets.token_hex(4)
        """By chance, since a phone can outlast this server."""

    def close(self) -> None:
        self._table.watchers.remove(self._watch)

    def _watch(self, view: View) -> None:
        self._call_soon(lambda: self._update(view))

    def _call_soon(self, call: Callable[[], object]) -> None:
        """All that the table's thread ever does for a phone."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(call)

    def _update(self, view: View) -> None:
        if view.people is not self.view.people:
            self._people_edition = secrets.token_hex(4)
        self.view = view
        # Whoever sits down there next does not inherit the last guest's phone.
        guests = {seat.number for seat in view.seats if not seat.bot}
        self._tickets = {seat: ticket for seat, ticket in self._tickets.items() if seat in guests}
        self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def seat_of(self, ticket: str) -> int | None:
        return next((seat for seat, held in self._tickets.items() if same(ticket, held)), None)

    def wording(self, ticket: str) -> Wording:
        return languages.wording(language(self.view, self.seat_of(ticket)))

    def snapshot(self, role: Role, ticket: str) -> Json:
        state = {**snapshot(self.view, role, self.seat_of(ticket)), "claim": None}
        if role == "host":
            state["people_edition"] = self._people_edition
        if claim := self._claims.get(ticket):
            state["claim"] = {"seat": claim.seat, "hold": claim.hold}
        return {**state, "version": hashlib.sha256(json.dumps(state).encode()).hexdigest()[:16]}

    async def wait_for_change(self, role: Role, ticket: str, version: str) -> None:
        """Nothing queues up: a slow phone skips to the newest snapshot."""
        while self.snapshot(role, ticket)["version"] == version:
            await self._changed.wait()

    async def order(self, order: Order) -> Reply:
        future, done = self._table.order(order), asyncio.Event()
        # Not wrap_future: a request that ends early must not cancel the table's own future.
        future.add_done_callback(lambda _: self._call_soon(done.set))
        await done.wait()
        reply = future.result()
        if reply.refusal:
            raise Refusal(reply.refusal)
        return reply

    async def claim(self, ticket: str, seat: int) -> None:
        """Binds a seat once its pad is pressed. The phone that had it loses it."""
        taken = self._tickets.get(seat, ticket) != ticket
        claim = self._claims[ticket] = ClaimSeat(seat, taken, ticket)
        self._notify()
        try:
            await self.order(claim)
            self._unbind(ticket)
            self._tickets[seat] = ticket
        finally:
            if self._claims.get(ticket) is claim:
                del self._claims[ticket]
            self._notify()

    async def release(self, ticket: str) -> None:
        """Gives up this phone's seat, or its claim to one."""
        await self.order(DropClaim(ticket))
        self._unbind(ticket)
        self._notify()

    def _unbind(self, ticket: str) -> None:
        self._tickets = {seat: held for seat, held in self._tickets.items() if held != ticket}
