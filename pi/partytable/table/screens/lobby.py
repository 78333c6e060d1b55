"""Where guests arrive, and what the TV does while nobody has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from partytable.signals.events import MS, SECOND
from partytable.table.menus import language_choice, opening
from partytable.table.messages import Request, Touch
from partytable.table.pads import Holds
from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, Scene, Timer, choice
from partytable.table.screens.main_menu import boards, open_main_menu
from partytable.table.screens.phone import PhoneCode, phone_choice
from partytable.table.screens.players import NameEntry, badges, seat_menu
from partytable.table.settings import LITTLE_ONE
from partytable.table.views import evening
from partytable.table.views.cues import Sound
from partytable.table.views.view import Menu, Option, Screen, Seat
from partytable.text import Text

IDLE = 120 * SECOND
PHONES_KEY = "F9"
"""Every letter is a pad, or starts a name."""
POINTING = 4 * SECOND
"""How long a pad's cursor stays where its taps have put it."""
DRUMMING = 8
"""Whoever taps more often than this without a rest is not looking for an entry."""
TYPING = 500 * MS
"""Letters that follow each other as quickly as this may be the start of a name."""
NO_NAME = re.compile(
    r"""^.{0,2}$                       # too short
      | [^au]{3} | [au]{3} | ^[^au]{2} # cannot be said: A and U are the only vowels among the pads
      | ^alv                           # guests who join in turn""",
    re.VERBOSE,
)
"""Tells keys that were pressed as pads from a name that is all pads' keys, such as "paul"."""


@dataclass
class _Letters:
    """The keys of pads that have just been pressed, and how the table stood before them."""

    seat: int = 0
    seats: dict[int, Seat] = field(default_factory=dict)
    text: str = ""
    until: int = 0


