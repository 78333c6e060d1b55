"""Pads and tilt switches in, lamps out, on a Raspberry Pi's header."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from partytable.devices.wiring import Wiring
from partytable.signals.events import Edge
from partytable.text import Joined, Plural, Text

if TYPE_CHECKING:
    from partytable.devices.gpio_edges import EdgeReader
    from partytable.devices.gpio_lamps import LampPins

DEVICES = Path("/dev")
MODEL = Path("/proc/device-tree/model")
HEADER_CHIPS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
"""The chip behind the header is found by label: its number differs between Pi 5 kernels."""
FORBIDDEN = Text("The GPIO lines are forbidden. Run: sudo adduser $USER gpio, then log in again.")


class GpioUnavailable(Exception):
    """This is a Pi, but its lines cannot be opened. The message includes the remedy."""


class Gpio:
    def __init__(self, edges: "EdgeReader", lamps: "LampPins", problems: list[str]) -> None:
        self._edges = edges
        self._lamps = lamps
        self._problems = problems

    def flush(self) -> int:
        """See ``Source.flush``."""
        return self._edges.flush()

    def light(self, lamps: frozenset[int]) -> None:
        """Lights these lamps, counted from 1, and no others."""
        self._lamps.light(lamps)

    def faults(self) -> list[str]:
        """What does not work, each with its remedy. The rest carries on."""
        return list(filter(None, [self._edges.fault, *self._problems, self._lamps.fault]))

    def fault(self) -> str | None:
        return next(iter(self.faults()), None)

    @property
    def dead(self) -> bool:
        """No more edges will come. Closing and opening again may help."""
        return self._edges.fault is not None

    def close(self) -> None:
        self._edges.close()
        self._lamps.close()


def open_gpio(wiring: Wiring, emit: Callable[[Edge], None]) -> Gpio | None:
    """None where there is no Pi. ``emit`` must only enqueue. Lines that start closed emit too."""
    chip = find_chip()
    if chip is None:
        return None
    from partytable.devices.gpio_edges import EdgeReader
    from partytable.devices.gpio_lamps import LampPins

    lamp_lines = {f"lamp{number}": pin for number, pin in wiring.lamps.items()}
    try:
        users = _users(chip, wiring.inputs | lamp_lines)
        inputs = {line: pin for line, pin in wiring.inputs.items() if line not in users}
        if any(line.startswith("tilt") for line in users):
            inputs = {line: pin for line, pin in inputs.items() if line.startswith("pad")}
        if not inputs:
            raise GpioUnavailable(_busy(users))
        edges = EdgeReader(chip, inputs, emit)
    except OSError as error:
        cause = Text(
            "The GPIO lines cannot be opened ({reason}). Restart the box.", reason=error.strerror
        )
        raise GpioUnavailable(cause) from error
    lamps = {number: pin for number, pin in wiring.lamps.items() if f"lamp{number}" not in users}
    return Gpio(edges, LampPins(chip, lamps), [_busy(users)] if users else [])


def find_chip() -> Path | None:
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
        raise GpioUnavailable(FORBIDDEN)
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
