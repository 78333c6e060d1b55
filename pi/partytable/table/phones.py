"""Which phones hold which seats, and which of them can be heard. Several can share a seat."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from partytable.signals.phones import LinkState, PhoneHeard, PhoneLink
from partytable.table.messages import Timing
from partytable.table.pads import Pads
from partytable.table.saved.parsing import SeatNumber

if TYPE_CHECKING:
    from partytable.table.saved.documents import Saved
    from partytable.table.seating import Seating

MOST_REMEMBERED = 64


class LastSeat(Struct, frozen=True):
    seat: SeatNumber
    person: str = ""
    """Empty for a newcomer who has not played."""
    is_pad: bool = True
    """False for a phone beside a real pad, which only judges and chooses."""


class StoredPhones(Struct, frozen=True):
    format: Literal[1] = 1
    seats: dict[str, LastSeat] = {}
    """By the phone's id, the newest last."""
    allowance_ms: Annotated[int, Meta(ge=0, le=100)] | None = None
    """How much earlier a phone's slap counts than a wired one. None until the host has chosen."""


class SeatedPhones:
    def __init__(self, saved: "Saved", seating: "Seating", pads: Pads) -> None:
        self._saved, self._seating, self._pads = saved, seating, pads
        self.seats: dict[str, int] = {}
        """By the phone's id."""
        self._links: dict[str, LinkState] = {}
        self._grains: dict[str, int] = {}

    def at(self, seat: int) -> list[str]:
        return [phone for phone, its in self.seats.items() if its == seat]

    @property
    def pads(self) -> set[int]:
        """The seats that play by phone. Beside a real pad, a phone may sleep as it likes."""
        return self._pads.on_phones.intersection(self.seats.values())

    @property
    def lagging(self) -> frozenset[str]:
        return frozenset(p for p in self.seats if self._links.get(p) in ("lagging", "silent"))

    def is_connected(self, seat: int) -> bool:
        return any(phone in self._links for phone in self.at(seat))

    def last_seat(self, phone: str) -> LastSeat | None:
        return self._stored.seats.get(phone)

    @property
    def allowance_ms(self) -> int | None:
        return self._stored.allowance_ms

    def allow(self, milliseconds: int) -> None:
        self._saved.change(StoredPhones, allowance_ms=milliseconds)

    def bind(self, phone: str, seat: int, is_pad: bool) -> None:
        self.seats[phone] = seat
        if is_pad:
            self._pads.timings[seat] = Timing(phone, self._grains.get(phone, 0), phone=True)

    def rebind_seated(self) -> None:
        """Each phone whose guest has been seated again, as for a game that was cut short."""
        for phone, last in self._stored.seats.items():
            seat = self._seating.seat_of(last.person) if last.person else None
            if seat is not None and phone not in self.seats:
                self.bind(phone, seat, last.is_pad)

    def leave_empty_seats(self) -> None:
        """After a restore. Unlike ``unbind``, it keeps what the backup knows of these phones."""
        self.seats = {phone: n for phone, n in self.seats.items() if n in self._seating.seats}

    def unbind(self, phone: str) -> None:
        self.seats.pop(phone, None)
        others = {each: last for each, last in self._stored.seats.items() if each != phone}
        self._saved.change(StoredPhones, seats=others)

    def link(self, link: PhoneLink) -> None:
        self._links[link.phone] = link.state
        if link.state != "live":
            self._grains.pop(link.phone, None)
        if link.state == "gone":
            del self._links[link.phone]

    def heard(self, heard: PhoneHeard) -> None:
        """An Arbiter waits out a seat's grain, so it must know that before the seat slaps."""
        self._grains[heard.phone] = heard.grain
        if (seat := self.seats.get(heard.phone)) in self.pads:
            grain = max(self._grains.get(phone, 0) for phone in self.at(seat))
            self._pads.timings[seat] = Timing(heard.phone, grain, phone=True)

    def refresh(self) -> None:
        """Call after anything that may have changed the seats or the links."""
        seats = self._seating.seats
        for phone, seat in list(self.seats.items()):
            if seat not in seats or seats[seat].bot:  # the next guest there inherits no phone
                self.unbind(phone)
        pads = self.pads
        self._pads.unplugged -= pads
        self._pads.offline = {seat for seat in pads if not self.is_connected(seat)}
        here = {p: LastSeat(n, seats[n].person, n in pads) for p, n in self.seats.items()}
        if not here.items() <= self._stored.seats.items():
            away = [each for each in self._stored.seats.items() if each[0] not in here]
            newest = [*away, *here.items()][-MOST_REMEMBERED:]
            self._saved.change(StoredPhones, seats=dict(newest))

    @property
    def _stored(self) -> StoredPhones:
        return self._saved.read(StoredPhones)
