"""The screen by which the TV's delay is measured."""

from dataclasses import dataclass

from partytable.table.views.view import Screen


@dataclass(frozen=True)
class Beat(Screen):
    """A pad that flashes, for a guest to tap along with."""

    title: str
    instruction: str
    flash: bool | None
    """None while the lamps keep the beat, and the TV must not."""
    taps: int
    wanted: int
