"""Quick Draw at the pads."""

from partytable.rules.quickdraw import QuickDraw

from partytable.signals.events import SECOND
from partytable.table.messages import Touch
from partytable.table.play import Offer, Outcome, Play
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Page, Standing
from partytable.table.views.view import Screen


class QuickDrawPlay(Play[QuickDraw]):
    def carry_on(self) -> None:
        self._signal_at: int | None = self.room.now + self.room.rng.randint(SECOND, 4 * SECOND)
        self._too_early: set[int] = set()

    def resumed(self) -> None:
        self.carry_on()

    @property
    def deadline(self) -> int | None:
        return self._signal_at

    def tick(self) -> None:
        self._signal_at = None
        self.room.cue(Sound.START)
        if self._too_early >= set(self.present):
            self.carry_on()

    def touch(self, touch: Touch) -> None:
        # Presses arrive in the order of their stamps, so the first one here was the first.
        if not touch.down or touch.seat not in self.present or touch.seat in self._too_early:
            return
        if self._signal_at is not None:
            self._too_early.add(touch.seat)
            self.room.cue(Sound.FREEZE, touch.seat)
        else:
            self.room.cue(Sound.TAKE, touch.seat)
            self.act({"do": "score", "seat": self.seats.index(touch.seat)})
            self.restart()

    def screen(self) -> Screen:
        score = " · ".join(f"{self.room.name(seat)} {n}" for seat, n in self._points().items())
        return Page("Now!" if self._signal_at is None else "Wait…", (score,), "quickdraw")

    def outcome(self) -> Outcome:
        points = self._points()
        order = sorted(points, key=lambda seat: -points[seat])
        standings = (Standing(s, points[s], points[s] == points[order[0]]) for s in order)
        return Outcome(tuple(standings), {seat: (n,) for seat, n in points.items()}, "points")

    def _points(self) -> dict[int, int]:
        return {seat: self.game.points[self.seats.index(seat)] for seat in self.present}


GAME = Offer(
    key="quickdraw",
    title="Quick Draw",
    blurb="Wait for it… then slap.",
    most=8,
    deal=lambda room, seats: {},
    play=QuickDrawPlay,
)
