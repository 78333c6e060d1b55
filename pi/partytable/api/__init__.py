"""All that a game's description, scenes and bot may import from the table.

These names keep working in later releases. docs/writing-a-game.md shows how they fit together.
Painters import ``partytable.api.drawing`` instead, which loads Pygame.
"""

from partytable.kit.arbiter import LOST_RACE, Arbiter
from partytable.kit.views import Race
from partytable.rules.core import (
    Count,
    Forbidden,
    Header,
    Join,
    Json,
    Leave,
    Metadata,
    Move,
    PlayerNumber,
    Rules,
    StepIn,
    StepOut,
    clockwise,
    put,
)
from partytable.signals.events import MS, SECOND
from partytable.table.announcing import Announcer, Call, Line, Quote, one_of
from partytable.table.bots import Bot, Push, Skill
from partytable.table.game import Game, Lesson
from partytable.table.layout import SEATS
from partytable.table.menus import Submenu, finish, open_menu
from partytable.table.messages import Touch
from partytable.table.notices import PHONE_IS_NO_CARD
from partytable.table.outcome import Feat, Outcome, RecordBoard
from partytable.table.pads import SLAP_LASTS
from partytable.table.play import Play
from partytable.table.room import Room
from partytable.table.saved.parsing import SeatNumber
from partytable.table.scene import Ask, Choice, Scene, Then, Timer, choice, earliest
from partytable.table.settings import (
    HEAD_START,
    LANGUAGE,
    LITTLE_ONE,
    ON_OFF,
    OWN_LANGUAGE,
    Setting,
    milliseconds,
)
from partytable.table.views.cards import CardFace, OwnWords
from partytable.table.views.cues import GameSound, Sound
from partytable.table.views.evening import Award, Page, Standing
from partytable.table.views.view import (
    FACE_NAMES,
    HOLD,
    Menu,
    Option,
    Screen,
    Seat,
    Secret,
    View,
)
from partytable.text import InContext, Joined, Listed, Plural, Text, duration

__all__ = [
    "FACE_NAMES",
    "HEAD_START",
    "HOLD",
    "LANGUAGE",
    "LITTLE_ONE",
    "LOST_RACE",
    "MS",
    "ON_OFF",
    "OWN_LANGUAGE",
    "PHONE_IS_NO_CARD",
    "SEATS",
    "SECOND",
    "SLAP_LASTS",
    "Announcer",
    "Arbiter",
    "Ask",
    "Award",
    "Bot",
    "Call",
    "CardFace",
    "Choice",
    "Count",
    "Feat",
    "Forbidden",
    "Game",
    "GameSound",
    "Header",
    "InContext",
    "Join",
    "Joined",
    "Json",
    "Leave",
    "Lesson",
    "Line",
    "Listed",
    "Menu",
    "Metadata",
    "Move",
    "Option",
    "Outcome",
    "OwnWords",
    "Page",
    "Play",
    "PlayerNumber",
    "Plural",
    "Push",
    "Quote",
    "Race",
    "RecordBoard",
    "Room",
    "Rules",
    "Scene",
    "Screen",
    "Seat",
    "SeatNumber",
    "Secret",
    "Setting",
    "Skill",
    "Sound",
    "Standing",
    "StepIn",
    "StepOut",
    "Submenu",
    "Text",
    "Then",
    "Timer",
    "Touch",
    "View",
    "choice",
    "clockwise",
    "duration",
    "earliest",
    "finish",
    "milliseconds",
    "one_of",
    "open_menu",
    "put",
]
