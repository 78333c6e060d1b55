"""What USB devices report. They debounce their own buttons, so nothing is left to decode."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from partytable.signals.events import MS, Timed

BUZZ_MODELS = ("054c:0002", "054c:1000")
HANDSETS, HANDSET_BUTTONS = 4, 5
FIRST_BUZZ_CODE = 0x2C0
"""BTN_TRIGGER_HAPPY1. Each handset has its big button, then yellow, green, orange and blue."""
ESCAPE = 1
"""KEY_ESC."""
KNOWN_GRAINS = dict.fromkeys(BUZZ_MODELS, 10 * MS) | {"0079:0006": 40 * MS}
"""The last is the "zero delay" encoder, which is far less even than it claims to be."""

Kind = Literal["buzz", "gamepad", "keys", "serial"]
"""``keys`` is a keyboard, or whatever passes for a keyboard or a mouse. ``serial`` is a port."""


class Device(Struct, frozen=True):
    handle: str
    """Its own for as long as it is plugged in. For a serial port, the path."""
    kind: Kind
    name: str
    model: str
    """Vendor and product, such as ``054c:0002``."""
    serial: str = ""
    socket: str = ""
    grain: int = MS
    """How long before its stamp a press may really have been: the time between two reports."""


class Plugged(Timed, frozen=True):
    """All the devices that there are now."""

    devices: tuple[Device, ...]


class Button(Timed, frozen=True):
    """``t`` is the arrival of its report, and ``code`` is Linux's number for the button."""

    handle: str
    code: int
    down: bool


class ReaderFound(Timed, frozen=True):
    """This device has typed a code, as only a reader does."""

    handle: str


class UsbRoles(Struct, frozen=True):
    """What the table uses the devices for, by their handles."""

    pads: frozenset[str] = frozenset()
    readers: frozenset[str] = frozenset()
    pn532: str | None = None
    """The serial port that the host has said is one."""
    learning_a_reader: bool = False
    """Whichever device types a code now is a reader, however slowly it types."""

    @classmethod
    def of_readers(cls, readers: Iterable[Device]) -> "UsbRoles":
        kinds = {reader.handle: reader.kind for reader in readers}
        port = min((handle for handle, kind in kinds.items() if kind == "serial"), default=None)
        return cls(readers=frozenset(kinds), pn532=port)


UsbSignal = Plugged | Button | ReaderFound
Lamp = int | tuple[str, int]
"""A wired lamp's number, or a Buzz! set's handle and one of its handsets, counted from 0."""


def big_button(handset: int) -> int:
    return FIRST_BUZZ_CODE + handset * HANDSET_BUTTONS


def on_handset(code: int) -> tuple[int, int | None]:
    """A Buzz! button's handset and, unless it is the big one, its colour: 0 is the top one."""
    handset, place = divmod(code - FIRST_BUZZ_CODE, HANDSET_BUTTONS)
    return handset, HANDSET_BUTTONS - 1 - place if place else None
