"""Gremlins with a real deck, from the first slap to the standings."""

import pytest

from partytable.games.gremlins.views import GremlinsTable
from partytable.signals.events import MS, SECOND
from partytable.table.inputs.offers import STALE
from partytable.table.messages import Select, Shortcut
from partytable.table.settings import LITTLE_ONE
from tests.table.evening import BLUE, GREEN, RED, Evening


@pytest.fixture
def table():
    return Evening(deck="real").start("gremlins", RED, BLUE, GREEN)


def race(table, *presses):
    """Takes ``(seat, milliseconds)``, and waits until the table is armed again."""
    for seat, ms in presses:
        table.press(seat + 1, after=ms * MS)
    table.wait(3 * SECOND)
    return [slap.seat for slap in table.screen.race.slaps]


def tell(table, *keys):
    table.hold(RED)
    table.choose(*keys)


def count(table, *numbers):
    for number in numbers:
        table.choose(f"from-{min(50, number // 10 * 10)}", str(number))


def test_a_count_takes_two_holds_and_a_wrong_slap_one_whatever_is_picked():
    table = Evening(deck="real").start("gremlins", *range(8))
    tell(table, "wrong")
    assert len(table.view.menu.options) == len(table.keys) == 9
    table.choose("back")
    for _ in range(2):
        tell(table, "sunrise")
    table.choose("from-50")
    assert [option.key for option in table.view.menu.options] == [*map(str, range(50, 61)), "back"]


