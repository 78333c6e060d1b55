"""Every limit of the phone page. docs/phone.md states them. Times are in seconds."""

import time
from collections import Counter

MB = 2**20

DECK_BYTES = 100 * MB
"""With its pictures and sounds."""
MEDIA_BYTES = 20 * MB
BACKUP_BYTES = 200 * MB
CARD_BYTES = 256 * 1024
ORDER_BYTES = 4 * 1024
HEADER_BYTES = 16 * 1024
CARDS_IN_A_PDF = 900

CONNECTIONS = 128
CONNECTIONS_PER_PHONE = 24
REQUESTS_PER_WINDOW = 400
WINDOW = 5.0

SOCKETS = 64
"""For each of the two keys."""
MESSAGE_BYTES = 128
MESSAGES_PER_WINDOW = 800
"""A phone answers up to 100 pings a second, and the rest is more than fingers can press."""

SILENCE = 10.0
"""How long a connection may go without a whole request head, or an upload without a byte."""
LONGEST_REQUEST = 300.0

JOBS_AT_ONCE = 2
JOBS_WAITING = 6
LONGEST_JOB = 240.0
FILES_KEPT = 3


class RateCounter:
    """How much each sender has sent in the present WINDOW."""

    def __init__(self) -> None:
        self._counts: Counter[object] = Counter()
        self._ends = 0.0

    def count(self, sender: object = None) -> int:
        """Adds one."""
        if (now := time.monotonic()) >= self._ends:
            self._counts.clear()
            self._ends = now + WINDOW
        self._counts[sender] += 1
        return self._counts[sender]
