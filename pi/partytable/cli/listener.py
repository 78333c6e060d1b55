"""USB devices and card readers without a table, for ``doctor`` and ``tags watch``."""

import os
import threading
from collections.abc import Callable, Mapping

from partytable.devices.usb import Usb
from partytable.signals.usb import Plugged, UsbRoles
from partytable.store.database import Store
from partytable.store.home import STORE, home
from partytable.table.saved.parsing import valid_part
from partytable.table.saved.snapshot import Json
from partytable.table.usb import StoredUsb, recognise


def stored_documents() -> Mapping[str, Json]:
    """Where there is no store yet, none is made."""
    if not os.path.exists(home() / STORE):
        return {}
    with Store.open(home()) as store:
        return store.documents()


class Listener(Usb):
    """``remembered`` is the table's document of USB devices, which says which are readers."""

    def __init__(self, emit: Callable[[object], None], port: str | None, remembered: Json) -> None:
        def hear(event: object) -> None:
            if isinstance(event, Plugged):
                known = recognise(event.devices, valid_part(remembered, StoredUsb).devices)
                self.follow(UsbRoles.of_readers(d for d in event.devices if known[d.handle].reader))
            emit(event)

        super().__init__(hear, port)
        self.search()

    def listen(self, stop: threading.Event) -> None:
        watching = threading.Thread(target=self.run, args=[stop])
        watching.start()
        try:
            self.serial.run(stop)
        finally:
            stop.set()
            watching.join()
            self.close()
