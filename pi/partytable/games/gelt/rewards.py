"""Pick a Perk and swaps, in each variant."""

from collections.abc import Callable
from functools import partial

from partytable.api import MS, Choice, Plural, Text, Then, choice
from partytable.games.gelt.gains import PERK_NAMES
from partytable.games.gelt.turn import Step, Turns
from partytable.rules.gelt.moves import Pick, Swap, Take

HANDING_OVER = 2200 * MS


def player(turns: Turns, number: int, then: Then, value: str = "") -> Choice:
    seat = turns.seats[number]
    return choice(f"seat-{seat}", turns.name(number), then, seat=seat, value=value)


def pick(turns: Turns, picker: int) -> None:
    game, name = turns.game, turns.name(picker)

    def way(key: str, label: str, move: Pick, news: str) -> Choice:
        icon = {"unwrap": "unwrapped", "keep": "wrapped"}.get(key, key)
        return choice(key, label, partial(_settle, turns, move, news), icon=icon)

    headline = Text("{name}, pick a Perk", name=name)
    if present := game.players[picker].present:
        headline = Text("{name}, what about your present?", name=name)
        unwraps = Text("{name} unwraps a present!", name=name)
        keeps = Text("{name} keeps the present", name=name)
        choices = [
            choice("swap", Text("Swap it"), partial(swap, turns, picker, as_a_pick=True)),
            way("keep", Text("Keep it"), Pick(picker, choice="keep"), keeps),
        ]
        if present.wrapped:
            choices.insert(
                0, way("unwrap", Text("Unwrap it"), Pick(picker, choice="unwrap"), unwraps)
            )
    elif game.variant == "treats":
        choices = [way("goody", "", Pick(picker), Text("{name} picks a goody", name=name))]
    elif game.bag:
        choices = [
            way(
                perk,
                PERK_NAMES[perk],
                Pick(picker, perk),
                Text("{name} picks: {perk}", name=name, perk=PERK_NAMES[perk]),
            )
            for perk in game.bag
        ]
    else:
        news = Text("{name} takes 2 Treats: the bag is empty", name=name)
        choices = [way("treat", "", Pick(picker), news)]
    turns.offer_holdings(picker, headline, choices)


def partners(turns: Turns, swapper: int) -> list[int]:
    """Those with whom a swap would move something."""
    players = turns.game.players
    anyone = players[swapper].perks or players[swapper].present
    return [other for other in turns.game.others(swapper) if anyone or players[other].perks]


def swap(turns: Turns, swapper: int, as_a_pick: bool = False) -> None:
    """With whom, then what to give, then what to take."""
    game, name = turns.game, turns.name(swapper)

    def which_perk(holder: int, headline: str, then: Callable[[str | None], None]) -> None:
        perks = game.players[holder].perks if game.variant == "tokens" else {}
        choices = [
            choice(p, PERK_NAMES[p], partial(then, p), value=Text("×{count}", count=n), icon=p)
            for p, n in perks.items()
        ]
        if choices:
            turns.offer_holdings(swapper, headline, choices)
        else:
            then(None)

    def what_to_give(other: int) -> None:
        headline = Text("{name}, which Perk do you give?", name=name)
        which_perk(swapper, headline, partial(what_to_take, other))

    def what_to_take(other: int, give: str | None) -> None:
        headline = Text("{name}, which Perk do you take?", name=name)
        which_perk(other, headline, partial(exchange, other, give))

    def exchange(other: int, give: str | None, take: str | None) -> None:
        news = Text("{name} swaps with {other}", name=name, other=turns.name(other))
        move = Pick(swapper, None, "swap", other) if as_a_pick else Swap(swapper, other, give, take)
        _settle(turns, move, news)

    def holding(other: int) -> str:
        holder = game.players[other]
        if holder.present:
            return Text("Wrapped") if holder.present.wrapped else Text("Unwrapped")
        return Plural("{n} Perk", "{n} Perks", sum(holder.perks.values()))

    choices = [
        player(turns, other, partial(what_to_give, other), holding(other))
        for other in partners(turns, swapper) or game.others(swapper)[:1]
    ]
    turns.offer_holdings(swapper, Text("{name}, swap with whom?", name=name), choices)


def put_back(turns: Turns, holder: int) -> None:
    name = turns.name(holder)

    def way(perk: str) -> Choice:
        news = Text("{name} puts back: {perk}", name=name, perk=PERK_NAMES[perk])
        then = partial(_settle, turns, Take(holder, perk=perk), news)
        return choice(perk, PERK_NAMES[perk], then, icon=perk)

    choices = [way(perk) for perk in turns.game.players[holder].perks]
    turns.offer_holdings(holder, Text("{name}, which Perk goes back?", name=name), choices)


def _settle(turns: Turns, action: Pick | Swap | Take, news: str) -> None:
    turns.move(action)
    turns.show(Step(news, wait=HANDING_OVER, then=turns.next_step, about=action.seat))
