"""What changed hands in a move, worked out from the game before and after it."""

from collections.abc import Iterator, Sequence

from partytable.api import GameSound, Text
from partytable.api.kit import Gain
from partytable.games.gelt import effects
from partytable.rules.gelt.game import Gelt
from partytable.rules.gelt.pieces import Player

PERK_NAMES = {
    "latke": Text("Latke"),
    "sufganiyah": Text("Sufganiyah"),
    "olive-feta": Text("Olive and feta"),
    "goody": Text("Goody"),
}


def gains(before: Gelt, after: Gelt, seats: Sequence[int], now: int) -> tuple[Gain, ...]:
    return tuple(_gains(before.players, after.players, seats, now))


def _gains(
    before: Sequence[Player], after: Sequence[Player], seats: Sequence[int], now: int
) -> Iterator[Gain]:
    for item in ("treat", *PERK_NAMES):
        changes = {
            seat: _count(new, item) - _count(old, item)
            for seat, old, new in zip(seats, before, after, strict=True)
        }
        source = next((seat for seat, change in changes.items() if change < 0), None)
        yield from (Gain(item, n, source, seat, now) for seat, n in changes.items() if n > 0)
    holders = {old.present.id: seat for seat, old in zip(seats, before, strict=True) if old.present}
    for seat, new in zip(seats, after, strict=True):
        if new.present and holders[new.present.id] != seat:
            yield Gain("present", 1, holders[new.present.id], seat, now)


def _count(player: Player, item: str) -> int:
    return player.treats if item == "treat" else player.perks.get(item, 0)


def sound_of(moved: Sequence[Gain], before: Gelt, after: Gelt) -> GameSound | None:
    if any(gain.source is not None for gain in moved):
        return effects.SWAP
    if moved:
        return effects.TREAT if all(gain.item == "treat" for gain in moved) else effects.PERK
    pairs = zip(before.players, after.players, strict=True)
    return effects.UNWRAP if any(old.present != new.present for old, new in pairs) else None
