"""Poor Wi-Fi between a browser and the table, both on loopback."""

import asyncio
import threading
from contextlib import suppress
from random import Random
from urllib.parse import urlsplit

from partytable.signals.events import SECOND


class DelayingProxy:
    """Holds each packet for ``delay(rng)``, in order. While ``dropped``, packets vanish."""

    def __init__(self, url, delay):
        self.delay, self.dropped = delay, False
        self._target, self._rng = urlsplit(url).port, Random(1)
        self._tasks = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        listening = asyncio.start_server(self._connected, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        port = self._server.sockets[0].getsockname()[1]
        self.url = url.replace(f":{self._target}/", f":{port}/")

    def close(self):
        async def close():
            self._server.close()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _connected(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        writers = [writer]
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            writers.append(far_writer)
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        for each in writers:
            each.close()

    async def _carry(self, reader, writer):
        due, broken = 0, False
        while True:
            data = await reader.read(2**16)
            if broken := broken or self.dropped:  # a stream with a hole in it is of no more use
                if data and self.dropped:
                    continue
                raise ConnectionResetError
            due = max(due + 1e-6, self._loop.time() + self.delay(self._rng) / SECOND)
            if not data:
                self._loop.call_at(due, writer.close)
                return
            self._loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))
