"""Which pads are down, which are out of order, and whether two are asking for a pause."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from partytable.signals.events import MS, SECOND
from partytable.table.messages import Timing, Touch
from partytable.table.views.view import HOLD

STUCK = 10 * SECOND
TOGETHER = 1500 * MS
"""Two holds that start further apart than this are an accident, and do not pause."""
SLAP_LASTS = 400 * MS
"""Two pads down for less than this are a slap that happened to fall in a hold."""
ONE_SLAP = 150 * MS
"""Buttons of one seat that go down within this time count as one slap."""
DRUM_PRESSES, DRUM_WINDOW = 3, 2 * SECOND
"""So many presses within this time are drumming."""

Button = tuple[int, int | None]


@dataclass
class Contact:
    seat: int
    t: int
    stuck: bool = False
    consumed: bool = False
    """It has paused the game once, and has to be let go before it can again."""


class _SharedPress(NamedTuple):
    t: int
    device: str
    code: int


class Pads:
    def __init__(self) -> None:
        self.contacts: dict[Button, Contact] = {}
        self._latest: dict[int, _SharedPress] = {}
        self._presses: dict[int, tuple[int, ...]] = {}
        self.silent: set[int] = set()
        """Seats whose pad seems dead, until it is heard from."""
        self.unplugged: set[int] = set()
        """Seats whose USB device has left, until it is back or they are heard from."""
        self.offline: set[int] = set()
        """Seats that play by phone, and have none that is connected."""
        self.noisy: dict[int, int] = {}
        """The seat of each wired pad that closes by itself, by the pad's number."""
        self.timings: dict[int, Timing] = {}
        """Of the device that each seat last used."""

    def touch(self, touch: Touch) -> None:
        if touch.down:
            self.contacts[touch.seat, touch.at] = Contact(touch.seat, touch.t)
            presses = (*self._presses.get(touch.seat, ()), touch.t)
            self._presses[touch.seat] = presses[-DRUM_PRESSES:]
            self.silent.discard(touch.seat)
            self.unplugged.discard(touch.seat)
            self.timings[touch.seat] = touch.timing
        else:
            self.contacts.pop((touch.seat, touch.at), None)

    def press_shared(self, t: int, seat: int, timing: Timing, code: int = 0) -> list[Touch]:
        """For a seat with several USB buttons or phones, which is down while the latest of them is.

        So a stuck one stops no other.
        """
        if seat in self._latest and t - self._latest[seat].t < ONE_SLAP:
            return []
        self._latest[seat] = _SharedPress(t, timing.device, code)
        return [Touch(t, seat, True, timing=timing)]

    def release_shared(self, t: int, device: str, code: int | None = None) -> list[Touch]:
        """One button of a device has come up or, without a code, all of them."""
        latest = self._latest.items()
        seats = [n for n, press in latest if press.device == device and code in (None, press.code)]
        self._latest = {n: press for n, press in latest if n not in seats}
        return [Touch(t, seat, False) for seat in seats]

    @property
    def stuck(self) -> set[int]:
        return {contact.seat for contact in self.contacts.values() if contact.stuck}

    @property
    def down(self) -> set[int]:
        return {contact.seat for contact in self.contacts.values()}

    @property
    def last_presses(self) -> dict[int, int]:
        return {seat: presses[-1] for seat, presses in self._presses.items()}

    @property
    def on_wires(self) -> set[int]:
        """The seats that a wired pad has pressed. The wiring file may name more than there are."""
        return {seat for seat, timing in self.timings.items() if timing.wired}

    @property
    def on_phones(self) -> set[int]:
        return {seat for seat, timing in self.timings.items() if timing.phone}

    def working(self, seat: int) -> bool:
        gone = self.silent | self.unplugged | self.offline
        return seat not in {*gone, *self.stuck, *self.noisy.values()}

    def drums(self, touch: Touch) -> bool:
        """Whether this press, which has been heard already, is one of a quick run."""
        presses = self._presses.get(touch.seat, ())
        return len(presses) == DRUM_PRESSES and touch.t - presses[0] < DRUM_WINDOW

    @property
    def pair(self) -> tuple[Contact, Contact] | None:
        """Two pads that are being held together, the earlier first."""
        held = (c for c in self.contacts.values() if not c.stuck and not c.consumed)
        for first, second in pairwise(sorted(held, key=lambda contact: contact.t)):
            if first.seat != second.seat and second.t - first.t <= TOGETHER:
                return first, second
        return None

    def forget(self) -> None:
        self.contacts.clear()
        self.silent.clear()
        self.unplugged.clear()

    def consume(self) -> None:
        for contact in self.contacts.values():
            contact.consumed = True


class Holds:
    """For a scene that reads the pads itself: anyone's hold, which no other's drumming resets."""

    def __init__(self) -> None:
        self._down: dict[Button, int] = {}

    def touch(self, touch: Touch) -> bool:
        """Whether this ends a tap."""
        if touch.down:
            self._down[touch.seat, touch.at] = touch.t
            return False
        return self._down.pop((touch.seat, touch.at), None) is not None

    def clear(self) -> None:
        self._down.clear()

    @property
    def since(self) -> int | None:
        return min(self._down.values(), default=None)

    @property
    def due(self) -> int | None:
        return None if self.since is None else self.since + HOLD

    @property
    def seat(self) -> int | None:
        """Whose hold is the longest."""
        return min(self._down, key=self._down.__getitem__)[0] if self._down else None
