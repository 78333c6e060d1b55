"""Gelt Galore at the pads."""

from dataclasses import replace

import pytest

from partytable.decks.card import BUILTIN, Card, Effect, Pack
from partytable.devices.bounce import pattern_edges
from partytable.kit.views import Dreidel
from partytable.signals.events import MS, SECOND
from partytable.table.bots import SKILLS
from partytable.table.messages import VoiceState
from partytable.table.saved.snapshot import Snapshot
from partytable.table.views.cards import CardFace
from tests.table.evening import BLUE, GREEN, RED, Evening

OPEN = tuple(Card("latke-lore", f"Question {n}?", f"Answer {n}", fact="A fact.") for n in range(9))
CHOICE = Card("spin-class", "Which?", "This", ("This", "That", "Other", "None"))
TOTS = Card("tater-tots", "Easy?", "Yes")


def game(effect=None, seats=(RED, BLUE, GREEN), dreidel=False, **settings):
    cards = (*OPEN, CHOICE, TOTS, Card("pot-o-gelt", "Sing!", None, effect=effect))
    table = Evening(
        snapshot=Snapshot(packs=(Pack(BUILTIN, cards),)), **{"spinner": "die"} | settings
    )
    if dreidel:
        table.plug_in_dreidel()
    table.start("gelt", *seats, first=RED)
    return next_menu(table)


def next_menu(table):
    table.until(lambda: table.keys and table.keys != ["next"])
    return table


def rolls(table, face):
    next_menu(table).choose(face)
    return next_menu(table)


def treats(table):
    return [purse.treats for purse in table.screen.purses]


def test_an_answer_stays_hidden_until_the_judge_reveals_it_and_judges():
    table = rolls(game(), "hey")
    answer = table.view.secret.answer
    assert answer not in repr(replace(table.view, secret=None))
    assert table.view.lit == {BLUE}
    table.hold(RED)
    assert table.screen.centre.answer is None
    table.choose("reveal")
    assert (table.screen.centre.answer, table.screen.centre.fact) == (answer, "A fact.")
    table.choose("right")
    assert table.screen.purses[RED].score == 4 and table.screen.flights[0].taker == RED


@pytest.mark.parametrize(("label", "right"), [("This", True), ("That", False)])
def test_multiple_choice_is_answered_on_ones_own_pad_and_judged_by_the_box(label, right):
    table = rolls(game(), "shin")
    assert table.view.lit == {RED}
    table.choose(str(table.screen.centre.choices.index(label)))
    assert (table.screen.centre.right, table.record[-1]["right"]) == (right, right)


@pytest.mark.parametrize(
    "choices",
    [("A", "B", "A and B"), ("1. Sugar", "2. Salt"), ("Sí", "No", "Todas las anteriores")],
)
def test_choices_keep_the_order_that_the_file_gave(choices):
    pack = Pack(BUILTIN, (Card("spin-class", "Which?", choices[-1], choices),))
    table = Evening(snapshot=Snapshot(packs=(pack,)), spinner="die").start("gelt", first=RED)
    for _ in range(5):
        assert rolls(table, "shin").screen.centre.choices == choices
        table.choose("0")


def test_a_wrong_verdict_is_undone_and_score_deck_card_and_perk_are_as_before():
    table = rolls(game(), "hey")
    before, purses, card = table.game, table.screen.purses, table.screen.centre.text
    table.choose("reveal", "right")
    verdict = table.record[-1]
    next_menu(table).pause()
    table.choose("undo", "resume")
    assert (table.game, table.screen.purses, table.screen.centre.text) == (before, purses, card)
    table.choose("right")
    assert table.record[-1] == verdict


def test_undo_brings_back_a_real_spin_but_lets_an_entered_face_be_corrected():
    table = game(Effect("treat"), dreidel=True, spinner="dreidel")
    table.spin("hey")
    table.until(lambda: table.keys == ["reveal"])
    table.choose("reveal", "wrong")
    next_menu(table).spin("gimmel")
    table.until(lambda: "done" in table.keys)
    table.pause()
    table.choose("undo", "resume", "right")
    table.until(lambda: "done" in table.keys)  # with no second spin

    entered = rolls(game(), "hey")
    entered.pause()
    entered.choose("undo", "resume")
    assert entered.keys == ["nun", "gimmel", "hey", "shin"]


def test_the_pause_gesture_confirms_nothing():
    table = rolls(game(), "hey")
    table.pause(BLUE, RED)
    table.choose("resume")
    assert table.keys == ["reveal"]


