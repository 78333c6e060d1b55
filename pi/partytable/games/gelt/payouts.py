"""Paying out a Pot o' Gelt card, or collecting what it costs."""

from dataclasses import replace

from partytable.api import MS, Listed, Plural, Text
from partytable.api.kit import Delay, Effect
from partytable.games.gelt import rewards
from partytable.games.gelt.turn import GeltTurn, Owed
from partytable.rules.gelt.moves import Done, Pick, Spun, Swap, Take, Treat

PAID = 1800 * MS


def payable(play: GeltTurn, effect: Effect) -> Effect:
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
