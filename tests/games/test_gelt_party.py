"""Gelt Galore's party rules at the pads: doubts, applause and votes."""

from dataclasses import replace
from statistics import mean, median

import pytest

from partytable.cli import main
from partytable.decks.card import BUILTIN, Card, Effect, Pack
from partytable.kit.views import Buzzing, Clapping, Voting
from partytable.remote.snapshot import snapshot
from partytable.signals.events import MS, SECOND
from partytable.table.bots import SKILLS
from partytable.table.messages import Change
from partytable.table.saved.snapshot import Snapshot
from partytable.table.settings import LITTLE_ONE
from partytable.table.views.view import HOLD
from tests.games.test_gelt import CHOICE, OPEN, TOTS, game, next_menu, rolls, treats
from tests.table.evening import BLUE, GREEN, RED, Evening
from tools.party_rules import lead_over_a_blind_doubter, shares_of_turns


def picks(table, label):
    table.choose(str(table.screen.centre.choices.index(label)))


def answered(label="That", **settings):
    table = rolls(game(party=True, **settings), "shin")
    picks(table, label)
    return table


def spoken():
    table = rolls(game(party=True), "hey")
    table.choose("reveal")
    return table


def performed(effect, performance=True, party=True):
    prompt = Card("pot-o-gelt", "Sing!", None, effect=effect, performance=performance)
    snapshot = Snapshot(packs=(Pack(BUILTIN, (*OPEN, CHOICE, TOTS, prompt)),))
    table = Evening(snapshot=snapshot, spinner="die", party=party)
    rolls(table.start("gelt", RED, BLUE, GREEN, first=RED), "gimmel").choose("done")
    return table


def votes(table, voter, candidate):
    while next(b for b in table.screen.crowd.ballots if b.voter == voter).candidate != candidate:
        table.tap(voter)
    table.hold(voter)


def phones_know(table):
    return any(snapshot(table.view, "host", seat)["secret"] for seat in (None, RED, BLUE, GREEN))


@pytest.mark.parametrize(
    ("first", "second", "after"),
    [("This", "That", [3, 2, 1]), ("That", "This", [2, 2, 4]), ("That", "None", [2, 2, 1])],
)
def test_the_earliest_slap_doubts_and_picks_another_answer(first, second, after):
    table = answered(first)
    table.press(GREEN + 1, 300 * MS)
    table.press(BLUE + 1, 20 * MS, after=15 * MS)
    table.wait(SECOND)
    assert table.view.lit == {GREEN} and table.screen.centre.answer is None
    assert first not in [option.label for option in table.view.menu.options]
    picks(table, second)
    assert treats(table) == after == [player.treats for player in table.game.players]


def test_with_no_doubt_the_answer_shows_after_four_seconds_and_the_spinner_cannot_doubt():
    table = answered()
    table.tap(RED)
    table.wait(3 * SECOND)
    assert table.screen.centre.answer is None and table.view.lit == {BLUE, GREEN}
    table.wait(SECOND)
    assert table.screen.centre.answer == "This" and "doubter" not in table.record[-1]


def test_a_press_that_becomes_a_pause_is_no_doubt():
    table = answered()
    table.wait(3 * SECOND)
    table.press(GREEN + 1, 4500 * MS)
    table.press(BLUE + 1, 3500 * MS, after=SECOND)
    table.wait(5 * SECOND)
    table.choose("resume")
    assert table.screen.crowd.first is None
    table.until(lambda: table.screen.centre.answer)
    assert treats(table) == [2, 2, 2]


def test_a_doubter_who_keeps_holding_is_heard():
    table = answered()
    table.press(GREEN + 1, 6 * SECOND)
    table.wait(2 * SECOND)
    assert table.screen.doubter == GREEN


