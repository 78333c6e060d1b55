"""What a press amounts to: an entry in the race, a false slap, or nothing at all."""

from partytable.api import LOST_RACE, Play, Sound, Touch
from partytable.games.gremlins import effects, options
from partytable.games.gremlins.flip import Flip
from partytable.games.gremlins.ice import REFLEX, THAW, Ice
from partytable.rules.gremlins.cards import GIZMO
from partytable.rules.gremlins.dealt import Gremlins


class Judge:
    def __init__(self, play: Play[Gremlins], ice: Ice) -> None:
        self._play, self._room, self._ice = play, play.room, ice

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
        elif little and seat in self._ice:
            left = flip.starts.after_false_slaps(seat, self._ice.false_slaps(seat), t - shown)
            flip.arbiter.enter(seat, t, at, head_start=left)
        elif seat not in self.frozen() or t >= shown + THAW:
            flip.arbiter.enter(seat, t, at)
        else:
            self._announce_freeze(flip, seat, t)  # as on any card: it must not tell of a match

    def frozen(self) -> set[int]:
        return {seat for seat in self._play.present if seat in self._ice and self._freezes(seat)}

    def _freezes(self, seat: int) -> bool:
        return options.freezes(self._room, seat)

    def _false_slap(self, flip: Flip, seat: int, t: int) -> None:
        if self._freezes(seat):
            self._announce_freeze(flip, seat, t)
        if self._freezes(seat) or seat in flip.starts.little_ones:
            self._ice.freeze(seat, t)

    def _announce_freeze(self, flip: Flip, seat: int, t: int) -> None:
        """With a Little one, that waits as long as a verdict would, so that it tells no more."""
        if not flip.starts.little_ones:
            self._room.cue(effects.FREEZE, seat)
        elif seat not in self._ice:
            flip.pending_freezes[seat] = t + flip.starts.longest

    def show_freeze(self, flip: Flip, seat: int) -> None:
        del flip.pending_freezes[seat]
        self._room.cue(effects.FREEZE, seat)
