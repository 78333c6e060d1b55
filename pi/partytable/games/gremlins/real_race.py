"""One race over real cards, from its first slap until it is written in the record."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from partytable.api import LOST_RACE, SLAP_LASTS, Arbiter, Joined, Race, Room, Sound, Text, Touch

PAID = 2
"""A pair pays two, so the first two slaps light up."""


class RealRace:
    def __init__(self, room: Room, head_starts: Mapping[int, int]) -> None:
        self._room, self._head_starts = room, head_starts
        # With no decks to compare, a dead heat is by lot.
        lots = room.rng.sample(list(head_starts), len(head_starts))
        self._arbiter = Arbiter(head_starts, lambda seat: (lots.index(seat),), room.timings)
        self.presses: list[Touch] = []
        self.won_at: int | None = None
        self.report: Race | None = None

    def contested(self, touch: Touch) -> bool:
        """Whether another hand has only just come down."""
        return any(p.seat != touch.seat and touch.t - p.t < SLAP_LASTS for p in self.presses)

    def slap(self, touch: Touch) -> None:
        self.presses.append(touch)
        if self.won_at is None or touch.t <= self.won_at + LOST_RACE:
            self._arbiter.enter(touch.seat, touch.t)
        verdict_waits = self._head_starts[touch.seat] < max(self._head_starts.values())
        if verdict_waits and self.won_at is None:
            self._room.cue(Sound.CONFIRM, touch.seat)

    @property
    def due(self) -> int | None:
        return self._arbiter.due

    def decide(self) -> None:
        """The next slap in the order. Call it when ``due``."""
        arbiter, entry = self._arbiter, self._arbiter.verdict()
        self.won_at = self.won_at or self._room.now
        entry.won = len(arbiter.decided) <= PAID
        if entry.won:
            self._room.cue(Sound.TAKE, entry.seat)
        self.report = arbiter.report(min(each.t for each in arbiter.decided), self.won_at)

    def final_order(self) -> list[tuple[int, int]]:
        """Each slap's seat and stamp."""
        while self.due is not None:
            self.decide()
        return [(entry.seat, entry.t) for entry in self._arbiter.decided]


def among(race: Race | None, seats: Collection[int]) -> Race | None:
    """The race with only these seats' slaps. Those behind a removed one move up."""
    slaps = [slap for slap in race.slaps if slap.seat in seats] if race else []
    if race is None or not slaps:
        return None
    if len(slaps) == len(race.slaps):
        return race
    moved_up = tuple(replace(slap, won=place < PAID) for place, slap in enumerate(slaps))
    return Race(moved_up, "", False, False, race.since)


def verdict_words(room: Room, race: Race) -> tuple[str, str]:
    first, *others = (room.name(slap.seat) for slap in race.slaps)
    if not others:
        return Text("{name}!", name=first), ""
    second = Text("On a pair, {name} takes the other pile", name=others[0])
    if race.dead_heat:
        return Text("{name}, by lot!", name=first), Joined(". ", (Text("A dead heat"), second))
    return Text("{name} by {margin}!", name=first, margin=race.margin), second
