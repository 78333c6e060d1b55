"""The interactive part of ``doctor``, in which the builder taps, spins and scans."""

import signal
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from queue import SimpleQueue

from partytable.cli import eprint
from partytable.devices import wiring
from partytable.devices.gpio import Gpio
from partytable.devices.listener import Listener
from partytable.signals.dreidel import UNPLUGGED
from partytable.signals.events import (
    MS,
    SECOND,
    DreidelFault,
    Edge,
    Noise,
    Press,
    ReaderSignal,
    ReaderState,
    Release,
    Scan,
    Spin,
    SwitchSignal,
    Tilt,
)
from partytable.signals.switches import Switches
from partytable.signals.usb import HANDSETS, Button
from partytable.table.layout import Layout
from partytable.table.service import findings
from partytable.table.service.findings import Finding, PadRecord
from partytable.table.views.view import SEAT_NAMES
from partytable.text.words import counted

LAMP_STEP = SECOND // 2


class Checkup:
    """Listens to the pads, the dreidel and the reader for a while."""

    def __init__(self, wires: wiring.Wiring, layout: Layout) -> None:
        self.inbox: SimpleQueue[Edge | ReaderSignal | Button] = SimpleQueue()
        self.record: Callable[[Edge], None] = lambda edge: None
        self.reader = "absent"
        self.scans: list[Finding] = []
        self._wires, self._layout = wires, layout
        self._switches = Switches(wires.build)
        self._pads = {pad: PadRecord() for pad in wires.pads}
        self._usb_presses: Counter[str] = Counter()
        self._tilt = UNPLUGGED
        self._spin: list[Finding] = []

    def listen(self, gpio: Gpio | None, listener: Listener, duration: int) -> None:
        stop = threading.Event()
        numbers = (signal.SIGINT, signal.SIGTERM)
        before = {n: signal.signal(n, lambda *_: stop.set()) for n in numbers}
        scanning = threading.Thread(target=listener.run, args=[stop])
        scanning.start()
        eprint(
            f"Listening for {duration // SECOND} s; Ctrl-C ends it sooner. The lamps light in turn."
            "\nTap each pad, spin the dreidel and scan a card."
        )
        start = time.monotonic_ns()
        try:
            while not stop.wait(0.02) and (age := time.monotonic_ns() - start) < duration:
                self._drain_inbox(gpio.flush() if gpio else time.monotonic_ns())
                handset = age // LAMP_STEP % HANDSETS
                listener.usb.light(frozenset((each.handle, handset) for each in listener.devices))
                if gpio:
                    down = (self._plug(pad) + 1 for pad, seen in self._pads.items() if seen.down)
                    gpio.light(frozenset([1 + age // LAMP_STEP, *down]))
            self._drain_inbox(gpio.flush() if gpio else time.monotonic_ns())
        finally:
            stop.set()
            scanning.join()
            for number, handler in before.items():
                signal.signal(number, handler)

    def switch_findings(self) -> Iterator[Finding]:
        for pad, seen in self._pads.items():
            never_released = seen.down and seen.worst_bounce is None
            yield seen.finding(self._name(pad), stuck=never_released)
        if self._wires.tilts:
            yield findings.tilt_finding(self._tilt)
            yield from self._spin

    def usb_findings(self, listener: Listener, named: bool) -> Iterator[Finding]:
        """A device's name can be its owner's, and a serial port's holds its serial number."""
        for device in listener.devices:
            if device.handle in listener.roles.readers:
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
        if problem := listener.usb.poll():
            yield Finding("USB", "partly working", problem)

    def _drain_inbox(self, now: int) -> None:
        while not self.inbox.empty():
            match self.inbox.get():
                case Edge() as edge:
                    edge = self._layout.remapped(edge)
                    self.record(edge)
                    self._switches.feed(edge)
                case ReaderState(state=state) if state != "absent":
                    self.reader = state
                case Button(handle=handle, down=True):
                    self._usb_presses[handle] += 1
                case Scan(uid=uid):
                    self.scans = [Finding("Last scan", uid)]
                    eprint(f"  scanned {uid}")
        for event in self._switches.advance(now):
            self._on_signal(event)

    def _on_signal(self, event: SwitchSignal) -> None:
        match event:
            case Press() | Release() | Noise():
                self._pads[event.pad].note(event)
                if isinstance(event, Press):
                    eprint(f"  {self._name(event.pad)}")
            case Tilt():
                self._tilt = event.pattern
            case Spin() | DreidelFault():
                self._spin = [findings.spin_finding(event)]
                eprint(f"  dreidel: {self._spin[0].reading}")

    def _plug(self, pad: int) -> int:
        return (pad - 1) // self._wires.buttons_per_seat

    def _name(self, pad: int) -> str:
        return f"pad{pad} {SEAT_NAMES[self._layout.seats[self._plug(pad)]]}"
