"""Gremlins' own sounds, each with its lamp pattern."""

from partytable.api import GameSound

FLIP = GameSound("gremlins/flip", "=")
"""Any card at all: neither its sound nor the lamps may tell a match."""
GLOW = GameSound("gremlins/glow", "a.a")
FREEZE = GameSound("gremlins/freeze", "s.")
BURN = GameSound("gremlins/burn", "oe")
SUNRISE = GameSound("gremlins/sunrise", ">>>>aa")
ALL = (FLIP, GLOW, FREEZE, BURN, SUNRISE)
