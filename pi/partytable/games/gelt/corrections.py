"""The host gives or takes a Treat or a Perk, from the pause menu. The record shows it."""

from collections.abc import Iterator
from functools import partial

from partytable.api import Choice, Sound, Text, choice
from partytable.games.gelt.gains import PERK_NAMES
from partytable.games.gelt.turn import GeltTurn
from partytable.rules.gelt.moves import Give, Take
from partytable.rules.gelt.pieces import DESIGNS, GOODY


def ways(play: GeltTurn, player: int) -> Iterator[Choice]:
    """The same entries whatever is held, so that the cursor stays put between holds."""
    game, holder = play.game, play.game.players[player]

    def way(key: str, label: str, held: int, move: Give | Take, possible: bool) -> Choice:
        then = partial(_correct, play, move) if possible else partial(_refuse, play)
        return choice(key, label, then, value=Text("Has {n}", n=held), icon=move.perk or "treat")

    treats = holder.treats
    staked = game.stake if game.waiting == "answer" and play.doubter == player else 0
    yield way("give-treat", Text("Give a Treat"), treats, Give(player, 1, host=True), True)
    away = Text("Take a Treat away")
    yield way("take-treat", away, treats, Take(player, 1, host=True), treats > staked)
    for perk in {"tokens": DESIGNS, "treats": (GOODY,)}.get(game.variant, ()):
        name, held = PERK_NAMES[perk], holder.perks.get(perk, 0)
        give, take = Give(player, perk=perk, host=True), Take(player, perk=perk, host=True)
        in_stock = perk == GOODY or perk in game.bag
        yield way(f"give-{perk}", Text("Give: {perk}", perk=name), held, give, in_stock)
        yield way(f"take-{perk}", Text("Take: {perk}", perk=name), held, take, held > 0)


def _correct(play: GeltTurn, move: Give | Take) -> None:
    play.move(move)
    play.corrected = True


def _refuse(play: GeltTurn) -> None:
    play.room.cue(Sound.REFUSE)
    play.room.say(Text("There is none left."))
