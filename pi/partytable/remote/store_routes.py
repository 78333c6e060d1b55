"""The host's routes for decks, past games and backups."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from partytable.errors import BadInput
from partytable.remote import limits
from partytable.remote.fields import Refusal
from partytable.remote.job_runner import JobRunner
from partytable.remote.live import Live
from partytable.remote.table_access import TableAccess
from partytable.remote.transfers import Transfers
from partytable.remote.wire import BYTES, answer, chunks, fields_in
from partytable.table.messages import ConfirmRestore
from partytable.text import Text

PLAIN_JOBS = (
    "packs",
    "cards",
    "save-card",
    "remove-card",
    "remove-pack",
    "pack-language",
    "history",
    "words",
    "save-word",
)


class StoreRoutes:
    def __init__(self, live: Live, table: TableAccess, transfers: Transfers) -> None:
        self._live, self._table, self._transfers = live, table, transfers
        self._jobs = JobRunner(table.home)
        self._uploading = asyncio.Lock()

    def routes(self) -> list[Route]:
        posts: dict[str, Callable[[Request], Awaitable[Response]]] = {
            **{job: partial(self.plain, job) for job in PLAIN_JOBS},
            "upload-deck": partial(self.upload, limits.DECK_BYTES),
            "upload-backup": partial(self.upload, limits.BACKUP_BYTES),
            "examine": partial(self.inspect, "examine"),
            "check-backup": partial(self.inspect, "check-backup"),
            "import": self.import_deck,
            "print": self.print_cards,
            "backup": self.backup,
            "restore": self.restore,
        }
        return [
            Route("/download/{name}", self.download),
            *(Route(f"/{path}", route, methods=["POST"]) for path, route in posts.items()),
        ]

    async def plain(self, job: str, request: Request) -> Response:
        fields = await fields_in(request, limits.CARD_BYTES)
        return answer(await self._jobs.run(job, fields.sent))

    async def upload(self, most: int, request: Request) -> Response:
        if self._uploading.locked():
            raise Refusal(Text("Another upload is under way."), HTTPStatus.TOO_MANY_REQUESTS)
        title = request.query_params.get("title", "")[:100] or "upload"
        async with self._uploading:
            with self._transfers.adding(title) as file, file.open("wb") as writing:
                async for chunk in chunks(request, BYTES, most):
                    await asyncio.to_thread(writing.write, chunk)
        return answer({"file": file.name})

    async def inspect(self, job: str, request: Request) -> Response:
        fields = await fields_in(request)
        file, title = self._transfers.find(fields.get("file", str))
        return answer(await self._jobs.run(job, {**fields.sent, "title": title}, file))

    async def import_deck(self, request: Request) -> Response:
        fields = await fields_in(request)
        with self._transfers.using_up(fields.get("file", str)) as (file, title):
            return answer(await self._jobs.run("import", {**fields.sent, "title": title}, file))

    async def print_cards(self, request: Request) -> Response:
        fields = await fields_in(request)
        title = re.sub(r"[^\w -]", "_", fields.get("pack", str)[:100]) + ".pdf"
        with self._transfers.adding(title) as file:
            made = await self._jobs.run("print", fields.sent, file)
        return answer({**made, "file": file.name})

    async def backup(self, request: Request) -> Response:
        await fields_in(request)
        with self._transfers.adding(time.strftime("partytable-%Y-%m-%d.zip")) as file:
            await self._jobs.run("backup", {}, file)
        return answer({"file": file.name})

    async def download(self, request: Request) -> Response:
        file, title = self._transfers.find(request.path_params["name"])
        return FileResponse(file, filename=title)

    async def restore(self, request: Request) -> Response:
        fields = await fields_in(request)
        with self._transfers.using_up(fields.get("file", str)) as (file, title):
            await self._live.order(ConfirmRestore())
            try:
                await asyncio.to_thread(self._table.restore, file)
            except BadInput as fault:
                reason = Text("{file} was not restored: {cause}", file=title, cause=fault.cause)
                raise Refusal(reason, HTTPStatus.UNPROCESSABLE_ENTITY) from None
        return answer({})
