"""The pause menu. It covers the game, so that nobody can study the cards."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from partytable.table.menus import Submenu, comfort_choice, confirmation, language_choice, submenu
from partytable.table.play import Play
from partytable.table.scene import Ask, Choice, Scene, choice
from partytable.table.screens.lessons import lessons_choice
from partytable.table.screens.phone import phone_choice
from partytable.table.screens.players import helps, seat_choice
from partytable.table.screens.results import abandoning
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Page
from partytable.table.views.view import Screen
from partytable.text import Joined, Text


def pause(play: Play[Any], reason: str) -> None:
    play.room.cue(Sound.PAUSE)
    play.room.scenes.push(Pause(play, reason))


def resume_and_undo(play: Play[Any]) -> Iterator[Choice]:
    resume = partial(play.room.scenes.back_to, play)
    yield choice("resume", Text("Carry on"), resume, help=Text("Back to the game, just as it was."))
    if taken_back := play.undo_offer():
        undo = partial(_undo_and_stay_paused, play)
        yield choice("undo", Text("Undo"), undo, help=taken_back)


def _undo_and_stay_paused(play: Play[Any]) -> None:
    """So that several steps can be taken back before play goes on."""
    play.undo()
    if play.room.scenes.top is play:
        play.room.scenes.push(Pause(play, Text("That is taken back.")))


def quit_choice(play: Play[Any]) -> Choice:
    room = play.room

    def give_up() -> None:
        play.end(None)
        room.scenes.to_lobby()

    sure = confirmation(room, Text("Quit this game?"), Text("Quit the game"), give_up)
    if play.series.stage:
        sure = abandoning(room, give_up)
    return sure.choice("quit", Text("Quit"), help=Text("Ends this game without a winner."))


def guest_choices(play: Play[Any]) -> Iterator[Choice]:
    """Nobody can be added here, or be somebody else."""
    for seat in play.present:
        menu = Submenu(play.room, Page(play.room.name(seat)), partial(_one_guest, play, seat))
        yield seat_choice(menu, seat, standing(play, seat))


def standing(play: Play[Any], seat: int) -> str:
    score = play.score(play.player_at(seat))
    away = Text("Stepped out") if seat in play.away else ""
    return Joined(" · ", (away, "" if score is None else str(score)))


def stepping_out_or_in(play: Play[Any], seat: int) -> Iterator[Choice]:
    if seat in play.away:
        yield choice("step-in", Text("Bring them back in"), partial(play.step_in, seat))
    elif seat in play.free_to_step_out:
        kept = Text("They are skipped, and keep everything.")
        yield choice("step-out", Text("Let them step out"), partial(play.step_out, seat), help=kept)


def leave_choice(play: Play[Any], seat: int) -> Choice:
    others = Text("The others play on.")
    return choice("leave", Text("Leave the table"), partial(play.leave, seat), help=others)


def _one_guest(play: Play[Any], seat: int) -> Iterator[Choice]:
    room = play.room
    if seat not in play.present:
        return
    yield from stepping_out_or_in(play, seat)
    if any(play.corrections(seat)):
        ways = Submenu(room, Page(room.name(seat)), partial(play.corrections, seat), stays=True)
        yield ways.choice("correct", Text("Give or take"), help=Text("Put the score right."))
    yield from helps(room, seat, play.note)
    yield leave_choice(play, seat)


class Pause(Scene):
    def __init__(self, play: Play[Any], reason: str) -> None:
        super().__init__(play.room)
        self._play = play
        self._page = Page(Text("Paused"), (reason,) if reason else (), play.spec.key)

    def screen(self) -> Screen:
        return self._page

    def ask(self) -> Ask:
        return Ask("", tuple(self._choices()), back="resume")

    def _choices(self) -> Iterator[Choice]:
        room, play = self.room, self._play
        yield from resume_and_undo(play)
        yield from play.pause_choices()
        help = Text("Step out, come back, leave, or get a help.")
        yield submenu(room, "players", Page(Text("Players")), partial(guest_choices, play), help)
        yield quit_choice(play)
        yield from lessons_choice(room, play.spec)
        yield comfort_choice(room)
        yield phone_choice(room)
        yield language_choice(room)
