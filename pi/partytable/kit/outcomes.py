"""What a game came to: its standings, and awards for what each player did."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from partytable.table.outcome import Feat, Outcome, RecordBoard
from partytable.table.views.evening import Award, Standing


def points_outcome(
    points: Mapping[int, int],
    unit: str = "points",
    awards: Iterable[Award] = (),
    feats: Iterable[Feat] = (),
    detail: Callable[[int], str] = lambda seat: "",
) -> Outcome:
    """``points`` is by seat. Seats level at the top share the win."""
    order, best = sorted(points, key=lambda seat: -points[seat]), max(points.values())
    standings = (Standing(seat, points[seat], points[seat] == best, detail(seat)) for seat in order)
    ranks = {seat: (count,) for seat, count in points.items()}
    return Outcome(tuple(standings), ranks, unit, tuple(awards), tuple(feats))


def award_for_most(
    art: str, title: str, counts: Mapping[int, int], least: int, detail: Callable[[int], str]
) -> Iterator[Award]:
    """``counts`` is by seat. There is none for fewer than ``least``, nor if all are level."""
    best = max(counts.values())
    holders = tuple(seat for seat, count in counts.items() if count == best)
    if best >= least and len(holders) < len(counts):
        yield Award(art, title, detail(best), holders)


@dataclass(frozen=True)
class Honour:
    """An award for one of a Tally's counts. It scores nothing."""

    counted: str
    art: str
    title: str
    detail: Callable[[int], str]
    """Puts the count into words."""
    least: int = 1
    superlative: bool = False
    """Its title says that nobody did better, so it never passes to a runner-up."""


class Tally:
    """Counts what the players did, and reads it out by the seats of those who finished."""

    def __init__(self, seats: Sequence[int], finishers: Iterable[int]) -> None:
        self._players = {seats[player]: player for player in sorted(finishers)}
        self._counts: defaultdict[str, Counter[int]] = defaultdict(Counter)

    def add(self, player: int, **counts: int) -> None:
        for counted, count in counts.items():
            self._counts[counted][player] += count

    def keep_best(self, player: int, **counts: int) -> None:
        for counted, count in counts.items():
            self._counts[counted] |= Counter({player: count})

    def __getitem__(self, counted: str) -> dict[int, int]:
        return {seat: self._counts[counted][player] for seat, player in self._players.items()}

    def feats(self, board: RecordBoard, counted: str, least: int = 1) -> list[Feat]:
        return [Feat(board.key, seat, n) for seat, n in self[counted].items() if n >= least]

    def for_most(self, honours: Iterable[Honour]) -> Iterator[Award]:
        """Each honour goes to whoever leads its count."""
        for each in honours:
            counts = self[each.counted]
            yield from award_for_most(each.art, each.title, counts, each.least, each.detail)

    def one_each(
        self, honours: Sequence[Honour], given: Iterable[Award], last_resort: tuple[str, str, str]
    ) -> Iterator[Award]:
        """A true award for every seat that has none of those ``given``.

        Each honour goes to the best of those who still wait, and comes twice only once all have
        had their turn. Who has earned none gets the art, title and detail of ``last_resort``.
        """
        has_one = {seat for award in given for seat in award.seats}
        waiting = [seat for seat in self._players if seat not in has_one]
        for honour in tuple(honours) * len(waiting):
            counts = self[honour.counted]
            rivals = counts if honour.superlative else waiting
            best = max((counts[seat] for seat in rivals), default=0)
            holders = tuple(seat for seat in waiting if counts[seat] == best)
            if holders and best >= honour.least:
                yield Award(honour.art, honour.title, honour.detail(best), holders)
                waiting = [seat for seat in waiting if seat not in holders]
        if waiting:
            yield Award(*last_resort, tuple(waiting))
