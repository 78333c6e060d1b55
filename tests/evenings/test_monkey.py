import pytest

from tests.evenings.monkey import Monkey, painter
from tests.evenings.series_monkey import SeriesMonkey


def test_a_short_monkey_breaks_nothing(home):
    seen = Monkey(1, home).run(2500)
    assert seen["power cuts"] and seen["walks to the lobby"] and len(seen) > 8


@pytest.mark.system
def test_no_win_changes_its_owner_unasked(tmp_path):
    seen = SeriesMonkey(1, tmp_path).run(120)
    assert all(seen[deed] for deed in ("name", "merge", "delete", "restore", "wins carried over"))


@pytest.mark.parametrize("game", [pytest.param("quiz", marks=pytest.mark.system), "dreidel"])
def test_the_monkey_plays_a_game_to_its_end(home, game):
    monkey = Monkey(1, home)
    monkey.play(game, 1000)
    while not monkey.seen["finished games"] and monkey.seen.total() < 20_000:
        monkey.play(game, 500)
    assert monkey.seen["finished games"] and monkey.seen[f"{game.title()}Play"] > 200
    assert monkey.seen["teams"]


@pytest.mark.system
def test_a_longer_monkey_plays_both_games_and_every_view_draws(home):
    seen = Monkey(2, home, painter()).run(12_000)
    assert seen["GremlinsPlay"] and seen["GeltPlay"] and seen["finished games"]
