"""A judged answer: scored, announced, and left up for as long as its fact takes to read."""

from dataclasses import dataclass, replace

from partytable.api import MS, SECOND, Ask, Sound, Text, choice
from partytable.games.gelt.gains import PERK_NAMES
from partytable.games.gelt.turn import ON_A_CARD, Step, Turns
from partytable.games.gelt.views import CardFace
from partytable.rules.gelt.moves import Answer

READING_A_FACT, GLANCE = 12 * SECOND, 3 * SECOND
A_LETTER = 120 * MS
"""More than the screen allows before it turns a page, so that the last page comes up too."""
SHORT_FACT = 160
"""Letters. Such a fact is all on screen while the answer is being judged."""


@dataclass(frozen=True)
class Verdict:
    right: bool
    doubter: int | None = None
    stolen: bool = False


def score(turns: Turns, verdict: Verdict, card: str, face: CardFace, just_revealed: bool) -> None:
    game, perk = turns.game, None
    if verdict.right and game.variant == "tokens" and game.bag:
        perk = turns.luck("perk").choices(list(game.bag), list(game.bag.values()))[0]
    headline, detail = _headline(turns, verdict, perk), _stake(turns, verdict)
    winner = verdict.doubter if verdict.stolen and verdict.doubter is not None else turns.spinner
    turns.room.cue(
        Sound.RIGHT if verdict.right or verdict.stolen else Sound.WRONG, turns.seats[winner]
    )
    turns.move(Answer(verdict.right, card, perk, verdict.doubter, verdict.stolen))
    unread = (just_revealed and face.answer is not None) or len(face.fact) > SHORT_FACT
    # Not anyone's slap, or one restless child would hide every answer from the room.
    hurrier = turns.judge if turns.is_little(turns.spinner) else turns.spinner
    wait = max(READING_A_FACT, A_LETTER * len(face.fact)) if unread else GLANCE
    seat = None if turns.is_bot(hurrier) else turns.seats[hurrier]
    go_on = (choice("next", Text("Slap to go on"), turns.next_step),)
    turns.show(
        Step(
            headline,
            detail,
            replace(face, right=verdict.right),
            Ask("", go_on, "slap", seat, patience=wait + ON_A_CARD),
            wait=wait,
            then=turns.next_step,
            about=winner,
            doubter=verdict.doubter,
        )
    )


def _headline(turns: Turns, verdict: Verdict, perk: str | None) -> Text:
    name, variant = turns.name(turns.spinner), turns.game.variant
    if verdict.stolen and verdict.doubter is not None:
        return Text("Well doubted! {name} takes 2 Treats", name=turns.name(verdict.doubter))
    if not verdict.right and verdict.doubter is not None:
        return Text("Neither answer was right")
    if not verdict.right:
        return Text("Not this time, {name}", name=name)
    if variant == "treats":
        return Text("Right! {name} takes a goody", name=name)
    if variant == "presents":
        return Text("Right! {name} wins the card", name=name)
    if perk:
        return Text("Right! {name} draws a Perk: {perk}", name=name, perk=PERK_NAMES[perk])
    return Text("Right! {name} takes 2 Treats: the bag is empty", name=name)


def _stake(turns: Turns, verdict: Verdict) -> str:
    if verdict.doubter is None or verdict.stolen or not turns.game.stake:
        return ""
    name, doubter = turns.name(turns.spinner), turns.name(verdict.doubter)
    if verdict.right:
        return Text("{name} also wins the Treat that {doubter} staked", name=name, doubter=doubter)
    return Text("{doubter} loses the staked Treat", doubter=doubter)
