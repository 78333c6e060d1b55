from dataclasses import replace

import pytest

from partytable.rules.core import Forbidden
from tests.rules.records import play, start

RED, BLUE, GREEN, LATE = range(4)


def do(move, **keys):
    return {"do": move, **keys}


def quiz(*scores, points=(101, 200, 300)):
    header = {"format": 1, "game": "quiz", "players": ["?"] * len(scores), "points": points}
    return replace(start(header), scores=scores)


def test_a_right_buzz_wins_the_points_and_a_wrong_one_loses_half_rounded_down_but_stops_at_0():
    game = play(quiz(80, 20, 0), do("buzz", wrong=[RED, BLUE], right=GREEN))
    assert (game.scores, game.asked, game.worth) == ((30, 0, 101), 1, 200)


@pytest.mark.parametrize("move", ["buzz", "all", "skip"])
def test_a_question_that_nobody_answers_is_closed_and_costs_nothing(move):
    game = play(quiz(5, 7), do(move))
    assert (game.scores, game.asked) == ((5, 7), 1)


def test_in_the_final_a_right_answer_wins_the_stake_too_and_any_other_loses_it():
    game = play(quiz(100, 60, 40), do("all", right=[RED, GREEN], stakes=[50, 60, 0]))
    assert game.scores == (251, 0, 141)


def test_a_correction_closes_no_question_and_stops_at_0():
    game = play(quiz(10, 10), do("adjust", seat=RED, by=-25), do("adjust", seat=BLUE, by=5))
    assert (game.scores, game.asked) == ((0, 15), 0)


def test_it_ends_after_the_last_question_or_early_and_level_seats_share_the_win():
    game = quiz(9, 3, 9)
    assert play(game, do("skip"), do("skip")).winners == ()
    assert play(game, *[do("skip")] * 3).winners == (RED, GREEN)
    assert play(game, do("skip"), do("end")).report() == {
        "over": True,
        "asked": 1,
        "scores": [9, 3, 9],
        "winners": [RED, GREEN],
    }


def test_a_late_guest_starts_level_with_the_lowest_who_still_plays():
    game = play(quiz(50, 0, 30), do("leave", seat=BLUE), do("join"), do("buzz", right=LATE))
    assert game.scores == (50, 0, 30, 131)


def test_the_quiz_does_not_run_on_with_nobody_at_the_table():
    game = play(quiz(0, 0, 0), do("step-out", seat=RED), do("step-out", seat=BLUE))
    assert play(game, do("leave", seat=2)).at_the_table == {RED, BLUE}


def test_whoever_steps_out_can_still_win_and_whoever_leaves_cannot():
    game = play(quiz(90, 50, 30), do("leave", seat=RED), do("step-out", seat=BLUE))
    assert play(game, do("end")).winners == (BLUE,)
    assert play(game, do("leave", seat=BLUE)).winners == (GREEN,)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([do("buzz", wrong=[RED], right=RED)], "twice"),
        ([do("buzz", wrong=[RED, RED])], "twice"),
        ([do("all", right=[BLUE, BLUE])], "twice"),
        ([do("all", right=[3])], "seats here are 0 to 2"),
        ([do("all", stakes=[0, 0])], "each of the 3 players"),
        ([do("all", stakes=[0, 21, 0])], "has only 20"),
        ([do("all", stakes=[-1, 0, 0])], "whole number from 0"),
        ([do("adjust", seat=RED)], '"by" is missing'),
        ([do("step-out", seat=RED), do("buzz", right=RED)], "not at the table"),
        ([do("step-out", seat=RED), do("all", stakes=[5, 0, 0])], "not at the table"),
        ([do("leave", seat=RED), do("adjust", seat=RED, by=1)], "left"),
        ([do("join")] * 6, "8 players at most"),
        ([do("end"), do("adjust", seat=RED, by=1)], "over"),
    ],
)
def test_what_the_rules_forbid(moves, cause):
    game = play(quiz(10, 20, 30), *moves[:-1])
    with pytest.raises(Forbidden, match=cause):
        play(game, moves[-1])


def test_a_quiz_needs_a_question_and_two_players():
    with pytest.raises(Forbidden, match="each question"):
        quiz(0, 0, points=[])
    with pytest.raises(Forbidden, match="2 to 8"):
        quiz(0)
