"""Pick a Perk and swaps, in each variant."""

from collections.abc import Mapping
from typing import TypeVar

from partytable.api import MS, Option, Plural, Text
from partytable.api.kit import Delay, RestartAfterPause
from partytable.games.gelt.turn import GeltTurn
from partytable.games.gelt.views import PERK_NAMES
from partytable.rules.gelt.moves import Pick, Swap, Take
from partytable.rules.gelt.pieces import Player

T = TypeVar("T")
HANDING_OVER = 1800 * MS


async def pick(play: GeltTurn, picker: int) -> None:
    game, name = play.game, play.name(picker)
    if present := game.players[picker].present:
        await _decide_on_present(play, picker, present.wrapped)
    elif game.variant == "treats":
        await _hand_over(play, Pick(picker), Text("{name} picks a goody", name=name))
    elif game.bag:
        perks = {_option(perk): perk for perk in game.bag}
        perk = await _choose(play, picker, Text("{name}, pick a Perk", name=name), perks)
        play.move(Pick(picker, perk))  # it flies to its purse while the game goes on
    else:
        news = Text("{name} takes 2 Treats: the bag is empty", name=name)
        await _hand_over(play, Pick(picker), news)


async def swap(play: GeltTurn, swapper: int, as_a_pick: bool = False) -> None:
    players, name = play.game.players, play.name(swapper)

    async def which_perk(holder: int, headline: str) -> str | None:
        held = players[holder].perks if play.game.variant == "tokens" else {}
        perks = {_option(perk, Text("×{count}", count=n)): perk for perk, n in held.items()}
        return await _choose(play, swapper, headline, perks) if perks else None

    candidates = partners(play, swapper) or play.others(swapper)[:1]
    options = {play.option_for(other, _holding(players[other])): other for other in candidates}
    other = await _choose(play, swapper, Text("{name}, swap with whom?", name=name), options)
    give = await which_perk(swapper, Text("{name}, which Perk do you give?", name=name))
    take = await which_perk(other, Text("{name}, which Perk do you take?", name=name))
    move = Pick(swapper, None, "swap", other) if as_a_pick else Swap(swapper, other, give, take)
    news = Text("{name} swaps with {other}", name=name, other=play.name(other))
    await _hand_over(play, move, news)


async def put_back(play: GeltTurn, holder: int) -> None:
    name = play.name(holder)
    perks = {_option(perk): perk for perk in play.game.players[holder].perks}
    headline = Text("{name}, which Perk goes back?", name=name)
    perk = await _choose(play, holder, headline, perks)
    news = Text("{name} puts back: {perk}", name=name, perk=PERK_NAMES[perk])
    await _hand_over(play, Take(holder, perk=perk), news)


def partners(play: GeltTurn, swapper: int) -> list[int]:
    """Those with whom a swap would move something."""
    players = play.game.players
    anyone = players[swapper].perks or players[swapper].present
    return [other for other in play.others(swapper) if anyone or players[other].perks]


async def _decide_on_present(play: GeltTurn, picker: int, wrapped: bool) -> None:
    name = play.name(picker)
    unwrap = {Option("unwrap", Text("Unwrap it"), icon="unwrapped"): "unwrap"} if wrapped else {}
    options = {
        **unwrap,
        Option("swap", Text("Swap it")): "swap",
        Option("keep", Text("Keep it"), icon="wrapped"): "keep",
    }
    headline = Text("{name}, what about your present?", name=name)
    match await _choose(play, picker, headline, options):
        case "unwrap":
            news = Text("{name} unwraps a present!", name=name)
            await _hand_over(play, Pick(picker, choice="unwrap"), news)
        case "keep":
            news = Text("{name} keeps the present", name=name)
            await _hand_over(play, Pick(picker, choice="keep"), news)
        case _:
            await swap(play, picker, as_a_pick=True)


async def _choose(play: GeltTurn, player: int, headline: str, options: Mapping[Option, T]) -> T:
    """These menus are made of what is held, so a correction in a pause starts them again."""
    corrected = RestartAfterPause(play, if_moved=True)
    return await play.choose(player, headline, options, unless=corrected)


async def _hand_over(play: GeltTurn, move: Pick | Swap | Take, news: str) -> None:
    play.move(move)
    play.show(news, about=move.seat)
    await Delay(HANDING_OVER)


def _option(perk: str, value: str = "") -> Option:
    return Option(perk, PERK_NAMES[perk], value, icon=perk)


def _holding(holder: Player) -> str:
    if holder.present:
        return Text("Wrapped") if holder.present.wrapped else Text("Unwrapped")
    return Plural("{n} Perk", "{n} Perks", sum(holder.perks.values()))
