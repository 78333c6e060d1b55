"""People keep their own history, whoever takes a pad, types a name or taps."""

import pytest

from partytable.signals.events import SECOND
from partytable.table.messages import Change, ClaimSeat
from partytable.table.saved.leaderboards import NIGHTS_APART
from partytable.table.views.evening import Lobby
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening
from tests.table.test_people import names, strangers, through_the_lessons


def type_name(table, seat, name, change="name"):
    return table.order(Change(change, table.view.seat(seat).name, name, seat)).refusal


def win(table, winner):
    """A game with a real deck is over in a few presses."""
    for _ in range(2):
        table.hold(winner)
        table.choose("sunrise")
    play = table.table.room.scenes.top
    counts = dict.fromkeys(play.present, 0) | {winner: 20}
    while table.view.game:
        count = counts[table.view.menu.seat]
        table.choose(f"from-{count}", str(count))
    table.play_to_results()


def after_one_of_three(*seats):
    """Blue leads 1–0."""
    table = Evening(deck="real", best_of=3).start("gremlins", *seats)
    win(table, BLUE)
    return table


def wins(table):
    room = table.table.room
    return {table.view.people[who].name: n for who, n in room.leaderboards.hall.wins.items()}


def resumed(table):
    table = table.after_a_power_cut()
    table.choose("resume")
    table.play_to_results()
    return table


def forget(table, seat, *how):
    who = table.view.seat(seat).person
    table.choose("players", "people", f"person-{who}", *how, "yes", "back", "back")


def next_game(table):
    table.choose("next")
    if not table.view.game:
        through_the_lessons(table)
    return table.table.room.scenes.top


def little_red():
    table = Evening().seat(RED)
    table.order(Change("little_one", False, True, RED))
    return table.after_a_power_cut()


def test_an_unknown_name_at_a_regulars_seat_is_a_new_person_without_their_wins_or_helps():
    table = after_one_of_three()
    table.order(Change("little_one", False, True, BLUE))
    assert type_name(table, BLUE, "Noa") is None
    seat, people = table.view.seat(BLUE), table.view.people
    assert (seat.name, seat.options, wins(table)) == ("Noa", {}, {"Blue": 1})
    assert people["Blue"].options["little_one"] and len(people) == 9


def test_an_animal_gets_the_name_and_keeps_what_it_has():
    table = strangers().seat(RED)
    table.order(Change("little_one", False, True, RED))
    type_name(table, RED, "Noa")
    assert [(p.name, p.options) for p in table.view.people.values()] == [
        ("Noa", {"little_one": True})
    ]


@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_known_name_brings_that_person_and_two_seated_people_swap(in_a_game):
    table = Evening().start("gelt") if in_a_game else Evening().seat(RED, BLUE)
    before = table.view.people
    assert type_name(table, RED, "pink") is None
    assert type_name(table, RED, "Blue") is None
    assert [seat.person for seat in table.view.seats] == ["Blue", "Pink"]
    assert "Blue and Pink have changed places" in table.notices and table.view.people == before


def test_clearing_a_seats_name_renames_nobody():
    table = Evening().seat(RED)
    type_name(table, RED, "")
    assert table.view.seat(RED).person != "Red" and table.view.people["Red"].name == "Red"


def test_renaming_is_another_action_and_keeps_the_wins():
    table = after_one_of_three()
    assert type_name(table, BLUE, "Noa", "rename") is None
    assert wins(table) == {"Noa": 1} and table.screen.headline == "Noa wins!"
    assert "Somebody else" in type_name(table, BLUE, "Pink", "rename")


def test_a_later_tap_in_the_lobby_is_only_a_hello():
    table = Evening()
    table.tap(RED)
    assert "Not you?" in table.screen.lines[-1]
    table.wait(7 * SECOND)
    table.tap(RED)
    assert names(table) == {RED: "Red"} and "Not you?" not in table.screen.lines[-1]


def test_a_tap_does_not_undo_a_name_that_has_just_been_typed():
    table = Evening()
    table.tap(RED)
    type_name(table, RED, "Noa")
    table.pick(RED)
    assert names(table) == {RED: "Noa"}


@pytest.mark.parametrize("rest", [0, SECOND])
@pytest.mark.parametrize("at_a_menu", [False, True])
def test_drumming_chooses_nobody(rest, at_a_menu):
    table = Evening().seat(BLUE) if at_a_menu else Evening()
    table.tap(RED)
    table.wait(rest)
    table.drum(RED, 10)
    table.wait(11 * SECOND)
    assert names(table)[RED] == "Red"


def test_no_tap_replaces_a_little_one():
    table = little_red()
    table.tap(RED)
    table.pick(RED)
    assert names(table) == {RED: "Red"} and table.view.seat(RED).options["little_one"]


def test_taps_pass_over_a_little_one_and_so_never_get_stuck():
    table, seen = little_red(), []
    table.tap(BLUE)
    for _ in range(11):
        table.pick(BLUE)
        seen.append(names(table)[BLUE])
    assert "Red" not in seen and len(set(seen)) == 11


def test_a_wrong_tap_while_a_phone_claims_a_seat_chooses_nobody():
    table = Evening()
    table.tap(RED)
    table.tap(BLUE)
    table.order(ClaimSeat(seat=RED, phone="a"))
    table.pick(BLUE)
    table.pick(RED)
    table.pick(RED)
    assert isinstance(table.screen, Lobby) and names(table) == {RED: "Red", BLUE: "Blue"}


