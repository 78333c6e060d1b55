"""Routes that watch the table and give it orders. None of them can press a pad."""

import asyncio
from dataclasses import asdict, replace
from http import HTTPStatus
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from partytable.remote import limits
from partytable.remote.access import Keys, Role
from partytable.remote.fields import Refusal
from partytable.remote.live import Live
from partytable.remote.snapshot import about, everyone
from partytable.remote.wire import answer, body
from partytable.table.inputs.naming import PERSONAL
from partytable.table.messages import Browse, Change, ConfirmHost, Select
from partytable.table.network import WifiRequest
from partytable.table.settings import OWN_LANGUAGE
from partytable.text import Text
from partytable.text.coverage import font_advice

GUESTS_OWN = (*PERSONAL, OWN_LANGUAGE.name)


class ClaimRequest(Struct):
    seat: int
    ticket: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    """The phone makes it, so it gets the seat even if it reloads before the pad is pressed."""


class TableRoutes:
    def __init__(self, live: Live, role: Role, keys: Keys) -> None:
        self._live, self._keys = live, keys
        self._role: Role = role

    def routes(self) -> list[Route]:
        hosts, guests = (self.browse, self.wifi), (self.claim, self.release, self.host)
        orders = (self.select, self.change, *(hosts if self._role == "host" else guests))
        return [
            Route("/about", self.about),
            Route("/state", self.state),
            *([Route("/people", self.people)] if self._role == "host" else []),
            *(Route(f"/{order.__name__}", order, methods=["POST"]) for order in orders),
        ]

    async def about(self, request: Request) -> Response:
        return answer(about(self._role, self._live.wording(_ticket(request))))

    async def people(self, request: Request) -> Response:
        return answer(everyone(self._live.view))

    async def state(self, request: Request) -> Response:
        """Answers once the table looks different from the version ``seen``."""
        ticket, seen = _ticket(request), request.query_params.get("seen", "")
        waits = (self._live.wait_for_change(self._role, ticket, seen), _hung_up(request))
        tasks = [asyncio.create_task(wait) for wait in waits]
        try:
            await asyncio.wait(
                tasks, timeout=limits.LONGEST_POLL, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            for task in tasks:
                task.cancel()
        return answer(self._live.snapshot(self._role, ticket))

    async def select(self, request: Request) -> Response:
        order = await body(request, Select)
        seat = self._live.seat_of(_ticket(request))
        await self._live.order(replace(order, sender="host" if self._role == "host" else seat))
        return answer({})

    async def browse(self, request: Request) -> Response:
        reply = await self._live.order(await body(request, Browse))
        return answer(reply.menu and asdict(reply.menu))

    async def change(self, request: Request) -> Response:
        order = await body(request, Change)
        if self._role == "guest":
            seat = self._live.seat_of(_ticket(request))
            if (
                seat is None
                or (order.seat, order.person) != (seat, None)
                or order.name not in GUESTS_OWN
            ):
                raise Refusal(Text("This phone can only name its own seat."), HTTPStatus.FORBIDDEN)
        await self._live.order(order)
        drawn = [str(order.value)] if order.name in ("name", "rename") else []
        advice = await asyncio.to_thread(font_advice, drawn)
        return answer({"advice": advice} if advice else {})

    async def wifi(self, request: Request) -> Response:
        """Answers at once, because the phone may be about to lose the network that it asked on."""
        await self._live.order(await body(request, WifiRequest))
        return answer({})

    async def claim(self, request: Request) -> Response:
        claim = await body(request, ClaimRequest)
        await self._live.claim(claim.ticket, claim.seat)
        return answer({})

    async def release(self, request: Request) -> Response:
        await body(request, dict)
        await self._live.release(_ticket(request))
        return answer({})

    async def host(self, request: Request) -> Response:
        """The only way from the TV's code to the host's key."""
        await self._live.order(await body(request, ConfirmHost))
        return answer({"key": self._keys.host})


def _ticket(request: Request) -> str:
    return request.headers.get("seat-ticket", "")


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
