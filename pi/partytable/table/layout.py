"""What this box is fitted with, and which wire means what."""

from dataclasses import dataclass

from msgspec import Struct

from partytable.signals.events import Edge

KEYS = ("A", "L", "V", "U", "Q", "P", "Z", "M")
"""Seat by seat, spread out so that the first few players do not get in each other's way."""
SEATS = 8


@dataclass(frozen=True)
class Hardware:
    """What the app found."""

    pads: tuple[int, ...] = tuple(range(1, SEATS + 1))
    """The numbers of the pads in the wiring file. None are there at a laptop."""
    buttons_per_seat: int = 1
    keys: tuple[str, ...] = ()
    can_power_off: bool = False
    can_exit: bool = False
    can_change_network: bool = False
    can_open_console: bool = False
    can_control_tv: bool = False


class Layout(Struct, frozen=True, forbid_unknown_fields=True):
    """What the service screen learnt about plugs that are not in the wiring file's order."""

    seats: tuple[int, ...] = tuple(range(SEATS))
    """The seat of pad and lamp 1, 2, and so on (of each group of buttons, for purists)."""
    tilts: tuple[int, ...] = (1, 2, 3, 4)
    """The switch that the wires tilt1 to tilt4 really lead to."""

    def __post_init__(self) -> None:
        if sorted(self.seats) != list(range(SEATS)) or sorted(self.tilts) != [1, 2, 3, 4]:
            raise ValueError("each seat and each switch must stand once")

    def button(self, pad: int, buttons_per_seat: int) -> tuple[int, int | None]:
        """The pad's seat and, where each Location has a button, the seat whose Location it is."""
        group, location = divmod(pad - 1, buttons_per_seat)
        return self.seats[group % SEATS], location if buttons_per_seat > 1 else None

    def lamps(self, seats: frozenset[int]) -> frozenset[int]:
        return frozenset(self.seats.index(seat) + 1 for seat in seats)

    def remapped(self, edge: Edge) -> Edge:
        if not edge.line.startswith("tilt"):
            return edge
        return Edge(edge.t, f"tilt{self.tilts[int(edge.line[4:]) - 1]}", edge.closed)
