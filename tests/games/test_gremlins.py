"""Gremlins at the pads."""

from dataclasses import replace
from itertools import pairwise

import pytest

from partytable.devices.bounce import press_edges
from partytable.devices.lamps import LampShow
from partytable.games.gremlins import views
from partytable.games.gremlins.head_starts import adapted
from partytable.signals.events import MS, SECOND, US
from partytable.table.layout import Hardware
from partytable.table.messages import Shortcut
from partytable.table.views.evening import Page
from tests.table.dealt import Dealt
from tests.table.evening import BLUE, GREEN, RED

PLAIN = "g2 g3 g4 g5 g2 g3 g4 g5"
OTHERS = "g6 g7 g8 g9 g6 g7 g8 g9"


def at_a_match(**options):
    return Dealt(f"g1 {PLAIN} sunrise", f"g1 {OTHERS}", **options).flips(2)


def at_a_twin(**options):
    """One prize only. Red's deck is the smaller."""
    return Dealt("g1 g1 g2 g3 g4 sunrise", OTHERS, **options).flips(3)


def test_the_earliest_first_contact_wins_even_if_it_arrives_last():
    table = at_a_twin()
    t = table.now + 300 * MS
    table.schedule(press_edges(table.rng, 2, t, 40 * MS), late=4 * MS)
    table.schedule(press_edges(table.rng, 1, t + 20 * US, 40 * MS))
    table.wait(SECOND // 2)
    assert table.takers == [BLUE]
    assert table.screen.headline == "Match! Blue takes 2 cards"
    assert "20 µs ahead of Red" in table.screen.detail
    assert table.screen.race.photo_finish


def test_equal_stamps_get_one_ruling_for_the_smaller_deck_and_play_goes_on():
    for decks, smaller in (
        (("g1 g1 g2 sunrise", OTHERS), RED),
        ((f"g1 g1 {PLAIN} sunrise", "g6 g7"), BLUE),
    ):
        table = Dealt(*decks).flips(3)
        table.slaps(red=300, blue=300)
        assert table.takers == [smaller]
        assert table.flips().screen.flipper == BLUE


def test_two_slaps_a_millisecond_apart_on_two_piles_both_collect():
    table = at_a_match()
    table.slaps(blue=300, red=301)
    assert table.takers == [BLUE, RED]


def test_a_press_after_someone_elses_false_slap_registers():
    table = Dealt("g1 g2 sunrise", "g1 g3").flips(2)
    table.slaps(red=50, blue=250)
    assert table.takers == [BLUE]


@pytest.mark.parametrize(("ms", "wins"), [(99, False), (101, True)])
def test_a_press_within_100_ms_belongs_to_the_card_before(ms, wins):
    table = at_a_twin()
    table.slaps(red=ms)
    assert (table.takers, table.frozen) == (([RED], []) if wins else ([], [RED]))


def test_reactions_count_from_the_frame_not_from_the_flip(monkeypatch):
    monkeypatch.setattr("partytable.app.simulation.FRAME", 416 * MS)
    table = at_a_twin()
    table.slaps(red=300, blue=650)
    assert (table.takers, table.frozen) == ([BLUE], [RED])
    assert table.screen.race.slaps[0].after == 250 * MS


def test_a_false_slap_freezes_for_the_next_chance_only():
    table = Dealt("g1 g1 g2 g2 sunrise", OTHERS).flips()
    table.slaps(red=400)
    table.flips(2).slaps(red=1490)
    assert (table.takers, table.frozen) == ([], [RED])
    table.slaps(red=20)
    assert table.takers == [RED]
    table.flips(4).slaps(red=200)
    assert table.takers == [RED]


@pytest.mark.parametrize("off", [{"guests": {RED: {"freezes": False}}}, {"freezing": False}])
def test_freezing_can_be_off_for_a_small_child_or_for_the_table(off):
    table = Dealt("g1 g1 sunrise", OTHERS, **off).flips()
    table.slaps(red=400)
    table.flips(2).slaps(red=200)
    assert table.takers == [RED]


@pytest.mark.parametrize(("late", "frozen"), [(990, []), (1010, [BLUE])])
def test_a_press_within_a_second_of_the_win_is_only_a_lost_race(late, frozen):
    table = at_a_twin()
    table.slaps(red=300, blue=300 + late)
    assert table.frozen == frozen
    assert [slap.seat for slap in table.screen.race.slaps] == [RED, BLUE][: 2 - len(frozen)]


def test_a_prize_left_over_closes_two_seconds_after_the_first_win():
    table = at_a_match()
    table.slaps(red=300)
    table.wait(1850 * MS)
    assert table.game.open
    table.wait(100 * MS)
    assert table.record[-1] == {"do": "pass"}


@pytest.mark.parametrize(("child", "winner"), [(599, BLUE), (601, RED)])
def test_a_verdict_waits_until_no_head_start_can_beat_it(child, winner):
    table = at_a_twin(guests={BLUE: {"head_start_ms": 300}})
    table.slaps(red=300, blue=child)
    assert table.takers == [winner]
    assert table.screen.race.head_start_decided == (winner == BLUE)


def test_the_100_ms_rule_uses_raw_stamps():
    table = at_a_twin(guests={BLUE: {"head_start_ms": 300}})
    table.slaps(blue=150)
    assert table.takers == [BLUE]


def test_a_head_start_adapts_toward_the_lag_and_nobody_else_gets_one():
    reactions = {RED: [400] * 5, BLUE: [420] * 5, GREEN: [700] * 5}
    starts = {RED: 0, BLUE: 0}
    assert adapted(starts | {GREEN: 100}, reactions, [RED]) == {GREEN: 200}
    assert adapted(starts | {GREEN: 500}, reactions, [GREEN]) == {GREEN: 400}


def test_an_unslapped_match_glows_after_3_s_and_pauses_after_30():
    table = at_a_match()
    table.wait(2900 * MS)
    assert not any(spot.glowing for spot in table.screen.spots)
    table.wait(200 * MS)
    assert all(spot.glowing for spot in table.screen.spots)
    table.wait(27 * SECOND)
    assert table.view.paused
    table.choose("resume")
    assert [spot.top for spot in table.screen.spots] == [None, None]
    table.flips().slaps(blue=300)
    assert table.takers == [BLUE]


def test_hints_glow_at_once():
    assert all(spot.glowing for spot in at_a_match(hints=True).screen.spots)


def test_the_beat_is_uneven_and_a_multiply_is_faster():
    table = Dealt(f"{PLAIN} multiply g2 g3 g4 sunrise", OTHERS).flips(20)
    beats = [b.t - a.t for a, b in pairwise(c for c in table.cues if c.sound is views.FLIP)]
    assert all(1200 * MS <= beat <= 1830 * MS for beat in beats[:16]) and len(set(beats)) == 19
    assert all(650 * MS <= beat < 1100 * MS for beat in beats[16:])


@pytest.mark.parametrize(
    ("red", "blue", "flips"),
    [
        ("g1 g2 sunrise", "{} g3", 2),
        ("g1 {} g2 sunrise", "g3 g4", 3),
        ("g1 g2 sunrise", "multiply {} g3 g4", 3),
    ],
    ids=["pair", "twin", "during a multiply"],
)
@pytest.mark.parametrize("frozen", [False, True])
def test_nothing_but_the_cards_tells_a_match_from_a_plain_flip(red, blue, flips, frozen):
    def all_a_guest_can_sense(card):
        table = Dealt(red.format(card), blue.format(card)).flips(flips - 1)
        if frozen:
            table.slaps(red=200)
        table.flips()
        assert bool(table.game.open) == (card == "g1")
        if frozen:
            table.press(1, after=200 * MS)
        lamps, sensed = LampShow(), []
        for _ in range(30):  # until the shortest beat could bring another card
            table.wait(20 * MS)
            lamps.cue(table.cues[-1])
            spots = tuple(replace(spot, top=spot.top and "card") for spot in table.screen.spots)
            view = replace(table.view, screen=replace(table.screen, spots=spots))
            sensed.append((view, table.cues, lamps.lit(table.view, table.now)))
        return sensed

    assert all_a_guest_can_sense("g1") == all_a_guest_can_sense("g9")


def test_a_lone_gizmo_is_seen_before_it_burns():
    table = Dealt("gizmo sunrise", OTHERS).flips()
    assert table.screen.spots[RED].top == "gizmo"
    table.wait(SECOND)
    assert table.screen.spots[RED].top is None
    assert [capture.taker for capture in table.screen.captures] == [None]


def test_two_pads_held_pause_the_game_stop_the_cards_and_freeze_nobody():
    table = Dealt(f"{PLAIN} sunrise", OTHERS).flips()
    table.wait(200 * MS)
    table.pause()
    assert table.view.paused and len(table.record) == 2
    table.choose("resume")
    assert table.frozen == []


def test_a_stuck_pad_is_named_and_is_no_half_of_a_pause():
    table = Dealt(f"{PLAIN} sunrise", OTHERS, "g10").flips()
    table.press(3, 60 * SECOND)
    table.wait(11 * SECOND)
    assert "Stuck pad: Green" in table.notices
    table.tap(RED, 4 * SECOND)
    assert not table.view.paused
    table.pause()
    assert table.view.paused


def test_a_guest_who_never_slaps_is_not_taken_for_a_broken_pad():
    table = Dealt("g1 " * 30 + "sunrise", "g1 " * 30).flips(2)
    for _ in range(16):
        if table.game.open:
            table.slaps(red=300)
        assert table.flips().notices == ""


def test_undo_takes_back_a_won_pile_and_the_same_card_comes_again():
    table = at_a_twin()
    before = table.game
    table.slaps(blue=300)
    table.flips().pause()
    table.choose("undo", "resume")
    assert table.flips().game == before


def test_a_guest_leaves_and_undo_brings_them_back():
    table = Dealt(f"{PLAIN} sunrise", OTHERS, "g10 g1").flips()
    table.pause(BLUE, GREEN)
    table.choose("players", "seat-0", "leave")
    assert [spot.seat for spot in table.flips().screen.spots] == [BLUE, GREEN]
    assert table.game.decks[BLUE][-1] == "sunrise"
    table.pause(BLUE, GREEN)
    table.choose("undo", "resume")
    assert [seat.number for seat in table.view.seats] == [RED, BLUE, GREEN]


def test_a_power_cut_in_a_chance_resumes_with_that_chance_and_its_freezes():
    table = Dealt("g1 g1 sunrise", OTHERS).flips()
    table.slaps(red=300)
    again = table.flips(2).after_a_power_cut()
    assert isinstance(again.screen, Page)
    again.choose("resume")
    again.until(lambda: again.screen.countdown is None)
    assert (again.screen.spots, again.screen.players) == (table.screen.spots, table.screen.players)


PURIST = Hardware(pads=tuple(range(1, 17)), buttons_per_seat=4)


def test_a_purist_takes_the_location_slapped_not_the_biggest():
    table = Dealt("g2 g1 sunrise", "g1 g3", hardware=PURIST).flips(3)
    table.press(4 * RED + BLUE + 1, after=300 * MS)
    table.wait(SECOND // 2)
    assert [(c.source, c.taker, c.cards) for c in table.screen.captures] == [(BLUE, RED, 1)]


@pytest.mark.parametrize("wrong", [BLUE, 3])
def test_a_purist_who_slaps_a_wrong_location_is_frozen_at_once(wrong):
    table = at_a_twin(hardware=PURIST)
    table.press(4 * BLUE + wrong + 1, after=300 * MS)
    table.press(4 * BLUE + RED + 1, after=310 * MS)
    table.wait(SECOND // 2)
    assert (table.takers, table.frozen) == ([], [BLUE])


def test_a_power_cut_after_the_first_of_two_prizes_keeps_that_win_and_goes_on():
    table = at_a_match()
    table.slaps(red=300)
    again = table.after_a_power_cut()
    again.choose("resume")
    again.until(lambda: again.screen.countdown is None)
    assert [line["do"] for line in again.record[-3:]] == ["slap", "pass", "flip"]


def test_a_pause_after_the_last_slap_goes_straight_to_the_results():
    table = Dealt("sunrise", OTHERS).flips()
    table.slaps(red=300)
    table.flips(2).slaps(red=300)
    table.send(Shortcut(table.now, "escape"))
    assert table.screen.standings[0].seat == BLUE


def test_a_card_that_falls_inside_the_pause_gesture_freezes_nobody_after_a_power_cut():
    table = Dealt(f"{PLAIN} sunrise", OTHERS).flips()
    table.wait(600 * MS)
    table.press(1, 5 * SECOND)
    table.press(2, 4 * SECOND, after=1300 * MS)
    table.until(lambda: table.view.paused)
    assert len(table.record) == 3
    again = table.after_a_power_cut()
    again.choose("resume")
    assert not any(hand.frozen for hand in again.screen.players)


def test_undo_brings_back_the_freezes_of_that_chance_and_no_later_ones():
    table = Dealt("g1 g1 g2 g3 sunrise", OTHERS).flips()
    table.slaps(red=400)
    table.flips(2).slaps(blue=300)
    table.flips().slaps(blue=300)
    assert table.flips().frozen == [BLUE]
    table.pause()
    table.choose("undo", "resume")
    assert table.frozen == [RED]


def test_undo_of_a_sunrise_won_after_a_guest_left_leaves_them_gone():
    table = Dealt("sunrise g1", OTHERS, PLAIN).flips()
    table.send(Shortcut(table.now, "escape"))
    table.choose("players", "seat-2", "leave")
    table.flips().slaps(blue=300)
    table.flips().pause()
    table.choose("undo", "resume")
    assert (table.record[-1]["do"], table.game.sunrises) == ("leave", 0)


@pytest.mark.parametrize("hints", [False, True])
def test_a_seat_that_has_thawed_is_not_shown_as_frozen(hints):
    table = Dealt("g1 g1 sunrise", OTHERS, hints=hints).flips()
    table.slaps(red=400)
    table.flips(2).wait(1550 * MS)
    assert table.frozen == ([] if hints else [RED])  # without the glow, it would tell the match
    table.slaps(red=0)
    assert (table.takers, table.frozen) == ([RED], [])


def test_neither_a_known_card_nor_a_frozen_slap_counts_as_a_reaction():
    table = Dealt("g1 sunrise", OTHERS).flips(3)
    table.send(Shortcut(table.now, "escape"))
    table.choose("resume")
    table.flips().slaps(red=105)
    table.flips().slaps(blue=300)
    table.flips(3).slaps(red=900, blue=1600)
    table.until(lambda: "rematch" in table.keys)
    details = {standing.seat: standing.detail for standing in table.screen.standings}
    assert details == {RED: "Best 900 ms, typical 900 ms", BLUE: ""}


def test_a_multiply_from_an_emptied_deck_promises_no_flips():
    assert "last card" in Dealt("multiply", "g1 sunrise").flips().screen.detail