def test_it_shows_order_and_margins_lights_the_first_two_and_rearms(table):
    table.press(BLUE + 1)
    table.press(RED + 1, after=3 * MS)
    table.press(GREEN + 1, after=400 * MS)
    table.wait(SECOND)
    assert table.screen.headline == "Blue by 3.0 ms!" and table.view.lit == {BLUE, RED}
    assert [(s.seat, s.after // MS) for s in table.screen.race.slaps] == [
        (BLUE, 0),
        (RED, 3),
        (GREEN, 400),
    ]
    table.wait(SECOND)
    assert (table.screen.phase, table.view.lit) == ("armed", set())
    assert table.record[1:] == [{"do": "race", "order": [1, 0, 2], "us": [0, 3000, 400_000]}]


def test_a_wrong_slap_leaves_the_order_and_starts_the_next_race_late(table):
    race(table, (BLUE, 0), (GREEN, 200), (RED, 300))
    tell(table, "wrong", f"seat-{BLUE}")
    assert [(s.seat, s.won) for s in table.screen.race.slaps] == [(GREEN, True), (RED, True)]
    assert table.screen.detail == "Blue is frozen"
    assert race(table, (BLUE, 0), (RED, 700)) == [RED, BLUE]
    assert race(table, (BLUE, 0), (RED, 700)) == [BLUE, RED]


def test_neither_a_hold_for_the_menu_nor_a_pause_is_a_race(table):
    tell(table, "back")
    table.pause()
    assert table.view.paused and len(table.record) == 1


def test_a_hand_that_stays_down_after_a_race_opens_no_menu(table):
    table.press(RED + 1, 2 * SECOND)
    assert race(table, (BLUE, 100)) == [RED, BLUE] and table.screen.phase == "armed"


def test_a_menu_that_nobody_wanted_closes_by_itself(table):
    table.hold(RED)
    assert table.screen.phase == "report"
    table.wait(9 * SECOND)
    assert table.screen.phase == "armed"


def test_two_sunrises_counts_and_multiplies_give_results_awards_and_a_series():
    table = Evening(deck="real", best_of=3).start("gremlins", RED, BLUE, GREEN)
    race(table, (GREEN, 0), (RED, 50))
    tell(table, "sunrise")
    table.pause()
    table.choose("sunrise")
    count(table, 21, 21, 0)
    table.choose("1", "2")
    table.play_to_results()
    standings = [(each.seat, each.score, each.winner) for each in table.screen.standings]
    assert standings == [(BLUE, 21, True), (RED, 21, False), (GREEN, 0, False)]
    assert table.game.winners == (BLUE,)
    assert [(award.title, award.seats) for award in table.screen.awards] == [
        ("Quickest hand", (GREEN,)),
        ("Biggest deck", (RED, BLUE)),
    ]
    table.choose("next")
    assert (table.screen.stage, table.screen.hands[BLUE].wins) == ("Game 2 of 3", 1)


def test_undo_and_a_power_cut_keep_what_the_table_was_told(table):
    tell(table, "sunrise")
    tell(table, "sunrise")
    count(table, 12)
    table = table.after_a_power_cut()
    table.choose("resume")
    assert [hand.deck for hand in table.screen.hands] == [12, None, None]
    table.send(Shortcut(table.now, "escape"))
    labels = []
    for _ in range(2):
        labels += [option.help for option in table.view.menu.options if option.key == "undo"]
        table.choose("undo")
    table.choose("resume")
    assert labels == ["Take back Red’s count of 12.", "Take back the last Sunrise."]
    assert (table.screen.phase, table.screen.sunrises) == ("armed", 1)


def test_counts_that_cannot_be_right_crown_nobody_and_are_asked_for_again(table):
    tell(table, "sunrise")
    tell(table, "sunrise")
    count(table, 60, 9)
    assert table.screen.headline == "Red, how many cards?" and not table.game.over
    assert table.screen.detail == "That makes 69 cards, of 60. Count again."
    count(table, 6, 9, 0)
    table.play_to_results()
    assert table.game.winners == (BLUE,)


def test_a_hold_brings_back_a_guest_who_stepped_out_and_opens_no_race(table):
    table.pause()
    table.choose("players", f"seat-{GREEN}", "step-out")
    table.tap(GREEN)
    table.hold(GREEN)
    assert [line["do"] for line in table.record[1:]] == ["step-out", "step-in"]
    assert table.screen.phase == "armed"


def test_a_race_is_kept_when_a_guest_comes_back_during_it(table):
    table.pause()
    table.choose("players", f"seat-{GREEN}", "step-out")
    table.press(RED + 1, after=300 * MS)
    table.hold(GREEN)
    assert [line["do"] for line in table.record[-2:]] == ["race", "step-in"]


def test_a_little_one_has_a_head_start_here_too(table):
    table.table.room.set_option(BLUE, LITTLE_ONE, True)
    assert race(table, (RED, 0), (BLUE, 500)) == [BLUE, RED]


def test_with_a_bot_seated_the_table_deals_and_says_why():
    table = Evening(deck="real").start("gremlins", RED)
    assert isinstance(table.screen, GremlinsTable) and "Bots cannot hold" in table.notices


def by_phone(table, *keys):
    for key in keys:
        assert table.by_phone("scene", key) is None


def test_the_hosts_phone_tells_all_that_the_pads_can(table):
    race(table, (BLUE, 0), (GREEN, 200))
    by_phone(table, "wrong", f"seat-{BLUE}")
    assert table.screen.detail == "Blue is frozen"
    by_phone(table, "sunrise", "sunrise", "from-20", "21", "from-0", "back")
    assert table.view.offers["scene"].title == "Blue, how many cards?"
    count(table, 21)
    by_phone(table, "from-0", "7", "1", "2")
    assert table.game.winners == (BLUE,) and table.view.offers["scene"].options[0].key == "enter"


def test_a_sunrise_that_is_told_twice_at_once_counts_once(table):
    told = Select(table.view.state, ("scene", "sunrise"), "host")
    assert [table.order(told).refusal for _ in range(2)] == [None, STALE]
    by_phone(table, "wrong", "back")
    table.hold(RED)
    told = Select(table.view.state, ("scene", "sunrise"), "host")
    assert table.game.sunrises == 1
    table.choose("sunrise")
    assert table.order(told).refusal == STALE


@pytest.mark.parametrize(("key", "lines"), [("sunrise", ["race", "sunrise"]), ("wrong", ["race"])])
def test_a_race_is_kept_when_the_phone_speaks_while_a_hand_is_still_down(table, key, lines):
    table.press(BLUE + 1, 600 * MS)
    table.wait(300 * MS)
    by_phone(table, key)
    assert [line["do"] for line in table.record[1:]] == lines


def test_a_race_between_the_phones_look_and_its_tap_does_not_make_it_stale(table):
    told = Select(table.view.state, ("scene", "sunrise"), "host")
    race(table, (BLUE, 0))
    assert table.order(told).refusal is None


def test_the_phone_tells_nothing_that_is_not_asked_for(table):
    assert table.by_phone("scene", "21") == STALE
    assert Evening().start("gremlins").by_phone("scene", "sunrise") == STALE
    table.pause()
    table.choose("comfort")
    assert table.by_phone("scene", "sunrise") == STALE
