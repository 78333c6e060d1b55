from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from partytable.rules import record
from partytable.rules.core import Forbidden
from partytable.rules.gremlins.cards import box
from tests.rules.records import play, replay, start

RED, BLUE, GREEN = range(3)
flip, no_slap = {"do": "flip"}, {"do": "pass"}


def cards(text):
    return tuple(text.split())


def header(first=0, **decks):
    decks = {name: deck.split() for name, deck in decks.items()}
    keys = {"players": list(decks), "first": first, "decks": list(decks.values())}
    return {"format": 1, "game": "gremlins", **keys}


def dealt(**decks):
    return start(header(**decks))


def slap(seat, at=None):
    return {"do": "slap", "seat": seat, "at": at}


def leave(seat):
    return {"do": "leave", "seat": seat}


@pytest.mark.parametrize("kinds", [5, 10])
def test_the_box_holds_sixty_cards(kinds):
    counts = Counter(box(kinds))
    assert [counts.pop(card) for card in ("multiply", "gizmo", "sunrise")] == [4, 5, 1]
    assert list(counts.values()) == [50 // kinds] * kinds


def test_matching_tops_open_both_piles_and_each_seat_takes_one():
    game = play(dealt(red="g1 sunrise", blue="g1 g2"), flip, flip)
    assert (game.open, game.turn) == ({RED, BLUE}, BLUE)
    game = play(game, slap(RED), slap(RED))
    assert game.open == {RED}
    game = play(game, slap(BLUE))
    assert game.decks == (cards("sunrise g1"), cards("g2 g1"))
    assert (game.open, game.turn) == (set(), RED)


def test_a_card_on_its_twin_opens_that_pile_alone():
    assert play(dealt(red="g1 g1 sunrise", blue="g2"), flip, flip, flip).open == {RED}


def test_a_twin_that_nobody_took_is_gone_but_a_pair_opens_again():
    twin = play(dealt(red="g1 g1 sunrise", blue="g2 g3"), flip, flip, flip, no_slap, flip)
    pair = play(dealt(red="g1 sunrise", blue="g1", green="g3"), flip, flip, no_slap, flip)
    assert (twin.open, pair.open) == (set(), {RED, BLUE})


def test_one_pad_takes_the_biggest_pile_oldest_card_first():
    game = play(dealt(red="g3 g1 sunrise", blue="g1", first=RED), flip, flip, flip, slap(BLUE))
    assert game.decks[BLUE] == cards("g3 g1")


def test_among_equal_piles_the_flippers_own_comes_first():
    game = play(dealt(red="g1 sunrise", blue="g1 g2"), flip, flip, slap(RED))
    assert game.piles == (cards("g1"), ())


def test_a_slap_on_a_closed_pile_or_outside_a_chance_moves_nothing():
    game = play(dealt(red="g1 sunrise", blue="g2", green="g1"), flip, flip)
    assert play(game, slap(RED)) == game
    game = play(game, flip)
    assert play(game, slap(RED, at=BLUE)) == game


def test_special_cards_never_match():
    game = play(dealt(red="multiply", blue="multiply multiply sunrise"), flip, flip, flip)
    assert not game.open


def test_multiply_owes_three_flips_and_another_resets_them():
    game = dealt(red="multiply g1 multiply g2 g3 g4 sunrise", blue="g5")
    assert [play(game, *[flip] * n).turn for n in range(1, 7)] == [RED] * 5 + [BLUE]


@pytest.mark.parametrize(
    ("red", "actions"),
    [
        ("multiply g1 g1 g2 sunrise", [flip, flip, flip, no_slap]),
        ("multiply gizmo g1 g2 sunrise", [flip, flip]),
        ("multiply g1", [flip, flip]),
    ],
)
def test_a_chance_a_gizmo_or_an_empty_deck_cancels_what_is_owed(red, actions):
    blue = "g5 g6" if "sunrise" in red else "g5 sunrise"
    game = play(dealt(red=red, blue=blue), *actions)
    assert (game.turn, play(game, flip).owed) == (BLUE, 0)


def test_gizmo_burns_its_own_pile_once_the_others_are_slapped():
    game = play(dealt(red="g1 gizmo sunrise", blue="g2 g3"), flip, flip, flip, slap(RED))
    assert game.removed == cards("g1 gizmo")
    assert game.decks[RED] == cards("sunrise g2")


def test_gizmo_burns_when_passed_and_at_once_with_nothing_to_slap():
    passed = play(dealt(red="g1 gizmo sunrise", blue="g2 g3"), flip, flip, flip, no_slap)
    assert (passed.removed, passed.piles[BLUE]) == (cards("g1 gizmo"), cards("g2"))
    assert play(dealt(red="gizmo sunrise", blue="g2"), flip).removed == cards("gizmo")


def test_a_seat_without_cards_is_skipped_and_may_slap_back_in():
    game = play(dealt(red="g1", blue="g2 g3 g3 sunrise"), flip, flip)
    assert game.turn == BLUE
    assert play(game, flip, flip, slap(RED)).turn == RED


def test_the_sunrise_opens_its_own_pile_only_and_cannot_be_passed():
    game = play(dealt(red="g1", blue="g1", green="sunrise"), flip, flip, no_slap, flip)
    assert game.open == {GREEN}
    with pytest.raises(Forbidden, match="Sunrise"):
        play(game, no_slap)


@pytest.mark.parametrize(
    ("blue", "winners"),
    [("multiply", (RED,)), ("g1 g2 g3", (BLUE,)), ("g1 multiply", (BLUE,)), ("g1 g2", (RED, BLUE))],
)
def test_the_second_sunrise_ends_it_on_cards_then_multiplies_then_a_draw(blue, winners):
    game = play(dealt(red="sunrise g4", blue=f"g5 g6 {blue}"), flip, slap(RED), flip, flip, flip)
    game = play(game, flip, slap(RED))
    assert (game.decks[RED], game.winners) == (cards("g4 sunrise"), winners)
    with pytest.raises(Forbidden, match="over"):
        play(game, slap(RED))


def test_a_leavers_cards_leave_but_the_sunrise_goes_under_the_next_deck():
    game = play(dealt(red="g1 g2 sunrise", blue="g3", green="g4"), flip, leave(RED))
    assert sorted(game.removed) == ["g1", "g2"]
    assert game.decks == ((), cards("g3 sunrise"), cards("g4"))
    assert play(game, leave(BLUE)).winners == (GREEN,)


def step_out(seat):
    return {"do": "step-out", "seat": seat}


def step_in(seat):
    return {"do": "step-in", "seat": seat}


def test_a_guest_who_steps_out_is_skipped_wins_nothing_and_keeps_their_deck():
    game = play(dealt(red="g1 g1 sunrise", blue="g2 g3", green="g4 g5"), step_out(BLUE), flip)
    assert (game.turn, game.report()["away"]) == (GREEN, [BLUE])
    game = play(game, flip, flip, slap(BLUE))
    assert (game.open, game.decks[BLUE]) == ({RED}, cards("g2 g3"))
    assert play(game, step_in(BLUE), slap(BLUE)).decks[BLUE] == cards("g2 g3 g1 g1")


def test_the_sunrise_stays_in_play_in_trade_for_a_bottom_card():
    game = play(dealt(red="sunrise g1", blue="g2 g3"), step_out(RED))
    assert (game.decks, game.turn) == ((cards("g1 g3"), cards("g2 sunrise")), BLUE)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([step_in(RED)], "has not stepped out"),
        ([step_out(RED), step_out(RED)], "already stepped out"),
        ([leave(RED), step_out(RED)], "already left"),
        ([step_out(RED), step_out(BLUE), step_out(GREEN)], "last player"),
        ([step_out(RED), step_out(BLUE), leave(GREEN), flip], "nobody is at the table"),
    ],
)
def test_comings_and_goings_that_make_no_sense_are_forbidden(actions, cause):
    with pytest.raises(Forbidden, match=cause):
        play(dealt(red="g1 sunrise", blue="g2", green="g3"), *actions)


