import pytest

from partytable.app.simulation import Simulation
from tests.evenings.rivals import (
    adult,
    attentive,
    cheats_share,
    child,
    game,
    little_ones_lot,
    masher,
    shares,
    slaps_every_card,
)


@pytest.mark.parametrize("games", [3, pytest.param(40, marks=pytest.mark.system)])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("cheat", [masher, slaps_every_card])
@pytest.mark.system
def test_slapping_without_looking_wins_less_than_a_fair_share(cheat, players, games):
    assert cheats_share(cheat, players, games) < 1 / players


def test_the_same_bots_on_other_pins_play_the_very_same_game():
    def moves(*seats):
        table = game(7, dict.fromkeys(seats, attentive), Simulation)
        return [(line["do"], line.get("seat")) for line in table.record[1:]]

    assert moves(0, 1, 2) == moves(2, 5, 7)


@pytest.mark.system
def test_identical_bots_win_equally_often_whatever_their_pins():
    games = 200
    found = shares(games, dict.fromkeys((0, 3, 4, 7), attentive), Simulation).values()
    chi_square = sum((share - 0.25) ** 2 / 0.25 for share in found) * games
    assert chi_square < 7.81  # three degrees of freedom, 5%


def test_a_little_one_takes_about_its_share_of_piles_and_keeps_some_cards():
    tables = [game(n, {0: child, 1: adult, 2: adult, 3: adult}, little_ones=[0]) for n in (0, 1)]
    takers = [line["seat"] for table in tables for line in table.record if "us" in line]
    assert 0.15 < takers.count(0) / len(takers) < 0.35
    assert all(s.score for table in tables for s in table.view.screen.standings if s.seat == 0)


@pytest.mark.system
def test_a_little_one_wins_about_its_share_against_three_adults_and_seldom_has_no_cards():
    wins, empty = little_ones_lot(80, child)
    assert 0.15 <= wins <= 0.35 and empty < 0.1


@pytest.mark.parametrize("games", [1, pytest.param(12, marks=pytest.mark.system)])
def test_a_little_one_who_only_drums_wins_less_than_a_fair_share(games):
    assert little_ones_lot(games, masher)[0] < 1 / 4
