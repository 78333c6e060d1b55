"""The screen of Gelt Galore, and its own sounds, each with its lamp pattern."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from partytable.api import GameSound, Text
from partytable.api.kit import STEPPED_OUT, KitScreen

TREAT = GameSound("gelt/treat", "ss")
PERK = GameSound("gelt/perk", "s.s")
SWAP = GameSound("gelt/swap", "s.s")
UNWRAP = GameSound("gelt/unwrap", "oeoes")
CANDLE = GameSound("gelt/candle", ">>>>aa")
SOUNDS = (TREAT, PERK, SWAP, UNWRAP, CANDLE)

PERK_NAMES = {
    "latke": Text("Latke"),
    "sufganiyah": Text("Sufganiyah"),
    "olive-feta": Text("Olive and feta"),
    "goody": Text("Goody"),
}
NIGHTS = (
    Text("First night"),
    Text("Second night"),
    Text("Third night"),
    Text("Fourth night"),
    Text("Fifth night"),
    Text("Sixth night"),
    Text("Seventh night"),
    Text("Eighth night"),
)
ABSENT = {"": "", "away": STEPPED_OUT, "arriving": Text("Joins next night")}


def name_of_round(night: int | str) -> str:
    return NIGHTS[night - 1] if isinstance(night, int) else Text("Shamash Shakeup")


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
