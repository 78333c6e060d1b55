"""The host gives or takes a Treat or a Perk, from the pause menu. The record shows it."""

from collections.abc import Callable, Iterator
from functools import partial

from partytable.api import Choice, Page, Sound, Text, choice, open_menu
from partytable.games.gelt import rewards
from partytable.games.gelt.gains import PERK_NAMES
from partytable.games.gelt.turn import Turns
from partytable.rules.gelt.moves import Give, Take
from partytable.rules.gelt.pieces import DESIGNS, GOODY

Correct = Callable[[Give | Take], None]


def menu_entry(turns: Turns, correct: Correct) -> Choice:
    def players() -> Iterator[Choice]:
        for player in turns.game.playing:
            page = Page(turns.name(player))
            theirs = partial(ways, turns, player, correct)
            score = turns.game.score(player)
            points = "" if score is None else str(score)
            yield rewards.player(
                turns, player, partial(open_menu, turns.room, page, theirs), points
            )

    whom = partial(open_menu, turns.room, Page(Text("Whose Treats or Perks?")), players)
    return choice("correct", Text("Give or take"), whom, help=Text("Put a Treat or a Perk right."))


def ways(turns: Turns, player: int, correct: Correct) -> Iterator[Choice]:
    """The same entries whatever is held, so that the cursor stays put between holds."""
    game, holder = turns.game, turns.game.players[player]

    def way(key: str, label: str, held: int, move: Give | Take, possible: bool) -> Choice:
        then = partial(correct, move) if possible else partial(_refuse, turns)
        icon, count = move.perk or "treat", Text("×{count}", count=held)
        return choice(key, label, then, value=count, icon=icon)

    treats = holder.treats
    staked = game.stake if game.waiting == "answer" and turns.step.doubter == player else 0
    yield way("give-treat", Text("Give a Treat"), treats, Give(player, 1, host=True), True)
    away = Text("Take a Treat away")
    yield way("take-treat", away, treats, Take(player, 1, host=True), treats > staked)
    for perk in {"tokens": DESIGNS, "treats": (GOODY,)}.get(game.variant, ()):
        name, held = PERK_NAMES[perk], holder.perks.get(perk, 0)
        give, take = Give(player, perk=perk, host=True), Take(player, perk=perk, host=True)
        in_stock = perk == GOODY or perk in game.bag
        yield way(f"give-{perk}", Text("Give: {perk}", perk=name), held, give, in_stock)
        yield way(f"take-{perk}", Text("Take: {perk}", perk=name), held, take, held > 0)


def _refuse(turns: Turns) -> None:
    turns.room.cue(Sound.REFUSE)
    turns.room.say(Text("There is none left."))
