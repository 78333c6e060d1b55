"""Nobody plays a first game without its lessons, and a guest can arrive in a pause."""

from dataclasses import replace

import pytest

from partytable.signals.events import SECOND
from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import Snapshot
from partytable.table.views.evening import HowTo, Ready
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening, shipped
from tests.table.test_people import a_first_night, names, strangers, through_the_lessons


def at_the_ready_check(game="gremlins"):
    table = Evening().seat(RED, BLUE)
    table.choose(game)
    table.hold(RED)
    assert isinstance(table.screen, Ready)
    return table


def picks(table, seat, known):
    table.pick_until(seat, lambda guest: bool(guest.person) == known)


@pytest.mark.parametrize("game", ["gremlins", "gelt"])
def test_a_newcomer_at_the_ready_check_gets_the_lessons_once_before_the_first_card(game):
    table = at_the_ready_check(game)
    table.tap(YELLOW)
    picks(table, YELLOW, known=False)
    table.get_ready()
    assert isinstance(table.screen, HowTo) and not table.record
    through_the_lessons(table)
    assert len(table.record[0]["players"]) == 3


def test_a_hold_at_the_ready_check_does_not_start_the_game_over_a_newcomers_head():
    table = at_the_ready_check()
    table.tap(YELLOW)
    picks(table, YELLOW, known=False)
    table.hold(RED)
    table.choose("go")
    assert isinstance(table.screen, HowTo)


def test_a_regular_at_the_ready_check_brings_no_lessons_whoever_they_were_taken_for():
    table = at_the_ready_check()
    table.table.room.forget("Yellow")
    table.tap(YELLOW)
    assert not table.view.seat(YELLOW).person
    picks(table, YELLOW, known=True)
    table.get_ready()
    assert table.view.can_pause


def test_a_newcomer_who_waits_for_a_later_heat_learns_before_the_first():
    table = Evening().seat(*range(6))
    table.table.room.forget("Pink")
    table.choose("gremlins")
    table.hold(RED)
    table.tap(7)
    table.hold(RED)
    table.choose("go")
    assert isinstance(table.screen, HowTo)


def test_the_lessons_start_again_for_a_newcomer_who_joins_them_and_come_only_once():
    table = strangers().start("gremlins")
    table.until(lambda: table.screen.step == 3)
    table.tap(YELLOW)
    assert table.screen.step == 1
    through_the_lessons(table)
    assert table.view.can_pause


def test_a_newcomer_who_joins_the_practice_has_missed_the_lessons():
    table = strangers().start("gremlins")
    table.hold(RED)
    table.choose("skip")
    table.tap(YELLOW)
    table.until(lambda: isinstance(table.screen, HowTo | Ready))
    assert isinstance(table.screen, HowTo)


def test_a_newcomer_at_the_results_learns_before_the_rematch():
    table = a_first_night()
    table.tap(GREEN)
    table.choose("rematch")
    assert isinstance(table.screen, HowTo)


@pytest.mark.parametrize(("best_of", "way"), [(1, "rematch"), (3, "next")])
def test_a_newcomer_in_mid_game_holds_nobody_up_and_learns_before_the_next(best_of, way):
    table = Evening(best_of=best_of).start("gremlins", RED, BLUE, GREEN)
    table.hold(YELLOW)
    picks(table, YELLOW, known=False)
    assert table.view.can_pause
    for seat in (RED, BLUE):
        table.guests.add(seat, SKILLS["sharp"])
    table.play_to_results()
    table.guests.by_seat.clear()
    table.choose(way)
    assert isinstance(table.screen, HowTo)


@pytest.mark.parametrize(("game", "players"), [("gremlins", 2), ("gelt", 3)])
def test_in_a_pause_a_free_pad_gets_an_answer_and_a_hold_takes_the_seat(game, players):
    table = Evening().start(game)
    table.pause()
    menu = table.view.menu
    table.tap(YELLOW)
    assert "Hold your pad to join" in table.notices and YELLOW not in names(table)
    table.hold(YELLOW)
    assert "Welcome, Yellow!" in table.notices
    table.pick(YELLOW)
    assert names(table)[YELLOW] == names(table.after_a_power_cut())[YELLOW] != "Yellow"
    assert table.view.paused and (table.view.menu.cursor, table.view.menu.seat) == (0, menu.seat)
    table.wait(7 * SECOND)
    table.hold(YELLOW)
    assert table.view.can_pause, "now their pad works the menu like any other"
    assert len(table.table.room.scenes.top.present) == players


def test_a_late_guest_who_taps_on_and_on_in_a_pause_gets_the_menu_and_keeps_their_name():
    table = Evening().start("gelt")
    table.pause()
    table.hold(YELLOW)
    for _ in range(40):
        table.pick(YELLOW)
    assert table.view.menu.seat == YELLOW and names(table)[YELLOW] == "Yellow"
    assert "Not you?" not in table.notices


def test_two_guests_arrive_at_once_while_the_host_is_deep_in_the_pause_menu():
    table = Evening().start("gelt")
    table.pause()
    table.choose("players")
    table.press(GREEN + 1, SECOND)
    table.hold(YELLOW)
    table.wait(SECOND)
    assert len(table.game.players) == 4 and table.view.menu.seat == RED
    assert table.screen.title == "Players"


def test_a_guest_who_is_coming_back_does_not_end_a_pause_that_began_meanwhile():
    table = Evening().start("gremlins", RED, BLUE, GREEN)
    table.pause()
    table.choose("players", f"seat-{GREEN}", "step-out")
    table.press(GREEN + 1, SECOND)
    table.wait(SECOND // 4)
    table.by_phone("game", "pause")
    table.wait(SECOND)
    assert table.view.paused


def test_a_newcomer_who_was_dealt_in_late_scores_and_still_learns_before_the_next_game():
    table = Evening(nights=4).start("gelt")
    table.hold(YELLOW)
    picks(table, YELLOW, known=False)
    table.wait(7 * SECOND)
    for seat in (RED, BLUE, YELLOW):
        table.guests.add(seat, SKILLS["sharp"])
    table.play_to_results()
    table.guests.by_seat.clear()
    assert len(table.table.room.leaderboards.season.points) == 3
    table.choose("rematch")
    assert isinstance(table.screen, HowTo)


def topics_before_gelt(table):
    topics = []
    table.start("gelt")
    while isinstance(table.screen, HowTo):
        topics.append(table.screen.topic)
        table.wait(SECOND)
        table.tap(RED)
    return topics


def test_guests_who_know_a_game_by_the_book_are_taught_only_what_party_rules_add():
    people = {
        "Red": {"typed_name": "Red", "picture": "face-fox", "knows": ["gelt"], "last_seat": 0}
    }
    people["Blue"] = {**people["Red"], "typed_name": "Blue", "last_seat": 1}
    known = Snapshot(documents={"people": {"format": 1, "people": people}}, packs=(shipped(),))
    assert topics_before_gelt(Evening(snapshot=known)) == []
    table = Evening(snapshot=known, party=True)
    assert topics_before_gelt(table) == ["doubt", "applause"]
    table.get_ready()
    table.until(lambda: table.view.can_pause)
    assert topics_before_gelt(Evening(snapshot=replace(table.snapshot, unfinished=None))) == []


def test_no_lesson_speaks_of_lamps_which_laptops_and_phones_lack():
    room = Evening().table.room
    lessons = [each for game in room.catalogue.values() for each in game.lessons_now(room)]
    assert lessons and not [each.text for each in lessons if "lamp" in each.text]
