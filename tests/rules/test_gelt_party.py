"""Party rules, the short game, guests who come and go, and the host's corrections."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from partytable.rules.core import Forbidden
from partytable.rules.gelt.pieces import DESIGNS, Player, Present
from tests.rules.test_gelt import (
    BLUE,
    GREEN,
    IDLE,
    RED,
    VARIANTS,
    any_action,
    do,
    done,
    finished,
    holding,
    in_round,
    play,
    right,
    spin,
    table,
    wrong,
)

LATE = 3


def treats(game):
    return [player.treats for player in game.players]


def asked(**keys):
    return play(table(3, **{"party": True} | keys), spin("hey"))


def turns_to_come(game):
    turns = []
    while not game.over:
        turns.append((game.round, game.turn))
        game = play(game, spin("hey")) if game.round == "shamash" else play(game, *IDLE)
    return turns


@pytest.mark.parametrize(
    ("answer", "after"),
    [(right(), [3, 2, 1]), (wrong | {"stolen": True}, [2, 2, 4]), (wrong, [2, 2, 1])],
    ids=["the spinner was right", "the doubter was right", "neither was"],
)
def test_a_doubt_stakes_one_treat(answer, after):
    game = play(asked(), answer | {"doubter": GREEN})
    assert treats(game) == after
    assert game.sizes["latke-lore"] == 28 - answer["right"]
    assert [len(player.perks) for player in game.players] == [answer["right"], 0, 0]


def test_with_presents_nothing_is_staked():
    game = asked(variant="presents")
    assert treats(play(game, right(None) | {"doubter": BLUE})) == [0, 0, 0]
    assert treats(play(game, wrong | {"doubter": BLUE, "stolen": True})) == [0, 2, 0]


@pytest.mark.parametrize(
    ("game", "answer", "cause"),
    [
        (asked(party=False), wrong | {"doubter": BLUE}, "party rules"),
        (asked(), wrong | {"doubter": RED}, "another seat"),
        (asked(), wrong | {"doubter": 3}, "seats here are 0 to 2"),
        (asked(), wrong | {"doubter": True}, "seats here"),
        (asked(), wrong | {"stolen": True}, "needs a"),
        (asked(), wrong | {"doubter": BLUE, "stolen": 1}, "true or false"),
        (asked(), right() | {"doubter": BLUE, "stolen": True}, "cannot be"),
        (asked(tater_tots=[RED]), wrong | {"doubter": BLUE}, "Tater Tots"),
        (holding(asked(), Player(2), Player(0), Player(2)), wrong | {"doubter": BLUE}, "no Treat"),
        (play(asked(), do("step-out", seat=BLUE)), wrong | {"doubter": BLUE}, "not at the table"),
    ],
)
def test_a_doubt_that_the_rules_forbid(game, answer, cause):
    with pytest.raises(Forbidden, match=cause):
        play(game, answer)


def test_a_short_game_has_four_nights_and_a_shakeup():
    assert [round for round, _ in turns_to_come(table(nights=4))[::2]] == [1, 2, "shamash", 3, 4]


@pytest.mark.parametrize("keys", [{"nights": 5}, {"nights": 4.0}, {"nights": [4]}, {"party": 1}])
def test_a_header_with_other_nights_or_rules_is_refused(keys):
    with pytest.raises(Forbidden, match=next(iter(keys))):
        table(**keys)


@pytest.mark.parametrize(("index", "last"), [(0, 1), (2, 3), (4, "shamash"), (8, 8)])
def test_the_last_night_ends_the_game_once_everyone_has_had_as_many_turns(index, last):
    game = play(in_round(table(3), index), do("last-night"))
    assert turns_to_come(game) == [(last, RED), (last, BLUE), (last, GREEN)]


def test_the_last_night_can_be_called_in_mid_turn_and_is_scored_as_usual():
    game = play(table(), *IDLE, spin("hey"), do("last-night"), do("last-night"))
    with pytest.raises(Forbidden, match="last night"):
        play(game, do("join"))
    game = play(game, right())
    assert (game.over, game.round, game.winners, game.score(BLUE)) == (True, 1, (BLUE,), 6)
    with pytest.raises(Forbidden, match="over"):
        play(game, do("last-night"))


def test_a_late_guest_joins_at_the_next_night_level_with_the_lowest_score():
    game = play(table(3, first=BLUE), spin("hey"), right(), do("join", after=GREEN))
    assert game.report()["arriving"] == [LATE] and LATE not in game.playing
    game = play(game, spin("hey"), right(), spin("gimmel"), do("treat", count=1), done)
    assert (game.round, game.score(LATE), game.others(GREEN)) == (2, 3, [LATE, RED, BLUE])
    turns = turns_to_come(game)
    assert [seat for _, seat in turns] == [BLUE, GREEN, LATE, RED] * 8
    assert set(Counter(round for round, _ in turns).values()) == {4}


def test_a_late_guest_sits_out_the_shakeup_and_is_too_late_on_the_last_night():
    game = play(in_round(table(3), 3), *IDLE, do("join", after=RED))
    assert next(round for round, seat in turns_to_come(game) if seat == LATE) == 5
    assert play(in_round(table(3), 8), do("join", after=RED)).others(RED)[0] == LATE
    with pytest.raises(Forbidden, match="last night"):
        play(in_round(table(3), 8), spin("hey"), do("join", after=RED))
    with pytest.raises(Forbidden, match="8 players"):
        play(table(8), do("join", after=RED))


@pytest.mark.parametrize(
    ("variant", "start"), [("treats", Player(2)), ("presents", Player(0, Present(LATE)))]
)
def test_in_the_variants_a_late_guest_starts_as_everyone_did(variant, start):
    game = holding(table(3, variant=variant), *[Player(9)] * 3)
    assert play(game, do("join", after=RED)).players[LATE] == start


def test_a_guest_who_steps_out_is_skipped_keeps_everything_and_can_still_win():
    game = play(table(3), spin("hey"), right(), do("step-out", seat=RED))
    assert RED not in {seat for _, seat in turns_to_come(game)}
    assert play(game, *IDLE, *IDLE, do("step-in", seat=RED), *IDLE, *IDLE).turn == RED
    with pytest.raises(Forbidden, match="not at the table"):
        play(game, spin("gimmel"), do("swap", with_=RED, take="latke"))
    with pytest.raises(Forbidden, match="two players must stay"):
        play(game, do("step-out", seat=BLUE))
    assert finished(play(game, do("step-in", seat=RED))).winners == (RED,)


def test_tater_tots_can_be_switched_for_the_next_card():
    game = play(table(), spin("hey"), do("tots", seat=RED, on=True))
    assert game.deck == "latke-lore"
    assert play(game, wrong, *IDLE, spin("hey")).deck == "tater-tots"


def test_the_host_gives_and_takes_but_not_what_is_not_there():
    game = play(table(), do("give", seat=BLUE, perk="latke"), do("take", seat=RED, count=2))
    assert (game.score(RED), game.score(BLUE), game.bag["latke"]) == (0, 4, 26)
    assert play(game, do("take", seat=BLUE, perk="latke")).bag["latke"] == 27
    for keys in ({"count": 1}, {"perk": "latke"}, {}, {"count": -1}):
        with pytest.raises(Forbidden):
            play(game, do("take", seat=RED, **keys))


@settings(max_examples=8)
@given(st.integers(2, 8), st.sampled_from(VARIANTS), st.integers(0, 2**32))
def test_whoever_comes_and_goes_the_game_keeps_its_pieces_and_ends(seats, variant, seed):
    rng = Random(seed)
    game = table(seats, variant=variant, party=True, nights=4, first=rng.randrange(seats))
    for _ in range(20_000):
        seats = len(game.players)
        action = any_action(rng, seats) | {"after": rng.randrange(seats), "on": rng.random() < 0.3}
        if rng.random() < 0.3:
            action |= {"doubter": rng.randrange(seats), "stolen": rng.random() < 0.5}
        if rng.random() < 0.15:
            action["do"] = rng.choice(
                ["join", "step-out", "step-in", "tots", "give", "take", "leave"]
            )
        with suppress(Forbidden):
            game = play(game, action)
        if game.over:
            break
        assert game.turn in game.at_the_table and game.others(game.turn)
        assert min(treats(game)) >= 0
        if variant == "tokens":
            held = sum((Counter(player.perks) for player in game.players), Counter(game.bag))
            assert held == dict.fromkeys(DESIGNS, 27)
    assert game.winners and game.report()["over"]
