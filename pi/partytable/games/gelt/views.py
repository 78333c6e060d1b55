"""The screen of Gelt Galore."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from partytable.api import Text
from partytable.api.kit import STEPPED_OUT, KitScreen

ABSENT = {"": "", "away": STEPPED_OUT, "arriving": Text("Joins next night")}


@dataclass(frozen=True)
class Purse:
    """What one player holds."""

    seat: int
    treats: int
    perks: tuple[tuple[str, int], ...] = ()
    """``latke``, ``sufganiyah``, ``olive-feta`` or ``goody``, with counts."""
    cards: tuple[tuple[str, int], ...] = ()
    """Trivia decks, with the cards won."""
    present: tuple[int, bool] | None = None
    """The seat that brought it, and whether it is still wrapped."""
    score: int | None = None
    absent: Literal["", "away", "arriving"] = ""
    """They have stepped out, or wait for the next night."""


@dataclass(frozen=True, kw_only=True)
class GeltTable(KitScreen):
    turn: int
    purses: tuple[Purse, ...]
    shakeup: bool = False
    """The Shamash Shakeup, halfway through the nights."""
    night_since: int | None = 0
    """When the candles were lit. None while they wait for a Little one."""
    lighting: bool = False
    """A new night begins: the menorah has the stage."""
    doubter: int | None = None

    @property
    def night(self) -> int:
        """This many candles burn."""
        return self.round

    def for_phones(self) -> Mapping[str, object]:
        return {**super().for_phones(), "token": "flame"}
