"""Head starts. A Little one's finds its own level in the game, and any other between games."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import median_low

from partytable.api import HEAD_START, LITTLE_ONE, MS, Room

Times = Mapping[int, int]
"""One race: when each seat slapped, in milliseconds."""
Reactions = Mapping[int, Sequence[int]]
"""Each seat's slaps, in milliseconds after the card appeared."""

FIRST_GUESSES = (600, 900, 1200)
"""Lags that stand in until the child's own have been seen."""
REMEMBERED = 11
LONGEST = 1800
"""Every verdict waits for the head start, so it cannot grow without end."""
PER_CARD = 0.035
"""The further share of races that a child gets for each card that it is short."""
LEEWAY = 0.02
"""Beyond an equal share, which would leave the child level in cards but seldom ahead."""
PAID = 2
"""Most chances pay two: so many slaps light up, and a child is measured against so many rivals."""
NO_RIVAL_SEEN = 1000
ENOUGH_SLAPS = 3
HEAD_START_RANGE = 10, 800


class HeadStarts:
    """Each seat's, in the next race."""

    def __init__(
        self,
        room: Room,
        racers: Iterable[int],
        races: Iterable[tuple[Times, Iterable[int]]],
        decks: Mapping[int, int] | None = None,
    ) -> None:
        """``races`` has each earlier race with the seats that were frozen in it."""
        set_ms = {seat: room.option(seat, HEAD_START) for seat in racers}
        self.little_ones = {seat for seat in set_ms if room.option(seat, LITTLE_ONE)}
        self.by_seat = {seat: ms * MS for seat, ms in set_ms.items()}
        grown = {seat: ms for seat, ms in set_ms.items() if seat not in self.little_ones}
        ranked = [
            ({seat: ms - grown.get(seat, 0) for seat, ms in times.items()}, frozen)
            for times, frozen in (races if self.little_ones else ())
        ]
        self._reactions = sorted(times[s] for times, _ in ranked for s in times.keys() & grown)
        for child in self.little_ones:
            fair = (times for times, frozen in ranked if child not in frozen)
            short = sum(decks.values()) / len(decks) - decks[child] if decks else 0
            self.by_seat[child] = head_start(child, grown, fair, short) * MS

    def after_false_slaps(self, child: int, count: int, reaction: int) -> int:
        """What is left of a Little one's head start. It is negative for a very quick slap.

        They rank no better than the others' median reaction and, after several, a slow one. With
        its head start a drumming child would win every race, and at the median still its share.
        """
        best_rank = _quantile(self._reactions or [NO_RIVAL_SEEN], 0.5 if count < 2 else 0.75)
        return min(self.by_seat[child], reaction - best_rank * MS)


def head_start(
    child: int, grown: Collection[int], races: Iterable[Times], cards_short: float = 0
) -> int:
    """The milliseconds with which the child would have kept up in its share of the last races.

    A child's times scatter far more than an adult's, so to level the averages is to let it win
    most races. And a child gives up once the pile has gone, so no slap counts as a very late one.
    """
    if not grown:
        return 0
    places = min(PAID, len(grown))
    lags = [*FIRST_GUESSES] * places
    for race in races:
        rivals = sorted(ms for seat, ms in race.items() if seat in grown)[:places]
        lags += [race[child] - ms if child in race else LONGEST for ms in rivals]
    share = (places + 1) / 2 / (len(grown) + 1) + LEEWAY + PER_CARD * cards_short
    lag = _quantile(sorted(lags[-REMEMBERED * places :]), share)
    return max(0, min(LONGEST, lag))


def _quantile(rising: Sequence[int], share: float) -> int:
    place = max(0.0, min(1.0, share)) * (len(rising) - 1)
    below, above = rising[int(place)], rising[min(int(place) + 1, len(rising) - 1)]
    return round(below + (above - below) * (place % 1))


def adapted(
    head_starts: Mapping[int, int], reactions: Reactions, winners: list[int]
) -> dict[int, int]:
    """Each head start, moved halfway to the seat's lag behind its typical rival.

    Fifty milliseconds too many let a child win most games, so no fixed guess stays fair.
    """
    typical = {s: median_low(ms) for s, ms in reactions.items() if len(ms) >= ENOUGH_SLAPS}
    least, most = HEAD_START_RANGE
    result = {}
    for seat, start in head_starts.items():
        rivals = [ms - head_starts.get(s, 0) for s, ms in typical.items() if s != seat]
        if start and seat in typical and rivals:
            result[seat] = (start + typical[seat] - median_low(rivals)) // 2
        elif start:  # too few slaps to measure, most often because all came too late
            result[seat] = start + (-50 if seat in winners else 50)
    return {seat: max(least, min(most, round(ms, -1))) for seat, ms in result.items()}
