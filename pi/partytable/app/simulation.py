"""A whole table on a virtual clock, played through bouncing pad and tilt edges."""

import heapq
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from random import Random

from partytable import plugins
from partytable.app.session import Session, soonest
from partytable.devices.bounce import press_edges, rest_edges, spin_edges
from partytable.signals.events import FACE_PATTERNS, MS, SECOND, Edge, Face
from partytable.table.bots import SKILLS, TAP, Bots
from partytable.table.chooser import NEXT_PAGE
from partytable.table.engine import Engine
from partytable.table.game import Catalogue
from partytable.table.layout import Hardware
from partytable.table.messages import Input, Output, Shown
from partytable.table.saved.parsing import stored
from partytable.table.saved.people import ANIMALS, Person, StoredPeople
from partytable.table.saved.snapshot import GameWritten, Json, Snapshot
from partytable.table.scene import Timer
from partytable.table.table import Table
from partytable.table.views.evening import Ready, Results
from partytable.table.views.view import HOLD, SEAT_NAMES, Strength, View

FRAME = 16 * MS
STEP = 4 * MS
"""The table is run no more often than this. Stamps decide, so only the speed depends on it."""
LONGEST_GAME = 3 * 3600 * SECOND


def with_regulars(snapshot: Snapshot, games: Catalogue) -> Snapshot:
    """A table that knows nobody gets eight guests who know the games, and go by their colours."""
    everything = tuple(f"{key}/*" for key in sorted(games))
    regulars = {
        str(name): Person(picture, str(name), knows=everything, last_seat=seat)
        for seat, (name, picture) in enumerate(zip(SEAT_NAMES, ANIMALS, strict=False))
    }
    return replace(
        snapshot, documents={"people": stored(StoredPeople(people=regulars)), **snapshot.documents}
    )


