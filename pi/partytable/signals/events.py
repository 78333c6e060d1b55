"""What devices report and what the decoders make of it."""

from typing import Literal

from msgspec import Struct

US = 1_000
MS = 1_000_000
SECOND = 1_000_000_000

Face = Literal["nun", "gimmel", "hey", "shin"]
Build = Literal["spindle", "easy"]
State = Literal["absent", "ready", "crowd", "fault"]
"""A card reader's."""
FACE_PATTERNS: dict[Face, str] = {"nun": "1001", "gimmel": "0011", "hey": "0110", "shin": "1100"}
"""The closed switches of each face, as tilt1 to tilt4."""


class Timed(Struct, frozen=True):
    t: int
    """In nanoseconds, on the clock of ``time.monotonic_ns``."""


class Edge(Timed, frozen=True):
    """A raw, bouncing change of ``pad1``…``pad16`` or ``tilt1``…``tilt4``."""

    line: str
    closed: bool


class Press(Timed, frozen=True):
    """A pad went down; ``t`` is its first contact. Pads count from 1."""

    pad: int


class Release(Timed, frozen=True):
    pad: int
    bounce: int = 0
    """How long the contact bounced when it closed, in nanoseconds."""
    ghost: bool = False
    """No hand did this: it was over too soon for a tap, or the pad has turned noisy."""


class Noise(Timed, frozen=True):
    """A pad closes by itself, and gives no presses from now on. Or it is sound again."""

    pad: int
    since: int | None
    """When the noise began. None once it is over."""


class Tilt(Timed, frozen=True):
    """The tilt switches show a new pattern, such as ``"1001"``."""

    pattern: str


class Spinning(Timed, frozen=True):
    """The dreidel began to move. A Spin or a DreidelFault follows."""


class Spin(Timed, frozen=True):
    face: Face


class DreidelFault(Timed, frozen=True):
    fault: Literal["cocked", "nudged", "unplugged", "broken"]
    line: str | None = None
    """The broken wire, such as ``tilt3``."""


class Scan(Timed, frozen=True):
    """A tag arrived at the reader. The UID is upper-case hex."""

    uid: str


class ReaderState(Timed, frozen=True):
    """``crowd`` is two tags at once; ``fault`` is a Pico whose chip does not answer."""

    state: State


SwitchSignal = Press | Release | Noise | Tilt | Spinning | Spin | DreidelFault
ReaderSignal = Scan | ReaderState
