"""Gremlins with every card known. A flip may open a chance to win piles.

By the book, seat n flips onto pile n. All at once, each turn goes onto the next of five piles.
"""

from dataclasses import dataclass, replace
from typing import Any, Self

from partytable.rules.core import Forbidden, Leave, clockwise, one_of, put
from partytable.rules.gremlins.cards import CARDS, GIZMO, MULTIPLY, SUNRISE, Cards, opened
from partytable.rules.gremlins.moves import FlipCard, GremlinsHeader, GremlinsMove, Pass, SlapPile
from partytable.rules.roster import MOST_SEATS, Roster

MOST_PLAYERS = 5
"""By the book. It is also the number of Locations."""


@dataclass(frozen=True)
class Gremlins(Roster):
    decks: tuple[Cards, ...]
    """Top card first."""
    piles: tuple[Cards, ...]
    """Oldest card first."""
    turn: int
    """Who flips next or, during a chance, who flipped."""
    open: frozenset[int] = frozenset()
    takers: frozenset[int] = frozenset()
    """Seats that have won a pile in this chance."""
    burning: bool = False
    """This chance is a Gizmo's, whose pile leaves the game when it closes."""
    owed: int = 0
    removed: Cards = ()
    sunrises: int = 0
    turns: int = 0
    """How many have been played to their end."""

    @classmethod
    def start(cls, header: GremlinsHeader) -> Self:
        if header.all_at_once:
            seats = header.count_players(MOST_PLAYERS + 1, MOST_SEATS)
        else:
            seats = header.count_players(2, MOST_PLAYERS)
        if len(header.decks) != seats:
            raise Forbidden(f'"decks" must list one deck for each of the {seats} players')
        for seat, deck in enumerate(header.decks):
            if not deck:
                raise Forbidden(f"the deck of seat {seat} is empty")
            for card in deck:
                one_of(card, "a card", CARDS)
        if (sunrises := sum(deck.count(SUNRISE) for deck in header.decks)) != 1:
            raise Forbidden(f"a deal has exactly one sunrise, not {sunrises}")
        return cls(header.decks, ((),) * min(seats, MOST_PLAYERS), header.first)

    @property
    def seats(self) -> int:
        return len(self.decks)

    @property
    def all_at_once(self) -> bool:
        return self.seats > len(self.piles)

    @property
    def onto(self) -> int:
        """The pile of this turn."""
        return self.turns % len(self.piles) if self.all_at_once else self.turn

    @property
    def over(self) -> bool:
        return self.sunrises == 2 or len(self.playing) < 2

    @property
    def sunrise_is_up(self) -> bool:
        return self.piles[self.onto][-1:] == (SUNRISE,)

    def rank(self, seat: int) -> tuple[int, int]:
        """Its cards, then its Multiply cards."""
        return len(self.decks[seat]), self.decks[seat].count(MULTIPLY)

    def prize(self, seat: int, at: int | None = None) -> int | None:
        """The pile that this slap would take, if any."""
        if not self.open or seat in self.takers or seat not in self.at_the_table:
            return None
        if at is not None:
            return at if at in self.open else None
        piles = (pile for pile in clockwise(self.onto, len(self.piles)) if pile in self.open)
        return max(piles, key=lambda pile: len(self.piles[pile]))

    def apply(self, move: GremlinsMove) -> Self:
        match move:
            case FlipCard():
                return self._flip()
            case SlapPile(seat, at):
                return self._slap(seat, at)
            case Pass():
                return self._pass()
            case Leave(seat):
                return self._come_or_go(move)._without_cards_of(seat)._carry_on()
        return self._come_or_go(move)._carry_on()

    def report(self) -> dict[str, Any]:
        return {
            "over": self.over,
            "turn": self.turn,
            "open": sorted(self.open),
            "decks": [list(deck) for deck in self.decks],
            "piles": [list(pile) for pile in self.piles],
            "removed": len(self.removed),
            "sunrises": self.sunrises,
        } | super().report()

    def _flip(self) -> Self:
        if self.open:
            raise Forbidden("nobody flips during a chance: slap or pass first")
        if not self.at_the_table:
            raise Forbidden("nobody is at the table: someone must step in first")
        seat, onto = self.turn, self.onto
        card, deck = self.decks[seat][0], self.decks[seat][1:]
        piles = put(self.piles, onto, (*self.piles[onto], card))
        game = replace(
            self,
            decks=put(self.decks, seat, deck),
            piles=piles,
            open=opened(piles, onto),
            burning=card == GIZMO,
            owed=0,
        )
        if game.open:
            return game
        owed = 3 if card == MULTIPLY else self.owed - 1
        if owed > 0 and deck and card != GIZMO:
            return replace(game, owed=owed)
        return game._end_turn()

    def _slap(self, seat: int, at: int | None) -> Self:
        if at is not None and at >= len(self.piles):
            raise Forbidden(f'"at" names a pile here, from 0 to {len(self.piles) - 1}, not {at}')
        pile = self.prize(seat, at)
        if pile is None:
            return self
        game = replace(
            self,
            decks=put(self.decks, seat, self.decks[seat] + self.piles[pile]),
            piles=put(self.piles, pile, ()),
            open=self.open - {pile},
            takers=self.takers | {seat},
            sunrises=self.sunrises + (SUNRISE in self.piles[pile]),
        )
        return game if game.open and not game._all_have_won else game._end_turn()

    @property
    def _all_have_won(self) -> bool:
        return bool(self.takers) and self.at_the_table <= self.takers

    def _pass(self) -> Self:
        if not self.open:
            raise Forbidden("there is no chance to pass")
        if self.sunrise_is_up:
            # Left on the table, it could be burnt by a Gizmo, and the game would never end.
            raise Forbidden("the Sunrise cannot be passed")
        return self._end_turn()

    def _without_cards_of(self, leaver: int) -> Self:
        own_pile = not self.all_at_once
        cards = self.decks[leaver] + (self.piles[leaver] if own_pile else ())
        decks = put(self.decks, leaver, ())
        if SUNRISE in cards:
            heir = self._next_after(leaver, self.at_the_table or self.playing)
            decks = put(decks, heir, (*decks[heir], SUNRISE))
        game = replace(
            self,
            decks=decks,
            piles=put(self.piles, leaver, ()) if own_pile else self.piles,
            removed=self.removed + tuple(card for card in cards if card != SUNRISE),
        )
        # A chance ends when a pile departs, since its match may be gone. The Sunrise's stays.
        chance_is_gone = own_pile and self.open and not game.sunrise_is_up
        return game._end_turn() if chance_is_gone or game.over else game

    def _carry_on(self) -> Self:
        """After someone has come or gone: the Sunrise and the turn are with those at the table."""
        if self.over:
            return self
        game = self._with_sunrise_in_play()
        if game.open:
            return game._end_turn() if game._all_have_won else game
        if game.turn in game._flippers:
            return game
        # A turn in which no card was flipped uses up no pile.
        return replace(game._end_turn(), turns=game.turns + bool(game.owed))

    def _with_sunrise_in_play(self) -> Self:
        """In a deck that is skipped, it would never come up. So it is traded for a bottom card."""
        holder = next((seat for seat in self.away if SUNRISE in self.decks[seat]), None)
        if holder is None or not self.at_the_table:
            return self
        heir = self._next_after(holder, self._flippers or self.at_the_table)
        kept = tuple(card for card in self.decks[holder] if card != SUNRISE)
        decks = put(self.decks, holder, kept + self.decks[heir][-1:])
        return replace(self, decks=put(decks, heir, (*self.decks[heir][:-1], SUNRISE)))

    @property
    def _flippers(self) -> frozenset[int]:
        return frozenset(seat for seat in self.at_the_table if self.decks[seat])

    def _next_after(self, seat: int, among: frozenset[int]) -> int:
        return next((each for each in clockwise(seat + 1, self.seats) if each in among), seat)

    def _end_turn(self) -> Self:
        burnt = self.piles[self.onto] if self.burning else ()
        return replace(
            self,
            piles=put(self.piles, self.onto, ()) if burnt else self.piles,
            removed=self.removed + burnt,
            turn=self._next_after(self.turn, self._flippers),
            turns=self.turns + 1,
            open=frozenset(),
            takers=frozenset(),
            burning=False,
            owed=0,
        )
