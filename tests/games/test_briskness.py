"""How long games take and how much is said, on the virtual clock."""

from dataclasses import dataclass
from statistics import mean

import pytest

from partytable import plugins
from partytable.app.narration import Narration
from partytable.signals.events import SECOND
from partytable.table.bots import SKILLS
from tests.table.evening import Evening

SLOW = pytest.mark.system


@dataclass
class Played:
    promised: int
    minutes: float
    said: list


def played(game, players, seed, **settings):
    """As ``partytable simulate`` plays it."""
    table, said = Evening(seed, **settings), []
    Narration(table, said.append)
    table.plug_in_dreidel()
    table.seat(*range(players)).choose(game)
    promised = table.view.menu.options[table.keys.index("start")].value.number
    for seat in range(players):
        table.guests.add(seat, SKILLS[plugins.installed()[game].bot.simulated_as])
    table.choose("start")
    table.play_to_results()
    return Played(promised, table.now / (60 * SECOND), said)


@pytest.mark.parametrize(
    ("game", "players", "settings"),
    [
        ("gelt", 2, {"nights": 4}),
        ("gremlins", 3, {}),
        ("quiz", 4, {"quiz_length": 10}),
        pytest.param("gelt", 5, {}, marks=SLOW),
        pytest.param("gelt", 8, {"party": True, "nights": 4}, marks=SLOW),
        pytest.param("gremlins", 8, {"all_at_once": True}, marks=SLOW),
        pytest.param("gremlins", 4, {"pace": "gentle"}, marks=SLOW),
    ],
    ids=str,
)
def test_the_menu_says_about_how_long_a_game_takes(game, players, settings):
    games = [played(game, players, seed, **settings) for seed in (1, 2, 3)]
    assert games[0].promised == pytest.approx(mean(g.minutes for g in games), rel=0.15, abs=1)


def test_heats_and_a_best_of_three_take_longer_than_one_game():
    def promised(**settings):
        table = Evening(**settings).seat(*range(8))
        return table.table.games["gremlins"].duration(table.table.room)

    assert promised(all_at_once=True) == "About 3 minutes"
    assert promised(all_at_once=False) == promised(all_at_once=True, best_of=3) == "About 8 minutes"