CHANGES = {
    "a new name": lambda table, seat: type_name(table, seat, "Noa"),
    "a known name": lambda table, seat: type_name(table, seat, "Pink"),
    "a merge": lambda table, seat: forget(table, seat, "merge", "person-Pink"),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("power_cut", [False, True])
def test_a_lead_in_a_best_of_three_survives(change, power_cut):
    table = after_one_of_three()
    CHANGES[change](table, BLUE)
    name = names(table)[BLUE]
    table = resumed(table) if power_cut else table
    next_game(table)
    win(table, BLUE)
    assert name != "Blue" and table.screen.note == f"{name} takes the series 2–0"


@pytest.mark.parametrize("change", CHANGES)
def test_a_place_in_the_final_survives(change):
    table = Evening(deck="real", all_at_once=False).start("gremlins", *range(6))
    first = table.table.room.scenes.top.present[0]
    win(table, first)
    CHANGES[change](table, first)
    second = next_game(table)
    assert first in second.series.through and first not in second.present


def test_a_merge_leaves_the_heirs_helps_as_they_were():
    table = little_red().seat(RED)
    table.choose("players", "people", "person-Red", "merge", "person-Pink", "yes")
    assert (names(table), table.view.people["Pink"].options) == ({RED: "Pink"}, {})


def test_somebody_whom_a_phone_has_just_named_can_be_chosen_as_the_same_person():
    table = Evening().seat(RED)
    table.choose("players", "people", "person-Pink", "merge")
    type_name(table, RED, "Noa")
    table.choose(f"person-{table.view.seat(RED).person}", "yes")
    assert "Pink" not in table.view.people


@pytest.mark.parametrize("power_cut", [False, True])
def test_a_person_who_is_deleted_in_a_series_stays_deleted_and_leaves_no_win(power_cut):
    table = after_one_of_three()
    forget(table, BLUE, "delete")
    table = resumed(table) if power_cut else table
    assert not any(next_game(table).series.wins) and not wins(table)
    assert "Blue" not in [person.name for person in table.view.people.values()]


def test_whoever_takes_a_leavers_seat_has_no_win_of_theirs_after_a_power_cut():
    table = after_one_of_three(RED, BLUE, GREEN)
    table.choose("players", "seat-1", "leave", "back")
    table.tap(BLUE)
    type_name(table, BLUE, "Noa")
    table = table.after_a_power_cut()
    assert table.screen.seats == (RED, GREEN) and not table.notices
    table.tap(BLUE)
    table.choose("resume")
    table.play_to_results()
    assert not any(next_game(table).series.wins)


def test_a_newcomer_at_welcome_back_is_a_late_guest_of_the_resumed_game():
    table = Evening().start("gelt").after_a_power_cut()
    table.tap(YELLOW)
    assert table.screen.seats == (RED, BLUE, YELLOW)
    table.choose("resume")
    assert "Welcome, Yellow! You will be dealt in soon." in table.notices
    assert len(table.game.players) == len(table.after_a_power_cut().screen.seats) == 3


def test_nobody_takes_a_bots_seat_and_score_at_welcome_back():
    table = Evening().start("gremlins", RED).after_a_power_cut()
    table.tap(7)
    assert table.view.seat(7).bot


def test_correcting_a_typo_leaves_no_stray_person():
    table = strangers().seat(RED)
    type_name(table, RED, "Bne")
    type_name(table, RED, "Ben")
    assert [each.name for each in table.view.people.values()] == ["Ben"]


def test_a_child_who_has_been_set_up_is_not_taken_for_a_typo_of_her_sister():
    table = strangers().seat(RED)
    type_name(table, RED, "Ana")
    table.order(Change("little_one", False, True, RED))
    type_name(table, RED, "Ava")
    people = {each.name: each.options for each in table.view.people.values()}
    assert people == {"Ana": {"little_one": True}, "Ava": {}}


def test_correcting_a_typo_in_a_regulars_name_leaves_only_the_regular():
    table = Evening().seat(RED)
    before = set(table.view.people)
    type_name(table, RED, "Pnik")
    type_name(table, RED, "Pink")
    assert (table.view.seat(RED).person, set(table.view.people)) == ("Pink", before)


def test_another_name_or_one_like_a_regulars_is_no_correction():
    table = Evening().seat(RED)
    for name in ("Rex", "Noa"):
        type_name(table, RED, name)
    assert {"Red", "Rex", "Noa"} <= {each.name for each in table.view.people.values()}


def test_only_somebody_who_has_played_is_welcomed_back():
    table = Evening()
    table.tap(RED)
    table.tap(BLUE)
    type_name(table, BLUE, "Noa")
    assert table.view.seat(BLUE).person
    assert table.screen.returning == {RED}


def test_a_first_game_earns_a_welcome_back_only_on_a_later_night():
    table = Evening()
    table.tap(RED)
    table.tap(BLUE)
    type_name(table, BLUE, "Noa")
    table.hold(RED)
    table.choose("dreidel", "start")
    through_the_lessons(table)
    table.pause()
    table.choose("quit", "yes")
    assert table.table.room.saved.people.has_played(table.view.seat(BLUE).person)
    assert table.screen.returning == {RED}
    assert table.table.room.seating.returning(table.now + NIGHTS_APART) == {RED, BLUE}
