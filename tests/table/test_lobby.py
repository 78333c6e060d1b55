"""The lobby, the menus, and what lies between games."""

from dataclasses import replace

import pytest

from partytable.games.gremlins.views import GremlinsTable
from partytable.signals.events import MS, SECOND
from partytable.table.bots import SKILLS
from partytable.table.layout import Hardware
from partytable.table.messages import Request, Shortcut, Trouble
from partytable.table.saved.leaderboards import Hall
from partytable.table.saved.parsing import parsed
from partytable.table.series import Series
from partytable.table.views.evening import Attract, Fame, HowTo, Lobby, Results
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening


def seated(table):
    return [seat.number for seat in table.view.seats]


def playing(table):
    return [spot.seat for spot in table.screen.spots]


def play_out(table, quickest=None):
    for seat in seated(table):
        table.guests.add(seat, SKILLS["sharp" if seat == quickest else "sleepy"])
    table.play_to_results()


def test_a_slap_joins_and_a_seats_menu_picks_its_location():
    table = Evening().seat(RED, BLUE)
    table.choose("players", "seat-0", "location", "2", "back")
    chosen = [(seat.name, seat.options.get("location")) for seat in table.view.seats]
    assert chosen == [("Red", 2), ("Blue", None)]
    table.choose("gremlins", "start")
    assert [spot.location for spot in table.screen.spots] == [2, 1]


def test_a_quick_release_and_a_second_press_are_two_presses():
    table = Evening().seat(RED)
    table.press(1, 15 * MS)
    table.press(1, 15 * MS, after=55 * MS)
    table.wait(SECOND)
    assert table.view.menu.cursor == 2


def test_a_pad_held_in_the_lobby_is_named_and_the_game_still_starts():
    table = Evening()
    table.press(3, 600 * SECOND)
    table.wait(11 * SECOND)
    assert isinstance(table.screen, Lobby) and "Stuck pad: Green" in table.notices
    assert playing(table.start("gremlins", RED, BLUE)) == [RED, BLUE]


def test_only_the_lit_pad_works_a_menu_but_another_can_take_it_from_a_dead_one():
    table = Evening().seat(RED, BLUE)
    table.tap(BLUE)
    assert (table.view.menu.cursor, table.view.lit) == (0, {RED})
    assert "Hold your pad to take it" in table.notices
    table.hold(BLUE)
    assert table.view.lit == {BLUE} and "gremlins" in table.keys
    table.choose("gremlins", "start")
    assert isinstance(table.screen, GremlinsTable)


def test_a_long_hold_confirms_once():
    table = Evening().seat(RED, BLUE)
    table.tap(RED, 4 * SECOND)
    assert table.keys[table.view.menu.cursor] == "start"


def test_three_play_and_a_fourth_joins_for_the_next_game():
    table = Evening().start("gremlins", RED, BLUE, GREEN)
    table.tap(YELLOW)
    assert seated(table) == [RED, BLUE, GREEN]
    play_out(table, RED)
    table.tap(YELLOW)
    table.choose("rematch")
    assert playing(table) == [RED, BLUE, GREEN, YELLOW]


def test_one_guest_gets_bots_and_a_guest_can_take_a_bots_seat():
    table = Evening().start("gremlins", RED)
    assert [seat.bot for seat in table.view.seats] == [None, "steady", "steady"]
    table.play_to_results()
    assert "Bot" in table.screen.headline
    table.tap(7)
    assert [seat.bot for seat in table.view.seats] == [None, "steady", None]


def test_a_best_of_three_ends_at_two_wins_and_the_hall_of_fame_keeps_them():
    table = Evening(best_of=3).start("gremlins")
    play_out(table, BLUE)
    assert table.screen.note == "Blue leads 1–0"
    assert table.screen.awards[0].seats == (BLUE,) and "typical" in table.screen.standings[0].detail
    table.choose("next")
    assert table.screen.stage == "Game 2 of 3"
    play_out(table, BLUE)
    assert table.screen.note == "Blue takes the series 2–0" and "rematch" in table.keys
    later = table.after_a_power_cut().seat(RED)
    later.choose("table", "fame")
    assert isinstance(later.screen, Fame)
    assert [(row.label, row.value) for row in later.screen.boards[0].rows] == [("Blue", "2")]


def test_seven_guests_play_two_heats_and_a_final_of_the_best():
    table = Evening(all_at_once=False).start("gremlins", *range(7))
    heats, best = [], set()
    for _ in range(2):
        heats.append(playing(table))
        assert len({spot.location for spot in table.screen.spots}) == len(heats[-1])
        play_out(table)
        best |= {standing.seat for standing in table.screen.standings[:2]}
        table.choose("next")
    assert sorted(heats[0] + heats[1]) == list(range(7))
    assert table.screen.stage == "Final" and best <= set(playing(table))


def test_ties_in_heats_never_overfill_the_final():
    series = Series((0, 1, 2, 3), heat=1, next_heat=(4, 5, 6, 7))
    for _ in range(2):
        series = series.after(dict.fromkeys(series.players, (9, 0)), most=5)
    assert series.players == (0, 1, 2, 4, 5)


def test_undo_at_the_results_reopens_the_game_and_takes_back_the_fame():
    table = Evening().start("gremlins")
    play_out(table, RED)
    assert table.snapshot.documents["fame"]["wins"] == {"Red": 1} and not table.snapshot.unfinished
    table.choose("undo")
    assert parsed(table.snapshot.documents["fame"], Hall) == Hall() and table.snapshot.unfinished
    table.play_to_results()
    assert isinstance(table.screen, Results)


