"""The views of whole games, as bots play them at the real table."""

from random import Random

from partytable.app.replay import timeline
from partytable.app.simulation import Simulation
from partytable.decks import builtin
from partytable.signals.events import SECOND
from partytable.table.saved.snapshot import Snapshot
from partytable.table.views.view import PAUSE_HOLD


def played(game, players, seed, lessons=False):
    """Each view with the time at which it came up, from the empty lobby to the results."""
    table = Simulation(seed)
    views = timeline(table)
    table.seat_bots(players)
    table.choose(game)
    if lessons:
        table.choose("lessons")
        table.wait(60 * SECOND)
    table.choose("start")
    table.play_to_results()
    return [(moment.t, moment.view) for moment in views]


def wandered(seed, steps):
    """The views that three guests meet if they choose at random, and leave each game early."""
    table, rng = Simulation(seed, Snapshot(packs=(builtin.load(),))), Random(seed)
    table.plug_in_dreidel()
    for seat in range(3):
        table.tap(seat)
    for _ in range(steps):
        view = table.view
        yield table.now, view
        if view.can_pause and rng.random() < 0.1:
            table.press(1, PAUSE_HOLD + SECOND)
            table.tap(1, PAUSE_HOLD + SECOND)
        elif view.menu and view.menu.gesture == "choose" and view.lit:
            table.choose(rng.choice(view.menu.options).key)
        else:
            rng.choice((table.tap, table.hold))(rng.choice([*view.lit] or [0]))
            table.wait(SECOND)


def spans(views):
    """Each view with its start and its end."""
    ends = [start for start, _ in views[1:]] + [views[-1][0] + 6 * SECOND]
    return [(start, end, view) for (start, view), end in zip(views, ends, strict=True)]
