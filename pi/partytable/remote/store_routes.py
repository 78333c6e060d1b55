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
from partytable.remote.calls import BYTES, Call, chunks, get, post
from partytable.remote.fields import Refusal
from partytable.table.messages import ConfirmRestore
from partytable.table.saved.snapshot import Json
from partytable.text import Text


async def run(job: str, call: Call, body: Json) -> Json:
    return await call.jobs.run(job, body)


async def inspect(job: str, call: Call, file: str, body: Json) -> Json:
    upload, _ = call.transfers.find(file)
    return await call.jobs.run(job, body, upload)


async def consume(job: str, call: Call, file: str, body: Json) -> Json:
    with call.transfers.consuming(file) as (upload, _):
        return await call.jobs.run(job, body, upload)


async def print_cards(call: Call, pack: str, body: Json) -> Json:
    with call.transfers.adding(pdf_name(pack)) as file:
        return {**await call.jobs.run("packs.print_cards", body, file), "file": file.name}


async def backup(call: Call) -> Json:
    with call.transfers.adding(time.strftime("partytable-%Y-%m-%d.zip")) as file:
        await call.jobs.run("history.backup", {}, file)
    return {"file": file.name}


async def restore(call: Call, file: str) -> None:
    with call.transfers.consuming(file) as (upload, title):
        await call.live.order(ConfirmRestore())
        try:
            await asyncio.to_thread(call.live.table.restore, upload)
        except BadInput as fault:
            reason = Text("{file} was not restored: {cause}", file=title, cause=fault.cause)
            raise Refusal(reason) from None


async def upload(most: int, request: Request) -> Response:
    call: Call = request.scope["call"]
    if call.transfers.uploading.locked():
        raise Refusal(Text("Another upload is under way."), HTTPStatus.TOO_MANY_REQUESTS)
    title = request.query_params.get("title", "")[:100] or "upload"
    async with call.transfers.uploading:
        with call.transfers.adding(title) as file, file.open("wb") as writing:
            async for chunk in chunks(request, BYTES, most):
                await asyncio.to_thread(writing.write, chunk)
    return call.answer({"file": file.name})


async def add_to_zip(call: Call, file: str, into: str = "") -> Json:
    return {"file": await call.transfers.move_into_zip(file, into)}


async def download(call: Call, name: str) -> Response:
    file, title = call.transfers.find(name)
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
