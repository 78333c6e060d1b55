"""Which seats' lamps are lit at each moment. Pure.

The lamps never look at the cards, only at ``View.lit`` and the cues, so they cannot give a match
away.
"""

from collections import defaultdict, deque

from partytable.signals.events import MS, SECOND
from partytable.table.views.cues import Cue, Sound
from partytable.table.views.view import View

BEAT = 260 * MS
WINNER = 1 * SECOND
FLASHES = 2
"""A lamp comes on at most this often in a second, and once more for a win: three in all."""

# A letter for each beat:   s the cue's seats, alone   + the cue's seats and the view's
#   a all seats   o, e the odd or even ones   > a light going round   . dark   = the view's own
PATTERNS: dict[Sound, str] = {
    Sound.JOIN: "s+",
    Sound.MOVE: "=",
    Sound.CONFIRM: "+",
    Sound.REFUSE: ".",
    Sound.WARNING: "a.",
    Sound.PAUSE: "aa",
    Sound.COUNT: "a.",
    Sound.START: "aa",
    Sound.TAKE: "....",  # the winner's lamp overrides any pattern
    Sound.PHOTO_FINISH: "....",
    Sound.TURN: "ss",
    Sound.SPIN: ">>>>>>",
    Sound.LAND: "a",
    Sound.CARD: "+",
    Sound.REVEAL: "a",
    Sound.RIGHT: "s.s",
    Sound.WRONG: "..",
    Sound.SCAN: "a",
    Sound.UNDO: ".",
    Sound.AWARD: "s.s.ss",
    Sound.VICTORY: ">>>>oeoes.s.ssss",
}


def _pattern(cue: Cue) -> str:
    return PATTERNS[cue.sound] if isinstance(cue.sound, Sound) else cue.sound.lamps


class LampShow:
    def __init__(self) -> None:
        self._cue: Cue | None = None
        self._winners: dict[int, int] = {}  # until when each is lit
        self._lit: frozenset[int] = frozenset()
        self._suppressed: set[int] = set()
        self._flashes: defaultdict[int, deque[int]] = defaultdict(lambda: deque(maxlen=FLASHES))

    def cue(self, cue: Cue) -> None:
        self._cue = cue
        if cue.sound is Sound.TAKE:
            self._winners |= dict.fromkeys(cue.seats, cue.t + WINNER)

    def lit(self, view: View, now: int) -> frozenset[int]:
        self._winners = {seat: until for seat, until in self._winners.items() if now < until}
        wanted = self._frame(view, now).union(self._winners)
        rising = wanted - self._lit
        self._suppressed = {
            s for s in rising if s not in self._winners and now < self._next_flash_at(s)
        }
        for seat in rising - self._suppressed:
            self._flashes[seat].append(now)
        self._lit = wanted - self._suppressed
        return self._lit

    def deadline(self, now: int) -> int | None:
        """When ``lit`` may next differ, with no new cue or view."""
        times = [*self._winners.values(), *map(self._next_flash_at, self._suppressed)]
        if self._cue and (beat := self._beat(self._cue, now)) is not None:
            times.append(self._cue.t + (beat + 1) * BEAT)
        return min((t for t in times if t > now), default=None)

    def _next_flash_at(self, seat: int) -> int:
        flashes = self._flashes[seat]
        return flashes[0] + SECOND if len(flashes) == FLASHES else 0

    def _beat(self, cue: Cue, now: int) -> int | None:
        beat = max(0, now - cue.t) // BEAT
        return beat if beat < len(_pattern(cue)) else None

    def _frame(self, view: View, now: int) -> frozenset[int]:
        cue = self._cue
        if cue is None or view.reduced_motion or (beat := self._beat(cue, now)) is None:
            return view.lit
        seats = [seat.number for seat in view.seats]
        frames = {
            "s": cue.seats or view.lit,
            "+": [*cue.seats, *view.lit],
            "a": seats,
            "o": seats[0::2],
            "e": seats[1::2],
            ">": seats[beat % min(4, len(seats) or 1) :: 4],
            ".": [],
            "=": view.lit,
        }
        return frozenset(frames[_pattern(cue)[beat]])
