"""Limits that uvicorn lacks: it waits for ever for a request's head, on any number of sockets."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from partytable.remote import limits

FULL = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class Connection(H11Protocol):
    @property
    def _idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    @property
    def _phone(self) -> str | None:
        return self.client[0] if self.client else None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._idle_since = self.loop.time()
        self._timer = self.loop.call_later(limits.SILENCE, self._watch)
        others = [
            each
            for each in self.connections
            if isinstance(each, Connection) and each is not self and not each.transport.is_closing()
        ]
        own = [each for each in others if each._phone == self._phone]
        if len(own) >= limits.CONNECTIONS_PER_PHONE:
            self._evict(own)
        elif len(others) >= limits.CONNECTIONS:
            self._evict(others)

    def _evict(self, rivals: list["Connection"]) -> None:
        """An idle connection gives way, so that sockets without a key cannot lock the host out."""
        if idle := [each for each in rivals if each._idle]:
            min(idle, key=lambda each: each._idle_since).transport.abort()
        else:
            self.transport.write(FULL)
            self.transport.close()

    def on_response_complete(self) -> None:
        self._idle_since = self.loop.time()
        super().on_response_complete()

    def _watch(self) -> None:
        if self not in self.connections:  # it has become a WebSocket, with limits of its own
            return
        allowed = limits.SILENCE + (0 if self._idle else limits.LONGEST_REQUEST)
        left = self._idle_since + allowed - self.loop.time()
        if left > 0:
            self._timer = self.loop.call_later(min(left, limits.SILENCE), self._watch)
        else:
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        """A sleeping phone would never finish a polite goodbye."""
        self.transport.abort()
