"""The view: the current screen, with the seats, menu and notices that every screen shares."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from partytable.signals.events import MS, SECOND
from partytable.table.network import WifiState
from partytable.table.saved.people import Person, Team
from partytable.table.views.cards import OwnWords
from partytable.text import Joined, Text
from partytable.text.letters import is_written_for

SEAT_NAMES = (
    Text("Red"),
    Text("Blue"),
    Text("Green"),
    Text("Yellow"),
    Text("White"),
    Text("Purple"),
    Text("Orange"),
    Text("Pink"),
)
FACE_NAMES = {
    "nun": Text("Nun"),
    "gimmel": Text("Gimmel"),
    "hey": Text("Hey"),
    "shin": Text("Shin"),
}
HOLD = 800 * MS
"""How long a pad is held to confirm."""
PAUSE_HOLD = 3 * SECOND
"""How long two pads are held to pause."""

NO_SEAT = -1
"""As a Secret's judge: a quizmaster, who does not play."""

Strength = Literal["sleepy", "steady", "sharp"]


@dataclass(frozen=True)
class Seat:
    number: int
    name: str
    bot: Strength | None = None
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The seat settings that have been set, by name. ``Room.option`` reads them."""
    person: str = ""
    """The id of a stored person. Bots have none, nor has a newcomer until they play."""
    picture: str = "face-fox"
    """The name of a drawing."""
    spoken: str = ""
    """How the announcer says the name, where that is not as it is written."""
    team: Team | None = None
    members: tuple[str, ...] = ()
    """The names of a team's members."""

    @property
    def head_start_ms(self) -> int:
        return int(self.options.get("head_start_ms", 0))

    def called(self, language: str) -> str:
        """What the announcer says: the seat's colour, if that language's voice cannot read them."""
        name = self.spoken or self.name
        readable = is_written_for(name, language) and any(map(str.isalnum, name))
        return name if readable or isinstance(name, Text) else usual_name(self.number)


def member_list(seat: Seat) -> Joined:
    """Who is in a seat's team, as the host would type it: "Ana, Ben, +2"."""
    guests = f"+{seat.team.guests}" if seat.team and seat.team.guests else ""
    return Joined(", ", (*seat.members, guests))


def usual_name(seat: int, bot: bool = False) -> Text:
    return Text("{colour} Bot", colour=SEAT_NAMES[seat]) if bot else SEAT_NAMES[seat]


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    value: str = ""
    """A setting's present value, shown beside the label."""
    icon: str = ""
    """A game, face, deck, Perk, ``treat``, ``wrapped``, ``unwrapped``, ``right`` or ``wrong``."""
    seat: int | None = None
    """The seat that the option stands for."""
    help: str = ""
    """One line, shown while the cursor is on the option."""
    submenu: bool = False
    """It only opens another menu."""
    destructive: bool = False
    """It confirms a loss, so a phone guards it against a double tap."""
    local: bool = False
    """On the TV, only a pad or key at the table may take it: never a phone."""
    button: str = ""
    """What a phone calls a slap or a hold, where "Go on" will not do."""


@dataclass(frozen=True)
class Menu:
    """What the pads can do now.

    ``choose`` is tap to move, hold to confirm. ``slap`` and ``hold`` have a single option, whose
    label is the whole instruction, such as "Slap to spin".
    """

    title: str
    options: tuple[Option, ...]
    gesture: Literal["choose", "slap", "hold"] = "choose"
    seat: int | None = None
    """Whose pad acts. None is anyone's."""
    cursor: int = 0
    holding_since: int | None = None
    """The ring fills from here, for HOLD."""
    can_go_back: bool = False
    """Two pads that are held together leave it."""


@dataclass(frozen=True)
class Notice:
    """A fault or a remark, shown over any screen."""

    text: str
    level: Literal["info", "warning"] = "warning"


@dataclass(frozen=True)
class Secret:
    """The open question's answer. For the phone and the bots: never drawn on the TV."""

    answer: str
    fact: str
    judge: int
    """The seat that may see it."""
    judging: bool
    """Whether a verdict is due; the box judges multiple choice itself."""
    covered: bool = False
    """A doubt may still come, so no phone is told the answer yet."""
    about: int | None = None
    """Whose answer a phone's verdict judges, where more than one has answered."""
    own: OwnWords | None = None


