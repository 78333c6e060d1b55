"""A game's description: all that the table needs to offer it, teach it and start it."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from partytable.decks.card import Pack
from partytable.rules.core import Rules
from partytable.table.announcing import Announcer
from partytable.table.bots import Bot
from partytable.table.outcome import RecordBoard
from partytable.table.room import Room
from partytable.table.scene import Choice, Scene, Then
from partytable.table.settings import SEAT_SETTINGS, TABLE_SETTINGS, Setting, SettingNames
from partytable.table.views.cues import GameSound
from partytable.text import Plural

if TYPE_CHECKING:
    from partytable.table.play import Play


@dataclass(frozen=True)
class Lesson:
    topic: str
    title: str
    text: str


@dataclass(frozen=True)
class Game:
    """Everything about one game. An entry point in the group ``partytable.games`` names it."""

    key: str
    title: str
    blurb: str
    most: int
    deal: Callable[[Room, tuple[int, ...]], object]
    """The header's own keys, with every shuffle in them, for these seats."""
    play: "type[Play[Any]]"
    settings: tuple[Setting[Any], ...] = ()
    lessons: tuple[Lesson, ...] = ()
    who_starts: str = ""
    best_of: Setting[int] | None = None
    more_choices: Callable[[Room], Iterable[Choice]] = lambda room: ()
    """For the game's own menu."""
    _: KW_ONLY
    rules: type[Rules]
    fewest: int = 2
    bot: type[Bot] = Bot
    uses_cards: bool = False
    """The host chooses packs for it. A ``cards`` folder in its ``assets`` is a pack of its own."""
    choose_pack: Callable[[Room, Pack], None] | None = None
    """Makes the next game of one whole pack, as ``simulate --deck`` asks."""
    seat_settings: tuple[Setting[Any], ...] = ()
    boards: tuple[RecordBoard, ...] = ()
    show: Callable[[], object] | None = None
    """Returns its GameShow, with the painters. It is a function so that Pygame loads only then."""
    assets: str = ""
    """The package that holds its ``art`` and ``sounds`` folders."""
    sounds: tuple[GameSound, ...] = ()
    party: tuple[Setting[Any], object] | None = None
    """The setting and value that ``simulate --party`` chooses."""
    announcer: type[Announcer] = Announcer
    most_at_once: Callable[[Room], int] | None = None
    """Where the settings decide how many can play one game. More guests than that play heats."""
    lessons_for: Callable[[Room], tuple[Lesson, ...]] | None = None
    """Where the settings decide what there is to learn."""
    practice: Callable[[Room, Then], Scene] | None = None
    """A ``LeadIn`` for after a newcomer's lessons. It calls its second argument when it is done."""
    minutes: Callable[[Room, int], float] | None = None
    """How long one game takes for so many players, with today's settings."""
    place: int = 100
    """Where it stands in the menu. Equals go by key."""
    added: bool = False
    """Whether a plug-in brought it. The loader sets this."""

    def seats_in_a_game(self, room: Room) -> int:
        return self.most_at_once(room) if self.most_at_once else self.most

    def duration(self, room: Room) -> str:
        """About how long it takes for those who are seated, heats and a best of three included."""
        if self.minutes is None:
            return ""
        guests, most = max(len(room.seats), self.fewest), self.seats_in_a_game(room)
        heats = math.ceil(guests / most) if guests > most else 0
        best_of = room.setting(self.best_of) if self.best_of else 1
        minutes = (heats + best_of) * self.minutes(room, min(guests, most))
        return Plural("About {n} minute", "About {n} minutes", max(1, round(minutes)))

    def lessons_now(self, room: Room) -> tuple[Lesson, ...]:
        return self.lessons_for(room) if self.lessons_for else self.lessons

    def taught_by(self, lessons: Iterable[Lesson]) -> list[str]:
        """What is added to a Person's ``knows``."""
        return [f"{self.key}/{lesson.topic}" for lesson in lessons]

    def has_taught(self, lesson: Lesson, knows: Collection[str]) -> bool:
        """``gelt/*`` is every topic. ``gelt``, as earlier releases stored it, is the usual ones."""
        usual = self.key in knows and lesson.topic in (each.topic for each in self.lessons)
        return usual or f"{self.key}/{lesson.topic}" in knows or f"{self.key}/*" in knows


class Catalogue(dict[str, Game]):
    """The games on offer at this table, by key, in the order of the menu."""

    def __init__(self, games: Iterable[Game], failures: Iterable[str] = ()) -> None:
        super().__init__((g.key, g) for g in sorted(games, key=lambda g: (g.place, g.key)))
        self.failures = tuple(failures)
        """The names of the plug-ins that did not load."""
        self.card_games = [key for key, game in self.items() if game.uses_cards]
        self.settings, self.seat_settings = SettingNames(), SettingNames()
        self.settings.add(TABLE_SETTINGS)
        self.seat_settings.add(SEAT_SETTINGS)
        for game in self.values():
            self.settings.add(game.settings, game.key, game.added)
            self.seat_settings.add(game.seat_settings, game.key, game.added)

    @property
    def boards(self) -> list[RecordBoard]:
        return [board for game in self.values() for board in game.boards]

    @property
    def bots(self) -> dict[str, type[Bot]]:
        return {key: game.bot for key, game in self.items()}

    @property
    def rules(self) -> dict[str, type[Rules]]:
        return {key: game.rules for key, game in self.items()}