class LobbyScene(Scene):
    """A slap joins, taps just after it pick the person, and anyone's hold goes on.

    It reads the pads itself, since here every guest taps at once. Each pad has a cursor of its
    own, so that nobody's tap changes what another's hold does. The hold with which the first
    pad joins seats everyone as they sat last time. Phones come back by themselves.
    """

    joinable = True

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._holds, self._first_press = Holds(), Holds()
        self._taps: dict[int, tuple[int, int]] = {}
        """By seat: how often its pad has tapped, and when that is forgotten."""
        self._seat = 0
        """Whose cursor is shown."""
        self._letters = _Letters()

    def resumed(self) -> None:
        self._holds.clear()
        self._first_press.clear()
        self._taps.clear()

    def screen(self) -> Screen:
        room, devices = self.room, self.room.devices
        only_keys = devices.hardware.keys and not room.usb.seats
        call = Text("Press a key to join") if only_keys else Text("Slap a pad to join")
        lines = [call] if not room.seats.keys() >= {*room.wired} else []
        last_time = self._last_time() if self._first_press.due or self._only_phones() else ()
        if last_time and room.seats and not self._first_press.due:
            lines.append(Text("Same as last time? Hold a free pad"))
        elif devices.hardware.keys and room.seats:
            lines.append(Text("Type your name"))
        if room.seating.picking:
            lines.append(Text("Not you? Tap your pad again"))
        return evening.Lobby(
            tuple(lines),
            room.wired,
            devices.reader == "ready",
            devices.has_dreidel,
            tuple((seat, badge) for seat in room.seats for badge in badges(room, seat)),
            last_time,
            devices.phone.url,
            PHONES_KEY if devices.hardware.keys and not devices.phone.url else "",
            room.seating.returning(room.now),
        )

    def _last_time(self) -> tuple[Seat, ...]:
        """Those who are still missing, if several sat at pads."""
        room, people = self.room, self.room.saved.people
        sat = {seat: who for seat, who in people.last_time.items() if seat in room.wired}
        return tuple(
            Seat(seat, people.by_id[who].name, picture=people.by_id[who].picture)
            for seat, who in sat.items()
            if len(sat) > 1 and room.seating.seat_of(who) is None and seat not in room.phones.pads
        )

    def _only_phones(self, besides: int | None = None) -> bool:
        return self.room.seats.keys() - {besides} <= self.room.phones.pads

    def own_menu(self) -> Menu | None:
        if self._first_press.due or (not self.room.seats and self._last_time()):
            again = Option("again", Text("Same as last time? Hold"))
            return Menu("", (again,), "hold", holding_since=self._first_press.since)
        if not self.room.seats:
            return None
        seat = self._shown_seat
        options, cursor = tuple(each.option for each in self._choices(seat)), self._cursor(seat)
        ring = self._holds.since if cursor == 0 or self._holds.seat == seat else None
        return Menu("", options, seat=seat if cursor else None, cursor=cursor, holding_since=ring)

    def _choices(self, seat: int) -> tuple[Choice, ...]:
        room = self.room
        games = partial(open_main_menu, room)
        advice = Text("For a child, tap and hold on their pad.")
        own = seat_menu(room, seat).choice("seat", Text("Little one, name, language"), help=advice)
        phone = phone_choice(room)
        return (
            choice("go", Text("Choose a game"), games, help=Text("Everyone in? Hold any pad.")),
            own,
            replace(phone, option=replace(phone.option, value="")),
            language_choice(room),
        )

    @property
    def _shown_seat(self) -> int:
        return self._seat if self._seat in self.room.seats else min(self.room.seats)

    def _cursor(self, seat: int) -> int:
        taps = self._taps.get(seat, (0, 0))[0]
        return 0 if taps > DRUMMING else taps % len(self._choices(seat))

    def touch(self, touch: Touch) -> None:
        room, seat = self.room, touch.seat
        if not touch.down:
            self._first_press.touch(touch)
        if not self._holds.touch(touch) or seat not in room.seats:
            return
        if seat in room.seating.picking:
            self._seat = self._seat if self._taps else seat
            room.cue(Sound.MOVE, seat)
            return
        room.cue(Sound.JOIN, seat)
        if not room.option(seat, LITTLE_ONE):
            taps = self._taps.get(seat, (0, 0))[0] + 1
            self._taps[seat] = taps, room.now + POINTING
            if taps <= DRUMMING:
                self._seat = seat

    def point_at(self, index: int) -> None:
        if self.room.seats:
            self._taps[self._shown_seat] = index, self.room.now + POINTING

    def phone_ask(self) -> Ask | None:
        """A phone has pages of its own for seats, and the host's has the games too."""
        if not self.room.seats:
            return super().phone_ask()
        games = choice("enter", Text("Choose a game"), partial(open_main_menu, self.room))
        again = choice("again", Text("Same as last time"), self._seat_as_last_time)
        return Ask("", (games, again) if self._only_phones() and self._last_time() else (games,))

    def clicked(self, key: str) -> None:
        room = self.room
        if key == "phones" and not room.devices.phone.url:
            room.send(Request("phone-on"))
            if room.devices.phone.on:  # and yet no code, so say why
                room.scenes.push(PhoneCode(room))
        for seat in room.wired:
            if key == f"seat-{seat}" and seat in room.seats:
                seat_menu(room, seat)()
            elif key == f"seat-{seat}":
                room.seating.join(seat)
                self._seat = seat

    def typed(self, text: str, is_a_pad: bool) -> bool:
        """A capital, or a letter that is no pad, starts a name for whoever pressed last."""
        room = self.room
        if room.now > self._letters.until or not text.isalpha():
            self._letters = _Letters(self._seat, dict(room.seats))
        letters = self._letters
        if not text.isalpha():
            return False
        if text.isupper():  # so any key just before it was a guest joining
            letters = _Letters(self._seat, dict(room.seats))
        letters.text, letters.until = letters.text + text, room.now + TYPING
        if is_a_pad and not text.isupper():
            return False
        self._start_name(letters)
        return True

    def _start_name(self, letters: _Letters) -> None:
        room = self.room
        for seat, now in list(room.seats.items()):  # what the name's first letters did as pads
            if seat not in letters.seats:
                room.seating.unseat(seat)
            elif now != letters.seats[seat]:
                room.seating.bring_back(letters.seats[seat])
        if not room.seats:
            room.seating.join(0)
        room.seating.picking.clear()
        self._seat, self._letters = letters.seat, _Letters()
        room.scenes.push(NameEntry(room, self._shown_seat, letters.text))

    def _choose(self, seat: int, host: int | None) -> None:
        chosen = self._choices(seat)[self._cursor(seat)]
        self.room.seating.host = host
        self.room.seating.picking.clear()
        self.room.cue(Sound.CONFIRM)
        chosen.then()

    def timers(self) -> Iterator[Timer]:
        if self._first_press.due:
            yield self._first_press.due, self._seat_as_last_time
        elif (holder := self._holds.seat) is not None:
            yield self._holds.due, partial(self._choose, holder, holder)
        elif self._taps:
            for seat, (_, until) in self._taps.items():
                yield until, partial(self._taps.pop, seat)
        else:
            yield max(self.since, self.room.last_input) + IDLE, opening(AttractScene, self.room)

    def joined(self, touch: Touch) -> None:
        if not self._taps:
            self._seat = touch.seat
        if touch.down:  # or else it is a phone
            self._first_press.clear()
            if self._only_phones(besides=touch.seat) and self._last_time():
                self._first_press.touch(touch)

    def enter(self) -> None:
        if self.room.now <= self._letters.until and not NO_NAME.search(self._letters.text):
            self._start_name(self._letters)
            return
        if not self.room.seats and self._last_time():
            self._seat_as_last_time()
        elif not self.room.seats:
            self.room.seating.join(0)
        self._choose(self._shown_seat, None)

    def _seat_as_last_time(self) -> None:
        self.resumed()
        self.room.seating.seat_as_last_time({*self.room.wired} - self.room.phones.pads)


class AttractScene(Scene):
    """Any press, key or click wakes the table."""

    joinable = True

    def screen(self) -> Screen:
        titles = tuple(game.title for game in self.room.catalogue.values())
        return evening.Attract(boards(self.room), titles, self.room.devices.phone.url)

    def lit(self) -> frozenset[int]:
        return frozenset()

    def touch(self, touch: Touch) -> None:
        if touch.down:
            self.enter()

    def joined(self, touch: Touch) -> None:
        self.enter()
        self.room.scenes.top.joined(touch)

    def phone_ask(self) -> Ask:
        return Ask("", (choice("enter", Text("Go on"), self.enter),))

    def enter(self) -> None:
        self.room.scenes.pop()

    def clicked(self, key: str) -> None:
        self.enter()
