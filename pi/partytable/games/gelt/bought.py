"""A Pot o' Gelt card whose reward the table does not know: the judge says what it does."""

from dataclasses import replace

from partytable.api import CardFace, Option, Plural, Text
from partytable.api.kit import Effect, Who
from partytable.games.gelt.turn import GeltTurn

BACK = Option("back", Text("Back"))
REWARDS = {
    **{
        Option(f"treat-{n}", Plural("{n} Treat", "{n} Treats", n)): Effect("treat", count=n)
        for n in (1, 2, 3)
    },
    Option("pick", Text("Pick a Perk")): Effect("pick"),
    Option("swap", Text("A swap")): Effect("swap"),
    Option("nothing", Text("Nothing")): Effect("nothing"),
}
COSTS = {
    **{
        Option(f"lose-{n}", Plural("Lose {n} Treat", "Lose {n} Treats", n)): Effect(
            "lose-treat", count=n
        )
        for n in (1, 2)
    },
    Option("give-1", Text("Give a Treat away")): Effect("give-treat"),
    Option("lose-perk", Text("Put a Perk back")): Effect("lose-perk"),
}
OTHERS: dict[Who, str] = {
    "left": Text("The player on the left"),
    "right": Text("The player on the right"),
    "everyone": Text("Everyone"),
    "others": Text("Everyone else"),
    "chosen": Text("Somebody else…"),
    "fewest": Text("Whoever has the fewest Treats"),
}


def whom(effect: Effect) -> Text:
    pays = effect.reward in ("lose-treat", "lose-perk")
    return Text("Who pays?") if pays else Text("Who gets it?")


async def ask_effect(play: GeltTurn, face: CardFace, can_go_back: bool) -> Effect | None:
    """None if the judge goes back."""
    options: dict[Option, Effect | str | None] = {
        **REWARDS,
        Option("cost", Text("It costs…")): "cost",
    }
    if can_go_back:
        options[BACK] = None
    headline = Text("Follow the card. What does it pay?")
    while reward := await play.choose(play.judge, headline, options, face):
        asked = _ask_whom(play, reward) if isinstance(reward, Effect) else _ask_cost(play, face)
        if effect := await asked:
            return effect
    return None


async def _ask_cost(play: GeltTurn, face: CardFace) -> Effect | None:
    has_perks = play.game.variant != "presents"
    costs = {
        option: cost for option, cost in COSTS.items() if has_perks or cost.reward != "lose-perk"
    }
    headline = Text("What does it cost?")
    while cost := await play.choose(play.judge, headline, {**costs, BACK: None}, face):
        if effect := await _ask_whom(play, cost):
            return effect
    return None


async def _ask_whom(play: GeltTurn, effect: Effect) -> Effect | None:
    if effect.reward == "nothing":
        return effect
    labels: dict[Who, str] = {"spinner": play.name(play.spinner), **OTHERS}
    if effect.reward == "give-treat":
        del labels["spinner"], labels["everyone"]
    options = {Option(who, label): replace(effect, who=who) for who, label in labels.items()}
    return await play.choose(play.judge, whom(effect), {**options, BACK: None})
