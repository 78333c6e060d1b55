"""The outcome of a game that the most points win, and its awards."""

from collections.abc import Callable, Iterator, Mapping

from partytable.table.outcome import Outcome
from partytable.table.views.evening import Award, Standing


def points_outcome(points: Mapping[int, int], unit: str = "points") -> Outcome:
    """``points`` is by seat. Seats level at the top share the win."""
    order = sorted(points, key=lambda seat: -points[seat])
    return Outcome(
        tuple(Standing(seat, points[seat], points[seat] == points[order[0]]) for seat in order),
        {seat: (count,) for seat, count in points.items()},
        unit,
    )


def award_for_most(
    art: str, title: str, counts: Mapping[int, int], least: int, detail: Callable[[int], str]
) -> Iterator[Award]:
    """``counts`` is by seat. There is none for fewer than ``least``, nor if all are level."""
    best = max(counts.values())
    holders = tuple(seat for seat, count in counts.items() if count == best)
    if best >= least and len(holders) < len(counts):
        yield Award(art, title, detail(best), holders)
