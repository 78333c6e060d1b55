"""The outcome of a game that the most points win."""

from collections.abc import Mapping

from partytable.table.outcome import Outcome
from partytable.table.views.evening import Standing


def points_outcome(points: Mapping[int, int], unit: str = "points") -> Outcome:
    """``points`` is by seat. Seats level at the top share the win."""
    order = sorted(points, key=lambda seat: -points[seat])
    return Outcome(
        tuple(Standing(seat, points[seat], points[seat] == points[order[0]]) for seat in order),
        {seat: (count,) for seat, count in points.items()},
        unit,
    )
