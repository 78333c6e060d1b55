"""What is wrong with the table, in words that say what to do."""

from collections.abc import Iterator

from partytable.table.inputs.offers import running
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
    if unplugged := sorted(room.pads.unplugged & room.seats.keys()):
        names = Listed(map(room.name, unplugged))
        warnings.append(Text("Unplugged: {names}. Plug it in again, and play on.", names=names))
    warnings += room.devices.troubles
    if room.devices.reader == "fault":
        warnings.append(
            Text("The card reader does not answer. Check its wires; the pads carry on.")
        )
    if room.devices.health.under_voltage:
        warnings.append(Text("The power supply is too weak. Use the official one."))
    if not running(room) and room.usb.uneven({s for s in room.seats if not room.is_bot(s)}):
        warnings.append(Text("Wired against USB is uneven. See Table, USB devices."))
    remark = room.remark[0] if room.remark else None
    return (*filter(None, (prompt, remark)), *map(Notice, warnings), *_stand_ins(room))[:MOST]


def _stand_ins(room: Room) -> Iterator[Notice]:
    """A guest may only be chatting, so this blames no pad."""
    if silent := sorted(room.pads.silent):
        names = Listed(map(room.name, silent))
        yield Notice(Text("Any pad can stand in for {names}.", names=names), "info")
