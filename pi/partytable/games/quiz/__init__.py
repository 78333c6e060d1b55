"""Quiz Night: buzzers, everyone at once, or pen and paper."""

from partytable.api import Lesson, Room, Text
from partytable.api.kit import KitGame, show_of
from partytable.games.quiz import lineup, options, views
from partytable.games.quiz.announcer import QuizAnnouncer
from partytable.games.quiz.bot import QuizBot
from partytable.games.quiz.outcome import STREAKS
from partytable.games.quiz.scene import QuizPlay
from partytable.rules.quiz import Quiz

MINUTES_A_QUESTION = 0.5

BUZZ = Lesson(
    "buzz",
    Text("Know it? Slap!"),
    Text("The first to slap answers aloud. A wrong answer costs half the points."),
)
PAPER = Lesson(
    "paper",
    Text("Pen and paper"),
    Text("Write your answer down. When the answer shows, slap if you were right."),
)
LIGHT = Lesson(
    "light",
    Text("Follow the light"),
    Text("It passes over the choices twice. Slap while yours is lit. Your last pick counts."),
)
FINAL = Lesson(
    "final",
    Text("The final"),
    Text("Stake nothing, half or all of your score on the last question."),
)


def _lessons(room: Room) -> tuple[Lesson, ...]:
    open_questions = PAPER if room.setting(options.PAPER) else BUZZ
    return (open_questions, LIGHT, *((FINAL,) if room.setting(options.FINAL) else ()))


GAME = KitGame(
    "quiz",
    Text("Quiz Night"),
    Text("Buzz, pick or write: our questions, or your own quiz."),
    rules=Quiz,
    play=QuizPlay,
    deal=lineup.deal,
    bot=QuizBot,
    announcer=QuizAnnouncer,
    show=show_of(f"{__name__}.painters"),
    assets=__name__,
    sounds=views.SOUNDS,
    place=3,
    minutes=lambda room, players: MINUTES_A_QUESTION * lineup.length(room),
    uses_cards=True,
    choose_pack=lineup.choose,
    settings=(options.PAPER, options.QUIZMASTER, options.FINAL, options.CARDS),
    more_choices=lineup.menu_entry,
    lessons=(BUZZ, LIGHT, FINAL),
    lessons_for=_lessons,
    boards=(STREAKS,),
)