def test_phones_cover_the_answer_until_the_doubter_has_spoken():
    table = rolls(game(party=True), "hey")
    assert not phones_know(table) and table.by_phone("scene", "right")
    table.choose("reveal")
    assert not phones_know(table)
    table.tap(GREEN)
    assert not phones_know(table) and table.screen.centre.answer is None
    table.choose("reveal")
    assert phones_know(table)
    table.by_phone("scene", "wrong")
    assert "was Green right" in table.screen.headline and table.view.secret.about == GREEN
    table.by_phone("scene", "right")
    assert treats(table) == [2, 2, 4]


def test_if_the_judge_doubts_the_spinner_judges():
    table = spoken()
    table.tap(BLUE)
    assert table.view.lit == {RED}
    table.choose("reveal")
    assert (table.view.lit, table.view.secret.judge) == ({RED}, RED)
    table.choose("stolen")
    assert treats(table) == [2, 4, 2]


def test_whoever_reads_a_real_card_cannot_doubt():
    table = rolls(game(party=True, cards="real"), "hey")
    table.choose("reveal")
    assert table.screen.crowd.seats == (GREEN,)


def test_nobody_doubts_a_tater_tots_player_and_nobody_doubts_without_a_treat():
    table = game(party=True)
    table.pause()
    table.choose("players", "seat-2", "correct", "take-treat", "take-treat", "back")
    table.order(Change("tater_tots", False, True, BLUE))
    table.choose("resume")
    picks(rolls(table, "shin"), "That")
    assert table.screen.crowd.seats == (BLUE,)
    table.until(lambda: "hey" in table.keys)
    rolls(table, "hey").choose("reveal")
    assert table.keys == ["right", "wrong"]


def test_undo_and_a_power_cut_both_bring_a_doubted_card_back_with_the_stake():
    table = spoken()
    card = table.screen.centre.text
    table.tap(GREEN)
    table.choose("reveal", "wrong")
    table.pause()
    table.choose("undo", "resume")
    assert (treats(table), table.screen.centre.text) == ([2, 2, 2], card)
    again = table.after_a_power_cut()
    again.choose("resume")
    assert next_menu(again).screen.centre.text == card


def test_drumming_fills_the_meter_and_changes_no_score():
    levels = []
    for drummers in ((), (RED,), (BLUE,), (BLUE, GREEN)):
        table = performed(Effect("treat"))
        assert isinstance(table.screen.crowd, Clapping)
        for seat in drummers:
            table.drum(seat, 3)
        table.until(lambda: table.record[-1]["do"] == "done")  # noqa: B023
        levels.append(table.record[-1].get("applause", 0))
        assert treats(table) == [3, 2, 2]
    assert 0 == levels[0] == levels[1] < levels[2] < levels[3]


def test_by_the_book_there_is_no_doubt_applause_or_vote():
    assert performed(Effect("treat", "chosen"), party=False).keys[0] == "seat-0"
    table = rolls(game(), "shin")
    picks(table, "That")
    assert table.screen.centre.answer == "This"


@pytest.mark.parametrize(
    ("ballots", "after"),
    [
        ({RED: GREEN, BLUE: GREEN, GREEN: RED}, [2, 2, 3]),
        ({RED: BLUE, BLUE: RED}, [3, 3, 2]),
    ],
    ids=["a majority", "a tie, and one who does not vote"],
)
def test_everyone_votes_at_their_own_pad(ballots, after):
    table = performed(Effect("treat", "chosen"), performance=False)
    for voter, candidate in ballots.items():
        votes(table, voter, candidate)
    table.until(lambda: table.record[-1]["do"] == "done", seconds=2 if len(ballots) == 3 else 30)
    assert treats(table) == after


def test_a_vote_can_be_changed_and_with_none_the_judge_picks():
    table = performed(Effect("treat", "chosen"), performance=False)
    table.hold(RED)
    table.tap(RED)
    table.until(lambda: not isinstance(table.screen.crowd, Voting))
    assert table.keys == ["seat-0", "seat-1", "seat-2", "back"]


