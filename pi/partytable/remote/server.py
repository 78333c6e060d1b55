"""One run of the web server, on a thread of its own, with one socket and one pair of keys."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from partytable.remote import limits
from partytable.remote.access import Keys, TableAccess
from partytable.remote.connections import Connection
from partytable.remote.gate import Gate
from partytable.remote.live import Live
from partytable.store.home import scratch_folder

TIME_TO_STOP = 5.0
ROUNDS_TO_CONNECT = 3
"""Rounds of asyncio's loop, from accepting a socket until uvicorn knows of it."""


class Server:
    def __init__(self, listener: socket.socket, name: str, keys: Keys, table: TableAccess) -> None:
        self._listener, self._name, self._keys, self._table = listener, name, keys, table
        self._stop: Future[None] = Future()
        self._stop.set_running_or_notify_cancel()
        self._thread = threading.Thread(target=self._run, name="phone server", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Cuts every phone off, and drops what it had uploaded."""
        if not self._stop.done():
            self._stop.set_result(None)
        self._thread.join(TIME_TO_STOP)

    def _run(self) -> None:
        with self._listener, scratch_folder() as scratch:
            asyncio.run(self._serve(scratch))

    async def _serve(self, scratch: Path) -> None:
        with closing(Live(self._table)) as live:
            gate = Gate(live, self._keys, self._name, scratch)
            await _Uvicorn(gate, self._stop).serve([self._listener])


class _Uvicorn(uvicorn.Server):
    def __init__(self, gate: Gate, stop: Future[None]) -> None:
        config = uvicorn.Config(
            gate,
            interface="asgi3",
            http=Connection,
            ws="websockets-sansio",
            ws_max_size=limits.MESSAGE_BYTES,
            ws_ping_interval=None,  # the table has pings of its own
            ws_per_message_deflate=False,
            lifespan="off",
            backlog=limits.CONNECTIONS,
            h11_max_incomplete_event_size=limits.HEADER_BYTES,
            proxy_headers=False,
            access_log=False,  # every path holds a key
            log_config=None,
            log_level="error",
        )
        super().__init__(config)
        self._stop = stop

    async def main_loop(self) -> None:
        """Sleeps until it is stopped, where uvicorn's own would look ten times a second."""
        await asyncio.wrap_future(self._stop)
        self.force_exit = True  # so it waits for no request, and asyncio.run cancels them all
        # asyncio leaves a socket hanging if its server closes just after accepting it.
        with suppress(NotImplementedError):  # Windows accepts in another way
            for listener in (each for server in self.servers for each in server.sockets):
                asyncio.get_running_loop().remove_reader(listener.fileno())
        for _ in range(ROUNDS_TO_CONNECT):
            await asyncio.sleep(0)
