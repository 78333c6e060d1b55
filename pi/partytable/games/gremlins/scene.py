"""The box flips, the guests slap, and the stamps decide."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import Struct, field

from partytable.api import (
    HEAD_START,
    LITTLE_ONE,
    LOST_RACE,
    MS,
    SECOND,
    SLAP_LASTS,
    Arbiter,
    Count,
    Json,
    Outcome,
    Play,
    Screen,
    SeatNumber,
    Sound,
    Text,
    Timer,
    Touch,
)
from partytable.games.gremlins import awards, effects, options, outcome, undoing
from partytable.games.gremlins.board import GremlinsBoard
from partytable.games.gremlins.flip import GLOW, Flip
from partytable.games.gremlins.head_starts import HeadStarts
from partytable.games.gremlins.judge import THAW, Freezes, Judge
from partytable.games.gremlins.real_deck import RealDeckPlay
from partytable.games.gremlins.views import Capture
from partytable.rules.gremlins.cards import GIZMO, MULTIPLY, SUNRISE
from partytable.rules.gremlins.dealt import Gremlins
from partytable.rules.gremlins.moves import FlipCard, GremlinsMove, Pass, SlapPile

COUNT = 800 * MS
BEAT = 1200 * MS, 1800 * MS
MULTIPLY_PERCENT, SHORTEST_BEAT = 55, 650 * MS
ABANDONED = 30 * SECOND
LEFTOVERS = 2 * SECOND
"""Prizes that are left close this long after the first win."""
AFTERMATH, PHOTO_FINISH = 700 * MS, 1800 * MS
"""Time to see who won, and a close race, once no lost slap can still come."""
LONE_GIZMO = 900 * MS


class GremlinsNotes(Struct, frozen=True):
    """Races go by the record's line of their card, so that an undo takes them back too."""

    frozen: list[SeatNumber] = field(default_factory=list)
    races: dict[int, list[tuple[SeatNumber, Count]]] = field(default_factory=dict)
    """Each seat's reaction, in milliseconds."""
    served: dict[int, list[SeatNumber]] = field(default_factory=dict)
    """The seats that were frozen in that race."""


