"""An answer that has been seen stays seen, whatever happens in a pause."""

import pytest

from partytable.decks.card import BUILTIN, Card, Pack
from partytable.table.saved.snapshot import Snapshot
from tests.games.test_gelt import CHOICE, game, next_menu, rolls, treats
from tests.games.test_gelt_party import phones_know, picks
from tests.table.evening import BLUE, GREEN, RED, YELLOW, Evening

PROMPT = Card("pot-o-gelt", "Sing!", None)
EVERYONE = (RED, BLUE, GREEN, YELLOW)


def steps_out(table, seat):
    table.pause()
    table.by_phone("correct", f"seat-{seat}", "step-out")
    table.choose("resume")
    return table


def pauses(table):
    table.pause()
    table.choose("resume")
    return table


def undoes(table):
    table.pause()
    table.choose("undo", "resume")
    return table


def loses_power(table):
    table = table.after_a_power_cut()
    table.choose("resume")
    return next_menu(table)


def judges_and_undoes(table):
    table.choose("wrong")
    return undoes(table)


def doubted_by_green(face="hey"):
    table = rolls(game(party=True, seats=EVERYONE), face)
    picks(table, "That") if face == "shin" else table.choose("reveal")
    table.tap(GREEN)
    return table


INTERRUPTIONS = {
    "pause": pauses,
    "power cut": loses_power,
    "step out": lambda table: steps_out(table, YELLOW),
}
AFTER_THE_REVEAL = {
    **INTERRUPTIONS,
    "undo": judges_and_undoes,
    "undo, then a power cut": lambda table: loses_power(judges_and_undoes(table)),
    "the spinner's step out, undone": lambda table: undoes(steps_out(table, RED)),
}


@pytest.mark.parametrize("way", AFTER_THE_REVEAL)
def test_after_the_reveal_the_verdict_comes_back_with_the_same_doubter(way):
    table = doubted_by_green()
    table.choose("reveal")
    answer = table.screen.centre.answer
    table = AFTER_THE_REVEAL[way](table)
    assert (table.screen.centre.answer, table.screen.doubter) == (answer, GREEN)
    table.choose("stolen")
    assert treats(table) == [2, 2, 4, 2]


@pytest.mark.parametrize("way", AFTER_THE_REVEAL)
def test_nobody_can_doubt_an_answer_that_has_been_revealed(way):
    table = rolls(game(party=True, seats=EVERYONE), "hey")
    table.choose("reveal")
    table.until(lambda: table.screen.centre.answer)
    table = AFTER_THE_REVEAL[way](table)
    assert table.screen.centre.answer and table.keys == ["right", "wrong"]


@pytest.mark.parametrize("way", INTERRUPTIONS)
def test_a_doubter_who_is_interrupted_still_picks_against_the_same_answer(way):
    table = INTERRUPTIONS[way](doubted_by_green("shin"))
    assert table.view.lit == {GREEN} and not phones_know(table)
    picks(table, "This")
    assert treats(table) == [2, 2, 4, 2]


def test_a_picked_answer_that_is_undone_goes_to_the_judge():
    table = doubted_by_green("shin")
    picks(table, "None")
    undoes(table)
    assert (table.screen.centre.answer, table.view.lit) == ("This", {BLUE})
    assert table.keys == ["right", "stolen", "wrong"]


def test_a_doubter_who_steps_out_after_the_reveal_leaves_a_plain_verdict():
    table = doubted_by_green()
    table.choose("reveal")
    steps_out(table, GREEN).choose("wrong")
    assert treats(table) == [2, 2, 2, 2]


@pytest.mark.parametrize("face", ["hey", "shin"])
@pytest.mark.parametrize("then", [pauses, loses_power])
def test_a_treat_from_a_pause_buys_no_doubt_of_an_answer_that_a_phone_has_shown(face, then):
    table = game(party=True, seats=(RED, BLUE))
    table.pause()
    table.choose("players", "seat-1", "correct", "take-treat", "take-treat", "back", "resume")
    assert phones_know(rolls(table, face))
    table.pause()
    table.choose("players", "seat-1", "correct", "give-treat", "back", "resume")
    table = then(table)
    picks(table, "That") if face == "shin" else table.choose("reveal")
    assert table.screen.centre.answer and table.screen.crowd is None


def test_a_pack_that_is_switched_on_refills_a_deck_that_has_run_out():
    more = Pack("More", (Card("spin-class", "New?", "Yes"),))
    table = Evening(snapshot=Snapshot(packs=(Pack(BUILTIN, (CHOICE, PROMPT)), more)), spinner="die")
    table.table.room.saved.switch_pack("gelt", "More", False)
    table.start("gelt", first=RED)
    picks(rolls(table, "shin"), "This")
    rolls(table, "shin").choose("nothing")
    table.table.room.saved.switch_pack("gelt", "More", True)
    assert rolls(table, "shin").screen.centre.text == "New?"
    table.choose("reveal", "right")
    assert rolls(table, "shin").screen.centre.deck == "pot-o-gelt"
    assert table.game == table.table.room.scenes.top.game
