"""One flipped card, from the moment it is laid until the next one: each press, and each verdict."""

from collections.abc import Collection, Iterator
from functools import partial

from partytable.api import LOST_RACE, MS, SECOND, Arbiter, Play, Race, Sound, Text, Timer, Touch
from partytable.games.gremlins import options, views
from partytable.games.gremlins.head_starts import HeadStarts
from partytable.rules.gremlins.cards import GIZMO, MULTIPLY, SUNRISE
from partytable.rules.gremlins.dealt import Gremlins
from partytable.rules.gremlins.moves import FlipCard, Pass, SlapPile

BEAT = 1200 * MS, 1800 * MS
MULTIPLY_PERCENT, SHORTEST_BEAT = 55, 650 * MS
REFLEX = 100 * MS
"""No press this soon after a card appears is a reaction to it: it belongs to the card before."""
THAW = 1500 * MS
"""A frozen seat's slaps count from this long after the card appears."""
GLOW = 3 * SECOND
"""A match that nobody has slapped by then lights up."""
ABANDONED = 30 * SECOND
LEFTOVERS = 2 * SECOND
"""Prizes that are left close this long after the first win."""
AFTERMATH, PHOTO_FINISH = 700 * MS, 1800 * MS
"""Time to see who won, and a close race, once no lost slap can still come."""
LONE_GIZMO = 900 * MS

Freezes = dict[int, list[int]]
"""Who is frozen for the next chance, with the stamps of their last two false slaps.

The book has no price for a false slap, but on buttons, mashing would win. Two stamps are enough to
tell whether one slap is the only reason.
"""


def frozen_seats(play: Play[Gremlins], freezes: Collection[int]) -> set[int]:
    return {seat for seat in play.present if seat in freezes and options.freezes(play.room, seat)}


