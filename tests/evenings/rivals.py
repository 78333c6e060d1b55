"""Games of Gremlins between attentive bots, small children, and bots that try to cheat.

``python -m tests.evenings.rivals GAMES`` prints how a Little one fares.
"""

import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

from partytable.app.simulation import Simulation
from partytable.games.gremlins.bot import GremlinsBot
from partytable.signals.events import MS
from partytable.table.bots import Bot, Push, Skill
from partytable.table.messages import Touch
from partytable.table.saved.snapshot import Snapshot
from partytable.table.settings import LITTLE_ONE

ATTENTIVE = Skill(450, notices=1, slips=0.01, knows=0)


class Masher(Bot):
    """Drums on its pad, about six times a second, without looking."""

    def see(self, view, now):
        self.due = self.due or now

    def shown(self, t):
        pass

    def act(self):
        t, self.due = self.due, self.due + self.rng.randint(130 * MS, 200 * MS)
        return Push(self.seat, t, 50 * MS)


class Timed(GremlinsBot):
    """Each reaction is drawn evenly from a span of milliseconds."""

    def __init__(self, seat, skill, rng, span):
        super().__init__(seat, skill, rng)
        self._span = span

    def react(self, t):
        self.due = max(t + self.rng.randint(*self._span) * MS, self.hand_free)


def adult(seat, rng):
    return Timed(seat, ATTENTIVE, rng, (350, 600))


def child(seat, rng, span=(1000, 2000)):
    """It overlooks one chance in ten, and falls for one plain card in twenty."""
    return Timed(seat, replace(ATTENTIVE, notices=0.9, slips=0.05), rng, span)


def attentive(seat, rng):
    return GremlinsBot(seat, ATTENTIVE, rng)


def masher(seat, rng):
    return Masher(seat, ATTENTIVE, rng)


def slaps_every_card(seat, rng):
    """It need not look at the card, so it is much quicker than anyone who does."""
    return GremlinsBot(seat, replace(ATTENTIVE, reaction_ms=200, slips=1), rng)


class WithoutBounce(Simulation):
    """Several times quicker, for questions about the rulings alone."""

    def press(self, pad, duration=60 * MS, after=0):
        t = self.now + after
        self.schedule([Touch(t, pad - 1, True), Touch(t + duration, pad - 1, False)])


def game(seed, makers, kind=WithoutBounce, little_ones=()):
    """Plays one game. ``makers`` maps each seat to its kind of bot."""
    table = kind(seed, Snapshot())
    for seat in makers:
        table.tap(seat)
    for seat in little_ones:
        table.table.room.set_option(seat, LITTLE_ONE, True)
    table.hold(min(makers))
    if little_ones:  # so that no change to the lobby deals other games
        table.table.room.rng.seed(seed)
    table.choose("gremlins", "start")
    for number, (seat, maker) in enumerate(makers.items()):
        table.guests.by_seat[seat] = maker(seat, Random(f"{seed}/{number}"))
    table.wait(3600_000 * MS, lambda: getattr(table.view.screen, "standings", None))
    return table


def shares(games, makers, kind=WithoutBounce):
    """Each seat's share of the wins. A draw is divided."""
    wins = Counter(dict.fromkeys(makers, 0))
    for seed in range(games):
        winners = [s.seat for s in game(seed, makers, kind).view.screen.standings if s.winner]
        wins.update(dict.fromkeys(winners, 1 / len(winners)))
    return {seat: count / games for seat, count in wins.items()}


def cheats_share(cheat, players, games):
    return shares(games, {0: cheat} | dict.fromkeys(range(1, players), attentive))[0]


def little_ones_lot(games, maker, adults=3):
    """Its share of the wins, and the share of games that it ends with no cards."""
    wins = empty = 0
    for seed in range(games):
        makers = {0: maker} | dict.fromkeys(range(1, adults + 1), adult)
        standings = game(seed, makers, little_ones=[0]).view.screen.standings
        own = next(each for each in standings if each.seat == 0)
        wins += own.winner / sum(each.winner for each in standings)
        empty += own.score == 0
    return wins / games, empty / games


if __name__ == "__main__":
    cases = {
        "1 to 2 s, three adults": (child, 3),
        "1 to 1.2 s, three adults": (partial(child, span=(1000, 1200)), 3),
        "1.8 to 2 s, three adults": (partial(child, span=(1800, 2000)), 3),
        "1 to 2 s, one adult": (child, 1),
        "drumming, three adults": (masher, 3),
        "drumming, one adult": (masher, 1),
    }
    for name, case in cases.items():
        wins, empty = little_ones_lot(int(sys.argv[1]), *case)
        print(f"{name}: wins {wins:.0%}, ends with no cards {empty:.0%}", flush=True)
