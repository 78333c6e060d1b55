"""Phones that ask for a seat. One that is taken needs the consent of its pad, or of a witness."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from partytable.signals.events import SECOND
from partytable.table.inputs.naming import tidy
from partytable.table.inputs.phones import seat_phone, unseat_phone
from partytable.table.messages import ClaimSeat, Refused, Reply, Touch
from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.scene import Timer
from partytable.table.settings import LITTLE_ONE
from partytable.table.views.cues import Sound
from partytable.table.views.view import HOLD
from partytable.text import Listed, Text

TIME_TO_CLAIM = 20 * SECOND


@dataclass
class _Claim:
    ticket: int
    phone: str
    seat: int
    asked: int
    """The seat whose pad is to agree."""
    needs_hold: bool
    """Phones play that seat, and a stray tap must not let a stranger in."""
    until: int
    hold: Touch | None = None


class Claims:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._waiting: dict[int, _Claim] = {}
        """By the seat that is asked."""
        self._notice = ""

    @property
    def pending(self) -> bool:
        return bool(self._waiting)

    @property
    def waiting(self) -> dict[str, tuple[int, bool]]:
        return {each.phone: (each.asked, each.needs_hold) for each in self._waiting.values()}

    def open(self, ticket: int, order: ClaimSeat) -> None:
        room, phone, name = self._room, order.phone, tidy(order.name)
        seat = room.seating.seat_named(name) if order.seat is None else order.seat
        self.withdraw(phone)
        if seat is None and (member := room.saved.people.named(name)):
            seat = next((n for n in room.seats if member in room.teams.at(n).members), None)
            owners = room.teams.phone_owners
            has_no_phone = seat is not None and member not in map(owners.get, room.phones.at(seat))
            if seat is not None and has_no_phone and not running(room):
                # The host has put them in that team. Until it has secrets, that is consent enough.
                owners[phone] = member
                self._bind(phone, seat)
        if seat is None:
            unseat_phone(room, phone)
            seat_phone(room, phone, name)
        elif not self._has_a_guest(seat):
            raise Refused(Text("Nobody sits there any more."))
        elif room.phones.seats.get(phone) == seat:
            pass
        elif (asked := self._who_can_agree(phone, seat)) is None and not running(room):
            self._bind(phone, seat)
        else:
            self._wait_for_the_pad(ticket, phone, seat, seat if asked is None else asked)
            return
        room.send(Reply(ticket))

    def _who_can_agree(self, phone: str, seat: int) -> int | None:
        """If the seat's phones are flat or asleep, the other guest who pressed last stands in."""
        room, pressed = self._room, self._room.pads.last_presses
        if room.phones.is_connected(seat) or not self._plays_by_phone(seat):
            return seat
        witnesses = (
            each
            for each in room.seats.keys() - {seat, room.phones.seats.get(phone)}
            if self._has_a_guest(each) and not room.option(each, LITTLE_ONE)
            if room.phones.is_connected(each) or not self._plays_by_phone(each)
        )
        return max(witnesses, key=lambda each: pressed.get(each, 0), default=None)

    def _wait_for_the_pad(self, ticket: int, phone: str, seat: int, asked: int) -> None:
        room = self._room
        if room.scenes.top.pausable:
            raise Refused(Text("A game is running. Claim your seat in a pause, or between games."))
        if asked in self._waiting:
            raise Refused(Text("Another phone is claiming that seat. Try again in a moment."))
        taken = bool(room.phones.at(seat)) or asked != seat
        self._waiting[asked] = _Claim(ticket, phone, seat, asked, taken, room.now + TIME_TO_CLAIM)
        self._announce()

    def _bind(self, phone: str, seat: int) -> None:
        room = self._room
        if room.phones.seats.get(phone) != seat:
            unseat_phone(room, phone)
        room.phones.bind(phone, seat, is_pad=self._plays_by_phone(seat))
        room.cue(Sound.JOIN, seat)
        room.seating.picking.pop(seat, None)

    def withdraw(self, phone: str) -> None:
        for claim in list(self._waiting.values()):
            if claim.phone == phone:
                self._end(claim, Text("That claim was taken back."))

    def answered_by(self, touch: Touch) -> bool:
        """Whether this press is for a waiting phone, and so means nothing else."""
        claim = self._waiting.get(touch.seat)
        if claim is None or self._room.scenes.top.pausable or not self._has_a_guest(touch.seat):
            return False
        if not touch.down:
            claim.hold = None
        elif claim.needs_hold:
            claim.hold = touch
        else:
            self._grant(claim)
        return touch.down

    def timers(self) -> Iterator[Timer]:
        room = self._room
        for claim in self._waiting.values():
            if room.scenes.top.pausable:
                why = Text("The game has carried on. Claim your seat in the next pause.")
                yield room.now, partial(self._end, claim, why)
            if claim.hold:
                yield claim.hold.t + HOLD, partial(self._grant, claim)
            late = Text("No pad was pressed in time. Try again.")
            yield claim.until, partial(self._end, claim, late)

    def _plays_by_phone(self, seat: int) -> bool:
        room = self._room
        return seat in room.pads.on_phones or seat not in {*room.wired, *room.pads.timings}

    def _has_a_guest(self, seat: int) -> bool:
        return seat in self._room.seats and not self._room.is_bot(seat)

    def _grant(self, claim: _Claim) -> None:
        if self._has_a_guest(claim.seat):
            self._bind(claim.phone, claim.seat)
        self._end(claim)

    def _end(self, claim: _Claim, refusal: str | None = None) -> None:
        del self._waiting[claim.asked]
        self._room.send(Reply(claim.ticket, refusal))
        self._announce()

    def _announce(self) -> None:
        room = self._room
        if not self._waiting:
            if room.remark and room.remark[0].text == self._notice:
                room.drop_remark()
            return
        names = Listed(map(room.name, self._waiting))
        if other := next((c for c in self._waiting.values() if c.asked != c.seat), None):
            self._notice = Text(
                "{witness}: if {name} has a new phone, hold your pad.",
                witness=room.name(other.asked),
                name=room.name(other.seat),
            )
        elif any(claim.needs_hold for claim in self._waiting.values()):
            self._notice = Text("{names}: if that new phone is yours, hold your pad.", names=names)
        else:
            self._notice = Text("{names}: press your pad to link your phone.", names=names)
        room.say(self._notice, TIME_TO_CLAIM)
