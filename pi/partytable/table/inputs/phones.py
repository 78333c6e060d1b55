"""Phones that take a seat or ask to share one, press its pad, drop out and come back."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from partytable.signals.events import SECOND
from partytable.signals.phones import PhoneLink, PhoneTouch
from partytable.table.inputs import naming
from partytable.table.layout import SEATS
from partytable.table.messages import ClaimSeat, Refused, Reply, Timing, Touch
from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.scene import Timer
from partytable.table.screens.lobby import LobbyScene
from partytable.table.screens.starting import admit
from partytable.table.settings import LITTLE_ONE
from partytable.table.views.cues import Sound
from partytable.table.views.view import HOLD, Notice
from partytable.text import Listed, Text

TIME_TO_CLAIM = 20 * SECOND


def seat_phone(room: Room, phone: str, name: str = "", who: str = "", wish: int = -1) -> None:
    """Gives the phone a free seat, as the guest of that name or id, or else as a newcomer."""
    scene, play, seating = room.scenes.top, running(room), room.seating
    if not (play or scene.joinable):
        raise Refused(Text("The TV is busy. Try again in a moment."))
    if not (free := _free_seats(room)):
        raise Refused(Text("Every seat is taken. Tap a name to share that seat."))
    seat = wish if wish in free else free[0]
    if name:
        naming.check_free(room, name, seat, room.saved.people.named(name) or "")
    seating.join(seat)
    people, unseated = room.saved.people, dict(seating.candidates(seat))
    is_free = who in people.by_id and all(each in unseated for each in people.members(who))
    seating.become(seat, who if is_free else "")
    if name:
        seating.identify(seat, name)
    room.phones.bind(phone, seat, is_pad=True)
    if play:
        room.say(admit(play, seat))
        return
    scene.joined(Touch(room.now, seat, False))
    if not isinstance(room.scenes.top, LobbyScene):
        room.say(Text("Hello, {name}!", name=room.name(seat)))


def unseat_phone(room: Room, phone: str) -> None:
    """A seat that had no other pad is left, unless a game needs it."""
    seat = room.phones.seats.get(phone)
    was_its_pad = seat in room.phones.pads and room.phones.at(seat) == [phone]
    room.phones.unbind(phone)
    if seat is not None and was_its_pad and isinstance(room.scenes.top, LobbyScene):
        room.seating.unseat(seat)


def _free_seats(room: Room) -> list[int]:
    """Those of real pads come last, since their guests have no other way in."""
    real = () if room.devices.hardware.keys else room.wired
    free = (seat for seat in range(SEATS) if seat not in room.seats)
    return sorted(free, key=lambda seat: (seat in real or seat in room.usb.seats, seat))


def phone_touches(room: Room, signal: PhoneTouch | PhoneLink) -> list[Touch]:
    """What this does to the pad of the phone's seat. A phone without a seat may get one."""
    phone, seat = signal.phone, room.phones.seats.get(signal.phone)
    if isinstance(signal, PhoneLink):
        room.phones.link(signal)
        if signal.state in ("silent", "gone"):
            return room.pads.release_shared(signal.t, phone)
        if seat is None:
            _come_back(room, phone)
    elif not signal.down:
        return room.pads.release_shared(signal.t, phone)
    elif seat is not None:
        return room.pads.press_shared(signal.t, seat, Timing(phone, signal.grain, phone=True))
    else:
        try:
            seat_phone(room, phone)
        except Refused as refusal:  # without a sound, which a ninth guest could make all game
            room.say(refusal.args[0])
    return []


def _come_back(room: Room, phone: str) -> None:
    """After a restart, or on another evening."""
    phones = room.phones
    if (last := phones.last_seat(phone)) is None:
        return
    seat = room.seating.seat_of(last.person) if last.person else None
    if seat is None and any(phones.last_seat(mate) == last for mate in phones.at(last.seat)):
        seat = last.seat
    if seat is not None:
        phones.bind(phone, seat, last.is_pad)
    elif last.is_pad and room.scenes.top.joinable and _free_seats(room):
        seat_phone(room, phone, who=last.person, wish=last.seat)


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
    """A seat that is taken needs the consent of its pad, or of a witness."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._waiting: dict[int, _Claim] = {}
        """By the seat that is asked."""

    @property
    def waiting(self) -> dict[str, tuple[int, bool]]:
        return {each.phone: (each.asked, each.needs_hold) for each in self._waiting.values()}

    def notice(self) -> Notice | None:
        if not self._waiting:
            return None
        names = Listed(map(self._room.name, self._waiting))
        if other := next((c for c in self._waiting.values() if c.asked != c.seat), None):
            who = {"witness": self._room.name(other.asked), "name": self._room.name(other.seat)}
            advice = Text("{witness}: if {name} has a new phone, hold your pad.", **who)
        elif any(claim.needs_hold for claim in self._waiting.values()):
            advice = Text("{names}: if that new phone is yours, hold your pad.", names=names)
        else:
            advice = Text("{names}: press your pad to link your phone.", names=names)
        return Notice(advice, "info")

    def open(self, ticket: int, order: ClaimSeat) -> None:
        room, phone = self._room, order.phone
        name = naming.untranslated(room, naming.clean_name(order.name))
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
        elif seat not in room.seating.guests:
            raise Refused(Text("Nobody sits there any more."))
        elif room.phones.seats.get(phone) == seat:
            pass
        elif (asked := self._who_must_agree(phone, seat)) is None:
            self._bind(phone, seat)
        else:
            self._wait_for_the_pad(ticket, phone, seat, asked)
            return
        room.send(Reply(ticket))

    def _who_must_agree(self, phone: str, seat: int) -> int | None:
        """If the seat's phones are flat or asleep, the other guest who pressed last stands in.

        With no such witness the seat is free to take, unless a rival in a game could gain by it.
        """
        room, pressed = self._room, self._room.pads.last_presses
        if room.phones.is_connected(seat) or not self._plays_by_phone(seat):
            return seat
        witnesses = (
            each
            for each in set(room.seating.guests) - {seat, room.phones.seats.get(phone)}
            if not room.option(each, LITTLE_ONE)
            if room.phones.is_connected(each) or not self._plays_by_phone(each)
        )
        play = running(room)
        has_rivals = play and any(each != seat and not room.is_bot(each) for each in play.present)
        without_one = seat if has_rivals else None
        return max(witnesses, key=lambda each: pressed.get(each, 0), default=without_one)

    def _wait_for_the_pad(self, ticket: int, phone: str, seat: int, asked: int) -> None:
        room = self._room
        if room.scenes.top.pausable:
            raise Refused(Text("A game is running. Claim your seat in a pause, or between games."))
        if asked in self._waiting:
            raise Refused(Text("Another phone is claiming that seat. Try again in a moment."))
        taken = bool(room.phones.at(seat)) or asked != seat
        self._waiting[asked] = _Claim(ticket, phone, seat, asked, taken, room.now + TIME_TO_CLAIM)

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
        room, claim = self._room, self._waiting.get(touch.seat)
        if claim is None or room.scenes.top.pausable or touch.seat not in room.seating.guests:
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

    def _grant(self, claim: _Claim) -> None:
        if claim.seat in self._room.seating.guests:
            self._bind(claim.phone, claim.seat)
        self._end(claim)

    def _end(self, claim: _Claim, refusal: str | None = None) -> None:
        del self._waiting[claim.asked]
        self._room.send(Reply(claim.ticket, refusal))
