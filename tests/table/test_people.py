"""People are stored, and are not seats."""

import pytest

from partytable.signals.events import SECOND
from partytable.signals.phones import PhoneLink
from partytable.table.bots import SKILLS
from partytable.table.layout import KEYS, Hardware
from partytable.table.messages import Change, ClaimSeat
from partytable.table.saved.snapshot import Snapshot
from partytable.table.views.evening import HowTo, Lobby, Ready
from partytable.text import languages
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening
from tests.table.stored import NOBODY


def strangers(**documents):
    return Evening(snapshot=Snapshot(NOBODY | documents))


def names(table):
    return {seat.number: seat.name for seat in table.view.seats}


def wins(table):
    table.choose("table", "fame")
    rows = {row.label: row.value for row in table.screen.boards[0].rows}
    table.choose("back", "back")
    return rows


def through_the_lessons(table):
    while not isinstance(table.screen, Ready):
        table.hold(RED)
    table.get_ready()


def a_first_night():
    """Noa at Red beats Owl at Blue, who has a head start."""
    table = strangers().seat(RED, BLUE)
    assert table.order(Change("name", "Fox", "Noa", RED)).refusal is None
    table.choose("players", "seat-1", "head_start_ms", "100", "back", "gremlins", "start")
    through_the_lessons(table)
    table.guests.add(RED, SKILLS["sharp"])
    table.play_to_results()
    return table


def test_newcomers_get_their_own_picture_and_name_and_all_pick_at_once():
    table = strangers()
    for _ in range(2):
        for pad in (1, 2, 3):
            table.press(pad)
        table.wait(SECOND)
    assert len(set(names(table).values())) == len({s.picture for s in table.view.seats}) == 3
    assert set(names(table).values()) != {"Fox", "Owl", "Bear"}
    assert not table.snapshot.documents["people"], "nobody is stored before they play"


def test_name_helps_and_wins_follow_a_person_to_another_pad():
    table = a_first_night().after_a_power_cut()
    table.tap(GREEN)
    assert names(table) == {GREEN: "Bear"}
    table.pick_until(GREEN, lambda seat: seat.name == "Owl")
    table.tap(RED)
    assert names(table) == {RED: "Noa", GREEN: "Owl"} and table.view.seat(GREEN).head_start_ms
    table.tap(BLUE)
    assert names(table)[BLUE] == "Bear"
    table.hold(RED)
    assert wins(table) == {"Noa": "1"}


def test_one_hold_seats_everyone_as_last_time():
    table = a_first_night().after_a_power_cut()
    assert [seat.name for seat in table.screen.last_time] == ["Noa", "Owl"]
    table.hold(BLUE)
    assert isinstance(table.screen, Lobby) and names(table) == {RED: "Noa", BLUE: "Owl"}


def test_only_a_newcomers_first_game_starts_with_the_lessons():
    table = a_first_night()
    table.choose("rematch")
    assert table.view.can_pause
    table.pause()
    table.choose("quit", "yes")
    table.tap(GREEN)
    table.hold(RED)
    table.choose("gremlins", "start")
    assert isinstance(table.screen, HowTo)


def test_a_guest_who_sits_down_at_a_menu_can_tap_to_be_somebody_else():
    table = Evening().seat(RED)
    table.tap(BLUE)
    assert "Hello, Blue!" in table.notices
    table.pick(BLUE)
    assert names(table)[BLUE] != "Blue" and table.view.menu.cursor == 0


def test_no_two_seats_share_a_name():
    table = Evening().seat(RED)
    assert table.order(Change("name", "Red", "Blue", RED)).refusal is None
    table.tap(BLUE)
    assert names(table)[RED] == "Blue" != names(table)[BLUE]
    assert "Somebody else" in table.order(Change("name", "Blue", "Pink Bot", RED)).refusal


def test_a_picture_brings_its_name_and_a_number_if_that_is_taken():
    table = strangers().seat(RED, BLUE)
    table.choose("players", "seat-1", "picture", "face-fox")
    assert names(table) == {RED: "Fox", BLUE: "Fox 2"}


def test_the_first_releases_hall_of_fame_carries_over_and_can_be_merged_and_deleted():
    rows = {"unit": "ms", "rows": [["Red", 300], ["Noa", 350]]}
    table = strangers(
        fame={"wins": {"Noa": 2, "Red": 3, "Eli": 1}, "boards": {"Quickest slaps": rows}}
    )
    table.seat(RED)
    assert wins(table) == {"Red": "3", "Noa": "2", "Eli": "1"}
    table.choose("players", "people", "person-Red", "merge", "person-Noa", "yes")
    table.choose("person-Eli", "delete", "yes")
    later = table.after_a_power_cut().seat(RED)
    assert wins(later) == {"Noa": "5"}
    later.choose("table", "fame")
    assert [(row.label, row.value) for row in later.screen.boards[1].rows] == [("Noa", "300 ms")]


def test_a_slap_on_a_free_pad_gets_an_answer_and_a_hold_takes_the_seat():
    table = Evening().start("gremlins")
    table.tap(YELLOW)
    assert "Hold your pad to join" in table.notices and YELLOW not in names(table)
    table.hold(YELLOW)
    assert "Welcome, Yellow! You play in the next game." in table.notices
    table.wait(7 * SECOND)
    table.tap(YELLOW)
    assert "later game" in table.notices
    table.wait(7 * SECOND)
    table.tap(YELLOW)
    assert table.notices == "", "a guest who slaps along is told once"
    assert YELLOW in names(table.after_a_power_cut())


