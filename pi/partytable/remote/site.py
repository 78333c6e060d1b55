"""The routes that watch the table and give it orders, and which key opens which route."""

import asyncio
import re
from dataclasses import asdict
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from partytable import plugins
from partytable.decks.card import MEDIA_TYPES
from partytable.remote import snapshot, store_routes
from partytable.remote.access import Role
from partytable.remote.calls import JSON, Caller, get, post
from partytable.remote.fields import Refusal
from partytable.store.database import read_media
from partytable.table.inputs.naming import PERSONAL
from partytable.table.messages import Browse, Change, ClaimSeat, ConfirmHost, DropClaim, Select
from partytable.table.network import WifiRequest
from partytable.table.saved.snapshot import Json
from partytable.table.settings import OWN_LANGUAGE
from partytable.text import Text
from partytable.text.coverage import font_advice

PACKAGE = Path(__file__).parent.parent
FOLDERS = {"page": "remote/page", "art": "show/art", "fonts": "fonts"}
A_DAY = "private, max-age=86400"
GUESTS_OWN = (*PERSONAL, OWN_LANGUAGE.name)


def router(role: Role) -> Router:
    """The guests' key leads to one that lacks the host's routes."""
    routes: list[BaseRoute] = [
        get("/", page),
        get("/about", about),
        get("/state", state),
        Route("/media/{id}", media),
        post("/select", select),
        post("/change", change),
        post("/claim", claim),
        post("/release", release),
    ]
    if role == "host":
        routes += [get("/people", people), post("/browse", browse), post("/wifi", wifi)]
        routes += store_routes.ROUTES
    else:
        routes.append(post("/host", host))
    games = (game.assets for game in plugins.installed().values() if game.assets)
    more = {"art": [(name, "art") for name in games if (files(name) / "art").is_dir()]}
    for name, folder in FOLDERS.items():
        found = LastingFiles(directory=PACKAGE / folder, packages=[*more.get(name, ())])
        routes.append(Mount(f"/{name}", found))
    return Router(routes, redirect_slashes=False)  # such a redirect would lose the key


class LastingFiles(StaticFiles):
    """The guests' address outlasts an upgrade, so a phone asks whether its copy still holds."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        is_code = path.endswith((".js", ".css"))
        response.headers["cache-control"] = "private, no-cache" if is_code else A_DAY
        return response


async def page(caller: Caller) -> Response:
    return FileResponse(PACKAGE / FOLDERS["page"] / "index.html")


async def about(caller: Caller) -> Json:
    return snapshot.about(caller.role, caller.live.wording(caller.phone))


async def people(caller: Caller) -> Json:
    return snapshot.everyone(caller.live.view)


async def state(caller: Caller) -> Response:
    """A page starts here, since a browser does not say why a socket was refused."""
    return Response(caller.live.state(caller.role, caller.phone), media_type=JSON)


async def media(request: Request) -> Response:
    """An id is a hash that cannot be guessed, so a guest gets only what the table has shown."""
    media_id, home = request.path_params["id"], request.scope["caller"].live.table.home
    media_type = MEDIA_TYPES.get(media_id.rpartition(".")[2])
    data = await asyncio.to_thread(read_media, home, media_id) if media_type else None
    if not data:
        return Response(status_code=HTTPStatus.NOT_FOUND)
    headers = {"cache-control": A_DAY, "accept-ranges": "bytes"}
    # Safari plays no sound from a server that cannot send a part of it.
    part = re.fullmatch(r"bytes=([0-9]{1,12})-([0-9]{0,12})", request.headers.get("range", ""))
    if not part:
        return Response(data, HTTPStatus.OK, headers, media_type)
    first, last = int(part[1]), min(int(part[2] or len(data)), len(data) - 1)
    if first > last:
        return Response(status_code=HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE)
    headers["content-range"] = f"bytes {first}-{last}/{len(data)}"
    return Response(data[first : last + 1], HTTPStatus.PARTIAL_CONTENT, headers, media_type)


async def select(caller: Caller, body: Select) -> None:
    as_host = caller.role == "host" and body.path[:1] != ("private",)
    await caller.live.order(replace(body, sender="host" if as_host else caller.seat))


async def browse(caller: Caller, body: Browse) -> Response:
    reply = await caller.live.order(body)
    return caller.answer(reply.menu and asdict(reply.menu))


async def change(caller: Caller, body: Change) -> Json:
    is_own_seat = caller.seat is not None and (body.seat, body.person) == (caller.seat, None)
    if caller.role == "guest" and not (is_own_seat and body.name in GUESTS_OWN):
        raise Refusal(Text("This phone can only name its own seat."), HTTPStatus.FORBIDDEN)
    await caller.live.order(body)
    return await _advice(str(body.value) if body.name in ("name", "rename") else "")


async def wifi(caller: Caller, body: WifiRequest) -> None:
    """Answers at once, because the phone may be about to lose the network that it asked on."""
    await caller.live.order(body)


async def claim(caller: Caller, body: ClaimSeat) -> Json:
    await caller.live.order(replace(body, phone=_phone(caller)))
    return await _advice(body.name)


async def release(caller: Caller) -> None:
    await caller.live.order(DropClaim(_phone(caller)))


async def host(caller: Caller, body: ConfirmHost) -> Json:
    """The only way from the TV's code to the host's key."""
    await caller.live.order(body)
    return {"key": caller.keys.host}


async def _advice(name: str) -> Json:
    advice = await asyncio.to_thread(font_advice, [name])
    return {"advice": advice} if advice else {}


def _phone(caller: Caller) -> str:
    if not caller.phone:
        reason = Text("This phone has no ticket. Load the page again.")
        raise Refusal(reason, HTTPStatus.BAD_REQUEST)
    return caller.phone