def crowd(*decks, first=0):
    named = {f"p{seat}": deck for seat, deck in enumerate(decks)}
    return start(header(first, **named) | {"all_at_once": True})


def test_all_at_once_each_turn_goes_onto_the_next_pile_whoever_flips():
    game = play(crowd("g1 sunrise", "g2", "g3", "g4", "g5", "g6", first=2), *[flip] * 6)
    assert game.piles == (cards("g3 g2"), ("g4",), ("g5",), ("g6",), ("g1",))


def test_all_at_once_a_multiply_stays_on_one_pile_and_a_gizmo_burns_the_pile_it_lands_on():
    game = crowd("gizmo sunrise", "g5", "g6", "g7", "g8", "multiply g1 g2 g3", first=5)
    game = play(game, *[flip] * 5)
    assert game.piles[:2] == (cards("multiply g1 g2 g3"), ("gizmo",))
    assert (game.open, game.turn) == ({0}, 0)
    assert play(game, slap(5, at=0)).removed == ("gizmo",)


def test_all_at_once_equal_piles_count_from_the_one_just_flipped_onto():
    game = play(crowd("g2 sunrise", "g3", "g4", "g5", "g1", "g1", first=4), flip, flip, slap(3))
    assert game.piles[:2] == (("g1",), ())


def test_all_at_once_a_leaver_takes_only_their_deck_and_uses_up_no_pile():
    game = play(crowd("g1 g9", "g2", "sunrise g8", "g4", "g5", "g6"), flip, leave(0), leave(1))
    game = play(game, flip, leave(2))
    assert (game.piles[:2], game.open) == ((("g1",), ("sunrise",)), {1})
    assert game.removed == cards("g9 g2 g8")
    assert play(game, slap(5)).turn == 3