@dataclass(frozen=True)
class PhoneMenu:
    title: str
    options: tuple[Option, ...]
    lines: tuple[str, ...] = ()
    seats: tuple[int, ...] = ()
    """Whose phones get it, beside the host's."""
    gesture: Literal["choose", "slap", "hold"] = "choose"
    picked: int = -1
    """In a private menu: the option that this seat has taken so far."""
    stays: bool = False
    """Whether its sheet stays open after a choice."""


@dataclass(frozen=True)
class PhonesView:
    """Phones go by their ids."""

    seats: Mapping[str, int] = field(default_factory=dict)
    claims: Mapping[str, tuple[int, bool]] = field(default_factory=dict)
    """The seat that each waits for, and whether its pad has to be held."""
    lagging: frozenset[str] = frozenset()
    private: Mapping[int, PhoneMenu] = field(default_factory=dict)
    """By seat: what only its own phones may see and choose."""


@dataclass(frozen=True)
class HostView:
    """What only the host's phone shows."""

    packs_left_out: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """For each game that uses cards."""
    packs_edition: int = 0
    """Changes when the stored cards may have."""
    results_edition: tuple[str, int] = ("", 0)
    """Changes with the hall of fame and the season."""
    wifi: WifiState | None = None
    """None where the table may not change the machine's network."""


@dataclass(frozen=True)
class Screen:
    """The base of all screens. The show has a painter for each kind."""

    def for_phones(self) -> Mapping[str, object] | None:
        """What phones may know of a game's own screen, which is no more than the TV shows."""
        return None

    @property
    def card_sound(self) -> str:
        """The id of a card's sound, for as long as it should be heard."""
        return ""


S = TypeVar("S", bound=Screen)


@dataclass(frozen=True)
class View:
    screen: Screen
    since: int = 0
    """When this screen came up."""
    seats: tuple[Seat, ...] = ()
    """Everyone who has joined, in seat order."""
    menu: Menu | None = None
    lit: frozenset[int] = frozenset()
    """Seats whose lamps burn steadily."""
    notices: tuple[Notice, ...] = ()
    can_pause: bool = False
    """A game is running: show the gesture, which is two pads held for PAUSE_HOLD."""
    pausing_since: int | None = None
    keys: tuple[str, ...] = ()
    """At a laptop: each seat's key, or "" if it has a phone or a USB button."""
    volume: float = 0.7
    reduced_motion: bool = False
    stamp: int = 0
    """The screen answers each new stamp with ``Shown``, once a frame with it is really up."""
    state: int = 0
    """Changes whenever what can be decided changes. The phone's commands name it."""
    secret: Secret | None = None
    settings: Mapping[str, object] = field(default_factory=dict)
    """The value of each ``Setting``, by name."""
    paused: bool = False
    listening: bool = False
    """The scene is waiting for the announcer to finish."""
    game: str = ""
    """The key of the game that is being played, or is paused."""
    people: Mapping[str, Person] = field(default_factory=dict, hash=False)
    """Everyone whom the table knows, by id. For the host's phone."""
    offers: Mapping[str, PhoneMenu] = field(default_factory=dict, hash=False)
    """What phones can choose now, by the first key of a ``Select``'s path."""
    for_host: HostView = HostView()
    phones: PhonesView = field(default=PhonesView(), hash=False)
    language: str = "en"
    """The code of the language in which each Text is put into words."""

    def screen_as(self, kind: type[S]) -> S:
        """For an announcer, which is given only its own kinds of screen."""
        assert isinstance(self.screen, kind)
        return self.screen

    def own_language(self, seat: int | None) -> str:
        """The code of that guest's language. Empty if it is the table's."""
        own = "" if seat is None else str(self.seat(seat).options.get("language", ""))
        return "" if own == self.language else own

    def seat(self, number: int) -> Seat:
        return next(
            (seat for seat in self.seats if seat.number == number),
            Seat(number, usual_name(number)),
        )
