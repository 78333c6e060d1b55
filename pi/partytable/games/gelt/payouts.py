"""Paying out a Pot o' Gelt card, or collecting what it costs."""

from dataclasses import replace

from partytable.api import MS, Listed, Plural, Text
from partytable.decks.card import Effect
from partytable.games.gelt import rewards
from partytable.games.gelt.stored import Owed
from partytable.games.gelt.turn import Step, Turns
from partytable.rules.gelt.moves import Done, Pick, Spun, Swap, Take, Treat

PAID = 2200 * MS


def payable(turns: Turns, effect: Effect) -> Effect:
    """While nobody has anything to swap, a swap pays a Treat."""
    if effect.reward == "swap" and not rewards.partners(turns, turns.spinner):
        return replace(effect, reward="treat", count=1)
    return effect


def pay(turns: Turns, owed: Owed) -> None:
    """Pay whoever has not been paid. The record says who has, so this survives a power cut."""
    players = [player for player in owed.players if player in turns.game.at_the_table]
    for player in players:
        if player in _paid(turns, owed):
            continue
        holder, giver = turns.game.players[player], turns.game.players[turns.spinner]
        match owed.reward:
            case "treat":
                turns.move(Treat(player, owed.count))
            case "pick":
                return rewards.pick(turns, player)
            case "swap" if rewards.partners(turns, player):
                return rewards.swap(turns, player)
            case "lose-treat" if holder.treats:
                turns.move(Take(player, min(owed.count, holder.treats)))
            case "lose-perk" if holder.perks:
                return rewards.put_back(turns, player)
            case "give-treat" if giver.treats and player != turns.spinner:
                count = min(owed.count, giver.treats)
                turns.move(Treat(player, count))
                turns.move(Take(turns.spinner, count))
    news = _news(turns, owed, [player for player in players if player in _paid(turns, owed)])
    turns.move(Done(owed.card.card, owed.applause), owed=None)
    if news and players:
        return turns.show(Step(news, wait=PAID, then=turns.next_step))
    return turns.next_step()


def _paid(turns: Turns, owed: Owed) -> set[int]:
    spin = max(n for n, move in enumerate(turns.moves) if isinstance(move, Spun))
    since = turns.moves[spin:]
    if owed.reward in ("lose-treat", "lose-perk"):
        return {move.seat for move in since if isinstance(move, Take) and not move.host}
    paid = (move.seat for move in since if isinstance(move, Treat | Pick | Swap))
    return {turns.spinner if seat is None else seat for seat in paid}


def _news(turns: Turns, owed: Owed, paid: list[int]) -> str:
    """Picks, swaps and Perks put back have each been announced already."""
    if not paid and owed.reward == "swap":
        return Text("Nobody has a Perk to swap yet")
    if not paid:
        return Text("Nothing to pay with, so it is free")
    who: Text = Listed(map(turns.name, paid))
    if len(paid) >= 4:
        who = Plural("{n} player", "{n} players", len(paid))
    if owed.reward == "lose-treat":
        return Text("Treats go back to the pot from {who}", who=who)
    if owed.reward not in ("treat", "give-treat"):
        return ""
    if len(paid) == len(turns.game.at_the_table):
        return Plural("{n} Treat for everyone!", "{n} Treats for everyone!", owed.count)
    return Plural("{n} Treat for {who}!", "{n} Treats for {who}!", owed.count, who=who)