def test_a_vote_ends_soon_after_long_holds_that_made_no_pause():
    table = performed(Effect("treat", "chosen"), performance=False)
    for voter in (RED, BLUE, GREEN):
        table.press(voter + 1, 2500 * MS)
    table.until(lambda: table.record[-1]["do"] == "done", seconds=4)
    assert treats(table) == [3, 3, 3]


def test_holds_that_become_a_pause_cast_no_vote():
    table = performed(Effect("treat", "chosen"), performance=False)
    table.tap(GREEN, HOLD + 100 * MS)
    table.pause(RED, BLUE)
    table.choose("resume")
    assert [ballot.cast for ballot in table.screen.crowd.ballots] == [False, False, True]


@pytest.mark.parametrize(
    "variant",
    ["tokens", *(pytest.param(v, marks=pytest.mark.system) for v in ("treats", "presents"))],
)
def test_bots_and_guests_play_a_short_party_game_to_its_end(variant):
    table = Evening(2, party=True, nights=4, variant=variant).seat(RED, BLUE, GREEN)
    crowds = set()
    table.choose("players", "add-bot", "sharp", "back", "gelt", "start")
    table.watchers.append(lambda view: crowds.add(type(getattr(view.screen, "crowd", None))))
    for seat in (RED, BLUE, GREEN):
        table.guests.add(seat, replace(SKILLS["steady"], knows=0.4))
    table.play_to_results()
    assert sum(line.get("do") == "spin" for line in table.record) == 5 * 4
    assert Buzzing in crowds and any("doubter" in line for line in table.record)
    assert {seat for award in table.screen.awards for seat in award.seats} == {0, 1, 2, 7}


@pytest.mark.system
def test_the_typical_one_of_eight_guests_can_act_in_four_turns_of_five():
    assert median(shares_of_turns(seed=0)) >= 0.8


@pytest.mark.system
def test_simulate_plays_by_party_rules_when_asked(tmp_path, capsys):
    record = tmp_path / "game.jsonl"
    assert main(["simulate", "gelt", "--players", "4", "--party", "--record", str(record)]) == 0
    played = capsys.readouterr().out
    assert '"doubter"' in record.read_text("utf-8")
    assert (main(["referee", str(record)]), capsys.readouterr().out) == (0, played)


def test_a_power_cut_in_a_vote_asks_the_card_again_and_pays_once():
    table = performed(Effect("treat", "chosen"), performance=False)
    votes(table, RED, GREEN)
    table = table.after_a_power_cut()
    table.choose("resume")
    next_menu(table).choose("done")
    for voter in (RED, BLUE, GREEN):
        votes(table, voter, BLUE)
    table.until(lambda: table.screen.turn == BLUE)
    assert treats(table) == [2, 3, 2]


@pytest.mark.system
def test_one_who_always_doubts_ends_behind_those_who_doubt_when_they_know_better():
    assert mean(lead_over_a_blind_doubter(seed, players=3, knows=0.55) for seed in range(4)) > 0


def test_a_little_one_never_doubts():
    table = game(party=True)
    table.table.room.set_option(GREEN, LITTLE_ONE, True)
    picks(rolls(table, "shin"), "This")
    table.drum(GREEN, 3)
    table.until(lambda: table.screen.centre.answer)
    assert treats(table) == [2, 2, 2] and "doubter" not in table.record[-1]


def test_a_pad_that_is_being_drummed_on_does_not_doubt_or_keep_another_from_it():
    table = rolls(game(party=True), "hey")
    table.drum(GREEN, 8)
    table.choose("reveal")
    table.wait(2 * SECOND)
    assert table.screen.crowd.first is None
    table.tap(BLUE)
    assert table.screen.doubter == BLUE


def test_a_slap_that_came_too_soon_can_be_made_again():
    table = rolls(game(party=True), "hey")
    table.press(GREEN + 1, after=500 * MS)
    table.choose("reveal")
    table.tap(GREEN)
    assert table.screen.doubter == GREEN
