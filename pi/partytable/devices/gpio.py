"""Pads and tilt switches in, lamps out, on a Raspberry Pi's header."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from partytable.devices.wiring import Wiring
from partytable.signals.events import Edge
from partytable.signals.usb import Lamp
from partytable.text import Joined, Plural, Text

if TYPE_CHECKING:
    from partytable.devices.gpio_edges import EdgeReader
    from partytable.devices.gpio_lamps import LampPins

DEVICES = Path("/dev")
MODEL = Path("/proc/device-tree/model")
HEADER_CHIPS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
"""The chip behind the header is found by label: its number differs between Pi 5 kernels."""
FORBIDDEN = Text("The GPIO lines are forbidden. Run: sudo adduser $USER gpio, then log in again.")


class GpioHeader:
    """Where there is no Pi, it does nothing.

    ``emit`` must only enqueue. Lines that start closed emit too.
    """

    def __init__(self, wiring: Wiring, emit: Callable[[Edge], None]) -> None:
        self._wiring, self._emit = wiring, emit
        self._lock = threading.Lock()
        self._edges: EdgeReader | None = None
        self._lamps: LampPins | None = None
        self._problem = self._open()
        self.present = self.working or self._problem is not None
        """Whether this machine has a Pi's header at all."""

    @property
    def working(self) -> bool:
        return self._edges is not None

    def flush(self) -> int:
        """Emits what the kernel holds, and returns the time up to which that is everything."""
        with self._lock:
            return self._edges.flush() if self._edges else time.monotonic_ns()

    def light(self, lamps: frozenset[Lamp]) -> None:
        """Lights those of these lamps that are wired, and no others."""
        with self._lock:
            if self._lamps:
                self._lamps.light(frozenset(lamp for lamp in lamps if isinstance(lamp, int)))

    def faults(self) -> list[str]:
        """What does not work, each with its remedy. The rest carries on."""
        edges, lamps = self._edges, self._lamps
        found = edges.fault if edges else None, self._problem, lamps.fault if lamps else None
        return [fault for fault in found if fault]

    def poll(self) -> str | None:
        """Opens lines again that were busy or have failed, and says what is wrong."""
        if self._edges and self._edges.fault:
            self._problem = self._edges.fault
            self.close()
            for line in self._wiring.inputs:  # or a pad that was down would stay down
                self._emit(Edge(time.monotonic_ns(), line, False))
        elif self.present and not self.working:
            self._problem = self._open()
        return next(iter(self.faults()), None)

    def close(self) -> None:
        with self._lock:
            edges, lamps = self._edges, self._lamps
            self._edges = self._lamps = None
        if edges and lamps:
            edges.close()
            lamps.close()

    def _open(self) -> str | None:
        """Takes the lines that are free, and says what keeps it from the others."""
        try:
            return self._take_lines(chip) if (chip := find_chip()) else None
        except PermissionError:
            return FORBIDDEN
        except OSError as error:
            reason = error.strerror
            return Text(
                "The GPIO lines cannot be opened ({reason}). Restart the box.", reason=reason
            )

    def _take_lines(self, chip: Path) -> str | None:
        from partytable.devices.gpio_edges import EdgeReader
        from partytable.devices.gpio_lamps import LampPins

        inputs, lamps = self._wiring.inputs, self._wiring.lamps
        users = _users(chip, inputs | {f"lamp{number}": pin for number, pin in lamps.items()})
        inputs = {line: pin for line, pin in inputs.items() if line not in users}
        if any(line.startswith("tilt") for line in users):
            inputs = {line: pin for line, pin in inputs.items() if line.startswith("pad")}
        if inputs:
            self._edges = EdgeReader(chip, inputs, self._emit)
            free = {number: pin for number, pin in lamps.items() if f"lamp{number}" not in users}
            self._lamps = LampPins(chip, free)
        return _busy(users) if users else None


def find_chip() -> Path | None:
    """Raises PermissionError on a Pi whose chips this user may not open."""
    paths = sorted({path.resolve() for path in DEVICES.glob("gpiochip*")})
    if not paths:
        return None
    import gpiod

    forbidden = False
    for path in paths:
        try:
            with gpiod.Chip(str(path)) as chip:
                if chip.get_info().label in HEADER_CHIPS:
                    return path
        except OSError as error:
            forbidden |= isinstance(error, PermissionError)
    # Many laptops have GPIO chips that only root may open. That is no fault.
    if forbidden and is_pi():
        raise PermissionError(FORBIDDEN)
    return None


def is_pi() -> bool:
    try:
        return MODEL.read_bytes().startswith(b"Raspberry Pi")
    except OSError:
        return False


def _users(path: Path, lines: dict[str, int]) -> dict[str, str]:
    """Who already has each line that is taken."""
    import gpiod

    with gpiod.Chip(str(path)) as chip:
        infos = {line: chip.get_line_info(pin) for line, pin in lines.items()}
    return {line: info.consumer or "the kernel" for line, info in infos.items() if info.used}


def _busy(users: dict[str, str]) -> str:
    if "partytable" in users.values():
        return Text("Another table has the GPIO lines. Stop it: sudo systemctl stop partytable")
    line, user = next(iter(users.items()))
    if others := len(users) - 1:
        line = Plural("{line} and {n} more", "{line} and {n} more", others, line=line)
    if user.startswith(("spi", "i2c")):
        remedy = Text(
            "Switch {bus} off in raspi-config, or change wiring.toml.", bus=user[:3].upper()
        )
    else:
        remedy = Text("Stop that program, or change wiring.toml.")
    return Joined(" ", (Text("GPIO busy: “{user}” has {line}.", user=user, line=line), remedy))
