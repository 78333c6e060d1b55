"""After the host has given or taken something, the turn carries on where it was."""

import pytest

from partytable.decks.card import Effect
from tests.games.test_gelt import game, rolls, treats
from tests.games.test_gelt_party import answered, performed, picks, spoken, votes
from tests.table.evening import BLUE, GREEN, RED


def correct(table, seat, *ways):
    table.pause()
    table.choose("players", f"seat-{seat}", "correct", *ways, "back", "resume")


@pytest.mark.parametrize("way", ["give-treat", "take-treat", "give-latke"])
def test_a_revealed_answer_still_waits_for_its_verdict(way):
    table = rolls(game(), "hey")
    table.choose("reveal")
    correct(table, GREEN, way)
    assert table.keys == ["right", "wrong"] and table.screen.centre.answer


def test_a_picked_answer_stays_picked_and_only_those_with_a_treat_may_doubt_it():
    table = answered()
    picked = table.screen.centre.picked
    correct(table, GREEN, "take-treat", "take-treat")
    assert (table.screen.centre.picked, table.screen.crowd.seats) == (picked, (BLUE,))
    correct(table, GREEN, "give-treat")
    assert table.screen.crowd.seats == (BLUE, GREEN)
    table.tap(GREEN)
    picks(table, "This")
    assert treats(table) == [2, 2, 3]


def test_a_doubter_stays_the_doubter_and_their_stake_cannot_be_taken():
    table = spoken()
    table.tap(GREEN)
    correct(table, GREEN, "take-treat", "take-treat")
    assert (table.screen.doubter, treats(table)) == (GREEN, [2, 2, 1])
    table.choose("reveal", "right")
    assert treats(table) == [3, 2, 0]


def test_votes_stay_cast():
    table = performed(Effect("treat", "chosen"), performance=False)
    votes(table, GREEN, RED)
    correct(table, RED, "give-treat")
    assert [ballot.cast for ballot in table.screen.crowd.ballots] == [False, False, True]


def test_a_challenge_says_what_it_pays_now():
    table = rolls(game(Effect("swap")), "gimmel")
    assert "Nobody has a Perk" in table.screen.detail
    correct(table, BLUE, "give-latke")
    assert "Nobody has a Perk" not in table.screen.detail
