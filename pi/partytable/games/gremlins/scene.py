"""The box flips, the guests slap, and the stamps decide."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from partytable import api
from partytable.api import HEAD_START, LITTLE_ONE, MS, Listed, Plural, Sound, Text
from partytable.games.gremlins import board, outcome
from partytable.games.gremlins.flip import Flip, frozen_seats
from partytable.games.gremlins.head_starts import adapted
from partytable.games.gremlins.real_deck import RealDeckPlay
from partytable.games.gremlins.views import GremlinsTable
from partytable.rules.gremlins.dealt import Gremlins
from partytable.rules.gremlins.moves import FlipCard, GremlinsMove, Pass, SlapPile

COUNT = 800 * MS
LONG_AGO = -1
"""The stamp of a false slap from before an undo or a resume. The notes keep only who made it."""


class GremlinsNotes(Struct, frozen=True):
    """Races go by the record's line of their card, so that an undo takes them back too."""

    frozen: list[api.SeatNumber] = []
    races: dict[int, list[tuple[api.SeatNumber, api.Count]]] = {}
    """Each seat's reaction, in milliseconds."""
    served: dict[int, list[api.SeatNumber]] = {}
    """The seats that were frozen in that race."""


class GremlinsPlay(api.Play[Gremlins]):
    moves: list[GremlinsMove]
    notes: GremlinsNotes
    _flip: Flip | None = None
    """None during the countdown."""

    @classmethod
    def kind_for(cls, header: api.Json) -> type[api.Play[Any]]:
        return RealDeckPlay if header.get("real_deck") else cls

    def carry_on(self) -> None:
        self._freezes = {seat: [LONG_AGO] for seat in self.notes.frozen}
        self._locations = board.locations(self)
        self.note(
            races={n: race for n, race in self.notes.races.items() if n <= len(self.moves)},
            served={n: seats for n, seats in self.notes.served.items() if n <= len(self.moves)},
        )
        if self.game.takers:  # the power failed in mid-race: what was left over stays
            self.act(Pass())
        self.resumed()

    def resumed(self) -> None:
        self._flip, self._count = None, 4
        self._count_down()

    def _count_down(self) -> None:
        self._count, self._count_at = self._count - 1, self.room.now
        if self._count:
            self.room.cue(Sound.COUNT)
        elif self.game.at_the_table:
            self.room.cue(Sound.START)
            self._next_card()
        else:
            self.pause(Text("Everyone has stepped out."))

    def _next_card(self) -> None:
        if self.game.over:
            self.finish()
        else:
            self._flip = Flip(self, self._freezes, self._flip)

    def shown(self, t: int) -> None:
        if self._flip and self._flip.shown is None:
            self._flip.appear(t)

    def touch(self, touch: api.Touch) -> None:
        """During the countdown, trying one's pad is free."""
        plays = touch.seat in self.here and touch.bot == self.room.is_bot(touch.seat)
        if self._flip and touch.down and plays:
            self._flip.hear(touch)

    def timers(self) -> Iterator[api.Timer]:
        flip, pair = self._flip, self.room.pads.pair
        if flip is None:
            yield self._count_at + COUNT, self._count_down
            return
        yield from flip.timers()
        # The next card waits for a verdict, and for a pause that is under way.
        pausing = pair and flip.next_at and pair[1].t + api.SLAP_LASTS < flip.next_at
        if not flip.is_deciding and not pausing:
            yield flip.next_at, self._next_card

    # Interruptions

    def pause(self, reason: str = "") -> None:
        if self._flip:
            self._flip.settle()
        for contact in self.room.pads.pair or ():  # half of the gesture freezes nobody
            if self._freezes.get(contact.seat) == [contact.t]:
                del self._freezes[contact.seat]
        self.note(frozen=sorted(self._freezes))
        super().pause(reason)

    def step_in(self, seat: int) -> None:
        if self._flip:
            self._flip.settle()
        if not self.game.over:
            super().step_in(seat)

    def undo_point(self) -> int | None:
        """Back to before the card that was last won, or before a guest came or went."""
        is_won = False
        for line, move in reversed(list(enumerate(self.moves, 1))):
            is_won |= isinstance(move, SlapPile)
            if isinstance(move, FlipCard) and is_won:
                return line
            if isinstance(move, api.Leave | api.StepOut | api.StepIn):
                # A pile can be won after that, on the same card. Then only the win is taken back.
                return line + 1 if is_won else line
        return None

    def undo_label(self) -> str:
        takers = [self.name(move.seat) for move in self.moves_to_undo if isinstance(move, SlapPile)]
        if not takers:
            return super().undo_label()
        return Plural(
            "Take back the pile won by {names}.",
            "Take back the piles won by {names}.",
            len(takers),
            names=Listed(takers),
        )

    def notes_at(self, keep: int) -> api.Json:
        """A chance that is played again finds the same seats frozen."""
        again = isinstance(self.moves[keep - 1], FlipCard)
        return {"frozen": self.notes.served.get(keep, [])} if again else {}

    # The end

    def outcome(self) -> api.Outcome:
        return outcome.of_dealt_game(self, self._reactions())

    def concluded(self) -> None:
        room = self.room
        grown = [seat for seat in self.present if not room.option(seat, LITTLE_ONE)]
        starts = {seat: room.option(seat, HEAD_START) for seat in grown}
        reactions = {seat: ms for seat, ms in self._reactions().items() if seat in grown}
        winners = [self.seats[player] for player in self.game.winners]
        for seat, ms in adapted(starts, reactions, winners).items():
            room.set_option(seat, HEAD_START, ms)

    def _reactions(self) -> dict[int, list[int]]:
        slaps = [slap for race in self.notes.races.values() for slap in race]
        return {seat: [ms for slapper, ms in slaps if slapper == seat] for seat in self.seats}

    # The screen

    def lit(self) -> frozenset[int]:
        if self._flip is None:
            return frozenset(self.here)
        takers = {capture.taker for capture in self._flip.captures if capture.taker is not None}
        return frozenset(takers or {self.seats[self._flip.player]})

    def score(self, player: int) -> int:
        return len(self.game.decks[player])

    def screen(self) -> GremlinsTable:
        if self._flip:
            return board.showing(self, self._locations, self._flip)
        frozen = frozen_seats(self, self._freezes)
        return board.counting(self, self._locations, frozen, self._count, self._count_at)
