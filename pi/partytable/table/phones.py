"""Which phones hold which seats, and which of them can be heard. Several can share a seat."""

from collections.abc import Mapping

from msgspec.structs import replace

from partytable.signals.phones import LinkState, PhoneHeard, PhoneLink, PhoneTouch
from partytable.table.messages import Timing, Touch
from partytable.table.pads import Pads
from partytable.table.saved.phones import LastSeat, StoredPhones
from partytable.table.saved.state import Saved
from partytable.table.seating import Seating
from partytable.table.usb import ONE_SLAP

MOST_REMEMBERED = 64


class SeatedPhones:
    def __init__(self, saved: Saved, seating: Seating, pads: Pads) -> None:
        self._saved, self._seating, self._pads = saved, seating, pads
        self._seats: dict[str, int] = {}
        self._links: dict[str, LinkState] = {}
        self._grains: dict[str, int] = {}
        self._down: dict[int, PhoneTouch] = {}  # by seat: the latest press of its phones
        self._unplugged: set[int] = set()

    @property
    def seats(self) -> Mapping[str, int]:
        """By the phone's id."""
        return self._seats

    def at(self, seat: int) -> list[str]:
        return [phone for phone, its in self._seats.items() if its == seat]

    @property
    def pads(self) -> set[int]:
        """The seats that play by phone. Beside a real pad, a phone may sleep as it likes."""
        return self._pads.on_phones.intersection(self._seats.values())

    @property
    def lagging(self) -> frozenset[str]:
        return frozenset(p for p in self._seats if self._links.get(p) in ("lagging", "silent"))

    def is_connected(self, seat: int) -> bool:
        return any(phone in self._links for phone in self.at(seat))

    def last_seat(self, phone: str) -> LastSeat | None:
        return self._stored.seats.get(phone)

    @property
    def allowance_ms(self) -> int | None:
        return self._stored.allowance_ms

    def allow(self, milliseconds: int) -> None:
        self._saved.save(replace(self._stored, allowance_ms=milliseconds))

    def bind(self, phone: str, seat: int, is_pad: bool) -> None:
        self._seats[phone] = seat
        if is_pad:
            self._pads.timings[seat] = Timing(phone, self._grains.get(phone, 0), phone=True)

    def bind_those_who_are_back(self) -> None:
        """Each phone whose guest has been seated again, as for a game that was cut short."""
        for phone, last in self._stored.seats.items():
            seat = self._seating.seat_of(last.person) if last.person else None
            if seat is not None and phone not in self._seats:
                self.bind(phone, seat, last.is_pad)

    def unbind(self, phone: str) -> None:
        self._seats.pop(phone, None)
        others = {each: last for each, last in self._stored.seats.items() if each != phone}
        self._saved.save(replace(self._stored, seats=others))

    def touch(self, press: PhoneTouch) -> Touch | None:
        """A seat is down while the phone that last pressed is."""
        seat = self._seats.get(press.phone)
        if not press.down:
            return self.release(press.phone, press.t)
        if seat is None or (seat in self._down and press.t - self._down[seat].t < ONE_SLAP):
            return None
        self._down[seat] = press
        return Touch(press.t, seat, True, timing=Timing(press.phone, press.grain, phone=True))

    def release(self, phone: str, t: int) -> Touch | None:
        for seat, press in self._down.items():
            if press.phone == phone:
                del self._down[seat]
                return Touch(t, seat, False, timing=Timing(phone, phone=True))
        return None

    def link(self, link: PhoneLink) -> None:
        self._links[link.phone] = link.state
        if link.state != "live":
            self._grains.pop(link.phone, None)
        if link.state == "gone":
            del self._links[link.phone]

    def heard(self, heard: PhoneHeard) -> None:
        """An Arbiter waits out a seat's grain, so it must know that before the seat slaps."""
        self._grains[heard.phone] = heard.grain
        if (seat := self._seats.get(heard.phone)) in self.pads:
            grain = max(self._grains.get(phone, 0) for phone in self.at(seat))
            self._pads.timings[seat] = Timing(heard.phone, grain, phone=True)

    def refresh(self) -> None:
        """Call after anything that may have changed the seats or the links."""
        seats = self._seating.seats
        for phone, seat in list(self._seats.items()):
            if seat not in seats or seats[seat].bot:  # the next guest there inherits no phone
                self.unbind(phone)
        pads = self.pads
        unplugged = {seat for seat in pads if not self.is_connected(seat)}
        self._pads.unplugged = self._pads.unplugged - self._unplugged - pads | unplugged
        self._unplugged = unplugged
        here = {p: LastSeat(n, seats[n].person, n in pads) for p, n in self._seats.items()}
        if not here.items() <= self._stored.seats.items():
            away = [each for each in self._stored.seats.items() if each[0] not in here]
            newest = [*away, *here.items()][-MOST_REMEMBERED:]
            self._saved.save(replace(self._stored, seats=dict(newest)))

    @property
    def _stored(self) -> StoredPhones:
        return self._saved.read(StoredPhones)
