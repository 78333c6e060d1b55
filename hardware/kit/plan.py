"""Where each line of the program's wiring goes: header pin, breadboard row, terminal."""

from dataclasses import dataclass

from hardware.kit import circuit
from hardware.kit.pins import header_pin
from partytable.devices import wiring
from partytable.table.views.view import SEAT_NAMES

# The cores of the dreidel's cable. Red stays unused: it means 12 V everywhere in the table.
TILT_CORES = ("green", "yellow", "blue", "white")
FILTER_ROWS = range(4, 64)
DRIVER_ROWS = range(20, 29)
# Every other row, so that no bare legs touch, and backwards, so that no links cross.
LAMP_DIODE_ROWS = range(15, 0, -2)


@dataclass(frozen=True)
class Line:
    kind: str
    number: int
    gpio: int
    row: int
    """The row of its jumper and diode, on the filter board or the lamp board."""
    way: int
    """Its place on the SWITCH strip or the LAMP strip."""

    @property
    def name(self) -> str:
        return f"{self.kind}{self.number}"

    @property
    def pin(self) -> int:
        return header_pin(self.gpio)

    @property
    def label(self) -> str:
        return f"pin {self.pin} (GPIO {self.gpio})"

    @property
    def driver_row(self) -> int:
        """A lamp's row at the driver chip: its input is at e and its output at f."""
        return DRIVER_ROWS[self.number - 1]

    @property
    def filter(self) -> circuit.Filter:
        return circuit.STIFF_FILTER if self.gpio in circuit.FIXED_PULL_UPS else circuit.FILTER


@dataclass(frozen=True)
class Plan:
    pads: tuple[Line, ...]
    tilts: tuple[Line, ...]
    lamps: tuple[Line, ...]
    buttons_per_seat: int
    reach: int
    """How many rows a series resistor spans."""

    @property
    def switches(self) -> tuple[Line, ...]:
        return self.pads + self.tilts

    def owner(self, line: Line) -> str:
        if line.kind == "tilt":
            return "dreidel"
        if line.kind == "lamp" or self.buttons_per_seat == 1:
            return SEAT_NAMES[line.number - 1]
        seat, location = divmod(line.number - 1, self.buttons_per_seat)
        return f"{SEAT_NAMES[seat]}, at {SEAT_NAMES[location]}'s Location"


def lay_out(wired: wiring.Wiring) -> Plan:
    switches = [("pad", *pad) for pad in sorted(wired.pads.items())]
    switches += [("tilt", *tilt) for tilt in sorted(wired.tilts.items())]
    pitch = min(len(FILTER_ROWS) // len(switches), 5)
    lines = tuple(
        Line(kind, number, gpio, FILTER_ROWS[place * pitch], place + 1)
        for place, (kind, number, gpio) in enumerate(switches)
    )
    lamps = tuple(
        Line("lamp", number, gpio, LAMP_DIODE_ROWS[number - 1], number)
        for number, gpio in sorted(wired.lamps.items())
    )
    pads = len(wired.pads)
    return Plan(lines[:pads], lines[pads:], lamps, wired.buttons_per_seat, min(pitch - 1, 3))


def plans() -> tuple[Plan, Plan]:
    """The default wiring's plan and the purists'."""
    return lay_out(wiring.load(None)), lay_out(wiring.load(wiring.PURIST))
