"""Puts the routes together. The guests' key leads to an app that lacks the host's routes."""

from collections.abc import Sequence
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from partytable import plugins
from partytable.remote.access import Keys, Role, TableAccess
from partytable.remote.fields import Refusal
from partytable.remote.live import Live
from partytable.remote.media_route import media_route
from partytable.remote.store_routes import StoreRoutes
from partytable.remote.table_routes import TableRoutes
from partytable.remote.transfers import Transfers
from partytable.remote.wire import refused
from partytable.text import Text

PACKAGE = Path(__file__).parent.parent
FOLDERS = {"page": "remote/page", "art": "show/art", "fonts": "fonts"}


class LastingFiles(StaticFiles):
    """Their address holds the key, so no later run can meet a stale copy."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "private, max-age=86400"
        return response


def apps(live: Live, table: TableAccess, transfers: Transfers, keys: Keys) -> dict[Role, Starlette]:
    host = TableRoutes(live, "host", keys).routes() + StoreRoutes(live, table, transfers).routes()
    guest, media = TableRoutes(live, "guest", keys).routes(), media_route(table.home)
    return {"host": _app([*host, media]), "guest": _app([*guest, media])}


def _app(routes: Sequence[Route]) -> Starlette:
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
