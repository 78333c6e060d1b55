"""Routes that watch the table and give it orders."""

import asyncio
from dataclasses import asdict, replace
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from partytable.remote.access import Keys, Role
from partytable.remote.fields import Refusal
from partytable.remote.live import Live
from partytable.remote.snapshot import about, everyone
from partytable.remote.wire import JSON, answer, body
from partytable.table.inputs.naming import PERSONAL
from partytable.table.messages import Browse, Change, ClaimSeat, ConfirmHost, DropClaim, Select
from partytable.table.network import WifiRequest
from partytable.table.settings import OWN_LANGUAGE
from partytable.text import Text
from partytable.text.coverage import font_advice

GUESTS_OWN = (*PERSONAL, OWN_LANGUAGE.name)


class TableRoutes:
    def __init__(self, live: Live, role: Role, keys: Keys) -> None:
        self._live, self._keys = live, keys
        self._role: Role = role

    def routes(self) -> list[Route]:
        own = (self.browse, self.wifi) if self._role == "host" else (self.host,)
        orders = (self.select, self.change, self.claim, self.release, *own)
        return [
            Route("/about", self.about),
            Route("/state", self.state),
            *([Route("/people", self.people)] if self._role == "host" else []),
            *(Route(f"/{order.__name__}", order, methods=["POST"]) for order in orders),
        ]

    async def about(self, request: Request) -> Response:
        return answer(about(self._role, request.scope["wording"]()))

    async def people(self, request: Request) -> Response:
        return answer(everyone(self._live.view))

    async def state(self, request: Request) -> Response:
        """A page starts here, since a browser does not say why a socket was refused."""
        return Response(self._live.state(self._role, request.scope["phone"]), media_type=JSON)

    async def select(self, request: Request) -> Response:
        order = await body(request, Select)
        as_host = self._role == "host" and order.path[:1] != ("private",)
        await self._live.order(replace(order, sender="host" if as_host else self._seat(request)))
        return answer({})

    async def browse(self, request: Request) -> Response:
        reply = await self._live.order(await body(request, Browse))
        return answer(reply.menu and asdict(reply.menu))

    async def change(self, request: Request) -> Response:
        order = await body(request, Change)
        if self._role == "guest":
            seat = self._seat(request)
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
        claim = await body(request, ClaimSeat)
        await self._live.order(replace(claim, phone=_phone(request)))
        advice = await asyncio.to_thread(font_advice, [claim.name])
        return answer({"advice": advice} if advice else {})

    async def release(self, request: Request) -> Response:
        await body(request, dict)
        await self._live.order(DropClaim(_phone(request)))
        return answer({})

    async def host(self, request: Request) -> Response:
        """The only way from the TV's code to the host's key."""
        await self._live.order(await body(request, ConfirmHost))
        return answer({"key": self._keys.host})

    def _seat(self, request: Request) -> int | None:
        return self._live.seat_of(request.scope["phone"])


def _phone(request: Request) -> str:
    phone: str = request.scope["phone"]
    if not phone:
        raise Refusal(
            Text("This phone has no ticket. Load the page again."), HTTPStatus.BAD_REQUEST
        )
    return phone
