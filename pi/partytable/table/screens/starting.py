"""From "Start" to the first card: lessons for newcomers, the ready check, and the deal."""

from collections.abc import Callable
from functools import partial
from typing import Any

from partytable.rules.record import FORMAT
from partytable.signals.events import MS
from partytable.table.game import Game
from partytable.table.messages import Touch
from partytable.table.play import Exits, Play, guests
from partytable.table.room import Room
from partytable.table.saved.parsing import stored
from partytable.table.saved.people import StoredPeople
from partytable.table.saved.snapshot import GameWritten, SavedGame
from partytable.table.scene import HoldScene, Scene
from partytable.table.screens.lessons import Lessons, unlearnt
from partytable.table.screens.pause import pause
from partytable.table.screens.results import ResultsScene
from partytable.table.script import Callback, Scripted
from partytable.table.series import Series
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Group, Ready
from partytable.table.views.view import Option, Screen
from partytable.text import Text

Done = Callable[..., None]
"""Ends a step. The ready check gives it the seat of a guest who has just joined."""
ALL_SET = 500 * MS


def start(room: Room, spec: Game, series: Series | None = None) -> None:
    """The next game of a series or, without one, the first for everyone who has a seat."""
    if series is None:
        best_of = room.setting(spec.best_of) if spec.best_of else 1
        series = Series.among(list(room.seats), spec.seats_in_a_game(room), best_of, room.rng)
    Scripted(room).run(_lead_in(room, spec, series))


async def _lead_in(room: Room, spec: Game, series: Series) -> None:
    """Guests may come or go at any step, so the series is drawn again after each."""
    menu, drawn_at = room.scenes.top, room.seating.arrivals

    def redraw(series: Series) -> Series | None:
        nonlocal drawn_at
        stayed, drawn_at = room.seating.stayed_since(drawn_at), room.seating.arrivals
        most = spec.seats_in_a_game(room)
        return series.keeping(stayed).next_among(room.seats, spec.fewest, most)

    async def step(scene: Callable[[Done], Scene]) -> int | None:
        """Each takes the place of the one before, so that Esc leads back to the menu."""
        room.scenes.back_to(menu)
        return await Callback(lambda done: room.scenes.push(scene(lambda seat=None: done(seat))))

    taught: set[int] = set()
    ready: tuple[int, ...] = ()
    joined: int | None = None  # a guest at the ready check may yet pick a person, so lessons wait
    while drawn := redraw(series):
        series = drawn
        # In heats, those who wait learn along with those who play.
        learners = set(room.seats if series.heat else series.players) - taught
        untaught = unlearnt(room, spec, learners)
        alone = not series.heat and sum(not room.is_bot(seat) for seat in room.seats) <= 1
        if joined is None and untaught:
            await step(partial(Lessons, room, spec, lessons=untaught))
            taught, ready = taught | room.seats.keys(), ()
            if spec.practice:
                await step(partial(spec.practice, room))
        elif joined is None and (alone or ready == series.players):
            _deal(room, spec, series)
            return
        else:
            joined = await step(partial(ReadyCheck, room, spec, series, joined))
            ready = series.players
    room.scenes.back_to(menu)  # too few are left


class ReadyCheck(HoldScene):
    """Any hold starts without those who are missing, so that a dead pad stops nobody.

    It ends with None, or with the seat that a guest has just taken. That slap also counts as
    ready, so that more taps can pick a person.
    """

    joinable = True
    hold = Option("go", Text("Or hold to start now"), button=Text("Start now"))

    def __init__(
        self, room: Room, spec: Game, series: Series, joined: int | None, done: Done
    ) -> None:
        super().__init__(room)
        self._spec, self._series, self._done = spec, series, done
        self._ready = set() if joined is None else {joined}
        self._ready |= {seat for seat in series.players if room.is_bot(seat)}

    def screen(self) -> Screen:
        series, most = self._series, self._spec.seats_in_a_game(self.room)
        title = series.stage or self._spec.title
        ready = frozenset(self._ready)
        return Ready(self._spec.key, title, series.players, ready, _bracket(series, most))

    def lit(self) -> frozenset[int]:
        return frozenset(self._series.players) - self._ready

    def touch(self, touch: Touch) -> None:
        super().touch(touch)
        if touch.down and touch.seat in self.lit():
            self._ready.add(touch.seat)
            self.room.cue(Sound.JOIN, touch.seat)
            if not any(map(self.room.pads.working, self.lit())):
                self.until = touch.t + ALL_SET

    def joined(self, touch: Touch) -> None:
        self._done(touch.seat)

    def enter(self) -> None:
        self._done(None)


def _bracket(series: Series, most: int) -> tuple[Group, ...]:
    if not series.heat:
        return ()
    later = enumerate(series.later_heats(most), series.heat + 1)
    heats = (Group(Text("Heat {number}", number=n), seats) for n, seats in later)
    return (*heats, Group(Text("Through so far"), series.through))


def _deal(room: Room, spec: Game, series: Series) -> None:
    seats, starter = series.players, room.seating.starter
    newcomers = frozenset(seat for seat in seats if unlearnt(room, spec, [seat]))
    room.seating.remember_game(
        spec.taught_by(spec.lessons_now(room)), room.seats if series.heat else seats
    )
    room.saved.change(StoredPeople, last_game=spec.key)
    first = seats.index(starter) if starter in seats else room.rng.randrange(len(seats))
    header = {
        "format": FORMAT,
        "game": spec.key,
        "players": [str(room.name(seat)) for seat in seats],
        "first": (first + series.played) % len(seats),
        **stored(spec.deal(room, seats)),
    }
    notes = {"series": series.document(), "guests": guests(room)}
    saved = SavedGame(room.games.new_id(room.rng.getrandbits(48)), (header,), notes)
    play = load(room, spec, saved)
    play.newcomers = newcomers
    room.leaderboards.game_begins(room.now)
    room.games.write(GameWritten(saved.id, 0, saved.lines, saved.notes))
    begin(play)


def load(room: Room, spec: Game, saved: SavedGame) -> Play[Any]:
    exits = Exits(pause, lambda play: room.scenes.only(ResultsScene(play, start)))
    return spec.play.kind_for(saved.lines[0])(room, spec, saved, exits)


def begin(play: Play[Any]) -> None:
    play.room.seating.picking.clear()  # from here on, a tap is a slap
    play.room.scenes.only(play)
    play.restart()
