"""The link between the table's process and the show's: a socket that carries pickles.

Both ends load this before anything else, so it imports next to nothing.
"""

import os
import pickle
import select
import socket
import struct
import sys
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from partytable.table.views.cues import Cue
    from partytable.table.views.view import View

SHOW = ["-P", "-m", "partytable.app.show_main"]
ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(128 << 10), "MALLOC_ARENA_MAX": "1"}
"""Otherwise glibc keeps the memory of large pictures that were freed, in a heap for each thread."""
_LENGTH = struct.Struct("!I")


class Setup(NamedTuple):
    """The table's first message."""

    size: tuple[int, int] | None
    full_screen: bool
    waits_for_a_tv: bool


class ShowUpdate(NamedTuple):
    """Each later one."""

    view: "View"
    cues: "tuple[Cue, ...]"


class Stamping(NamedTuple):
    """Every press up to ``t`` is told. More have been taken, and get their stamp after this."""

    t: int


class Stamped(NamedTuple):
    """Those presses. Until the next Stamping, the show has told everything."""

    inputs: tuple[object, ...]


class FunctionKey(NamedTuple):
    number: int


class Alive(NamedTuple):
    """The show's main thread has drawn what was due."""


class Opening(NamedTuple):
    """It opens the display or loads the games, which may take as long as a start."""


class Quit(NamedTuple):
    """The window was closed, or there is no display for this reason."""

    no_display: str | None = None


class Channel:
    """Any thread may send, and one at a time may receive."""

    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection
        self._sending = threading.Lock()
        self._received = bytearray()

    @classmethod
    def to_the_table(cls) -> "Channel":
        if sys.platform == "win32":
            return cls(socket.fromshare(sys.stdin.buffer.read()))
        return cls(socket.socket(fileno=int(sys.argv[-1])))

    def send(self, message: object) -> None:
        """Waits while the other end is behind. That it has gone is for the receiver to notice."""
        data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        with self._sending, suppress(OSError):
            self._socket.sendall(_LENGTH.pack(len(data)) + data)

    def wait(self, seconds: float | None) -> bool:
        """Says whether anything has arrived."""
        return bool(select.select([self._socket], [], [], seconds)[0])

    def receive(self) -> object:
        """Never waits: None if no whole message is there. Raises EOFError at the link's end."""
        while (message := self._next()) is None and self.wait(0):
            try:
                data = self._socket.recv(1 << 16)
            except OSError:
                data = b""
            if not data:
                raise EOFError
            self._received += data
        return message

    def _next(self) -> object:
        if len(self._received) < _LENGTH.size:
            return None
        end = _LENGTH.size + _LENGTH.unpack_from(self._received)[0]
        if len(self._received) < end:
            return None
        data = self._received[_LENGTH.size : end]
        del self._received[:end]
        return pickle.loads(data)

    def hang_up(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.hang_up()  # which frees a sender
        with self._sending:
            self._socket.close()


class ShowProcess:
    """The show, just started. It ends when its link does."""

    def __init__(self, setup: Setup) -> None:
        import subprocess  # the show does without, until its first frame is up

        self.setup, self.started = setup, time.monotonic()
        ours, theirs = socket.socketpair()
        command, env = [sys.executable, *SHOW, str(theirs.fileno())], os.environ | ALLOCATOR
        with theirs:
            if sys.platform == "win32":
                for end in (ours, theirs):  # a TCP pair here, which would hold small messages back
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                # A venv's python.exe only launches the interpreter, whose own id is needed.
                command[0], env["__PYVENV_LAUNCHER__"] = sys._base_executable, sys.executable
                self.process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE)
                with self.process.stdin as pipe:
                    pipe.write(theirs.share(self.process.pid))
            else:
                self.process = subprocess.Popen(command, env=env, pass_fds=[theirs.fileno()])
        self.link = Channel(ours)
        self.link.send(setup)

    def end(self, grace: float = 3) -> int | None:
        """It gets ``grace`` seconds to give the display and the console back.

        Returns its exit status, or None if it is stuck in a driver, where nothing can end it.
        """
        import subprocess

        self.link.hang_up()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(grace)
        self.process.kill()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1)
        self.link.close()
        return self.process.returncode
