"""Before the first card: the draw, if there are heats, and a slap from everyone who plays."""

from partytable.signals.events import MS
from partytable.table.game import Game
from partytable.table.messages import Touch
from partytable.table.pads import Holds
from partytable.table.room import Room
from partytable.table.scene import Scene, Then
from partytable.table.series import Series
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Group, Ready
from partytable.table.views.view import Menu, Option, Screen
from partytable.text import Text

ALL_SET = 500 * MS


class ReadyCheck(Scene):
    """Any hold starts without those who are missing, so that a dead pad stops nobody."""

    joinable = True

    def __init__(self, room: Room, spec: Game, series: Series, then: Then, redraw: Then) -> None:
        super().__init__(room)
        self._spec, self._series, self._then, self._redraw = spec, series, then, redraw
        self._ready = {seat for seat in series.players if room.is_bot(seat)}
        self._holds = Holds()
        self._all_set: int | None = None

    def screen(self) -> Screen:
        series, most = self._series, self._spec.seats_in_a_game(self.room)
        title = series.stage or self._spec.title
        ready = frozenset(self._ready)
        return Ready(self._spec.key, title, series.players, ready, _bracket(series, most))

    def own_menu(self) -> Menu:
        go = Option("go", Text("Or hold to start now"))
        return Menu("", (go,), "hold", holding_since=self._holds.since)

    def lit(self) -> frozenset[int]:
        return frozenset(self._series.players) - self._ready

    def touch(self, touch: Touch) -> None:
        self._holds.touch(touch)
        if touch.down and touch.seat in self.lit():
            self._ready.add(touch.seat)
            self.room.cue(Sound.JOIN, touch.seat)
            if not any(map(self.room.pads.working, self.lit())):
                self._all_set = touch.t + ALL_SET

    def joined(self, touch: Touch) -> None:
        """The slap that takes a seat also counts as ready, so that more taps can pick a person."""
        self._redraw()
        if isinstance(check := self.room.scenes.top, ReadyCheck):
            check._ready.add(touch.seat)

    def resumed(self) -> None:
        self._holds.clear()

    @property
    def deadline(self) -> int | None:
        return self._all_set or self._holds.due

    def tick(self) -> None:
        self._then()

    def enter(self) -> None:
        self._then()


def _bracket(series: Series, most: int) -> tuple[Group, ...]:
    if not series.heat:
        return ()
    later = enumerate(series.later_heats(most), series.heat + 1)
    heats = (Group(Text("Heat {number}", number=n), seats) for n, seats in later)
    return (*heats, Group(Text("Through so far"), series.through))
