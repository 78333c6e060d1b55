"""A card's picture or sound, for any phone.

An id is a hash that cannot be guessed, so a guest gets only what the table has shown.
"""

import asyncio
import re
from http import HTTPStatus
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from partytable.decks.card import MEDIA_TYPES
from partytable.store.database import read_media


def media_route(home: Path) -> Route:
    async def media(request: Request) -> Response:
        media_id = request.path_params["id"]
        media_type = MEDIA_TYPES.get(media_id.rpartition(".")[2])
        data = await asyncio.to_thread(read_media, home, media_id) if media_type else None
        if not data:
            return Response(status_code=HTTPStatus.NOT_FOUND)
        headers = {"cache-control": "private, max-age=86400", "accept-ranges": "bytes"}
        # Safari plays no sound from a server that cannot send a part of it.
        part = re.fullmatch(r"bytes=([0-9]{1,12})-([0-9]{0,12})", request.headers.get("range", ""))
        if not part:
            return Response(data, HTTPStatus.OK, headers, media_type)
        first, last = int(part[1]), min(int(part[2] or len(data)), len(data) - 1)
        if first > last:
            return Response(status_code=HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE)
        headers["content-range"] = f"bytes {first}-{last}/{len(data)}"
        return Response(data[first : last + 1], HTTPStatus.PARTIAL_CONTENT, headers, media_type)

    return Route("/media/{id}", media)
