"""Phones that take a seat, press its pad, drop out and come back."""

from partytable.signals.phones import PhoneLink, PhoneTouch
from partytable.table.inputs import naming
from partytable.table.layout import SEATS
from partytable.table.messages import Refused, Timing, Touch
from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.screens.lobby import LobbyScene
from partytable.table.screens.resume import admit
from partytable.text import Text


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
    candidates = seating.candidates(seat)
    seating.become(seat, *next((c for c in candidates if c[0] == who), candidates[0]))
    if name:
        seating.identify(seat, name)
    room.phones.bind(phone, seat, is_pad=True)
    if play:
        room.say(admit(play, seat))
        play.note()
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
        except Refused as refusal:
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