def test_all_at_once_is_for_six_to_eight_on_five_piles():
    with pytest.raises(Forbidden, match="6 to 8 players, not 5"):
        crowd("sunrise", *["g1"] * 4)
    with pytest.raises(Forbidden, match="0 to 4, not 5"):
        play(crowd("sunrise", *["g1"] * 7), slap(7, at=5))


def real(*actions, players=3):
    first = {"format": 1, "game": "gremlins", "players": ["?"] * players, "real_deck": True}
    return replay([first, *actions])


def counted(move, *numbers):
    return [{"do": move, "seat": seat, "cards": number} for seat, number in enumerate(numbers)]


DAWN = [{"do": "sunrise"}] * 2


def test_a_wrong_slap_leaves_the_order_and_freezes_for_one_race():
    race, wrong = {"do": "race", "order": [BLUE, RED, GREEN]}, {"do": "wrong", "seat": BLUE}
    assert (real(race, wrong).order, real(race, wrong).frozen) == ((RED, GREEN), {BLUE})
    assert not real(race, wrong, race).frozen


def test_a_real_deck_ends_on_counts_and_asks_for_multiplies_only_from_those_level_at_the_top():
    assert real(*DAWN, *counted("count", 20, 9, 9)).winners == (RED,)
    tied = [*DAWN, *counted("count", 20, 20, 9)]
    assert (real(*tied).waiting, real(*tied).due) == ("multiply", [RED, BLUE])
    assert real(*tied, *counted("multiply", 1, 1)).winners == (RED, BLUE)
    assert real(*tied, *counted("multiply", 1, 2)).report() == {
        "over": True,
        "waiting": None,
        "order": [],
        "frozen": [],
        "sunrises": 2,
        "counts": [20, 20, 9],
        "multiplies": [1, 2, None],
        "winners": [BLUE],
    }


def test_counts_that_add_up_to_more_than_the_box_crown_nobody_and_are_due_again():
    over = [*DAWN, *counted("count", 30, 21, 10)]
    assert (real(*over).winners, real(*over).due) == ((), [RED, BLUE, GREEN])
    tied = [*over, *counted("count", 25, 25, 10), *counted("multiply", 3, 2)]
    assert (real(*tied).winners, real(*tied).waiting, real(*tied).due) == ((), "multiply", [0, 1])
    assert real(*tied, *counted("multiply", 1, 3)).winners == (BLUE,)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([flip], "must be one of race"),
        (counted("count", 5), "must be one of race"),
        ([{"do": "race", "order": [0, 0]}], "twice"),
        ([{"do": "race", "order": [3]}], "seats here are 0 to 2"),
        ([step_out(RED), {"do": "race", "order": [RED]}], "not at the table"),
        ([*DAWN, *counted("count", 61)], "0 to 60"),
        ([*DAWN, *counted("count", 5) * 2], "is due from seat 0"),
        ([*DAWN, *counted("count", 2, 2, 1), *counted("multiply", 3)], "0 to 2"),
        ([*DAWN, *counted("count", 3, 2, 1), *DAWN], "over"),
    ],
)
def test_a_real_deck_forbids_what_cannot_have_happened(actions, cause):
    with pytest.raises(record.BadRecord, match=cause):
        real(*actions)


def every_card(game):
    return Counter(card for cards in (*game.decks, *game.piles, game.removed) for card in cards)


@given(st.integers(2, 8), st.sampled_from([5, 10]), st.floats(0, 1), st.integers(0, 2**32))
def test_any_game_keeps_its_cards_ends_and_replays(seats, kinds, attention, seed):
    rng = Random(seed)
    deck = rng.sample(box(kinds), 60)
    lines = [header(**{f"p{n}": " ".join(deck[n::seats]) for n in range(seats)})]
    lines[0]["all_at_once"] = seats > 5
    game = start(lines[0])
    while not game.over:
        if game.away and (rng.random() < 0.01 or not game.at_the_table):
            action = step_in(rng.choice(sorted(game.away)))
        elif rng.random() < 0.004:
            action = leave(rng.choice(sorted(game.playing)))
        elif rng.random() < 0.01 and len(game.at_the_table) > 1:
            action = step_out(rng.choice(sorted(game.at_the_table)))
        elif not game.open and rng.random() < 0.9:
            action = flip
        elif game.open and not game.sunrise_is_up and rng.random() > attention:
            action = no_slap
        else:
            action = slap(rng.randrange(seats), rng.choice([None, *range(min(seats, 5))]))
        game = play(game, action)
        lines.append(action)
        assert every_card(game) == Counter(deck)
        assert "sunrise" not in game.removed
        assert len(lines) < 3000
    assert game.winners
    assert replay(lines) == game
