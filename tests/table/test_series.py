"""Heats, finals and a best of three, with guests who come and go."""

from random import Random

import pytest

from partytable.store.database import Store
from partytable.table.bots import SKILLS
from partytable.table.series import Series
from partytable.table.views.evening import Lobby, Ready
from tests.table.evening import BLUE, RED, Evening
from tests.table.stored import Stored, save
from tests.table.test_people import through_the_lessons, wins


@pytest.mark.parametrize("most", [2, 3, 5])
@pytest.mark.parametrize("best_of", [1, 3])
def test_every_series_ends_with_one_champion_and_every_late_guest_of_the_heats_plays(most, best_of):
    for seed in range(60):
        rng = Random(seed)
        seated = rng.sample(range(8), rng.randint(most + 1, 8))
        series, played = Series.among(seated, most, best_of, rng), set()
        for _ in range(60):
            assert 2 <= len(series.players) <= most
            played |= set(series.players)
            series = series.after({seat: (rng.randrange(3),) for seat in series.players}, most)
            if series.over:
                break
            if not series.played and len(seated) < 8 and rng.random() < 0.3:
                seated.append(min({*range(8)} - {*seated}))
            series = series.next_among(seated, 2, most)
        assert series.over and len(series.leaders) == 1 and played == set(seated)


def test_three_level_after_three_games_play_a_deciding_one():
    series = Series((0, 1, 2, 3), best_of=3)
    for winner in range(3):
        series = series.after({seat: (seat == winner,) for seat in series.players}, 5)
    decider = series.next_among(range(4), 2, 5)
    assert not series.over and (decider.stage, decider.players) == ("Deciding game", (0, 1, 2))


def test_a_late_guest_joins_a_final_of_three_once_however_often_it_is_drawn():
    final = Series((0, 1, 2), best_of=3, through=(0, 1, 2), played=1, entered=(*range(6),))
    drawn = final.next_among(range(7), 2, 5)
    assert drawn.players == drawn.next_among(range(7), 2, 5).players == (0, 1, 2, 6)


def test_whoever_takes_a_leavers_seat_plays_and_inherits_no_win():
    best_of_three = Series((0, 1, 2), best_of=3, played=1, wins=(0, 1, 0, 0, 0, 0, 0, 0))
    third = best_of_three.after({0: (1,), 2: (0,)}, 5).next_among(range(3), 2, 5)
    assert (third.players, third.leaders) == ((0, 1, 2), (0,))
    heat = Series((0, 1, 2), heat=1, next_heat=(3, 4, 5), entered=(*range(6),))
    assert 1 in heat.after({0: (1,), 2: (0,)}, 5).next_among(range(6), 2, 5).players


def test_heats_show_their_draw_first():
    table = Evening(all_at_once=False).seat(*range(7))
    table.choose("gremlins")
    table.hold(RED)
    assert isinstance(table.screen, Ready) and table.screen.title == "Heat 1"
    second = table.screen.bracket[0]
    assert second.title == "Heat 2" and sorted(table.screen.players + second.seats) == [*range(7)]


@pytest.fixture
def after_one_of_three(home):
    table = Stored(home).seat(RED, BLUE)
    table.choose("gremlins", "best_of", "start")
    through_the_lessons(table)
    table.guests.add(BLUE, SKILLS["sharp"])
    table.play_to_results()
    return table


def test_a_game_of_a_series_is_finished_and_counted_at_once(after_one_of_three, home):
    table = after_one_of_three.after_a_power_cut()
    with Store.open(home) as store:
        assert store.games()[0].summary["winners"] == ["Owl"]
    table.choose("fresh")
    assert table.screen.title == "Abandon this series?"
    table.choose("yes")
    assert isinstance(table.screen, Lobby) and [s.name for s in table.view.seats] == ["Fox", "Owl"]
    table.hold(RED)
    assert wins(table) == {"Owl": "1"}
    assert isinstance(table.after_a_power_cut().screen, Lobby)


def test_leaving_a_series_for_the_lobby_asks_first(after_one_of_three):
    table = after_one_of_three
    table.choose("lobby", "back", "next")
    assert table.screen.stage == "Game 2 of 3"
    table.pause()
    table.choose("quit")
    assert table.screen.title == "Abandon this series?"


def test_the_same_seed_does_not_overwrite_an_older_game(home):
    for _ in range(2):
        table = Stored(home, seed=5)
        if "fresh" in table.keys:
            table.choose("fresh")
        else:
            table.tap(RED)
        table.hold(RED)
        table.choose("gremlins", "start")
        while not table.view.game:
            table.hold(RED)
        save(home, table.outputs)
    with Store.open(home) as store:
        assert len(store.games()) == 2 and store.snapshot().unfinished


def test_a_power_cut_at_the_second_heats_ready_check_keeps_the_draw_and_the_first_result():
    table = Evening(all_at_once=False).start("gremlins", *range(7))
    first = [spot.seat for spot in table.screen.spots]
    for seat in first[1:]:
        table.pause()
        table.choose("players", f"seat-{seat}", "leave")
    table.play_to_results()
    table.hold(first[0])
    drawn = table.screen
    assert isinstance(drawn, Ready) and drawn.title == "Heat 2"
    table = table.after_a_power_cut()
    table.choose("resume")
    table.play_to_results()
    table.hold(first[0])
    assert table.screen == drawn and table.table.room.leaderboards.season.games == 1


def test_a_power_cut_between_the_games_of_a_series_adds_no_night():
    table = Evening(deck="real", best_of=3).start("gremlins")
    for _ in range(2):
        table.hold(RED)
        table.choose("sunrise")
    table.choose("from-20", "20", "from-0", "0")
    table.play_to_results()
    table = table.after_a_power_cut()
    table.choose("resume")
    table.play_to_results()
    table.choose("next")
    assert table.view.can_pause and table.table.room.leaderboards.season.nights == 1
