"""All that guests press and scan: wired pads, USB devices, the window's keys and card readers."""

import sys
import threading
from collections.abc import Callable
from typing import cast

from partytable.app.link import FunctionKey
from partytable.app.supervisor import Supervisor
from partytable.devices.gpio_header import GpioHeader
from partytable.devices.reader import Reader
from partytable.devices.reader_simulated import SimulatedReader
from partytable.devices.readers import Readers
from partytable.devices.sources import Sources
from partytable.devices.usb import Usb
from partytable.devices.wiring import Wiring
from partytable.signals.events import Edge, ReaderSignal, ReaderState, Scan
from partytable.signals.switches import FLUSHED_LATENESS, LATENESS
from partytable.signals.usb import UsbRoles
from partytable.table.layout import KEYS
from partytable.table.messages import Input, Shortcut, Touch


class Inputs:
    def __init__(
        self,
        wiring: Wiring,
        reader: str | None,
        appliance: bool,
        emit: Callable[[Edge | Input], None],
        done: threading.Event,
    ) -> None:
        self._emit = emit
        self._readers = Readers(emit)
        self.header = GpioHeader(wiring, emit)
        self._usb = Usb(self._from_usb)
        self.show = Supervisor(self._from_the_show, done)
        self.sources = Sources(show=self.show, gpio=self.header, usb=self._usb)
        self.keys = () if self.header.working or appliance else KEYS
        """Each seat's key, at a desk. A box shows none."""
        self.lateness = FLUSHED_LATENESS if self.header.present else LATENESS
        simulated = reader == "simulated"
        self.simulated_reader = SimulatedReader(self._from_serial) if simulated else None
        self._reader = Reader(self._from_serial, reader)

    @property
    def work(self) -> dict[str, Callable[[threading.Event], None]]:
        """What needs a thread, by its name."""
        reader = (self.simulated_reader or self._reader).run
        if sys.platform != "linux":  # there, the show reads gamepads through SDL
            return {"card reader": reader}
        return {"card reader": reader, "USB input": self._usb.run}

    def follow(self, roles: UsbRoles) -> None:
        self._usb.follow(roles)
        self._reader.use_pn532(roles.pn532)

    def _from_the_show(self, event: object) -> None:
        if isinstance(event, Touch | Shortcut | Scan):
            self._usb.window_key(event)
        elif not isinstance(event, FunctionKey):
            self._emit(cast(Input, event))
        elif self.simulated_reader:
            self.simulated_reader.key(event.number)

    def _from_serial(self, signal: ReaderSignal) -> None:
        self._readers.put("serial", signal)

    def _from_usb(self, event: Input) -> None:
        if isinstance(event, Scan | ReaderState):
            self._readers.put("typing", event)
        else:
            self._emit(event)
