"""From "Start" to the first card: lessons for newcomers, the ready check, and the deal."""

from functools import partial
from typing import Any

from partytable.rules.record import FORMAT
from partytable.table.game import Game
from partytable.table.play import Exits, Play, guests
from partytable.table.room import Room
from partytable.table.saved.parsing import stored
from partytable.table.saved.snapshot import GameWritten, SavedGame
from partytable.table.scene import Scene
from partytable.table.screens.lessons import Lessons, is_new_to
from partytable.table.screens.pause import pause
from partytable.table.screens.ready import ReadyCheck
from partytable.table.screens.results import ResultsScene
from partytable.table.series import Series


def start(room: Room, spec: Game, series: Series | None = None) -> None:
    """The next game of a series or, without one, the first for everyone who has a seat."""
    if series is None:
        best_of = room.setting(spec.best_of) if spec.best_of else 1
        series = Series.among(list(room.seats), spec.seats_in_a_game(room), best_of, room.rng)
    _Start(room, spec, series).go_on()


class _Start:
    """Each step takes the place of the one before, so that Esc leads back to the menu.

    Guests may come or go at any step, so each looks afresh at who is there.
    """

    def __init__(self, room: Room, spec: Game, series: Series) -> None:
        self._room, self._spec, self._series = room, spec, series
        self._menu: Scene = room.scenes.top
        self._taught: set[int] = set()
        self._drawn_at = room.seating.arrivals

    def go_on(self, ready: bool = False) -> None:
        room, spec, drawn = self._room, self._spec, self._series
        if not self._redraw():
            return
        series = self._series
        # In heats, those who wait learn along with those who play.
        learners = set(room.seats if series.heat else series.players) - self._taught
        alone = not series.heat and sum(not room.is_bot(seat) for seat in room.seats) <= 1
        if spec.lessons_now(room) and any(is_new_to(room, seat, spec) for seat in learners):
            self._show(Lessons(room, spec, self._practise))
        elif alone or (ready and series.players == drawn.players):
            _deal(room, spec, series)
        else:
            self._check_readiness()

    def _practise(self) -> None:
        self._taught.update(self._room.seats)
        if practice := self._spec.practice:
            self._show(practice(self._room, self.go_on))
        else:
            self.go_on()

    def _check_readiness(self) -> None:
        """Whoever joins here may yet tap to be somebody else, so their lessons wait for its end."""
        if self._redraw():
            done, again = partial(self.go_on, ready=True), self._check_readiness
            self._show(ReadyCheck(self._room, self._spec, self._series, done, again))

    def _redraw(self) -> bool:
        """False, and back to the menu, if too few are left."""
        room, spec = self._room, self._spec
        stayed, self._drawn_at = room.seating.stayed_since(self._drawn_at), room.seating.arrivals
        series = self._series.keeping(stayed).next_among(
            room.seats, spec.fewest, spec.seats_in_a_game(room)
        )
        if series is None:
            room.scenes.back_to(self._menu)
        self._series = series or self._series
        return series is not None

    def _show(self, step: Scene) -> None:
        self._room.scenes.back_to(self._menu)
        self._room.scenes.push(step)


def _deal(room: Room, spec: Game, series: Series) -> None:
    seats, starter = series.players, room.seating.starter
    room.seating.remember_game(spec.key, room.seats if series.heat else seats)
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
    room.leaderboards.game_begins(room.now)
    room.games.write(GameWritten(saved.id, 0, saved.lines, saved.notes))
    take_up(play)


def load(room: Room, spec: Game, saved: SavedGame) -> Play[Any]:
    exits = Exits(pause, lambda play: room.scenes.only(ResultsScene(play, start)))
    return spec.play.kind_for(saved.lines[0])(room, spec, saved, exits)


def take_up(play: Play[Any]) -> None:
    play.room.seating.picking.clear()  # from here on, a tap is a slap
    play.room.scenes.only(play)
    play.restart()