class GremlinsPlay(Play[Gremlins]):
    moves: list[GremlinsMove]
    notes: GremlinsNotes
    _flip: Flip | None = None

    @classmethod
    def kind_for(cls, header: Json) -> type[Play[Any]]:
        return RealDeckPlay if header.get("real_deck") else cls

    def carry_on(self) -> None:
        self._freezes = Freezes(self.notes.frozen)
        self._judge = Judge(self, self._freezes)
        self._board = GremlinsBoard(self)
        self.note(
            races=self._still_standing(self.notes.races),
            served=self._still_standing(self.notes.served),
        )
        if self.game.takers:  # the power failed in mid-race: what was left over stays
            self.act(Pass())
        self.resumed()

    def _still_standing(self, by_line: Mapping[int, object]) -> dict[int, object]:
        return {line: noted for line, noted in by_line.items() if line <= len(self.moves)}

    def resumed(self) -> None:
        self._flip = None
        self._count, self._count_at = 4, self.room.now
        self._counting()

    def pause(self, reason: str = "") -> None:
        self._finish_race()
        for contact in self.room.pads.pair or ():
            self._freezes.forgive(contact.seat, contact.t)
        self.note(frozen=self._freezes.seats())
        super().pause(reason)

    def step_in(self, seat: int) -> None:
        self._finish_race()
        if not self.game.over:
            super().step_in(seat)

    def _finish_race(self) -> None:
        """Before play is interrupted, so that no slap that has been made is lost."""
        while self._flip and self._flip.arbiter.due is not None:
            self._verdict()
        if self._flip and self._flip.wins:
            self._close()
            self._sum_up()

    def undo_point(self) -> int | None:
        return undoing.of_dealt_game(self.moves, self.name).keep

    def undo_label(self) -> str:
        return undoing.of_dealt_game(self.moves, self.name).label

    def notes_at(self, keep: int) -> Json:
        """A chance that is played again finds the same seats frozen."""
        again = isinstance(self.moves[keep - 1], FlipCard)
        return {"frozen": self.notes.served.get(keep, [])} if again else {}

    def outcome(self) -> Outcome:
        did = awards.tally(self.history, self.moves, self.seats)
        return outcome.of_dealt_game(self.game, did, self.seats, self._reactions())

    def concluded(self) -> None:
        room = self.room
        grown = [seat for seat in self.present if not room.option(seat, LITTLE_ONE)]
        starts = {seat: room.option(seat, HEAD_START) for seat in grown}
        reactions = {seat: ms for seat, ms in self._reactions().items() if seat in grown}
        winners = [self.seats[player] for player in self.game.winners]
        for seat, ms in outcome.adapted(starts, reactions, winners).items():
            room.set_option(seat, HEAD_START, ms)

    def _reactions(self) -> dict[int, list[int]]:
        reactions: dict[int, list[int]] = {}
        for slaps in self.notes.races.values():
            for seat, ms in slaps:
                reactions.setdefault(seat, []).append(ms)
        return reactions

    # The pads

    def shown(self, t: int) -> None:
        flip = self._flip
        if flip and flip.shown is None:
            flip.shown = t
            pace = options.BEAT_PERCENT[self.room.setting(options.PACE)]
            beat = self.room.rng.randint(*BEAT) * pace // 100
            if flip.multiply:
                beat = max(SHORTEST_BEAT, beat * MULTIPLY_PERCENT // 100)
            if not flip.chance:
                flip.next_at = t + beat + LONE_GIZMO * (flip.card == GIZMO)

    def touch(self, touch: Touch) -> None:
        flip, seat = self._flip, touch.seat
        if not touch.down or seat not in self.present or touch.bot != self.room.is_bot(seat):
            return
        if flip is None or seat in self.away:
            return  # during the countdown, trying one's pad is free
        self._judge.hear(flip, touch)

    # The clock

    def timers(self) -> Iterator[Timer]:
        flip = self._flip
        if flip:
            for seat, due in flip.pending_freezes.items():
                yield due, partial(self._judge.show_freeze, flip, seat)
        if flip is None:
            yield self._count_at + COUNT, self._counting
        elif flip.arbiter.due is not None:
            yield flip.arbiter.due, self._verdict
        elif flip.shown is not None:
            if flip.wins and self.game.open:
                yield flip.wins[0] + LEFTOVERS, self._close
            elif flip.wins and not flip.summed_up:
                yield flip.wins[-1] + LOST_RACE, self._sum_up
            elif self.game.open:
                reason = Text("Nobody slapped for a while.")
                yield flip.shown + ABANDONED, partial(self.pause, reason)
            elif flip.card == GIZMO and not flip.burnt:
                yield flip.shown + LONE_GIZMO, self._burn
            if self.game.open and not flip.glowing:
                yield flip.shown + GLOW, self._glow
            if (flip.wins or flip.glowing) and not flip.thawed:  # sooner would tell a match
                yield flip.shown + THAW, self._thaw
            pair = self.room.pads.pair  # the next card waits for a pause that is under way
            if flip.next_at is not None and not (pair and pair[1].t + SLAP_LASTS < flip.next_at):
                yield flip.next_at, self._next

    def _counting(self) -> None:
        self._count, self._count_at = self._count - 1, self.room.now
        if self._count:
            self.room.cue(Sound.COUNT)
            return
        game = self.game
        if not game.at_the_table:
            self.pause(Text("Everyone has stepped out."))
            return
        self.room.cue(Sound.START)
        if game.open:
            self._lay(game.turn, game.onto, game.piles[game.onto], 0)
        else:
            self._next()

    def _next(self) -> None:
        if self.game.over:
            self.finish()
            return
        before, player, onto = self.game, self.game.turn, self.game.onto
        card, *rest = before.decks[player]
        owed = 3 if card == MULTIPLY else max(0, before.owed - 1)
        self.act(FlipCard(), frozen=self._freezes.seats())
        self.room.cue(effects.FLIP, self.seats[player])
        self._lay(player, onto, (*before.piles[onto], card), owed if rest and card != GIZMO else 0)

    def _lay(self, player: int, onto: int, pile: tuple[str, ...], multiply: int) -> None:
        room, game, notes, last = self.room, self.game, self.notes, self._flip
        decks = {self.seats[racer]: len(game.decks[racer]) for racer in sorted(game.at_the_table)}
        races = ((dict(slaps), notes.served.get(line, ())) for line, slaps in notes.races.items())
        starts = HeadStarts(room, decks, races, decks)

        def tie_break(seat: int) -> tuple[int, int]:
            return decks[seat], (self.seats.index(seat) - player - 1) % len(self.seats)

        self._flip = Flip(
            player,
            onto,
            pile,
            multiply,
            room.now,
            game.open,
            Arbiter(starts.by_seat, tie_break, room.timings),
            starts,
            frozen=self._judge.frozen() | starts.little_ones.intersection(self._freezes.seats()),
            foreseen=last is None,
            follows_gizmo=last is not None and last.card == GIZMO,
            glowing=bool(game.open) and room.setting(options.HINTS),
        )
        room.time_next_view()

    def _glow(self) -> None:
        assert self._flip
        self._flip.glowing = True
        self.room.cue(effects.GLOW)

    def _thaw(self) -> None:
        assert self._flip
        self._flip.thawed = True

    def _verdict(self) -> None:
        flip, room = self._flip, self.room
        assert flip and flip.shown is not None
        entry = flip.arbiter.verdict()
        player = self.seats.index(entry.seat)
        pile = self.game.prize(player, entry.at)
        if pile is not None:
            cards = self.game.piles[pile]
            entry.won = True
            flip.wins.append(room.now)
            source = self._board.spot_number(pile)
            flip.captures.append(Capture(source, entry.seat, cards[-1], len(cards), room.now))
            room.cue(Sound.TAKE, entry.seat)
            if flip.card == SUNRISE:
                room.cue(effects.SUNRISE, entry.seat)
            self.act(SlapPile(player, pile, (entry.t - flip.shown) // 1000))
            if not self.game.open:
                self._close()
        if flip.wins:
            flip.race = flip.arbiter.report(flip.shown, flip.wins[0])

    def _close(self) -> None:
        flip = self._flip
        assert flip
        if self.game.open:
            self.act(Pass())
        if flip.card == GIZMO and not flip.burnt:
            self._burn()

    def _burn(self) -> None:
        flip = self._flip
        assert flip
        source = self._board.spot_number(flip.onto)
        flip.captures.append(Capture(source, None, GIZMO, len(flip.pile), self.room.now))
        self.room.cue(effects.BURN)

    def _sum_up(self) -> None:
        """No slap can join this race any more."""
        flip, room = self._flip, self.room
        assert flip and flip.race and flip.shown is not None
        if flip.summed_up:
            return
        flip.summed_up = True
        flip.next_at = room.now + (PHOTO_FINISH if flip.race.photo_finish else AFTERMATH)
        if flip.race.photo_finish:
            room.cue(Sound.PHOTO_FINISH, *(slap.seat for slap in flip.race.slaps[:2]))
        line = max(n for n, move in enumerate(self.moves, 1) if isinstance(move, FlipCard))
        served = sorted(flip.frozen)
        # Waiting for the thaw, for the glow or for a known card measures no reaction.
        timed = () if flip.foreseen else flip.race.slaps
        reactions = [slap for slap in timed if slap.seat not in served and slap.after < GLOW]
        yet_to_slap = flip.starts.little_ones - {slap.seat for slap in flip.race.slaps}
        self._freezes.served(flip.shown, yet_to_slap)
        self.note(
            races={**self.notes.races, line: [[s.seat, s.after // MS] for s in reactions]},
            served={**self.notes.served, line: served} if served else self.notes.served,
            frozen=self._freezes.seats(),
        )

    # The screen

    def lit(self) -> frozenset[int]:
        return self._board.lit(self._flip)

    def score(self, player: int) -> int:
        return len(self.game.decks[player])

    def screen(self) -> Screen:
        flip, frozen = self._flip, self._judge.frozen()
        if flip is None:
            return self._board.counting(self._count, self._count_at, frozen)
        if flip.thawed and flip.shown is not None:
            frozen &= self._freezes.after(flip.shown)
        return self._board.showing(flip, frozen - flip.pending_freezes.keys())
