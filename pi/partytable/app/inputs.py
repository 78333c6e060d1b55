"""All that guests press and scan: wired pads, USB devices, the window's keys and card readers."""

import threading
from collections.abc import Callable
from typing import cast

from partytable.app.link import FunctionKey
from partytable.app.supervisor import Supervisor
from partytable.devices.gpio import GpioHeader
from partytable.devices.reader_simulated import SimulatedReader
from partytable.devices.usb import Usb
from partytable.devices.wiring import Wiring
from partytable.signals.events import Edge, Scan
from partytable.signals.switches import FLUSHED_LATENESS, LATENESS
from partytable.signals.usb import Lamp
from partytable.table.messages import Input, Shortcut, Touch


class Inputs:
    def __init__(
        self,
        wiring: Wiring,
        reader: str | None,
        emit: Callable[[Edge | Input], None],
        done: threading.Event,
    ) -> None:
        self._emit = emit
        self.header = GpioHeader(wiring, emit)
        self.usb = Usb(emit, reader)
        self.show = Supervisor(self._from_the_show, done)
        self.lateness = FLUSHED_LATENESS if self.header.present else LATENESS
        simulated = reader == "simulated"
        self.simulated_reader = SimulatedReader(self.usb.from_serial) if simulated else None

    def flush(self) -> int:
        """Has each source emit what it holds. Returns the time up to which that is everything.

        Decode only up to this time, and a starved thread can delay a verdict but never change it.
        """
        return min(self.show.flush(), self.header.flush(), self.usb.flush())

    def light(self, lamps: frozenset[Lamp]) -> None:
        """Lights these lamps, and no others. It never waits."""
        self.header.light(lamps)
        self.usb.light(lamps)

    def close(self) -> None:
        self.show.close()
        self.header.close()
        self.usb.close()

    def _from_the_show(self, event: object) -> None:
        if isinstance(event, Touch | Shortcut | Scan):
            self.usb.window_key(event)
        elif not isinstance(event, FunctionKey):
            self._emit(cast(Input, event))
        elif self.simulated_reader:
            self.simulated_reader.key(event.number)