@pytest.mark.parametrize(
    ("who", "after"),
    [
        ("spinner", [4, 2, 2]),
        ("left", [2, 4, 2]),
        ("right", [2, 2, 4]),
        ("everyone", [4, 4, 4]),
        ("others", [2, 4, 4]),
        ("fewest", [4, 4, 4]),
    ],
)
def test_the_box_applies_a_prompts_effect(who, after):
    table = rolls(game(Effect("treat", who, 2)), "gimmel")
    table.choose("done")
    assert treats(table) == after


def test_a_prompt_can_be_skipped_or_go_to_whom_the_table_picks():
    table = rolls(game(Effect("treat", "chosen")), "gimmel")
    table.choose("skip")
    rolls(table, "gimmel").choose("done", "seat-2")
    assert treats(table) == [2, 2, 3]


def test_a_swap_skips_menus_with_one_option():
    table = rolls(game(Effect("swap")), "hey")
    table.choose("reveal", "right")
    rolls(table, "gimmel").choose("done")  # only Red has a Perk, and only one
    assert treats(table) == [4, 0, 2] and table.screen.purses[BLUE].perks


def test_a_power_cut_halfway_through_a_payout_pays_nobody_twice():
    table = rolls(game(Effect("pick", "everyone")), "gimmel")
    table.choose("done", "latke")
    again = table.after_a_power_cut()
    again.choose("resume")
    assert next_menu(again).view.lit == {BLUE}
    again.choose("latke")
    next_menu(again).choose("latke")
    assert [purse.perks for purse in next_menu(again).screen.purses] == [(("latke", 1),)] * 3


def test_a_resumed_game_has_the_same_spins_and_cards_to_come():
    def rest_of(table):
        for seat in (RED, BLUE):
            table.guests.add(seat, replace(SKILLS["sharp"], knows=1))
        table.play_to_results()
        return [(line.get("face"), line.get("card")) for line in table.record[1:]]

    table = Evening(variant="treats").start("gelt")
    next_menu(table).choose("spin")
    table.until(lambda: isinstance(table.screen.centre, CardFace))
    again = table.after_a_power_cut()
    again.choose("resume")
    assert rest_of(again) == rest_of(table)


def test_a_second_evening_starts_with_cards_not_yet_seen_and_a_wrong_card_waits_its_turn():
    table, asked = game(), []
    for _ in range(6):
        asked.append(rolls(table, "hey").screen.centre.text)
        table.choose("reveal", "wrong")
    later = table.after_a_power_cut()
    later.choose("fresh")
    later.start("gelt")
    for _ in range(4):
        asked.append(rolls(later, "hey").screen.centre.text)
        later.choose("reveal", "wrong")
    assert len(set(asked[:9])) == 9 and asked[9] == asked[0]


def test_a_dead_pad_never_blocks_its_turn():
    table = game()
    table.hold(GREEN)
    assert table.view.lit == {RED}
    table.wait(26 * SECOND)
    assert "Waiting for Red" in table.notices
    table.hold(GREEN)
    assert "stand in for Red" in table.notices
    table.hold(GREEN)
    assert table.record[-1]["face"] == "nun"


@pytest.mark.parametrize(
    ("patterns", "advice", "gesture"),
    [
        (["1111", "1001", "1101"], "between two faces", "hold"),
        (["1101", "1100"], "only a nudge", "hold"),
        (["0000"], "unplugged", "slap"),
        (["1000", "0000", "0010", "0011", "1011", "1001"] * 4, "broken", "hold"),
    ],
)
def test_the_screen_says_what_to_do_about_each_dreidel_fault(patterns, advice, gesture):
    table = game(dreidel=True, spinner="dreidel")
    steps = [(table.now + n * 200 * MS, p) for n, p in enumerate(["1001", *patterns])]
    table.schedule(pattern_edges(table.rng, steps))
    table.until(lambda: advice in table.screen.detail, seconds=15)
    assert (table.view.menu.gesture, len(table.record)) == (gesture, 1)
    table.choose("spin")
    table.until(lambda: len(table.record) == 2)


def test_the_dreidel_on_screen_spins_while_the_real_one_does():
    table, states = game(dreidel=True, spinner="dreidel"), []
    table.watchers.append(lambda view: states.append(view.screen.centre))
    table.spin("shin")
    table.until(lambda: len(table.record) == 2)
    dreidels = [(d.state, d.face) for d in states if isinstance(d, Dreidel)]
    assert dreidels[-2:] == [("spinning", None), ("landed", "shin")]


