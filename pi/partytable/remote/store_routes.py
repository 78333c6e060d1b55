"""The host's routes for decks, past games and backups. Most hand their fields to a job."""

import asyncio
import time
from functools import partial
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from partytable.decks.card import pdf_name
from partytable.errors import BadInput
from partytable.remote import limits
from partytable.remote.calls import BYTES, Caller, chunks, get, post
from partytable.remote.fields import Refusal
from partytable.table.messages import ConfirmRestore
from partytable.table.saved.snapshot import Json
from partytable.text import Text


async def run(job: str, caller: Caller, body: Json) -> Json:
    return await caller.jobs.run(job, body)


async def inspect(job: str, caller: Caller, file: str, body: Json) -> Json:
    upload, _ = caller.transfers.find(file)
    return await caller.jobs.run(job, body, upload)


async def consume(job: str, caller: Caller, file: str, body: Json) -> Json:
    with caller.transfers.consuming(file) as (upload, _):
        return await caller.jobs.run(job, body, upload)


async def print_cards(caller: Caller, pack: str, body: Json) -> Json:
    with caller.transfers.adding(pdf_name(pack)) as file:
        return {**await caller.jobs.run("packs.print_cards", body, file), "file": file.name}


async def backup(caller: Caller) -> Json:
    with caller.transfers.adding(time.strftime("partytable-%Y-%m-%d.zip")) as file:
        await caller.jobs.run("history.backup", {}, file)
    return {"file": file.name}


async def restore(caller: Caller, file: str) -> None:
    with caller.transfers.consuming(file) as (upload, title):
        await caller.live.order(ConfirmRestore())
        try:
            await asyncio.to_thread(caller.live.table.restore, upload)
        except BadInput as fault:
            reason = Text("{file} was not restored: {cause}", file=title, cause=fault.cause)
            raise Refusal(reason) from None


async def upload(most: int, request: Request) -> Response:
    caller: Caller = request.scope["caller"]
    if caller.transfers.uploading.locked():
        raise Refusal(Text("Another upload is under way."), HTTPStatus.TOO_MANY_REQUESTS)
    title = request.query_params.get("title", "")[:100] or "upload"
    async with caller.transfers.uploading:
        with caller.transfers.adding(title) as file, file.open("wb") as writing:
            async for chunk in chunks(request, BYTES, most):
                await asyncio.to_thread(writing.write, chunk)
    return caller.answer({"file": file.name})


async def add_to_zip(caller: Caller, file: str, into: str = "") -> Json:
    return {"file": await caller.transfers.move_into_zip(file, into)}


async def download(caller: Caller, name: str) -> Response:
    file, title = caller.transfers.find(name)
    return FileResponse(file, filename=title)


ROUTES = [
    post("/packs", partial(run, "packs.packs")),
    post("/cards", partial(run, "packs.cards")),
    post("/save-card", partial(run, "editor.save_card"), limits.CARD_BYTES),
    post("/remove-card", partial(run, "editor.remove_card")),
    post("/add-media", partial(consume, "editor.add_media")),
    post("/remove-pack", partial(run, "packs.remove_pack")),
    post("/pack-language", partial(run, "packs.set_language")),
    post("/print", print_cards),
    post("/examine", partial(inspect, "importing.examine")),
    post("/import", partial(consume, "importing.import_upload")),
    post("/history", partial(run, "history.history")),
    post("/backup", backup),
    post("/check-backup", partial(inspect, "history.check_backup")),
    post("/restore", restore),
    post("/words", partial(run, "words.words")),
    post("/save-word", partial(run, "words.save_word")),
    post("/zip", add_to_zip),
    Route("/upload-deck", partial(upload, limits.DECK_BYTES), methods=["POST"]),
    Route("/upload-media", partial(upload, limits.MEDIA_BYTES), methods=["POST"]),
    Route("/upload-backup", partial(upload, limits.BACKUP_BYTES), methods=["POST"]),
    get("/download/{name}", download),
]
