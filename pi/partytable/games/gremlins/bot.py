"""A bot that watches the piles, and slaps at a match as quickly as its skill allows."""

from partytable.api import MS, Bot, Push, View
from partytable.games.gremlins.views import GremlinsTable
from partytable.rules.gremlins.cards import opened

COMMITTED = 200 * MS
"""A hand that will land this soon cannot be stopped."""


class GremlinsBot(Bot):
    simulated_as = "sharp"
    _prizes = 0

    def watch(self, view: View, now: int) -> None:
        screen = view.screen
        if not isinstance(screen, GremlinsTable):
            self.due = None
            return
        if self.view is None or self.view.stamp != view.stamp or screen.countdown:
            self.due, self._prizes = None, 0
        glowing = any(spot.glowing for spot in screen.spots)
        if glowing and self.due is None and not screen.captures:
            self.react(now)
        taken = sum(capture.taker is not None for capture in screen.captures)
        if taken and taken >= self._prizes and self.due and self.due > now + COMMITTED:
            self.due = None

    def shown(self, t: int) -> None:
        screen = self.view and self.view.screen
        if not isinstance(screen, GremlinsTable) or screen.newest is None:
            return
        piles = [[card for card in (spot.under, spot.top) if card] for spot in screen.spots]
        flipped_onto = [spot.number for spot in screen.spots].index(screen.newest)
        self._prizes = len(opened(piles, flipped_onto))
        if self.rng.random() < (self.skill.notices if self._prizes else self.skill.slips):
            self.react(t)

    def act(self) -> Push:
        self._prizes = 0
        return super().act()
