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


class Signal(Struct, frozen=True):
    t: int
    """In nanoseconds, on the clock of ``time.monotonic_ns``."""


class Edge(Signal, frozen=True):
    """A raw, bouncing change of ``pad1``…``pad16`` or ``tilt1``…``tilt4``."""

    line: str
    closed: bool


class Press(Signal, frozen=True):
    """A pad went down; ``t`` is its first contact. Pads count from 1."""

    pad: int


class Release(Signal, frozen=True):
    pad: int
    bounce: int = 0
    """How long the contact bounced when it closed, in nanoseconds."""
    ghost: bool = False
    """No hand did this: it was over too soon for a tap, or the pad has turned noisy."""


class Noise(Signal, frozen=True):
    """A pad closes by itself, and gives no presses from now on. Or it is sound again."""

    pad: int
    since: int | None
    """When the noise began. None once it is over."""


class Tilt(Signal, frozen=True):
    """The tilt switches show a new pattern, such as ``"1001"``."""

    pattern: str


class Spinning(Signal, frozen=True):
    """The dreidel began to move. A Spin or a DreidelFault follows."""


class Spin(Signal, frozen=True):
    face: Face


class DreidelFault(Signal, frozen=True):
    fault: Literal["cocked", "nudged", "unplugged", "broken"]
    line: str | None = None
    """The broken wire, such as ``tilt3``."""


class Scan(Signal, frozen=True):
    """A tag arrived at the reader. The UID is upper-case hex."""

    uid: str


class ReaderState(Signal, frozen=True):
    """``crowd`` is two tags at once; ``fault`` is a Pico whose chip does not answer."""

    state: State


SwitchSignal = Press | Release | Noise | Tilt | Spinning | Spin | DreidelFault
ReaderSignal = Scan | ReaderState
