"""``python -m tools.party_rules [GAMES]``: two measures of Gelt Galore's party rules.

Simulated guests play whole games at the pads, with the cards that ship.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from functools import cache
from random import Random
from statistics import mean, median, stdev

from partytable.app.simulation import Simulation
from partytable.decks import builtin
from partytable.games.gelt.bot import MAKING_SURE, GeltBot
from partytable.games.gelt.views import GeltTable
from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import Snapshot

shipped = cache(builtin.load)


class AlwaysDoubts(GeltBot):
    def buzzes_after(self, view, screen):
        return MAKING_SURE


def seated(seed, players, knows=SKILLS["steady"].knows, party=True):
    table = Simulation(seed, Snapshot(packs=(shipped(),), documents={"settings": {"party": party}}))
    for seat in range(players):
        table.tap(seat)
        table.guests.add(seat, replace(SKILLS["steady"], knows=knows))
    table.hold(0)
    table.choose("gelt", "start")
    table.guests.see(table.view, table.now)
    return table


def shares_of_turns(seed, party=True):
    """For each of eight guests, the share of turns outside the Shakeup in which they could act."""
    table, lit = seated(seed, 8, party=party), defaultdict(set)

    def watch(view):
        screen = view.screen
        if isinstance(screen, GeltTable) and view.menu and not screen.shakeup:
            lit[screen.night, screen.turn] |= view.lit

    table.watchers.append(watch)
    table.play_to_results()
    return [mean(seat in seats for seats in lit.values()) for seat in range(8)]


def lead_over_a_blind_doubter(seed, players, knows):
    """How many points those who doubt when they know better end ahead of one who always does."""
    table = seated(seed, players, knows)
    table.guests.by_seat[0] = AlwaysDoubts(0, table.guests.by_seat[0].skill, Random(seed))
    table.play_to_results()
    scores = {standing.seat: standing.score for standing in table.view.screen.standings}
    blind = scores.pop(0)
    return mean(scores.values()) - blind


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 20
    for party in (False, True):
        shares = [share for seed in range(games // 4) for share in shares_of_turns(seed, party)]
        rules = "Party rules" if party else "By the book"
        print(f"{rules}: can act in {median(shares):.0%} of turns (least {min(shares):.0%})")
    for players, knows in ((8, 0.55), (8, 0.3), (3, 0.55), (3, 0.3)):
        leads = [lead_over_a_blind_doubter(seed, players, knows) for seed in range(games)]
        error = stdev(leads) / games**0.5
        print(f"{players} players who know {knows:.0%}: ahead by {mean(leads):.1f} ± {error:.1f}")
