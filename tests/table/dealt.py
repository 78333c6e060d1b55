"""A game of Gremlins at the pads, with a chosen deal."""

from partytable.signals.events import MS
from partytable.table.saved.games import stored_seat
from partytable.table.saved.parsing import stored
from partytable.table.saved.snapshot import SavedGame, Snapshot
from partytable.table.series import Series
from partytable.table.views.view import SEAT_NAMES, Seat
from tests.table.evening import Evening


class Dealt(Evening):
    def __init__(self, *decks, guests=None, hardware=None, **settings):
        seats = tuple(range(len(decks)))
        header = {
            "format": 1,
            "game": "gremlins",
            "players": list(SEAT_NAMES[: len(decks)]),
            "decks": [deck.split() for deck in decks],
            "all_at_once": len(decks) > 5,
        }
        sitting = [
            stored_seat(Seat(n, SEAT_NAMES[n], None, (guests or {}).get(n, {}))) for n in seats
        ]
        saved = SavedGame("g", (header,), {"series": stored(Series(seats)), "guests": sitting})
        super().__init__(snapshot=Snapshot(unfinished=saved), hardware=hardware, **settings)
        self.choose("resume")

    def flips(self, count=1):
        """Waits until the screen has just shown that many more cards."""
        for _ in range(count):
            stamp = self.view.stamp
            self.until(lambda stamp=stamp: self.view.stamp != stamp)
        self.wait(16 * MS)
        return self

    def slaps(self, **after_ms):
        """Such as ``red=300, blue=300.1``. Waits until the last is decided."""
        for name, ms in after_ms.items():
            self.press(SEAT_NAMES.index(name.capitalize()) + 1, 30 * MS, after=round(ms * MS))
        self.wait(round(max(after_ms.values()) * MS) + 80 * MS)

    @property
    def takers(self):
        return [capture.taker for capture in self.screen.captures if capture.taker is not None]

    @property
    def frozen(self):
        return [hand.seat for hand in self.screen.players if hand.frozen]
