"""Guests who arrive, step out, leave, undo and lose power, at any moment and in any order."""

from collections import Counter
from random import Random

import pytest

from partytable.signals.events import MS, SECOND
from partytable.table.messages import Shortcut
from partytable.table.views.evening import Lobby
from tests.table.evening import Evening

TABLES = {
    "party": ("gelt", 3, {"party": True, "nights": 4, "spinner": "die"}),
    "presents": ("gelt", 2, {"variant": "presents", "nights": 4}),
    "real cards": ("gelt", 4, {"party": True, "nights": 4, "cards": "real"}),
    "heats": ("gremlins", 6, {"all_at_once": False, "best_of": 3, "pace": "frantic"}),
    "all at once": ("gremlins", 7, {"all_at_once": True, "pace": "frantic"}),
    "real deck": ("gremlins", 6, {"deck": "real", "best_of": 3}),
}
DULL = {
    "comfort",
    "phone",
    "quit",
    "lobby",
    "lessons",
    "fresh",
    "people",
    "language",
    "head_start_ms",
}
FAVOURED = {"undo": 4, "step-out": 3, "resume": 4, "back": 3, "next": 9, "rematch": 9, "sunrise": 3}
FAVOURED |= {"players": 12, "leave": 8}


def key(table, name):
    table.send(Shortcut(table.now, name))


def pick_anything(table, rng):
    weights = [0 if each in DULL else FAVOURED.get(each, 1) for each in table.keys]
    (wanted,) = rng.choices(range(len(weights)), weights)
    chosen, state = table.keys[wanted], table.view.state
    for _ in range((wanted - table.view.menu.cursor) % len(weights)):
        key(table, "next")
    if table.view.state == state:
        key(table, "confirm")
    return chosen


def fidget(kind, seed, steps):
    """The table does not recover here. Returns how often each thing was chosen."""
    game, guests, settings = TABLES[kind]
    rng, chosen = Random(seed), Counter()
    table = Evening(seed, **settings).start(game, *range(guests))
    for _ in range(steps):
        luck = rng.random()
        if isinstance(table.screen, Lobby):
            break
        if luck < 0.01 and table.table.room.games.unfinished:
            before = table.game
            table = table.after_a_power_cut(rng.getrandbits(32))
            assert table.keys[0] == "resume" and table.game == before
        elif luck < 0.07:
            table.hold(rng.randrange(8))
        elif luck < 0.13 and table.view.can_pause:
            key(table, "escape")
        elif (
            luck < 0.9
            and table.view.menu
            and not set(table.keys) & {"doubt", "clap", "vote", "tell"}
        ):
            chosen[pick_anything(table, rng)] += 1
        else:
            (table.hold if rng.random() < 0.3 else table.tap)(rng.randrange(8))
            table.wait(rng.choice([100 * MS, SECOND, 3 * SECOND]))
        people = [seat.person for seat in table.view.seats if seat.person]
        names = [seat.name for seat in table.view.seats]
        assert len(set(people)) == len(people) and len(set(names)) == len(names)
    return chosen


@pytest.mark.system
@pytest.mark.parametrize("kind", TABLES)
def test_nothing_that_a_menu_offers_fails(kind):
    assert fidget(kind, seed=1, steps=700).keys() >= {"undo", "leave"}
