"""Routes that watch the table and give it orders. None of them can press a pad."""

import asyncio
import re
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from partytable.remote import limits
from partytable.remote.fields import Refusal, unusable_field
from partytable.remote.keys import Keys, Role
from partytable.remote.live import Live
from partytable.remote.snapshot import about
from partytable.remote.wire import answer, body, fields_in
from partytable.table.inputs.naming import PERSONAL
from partytable.table.inputs.orders import STALE
from partytable.table.messages import (
    Change,
    ConfirmHost,
    Correct,
    EndSeason,
    Forget,
    Steer,
    Tell,
    Verdict,
)
from partytable.table.settings import OWN_LANGUAGE
from partytable.text import Text
from partytable.text.coverage import font_advice

GUESTS_OWN = (*PERSONAL, OWN_LANGUAGE.name)


class TableRoutes:
    def __init__(self, live: Live, role: Role, keys: Keys) -> None:
        self._live, self._keys = live, keys
        self._role: Role = role

    def routes(self) -> list[Route]:
        hosts = self.steer, self.tell, self.correct, self.crown, self.forget
        guests = self.claim, self.release, self.host
        orders = (self.judge, self.change, *(hosts if self._role == "host" else guests))
        return [
            Route("/about", self.about),
            Route("/state", self.state),
            *(Route(f"/{order.__name__}", order, methods=["POST"]) for order in orders),
        ]

    async def about(self, request: Request) -> Response:
        return answer(about(self._role, self._live.wording(_ticket(request))))

    async def state(self, request: Request) -> Response:
        """Answers once the table looks different from the version ``seen``."""
        ticket, seen = _ticket(request), request.query_params.get("seen", "")
        waits = (self._live.differs(self._role, ticket, seen), _hung_up(request))
        tasks = [asyncio.create_task(wait) for wait in waits]
        try:
            await asyncio.wait(
                tasks, timeout=limits.LONGEST_POLL, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            for task in tasks:
                task.cancel()
        return answer(self._live.told(self._role, ticket))

    async def judge(self, request: Request) -> Response:
        fields = await fields_in(request)
        order = Verdict(fields.get("state", int), fields.get("right", bool))
        if self._role == "guest":
            # The table checks the state again, so the judge found here is the judge there.
            view = self._live.view
            if order.state != view.state:
                raise Refusal(STALE)
            if not view.secret or view.secret.judge != self._live.seat_of(_ticket(request)):
                raise Refusal(Text("Only the reader judges this answer."), HTTPStatus.FORBIDDEN)
        await self._live.order(order)
        return answer({})

    async def change(self, request: Request) -> Response:
        fields = await fields_in(request)
        was, value = fields.sent.get("was"), fields.sent.get("value")
        whose = fields.optional("seat", int), fields.optional("person", str)
        order = Change(fields.get("name", str), was, value, *whose)
        if self._role == "guest":
            seat = self._live.seat_of(_ticket(request))
            if seat is None or whose != (seat, None) or order.name not in GUESTS_OWN:
                raise Refusal(Text("This phone can only name its own seat."), HTTPStatus.FORBIDDEN)
        await self._live.order(order)
        drawn = [str(value)] if order.name in ("name", "rename") else []
        advice = await asyncio.to_thread(font_advice, drawn)
        return answer({"advice": advice} if advice else {})

    async def correct(self, request: Request) -> Response:
        fields = await fields_in(request)
        moves, seat = fields.get("moves", int), fields.get("seat", int)
        await self._live.order(Correct(moves, seat, fields.get("key", str)))
        return answer({})

    async def tell(self, request: Request) -> Response:
        fields = await fields_in(request)
        await self._live.order(Tell(fields.get("state", int), fields.get("key", str)))
        return answer({})

    async def crown(self, request: Request) -> Response:
        fields = await fields_in(request)
        await self._live.order(EndSeason(fields.get("games", int)))
        return answer({})

    async def forget(self, request: Request) -> Response:
        fields = await fields_in(request)
        await self._live.order(Forget(fields.get("person", str), fields.optional("heir", str)))
        return answer({})

    async def steer(self, request: Request) -> Response:
        fields = await fields_in(request)
        state = fields.get("state", int)
        await self._live.order(Steer(state, fields.one_of("move", ("pause", "resume", "undo"))))
        return answer({})

    async def claim(self, request: Request) -> Response:
        fields = await fields_in(request)
        seat, ticket = fields.optional("seat", int), fields.optional("ticket", str)
        if ticket and not re.fullmatch("[0-9a-f]{32}", ticket):
            raise unusable_field("ticket")
        return answer(await self._live.claim(_ticket(request), seat, ticket))

    async def release(self, request: Request) -> Response:
        await fields_in(request)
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
