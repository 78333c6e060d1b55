"""The ready check and the season."""

from partytable.table.saved.people import ANIMALS
from partytable.table.views.evening import Contender, Group, Ladder, Ready
from tests.show.samples.props import KEYS, NAMES, choose, crowded, only, ordinary


def samples():
    start = only("hold", "Or hold, to start now or go back")
    yield "ready", ordinary(Ready("gelt", "Gelt Galore", (0, 1, 2, 3), frozenset({1})), start)
    bracket = Group("Heat 2", (4, 5, 6, 7)), Group("Through so far", ())
    heat = Ready("gremlins", "Heat 1", (0, 1, 2, 3), frozenset({0, 3}), bracket)
    yield "ready-crowded", crowded(heat, start, keys=KEYS)
    everyone = Ready("gelt", "Gelt Galore", tuple(range(8)), frozenset({2}))
    yield "ready-eight-crowded", crowded(everyone, start)
    ladder = tuple(
        Contender(name, picture, n + 1, 120 - 9 * n, (f"{8 - n} wins",))
        for n, (name, picture) in enumerate(zip(NAMES, ANIMALS, strict=False))
    )
    menu = choose("Back", "Crown the champion")
    few = tuple(Contender(ANIMALS[c.picture], c.picture, c.place, c.score) for c in ladder[:2])
    yield "season", ordinary(Ladder("The season so far", "3 nights · 7 games", few), menu)
    yield "season-crowded", crowded(Ladder("The season so far", "8 nights", ladder), menu)