class Simulation:
    """``guests`` are bots whom the table takes for people: they press real pads."""

    def __init__(
        self,
        seed: int,
        snapshot: Snapshot | None = None,
        hardware: Hardware | None = None,
        games: Catalogue | None = None,
        recovers: bool = False,
        start: int = SECOND,
    ) -> None:
        self.rng = Random(seed)
        self.now = start
        snapshot = snapshot or Snapshot(packs=plugins.shipped_packs())
        self.hardware, games = hardware or Hardware(), games or plugins.installed()
        self.table = Table(
            with_regulars(snapshot, games), self.hardware, games, self._fork(), self.now
        )
        self.guests = Bots(games.bots, self._fork())
        self.record: list[Json] = []
        """Of the latest game."""
        self.watchers: list[Callable[[View], None]] = []
        self.alarm: Timer = None, lambda: None
        """For something beside the table that needs the virtual clock."""
        self._session = Session(Engine(self.table), self._fork(), recovers)
        self._future: list[tuple[int, int, Edge | Input]] = []
        self._order = count()
        self._face: Face | None = None
        self._spun_in = -1

    def _fork(self) -> Random:
        return Random(self.rng.getrandbits(64))

    @property
    def view(self) -> View:
        return self._session.view

    def schedule(self, events: Iterable[Edge | Input], late: int = 0) -> None:
        for event in events:
            heapq.heappush(self._future, (event.t + late, next(self._order), event))

    def wait(self, duration: int, until: Callable[[], object] = lambda: False) -> None:
        end = self.now + duration
        while self.now < end and not until():
            arrival = self._future[0][0] if self._future else None
            deadlines = self._session.deadline, self.guests.deadline, self.alarm[0]
            due = soonest((end, arrival, *deadlines))
            self.now = min(end, max(self.now + STEP, due or end))
            self._step()

    def press(self, pad: int, duration: int = TAP, after: int = 0) -> None:
        self.schedule(press_edges(self.rng, pad, self.now + after, duration))

    def tap(self, seat: int, duration: int = TAP) -> None:
        self.press(seat * self.hardware.buttons_per_seat + 1, duration)
        self.wait(duration + TAP)

    def hold(self, seat: int) -> None:
        self.tap(seat, HOLD + TAP)

    def seat_bots(self, players: int, skill: Strength = "sharp") -> None:
        """They bring a dreidel, and the first of them opens the main menu."""
        self.plug_in_dreidel()
        for seat in range(players):
            self.tap(seat)
            self.guests.add(seat, SKILLS[skill])
        self.hold(0)

    def choose(self, *keys: str) -> None:
        """Tap to each option in turn and hold, on the pad whose lamp is lit."""
        for key in keys:
            self._turn_to(key)
            menu = self.view.menu
            assert menu, f"no menu to choose {key} from"
            seat = min(self.view.lit) if menu.seat is None else menu.seat
            page = [option.key for option in menu.options]
            for _ in range((page.index(key) - menu.cursor) % len(menu.options)):
                self.tap(seat)
            self.tap(seat, TAP if menu.gesture == "slap" else HOLD + TAP)
            self.get_ready()

    def _turn_to(self, key: str) -> None:
        seen: list[list[str]] = []
        while self.view.menu:
            page = [option.key for option in self.view.menu.options]
            if key in page or NEXT_PAGE not in page or page in seen:
                return
            seen.append(page)
            self.choose(NEXT_PAGE)

    def get_ready(self) -> None:
        """Everyone whom a ready check is waiting for slaps."""
        if isinstance(self.view.screen, Ready):
            for place, seat in enumerate(sorted(self.view.lit)):
                self.slap_to_be_ready(seat, after=place * TAP)
            self.wait(3 * SECOND, lambda: not isinstance(self.view.screen, Ready))

    def slap_to_be_ready(self, seat: int, after: int) -> None:
        pad = self.table.layout.seats.index(seat) * self.hardware.buttons_per_seat + 1
        self.schedule(press_edges(Random(seat), pad, self.now + after, TAP))

    def plug_in_dreidel(self) -> None:
        self._face = "nun"
        self.schedule(rest_edges(self.now, self._face))

    def spin(self, face: Face) -> None:
        assert self._face, "no dreidel is plugged in"
        self.schedule(spin_edges(self.rng, self.now + FRAME, self._face, face))
        self._face = face

    def play_to_results(self, within: int = LONGEST_GAME) -> None:
        def over() -> bool:
            screen = self.view.screen
            return isinstance(screen, Results) and screen.final and self.view.menu is not None

        self.guests.see(self.view, self.now)
        end = self.now + within
        while self.now < end and not over():
            self.wait(end - self.now, lambda: over() or self.view.paused)
            if self.view.paused:  # a quiz that nobody has had an answer for
                self.choose("resume")
        if not over():
            hours, moves = within / (3600 * SECOND), len(self.record) - 1
            raise TimeoutError(
                f"the game did not end in {hours:.2g} hours of play, with {moves} moves; "
                "--frames or --script shows where it stalls"
            )

    def heard(self, output: Output) -> None:
        if isinstance(output, GameWritten):
            self.record[output.keep :] = output.lines

    def _step(self) -> None:
        before, (due, ring) = self.view, self.alarm
        if due is not None and due <= self.now:
            ring()
        for push in self.guests.act(self.now):
            if not self._spins_the_dreidel(push.seat):
                self.press(push.seat + 1, push.duration, after=push.t - self.now)
        while self._future and self._future[0][0] <= self.now:
            event = heapq.heappop(self._future)[2]
            self._session.put(event)
            if isinstance(event, Shown) and event.stamp == before.stamp:
                self.guests.shown(event.t)
        for output in self._session.run(self.now):
            self.heard(output)
        if self.view is not before:
            if self.view.stamp != before.stamp:
                self.schedule([Shown(self.now + FRAME, self.view.stamp)])
            self.guests.see(self.view, self.now)
            for watcher in self.watchers:
                watcher(self.view)

    def _spins_the_dreidel(self, seat: int) -> bool:
        view = self.view
        if not self.guests.by_seat[seat].at_the_dreidel(view):
            return False
        if self._spun_in != view.state:
            self._spun_in = view.state
            self.spin(self.rng.choice(list(FACE_PATTERNS)))
        return True
