"""The screens around the games."""

from dataclasses import dataclass
from typing import Literal

from partytable.decks.card import Card
from partytable.signals.events import Face
from partytable.table.network import Hotspot
from partytable.table.views.view import Screen, Seat


@dataclass(frozen=True)
class Lobby(Screen):
    """All eight seats, taken (``View.seats``) or waiting for a slap."""

    lines: tuple[str, ...]
    """What to do next."""
    wired: tuple[int, ...] = tuple(range(8))
    """The seats that a guest can take."""
    reader: bool = False
    dreidel: bool = False
    badges: tuple[tuple[int, str], ...] = ()
    """A seat, and one of the helps that it has."""
    last_time: tuple[Seat, ...] = ()
    """Who would sit where, while the table offers to seat everyone as at the last game."""
    url: str | None = None
    """The guests' address, while phones are on."""
    phones_key: str = ""
    """The key that switches them on, while the table offers that."""
    returning: frozenset[int] = frozenset()
    """The seats whose guests have played here on an earlier night."""


@dataclass(frozen=True)
class Page(Screen):
    """A heading and a few lines over ``View.menu``: settings, pause, resume."""

    title: str
    lines: tuple[str, ...] = ()
    game: str = ""
    """A game's key, for its backdrop."""
    seats: tuple[int, ...] = ()
    """Seats to show, such as those of a game that can be resumed."""
    typed: str | None = None
    """What stands in its text field, if it has one."""


@dataclass(frozen=True)
class HowTo(Screen):
    """One step of an animated how-to-play."""

    game: str
    topic: str
    """Which of the game's lesson pictures goes with it."""
    title: str
    text: str
    step: int
    steps: int
    since: int


@dataclass(frozen=True)
class Row:
    label: str
    value: str = ""
    state: Literal["", "on", "off", "good", "bad"] = ""
    seat: int | None = None


@dataclass(frozen=True)
class Board:
    title: str
    rows: tuple[Row, ...]
    """At most five."""


@dataclass(frozen=True)
class Fame(Screen):
    boards: tuple[Board, ...]
    """Empty before the first game."""


@dataclass(frozen=True)
class Attract(Screen):
    """Nobody is playing. Any slap wakes the table."""

    boards: tuple[Board, ...] = ()
    games: tuple[str, ...] = ()
    """Their titles."""
    url: str | None = None


@dataclass(frozen=True)
class Standing:
    seat: int
    score: int | None
    """None where everyone wins."""
    winner: bool
    detail: str = ""
    """Such as "Best 243 ms, typical 380 ms" or "3 Perks, 5 Treats, 2 bonus"."""


@dataclass(frozen=True)
class Award:
    key: str
    """The name of its drawing."""
    title: str
    detail: str
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Results(Screen):
    """Awards come one by one; then ``final`` turns true and the standings are up."""

    game: str
    headline: str
    standings: tuple[Standing, ...]
    """Best first."""
    unit: str
    """As in Outcome."""
    awards: tuple[Award, ...]
    """Those revealed so far."""
    final: bool
    since: int
    """When the newest award, or the standings, came up."""
    note: str = ""
    """Such as "Red leads 1–0" or "Going through: Red and Blue"."""
    seats: tuple[Seat, ...] = ()
    """As they were when the game ended. Without them, the view's serve."""


@dataclass(frozen=True)
class Contender:
    name: str
    picture: str
    place: int
    """From 1. Equals share a place."""
    score: int | None
    remarks: tuple[str, ...] = ()
    seat: int | None = None


@dataclass(frozen=True)
class Ladder(Screen):
    """A season's standings."""

    title: str
    note: str
    contenders: tuple[Contender, ...]
    """Best first."""
    final: bool = False


@dataclass(frozen=True)
class Group:
    title: str
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Ready(Screen):
    """Each player slaps once before the first card."""

    game: str
    title: str
    players: tuple[int, ...]
    ready: frozenset[int]
    bracket: tuple[Group, ...] = ()
    """The heats that are still to come, and who is through."""


@dataclass(frozen=True)
class Phone(Screen):
    """The phone page's QR code or, with no address, ``lines`` on how to get a network."""

    url: str | None
    lines: tuple[str, ...] = ()
    hotspot: Hotspot | None = None


@dataclass(frozen=True)
class Tagging(Screen):
    """Asks for a scan: of ``card``, or of any card of ``deck`` from a bought box."""

    title: str
    deck: str
    card: Card | None
    progress: str
    """Such as "Card 12 of 112" or "9 tagged"."""
    fraction: float | None
    message: str = ""


@dataclass(frozen=True)
class Service(Screen):
    """Live readings for the builder."""

    title: str
    lines: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()
    """At most sixteen."""
    tilt: str | None = None
    """The four switches, such as "1001"."""
    face: Face | None = None


@dataclass(frozen=True)
class Beat(Screen):
    """A pad that flashes, for a guest to tap along with, by which the TV's delay is measured."""

    title: str
    instruction: str
    flash: bool | None
    """None while the lamps keep the beat, and the TV must not."""
    taps: int
    wanted: int
