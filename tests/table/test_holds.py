"""A hold that may become a pause, at a card where an answer cannot be unsaid."""

import pytest

from partytable.signals.events import MS, SECOND
from tests.table.evening import BLUE, GREEN, RED, Evening


@pytest.fixture
def table():
    table = Evening(seed=2, spinner="die").start("gelt", first=RED)
    table.until(lambda: "hey" in table.keys)
    return table


def chosen(table):
    return [line["face"] for line in table.record[1:]]


@pytest.mark.parametrize("later", [50, 700, 1000, 1400])
def test_a_second_pad_that_joins_late_still_makes_it_a_pause(table, later):
    table.press(1, 5 * SECOND)
    table.press(2, 3200 * MS, after=later * MS)
    table.wait(6 * SECOND)
    assert table.view.paused and not chosen(table)


@pytest.mark.parametrize("red", [1200, 3000])
def test_a_neighbours_brief_hold_does_not_swallow_the_choice(table, red):
    table.press(1, red * MS)
    table.press(2, 600 * MS, after=300 * MS)
    table.wait(1900 * MS)
    assert chosen(table) == ["nun"]


@pytest.mark.parametrize("blue", [1700, 2000])
def test_a_pause_that_is_given_up_chooses_nothing_and_says_so(table, blue):
    table.press(1, 1900 * MS)
    table.press(2, blue * MS, after=100 * MS)
    table.wait(2500 * MS)
    assert not chosen(table) and "Hold again" in table.notices


def test_a_chat_blames_no_pad(table):
    table.wait(30 * SECOND)
    assert table.notices == "Waiting for Red. Others can hold their pad to stand in."
    table.hold(1)
    assert [notice.level for notice in table.view.notices] == ["info"]


def test_a_free_pad_joins_while_the_table_waits_and_only_then_can_stand_in(table):
    table.wait(30 * SECOND)
    table.hold(GREEN)
    assert [seat.number for seat in table.view.seats] == [RED, BLUE, GREEN]
    assert table.record[-1]["do"] == "join" and table.view.lit == {RED}
    table.hold(GREEN)
    assert "stand in for Red" in table.notices


def test_a_lone_guest_whose_pad_is_dead_plays_on_with_a_free_one():
    table = Evening(seed=2, spinner="die").start("gelt", RED)
    table.until(lambda: "hey" in table.keys and table.view.lit == {RED})
    seats, moves = table.view.seats, len(table.record)
    table.wait(30 * SECOND)
    for _ in range(2):
        table.hold(7)
    assert table.view.seats == seats and table.record[moves]["face"] == "nun"
