from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from partytable.rules.core import Forbidden
from tests.rules.records import play, start

RED, BLUE, GREEN, LATE = range(4)
FACES = nun, gimmel, hey, shin = [
    {"do": "spin", "face": face} for face in ("nun", "gimmel", "hey", "shin")
]


def table(seats=3, **keys):
    return start({"format": 1, "game": "dreidel", "players": ["?"] * seats, **keys})


def turns_to_come(game):
    turns = []
    while not game.over:
        turns.append((game.round, game.turn))
        game = play(game, nun)
    return turns


@pytest.mark.parametrize(
    ("spin", "gelt", "pot"),
    [(nun, (9, 9, 9), 3), (gimmel, (11, 8, 8), 3), (hey, (10, 8, 8), 4), (shin, (8, 9, 9), 4)],
    ids=["nun", "gimmel", "hey", "shin"],
)
def test_each_face_and_the_ante_after_it(spin, gelt, pot):
    game = play(table(), spin)
    assert (game.gelt, game.pot) == (gelt, pot)


def test_a_pot_of_two_needs_no_ante():
    assert play(table(4), hey).pot == 2


def test_a_seat_with_nothing_pays_nothing_and_plays_on_and_everyone_antes_only_once():
    game = play(replace(table(), gelt=(0, 0, 5), pot=0), shin)
    assert (game.gelt, game.pot, game.turn) == ((0, 0, 4), 1, BLUE)


def test_eight_rounds_run_from_the_starter():
    turns = [(number, seat) for number in range(1, 9) for seat in (BLUE, GREEN, RED)]
    assert turns_to_come(table(first=BLUE)) == turns


def test_no_ante_follows_the_last_spin_and_the_pot_counts_for_nobody():
    game = table(2, gelt=5, rounds=1)
    state = {"over": True, "round": 1, "turn": 0, "pot": 0, "gelt": [4, 6], "winners": [BLUE]}
    assert play(game, nun, gimmel).report() == state
    assert play(game, nun, nun).winners == (RED, BLUE)
    with pytest.raises(Forbidden, match="over"):
        play(game, nun, nun, nun)


def test_a_late_guest_is_level_with_the_poorest_and_spins_when_the_turn_comes_round():
    game = play(table(rounds=2), gimmel, nun, {"do": "join", "after": RED})
    assert game.gelt == (11, 8, 8, 8)
    assert turns_to_come(game) == [(1, GREEN), (2, RED), (2, LATE), (2, BLUE), (2, GREEN)]


def test_a_guest_who_steps_out_is_skipped_pays_no_ante_and_can_still_win():
    game = play(table(rounds=1), {"do": "step-out", "seat": RED}, gimmel)
    assert (game.gelt, game.turn) == ((9, 11, 8), GREEN)
    assert play(game, {"do": "leave", "seat": BLUE}, nun).winners == (RED,)


@pytest.mark.parametrize("keys", [{"rounds": 0}, {"gelt": -1}, {"gelt": "10"}, {"first": 3}])
def test_a_header_that_makes_no_game_is_refused(keys):
    with pytest.raises(Forbidden, match=next(iter(keys))):
        table(**keys)


@pytest.mark.parametrize("seed", range(30))
def test_whoever_comes_and_goes_no_gelt_is_lost_and_the_game_ends(seed):
    rng = Random(seed)
    game = table(rng.randint(2, 8), gelt=rng.randint(1, 4))
    for _ in range(1000):
        before, move, seat = game, rng.choice(FACES), rng.randrange(game.seats)
        if rng.random() < 0.2:
            kind = rng.choice(["join", "leave", "step-out", "step-out", "step-in"])
            move = {"do": kind, "seat": seat, "after": seat}
        with suppress(Forbidden):
            game = play(game, move)
        assert sum(game.gelt[: before.seats]) + game.pot == sum(before.gelt) + before.pot
        assert min(*game.gelt, game.pot) >= 0
        if game.over:
            break
        assert game.turn in game.at_the_table
    assert game.winners
