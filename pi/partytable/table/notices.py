"""What is wrong with the table, in words that say what to do."""

from collections.abc import Iterator

from partytable.table.play import running
from partytable.table.room import Room
from partytable.table.views.view import Notice
from partytable.text import Listed, Text

MOST = 3
DAMAGE = Text("Some of the saved data made no sense, and has been set aside. The rest is safe.")
PHONE_IS_NO_CARD = Text(
    "That looks like a phone: its ID changes every time, so it cannot be a card."
)


def notices(room: Room, *prompts: Notice | None) -> tuple[Notice, ...]:
    """The most pressing first."""
    remark = room.remark[0] if room.remark else None
    found = [*filter(None, (*prompts, remark)), *map(Notice, _warnings(room))]
    if names := _names(room, room.pads.silent):  # they may only be chatting, so it blames no pad
        found.append(Notice(Text("Any player can stand in for {names}.", names=names), "info"))
    return tuple(found[:MOST])


def _warnings(room: Room) -> Iterator[str]:
    pads, phones, on_phones = room.pads, room.phones, room.phones.pads
    if names := _names(room, pads.stuck):
        yield Text("Stuck pad: {names}. Free the button; the others play on.", names=names)
    if names := _names(room, set(pads.noisy.values())):
        yield Text("Noisy pad: {names}. Check its wires; the others play on.", names=names)
    if names := _names(room, pads.unplugged & room.seats.keys()):
        yield Text("Unplugged: {names}. Plug it in again, and play on.", names=names)
    if names := _names(room, pads.offline):
        yield Text("No phone: {names}. Wake it, and play on.", names=names)
    if names := _names(room, {phones.seats[each] for each in phones.lagging} & on_phones):
        yield Text("Lagging phone: {names}. Races do not wait for it.", names=names)
    yield from room.devices.troubles.values()
    if room.devices.reader == "fault":
        yield Text("The card reader does not answer. Check its wires; the pads carry on.")
    if room.devices.health.under_voltage:
        yield Text("The power supply is too weak. Use the official one.")
    if not running(room):
        guests = set(room.seating.guests)
        if room.usb.uneven(guests):
            yield Text("Wired against USB is uneven. See Table, USB devices.")
        if on_phones and guests - on_phones and phones.allowance_ms is None:
            yield Text("Phones against buttons is uneven. See Phone, Allowance.")


def _names(room: Room, seats: set[int]) -> str:
    return Listed(map(room.name, sorted(seats))) if seats else ""
