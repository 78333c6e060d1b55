"""One practice slap before a newcomer's first game. Nothing counts, and nobody freezes."""

from partytable.api import (
    MS,
    SECOND,
    LeadIn,
    Listed,
    Option,
    Room,
    Screen,
    Sound,
    Text,
    Then,
    Touch,
)
from partytable.games.gremlins import views

NO_MATCH = 3 * SECOND
PATIENCE = 10 * SECOND
"""Whoever has not slapped by then is not waited for."""
PRAISE = 1500 * MS


class PracticeSlap(LeadIn):
    hold = Option("skip", Text("Slap at a match, hold to skip or go back"), button=Text("Skip"))

    def __init__(self, room: Room, done: Then) -> None:
        super().__init__(room, done)
        self._matching = False
        self._slapped: set[int] = set()
        self.until = room.now + NO_MATCH

    @property
    def _guests(self) -> list[int]:
        return [seat for seat in sorted(self.room.seats) if not self.room.is_bot(seat)]

    @property
    def _waiting(self) -> list[int]:
        return [seat for seat in self._guests if seat not in self._slapped]

    def touch(self, touch: Touch) -> None:
        super().touch(touch)
        if not touch.down or touch.seat not in self._waiting:
            return
        self._slapped.add(touch.seat)
        self.room.cue(Sound.TAKE if self._matching else Sound.REFUSE, touch.seat)
        if self._matching and not self._waiting:
            self.until = touch.t + PRAISE

    def timeout(self) -> None:
        if self._matching:
            self.enter()
        else:
            self._matching, self._slapped, self.until = True, set(), self.room.now + PATIENCE
            self.room.cue(views.FLIP)

    def lit(self) -> frozenset[int]:
        return frozenset(self._waiting if self._matching else ())

    def screen(self) -> Screen:
        hands = tuple(
            views.Hand(seat, None, slapped=seat in self._slapped) for seat in self._guests
        )
        return views.Practice(hands, self._matching, *self._words())

    def _words(self) -> tuple[str, str]:
        if self._matching and self._waiting:
            return Text("Two alike! Everyone slap!"), Text("This one is only for practice")
        if self._matching:
            return Text("That’s it!"), Text("In the game, the quickest take the piles")
        names = Listed(map(self.room.name, sorted(self._slapped)))
        hasty = Text("Not yet, {names}", names=names) if self._slapped else ""
        return Text("Practice: these differ, so wait…"), hasty
