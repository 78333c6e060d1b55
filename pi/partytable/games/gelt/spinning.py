"""The spin: of the wired dreidel, of one on screen, or of a die whose face is entered."""

from dataclasses import replace
from functools import partial

from partytable.api import FACE_NAMES, MS, Ask, Joined, Sound, Text, choice
from partytable.decks.names import DECK_NAMES
from partytable.games.gelt.options import SPINNER
from partytable.games.gelt.turn import Step, Turns
from partytable.games.gelt.views import Dreidel
from partytable.rules.gelt.moves import Spun, Tots
from partytable.rules.gelt.pieces import FACE_DECKS, SHAMASH
from partytable.signals.events import (
    FACE_PATTERNS,
    DreidelFault,
    Face,
    ReaderSignal,
    Spin,
    Spinning,
    SwitchSignal,
)

SPIN, LANDED, SHAKEN = 2000 * MS, 1600 * MS, 3000 * MS
FACES = tuple(FACE_PATTERNS)
SHAKEUP: dict[Face, str] = {
    "nun": Text("Swap with anyone"),
    "gimmel": Text("Take 2 Treats"),
    "hey": Text("Take 1 Treat"),
    "shin": Text("Pass a Treat right"),
}
ADVICE = {
    "cocked": Text("It stopped between two faces. Spin again!"),
    "nudged": Text("That was only a nudge. Give it a real spin!"),
    "unplugged": Text("The dreidel is unplugged, so this one spins on screen."),
    "broken": Text("A wire of the dreidel is broken. Try again, or spin on screen."),
}


def begin(turns: Turns) -> None:
    if face := turns.notes.faces.get(turns.game.turns):
        _land(turns, face)
    else:
        turns.room.cue(Sound.TURN, turns.seats[turns.spinner])
        _await_spin(turns)


def early(turns: Turns, face: Face) -> None:
    """A spin made while the last turn is still on screen is kept: the first, not the best."""
    room, player = turns.room, turns.game.turn
    wired = room.setting(SPINNER) == "dreidel" and not turns.is_bot(player)
    if wired and turns.game.waiting == "spin" and not turns.notes.faces.get(turns.game.turns):
        turns.note(faces=_with_face(turns, face))
        room.say(Text("That spin counts for {name}, who is next.", name=turns.name(player)))


def _with_face(turns: Turns, face: Face) -> dict[int, Face]:
    return {**turns.notes.faces, turns.game.turns: face}


def _dreidel(turns: Turns) -> Dreidel:
    shakeup = turns.game.round == SHAMASH
    legend = tuple((f, SHAKEUP[f] if shakeup else DECK_NAMES[FACE_DECKS[f]]) for f in FACES)
    return Dreidel("waiting", turns.room.now, legend=legend)


def _await_spin(turns: Turns, advice: str = "") -> None:
    room, seat, name = turns.room, turns.seats[turns.spinner], turns.name(turns.spinner)
    spinner = "screen" if turns.is_bot(turns.spinner) else room.setting(SPINNER)
    on_screen = partial(_spin_on_screen, turns)
    if spinner == "die":
        faces = tuple(
            choice(
                f,
                Joined(" · ", (str(n), FACE_NAMES[f])),
                partial(_land, turns, f, entered=True),
                icon=f,
            )
            for n, f in enumerate(FACES, 1)
        )
        headline, ask = Text("{name}, roll! What came up?", name=name), Ask("", faces, seat=seat)
    elif spinner == "dreidel" and room.devices.has_dreidel:
        instead = choice("spin", Text("Or hold to spin on screen"), on_screen)
        headline, ask = (
            Text("{name}, spin the dreidel!", name=name),
            Ask("", (instead,), "hold", seat),
        )
    else:
        slap = choice("spin", Text("Slap to spin"), on_screen)
        headline, ask = Text("{name}, your spin!", name=name), Ask("", (slap,), "slap", seat)
    listen = partial(_hear, turns) if spinner == "dreidel" else None
    turns.show(Step(headline, advice, _dreidel(turns), ask, listen=listen))


def _hear(turns: Turns, signal: SwitchSignal | ReaderSignal) -> None:
    match signal:
        case Spinning():
            turns.room.cue(Sound.SPIN, turns.seats[turns.spinner])
            turns.amend(detail="", centre=replace(_dreidel(turns), state="spinning"))
        case Spin():
            _land(turns, signal.face)
        case DreidelFault():
            turns.room.cue(Sound.REFUSE)
            _await_spin(turns, ADVICE[signal.fault])


def _spin_on_screen(turns: Turns) -> None:
    turns.room.cue(Sound.SPIN, turns.seats[turns.spinner])
    dreidel = replace(_dreidel(turns), state="spinning")
    land = partial(_land, turns, turns.luck("spin").choice(FACES))
    turns.show(
        Step(
            Text("{name} spins…", name=turns.name(turns.spinner)),
            centre=dreidel,
            wait=SPIN,
            then=land,
        )
    )


def _land(turns: Turns, face: Face, entered: bool = False) -> None:
    """A face that was entered can be a slip of the hand, so undo may take that one back."""
    easy = turns.plays_tots(turns.spinner)
    if easy != turns.game.players[turns.spinner].tater_tots:  # it was switched in mid-game
        turns.act(Tots(turns.spinner, easy))
    dreidel, before = replace(_dreidel(turns), state="landed", face=face), turns.game
    turns.room.cue(Sound.LAND, turns.seats[turns.spinner])
    if entered:
        turns.move(Spun(face, entered=True))
    else:
        turns.move(Spun(face, bot=turns.is_bot(turns.spinner)), faces=_with_face(turns, face))
    after, detail = turns.game, ""
    if before.round == SHAMASH:
        if face == "nun" and after.waiting != "swap":
            detail = Text("Nobody has a Perk to swap yet")
        elif face == "shin" and not before.players[turns.spinner].treats:
            detail = Text("No Treat to pass")
    elif after.deck == "tater-tots":
        detail = Text("The card comes from the Tater Tots")
    elif after.deck != FACE_DECKS[face]:
        detail = Text("That deck has run out: Pot o’ Gelt instead")
    headline = Text("{face}! {meaning}", face=FACE_NAMES[face], meaning=dict(dreidel.legend)[face])
    wait = SHAKEN if before.round == SHAMASH or detail else LANDED
    turns.show(Step(headline, detail, dreidel, wait=wait, then=turns.next_step))