@pytest.mark.parametrize("variant", ["tokens", "treats", "presents"])
def test_each_variant_plays_to_the_results_with_twists_tots_and_a_bot(variant):
    table = Evening(variant=variant, three_wrong=True, two_designs=True).seat(RED, BLUE)
    table.choose("players", "seat-1", "little_one", "add-bot", "sharp", "back")
    table.choose("gelt", "start")
    for seat in (RED, BLUE):
        table.guests.add(seat, SKILLS["steady"])
    table.play_to_results()
    header, state = table.record[0], table.game.report()
    assert (header["tater_tots"], header["three_wrong"], len(header["bag"])) == ([1], True, 2)
    scores = [player["score"] for player in state["players"]]
    assert {s.seat: s.score for s in table.screen.standings} == dict(
        zip((0, 1, 7), scores, strict=True)
    )
    assert (table.screen.headline == "Everyone wins!") == (variant != "tokens")


def test_a_whole_game_with_only_an_imported_deck_chosen():
    decks = ("latke-lore", "spin-class", "jam-packed")
    own = Pack("family", tuple(Card(decks[n % 3], f"Family {n}?", "Yes") for n in range(60)))
    table = Evening(snapshot=Snapshot(packs=(*Evening().snapshot.packs, own))).seat(RED, BLUE)
    table.choose("gelt", "decks", f"pack-{BUILTIN}", "back", "start")
    for seat in (RED, BLUE):
        table.guests.add(seat, SKILLS["steady"])
    table.play_to_results()
    asked = {line["card"] for line in table.record[1:] if line["do"] == "answer"}
    assert len(asked) > 5 and asked <= {card.id for card in own.cards}


def test_a_drumming_child_neither_cancels_a_hold_nor_hides_the_answer():
    table = rolls(game(), "shin")
    table.drum(GREEN, 20)
    table.choose(str(table.screen.centre.choices.index("That")))
    table.wait(5 * SECOND)
    assert (table.screen.recap.answer, table.screen.turn) == ("This", BLUE)


def test_a_minute_of_singing_is_not_taken_for_a_dead_pad():
    table = rolls(game(Effect("treat")), "gimmel")
    table.wait(60 * SECOND)
    assert table.notices == ""
    table.wait(16 * SECOND)
    assert "Waiting for Blue" in table.notices


def test_a_spin_made_while_the_last_answer_is_up_counts_and_cannot_be_bettered():
    table = game(dreidel=True, spinner="dreidel")
    table.spin("shin")
    table.until(lambda: "3" in table.keys)
    table.choose("0")
    table.send(VoiceState(table.now, frozenset({"en"}), speaking=True))  # which keeps the answer up
    table.spin("hey")
    table.until(lambda: "counts for Blue" in table.notices)
    table.spin("gimmel")
    table.until(lambda: len(table.record) == 4)
    assert table.record[-1]["face"] == "hey"


def test_undo_of_a_prompt_confirmed_by_mistake_spares_the_turn_before():
    table = rolls(game(Effect("pick")), "gimmel")
    record = list(table.record)
    table.choose("done")
    table.pause()
    table.choose("undo", "resume")
    assert (table.record, table.keys) == (record, ["done", "skip"])


def test_undo_of_a_payout_does_not_bring_back_a_guest_who_left_before_it():
    table = rolls(game(Effect("treat")), "gimmel")
    table.pause()
    table.choose("players", "seat-2", "leave", "done")
    table.pause()
    table.choose("undo", "resume")
    assert (treats(table), table.keys) == ([2, 2], ["done", "skip"])


def test_undo_passes_over_what_bots_did_since():
    table = rolls(game(Effect("treat"), seats=(RED,)), "hey")
    before = table.game
    table.choose("reveal", "wrong")
    while not (table.screen.turn == RED and "nun" in table.keys):
        table.until(lambda: table.view.lit == {RED} and {"nun", "done"} & {*table.keys})
        if "done" in table.keys:  # a bot's challenge
            table.choose("done")
    table.pause()
    table.choose("undo", "resume")
    assert (table.game, table.keys) == (before, ["right", "wrong"])


def test_a_pick_of_more_than_six_comes_in_pages_that_each_lead_back():
    table = rolls(game(Effect("treat", who="chosen"), seats=range(6)), "gimmel")
    table.choose("done")
    page = [option.key for option in table.view.menu.options]
    assert page == ["seat-0", "seat-1", "seat-2", "seat-3", "next-page", "back"]
    table.choose("seat-5")
    assert treats(table) == [2, 2, 2, 2, 2, 3]
