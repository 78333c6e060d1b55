"""The kit: all that a game which is written as a script may import, beside ``partytable.api``."""

from partytable.decks.card import (
    ANY_DECK,
    BUILTIN,
    DECK_NAMES,
    POT_O_GELT,
    TATER_TOTS,
    TRIVIA_DECKS,
    Card,
    Cost,
    Effect,
    Pack,
    Reward,
    Who,
)
from partytable.kit import announcer as lines
from partytable.kit.announcer import KitAnnouncer
from partytable.kit.bot import KitBot
from partytable.kit.cards import Drawn, draw, peek
from partytable.kit.crowd import Applause, Buzz, Crowd
from partytable.kit.game import KitGame
from partytable.kit.outcomes import Honour, Tally, award_for_most, points_outcome
from partytable.kit.play import STEPPED_OUT, KitNotes, KitPlay, RestartAfterPause
from partytable.kit.polls import PickAtOnce, ShowOfHands, Vote
from partytable.kit.question import (
    HOLD_TO_REVEAL,
    RIGHT,
    SHORT_FACT,
    THINKING_TIME,
    WRONG,
    Question,
    was_right,
    who_reads,
)
from partytable.kit.race import BuzzerRace
from partytable.kit.spin import SPINNER, TIME_TO_HELP, keep_early_spin, spin
from partytable.kit.translation import Translator
from partytable.kit.views import (
    Ballot,
    Buzzing,
    Clapping,
    Dreidel,
    Gain,
    KitScreen,
    Polling,
    ScoreLine,
    Voting,
)
from partytable.signals.events import Face, Scan, Spin
from partytable.table.saved.library import DeckIds
from partytable.table.scene import Signal
from partytable.table.script import (
    Choose,
    ChooseByPhone,
    Delay,
    Heard,
    Scripted,
    Touched,
    Wait,
    hold,
    slap,
)
from partytable.table.views.view import NO_SEAT

__all__ = [
    "ANY_DECK",
    "BUILTIN",
    "DECK_NAMES",
    "HOLD_TO_REVEAL",
    "NO_SEAT",
    "POT_O_GELT",
    "RIGHT",
    "SHORT_FACT",
    "SPINNER",
    "STEPPED_OUT",
    "TATER_TOTS",
    "THINKING_TIME",
    "TIME_TO_HELP",
    "TRIVIA_DECKS",
    "WRONG",
    "Applause",
    "Ballot",
    "Buzz",
    "BuzzerRace",
    "Buzzing",
    "Card",
    "Choose",
    "ChooseByPhone",
    "Clapping",
    "Cost",
    "Crowd",
    "DeckIds",
    "Delay",
    "Drawn",
    "Dreidel",
    "Effect",
    "Face",
    "Gain",
    "Heard",
    "Honour",
    "KitAnnouncer",
    "KitBot",
    "KitGame",
    "KitNotes",
    "KitPlay",
    "KitScreen",
    "Pack",
    "PickAtOnce",
    "Polling",
    "Question",
    "RestartAfterPause",
    "Reward",
    "Scan",
    "ScoreLine",
    "Scripted",
    "ShowOfHands",
    "Signal",
    "Spin",
    "Tally",
    "Touched",
    "Translator",
    "Vote",
    "Voting",
    "Wait",
    "Who",
    "award_for_most",
    "draw",
    "hold",
    "keep_early_spin",
    "lines",
    "peek",
    "points_outcome",
    "slap",
    "spin",
    "was_right",
    "who_reads",
]
