"""The hall of fame on screen."""

from partytable.table.catalogue import Catalogue
from partytable.table.room import Room
from partytable.table.scene import Ask, Scene, choice
from partytable.table.views.evening import Board, Fame
from partytable.table.views.view import Screen
from partytable.text import Text


def boards(room: Room, games: Catalogue) -> tuple[Board, ...]:
    return room.leaderboards.hall.shown(games.boards, room.saved.people.by_id)


class HallOfFame(Scene):
    def __init__(self, room: Room, games: Catalogue) -> None:
        super().__init__(room)
        self._screen = Fame(boards(room, games))

    def screen(self) -> Screen:
        return self._screen

    def ask(self) -> Ask:
        return Ask("", (choice("back", Text("Slap to go back"), self.room.scenes.pop),), "slap")
