"""Who is at the table, and whose turn it is."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from partytable.rules.core import clockwise
from partytable.rules.gelt import pieces
from partytable.rules.gelt.pieces import SHAMASH, Player
from partytable.rules.roster import MOST_SEATS, Roster


@dataclass(frozen=True)
class TurnOrder(Roster):
    players: tuple[Player, ...]
    _: KW_ONLY
    first: int
    turns: int = 0
    """Turns that are behind us, those skipped for guests who left included."""
    waiting: str | None = "spin"
    nights: int = 8
    arriving: tuple[tuple[int, int], ...] = ()
    """Late guests who wait for the next night, each with the seat after which they sit."""
    arrived: tuple[tuple[int, int], ...] = ()
    missed: int = 0
    """The turns of earlier rounds that late guests would have had."""
    last_round: int | None = None
    """Its index, once the host has called the last night."""

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def rounds(self) -> tuple[int | str, ...]:
        every = pieces.ROUNDS_BY_NIGHTS[self.nights]
        return every if self.last_round is None else every[: self.last_round + 1]

    @property
    def in_last_round(self) -> bool:
        return self.round == self.rounds[-1]

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The seats in the order of a round, those who are absent included."""
        late = len(self.arrived) + len(self.arriving)
        order = list(clockwise(self.first, len(self.players) - late))
        for seat, after in self.arrived:
            order.insert(order.index(after) + 1, seat)
        return tuple(order)

    @property
    def _place(self) -> tuple[int, int]:
        """How many rounds are behind us, and how many turns of this one."""
        return divmod(self.turns + self.missed, len(self.order))

    @property
    def round(self) -> int | str:
        return self.rounds[min(self._place[0], len(self.rounds) - 1)]

    @property
    def turn(self) -> int:
        return self.order[self._place[1]]

    @property
    def playing(self) -> frozenset[int]:
        """Those who can win, which they can while they are away. A latecomer is not yet one."""
        return frozenset(self.order) - self.left

    @property
    def latecomers(self) -> list[int]:
        """Those who will join at the next night."""
        return [seat for seat, _ in self.arriving if seat not in self.left]

    def others(self, seat: int) -> list[int]:
        """Everyone else at the table, from the player on the left to the player on the right."""
        here, at = self.at_the_table, self.order.index(seat)
        return [other for other in self.order[at + 1 :] + self.order[:at] if other in here]

    @property
    def objection_to_joining(self) -> str | None:
        if len(self.playing) + len(self.latecomers) >= MOST_SEATS:
            return f"this game is for {MOST_SEATS} players at most"
        if self.in_last_round and not self._night_begins:
            return "the last night has begun"
        return None

    @property
    def _night_begins(self) -> bool:
        return self._place[1] == 0 and self.waiting == "spin" and self.round != SHAMASH
