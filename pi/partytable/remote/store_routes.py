"""The host's routes for decks, past games and backups."""

import asyncio
import re
import time
import zipfile
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from partytable.errors import BadInput
from partytable.remote import limits
from partytable.remote.access import TableAccess
from partytable.remote.fields import Refusal, parsed
from partytable.remote.job_runner import JobRunner
from partytable.remote.live import Live
from partytable.remote.transfers import Transfers
from partytable.remote.wire import BYTES, answer, body, chunks, too_large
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


class FileRequest(Struct):
    file: str


class ZipRequest(FileRequest):
    into: str = ""


class PackRequest(Struct):
    pack: str


class StoreRoutes:
    def __init__(self, live: Live, table: TableAccess, transfers: Transfers) -> None:
        self._live, self._table, self._transfers = live, table, transfers
        self._jobs = JobRunner(table.home)
        self._uploading = asyncio.Lock()

    def routes(self) -> list[Route]:
        posts: dict[str, Callable[[Request], Awaitable[Response]]] = {
            **{job: partial(self.plain, job) for job in PLAIN_JOBS},
            "upload-deck": partial(self.upload, limits.DECK_BYTES),
            "upload-media": partial(self.upload, limits.MEDIA_BYTES),
            "upload-backup": partial(self.upload, limits.BACKUP_BYTES),
            "zip": self.zip,
            "examine": partial(self.inspect, "examine"),
            "check-backup": partial(self.inspect, "check-backup"),
            "import": partial(self.consume, "import"),
            "add-media": partial(self.consume, "add-media"),
            "print": self.print_cards,
            "backup": self.backup,
            "restore": self.restore,
        }
        return [
            Route("/download/{name}", self.download),
            *(Route(f"/{path}", route, methods=["POST"]) for path, route in posts.items()),
        ]

    async def plain(self, job: str, request: Request) -> Response:
        fields = await body(request, dict, limits.CARD_BYTES)
        return answer(await self._jobs.run(job, fields))

    async def upload(self, most: int, request: Request) -> Response:
        if self._uploading.locked():
            raise Refusal(Text("Another upload is under way."), HTTPStatus.TOO_MANY_REQUESTS)
        title = request.query_params.get("title", "")[:100] or "upload"
        async with self._uploading:
            with self._transfers.adding(title) as file, file.open("wb") as writing:
                async for chunk in chunks(request, BYTES, most):
                    await asyncio.to_thread(writing.write, chunk)
        return answer({"file": file.name})

    async def zip(self, request: Request) -> Response:
        """Moves an upload into a zip, so that a quiz can come with its pictures and sounds."""
        asked = parsed(await body(request, dict), ZipRequest)
        async with self._uploading:
            with self._transfers.consuming(asked.file) as (file, title):
                if asked.into:
                    archive, _ = self._transfers.find(asked.into)
                    await asyncio.to_thread(_add_to_zip, archive, file, title)
                else:
                    with self._transfers.adding(title) as archive:
                        await asyncio.to_thread(_add_to_zip, archive, file, title)
        return answer({"file": archive.name})

    async def inspect(self, job: str, request: Request) -> Response:
        fields = await body(request, dict)
        file, title = self._transfers.find(parsed(fields, FileRequest).file)
        return answer(await self._jobs.run(job, {**fields, "title": title}, file))

    async def consume(self, job: str, request: Request) -> Response:
        fields = await body(request, dict)
        with self._transfers.consuming(parsed(fields, FileRequest).file) as (file, title):
            return answer(await self._jobs.run(job, {**fields, "title": title}, file))

    async def print_cards(self, request: Request) -> Response:
        fields = await body(request, dict)
        title = re.sub(r"[^\w -]", "_", parsed(fields, PackRequest).pack[:100]) + ".pdf"
        with self._transfers.adding(title) as file:
            made = await self._jobs.run("print", fields, file)
        return answer({**made, "file": file.name})

    async def backup(self, request: Request) -> Response:
        await body(request, dict)
        with self._transfers.adding(time.strftime("partytable-%Y-%m-%d.zip")) as file:
            await self._jobs.run("backup", {}, file)
        return answer({"file": file.name})

    async def download(self, request: Request) -> Response:
        file, title = self._transfers.find(request.path_params["name"])
        return FileResponse(file, filename=title)

    async def restore(self, request: Request) -> Response:
        fields = await body(request, dict)
        with self._transfers.consuming(parsed(fields, FileRequest).file) as (file, title):
            await self._live.order(ConfirmRestore())
            try:
                await asyncio.to_thread(self._table.restore, file)
            except BadInput as fault:
                reason = Text("{file} was not restored: {cause}", file=title, cause=fault.cause)
                raise Refusal(reason, HTTPStatus.UNPROCESSABLE_ENTITY) from None
        return answer({})


def _add_to_zip(archive: Path, file: Path, name: str) -> None:
    # A Pi without a network may have a date that a zip cannot hold.
    with zipfile.ZipFile(archive, "a", strict_timestamps=False) as writing:
        if archive.stat().st_size + file.stat().st_size > limits.DECK_BYTES:
            raise too_large(limits.DECK_BYTES)
        writing.write(file, name)
