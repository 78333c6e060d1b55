"""Dreidel: the traditional game, which needs neither reading nor speed."""

from partytable.api import Lesson, Text
from partytable.api.kit import SPINNER, KitGame, show_of
from partytable.games.dreidel.announcer import DreidelAnnouncer
from partytable.games.dreidel.scene import BIGGEST_POTS, SOUNDS, DreidelPlay
from partytable.rules.dreidel import DreidelGame

MINUTES_A_PLAYER = 1.0

LESSONS = (
    Lesson(
        "pot",
        Text("Fill the pot"),
        Text("Everyone has ten gelt, and puts one in. The most gelt after eight rounds wins."),
    ),
    Lesson(
        "faces",
        Text("Spin the dreidel"),
        Text("Nun does nothing. Gimmel takes all, Hey takes half, and Shin puts one in."),
    ),
    Lesson(
        "letters",
        Text("Nes gadol haya sham"),
        Text("The four letters begin these Hebrew words: “A great miracle happened there.”"),
    ),
)


GAME = KitGame(
    "dreidel",
    Text("Dreidel"),
    Text("Spin for the pot. Anyone can play, even before they can read."),
    rules=DreidelGame,
    play=DreidelPlay,
    announcer=DreidelAnnouncer,
    show=show_of(f"{__name__}.painters"),
    assets=__name__,
    sounds=SOUNDS,
    place=4,
    minutes=lambda room, players: MINUTES_A_PLAYER * players,
    settings=(SPINNER,),
    lessons=LESSONS,
    who_starts=Text("The youngest, perhaps?"),
    boards=(BIGGEST_POTS,),
)
