"""What enters the table beside switch and reader signals, and what leaves it beside views."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from partytable.signals.events import ReaderSignal, SwitchSignal, Timed
from partytable.signals.phones import PhoneSignal, RollCall
from partytable.signals.usb import UsbRoles, UsbSignal
from partytable.table.network import WifiRequest, WifiState
from partytable.table.saved.library import CardIndex
from partytable.table.saved.snapshot import Snapshot, Write
from partytable.table.views.cues import Cue
from partytable.table.views.view import PhoneMenu
from partytable.text import Text


@dataclass(frozen=True)
class Timing:
    """How well a press's stamp tells when it happened. A wired pad's tells it exactly."""

    device: str = ""
    grain: int = 0
    """It may have happened this long before its stamp. Within one device, the order is known."""
    allowance: int = 0
    """How much earlier it counts, because the host allows for a slow device."""
    phone: bool = False
    """The device is a guest's phone, so it cannot take a choice that is ``Option.local``."""

    @property
    def wired(self) -> bool:
        return not self.device


WIRED = Timing()
WINDOW = "keyboard"
"""The device of the window's keys."""


@dataclass(frozen=True)
class Touch:
    """A key, a gamepad or a bot: a debounced press or release whose seat is known."""

    t: int
    seat: int
    down: bool
    bot: bool = False
    at: int | None = None
    """The seat whose Location was slapped, where each Location has a button."""
    timing: Timing = WIRED
    text: str = ""
    """What a key that is a pad would type."""


class Message(Timed, frozen=True):
    """An input from the app."""


class Shortcut(Message, frozen=True):
    """The mouse and the keys that are no pads, for a table at a laptop."""

    key: Literal["previous", "next", "confirm", "escape", "type", "point", "click"]
    text: str = ""
    """What was typed, or the key of the option under the mouse."""


BACKSPACE = "\b"


class Shown(Message, frozen=True):
    """The first frame with this ``View.stamp`` reached the screen."""

    stamp: int


class Trouble(Message, frozen=True):
    """A lasting fault outside the table, in plain words. None clears it."""

    source: str
    text: str | None


class Failed(Message, frozen=True):
    """The screen could not draw the newest view."""


class ShowLost(Message, frozen=True):
    """The picture and the sound have stopped, and are being started again."""


class Health(Message, frozen=True):
    celsius: float | None
    under_voltage: bool | None


class Reloaded(Message, frozen=True):
    """The store changed from outside: its packs and tags or, after a restore, everything."""

    snapshot: Snapshot
    restored: bool = False
    index: CardIndex | None = None
    """The snapshot's, made beforehand so that the table need not stop for it."""


class PhoneState(Message, frozen=True):
    """Whether the phone page is served. On without an address means that there is no network."""

    on: bool
    url: str | None = None
    """The guests' address. The host's never reaches the table, so the TV cannot show it."""
    problem: str | None = None


class VoiceState(Message, frozen=True):
    """The languages in which the announcer can be heard, and whether it has more to say."""

    languages: frozenset[str] = frozenset()
    speaking: bool = False


class StickState(Message, frozen=True):
    """A USB stick, and the names of the files on it that the table can use."""

    present: bool = False
    quizzes: tuple[str, ...] = ()
    backups: tuple[str, ...] = ()
    busy: bool = False
    news: tuple[str, ...] = ()
    """How the last request ended."""


class StickRequest(Struct, frozen=True):
    action: Literal["import", "backup", "restore", "report"]
    file: str = ""
    lines: tuple[str, ...] = ()
    """What the table adds to a report."""


class Refused(Exception):
    """An order or a choice is not carried out, for the reason given."""


class Select(Struct, frozen=True):
    """Takes a choice that is on offer, if ``View.state`` is still ``state``."""

    state: int
    path: tuple[str, ...]
    """The keys that lead to it, from one of the menus in ``inputs.offers``."""
    sender: int | Literal["host"] | None = None
    """The host, or the seat that a guest's phone has claimed. The server fills it in."""


class Browse(Struct, frozen=True):
    """Asks for one of the host's submenus, and changes nothing. The Reply holds it."""

    path: tuple[str, ...]


class Change(Struct, frozen=True):
    """Sets a Setting, or something of a seat's or a person's, if the value still is ``was``."""

    name: str
    was: object
    value: object
    seat: int | None = None
    person: str | None = None

    def expect(self, present: object) -> None:
        if present != self.was:
            raise Refused(Text("That has been changed in the meantime. Have another look."))


class ClaimSeat(Struct, frozen=True):
    """A phone asks for a seat, as the guest of this name. The server fills in ``phone``.

    If that guest is seated already, the Reply comes once their pad has agreed.
    """

    name: str = ""
    seat: int | None = None
    """In place of a name: whoever sits there."""
    phone: str = ""


class DropClaim(Struct, frozen=True):
    """A phone gives up its seat, or its claim to one."""

    phone: str


class ConfirmRestore(Struct, frozen=True):
    """Asks at the pads. The Reply comes once somebody has decided, or nobody did."""


class ConfirmHost(Struct, frozen=True):
    """Asks at the pads whether the phone that shows this number is the host's."""

    number: Annotated[int, Meta(ge=100, le=999)]


Order = (
    Select | Browse | Change | ClaimSeat | DropClaim | ConfirmRestore | ConfirmHost | WifiRequest
)


class Command(Message, frozen=True):
    """From a phone. Every command gets exactly one Reply."""

    ticket: int
    order: Order


class Reply(Struct, frozen=True):
    ticket: int
    refusal: str | None = None
    menu: PhoneMenu | None = None


class Request(Struct, frozen=True):
    """Something that only the app can do."""

    what: Literal["power-off", "exit", "console", "phone-on", "phone-off", "phone-new-key"]


Input = SwitchSignal | ReaderSignal | UsbSignal | PhoneSignal | WifiState | Touch | Message
Output = Cue | Write | Reply | Request | WifiRequest | StickRequest | UsbRoles | RollCall
