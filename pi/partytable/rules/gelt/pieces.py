"""What is in the box, what a player holds, and what it is worth."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

DESIGNS = ("latke", "sufganiyah", "olive-feta")
PERKS_OF_A_DESIGN = 27
GOODY = "goody"
POT_O_GELT, TATER_TOTS = "pot-o-gelt", "tater-tots"
FACE_DECKS = {"nun": "jam-packed", "gimmel": POT_O_GELT, "hey": "latke-lore", "shin": "spin-class"}
AWARDS = {"cultured": "jam-packed", "historian": "latke-lore", "traditionalist": "spin-class"}
DECKS = (*AWARDS.values(), TATER_TOTS)
CARDS_IN_A_DECK = 28
SHAMASH = "shamash"
ROUNDS: tuple[int | str, ...] = (1, 2, 3, 4, SHAMASH, 5, 6, 7, 8)
ROUNDS_BY_NIGHTS: dict[int, tuple[int | str, ...]] = {8: ROUNDS, 4: (1, 2, SHAMASH, 3, 4)}
TREATS_FOR_A_PERK = 2
STAKE, TREATS_FOR_A_STEAL = 1, 2

Counts = Mapping[str, int]


def plus(counts: Counts, key: str, step: int = 1) -> Counts:
    """A copy with one count changed. Counts of nothing are left out."""
    return {name: n for name, n in {**counts, key: counts.get(key, 0) + step}.items() if n}


@dataclass(frozen=True)
class Present:
    id: int
    """The seat that started with it."""
    wrapped: bool = True


@dataclass(frozen=True)
class Player:
    treats: int
    present: Present | None = None
    tater_tots: bool = False
    perks: Counts = field(default_factory=dict)
    cards: Counts = field(default_factory=dict)
    streak: int = 0
    """Wrong answers in a row."""
    awards: tuple[str, ...] = ()
    award_points: int = 0

    @property
    def set_bonus(self) -> int:
        return sum(3 if n >= 5 else 2 if n >= 3 else 0 for n in self.perks.values())

    @property
    def points(self) -> int:
        return 2 * sum(self.perks.values()) + self.treats + self.set_bonus + self.award_points

    def with_treats(self, count: int) -> Self:
        return replace(self, treats=self.treats + count)

    def with_perk(self, design: str, count: int = 1) -> Self:
        return replace(self, perks=plus(self.perks, design, count))

    def unwrapped(self) -> Self:
        return replace(self, present=self.present and Present(self.present.id, wrapped=False))


def newcomer(seat: int, variant: str) -> Player:
    """What a player starts with."""
    return Player(0, Present(seat)) if variant == "presents" else Player(2)


def awarded(players: tuple[Player, ...], playing: list[int], scored: bool) -> tuple[Player, ...]:
    """The players after the last night: awards given and presents open."""
    result = [player.unwrapped() for player in players]
    for award, deck in AWARDS.items():
        most = max(players[seat].cards.get(deck, 0) for seat in playing)
        holders = [seat for seat in playing if most and players[seat].cards.get(deck) == most]
        for seat in holders:
            player = replace(result[seat], awards=(*result[seat].awards, award))
            if scored:
                points = player.award_points + (2 if len(holders) == 1 else 1)
                result[seat] = replace(player, award_points=points)
            else:
                result[seat] = player.with_treats(1)
    return tuple(result)


def swapped(a: Player, b: Player, give: str | None, take: str | None) -> tuple[Player, Player]:
    """One Perk each way. A side without one pays in Treats, unless neither has any."""
    if give is None and take is None:
        return a, b
    treats_from_a = 0 if give else min(TREATS_FOR_A_PERK, a.treats)
    treats_from_b = 0 if take else min(TREATS_FOR_A_PERK, b.treats)
    if give:
        a, b = a.with_perk(give, -1), b.with_perk(give)
    if take:
        a, b = a.with_perk(take), b.with_perk(take, -1)
    gain = treats_from_b - treats_from_a
    return a.with_treats(gain), b.with_treats(-gain)
