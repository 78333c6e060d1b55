"""A Pot o' Gelt card: the challenge, the applause, who has earned it, and the payout."""

from dataclasses import replace
from typing import Literal

from partytable.api import MS, CardFace, Listed, Option, Plural, Text, kit
from partytable.api.kit import Delay, Drawn, Effect
from partytable.games.gelt import bought, rewards
from partytable.games.gelt.turn import GeltTurn, Owed, PromptCard
from partytable.rules.gelt.moves import Done, Pick, Spun, Swap, Take, Treat

PAID = 1800 * MS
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
                return _owe(play, drawn, known, [], applause=0)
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
            return _owe(play, drawn, effect, players, applause)


async def _challenge(play: GeltTurn, drawn: Drawn, effect: Effect) -> Reply:
    replies: dict[Option, Reply] = {Option("done", Text("Done!"), icon="right"): "done"}
    if not (drawn.card and drawn.card.effect):
        replies[Option("other", Text("Another outcome"))] = "other"
    replies[Option("skip", Text("Skip it"), icon="wrong")] = "skip"
    payable = _payable(play, effect)
    face = replace(_face(play, drawn), reward=payable.words)
    detail = kit.who_reads(play, face, play.spinner)
    if payable != effect:
        detail = Text("Nobody has a Perk to swap yet, so it pays a Treat")
    play.show(Text("{name}, Pot o’ Gelt!", name=play.name(play.spinner)), detail, face)
    menu = kit.Choose(replies, play.seats[_confirmer(play)], patience=kit.THINKING_TIME)
    return await (menu | kit.RestartAfterPause(play, if_moved=True))


def _confirmer(play: GeltTurn) -> int:
    """A bot's challenge is for the whole room, and only a guest can tell when that has done it."""
    if not play.is_bot(play.spinner):
        return play.judge
    guests = [player for player in play.others(play.spinner) if not play.is_bot(player)]
    return min(guests, key=play.is_little, default=play.spinner)


async def _applaud(play: GeltTurn) -> int:
    """Gives the meter's level, in percent."""
    play.show(Text("A round of applause!"))
    clapping = await kit.Applause(play.seats_of(play.others(play.spinner)))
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
            play.show(Text("Vote for the winner!"), _payable(play, effect).words)
            if winners := await kit.Vote(tuple(sorted(play.seats_of(everyone)))):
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


def _owe(play: GeltTurn, drawn: Drawn, effect: Effect, players: list[int], applause: int) -> Owed:
    effect = _payable(play, effect)
    paid = () if effect.reward == "nothing" else tuple(players)
    owed = Owed(play.game.turns, effect.reward, effect.count, paid, PromptCard(drawn.id), applause)
    play.note(owed=owed)
    return owed


def _payable(play: GeltTurn, effect: Effect) -> Effect:
    """While nobody has anything to swap, a swap pays a Treat."""
    if effect.reward == "swap" and not rewards.partners(play, play.spinner):
        return replace(effect, reward="treat", count=1)
    return effect


async def pay(play: GeltTurn, owed: Owed) -> None:
    """Pay whoever has not been paid. The record says who has, so this survives a power cut."""
    players = [player for player in owed.players if player in play.game.at_the_table]
    for player in players:
        if player in _paid(play, owed):
            continue
        holder, giver = play.game.players[player], play.game.players[play.spinner]
        match owed.reward:
            case "treat":
                play.move(Treat(player, owed.count))
            case "pick":
                await rewards.pick(play, player)
            case "swap" if rewards.partners(play, player):
                await rewards.swap(play, player)
            case "lose-treat" if holder.treats:
                play.move(Take(player, min(owed.count, holder.treats)))
            case "lose-perk" if holder.perks:
                await rewards.put_back(play, player)
            case "give-treat" if giver.treats and player != play.spinner:
                count = min(owed.count, giver.treats)
                play.move(Treat(player, count))
                play.move(Take(play.spinner, count))
    news = _news(play, owed, [player for player in players if player in _paid(play, owed)])
    play.move(Done(owed.card.card, owed.applause), owed=None)
    if news and players:
        play.show(news)
        await Delay(PAID)


def _paid(play: GeltTurn, owed: Owed) -> set[int]:
    spin = max(n for n, move in enumerate(play.moves) if isinstance(move, Spun))
    since = play.moves[spin:]
    if owed.reward in ("lose-treat", "lose-perk"):
        return {move.seat for move in since if isinstance(move, Take) and not move.host}
    paid = (move.seat for move in since if isinstance(move, Treat | Pick | Swap))
    return {play.spinner if seat is None else seat for seat in paid}


def _news(play: GeltTurn, owed: Owed, paid: list[int]) -> str:
    """Picks, swaps and Perks put back have each been announced already."""
    if not paid and owed.reward == "swap":
        return Text("Nobody has a Perk to swap yet")
    if not paid:
        return Text("Nothing to pay with, so it is free")
    who: Text = Listed(map(play.name, paid))
    if len(paid) >= 4:
        who = Plural("{n} player", "{n} players", len(paid))
    if owed.reward == "lose-treat":
        return Text("Treats go back to the pot from {who}", who=who)
    if owed.reward not in ("treat", "give-treat"):
        return ""
    if len(paid) == len(play.game.at_the_table):
        return Plural("{n} Treat for everyone!", "{n} Treats for everyone!", owed.count)
    return Plural("{n} Treat for {who}!", "{n} Treats for {who}!", owed.count, who=who)
