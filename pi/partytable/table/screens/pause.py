"""The pause menu. It covers the game, so that nobody can study the cards."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from partytable.table.menus import Submenu, comfort_choice, confirmation, language_choice
from partytable.table.play import Play
from partytable.table.scene import Ask, Choice, FixedScene, choice
from partytable.table.screens.lessons import lessons_choice
from partytable.table.screens.phone import phone_choice
from partytable.table.screens.players import seat_choice, seat_options
from partytable.table.screens.results import confirm_abandon
from partytable.table.settings import SEAT_SETTINGS
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Page
from partytable.text import Joined, Text


def pause(play: Play[Any], reason: str) -> None:
    play.room.cue(Sound.PAUSE)
    _open(play, reason)


def _open(play: Play[Any], reason: str, news: str = "") -> None:
    """The news takes the place of the title, since one more line would push the entries about."""

    def ask() -> Ask:
        return Ask("", tuple(_choices(play, reason)), back="resume", paged=True)

    page = Page(news or Text("Paused"), (reason,) if reason else (), play.spec.key)
    play.room.scenes.push(FixedScene(play.room, page, ask))


def _choices(play: Play[Any], reason: str) -> Iterator[Choice]:
    room = play.room

    def guests() -> Iterator[Choice]:
        """Nobody can be added here, or be somebody else."""
        for seat in play.present:
            menu = Submenu(room, Page(room.name(seat)), partial(_one_guest, play, seat))
            yield seat_choice(menu, seat, standing(play, seat))

    def give_up() -> None:
        play.end(None)
        room.scenes.to_lobby()

    yield from resume_and_undo(play, reason)
    yield from play.pause_choices()
    help = Text("Step out, come back, leave, or get a head start.")
    yield Submenu(room, Page(Text("Players")), guests).choice("players", help=help)
    sure = confirmation(room, Text("Quit this game?"), Text("Quit the game"), give_up)
    if play.series.stage:
        sure = confirm_abandon(room, give_up)
    yield sure.choice("quit", Text("Quit"), help=Text("Ends this game without a winner."))
    yield from lessons_choice(room, play.spec)
    yield from (comfort_choice(room), phone_choice(room), language_choice(room))


def resume_and_undo(play: Play[Any], reason: str = "") -> Iterator[Choice]:
    def undo() -> None:
        """It stays paused, so that several steps can be taken back before play goes on."""
        play.undo()
        if play.room.scenes.top is play:
            _open(play, reason, Text("That is taken back."))

    resume = partial(play.room.scenes.back_to, play)
    yield choice("resume", Text("Carry on"), resume, help=Text("Back to the game, just as it was."))
    taken_back, nothing = play.undo_offer(), Text("There is nothing to take back.")
    yield choice("undo", Text("Undo"), undo, help=taken_back).only_if(bool(taken_back), nothing)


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
    own = (*SEAT_SETTINGS, *play.spec.seat_settings)
    yield from seat_options(room, seat, (each for each in own if not each.next_game))
    yield leave_choice(play, seat)
