"""What a quizmaster can do beside judging, from the phone or the pause menu, and undo."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from partytable.api import Choice, Page, Plural, Submenu, Text, Then, choice
from partytable.games.quiz import options
from partytable.games.quiz.lineup import POINTS
from partytable.rules.quiz import Adjust, AllAnswered, Buzzed, EndQuiz, Skip

if TYPE_CHECKING:
    from partytable.games.quiz.scene import QuizPlay


def phone_buttons(play: "QuizPlay") -> Iterator[Choice]:
    if not play.room.setting(options.QUIZMASTER):
        take_over = partial(play.room.saved.set, options.QUIZMASTER, True)
        yield choice("quizmaster", Text("Be the quizmaster"), take_over)
        return
    held = play.clock_is_held
    label = Text("Start the clock") if held else Text("Hold the clock")
    yield choice("clock", label, partial(play.hold_clock, not held))
    yield from _skip(play)
    yield from _break(play)


def pause_choices(play: "QuizPlay") -> Iterator[Choice]:
    room = play.room

    def choices() -> Iterator[Choice]:
        yield from _break(play)
        setting, is_on = options.QUIZMASTER, room.setting(options.QUIZMASTER)
        switch = _and_go_on(play, partial(room.saved.set, setting, not is_on))
        yield choice("quizmaster", setting.label, switch, value=setting.words(is_on))
        end = _and_go_on(play, partial(play.act, EndQuiz()))
        yield choice("end", Text("End the quiz"), end, help=Text("The scores so far decide."))

    yield from _skip(play)
    page, about = Page(Text("Run the quiz")), Text("Take a break, or end early.")
    yield Submenu(room, page, choices).choice("quiz", page.title, help=about)


def corrections(play: "QuizPlay", seat: int) -> Iterator[Choice]:
    """In steps of the last question's points, which is what a wrong verdict is out by."""
    if seat not in play.present:
        return
    player, worth = play.player_at(seat), play.game.points[max(0, play.game.asked - 1)] or POINTS
    score = str(play.score(player))
    for by in dict.fromkeys(filter(None, (worth, worth // 2, -(worth // 2), -worth))):
        label = Plural("Add {n} point", "Add {n} points", by)
        if by < 0:
            label = Plural("Take {n} point away", "Take {n} points away", -by)
        yield choice(f"by{by:+}", label, partial(play.act, Adjust(player, by)), value=score)


def _skip(play: "QuizPlay") -> Iterator[Choice]:
    if play.question and play.step != "result":
        skip = _and_go_on(play, partial(play.act, Skip()))
        yield choice("skip", Text("Skip this question"), skip)


def _break(play: "QuizPlay") -> Iterator[Choice]:
    if not play.on_a_break and not play.game.over:
        rest = _and_go_on(play, partial(setattr, play, "on_a_break", True))
        yield choice("break", Text("Take a break"), rest)


def _and_go_on(play: "QuizPlay", change: Then) -> Then:
    def go_on() -> None:
        change()
        play.room.scenes.only(play)
        play.restart()

    return go_on


# Undo


def last_ruling(play: "QuizPlay") -> tuple[int, ...]:
    """The player, if any, whom a quizmaster has last ruled wrong on the question that is open."""
    progress = play.notes.questions.get(play.game.asked)
    ruled = progress.wrong[-1:] if progress and not progress.revealed else ()
    return tuple(player for player in ruled if player in play.players)


def undo_label(play: "QuizPlay") -> str:
    for player in last_ruling(play):
        return Text("Take back {name}’s wrong answer.", name=play.name(player))
    line = play.undo_point() or 0
    number = play.history[line - 1].asked + 1
    match play.moves[line - 1] if line else None:
        case Buzzed() | AllAnswered():
            return Text("Judge question {number} again.", number=number)
        case Skip():
            return Text("Bring question {number} back.", number=number)
        case Adjust(seat=player):
            return Text("Take back the correction of {name}’s score.", name=play.name(player))
    return Text("Take back the last move.")
