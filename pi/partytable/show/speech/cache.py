"""Clips that have been made, up to a size. Those unused for longest go first."""

import hashlib
import os
import struct
import threading
import time
from contextlib import suppress
from pathlib import Path

MOST_BYTES = 64_000_000
"""About 24 minutes of speech."""


class Cache:
    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder, self._most = folder, most_bytes
        self._lock = threading.Lock()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)

    def find(self, key: str) -> Path | None:
        file = self._file(key)
        return _marked_as_used(file) if _is_whole(file) else None

    def keep(self, key: str, clip: bytes) -> Path | None:
        """None where the card is full or has turned read-only."""
        with self._lock, suppress(OSError):
            kept, used = {file: file.stat() for file in self._folder.iterdir()}, len(clip)
            for file in sorted(kept, key=lambda file: -kept[file].st_mtime_ns):
                if (used := used + kept[file].st_size) > self._most:
                    file.unlink()
            self._file(key).write_bytes(clip)
            return _marked_as_used(self._file(key))
        return None

    def _file(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.wav"


def _marked_as_used(file: Path) -> Path:
    with suppress(OSError):
        os.utime(file, ns=(time.time_ns(),) * 2)  # the kernel's own stamps are too coarse
    return file


def _is_whole(file: Path) -> bool:
    """Clips are not worth syncing to the card, so a power cut can leave part of one."""
    try:
        with file.open("rb") as clip:
            header = struct.unpack("<4sI", clip.read(8))
            return header == (b"RIFF", file.stat().st_size - 8)
    except (OSError, struct.error):
        return False