def test_a_head_start_is_set_at_the_pads_and_adapts_between_games():
    table = Evening().seat(RED, BLUE)
    table.choose("players", "seat-1", "head_start_ms", "100", "back", "gremlins", "start")
    play_out(table, RED)
    assert table.view.seat(BLUE).head_start_ms > 100 and table.view.seat(RED).head_start_ms == 0
    table.choose("undo")
    assert table.view.seat(BLUE).head_start_ms == 100


def test_settings_are_kept_and_nonsense_in_them_is_passed_over():
    table = Evening(volume="loud", kinds=True).seat(RED, BLUE)
    assert (table.view.volume, table.view.settings["kinds"]) == (0.7, 5)
    table.choose("table", "comfort", "mute", "table", "comfort", "reduced_motion")
    table.choose("gremlins", "kinds", "start")
    assert "g10" in sum(table.record[0]["decks"], [])  # noqa: RUF017
    later = table.after_a_power_cut()
    assert (later.view.volume, later.view.reduced_motion) == (0, True)


def test_quitting_asks_first():
    table = Evening().start("gremlins")
    table.pause()
    table.choose("quit")
    assert table.keys[table.view.menu.cursor] == "back"
    table.choose("yes")
    assert isinstance(table.screen, Lobby) and table.snapshot.unfinished is None


def test_an_idle_lobby_attracts_and_a_slap_wakes_it():
    table = Evening()
    table.wait(121 * SECOND)
    assert isinstance(table.screen, Attract)
    table.tap(GREEN)
    assert isinstance(table.screen, Lobby) and seated(table) == [GREEN]


@pytest.mark.parametrize("game", ["gremlins", "gelt"])
def test_how_to_play_runs_by_itself_and_can_be_skipped(game):
    table = Evening().seat(RED)
    table.choose(game, "lessons")
    table.tap(RED)
    table.wait(10 * SECOND)
    assert isinstance(table.screen, HowTo) and table.screen.step == 3
    table.hold(RED)
    assert "start" in table.keys


def test_the_box_powers_off_from_the_pads():
    table = Evening(hardware=Hardware(can_power_off=True)).seat(RED)
    table.choose("table", "power-off", "yes")
    assert Request("power-off") in table.outputs


def test_enter_alone_starts_a_game_at_a_laptop():
    table = Evening(hardware=Hardware(pads=(), keys=tuple("ALVUQPZM")))
    for _ in range(3):
        table.send(Shortcut(table.now, "confirm"))
    assert isinstance(table.screen, GremlinsTable)
    table.send(Shortcut(table.now, "escape"))
    assert table.view.paused


def test_trouble_is_shown_for_as_long_as_it_lasts():
    table = Evening()
    table.send(Trouble(table.now, "store", "The disk is full."))
    assert table.notices == "The disk is full."
    table.send(Trouble(table.now, "store", None))
    assert table.notices == ""


def test_a_drumming_child_cannot_keep_the_pause_menu_or_move_its_cursor():
    table = Evening().start("gremlins", RED, BLUE, GREEN, YELLOW)
    table.pause()
    table.drum(GREEN, 20)
    table.drum(YELLOW, 20)
    table.wait(SECOND)
    table.hold(RED)
    assert table.view.lit == {RED}
    table.choose("comfort", "mute")
    assert table.view.volume == 0


def test_between_heats_seats_can_be_changed_without_losing_the_series():
    table = Evening(all_at_once=False).start("gremlins", *range(7))
    waiting = sorted({*range(7)} - {*playing(table)})
    play_out(table)
    table.choose("players", f"seat-{waiting[0]}", "leave")
    table.choose(f"seat-{waiting[1]}", "head_start_ms", "300", "back", "next")
    assert (table.screen.stage, playing(table)) == ("Heat 2", waiting[1:])
    assert table.view.seat(waiting[1]).head_start_ms == 300


def test_a_guest_left_alone_in_the_second_heat_goes_straight_to_the_final():
    table = Evening(all_at_once=False).start("gremlins", *range(6))
    alone, *going = sorted({*range(6)} - {*playing(table)})
    play_out(table)
    through = {standing.seat for standing in table.screen.standings[:2]}
    table.choose("players", f"seat-{going[0]}", "leave", f"seat-{going[1]}", "leave", "back")
    table.choose("next")
    assert table.screen.stage == "Final" and {alone, *through} <= set(playing(table))


def test_a_power_cut_between_games_keeps_the_series_and_counts_the_win_once():
    table = Evening(best_of=3).start("gremlins")
    play_out(table, BLUE)
    again = table.after_a_power_cut()
    again.choose("resume")
    again.until(lambda: "next" in again.keys)
    assert again.screen == replace(table.screen, since=again.screen.since)
    again.choose("next")
    assert again.screen.stage == "Game 2 of 3"
    assert again.snapshot.documents["fame"]["wins"] == {"Blue": 1}


def test_with_a_button_for_each_location_bots_sit_where_their_piles_can_be_slapped():
    table = Evening(hardware=Hardware(pads=tuple(range(1, 17)), buttons_per_seat=4))
    assert playing(table.start("gremlins", RED)) == [RED, GREEN, YELLOW]


def test_a_games_menus_keep_its_backdrop():
    table = Evening()
    table.tap(RED)
    table.hold(RED)
    table.choose("gelt")
    table.choose("variant")
    assert (table.screen.title, table.screen.game) == ("Play with", "gelt")
