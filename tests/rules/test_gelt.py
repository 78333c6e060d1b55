from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from partytable.rules.core import Forbidden
from partytable.rules.gelt.pieces import DECKS, DESIGNS, Player, Present
from tests.rules.records import play, replay, start

VARIANTS = ("tokens", "treats", "presents")
RED, BLUE, GREEN = range(3)
wrong, done = {"do": "answer", "right": False}, {"do": "done"}


def header(seats=2, **keys):
    return {"format": 1, "game": "gelt", "players": [f"p{n}" for n in range(seats)], **keys}


def table(seats=2, **keys):
    return start(header(seats, **keys))


def spin(face):
    return {"do": "spin", "face": face}


def right(perk="latke"):
    return {"do": "answer", "right": True, "perk": perk}


def do(move, **keys):
    return {"do": move, **{key.rstrip("_"): value for key, value in keys.items()}}


def holding(game, *players):
    return replace(game, players=players)


def sizes(**some):
    return dict.fromkeys(DECKS, 28) | {key.replace("_", "-"): n for key, n in some.items()}


def in_round(game, index):
    return replace(game, rounds_played=index, turn=game.order[0])


def finished(game):
    return play(in_round(game, 8), *[spin("gimmel"), done] * len(game.players))


IDLE = spin("gimmel"), done


@pytest.mark.parametrize(
    ("face", "waiting", "deck"),
    [
        ("nun", "answer", "jam-packed"),
        ("gimmel", "prompt", "pot-o-gelt"),
        ("hey", "answer", "latke-lore"),
        ("shin", "answer", "spin-class"),
    ],
)
def test_each_face_has_its_deck(face, waiting, deck):
    game = play(table(), spin(face))
    assert (game.waiting, game.deck) == (waiting, deck)


def test_rounds_run_from_the_starter_with_the_shamash_after_night_four():
    game, seen = table(3, first=GREEN), []
    while not game.over:
        seen.append((game.round, game.turn))
        game = play(game, spin("hey")) if game.round == "shamash" else play(game, *IDLE)
    rounds = [1, 2, 3, 4, "shamash", 5, 6, 7, 8]
    assert seen == [(night, seat) for night in rounds for seat in (GREEN, RED, BLUE)]


def test_an_empty_bag_pays_two_treats():
    game = play(table(bag={"latke": 1}), spin("hey"), right(), spin("hey"))
    with pytest.raises(Forbidden, match="holds no latke"):
        play(game, right())
    game = play(game, right(None), spin("gimmel"), do("pick"))
    assert [player.treats for player in game.players] == [4, 4]


def test_won_cards_run_out_but_wrong_ones_come_round_again():
    game = play(table(sizes=sizes(latke_lore=1)), spin("hey"), wrong, spin("hey"))
    assert game.deck == "latke-lore"
    assert play(game, right(), spin("hey")).waiting == "prompt"


def test_a_tater_tots_card_counts_for_the_category_spun():
    game = play(table(tater_tots=[RED], sizes=sizes(tater_tots=1)), spin("shin"))
    assert game.deck == "tater-tots"
    game = play(game, right(), *IDLE)
    assert game.players[RED].cards == {"spin-class": 1}
    assert play(game, spin("shin")).waiting == "prompt"


@pytest.mark.parametrize(
    ("twist", "tots", "deck"),
    [(True, 1, "tater-tots"), (True, 0, "jam-packed"), (False, 1, "jam-packed")],
)
def test_three_wrong_in_a_row_earn_a_tater_tots_card(twist, tots, deck):
    game = table(three_wrong=twist, sizes=sizes(tater_tots=tots))
    miss = spin("hey"), wrong, *IDLE
    game = play(game, *miss, *IDLE, *IDLE, *miss, *miss, spin("hey"), spin("hey"), spin("nun"))
    assert game.deck == deck
    assert play(game, wrong, *IDLE, spin("nun")).deck == "jam-packed"


def test_the_shakeup_pays_and_passes_to_the_right():
    game = play(in_round(table(3), 4), spin("shin"), spin("gimmel"), spin("hey"))
    assert [player.treats for player in game.players] == [1, 4, 4]
    broke = play(in_round(holding(table(), Player(0), Player(2)), 4), spin("shin"))
    assert [player.treats for player in broke.players] == [0, 2]


def test_a_shakeup_nun_is_skipped_only_when_there_is_nothing_to_swap():
    rich = holding(table(), Player(2), Player(2, perks={"latke": 1}))
    games = table(), rich, table(variant="presents")
    assert [play(in_round(g, 4), spin("nun")).waiting for g in games] == ["spin", "swap", "swap"]


@pytest.mark.parametrize(
    ("red", "blue", "keys", "after"),
    [
        (
            (2, "latke"),
            (2, "sufganiyah"),
            {"give": "latke", "take": "sufganiyah"},
            [(2, "sufganiyah"), (2, "latke")],
        ),
        ((3,), (2, "latke"), {"take": "latke"}, [(1, "latke"), (4,)]),
        ((2, "latke"), (1,), {"give": "latke"}, [(3,), (0, "latke")]),
        ((5,), (1,), {}, [(5,), (1,)]),
    ],
)
def test_a_swap_is_a_perk_each_way_or_two_treats_in_its_place(red, blue, keys, after):
    players = (Player(treats, perks=Counter(perks)) for treats, *perks in (red, blue))
    game = play(holding(table(), *players), spin("gimmel"), do("swap", with_=BLUE, **keys))
    assert [(player.treats, *player.perks) for player in game.players] == after


