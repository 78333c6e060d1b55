"""What a game of Gremlins stores beside its record."""

from msgspec import Struct, field

from partytable.api import Count, SeatNumber


class GremlinsNotes(Struct, frozen=True):
    """Races go by the record's line of their card, so that an undo takes them back too."""

    frozen: list[SeatNumber] = field(default_factory=list)
    races: dict[int, list[tuple[SeatNumber, Count]]] = field(default_factory=dict)
    """Each seat's reaction, in milliseconds."""
    served: dict[int, list[SeatNumber]] = field(default_factory=dict)
    """The seats that were frozen in that race."""
