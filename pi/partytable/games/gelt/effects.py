"""Gelt Galore's own sounds, each with its lamp pattern."""

from partytable.api import GameSound

TREAT = GameSound("gelt/treat", "ss")
PERK = GameSound("gelt/perk", "s.s")
SWAP = GameSound("gelt/swap", "s.s")
UNWRAP = GameSound("gelt/unwrap", "oeoes")
CANDLE = GameSound("gelt/candle", ">>>>aa")
ALL = (TREAT, PERK, SWAP, UNWRAP, CANDLE)