def test_the_first_card_waits_for_everyones_slap_or_for_start_now():
    table = Evening().seat(RED, BLUE, GREEN)
    table.choose("gremlins")
    table.hold(RED)
    table.tap(RED)
    table.tap(GREEN)
    table.wait(60 * SECOND)
    assert isinstance(table.screen, Ready) and table.view.lit == {BLUE} and not table.record
    table.tap(YELLOW)
    assert table.screen.players == (RED, BLUE, GREEN, YELLOW)
    table.hold(RED)
    table.choose("go")
    assert table.record[0]["players"] == ["Red", "Blue", "Green", "Yellow"]


def test_a_drummer_does_not_hurry_the_lessons():
    table = Evening().seat(RED, BLUE)
    table.choose("gremlins", "lessons")
    table.drum(BLUE, 8)
    table.wait(8 * SECOND)
    assert table.screen.step == 2
    table.drum(BLUE, 2)
    table.hold(RED)
    assert "start" in table.keys


def test_a_power_cut_in_a_nights_first_game_neither_hides_that_night_nor_adds_one():
    table = a_first_night().after_a_power_cut()
    table.hold(RED)
    table.hold(RED)
    table.choose("gremlins", "start")
    table = table.after_a_power_cut()
    for way in ("resume", "rematch"):
        table.choose(way)
        table.pause()
        table.choose("players", "seat-1", "leave")
        table.play_to_results()
        table.tap(BLUE)
    table.choose("season")
    assert table.screen.note == "2 nights · 3 games"


@pytest.mark.parametrize("game", ["gremlins", "gelt"])
def test_a_guest_who_joins_in_mid_game_at_anothers_pad_taps_to_be_themself(game):
    table = Evening().start(game)
    table.hold(YELLOW)
    table.pick_until(YELLOW, lambda seat: seat.name == "Pink")
    table.wait(7 * SECOND)
    table.tap(YELLOW)
    assert names(table)[YELLOW] == names(table.after_a_power_cut())[YELLOW] == "Pink"
    assert len(table.view.people) == 8


def test_a_guest_who_joins_at_the_ready_check_can_pick_but_not_by_slapping_in_the_game():
    table = Evening().seat(RED, BLUE)
    table.choose("gremlins", "starter", "seat-0")
    table.hold(RED)
    table.tap(YELLOW)
    table.pick(YELLOW)
    picked = names(table)[YELLOW]
    table.get_ready()
    table.until(lambda: table.screen.flipper == RED)
    table.tap(YELLOW)
    assert names(table)[YELLOW] == picked != "Yellow"


def test_a_slap_on_a_free_pad_joins_the_practice():
    table = strangers().start("gremlins")
    table.hold(RED)
    table.choose("skip")
    table.tap(YELLOW)
    assert [hand.seat for hand in table.screen.hands] == [RED, BLUE, YELLOW]


def test_a_free_pad_that_sticks_in_mid_game_adds_no_player():
    table = Evening().start("gelt")
    table.tap(YELLOW, 12 * SECOND)
    assert len(table.game.players) == 2
    assert YELLOW not in names(table) | names(table.after_a_power_cut())


def test_a_power_cut_on_the_podium_or_at_the_crowning_counts_nothing_twice():
    table = a_first_night().after_a_power_cut().seat(RED)
    assert wins(table) == {"Noa": "1"}
    table.choose("table", "season", "crown", "yes")
    table = table.after_a_power_cut().seat(RED)
    table.choose("table")
    assert "season" not in table.keys
    table.choose("fame")
    assert [(row.label, row.value) for row in table.screen.boards[-1].rows] == [("Noa", "1")]


def test_the_open_list_of_people_follows_a_change_by_phone():
    table = Evening().seat(RED, BLUE)
    table.choose("players", "people")
    assert table.order(Change("rename", "Blue", "Noa", BLUE)).refusal is None
    assert [option.label for option in table.view.menu.options][:2] == ["Red", "Noa"]


def after_a_night_with_a_phone():
    """Ana's phone was at Red, beside two keys."""
    table = Evening(hardware=Hardware(keys=KEYS))
    table.order(ClaimSeat(phone="phone", seat=None, name="Ana"))
    table.seat(BLUE, GREEN).by_phone("play", "dreidel", "start")
    while not table.view.can_pause:
        table.by_phone("scene", "enter")
    for path in (("game", "pause"), ("scene", "quit"), ("scene", "yes")):
        table.by_phone(*path)
    return table.after_a_power_cut()


@pytest.mark.parametrize("way", ["pad", "phone", "a phone comes back during the hold"])
def test_same_as_last_time_stays_when_a_phone_comes_back(way):
    table = after_a_night_with_a_phone()
    table.schedule([PhoneLink(table.now + SECOND // 2, "phone", "live")])
    if way in ("pad", "phone"):
        table.wait(SECOND)
        assert [seat.name for seat in table.screen.last_time] == ["Blue", "Green"]
    if way == "phone":
        assert table.by_phone("scene", "again", sender=RED) is None
    else:
        table.hold(GREEN)
    assert names(table) == {RED: "Ana", BLUE: "Blue", GREEN: "Green"}
    assert table.view.phones.seats == {"phone": RED} and not table.screen.last_time


def test_an_animals_name_is_in_the_tables_language_in_an_undo_and_after_a_power_cut():
    hebrew, table = languages.wording("he"), strangers().start("gremlins", RED, BLUE, GREEN)
    through_the_lessons(table)
    table.hold(YELLOW)
    table.pause()
    table.choose("players", f"seat-{GREEN}", "leave")
    table.pause()
    undo = table.view.menu.options[1]
    assert "Bear" in undo.help and "Bear" not in hebrew(undo.help)
    table = table.after_a_power_cut()
    assert names(table)[YELLOW] == "Cat" != hebrew(names(table)[YELLOW])
