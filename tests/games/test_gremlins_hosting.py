"""Gremlins for everyone: a crowd, a small child, a newcomer, and guests who come and go."""

from dataclasses import replace

import pytest

from partytable.app.simulation import Simulation
from partytable.games.gremlins import head_starts, views
from partytable.games.gremlins.views import Practice
from partytable.show.stage import Stage
from partytable.signals.events import MS, SECOND
from partytable.table.bots import SKILLS
from partytable.table.layout import Hardware
from partytable.table.messages import Shortcut
from partytable.table.saved.snapshot import Snapshot
from partytable.table.views.cues import Sound
from partytable.table.views.evening import HowTo, Ready
from partytable.text import duration
from tests.table.dealt import Dealt
from tests.table.evening import BLUE, GREEN, ORANGE, PINK, PURPLE, RED, Evening

PLAIN = "g2 g3 g4 g5 g2 g3 g4 g5"
OTHERS = "g6 g7 g8 g9 g6 g7 g8 g9"
LITTLE_BLUE = {BLUE: {"little_one": True}}


def escape(table):
    table.send(Shortcut(table.now, "escape"))


def undo_label(table):
    return next(option.help for option in table.view.menu.options if option.key == "undo")


# A slap at a Gizmo


@pytest.mark.parametrize("ms", [300, 1500])
def test_a_slap_at_a_gizmo_with_nothing_to_take_is_not_false(ms):
    table = Dealt("gizmo sunrise", OTHERS).flips()
    table.slaps(red=ms, blue=ms + 50)
    assert table.frozen == []


def test_nor_is_one_long_after_its_piles_have_gone_or_just_as_the_next_card_comes():
    table = Dealt("g1 sunrise g2", "gizmo g3").flips(2)
    table.slaps(red=300, blue=1500)
    assert (table.takers, table.frozen) == ([RED], [])
    table.flips().slaps(blue=50)
    assert table.frozen == []


