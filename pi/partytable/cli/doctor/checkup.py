"""The interactive part of ``doctor``, in which the builder taps, spins and scans."""

import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from queue import SimpleQueue
from typing import TextIO

from partytable.cli import eprint, interruption
from partytable.cli.listener import Listener
from partytable.devices import gpio, reader, trace
from partytable.devices.wiring import Wiring
from partytable.signals.dreidel import UNPLUGGED
from partytable.signals.events import (
    MS,
    SECOND,
    DreidelFault,
    Edge,
    Noise,
    Press,
    ReaderState,
    Release,
    Scan,
    Spin,
    Tilt,
)
from partytable.signals.switches import Switches
from partytable.signals.usb import HANDSETS, Button
from partytable.table.layout import Layout
from partytable.table.saved.documents import read_document
from partytable.table.saved.snapshot import Json
from partytable.table.service import findings
from partytable.table.service.findings import Finding, PadRecord
from partytable.table.usb import USB_DOCUMENT
from partytable.table.views.view import SEAT_NAMES
from partytable.text.words import counted

LAMP_STEP = SECOND // 2


class Checkup:
    """Opens the pads, the dreidel and the reader as the table would, and notes what they do."""

    def __init__(self, wires: Wiring, port: str | None, documents: Mapping[str, Json]) -> None:
        self._wires, self._layout = wires, read_document(documents, Layout)
        self._inbox: SimpleQueue[object] = SimpleQueue()
        self.header = gpio.GpioHeader(wires, self._inbox.put)
        self._usb = Listener(self._inbox.put, port, documents.get(USB_DOCUMENT, {}))
        self._switches = Switches(wires.build)
        self._pads = {pad: PadRecord() for pad in wires.pads}
        self._usb_presses: Counter[str] = Counter()
        self._reader, self._tilt = "absent", UNPLUGGED
        self._spin: list[Finding] = []
        self._scan: list[Finding] = []
        self.trace: TextIO | None = None
        """Gets a row for each edge."""

    def listen(self, seconds: float) -> None:
        usb, start = self._usb, time.monotonic_ns()
        if not (self.header.working or usb.serial.ports or usb.devices):
            usb.search()  # a permission error is reported only once it has come twice
            return
        eprint(f"Listening for {seconds:g} s; Ctrl-C ends it sooner. The lamps light in turn.")
        eprint("Tap each pad, spin the dreidel and scan a card.")
        with interruption() as stop:
            scanning = threading.Thread(target=usb.listen, args=[stop], daemon=True)
            scanning.start()
            while not stop.wait(0.02) and (age := time.monotonic_ns() - start) < seconds * SECOND:
                self._catch_up()
                step = age // LAMP_STEP
                down = (self._plug(pad) + 1 for pad, seen in self._pads.items() if seen.down)
                self.header.light(frozenset([1 + step, *down]))
                usb.light(frozenset((each.handle, step % HANDSETS) for each in usb.devices))
            self._catch_up()
            stop.set()
            scanning.join()

    def findings(self, named: bool) -> list[Finding]:
        """Unless ``named``, USB devices go by their models."""
        return [*self._on_the_header(), *self._on_usb(named), self._on_the_reader(), *self._scan]

    def _on_the_header(self) -> Iterator[Finding]:
        working = self.header.working
        for fault in self.header.faults():
            yield Finding("GPIO", "partly working" if working else "unavailable", fault)
        if not self.header.present and gpio.is_pi():
            yield Finding("GPIO", "no chip", "Use Raspberry Pi OS, with its own kernel.")
        elif not self.header.present:
            yield Finding("GPIO", "no Raspberry Pi header: keyboard and gamepads only")
        for pad, seen in self._pads.items() if working else ():
            never_released = seen.down and seen.worst_bounce is None
            yield seen.finding(self._name(pad), stuck=never_released)
        if working and self._wires.tilts:
            yield from (findings.tilt_finding(self._tilt), *self._spin)

    def _on_usb(self, named: bool) -> Iterator[Finding]:
        """A device's name can be its owner's, and a serial port's holds its serial number."""
        for device in self._usb.devices:
            if device.handle in self._usb.roles.readers:
                use = "a card reader"
            elif device.kind == "serial":
                use = f"the serial port {device.handle}, not in use"
            elif device.kind == "keys":  # a count of keystrokes would be private
                use = "keys"
            else:
                presses = counted(self._usb_presses[device.handle], "button")
                use = f"{presses} pressed, exact to {device.grain // MS} ms"
            model = "an adapter" if device.kind == "serial" else device.model
            yield Finding("USB", f"{device.name if named else model}: {use}")
        if self._usb.problem:
            yield Finding("USB", "partly working", self._usb.problem)

    def _on_the_reader(self) -> Finding:
        if self._reader != "absent" or not (ports := self._usb.serial.ports):
            return findings.reader_finding(self._reader)
        if ports[0].startswith(reader.PN532):
            remedy = "Check its plug and its path, and close any program that has the port."
            return Finding("Card reader", f"{ports[0]} says nothing", remedy)
        remedy = "Close any program that has the port. If the Pico is new, run: make firmware"
        return Finding("Card reader", f"the Pico at {ports[0]} says nothing", remedy)

    def _catch_up(self) -> None:
        now = self.header.flush()
        while not self._inbox.empty():
            self._note(self._inbox.get())
        for signal in self._switches.advance(now):
            self._note(signal)

    def _note(self, event: object) -> None:
        match event:
            case Edge():
                self._switches.feed(edge := self._layout.remapped(event))
                if self.trace:
                    print(trace.row(edge), file=self.trace)
            case Press() | Release() | Noise():
                self._pads[event.pad].note(event)
                if isinstance(event, Press):
                    eprint(f"  {self._name(event.pad)}")
            case Tilt():
                self._tilt = event.pattern
            case Spin() | DreidelFault():
                self._spin = [findings.spin_finding(event)]
                eprint(f"  dreidel: {self._spin[0].reading}")
            case ReaderState() if event.state != "absent":
                self._reader = event.state
            case Button(down=True):
                self._usb_presses[event.handle] += 1
            case Scan():
                self._scan = [Finding("Last scan", event.uid)]
                eprint(f"  scanned {event.uid}")

    def _plug(self, pad: int) -> int:
        return (pad - 1) // self._wires.buttons_per_seat

    def _name(self, pad: int) -> str:
        return f"pad{pad} {SEAT_NAMES[self._layout.seats[self._plug(pad)]]}"
