"""What a press amounts to: an entry in the race, a false slap, or nothing at all."""

from collections.abc import Collection, Iterable

from partytable.api import LOST_RACE, MS, Play, Sound, Touch
from partytable.games.gremlins import effects, options
from partytable.games.gremlins.flip import Flip
from partytable.rules.gremlins.cards import GIZMO
from partytable.rules.gremlins.dealt import Gremlins

REFLEX = 100 * MS
"""No press this soon after a card appears is a reaction to it: it belongs to the card before."""
THAW = 1500 * MS
"""A frozen seat's slaps count from this long after the card appears."""


class Freezes:
    """Who is frozen for the next chance, and by which slaps.

    The book has no price for a false slap, but on buttons, mashing would win.
    """

    def __init__(self, frozen: Iterable[int] = ()) -> None:
        self._slaps: dict[int, list[int]] = {seat: [-1] for seat in frozen}

    def __contains__(self, seat: int) -> bool:
        return seat in self._slaps

    def false_slaps(self, seat: int) -> int:
        """None, one, or two for any more."""
        return len(self._slaps.get(seat, ()))

    def seats(self) -> list[int]:
        return sorted(self._slaps)

    def after(self, shown: int) -> set[int]:
        """Who stays frozen once the chance that appeared at ``shown`` is over."""
        return {seat for seat, slaps in self._slaps.items() if slaps[-1] >= shown + REFLEX}

    def freeze(self, seat: int, t: int) -> None:
        # The last two are enough to tell whether one slap is the only reason.
        self._slaps[seat] = [*self._slaps.get(seat, ())[-1:], t]

    def forgive(self, seat: int, t: int) -> None:
        """That press was half of the pause gesture."""
        if self._slaps.get(seat) == [t]:
            del self._slaps[seat]

    def served(self, shown: int, still_due: Collection[int] = ()) -> None:
        """The chance that appeared at ``shown`` is over, and with it every earlier freeze."""
        for seat in self._slaps.keys() - still_due:
            self._slaps[seat] = [t for t in self._slaps[seat] if t >= shown + REFLEX]
            if not self._slaps[seat]:
                del self._slaps[seat]


class Judge:
    def __init__(self, play: Play[Gremlins], freezes: Freezes) -> None:
        self._play, self._room, self._freezes = play, play.room, freezes

    def hear(self, flip: Flip, touch: Touch) -> None:
        seat, t = touch.seat, touch.t
        if flip.starts.little_ones:  # verdicts are slow, so every slap gets the same answer now
            flip.heard.add(seat)
            self._room.cue(Sound.CONFIRM, seat)
        if flip.shown is not None and t >= flip.shown + REFLEX:
            self._slap(flip, flip.shown, touch)
        elif not flip.follows_gizmo:
            self._false_slap(flip, seat, t)

    def _slap(self, flip: Flip, shown: int, touch: Touch) -> None:
        seat, t = touch.seat, touch.t
        # A panel has four buttons, so at five shared Locations each of them is a plain pad.
        aimed = touch.at is not None and not self._play.game.all_at_once
        at = self._play.seats.index(touch.at) if aimed and touch.at in self._play.seats else None
        little = seat in flip.starts.little_ones
        entered = any(entry.seat == seat for entry in flip.arbiter.decided)
        in_time = self._play.game.open or (flip.wins and t <= flip.wins[-1] + LOST_RACE)
        if not in_time or (aimed and at not in flip.chance):
            only_slow = little and flip.wins and not entered and not in_time
            if flip.card != GIZMO and not only_slow:
                self._false_slap(flip, seat, t)
        elif little and seat in self._freezes:
            left = flip.starts.after_false_slaps(seat, self._freezes.false_slaps(seat), t - shown)
            flip.arbiter.enter(seat, t, at, head_start=left)
        elif seat not in self.frozen() or t >= shown + THAW:
            flip.arbiter.enter(seat, t, at)
        else:
            self._announce_freeze(flip, seat, t)  # as on any card: it must not tell of a match

    def frozen(self) -> set[int]:
        seats = (seat for seat in self._play.present if seat in self._freezes)
        return {seat for seat in seats if options.freezes(self._room, seat)}

    def _false_slap(self, flip: Flip, seat: int, t: int) -> None:
        if options.freezes(self._room, seat):
            self._announce_freeze(flip, seat, t)
        if options.freezes(self._room, seat) or seat in flip.starts.little_ones:
            self._freezes.freeze(seat, t)

    def _announce_freeze(self, flip: Flip, seat: int, t: int) -> None:
        """With a Little one, that waits as long as a verdict would, so that it tells no more."""
        if not flip.starts.little_ones:
            self._room.cue(effects.FREEZE, seat)
        elif seat not in self._freezes:
            flip.pending_freezes[seat] = t + flip.starts.longest

    def show_freeze(self, flip: Flip, seat: int) -> None:
        del flip.pending_freezes[seat]
        self._room.cue(effects.FREEZE, seat)