class Flip:
    shown: int | None = None
    next_at: int | None = None
    """When the next card is due, once this one is done with."""
    race: Race | None = None
    _thawed = _summed_up = False

    def __init__(self, play: Play[Gremlins], freezes: Freezes, last: "Flip | None") -> None:
        """Flips the next card, unless one that was interrupted is still to be slapped for."""
        self._play, self._room, self._freezes, game = play, play.room, freezes, play.game
        self.player, self.onto, self.laid = game.turn, game.onto, play.room.now
        self.pile = game.piles[self.onto]
        """The pile that it went onto, with the card, even if a Gizmo has burnt it at once."""
        self.multiply = 0
        """The flips that would follow if this were no match: the true count would give one away."""
        if not game.open:
            self._turn_over()
        self.card, self._chance = self.pile[-1], play.game.open
        self.glowing = bool(self._chance) and play.room.setting(options.HINTS)
        self.captures: list[views.Capture] = []
        self.heard: set[int] = set()
        """The seats whose slaps have been acknowledged."""
        self._pending_freezes: dict[int, int] = {}
        """Seats that have frozen, and when that is to be shown."""
        self._foreseen = last is None
        """It follows a countdown. After a pause or an undo, guests even know the card."""
        self._follows_gizmo = last is not None and last.card == GIZMO
        self._open_race()

    def _turn_over(self) -> None:
        play = self._play
        card, *rest = play.game.decks[self.player]
        self.pile += (card,)
        if rest and card != GIZMO:
            self.multiply = 3 if card == MULTIPLY else max(0, play.game.owed - 1)
        play.act(FlipCard(), frozen=sorted(self._freezes))
        play.room.cue(views.FLIP, play.seats[self.player])

    def _open_race(self) -> None:
        play, game, notes = self._play, self._play.game, self._play.notes
        decks = {play.seats[racer]: len(game.decks[racer]) for racer in sorted(game.at_the_table)}
        races = ((dict(slaps), notes.served.get(line, ())) for line, slaps in notes.races.items())
        starts = self._starts = HeadStarts(play.room, decks, races, decks)

        def tie_break(seat: int) -> tuple[int, int]:
            return decks[seat], (play.player_at(seat) - self.player - 1) % len(play.seats)

        self._arbiter = Arbiter(starts.by_seat, tie_break, play.room.timings)
        frozen_children = starts.little_ones & self._freezes.keys()
        self._serving = sorted(frozen_seats(play, self._freezes) | frozen_children)
        play.room.time_next_view()

    @property
    def wins(self) -> list[int]:
        """When each winning slap was decided."""
        return [capture.since for capture in self.captures if capture.taker is not None]

    @property
    def burnt(self) -> bool:
        return any(capture.taker is None for capture in self.captures)

    @property
    def frozen(self) -> set[int]:
        """The seats that are shown as frozen."""
        freezes = self._later_freezes() if self._thawed else self._freezes
        return frozen_seats(self._play, freezes.keys() - self._pending_freezes)

    # The pads

    def appear(self, t: int) -> None:
        self.shown = t
        pace = options.BEAT_PERCENT[self._room.setting(options.PACE)]
        beat = self._room.rng.randint(*BEAT) * pace // 100
        if self.multiply:
            beat = max(SHORTEST_BEAT, beat * MULTIPLY_PERCENT // 100)
        if not self._chance:
            self.next_at = t + beat + LONE_GIZMO * (self.card == GIZMO)

    def hear(self, touch: Touch) -> None:
        """A press is an entry in the race, a false slap, or nothing at all."""
        if self._starts.little_ones:  # verdicts are slow, so every slap gets the same answer now
            self.heard.add(touch.seat)
            self._room.cue(Sound.CONFIRM, touch.seat)
        if self.shown is not None and touch.t >= self.shown + REFLEX:
            self._slap(touch, touch.t - self.shown)
        elif not self._follows_gizmo:
            self._false_slap(touch)

    def _slap(self, touch: Touch, reaction: int) -> None:
        play, seat, t = self._play, touch.seat, touch.t
        # A panel has four buttons, so at five shared Locations each of them is a plain pad.
        aimed = touch.at is not None and not play.game.all_at_once
        at = play.seats.index(touch.at) if aimed and touch.at in play.seats else None
        little = seat in self._starts.little_ones
        entered = any(entry.seat == seat for entry in self._arbiter.decided)
        in_time = play.game.open or (self.wins and t <= self.wins[-1] + LOST_RACE)
        if not in_time or (aimed and at not in self._chance):
            only_slow = little and self.wins and not entered and not in_time
            if self.card != GIZMO and not only_slow:
                self._false_slap(touch)
        elif little and seat in self._freezes:
            left = self._starts.after_false_slaps(seat, len(self._freezes[seat]), reaction)
            self._arbiter.enter(seat, t, at, head_start=left)
        elif seat not in frozen_seats(play, self._freezes) or reaction >= THAW:
            self._arbiter.enter(seat, t, at)
        else:
            self._announce_freeze(touch)  # as on any card: it must not tell of a match

    def _false_slap(self, touch: Touch) -> None:
        seat = touch.seat
        if options.freezes(self._room, seat):
            self._announce_freeze(touch)
        if options.freezes(self._room, seat) or seat in self._starts.little_ones:
            self._freezes[seat] = [*self._freezes.get(seat, ())[-1:], touch.t]

    def _announce_freeze(self, touch: Touch) -> None:
        """With a Little one, that waits as long as a verdict would, so that it tells no more."""
        if not self._starts.little_ones:
            self._show_freeze(touch.seat)
        elif touch.seat not in self._freezes:
            self._pending_freezes[touch.seat] = touch.t + max(self._starts.by_seat.values())

    def _show_freeze(self, seat: int) -> None:
        self._pending_freezes.pop(seat, None)
        self._room.cue(views.FREEZE, seat)

    def _later_freezes(self) -> Freezes:
        """Those that outlast this chance, since their false slaps were made in it."""
        since = (self.shown or 0) + REFLEX
        later = {seat: [t for t in slaps if t >= since] for seat, slaps in self._freezes.items()}
        return {seat: slaps for seat, slaps in later.items() if slaps}

    # The clock

    @property
    def is_deciding(self) -> bool:
        return self._arbiter.due is not None

    def timers(self) -> Iterator[Timer]:
        for seat, due in self._pending_freezes.items():
            yield due, partial(self._show_freeze, seat)
        yield self._arbiter.due, self._verdict
        if self.is_deciding or self.shown is None:
            return
        is_open, wins = self._play.game.open, self.wins
        if wins and is_open:
            yield wins[0] + LEFTOVERS, self._close
        elif wins and not self._summed_up:
            yield wins[-1] + LOST_RACE, self._sum_up
        elif is_open:
            reason = Text("Nobody slapped for a while.")
            yield self.shown + ABANDONED, partial(self._play.pause, reason)
        elif self.card == GIZMO and not self.burnt:
            yield self.shown + LONE_GIZMO, self._close
        if is_open and not self.glowing:
            yield self.shown + GLOW, self._glow
        if (wins or self.glowing) and not self._thawed:  # sooner would tell a match
            yield self.shown + THAW, partial(setattr, self, "_thawed", True)

    def settle(self) -> None:
        """Before play is interrupted, so that no slap that has been made is lost."""
        while self.is_deciding:
            self._verdict()
        if self.wins and not self._summed_up:
            self._close()
            self._sum_up()

    def _glow(self) -> None:
        self.glowing = True
        self._room.cue(views.GLOW)

    def _verdict(self) -> None:
        assert self.shown is not None
        play, entry = self._play, self._arbiter.verdict()
        player = play.player_at(entry.seat)
        if (pile := play.game.prize(player, entry.at)) is not None:
            entry.won = True
            self._capture(pile, entry.seat, play.game.piles[pile])
            self._room.cue(Sound.TAKE, entry.seat)
            if self.card == SUNRISE:
                self._room.cue(views.SUNRISE, entry.seat)
            play.act(SlapPile(player, pile, (entry.t - self.shown) // 1000))
            if not play.game.open:
                self._close()
        if self.wins:
            self.race = self._arbiter.report(self.shown, self.wins[0])

    def _close(self) -> None:
        if self._play.game.open:
            self._play.act(Pass())
        if self.card == GIZMO and not self.burnt:
            self._capture(self.onto, None, self.pile)
            self._room.cue(views.BURN)

    def _capture(self, pile: int, taker: int | None, cards: tuple[str, ...]) -> None:
        spot = pile if self._play.game.all_at_once else self._play.seats[pile]
        self.captures.append(views.Capture(spot, taker, cards[-1], len(cards), self._room.now))

    def _sum_up(self) -> None:
        """No slap can join this race any more, and every earlier freeze has been served."""
        assert self.race
        play, slaps, served = self._play, self.race.slaps, self._serving
        self._summed_up = True
        self.next_at = self._room.now + (PHOTO_FINISH if self.race.photo_finish else AFTERMATH)
        if self.race.photo_finish:
            self._room.cue(Sound.PHOTO_FINISH, *(slap.seat for slap in slaps[:2]))
        yet_to_slap = self._starts.little_ones - {slap.seat for slap in slaps}
        later = self._later_freezes()
        for seat in self._freezes.keys() - yet_to_slap:
            del self._freezes[seat]
            if seat in later:
                self._freezes[seat] = later[seat]
        # Waiting for the thaw, for the glow or for a known card measures no reaction.
        timed = (slap for slap in slaps if slap.seat not in served and slap.after < GLOW)
        reactions = [] if self._foreseen else [[slap.seat, slap.after // MS] for slap in timed]
        line = max(n for n, move in enumerate(play.moves, 1) if isinstance(move, FlipCard))
        play.note(
            races={**play.notes.races, line: reactions},
            served={**play.notes.served, line: served} if served else play.notes.served,
            frozen=sorted(self._freezes),
        )