@pytest.mark.parametrize(
    "keys",
    [
        {"with_": RED},
        {"with_": BLUE},
        {"with_": BLUE, "give": "sufganiyah"},
        {"with_": BLUE, "give": "latke", "take": "latke"},
    ],
)
def test_a_swap_must_name_another_seat_and_what_each_side_really_has(keys):
    game = play(holding(table(), Player(2, perks={"latke": 1}), Player(2)), spin("gimmel"))
    with pytest.raises(Forbidden):
        play(game, do("swap", **keys))


@pytest.mark.parametrize(("counts", "bonus"), [((2, 2), 0), ((3, 4), 4), ((5, 3), 5), ((9,), 3)])
def test_set_bonuses_come_once_a_design(counts, bonus):
    assert (
        Player(1, perks=dict(zip(DESIGNS, counts, strict=False))).points
        == 1 + 2 * sum(counts) + bonus
    )


def test_an_award_is_two_points_alone_one_in_a_tie_and_needs_a_card():
    red = Player(0, cards={"latke-lore": 2, "spin-class": 1})
    game = holding(table(), red, Player(2, cards={"latke-lore": 1, "spin-class": 1}))
    assert game.score(RED) == 0
    game = finished(game)
    assert [p.awards for p in game.players] == [
        ("historian", "traditionalist"),
        ("traditionalist",),
    ]
    assert (game.score(RED), game.score(BLUE), game.winners) == (3, 3, (RED, BLUE))


def test_with_treats_perks_are_goodies_awards_are_treats_and_everyone_wins():
    game = play(table(3, variant="treats"), *[spin("hey"), right(None)] * 2, spin("gimmel"))
    game = finished(play(game, do("swap", with_=RED), done))
    assert [(p.treats, dict(p.perks)) for p in game.players] == [
        (5, {}),
        (3, {"goody": 1}),
        (0, {"goody": 1}),
    ]
    assert (game.score(RED), game.winners) == (None, (RED, BLUE, GREEN))


def test_with_presents_a_right_answer_offers_unwrap_swap_or_keep():
    game = play(table(variant="presents"), spin("hey"), right(None))
    assert (game.waiting, game.deck, game.players[RED].treats) == ("pick", None, 0)
    game = play(game, do("pick", choice="unwrap"), spin("hey"), right(None))
    game = play(game, do("pick", choice="swap", with_=RED))
    assert [p.present for p in game.players] == [Present(BLUE), Present(RED, wrapped=False)]
    assert not any(player.present.wrapped for player in finished(game).players)


def test_a_guest_who_leaves_is_skipped_and_cannot_win():
    game = play(table(3), spin("hey"), right(), spin("hey"), do("leave", seat=BLUE))
    assert (game.turn, game.waiting) == (GREEN, "spin")
    assert play(game, do("leave", seat=RED)).winners == (GREEN,)


def any_action(rng, seats):
    """Mostly forbidden, so the gate is tried as well."""
    keys = {
        "face": rng.choice(["nun", "gimmel", "hey", "shin"]),
        "right": rng.random() < 0.7,
        "count": rng.randint(1, 3),
        "choice": rng.choice(["unwrap", "keep", "swap"]),
        "with": rng.randrange(seats),
        "seat": rng.choice([None, rng.randrange(seats)]),
        **{key: rng.choice([None, *DESIGNS]) for key in ("perk", "give", "take")},
    }
    moves = ["spin", "answer", "treat", "pick", "swap", "done", "leave"]
    return {"do": rng.choices(moves, [9, 9, 3, 6, 9, 3, 0.03])[0], **keys}


@given(st.integers(2, 8), st.sampled_from(VARIANTS), st.integers(0, 9), st.integers(0, 2**32))
def test_any_game_keeps_its_pieces_ends_and_replays(seats, variant, stock, seed):
    rng = Random(seed)
    bag, decks = dict.fromkeys(DESIGNS, stock), dict.fromkeys(DECKS, stock)
    lines = [header(seats, variant=variant, bag=bag, sizes=decks, tater_tots=[0], three_wrong=True)]
    game = start(lines[0])
    for _ in range(20_000):
        before, action = game, any_action(rng, seats)
        with suppress(Forbidden):
            game = play(game, action)
            lines.append(action)
            players = game.players
            if variant == "tokens":
                assert sum((Counter(p.perks) for p in players), Counter(game.bag)) == Counter(bag)
            if variant == "presents":
                assert sorted(player.present.id for player in players) == list(range(seats))
            if action["do"] == "swap" and not game.over:
                assert sum(p.treats for p in players) == sum(p.treats for p in before.players)
            assert (
                sum(sum(p.cards.values()) for p in players) + sum(game.sizes.values()) == 4 * stock
            )
            assert min(player.treats for player in players) >= 0
        if game.over:
            break
    assert game.winners
    assert replay(lines) == game
