"""At a laptop, a guest's name is typed."""

from partytable.signals.events import Scan
from partytable.table.inputs import naming
from partytable.table.menus import finish
from partytable.table.messages import BACKSPACE, Change, Refused
from partytable.table.room import Room
from partytable.table.scene import Ask, Scene, Signal, choice
from partytable.table.settings import LONGEST_NAME
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Page
from partytable.table.views.view import Screen
from partytable.text import Text


class NameEntry(Scene):
    """While it is up, no key is a pad."""

    def __init__(self, room: Room, seat: int, text: str = "") -> None:
        super().__init__(room)
        self._seat, self._text = seat, text

    def screen(self) -> Screen:
        return Page(Text("Who sits here?"), seats=(self._seat,), typed=self._name)

    @property
    def _name(self) -> str:
        return self._text[:1].upper() + self._text[1:]

    def ask(self) -> Ask:
        help = Text("Type the name, then press Enter.")
        done = choice("done", Text("Done"), self._save, help=help)
        return Ask("", (done, choice("back", Text("Back"), self.escape)))

    def typed(self, text: str, is_a_pad: bool) -> bool:
        longer = (self._text + text).lstrip()[:LONGEST_NAME]
        self._text = self._text[:-1] if text == BACKSPACE else longer
        return True

    def signal(self, signal: Signal) -> bool:
        if isinstance(signal, Scan):  # those letters were a card reader's
            self.escape()
        return False

    def _save(self) -> None:
        room, seat = self.room, self._seat
        try:
            if self._text and seat in room.seats:
                naming.change_seat(room, seat, Change("name", room.name(seat), self._name))
        except Refused as refusal:
            room.cue(Sound.REFUSE)
            room.say(refusal.args[0])
        else:
            finish(room, room.scenes.pop)()
