"""What the table remembers of USB devices, and how it knows each again."""

from collections.abc import Callable, Collection, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from partytable.signals.usb import Device
from partytable.table.saved.parsing import SeatNumber, salvaged, stored
from partytable.table.saved.snapshot import Json

DOCUMENT = "usb"
ANY_BUTTON = 0
"""In place of a button's code: the whole device is that seat."""
MOST = 32


class Known(Struct, eq=False):
    model: str
    name: str
    serial: str = ""
    socket: str = ""
    seats: dict[int, SeatNumber] = {}
    """By the button's code."""
    reader: bool = False


class UsbMemory(Struct):
    format: Literal[1] = 1
    devices: list[Known] = []
    allowance_ms: Annotated[int, Meta(ge=0, le=100)] | None = None
    """How much earlier a USB slap counts than a wired one. None until the host has chosen."""

    @classmethod
    def read(cls, document: Json) -> "UsbMemory":
        return salvaged(document, cls)[0]

    def document(self) -> Json:
        """Empty while there is nothing to keep, so that a table without USB stores nothing."""
        useful = [known for known in self.devices if known.seats or known.reader][-MOST:]
        if not useful and self.allowance_ms is None:
            return {}
        document: Json = stored(UsbMemory(1, useful, self.allowance_ms))
        return document

    def recognise(self, new: Collection[Device], taken: Collection[Known]) -> Mapping[str, Known]:
        """By handle. Twins without serial numbers of their own are told apart by their sockets."""
        likenesses: tuple[Callable[[Device, Known], bool], ...] = (
            lambda device, known: (device.serial, device.socket) == (known.serial, known.socket),
            lambda device, known: device.serial == known.serial,
        )
        found: dict[str, Known] = {}
        for alike in likenesses:
            for device in new:
                for known in self.devices:
                    free = known not in taken and known not in found.values()
                    same = (device.model, device.name) == (known.model, known.name)
                    if device.handle not in found and free and same and alike(device, known):
                        found[device.handle] = known
                        known.socket = device.socket
        for device in new:
            if device.handle not in found:
                self.devices.append(Known(device.model, device.name, device.serial, device.socket))
                found[device.handle] = self.devices[-1]
        return found
