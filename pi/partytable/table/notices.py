"""What is wrong with the table, in words that say what to do."""

from collections.abc import Iterator

from partytable.table.play import Play
from partytable.table.room import Room
from partytable.table.views.view import Notice
from partytable.text import Listed, Text

MOST = 3
DAMAGE = Text("Some of the saved data made no sense, and has been set aside. The rest is safe.")
PHONE_IS_NO_CARD = Text(
    "That looks like a phone: its ID changes every time, so it cannot be a card."
)


def notices(room: Room, prompt: Notice | None) -> tuple[Notice, ...]:
    """The most pressing first."""
    warnings: list[str] = []
    if stuck := sorted(room.pads.stuck):
        names = Listed(map(room.name, stuck))
        warnings.append(
            Text("Stuck pad: {names}. Free the button; the others play on.", names=names)
        )
    if noisy := sorted(set(room.pads.noisy.values())):
        names = Listed(map(room.name, noisy))
        warnings.append(
            Text("Noisy pad: {names}. Check its wires; the others play on.", names=names)
        )
    on_phones = room.phones.pads
    if unplugged := sorted(room.pads.unplugged & room.seats.keys() - on_phones):
        names = Listed(map(room.name, unplugged))
        warnings.append(Text("Unplugged: {names}. Plug it in again, and play on.", names=names))
    if asleep := sorted(room.pads.unplugged & on_phones):
        names = Listed(map(room.name, asleep))
        warnings.append(Text("No phone: {names}. Wake it, and play on.", names=names))
    if lagging := sorted({room.phones.seats[each] for each in room.phones.lagging} & on_phones):
        names = Listed(map(room.name, lagging))
        warnings.append(Text("Lagging phone: {names}. Races do not wait for it.", names=names))
    warnings += room.devices.troubles
    if room.devices.reader == "fault":
        warnings.append(
            Text("The card reader does not answer. Check its wires; the pads carry on.")
        )
    if room.devices.health.under_voltage:
        warnings.append(Text("The power supply is too weak. Use the official one."))
    idle = not room.scenes.find(Play)
    if idle and room.usb.uneven({s for s in room.seats if not room.is_bot(s)}):
        warnings.append(Text("Wired against USB is uneven. See Table, USB devices."))
    mixed = on_phones and any(not (room.is_bot(s) or s in on_phones) for s in room.seats)
    if mixed and idle and room.phones.allowance_ms is None:
        warnings.append(Text("Phones against buttons is uneven. See Phone, Allowance."))
    remark = room.remark[0] if room.remark else None
    return (*filter(None, (prompt, remark)), *map(Notice, warnings), *_stand_ins(room))[:MOST]


def _stand_ins(room: Room) -> Iterator[Notice]:
    """A guest may only be chatting, so this blames no pad."""
    if silent := sorted(room.pads.silent):
        names = Listed(map(room.name, silent))
        yield Notice(Text("Any pad can stand in for {names}.", names=names), "info")
