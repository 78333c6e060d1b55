"""Where guests arrive, and what the TV does while nobody has."""

from partytable.signals.events import SECOND
from partytable.table.game import Catalogue
from partytable.table.messages import Touch
from partytable.table.pads import Holds
from partytable.table.room import Room
from partytable.table.scene import Scene
from partytable.table.screens.main_menu import boards, open_main_menu
from partytable.table.screens.players import badges
from partytable.table.views import evening
from partytable.table.views.cues import Sound
from partytable.table.views.view import Menu, Option, Screen, Seat
from partytable.text import Text

IDLE = 120 * SECOND


class LobbyScene(Scene):
    """A slap joins, taps just after it pick the person, and anyone's hold goes on.

    It reads the pads itself, since here every guest taps at once. At an empty table, the hold
    with which the first guest joins seats everyone as they sat last time.
    """

    joinable = True

    def __init__(self, room: Room, games: Catalogue) -> None:
        super().__init__(room)
        self._games = games
        self._holds, self._first_press = Holds(), Holds()
        self.resumed()

    def resumed(self) -> None:
        self._holds.clear()
        self._first_press.clear()
        self._active = self.room.now

    def screen(self) -> Screen:
        room, devices = self.room, self.room.devices
        lines = (Text("Slap a pad to join"), Text("Not you? Tap your pad again"))
        if devices.hardware.keys:
            lines = (Text("Press a key to join"), Text("Not you? Tap your key again"))
        return evening.Lobby(
            lines if room.seating.picking else lines[:1],
            room.wired,
            devices.reader == "ready",
            devices.has_dreidel,
            tuple((seat, badge) for seat in room.seats for badge in badges(room, seat)),
            self._last_time() if not room.seats or self._first_press.due else (),
        )

    def _last_time(self) -> tuple[Seat, ...]:
        people, wired = self.room.saved.people, self.room.wired
        sat = {seat: people.by_id[who] for seat, who in people.last_time.items() if seat in wired}
        seats = tuple(Seat(seat, each.name, picture=each.picture) for seat, each in sat.items())
        return seats if len(seats) > 1 else ()

    def own_menu(self) -> Menu | None:
        if self._first_press.due or (not self.room.seats and self._last_time()):
            again = Option("again", Text("Same as last time? Hold"))
            return Menu("", (again,), "hold", holding_since=self._first_press.since)
        go = Option("go", Text("Everyone in? Hold to choose a game"))
        return Menu("", (go,), "hold", holding_since=self._holds.since) if self.room.seats else None

    def touch(self, touch: Touch) -> None:
        room = self.room
        self._active = room.now
        if not touch.down:
            self._first_press.touch(touch)
        if self._holds.touch(touch) and touch.seat in room.seats:
            room.cue(Sound.MOVE if touch.seat in room.seating.picking else Sound.JOIN, touch.seat)

    def go_on(self, host: int | None) -> None:
        self.room.seating.hand_menus_to(host)
        self.room.seating.picking.clear()
        self.room.cue(Sound.CONFIRM)
        open_main_menu(self.room, self._games)

    @property
    def deadline(self) -> int:
        return self._first_press.due or self._holds.due or self._active + IDLE

    def tick(self) -> None:
        if self._first_press.due:
            self._seat_as_last_time()
        elif self._holds.due:
            self.go_on(self._holds.seat)
        else:
            self.room.scenes.push(AttractScene(self.room, self._games))

    def joined(self, touch: Touch) -> None:
        self._active = self.room.now
        self._first_press.clear()
        if len(self.room.seats) == 1 and self._last_time():
            self._first_press.touch(touch)

    def enter(self) -> None:
        if not self.room.seats and self._last_time():
            self._seat_as_last_time()
        elif not self.room.seats:
            self.room.seating.join(0)
        self.go_on(None)

    def _seat_as_last_time(self) -> None:
        self.resumed()
        self.room.seating.seat_as_last_time(self.room.wired)


class AttractScene(Scene):
    joinable = True

    def __init__(self, room: Room, games: Catalogue) -> None:
        super().__init__(room)
        titles = tuple(game.title for game in games.values())
        self._screen = evening.Attract(boards(room, games), titles)

    def screen(self) -> Screen:
        return self._screen

    def lit(self) -> frozenset[int]:
        return frozenset()

    def touch(self, touch: Touch) -> None:
        if touch.down:
            self.room.scenes.pop()

    def joined(self, touch: Touch) -> None:
        self.room.scenes.pop()
        self.room.scenes.top.joined(touch)

    def enter(self) -> None:
        self.room.scenes.pop()
