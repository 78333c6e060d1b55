"""The pause menu. It covers the game, so that nobody can study the cards."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from partytable.table.menus import confirmation, open_menu, submenu, table_settings_choices
from partytable.table.play import Play
from partytable.table.scene import Ask, Choice, Scene, choice
from partytable.table.screens.lessons import Lessons
from partytable.table.screens.phone import phone_choice
from partytable.table.screens.players import helps_choice
from partytable.table.screens.results import ask_to_abandon
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Page
from partytable.table.views.view import Screen
from partytable.text import Text


def pause(play: Play[Any], reason: str) -> None:
    play.room.cue(Sound.PAUSE)
    play.room.scenes.push(Pause(play, reason))


def resume_and_undo(play: Play[Any]) -> Iterator[Choice]:
    resume = partial(play.room.scenes.back_to, play)
    yield choice("resume", Text("Carry on"), resume, help=Text("Back to the game, just as it was."))
    if play.undo_point() is not None:
        undo = partial(_undo_and_stay_paused, play)
        yield choice("undo", Text("Undo"), undo, help=play.undo_label())


def _undo_and_stay_paused(play: Play[Any]) -> None:
    """So that several steps can be taken back before play goes on."""
    play.undo()
    if play.room.scenes.top is play:
        play.room.scenes.push(Pause(play, Text("That is taken back."), start=1))


class Pause(Scene):
    def __init__(self, play: Play[Any], reason: str, start: int = 0) -> None:
        super().__init__(play.room)
        self._play = play
        self._start = start if play.undo_point() is not None else 0
        self._page = Page(Text("Paused"), (reason,) if reason else (), play.spec.key)

    def screen(self) -> Screen:
        return self._page

    def ask(self) -> Ask:
        return Ask("", tuple(self._choices()), start=self._start)

    def _choices(self) -> Iterator[Choice]:
        room, play = self.room, self._play
        yield from resume_and_undo(play)
        if play.spec.lessons_now(room):
            learn = Text("The rules, in pictures.")
            yield choice("lessons", Text("How to play"), self._lessons, help=learn)
        yield from play.pause_choices()
        yield from self._comings_and_goings()
        yield helps_choice(room, play.present, play.note)
        comfort = partial(table_settings_choices, room)
        page = Page(Text("Sound and motion"))
        yield submenu(room, "comfort", page, comfort, Text("Quieter, or calmer."))
        yield phone_choice(room)
        ends = Text("Ends this game without a winner.")
        yield choice("quit", Text("Quit"), self._ask_to_quit, help=ends)

    def _comings_and_goings(self) -> Iterator[Choice]:
        play = self._play
        if play.away:
            ask = partial(self._who, Page(Text("Who is back?")), play.away, play.step_in)
            yield choice("step-in", Text("A guest is back"), ask)
        if free := play.free_to_step_out:
            kept = Text("They are skipped, and keep everything.")
            page = Page(Text("Who steps out?"), (kept,))
            ask = partial(self._who, page, free, play.step_out)
            yield choice("step-out", Text("A guest steps out"), ask, help=kept)
        others = Text("The others play on.")
        ask = partial(self._who, Page(Text("Who is leaving?"), (others,)), play.present, play.leave)
        yield choice("leave", Text("A guest leaves"), ask, help=others)

    def _who(self, page: Page, seats: Iterable[int], then: Callable[[int], None]) -> None:
        name = self.room.name
        guests = [choice(f"seat-{n}", name(n), partial(then, n), seat=n) for n in seats]
        open_menu(self.room, page, lambda: guests)

    def _lessons(self) -> None:
        self.room.scenes.push(Lessons(self.room, self._play.spec))

    def _ask_to_quit(self) -> None:
        if self._play.series.stage:
            ask_to_abandon(self.room, self._quit)
        else:
            confirmation(self.room, Text("Quit this game?"), Text("Quit the game"), self._quit)()

    def _quit(self) -> None:
        self._play.end(None)
        self.room.scenes.to_lobby()
