"""USB devices and card readers without a table, for ``doctor`` and ``tags watch``."""

import threading
from collections.abc import Callable

from partytable.devices import reader
from partytable.devices.readers import Readers
from partytable.devices.usb import Usb
from partytable.signals.events import ReaderSignal
from partytable.signals.usb import Button, Device, Plugged, UsbRoles
from partytable.table.saved.snapshot import Json
from partytable.table.usb import StoredUsb


class Listener:
    """``remembered`` is the table's document of USB devices, which says which are readers."""

    def __init__(
        self, emit: Callable[[ReaderSignal | Button], None], port: str | None, remembered: Json
    ) -> None:
        self.devices: tuple[Device, ...] = ()
        self._emit, self._port, self._remembered = emit, port, remembered
        self._readers = Readers(emit)
        self._serial = reader.Reader(lambda event: self._readers.put("serial", event), port)
        self.usb = Usb(self._on_usb_event)
        self.roles = UsbRoles()
        self.usb.search()

    @property
    def ports(self) -> list[str]:
        """The serial ports on which a reader is expected."""
        chosen = self.roles.pn532 and reader.PN532 + self.roles.pn532
        return [port] if (port := self._port or chosen) else reader.find_ports()

    def run(self, stop: threading.Event) -> None:
        watching = threading.Thread(target=self.usb.run, args=[stop])
        watching.start()
        try:
            self._serial.run(stop)
        finally:
            stop.set()
            watching.join()
            self.usb.close()

    def _on_usb_event(self, event: object) -> None:
        if isinstance(event, Plugged):
            self.devices = event.devices
            known = StoredUsb.read(self._remembered).recognise(event.devices, ())
            self.roles = UsbRoles.of_readers(d for d in event.devices if known[d.handle].reader)
            self.usb.follow(self.roles)
            self._serial.use_pn532(self.roles.pn532)
        elif isinstance(event, Button):
            self._emit(event)
        elif isinstance(event, ReaderSignal):
            self._readers.put("typing", event)
