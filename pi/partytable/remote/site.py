"""Puts the routes together. The guests' key leads to an app that lacks the host's routes."""

from collections.abc import Sequence
from functools import partial
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from partytable import plugins
from partytable.remote.access import Keys, Role, TableAccess
from partytable.remote.fields import Refusal
from partytable.remote.live import Live
from partytable.remote.media_route import media_route
from partytable.remote.sockets import Sockets
from partytable.remote.store_routes import StoreRoutes
from partytable.remote.table_routes import TableRoutes
from partytable.remote.transfers import Transfers
from partytable.remote.wire import refused
from partytable.text import Text

PACKAGE = Path(__file__).parent.parent
FOLDERS = {"page": "remote/page", "art": "show/art", "fonts": "fonts"}
A_DAY = "private, max-age=86400"


class LastingFiles(StaticFiles):
    """The guests' address outlasts an upgrade, so a phone asks whether its copy still holds."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = (
            "private, no-cache" if path.endswith((".js", ".css")) else A_DAY
        )
        return response


def apps(live: Live, table: TableAccess, transfers: Transfers, keys: Keys) -> dict[Role, Starlette]:
    sockets, media = Sockets(live), media_route(table.home)

    def app(role: Role, *more: Route) -> Starlette:
        socket = WebSocketRoute("/socket", partial(sockets.serve, role))
        return _app([*TableRoutes(live, role, keys).routes(), *more, media, socket])

    return {
        "host": app("host", *StoreRoutes(live, table, transfers).routes()),
        "guest": app("guest"),
    }


def _app(routes: Sequence[BaseRoute]) -> Starlette:
    packages = (game.assets for game in plugins.installed().values() if game.assets)
    more = {"art": [(name, "art") for name in packages if (files(name) / "art").is_dir()]}
    mounts = [
        Mount(f"/{name}", LastingFiles(directory=PACKAGE / at, packages=[*more.get(name, ())]))
        for name, at in FOLDERS.items()
    ]
    app = Starlette(
        routes=[Route("/", _page), *routes, *mounts],
        exception_handlers=dict.fromkeys((Refusal, ClientDisconnect, OSError), _explain),
    )
    app.router.redirect_slashes = False  # such a redirect would lose the key
    return app


async def _page(request: Request) -> Response:
    return FileResponse(PACKAGE / FOLDERS["page"] / "index.html")


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return refused(error)
    if isinstance(error, OSError):
        return refused(Refusal.of(error))
    return refused(Refusal(Text("The request was cut short."), HTTPStatus.BAD_REQUEST))