def test_nor_is_a_purists_at_the_gizmos_own_pile():
    purist = Hardware(pads=tuple(range(1, 17)), buttons_per_seat=4)
    table = Dealt("g1 sunrise", "gizmo g3", hardware=purist).flips(2)
    table.press(4 * RED + BLUE + 1, after=300 * MS)
    table.wait(SECOND // 2)
    assert (table.takers, table.frozen) == ([], [])


# Words


def test_nobody_reads_how_long_a_glowing_match_lay_there():
    table = Dealt("g1 g1 sunrise", OTHERS).flips(3)
    table.slaps(red=12979)
    assert (table.takers, table.screen.detail) == ([RED], "")


def test_a_time_of_a_second_or_more_is_in_seconds():
    assert [duration(ms * MS) for ms in (999, 1000, 1979)] == ["999 ms", "1.0 s", "2.0 s"]


def test_undo_names_whose_piles_it_takes_back_step_by_step():
    table = Dealt(f"g1 g2 g2 {PLAIN} sunrise", f"g1 {OTHERS}").flips(2)
    table.slaps(blue=300, red=320)
    table.flips(3).slaps(red=300)
    escape(table)
    assert undo_label(table) == "Take back the pile won by Red."
    table.choose("undo")
    assert undo_label(table) == "Take back the piles won by Blue and Red."


# All at once


def crowd(**options):
    decks = "g1 sunrise", "g2 g8", "g3 g8", "g4 g8", "g5 g8", "g2 g8", "g6 g8", "g7 g8"
    return Dealt(*decks, **options)


def test_eight_share_five_locations_and_any_of_them_can_take_a_pile():
    table = crowd().flips(6)
    assert [spot.top for spot in table.screen.spots] == ["g2", "g2", "g3", "g4", "g5"]
    assert (table.screen.flipper, table.screen.shared_pile) == (PURPLE, 0)
    table.slaps(pink=300, orange=320, red=340)
    assert [(c.source, c.taker, c.cards) for c in table.screen.captures] == [
        (0, PINK, 2),
        (1, ORANGE, 1),
    ]
    assert [hand.deck for hand in table.screen.players] == [1, 1, 1, 1, 1, 1, 3, 4]


def test_all_at_once_any_of_a_purists_buttons_takes_the_biggest_pile():
    table = crowd(hardware=Hardware(pads=tuple(range(1, 17)), buttons_per_seat=4)).flips(6)
    table.press(4 * RED + 3 + 1, after=300 * MS)
    table.wait(SECOND // 2)
    assert [(c.source, c.taker) for c in table.screen.captures] == [(0, RED)]


def test_all_at_once_survives_a_leaver_an_undo_and_a_power_cut():
    table = crowd().flips(6)
    spots = table.screen.spots
    escape(table)
    table.choose("players", f"seat-{PURPLE}", "leave")
    assert len(table.flips().screen.players) == 7 and table.screen.spots == spots
    table.slaps(red=300)
    escape(table)
    table.choose("undo")
    again = table.after_a_power_cut()
    again.choose("resume")
    again.until(lambda: again.screen.countdown is None)
    assert again.screen.spots == spots


def test_eight_play_one_whole_game_and_each_gets_one_award():
    table = Evening(3, all_at_once=True).start("gremlins", *range(8))
    for seat in range(8):
        table.guests.add(seat, SKILLS["sharp"])
    table.play_to_results()
    assert table.record[0]["all_at_once"] and len(table.screen.standings) == 8
    assert sorted(seat for award in table.screen.awards for seat in award.seats) == [*range(8)]


def test_every_award_is_true_even_for_one_who_won_nothing():
    table = Dealt("g1 sunrise", "g2 g3 g4 g5 g6 g7", "g8 g9 g10").flips(4)
    table.slaps(red=400)
    table.flips(6).slaps(blue=300)
    table.until(lambda: "rematch" in table.keys)
    assert {award.seats: (award.title, award.detail) for award in table.screen.awards} == {
        (BLUE,): ("Quickest slap", "300 ms"),
        (RED,): ("Biggest haul", "2 cards in one slap"),
        (GREEN,): ("Good sport", "Brought 3 cards into play"),
    }


# Stepping out


def test_a_guest_steps_out_is_skipped_and_holds_to_come_back():
    table = Dealt(f"{PLAIN} sunrise", OTHERS, "g10 g1 g10").flips()
    escape(table)
    table.choose("players", f"seat-{BLUE}", "step-out")
    assert [table.flips().screen.flipper for _ in range(3)] == [GREEN, RED, GREEN]
    assert (table.screen.players[BLUE].away, table.screen.players[BLUE].deck) == (True, 8)
    table.slaps(blue=300)
    assert table.frozen == []
    table.hold(BLUE)
    assert BLUE in [table.flips().screen.flipper for _ in range(3)]
    escape(table)
    assert undo_label(table) == "Go back to before Blue returned."


def test_a_guest_who_comes_back_in_mid_race_costs_nobody_their_slap():
    table = Dealt("g1 g1 sunrise", OTHERS, OTHERS, guests=LITTLE_BLUE)
    escape(table)
    table.choose("players", f"seat-{GREEN}", "step-out")
    table.flips(3).press(RED + 1, after=400 * MS)
    table.hold(GREEN)
    assert [line["do"] for line in table.record[-2:]] == ["slap", "step-in"]


def test_the_game_waits_when_all_who_remain_have_stepped_out():
    table = Dealt(f"{PLAIN} sunrise", OTHERS, "g10", "g1").flips()
    for move, seat in (("step-out", 0), ("step-out", 1), ("leave", 2), ("leave", 3)):
        escape(table)
        table.choose("players", f"seat-{seat}", move)
    table.until(lambda: table.view.paused)
    table.choose("players", f"seat-{BLUE}", "step-in")
    assert table.flips().screen.flipper == BLUE


# A Little one


def test_a_little_one_beats_a_quicker_adult_and_the_verdict_waits_for_it():
    table = Dealt("g1 g1 sunrise", OTHERS, guests=LITTLE_BLUE).flips(3)
    table.slaps(red=400, blue=1100)
    assert table.takers == [BLUE]


def test_a_little_one_is_never_shown_frozen_but_loses_its_head_start_for_one_slap():
    table = Dealt("g1 g1 g2 g2 sunrise", OTHERS, guests=LITTLE_BLUE).flips()
    table.slaps(blue=400)
    assert table.flips(2).frozen == []
    table.slaps(blue=150, red=600)
    assert table.takers == [RED]
    table.flips(4).slaps(red=400, blue=700)
    assert table.takers == [BLUE]
    assert not any(cue.sound is views.FREEZE for cue in table.cues)


def test_with_a_little_one_a_slap_is_answered_at_once_and_alike_on_a_match_or_a_miss():
    def sensed(card):
        table = Dealt("g1 g2 sunrise", f"{card} g3", guests=LITTLE_BLUE).flips(2)
        table.slaps(red=300)
        assert table.screen.players[RED].slapped and table.cues[-1].sound is Sound.CONFIRM
        table.wait(600 * MS)
        spots = tuple(replace(spot, top=spot.top and "card") for spot in table.screen.spots)
        return replace(table.view, screen=replace(table.screen, spots=spots)), table.cues

    assert sensed("g1") == sensed("g9")


def test_an_adults_false_slap_still_freezes_beside_a_little_one():
    table = Dealt("g1 g2 sunrise", OTHERS, guests=LITTLE_BLUE).flips()
    table.slaps(red=200)
    assert table.flips().frozen == [RED]


@pytest.mark.parametrize("lag", [100, 700, 1500])
def test_the_head_start_settles_at_the_childs_lag(lag):
    races = [{RED: 400, BLUE: 400 + lag}] * head_starts.REMEMBERED
    assert head_starts.head_start(BLUE, {RED}, races) == lag


def test_the_head_start_grows_while_the_child_is_short_of_cards_but_not_without_end():
    races = [{RED: 400, BLUE: 1000 + 100 * n} for n in range(11)]
    short, level, ahead = (head_starts.head_start(BLUE, {RED}, races, n) for n in (8, 0, -8))
    assert short > level > ahead
    assert head_starts.head_start(BLUE, {RED}, [{RED: 400}] * 11, 60) == head_starts.LONGEST


# The practice slap


@pytest.fixture
def newcomers():
    table = Simulation(1, Snapshot(documents={"people": {}}))
    table.tap(RED)
    table.tap(BLUE)
    table.hold(RED)
    table.choose("gremlins", "start")
    assert isinstance(table.view.screen, HowTo)
    table.wait(60 * SECOND, lambda: isinstance(table.view.screen, Practice))
    return table


def test_newcomers_practise_one_slap_and_a_hasty_one_does_not_count(newcomers):
    newcomers.tap(RED)
    assert "Not yet" in newcomers.view.screen.detail
    newcomers.wait(3 * SECOND)
    assert newcomers.view.screen.matching and newcomers.view.lit == {RED, BLUE}
    newcomers.tap(RED)
    newcomers.tap(BLUE)
    newcomers.wait(2 * SECOND)
    assert isinstance(newcomers.view.screen, Ready)


def test_the_practice_waits_for_nobody_for_ever(newcomers):
    newcomers.wait(14 * SECOND)
    assert isinstance(newcomers.view.screen, Ready)


# Damaged stores


@pytest.mark.parametrize(
    "damage",
    [
        {"frozen": [7], "served": {"2": [6], "-4": [0]}},
        {"frozen": "Red", "races": [], "served": {"x": 1}},
        {"races": {"1": [[7, 0], [1, 10**9], [1, 5]], "2": [[0, 10**9]], "999": [[0, 1]]}},
        {"guests": []},
    ],
)
def test_a_game_with_damaged_notes_is_played_and_drawn_to_its_end(damage):
    table = Dealt("g1 sunrise", "g2 g3", guests=LITTLE_BLUE).flips(2)
    saved = table.snapshot.unfinished
    damaged = replace(saved, notes={**saved.notes, **damage})
    again, stage = (
        Evening(snapshot=replace(table.snapshot, unfinished=damaged)),
        Stage(settled=True),
    )
    if "resume" not in again.keys:
        assert "kept" in again.notices
        return
    again.choose("resume")
    for seat in (RED, BLUE):
        again.guests.add(seat, SKILLS["sharp"])
    again.until(lambda: getattr(again.screen, "captures", None))
    assert stage.lay_out((320, 180), again.view, again.now).marks
    again.play_to_results()
    assert again.game.over
