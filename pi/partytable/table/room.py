"""What all scenes share. Each part guards its own state, and the room only holds them together."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Final, TypeVar

from partytable.signals.events import MS, SECOND
from partytable.table.layout import SEATS, Hardware
from partytable.table.messages import WIRED, Output, Timing
from partytable.table.pads import Pads
from partytable.table.phones import SeatedPhones
from partytable.table.saved.documents import Saved
from partytable.table.saved.snapshot import Snapshot
from partytable.table.seating import Seating
from partytable.table.settings import Setting
from partytable.table.status import DeviceStatus
from partytable.table.teams import Teams
from partytable.table.usb import UsbDevices
from partytable.table.views.cues import Cue, GameSound, Sound
from partytable.table.views.view import Notice, usual_name

if TYPE_CHECKING:
    from partytable.table.game import Catalogue
    from partytable.table.scene import Scene

T = TypeVar("T")
REMARK, LONG_REMARK = 4 * SECOND, 20 * SECOND


class SceneStack:
    """Only the top scene is seen or gets input, and the lobby is always at the bottom."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._scenes: list[Scene] = []

    @property
    def top(self) -> "Scene":
        return self._scenes[-1]

    def find(self, kind: type[T]) -> T | None:
        return next((scene for scene in self._scenes if isinstance(scene, kind)), None)

    def push(self, scene: "Scene") -> None:
        self._scenes.append(scene)

    def pop(self) -> None:
        if len(self._scenes) > 1:
            self.back_to(self._scenes[-2])

    def back_to(self, scene: "Scene") -> None:
        self._close_all_above(scene)
        scene.since = self._now()
        scene.resumed()

    def to_lobby(self) -> None:
        self.back_to(self._scenes[0])

    def close(self, kind: type["Scene"]) -> None:
        """Takes such a scene off the TV, if one is open, with all that was opened from it."""
        if scene := self.find(kind):
            self.back_to(self._scenes[self._scenes.index(scene) - 1])

    def only(self, scene: "Scene") -> None:
        """Show this scene with nothing but the lobby behind it."""
        self._scenes = [each for each in self._scenes if each is not scene]
        self._close_all_above(self._scenes[0])
        self.push(scene)

    def _close_all_above(self, scene: "Scene") -> None:
        for _ in self._scenes[self._scenes.index(scene) + 1 :]:
            self._scenes.pop().on_closed()


class Room:
    def __init__(
        self, snapshot: Snapshot, hardware: Hardware, games: "Catalogue", rng: Random, now: int
    ) -> None:
        self.now = now
        self.last_input = now
        """When somebody last used a pad, a key or a phone."""
        self.outbox: list[Output] = []
        self.stamp = 0
        self.remark: tuple[Notice, int] | None = None
        """A passing notice, and when it goes."""
        self.rng: Final = rng
        self.catalogue: Final = games
        self.scenes: Final = SceneStack(lambda: self.now)
        self.pads: Final = Pads()
        self.devices: Final = DeviceStatus(hardware, now)
        self.saved: Final = Saved(snapshot, games.settings, self.send)
        self.games: Final = self.saved.games
        self.leaderboards: Final = self.saved.leaderboards
        self.seating: Final = Seating(self.saved, games.seat_settings, self.pads, self.cue)
        self.seats: Final = self.seating.seats
        self.phones: Final = SeatedPhones(self.saved, self.seating, self.pads)
        self.teams: Final = Teams(self.saved.people, self.seating, rng)
        self.usb: Final = UsbDevices(self.saved, self.pads, self.send)

    def time_next_view(self) -> None:
        """Ask to be told, by ``Scene.shown``, when the next view is really on screen."""
        self.stamp += 1

    # Out of the table

    def send(self, output: Output) -> None:
        self.outbox.append(output)

    def cue(self, sound: Sound | GameSound, *seats: int) -> None:
        self.send(Cue(sound, self.now, seats))

    def say(self, text: str, lasting: int = REMARK) -> None:
        self.remark = Notice(text, "info"), self.now + lasting

    def refuse(self, why: str) -> None:
        self.cue(Sound.REFUSE)
        self.say(why)

    def drop_remark(self) -> None:
        self.remark = None

    # What nearly every scene asks

    def name(self, seat: int) -> str:
        return self.seats[seat].name if seat in self.seats else usual_name(seat)

    def is_bot(self, seat: int) -> bool:
        return seat in self.seats and self.seats[seat].bot is not None

    def setting(self, setting: Setting[T]) -> T:
        return self.saved.setting(setting)

    def option(self, seat: int, setting: Setting[T]) -> T:
        """The value of a seat setting for whoever sits there."""
        options = self.seats[seat].options if seat in self.seats else {}
        return setting.checked(options.get(self.catalogue.seat_settings.of(setting)))

    def set_option(self, seat: int, setting: Setting[T], value: T) -> None:
        self.seating.set_option(seat, self.catalogue.seat_settings.of(setting), value)

    def forget(self, who: str, into: str | None = None) -> None:
        """Deletes a person, or merges them ``into`` another."""
        self.saved.remove_person(who, into)
        self.seating.person_is_gone(who, into)

    @property
    def wired(self) -> tuple[int, ...]:
        """The seats that a guest can take."""
        hardware, layout = self.devices.hardware, self.saved.layout
        if hardware.keys:
            return tuple(range(SEATS))
        pads = {layout.button(pad, hardware.buttons_per_seat)[0] for pad in hardware.pads}
        return tuple(sorted(pads | self.usb.seats | self.usb.seats_on_offer))

    def timings(self, seat: int) -> Timing:
        """For an Arbiter: how exact the seat's stamps are just now."""
        timing = self.pads.timings.get(seat, WIRED)
        if timing.wired or self.is_bot(seat):
            return WIRED
        allowance = (self.phones if timing.phone else self.usb).allowance_ms
        return replace(timing, allowance=(allowance or 0) * MS)
