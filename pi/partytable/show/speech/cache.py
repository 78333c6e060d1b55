"""Clips that have been made, up to a size. Those unused for longest go first."""

import hashlib
import os
import struct
import threading
from contextlib import suppress
from pathlib import Path

MOST_BYTES = 64_000_000
"""About 24 minutes of speech."""


class Cache:
    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder, self._most = folder, most_bytes
        self._lock = threading.Lock()
        found = []
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            found = [(file.stat(), file) for file in folder.iterdir()]
        found.sort(key=lambda each: each[0].st_mtime_ns)
        self._sizes = {file: status.st_size for status, file in found}
        """The longest unused first."""

    def find(self, key: str) -> Path | None:
        file = self._file(key)
        with self._lock:
            if file not in self._sizes or not _is_whole(file):
                return None
            self._sizes[file] = self._sizes.pop(file)
        with suppress(OSError):
            os.utime(file)
        return file

    def keep(self, key: str, clip: bytes) -> Path | None:
        """None where the card is full or has turned read-only."""
        file = self._file(key)
        with self._lock, suppress(OSError):
            self._sizes.pop(file, None)
            while self._sizes and sum(self._sizes.values()) + len(clip) > self._most:
                oldest = next(iter(self._sizes))
                del self._sizes[oldest]
                oldest.unlink(missing_ok=True)
            self._sizes[file] = len(clip)
            file.write_bytes(clip)
            return file
        return None

    def _file(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.wav"


def _is_whole(file: Path) -> bool:
    """Clips are not worth syncing to the card, so a power cut can leave part of one."""
    try:
        with file.open("rb") as clip:
            header = struct.unpack("<4sI", clip.read(8))
            return header == (b"RIFF", file.stat().st_size - 8)
    except (OSError, struct.error):
        return False
