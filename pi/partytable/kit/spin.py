"""The spin: of the wired dreidel, of one on screen, or of a die whose face is entered."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from partytable.kit.play import KitPlay, RestartAfterPause
from partytable.kit.views import Dreidel
from partytable.signals.events import FACE_PATTERNS, MS, DreidelFault, Face, Spin, Spinning
from partytable.table.script import Choose, Delay, Heard, Signal, Wait, hold, slap
from partytable.table.settings import Setting
from partytable.table.views.cues import Sound
from partytable.table.views.view import FACE_NAMES, Option
from partytable.text import Joined, Text

SPINNER = Setting(
    "spinner",
    Text("Spin with"),
    "dreidel",
    {"dreidel": Text("Dreidel"), "screen": Text("The screen"), "die": Text("Our own die")},
    Text("With no dreidel plugged in, a slap spins one on screen."),
    needs={"dreidel": lambda room: room.devices.has_dreidel},
)
"""A game that spins lists it among its settings."""
SPIN_TIME = 2000 * MS
FACES = tuple(FACE_PATTERNS)
ADVICE = {
    "cocked": Text("It stopped between two faces. Spin again!"),
    "nudged": Text("That was only a nudge. Give it a real spin!"),
    "unplugged": Text("The dreidel is unplugged, so this one spins on screen."),
    "broken": Text("A wire of the dreidel is broken. Try again, or spin on screen."),
}


@dataclass(frozen=True)
class Landing:
    face: Face
    entered: bool = False
    """A guest entered it, which can be a slip of the hand: undo asks for it again."""


async def spin(play: KitPlay[Any], player: int, legend: Mapping[Face, str]) -> Landing:
    """Ends with the face and its meaning on screen. The script makes its move, and waits."""
    room, seat, play.active = play.room, play.seats[player], player
    dreidel = Dreidel("waiting", room.now, legend=tuple((face, legend[face]) for face in FACES))
    face, entered = play.notes.faces.get(play.turn_number), False
    if face is None:
        room.cue(Sound.TURN, seat)
        spinner = "screen" if play.is_bot(player) else room.setting(SPINNER)
        if entered := spinner == "die":
            face = await _enter_face(play, player, dreidel)
        else:
            face = await _spin(play, player, dreidel, wired=spinner == "dreidel")
            _note_face(play, face)
    room.cue(Sound.LAND, seat)
    headline = Text("{face}! {meaning}", face=FACE_NAMES[face], meaning=legend[face])
    play.show(headline, centre=replace(dreidel, state="landed", since=room.now, face=face))
    return Landing(face, entered)


def keep_early_spin(play: KitPlay[Any], player: int, face: Face) -> None:
    """A spin made while the last turn is still on screen is kept: the first, not the best."""
    wired = play.room.setting(SPINNER) == "dreidel" and not play.is_bot(player)
    if wired and play.turn_number not in play.notes.faces:
        _note_face(play, face)
        play.room.say(Text("That spin counts for {name}, who is next.", name=play.name(player)))


def _note_face(play: KitPlay[Any], face: Face) -> None:
    play.note(faces={**play.notes.faces, play.turn_number: face})


async def _enter_face(play: KitPlay[Any], player: int, dreidel: Dreidel) -> Face:
    faces = {
        Option(face, Joined(" · ", (str(pips), FACE_NAMES[face])), icon=face): face
        for pips, face in enumerate(FACES, 1)
    }
    play.show(Text("{name}, roll! What came up?", name=play.name(player)), centre=dreidel)
    return await Choose(faces, play.seats[player])


async def _spin(play: KitPlay[Any], player: int, dreidel: Dreidel, wired: bool) -> Face:
    room, seat, name, advice = play.room, play.seats[player], play.name(player), ""
    while True:
        if wired and room.devices.has_dreidel:
            headline = Text("{name}, spin the dreidel!", name=name)
            on_screen = hold("spin", Text("Or hold to spin on screen"), seat)
        else:
            headline = Text("{name}, your spin!", name=name)
            on_screen = slap("spin", Text("Slap to spin"), seat)
        play.show(headline, advice, replace(dreidel, since=room.now))
        if not wired:
            await on_screen
            break
        # The dreidel may come unplugged in a pause.
        real = _RealSpin(play, seat, dreidel) | Heard(DreidelFault) | RestartAfterPause(play)
        match await (on_screen | real):
            case Spin(face=face):
                return face
            case DreidelFault(fault=fault):
                room.cue(Sound.REFUSE)
                advice = ADVICE[fault]
            case None:
                break
    room.cue(Sound.SPIN, seat)
    spinning = replace(dreidel, state="spinning", since=room.now)
    play.show(Text("{name} spins…", name=name), centre=spinning)
    await Delay(SPIN_TIME)
    return play.luck("spin").choice(FACES)


class _RealSpin(Wait[Spin]):
    """The dreidel on screen turns while the wired one does."""

    def __init__(self, play: KitPlay[Any], seat: int, dreidel: Dreidel) -> None:
        self._play, self._seat, self._dreidel = play, seat, dreidel

    def signal(self, signal: Signal) -> bool:
        if isinstance(signal, Spinning):
            self.room.cue(Sound.SPIN, self._seat)
            spinning = replace(self._dreidel, state="spinning", since=self.room.now)
            self._play.show(self._play.headline, centre=spinning)
        elif isinstance(signal, Spin):
            self.done(signal)
        return False
