"""The duel at the pads."""

from dataclasses import dataclass

from partytable.api import (
    MS,
    SECOND,
    Feat,
    GameSound,
    Outcome,
    Play,
    RecordBoard,
    Screen,
    Setting,
    Sound,
    Standing,
    Text,
    Touch,
    milliseconds,
)
from quickdraw.rules import QuickDraw, Score

BELL = GameSound("quickdraw/bell", lamps="aa")
PACE = Setting("pace", Text("Longest wait"), 4, {4: Text("Short"), 8: Text("Long")})
QUICKEST = RecordBoard("quickdraw-quickest", Text("Quickest draws"), milliseconds)


@dataclass(frozen=True)
class Duel(Screen):
    headline: str
    star: bool
    points: tuple[tuple[int, int], ...]
    """Each seat, with its points."""


class QuickDrawPlay(Play[QuickDraw]):
    def carry_on(self) -> None:
        wait = self.room.rng.randint(SECOND, self.room.setting(PACE) * SECOND)
        self._star_due: int | None = self.room.now + wait
        self._star_shown: int | None = None
        self._too_soon: set[int] = set()

    def resumed(self) -> None:
        self.carry_on()

    @property
    def deadline(self) -> int | None:
        return self._star_due

    def tick(self) -> None:
        if self._too_soon == set(self.present):
            self.carry_on()
        else:
            self._star_due = None
            self.room.cue(BELL)
            self.room.time_next_view()

    def shown(self, t: int) -> None:
        if self._star_due is None:
            self._star_shown = t

    def touch(self, touch: Touch) -> None:
        # Presses arrive in the order of their stamps, so the first one here was the first.
        if not touch.down or touch.seat not in self.present or touch.seat in self._too_soon:
            return
        if self._star_shown is not None:
            self.room.cue(Sound.TAKE, touch.seat)
            self.act(Score(self.seats.index(touch.seat), max(0, touch.t - self._star_shown) // MS))
            self.restart()
        elif self._star_due is not None:
            self._too_soon.add(touch.seat)
            self.room.cue(Sound.REFUSE, touch.seat)

    def screen(self) -> Screen:
        star = self._star_due is None
        return Duel(Text("Now!") if star else Text("Wait…"), star, tuple(self._points().items()))

    def outcome(self) -> Outcome:
        points = self._points()
        order = sorted(points, key=lambda seat: -points[seat])
        scores = [move for move in self.moves if isinstance(move, Score)]
        return Outcome(
            tuple(Standing(seat, points[seat], points[seat] == points[order[0]]) for seat in order),
            {seat: (count,) for seat, count in points.items()},
            "points",
            feats=tuple(
                Feat(QUICKEST.key, self.seats[score.seat], score.ms, lower_is_better=True)
                for score in scores
            ),
        )

    def _points(self) -> dict[int, int]:
        return {seat: self.game.points[self.seats.index(seat)] for seat in self.present}
