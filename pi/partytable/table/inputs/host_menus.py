"""The menus that open on the host's phone, and not on the TV."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from partytable.table.menus import Submenu
from partytable.table.messages import Refused
from partytable.table.play import Play, running
from partytable.table.room import Room
from partytable.table.scene import Choice, choice
from partytable.table.screens.lobby import AttractScene, LobbyScene
from partytable.table.screens.main_menu import game_choices
from partytable.table.screens.pause import (
    leave_choice,
    resume_and_undo,
    standing,
    stepping_out_or_in,
)
from partytable.table.screens.people import merge_and_delete
from partytable.table.screens.results import ResultsScene
from partytable.table.screens.season import crown_choice
from partytable.table.screens.teams import IN_A_GAME, team_choices
from partytable.table.views.evening import Page
from partytable.table.views.view import Option
from partytable.text import Text


def _game(room: Room) -> Iterator[Choice]:
    top = room.scenes.top
    if top.pausable:
        yield choice("pause", Text("Pause or undo"), top.pause)
        yield from top.host_choices() if isinstance(top, Play) else ()
    elif play := running(room):
        yield from resume_and_undo(play)
    elif isinstance(top, ResultsScene) and top.can_undo:
        yield choice("undo", Text("Undo"), top.undo, help=top.undo_label())


def _play(room: Room) -> Iterator[Choice]:
    """The games, on any idle screen."""
    top, lobby = room.scenes.top, room.scenes.find(LobbyScene)
    idle = isinstance(top, LobbyScene | AttractScene) or top.ask() is not None
    if lobby and idle and room.seats and not running(room):
        yield from game_choices(room, lobby.games)


def _players(room: Room) -> Iterator[Choice]:
    """In a pause."""
    if (play := running(room)) and play is not room.scenes.top:
        for seat in play.present:
            ways = partial(_corrections, play, seat)
            yield Choice(
                player_option(play, seat), Submenu(room, Page(room.name(seat)), ways, stays=True)
            )


def player_option(play: Play[Any], seat: int) -> Option:
    name = play.room.name(seat)
    return Option(f"seat-{seat}", name, standing(play, seat), seat=seat, submenu=True)


def _corrections(play: Play[Any], seat: int) -> Iterator[Choice]:
    def correct(each: Choice) -> None:
        before = len(play.lines)
        each.then()
        if len(play.lines) == before:
            raise Refused(Text("There is none left."))
        if play.room.scenes.top is play:  # the host has not said to carry on
            play.pause()

    offered = *play.corrections(seat), *stepping_out_or_in(play, seat), leave_choice(play, seat)
    return (replace(each, then=partial(correct, each)) for each in offered)


def _people(room: Room) -> Iterator[Choice]:
    def choices(who: str) -> Iterator[Choice]:
        if room.seating.seat_of(who) is not None and (running(room) or room.games.unfinished):
            raise Refused(Text("They are at the table. Finish or quit the game first."))
        return merge_and_delete(room, who)

    for who, person in room.saved.people.by_id.items():
        yield Submenu(room, Page(person.name), partial(choices, who)).choice(who, person.name)


def _season(room: Room) -> Iterator[Choice]:
    """The key counts the games, so that a phone ends only the season that it showed."""
    if running(room):
        raise Refused(IN_A_GAME)
    if games := room.leaderboards.season.games:
        yield crown_choice(room, f"crown-{games}")


HOSTS_MENUS: dict[str, Callable[[Room], Iterable[Choice]]] = {
    "game": _game,
    "play": _play,
    "correct": _players,
    "people": _people,
    "season": _season,
    "teams": team_choices,
}
