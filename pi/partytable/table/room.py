"""What all scenes share. Each part guards its own state, and the room only holds them together."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, Final, TypeVar

from partytable.signals.events import MS, SECOND
from partytable.table.inputs.usb import UsbDevices
from partytable.table.layout import SEATS, Fittings
from partytable.table.messages import Output, Timing
from partytable.table.pads import Pads
from partytable.table.saved.snapshot import Snapshot
from partytable.table.saved.state import Saved
from partytable.table.seating import Seating
from partytable.table.settings import Declared, Setting
from partytable.table.stack import SceneStack
from partytable.table.status import DeviceStatus
from partytable.table.views.cues import Cue, GameSound, Sound
from partytable.table.views.view import Notice, Seat, usual_name

T = TypeVar("T")
REMARK, LONG_REMARK = 4 * SECOND, 20 * SECOND


class Room:
    def __init__(
        self, snapshot: Snapshot, fittings: Fittings, declared: Declared, rng: Random, now: int
    ) -> None:
        self._now = now
        self._outbox: list[Output] = []
        self._stamp = 0
        self._remark: tuple[Notice, int] | None = None
        self.rng: Final = rng
        self.declared: Final = declared
        self.scenes: Final[SceneStack[Any]] = SceneStack(lambda: self._now)
        self.pads: Final = Pads()
        self.devices: Final = DeviceStatus(fittings, now)
        self.saved: Final = Saved(snapshot, declared.of_table, self.send)
        self.games: Final = self.saved.games
        self.leaderboards: Final = self.saved.leaderboards
        self.seating: Final = Seating(
            self.saved, declared.of_seats, self.pads, self.cue, self.games.replace_guest
        )
        self.usb: Final = UsbDevices(self.saved, self.pads, self.send)

    # Time

    @property
    def now(self) -> int:
        return self._now

    def move_on_to(self, t: int) -> None:
        self._now = max(self._now, t)

    @property
    def stamp(self) -> int:
        return self._stamp

    def time_next_view(self) -> None:
        """Ask to be told, by ``Scene.shown``, when the next view is really on screen."""
        self._stamp += 1

    # Out of the table

    def send(self, output: Output) -> None:
        self._outbox.append(output)

    def take_outputs(self) -> list[Output]:
        outputs, self._outbox = self._outbox, []
        return outputs

    def cue(self, sound: Sound | GameSound, *seats: int) -> None:
        self.send(Cue(sound, self.now, seats))

    def say(self, text: str, lasting: int = REMARK) -> None:
        self._remark = Notice(text, "info"), self.now + lasting

    @property
    def remark(self) -> tuple[Notice, int] | None:
        """A passing notice, and when it goes."""
        return self._remark

    def drop_remark(self) -> None:
        self._remark = None

    # What nearly every scene asks

    @property
    def seats(self) -> Mapping[int, Seat]:
        return self.seating.seats

    def name(self, seat: int) -> str:
        return self.seats[seat].name if seat in self.seats else usual_name(seat)

    def is_bot(self, seat: int) -> bool:
        return seat in self.seats and self.seats[seat].bot is not None

    def setting(self, setting: Setting[T]) -> T:
        return self.saved.setting(setting)

    def option(self, seat: int, setting: Setting[T]) -> T:
        """The value of a seat setting for whoever sits there."""
        options = self.seats[seat].options if seat in self.seats else {}
        return setting.checked(options.get(self.declared.of_seats.of(setting)))

    def set_option(self, seat: int, setting: Setting[T], value: T) -> None:
        self.seating.set_option(seat, self.declared.of_seats.of(setting), value)

    def forget(self, who: str, heir: str | None = None) -> None:
        """Deletes a person or, with an heir, merges them into the heir."""
        self.saved.remove_person(who, heir)
        self.seating.person_is_gone(who, heir)

    @property
    def wired(self) -> tuple[int, ...]:
        """The seats that a guest can take."""
        fittings, layout = self.devices.fittings, self.saved.layout
        if fittings.keys:
            return tuple(range(SEATS))
        pads = {layout.button(pad, fittings.buttons_per_seat)[0] for pad in fittings.pads}
        return tuple(sorted(pads | self.usb.seats | self.usb.seats_on_offer))

    @property
    def timings(self) -> Mapping[int, Timing]:
        """For an Arbiter: how exact each seat's stamps are. Those left out are exact."""
        allowance = (self.usb.allowance_ms or 0) * MS
        return {
            seat: replace(timing, allowance=allowance)
            for seat, timing in self.pads.timings.items()
            if not timing.wired and not self.is_bot(seat)
        }
