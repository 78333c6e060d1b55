"""The Pi's header as a Source. Lines that are busy or lost are reopened at each poll."""

import threading
import time
from collections.abc import Callable

from partytable.devices.gpio import Gpio, GpioUnavailable, open_gpio
from partytable.devices.wiring import Wiring
from partytable.signals.events import Edge
from partytable.signals.usb import Lamp


class GpioHeader:
    def __init__(self, wiring: Wiring, emit: Callable[[Edge], None]) -> None:
        self._wiring, self._emit = wiring, emit
        self._lock = threading.Lock()
        self._gpio: Gpio | None = None
        self._problem: str | None = None
        self._open()
        self.present = self._gpio is not None or self._problem is not None
        """Whether this machine has a Pi's header at all."""

    @property
    def working(self) -> bool:
        return self._gpio is not None

    def flush(self) -> int:
        with self._lock:
            return self._gpio.flush() if self._gpio else time.monotonic_ns()

    def light(self, lamps: frozenset[Lamp]) -> None:
        with self._lock:
            if self._gpio:
                self._gpio.light(frozenset(lamp for lamp in lamps if isinstance(lamp, int)))

    def poll(self) -> str | None:
        """Opens the lines again if that is needed, and says what is wrong."""
        if self._gpio and self._gpio.dead:
            problem = self._gpio.fault()
            self.close()
            for line in self._wiring.inputs:  # or a pad that was down would stay down
                self._emit(Edge(time.monotonic_ns(), line, False))
            return problem
        if self.present and self._gpio is None:
            self._open()
        return self._gpio.fault() if self._gpio else self._problem

    def close(self) -> None:
        with self._lock:
            gpio, self._gpio = self._gpio, None
        if gpio:
            gpio.close()

    def _open(self) -> None:
        try:
            self._gpio = open_gpio(self._wiring, self._emit)
        except GpioUnavailable as error:
            (self._problem,) = error.args  # str() would lose the Text
