"""The spin: of the wired dreidel, of one on screen, or of any dreidel or die, by its face."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from partytable.kit.play import KitPlay, RestartAfterPause
from partytable.kit.views import Dreidel
from partytable.signals.events import FACE_PATTERNS, MS, SECOND, DreidelFault, Face, Spin, Spinning
from partytable.table.scene import Signal
from partytable.table.script import Choose, Delay, Heard, Wait, hold, slap
from partytable.table.settings import Setting
from partytable.table.views.cues import Sound
from partytable.table.views.view import FACE_NAMES, Option
from partytable.text import Joined, Text

SPINNER = Setting(
    "spinner",
    Text("Spin with"),
    "dreidel",
    {"dreidel": Text("Dreidel"), "screen": Text("The screen"), "die": Text("Our own")},
    Text("With no dreidel plugged in, a slap spins one on screen."),
    needs={"dreidel": lambda room: room.devices.has_dreidel},
)
"""A game that spins lists it among its settings."""
SPIN_TIME = 2000 * MS
TIME_TO_HELP = 15 * SECOND
"""A small child may have wandered off, so the game then goes on without their help."""
TIME_TO_REMIND = 8 * SECOND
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


async def spin(
    play: KitPlay[Any], player: int, legend: Mapping[Face, str], helper: int | None = None
) -> Landing:
    """Ends with the face and its meaning on screen. The script makes its move, and waits.

    ``helper`` is another player, who is asked to spin for them.
    """
    room, seat, play.active = play.room, play.seats[player], player
    dreidel = Dreidel("waiting", room.now, legend=tuple((face, legend[face]) for face in FACES))
    face, entered = play.notes.faces.get(play.turn_number), False
    if face is None:
        room.cue(Sound.TURN, seat if helper is None else play.seats[helper])
        spinner = "screen" if play.is_bot(player) else room.setting(SPINNER)
        if entered := spinner == "die":
            face = await _enter_face(play, player, dreidel)
        else:
            face = await _spin(play, player, dreidel, spinner == "dreidel", helper)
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
    play.show(Text("{name}, your turn! What came up?", name=play.name(player)), centre=dreidel)
    return await Choose(faces, play.seats[player])


async def _spin(
    play: KitPlay[Any], player: int, dreidel: Dreidel, wired: bool, helper: int | None = None
) -> Face:
    room, hand, advice = play.room, player if helper is None else helper, ""
    seat, name = play.seats[hand], play.name(hand)
    while True:
        if wired and room.devices.has_dreidel:
            headline = Text("{name}, spin the dreidel!", name=name)
            on_screen = hold("spin", Text("Or hold to spin on screen"), seat, button=Text("Spin"))
        else:
            headline = Text("{name}, your spin!", name=name)
            on_screen = slap("spin", Text("Slap to spin"), seat, button=Text("Spin"))
        wait: Wait[object] = on_screen
        if wired:  # the dreidel may come unplugged in a pause
            wait |= _RealSpin(play, seat, dreidel) | Heard(DreidelFault) | RestartAfterPause(play)
        if helper is not None:
            headline = Text("{name}, spin for {other}!", name=name, other=play.name(player))
            wait |= Delay(TIME_TO_HELP).giving("wandered off")
        elif play.is_little(player) and not advice and not (wired and room.devices.has_dreidel):
            wait |= Delay(TIME_TO_REMIND).giving("lost")
        play.show(headline, advice, replace(dreidel, since=room.now), about=helper)
        match await wait:
            case "wandered off":
                return await _spin(play, player, dreidel, wired)
            case "lost":
                room.cue(Sound.TURN, seat)
                advice = Text("{name}, slap your button!", name=name)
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
            self._play.centre, self._play.detail = spinning, ""
        elif isinstance(signal, Spin):
            self.done(signal)
        return False
