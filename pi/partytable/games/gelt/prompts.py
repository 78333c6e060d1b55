"""A Pot o' Gelt card: the challenge, the applause, and who has earned its reward."""

from dataclasses import replace
from typing import Literal

from partytable.api import MS, CardFace, Option, Text
from partytable.api.kit import (
    THINKING_TIME,
    Applause,
    Choose,
    Delay,
    Drawn,
    Effect,
    Vote,
    who_reads,
)
from partytable.games.gelt import bought, payouts
from partytable.games.gelt.turn import GeltTurn, Owed, PromptCard

TAKING_A_BOW = 1800 * MS
"""Also lets the drumming die down before anyone is asked to choose."""
Reply = Literal["done", "other", "skip"]


async def perform(play: GeltTurn, drawn: Drawn) -> Owed:
    """The loop is for "Back", which returns to the menu before."""
    card, tag = drawn.card, drawn.tag
    known = (card and card.effect) or (tag and tag.effect)
    describing = not known
    while True:
        if known and not describing:
            effect, reply = known, await _challenge(play, drawn, known)
            if reply == "skip":
                return _owed(play, drawn, known, [], applause=0)
            describing = reply == "other"
        if describing:
            described = await bought.ask_effect(play, _face(play, drawn), can_go_back=bool(known))
            if described is None:
                describing = False
                continue
            effect = described
            if tag:
                play.room.saved.library.bind(replace(tag, effect=effect))
        has_performed = card and card.performance and not play.is_bot(play.spinner)
        applause = await _applaud(play) if play.game.party and has_performed else 0
        players = await _recipients(play, effect)
        if players is not None:
            return _owed(play, drawn, effect, players, applause)


async def _challenge(play: GeltTurn, drawn: Drawn, effect: Effect) -> Reply:
    replies: dict[Option, Reply] = {Option("done", Text("Done!"), icon="right"): "done"}
    if not (drawn.card and drawn.card.effect):
        replies[Option("other", Text("Another outcome"))] = "other"
    replies[Option("skip", Text("Skip it"), icon="wrong")] = "skip"
    payable = payouts.payable(play, effect)
    face = replace(_face(play, drawn), reward=payable.words)
    detail = who_reads(play, face, play.spinner)
    if payable != effect:
        detail = Text("Nobody has a Perk to swap yet, so it pays a Treat")
    play.show(Text("{name}, Pot o’ Gelt!", name=play.name(play.spinner)), detail, face)
    menu = Choose(replies, play.seats[_confirmer(play)], patience=THINKING_TIME)
    return await (menu | play.unless_corrected())


def _confirmer(play: GeltTurn) -> int:
    """A bot's challenge is for the whole room, and only a guest can tell when that has done it."""
    if not play.is_bot(play.spinner):
        return play.judge
    guests = [player for player in play.others(play.spinner) if not play.is_bot(player)]
    return min(guests, key=play.is_little, default=play.spinner)


async def _applaud(play: GeltTurn) -> int:
    """Gives the meter's level, in percent."""
    play.show(Text("A round of applause!"))
    clapping = await Applause(play.seats_of(play.others(play.spinner)))
    headline = Text("Bravo!")
    if clapping.level >= 0.5:
        headline = Text("The roof comes off!") if clapping.level >= 0.9 else Text("Encore!")
    play.show(headline, crowd=clapping)
    await Delay(TAKING_A_BOW)
    return round(clapping.level * 100)


async def _recipients(play: GeltTurn, effect: Effect) -> list[int] | None:
    """None if the judge goes back."""
    holders, others = play.game.players, play.others(play.spinner)
    everyone = [play.spinner, *others]
    if effect.who == "chosen" and effect.reward != "nothing":
        if play.game.party:
            play.show(Text("Vote for the winner!"), payouts.payable(play, effect).words)
            if winners := await Vote(tuple(sorted(play.seats_of(everyone)))):
                return [play.player_at(seat) for seat in winners]
        candidates = others if effect.reward == "give-treat" else everyone
        options = {play.option_for(player): [player] for player in candidates}
        return await play.choose(play.judge, bought.whom(effect), {**options, bought.BACK: None})
    fewest = min(holders[player].treats for player in everyone)
    groups = {
        "left": others[:1],
        "right": others[-1:],
        "everyone": everyone,
        "others": others,
        "fewest": [player for player in everyone if holders[player].treats == fewest],
    }
    return groups.get(effect.who, [play.spinner])


def _face(play: GeltTurn, drawn: Drawn) -> CardFace:
    return drawn.face(play.room, play.seats[play.spinner])


def _owed(play: GeltTurn, drawn: Drawn, effect: Effect, players: list[int], applause: int) -> Owed:
    effect = payouts.payable(play, effect)
    paid = () if effect.reward == "nothing" else tuple(players)
    return Owed(play.game.turns, effect.reward, effect.count, paid, PromptCard(drawn.id), applause)
