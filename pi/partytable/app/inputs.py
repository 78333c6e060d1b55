"""All that guests press and scan: wired pads, USB devices, the window's keys and card readers."""

import sys
import threading
from collections.abc import Callable

import pygame

from partytable.devices import keyboard
from partytable.devices.gamepads import Gamepads
from partytable.devices.gpio_header import GpioHeader
from partytable.devices.reader import Reader
from partytable.devices.reader_simulated import SimulatedReader
from partytable.devices.readers import Readers
from partytable.devices.sources import Sources
from partytable.devices.usb import Usb
from partytable.devices.wiring import Wiring
from partytable.signals.events import MS, Edge, ReaderSignal, ReaderState, Scan
from partytable.signals.switches import FLUSHED_LATENESS, LATENESS
from partytable.signals.usb import UsbRoles
from partytable.table.messages import Input

AT_A_DESK, ON_A_BOX = 8 * MS, 40 * MS
"""How exact a key's stamp is: a keyboard's own pace, or how seldom a box asks its window."""


class Inputs:
    def __init__(
        self,
        wiring: Wiring,
        reader: str | None,
        appliance: bool,
        emit: Callable[[Edge | Input], None],
    ) -> None:
        self._emit = emit
        self._readers = Readers(emit)
        self.header = GpioHeader(wiring, emit)
        self._usb = Usb(self._from_usb)
        self.sources = Sources(gpio=self.header, usb=self._usb)
        self.keys = () if self.header.working or appliance else keyboard.KEYS
        """Each seat's key, at a desk. A box shows none."""
        self.lateness = FLUSHED_LATENESS if self.header.present else LATENESS
        self._window_keys = keyboard.WindowKeys(AT_A_DESK if self.keys else ON_A_BOX)
        self._gamepads = None if sys.platform == "linux" else Gamepads()
        simulated = reader == "simulated"
        self.simulated_reader = SimulatedReader(self._from_serial) if simulated else None
        self._reader = Reader(self._from_serial, reader)

    @property
    def work(self) -> dict[str, Callable[[threading.Event], None]]:
        """What needs a thread, by its name."""
        reader = (self.simulated_reader or self._reader).run
        if self._gamepads:
            return {"card reader": reader}
        return {"card reader": reader, "USB input": self._usb.run}

    def window_is_up(self) -> None:
        if self._gamepads:
            self._gamepads.start()

    def from_the_window(self, event: pygame.event.Event, t: int) -> None:
        if key := self._window_keys.translate(event, t):
            self._usb.sift(key)
        elif self._gamepads and (news := self._gamepads.translate(event, t)):
            self._emit(news)
        elif self.simulated_reader and (number := keyboard.function_key(event)):
            self.simulated_reader.key(number)

    def follow(self, roles: UsbRoles) -> None:
        self._usb.follow(roles)
        self._reader.use_pn532(roles.pn532)

    def _from_serial(self, signal: ReaderSignal) -> None:
        self._readers.hear("serial", signal)

    def _from_usb(self, news: Input) -> None:
        if isinstance(news, Scan | ReaderState):
            self._readers.hear("typing", news)
        else:
            self._emit(news)
