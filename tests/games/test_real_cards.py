"""Gelt Galore with a real box of cards and a reader."""

import pytest

from partytable import plugins
from partytable.decks.card import Effect, Tag, code_of
from partytable.signals.reader import PHONE_REFUSAL
from partytable.signals.typed_codes import uid_of
from partytable.table.views.cards import CardFace
from partytable.table.views.cues import Sound
from tests.table.evening import BLUE, RED, shipped
from tests.table.scanning import PHONE, WithReader, remembering, sticker, tag_of

OPEN = next(c for c in shipped().cards if c.deck == "latke-lore" and not c.choices)
MULTIPLE = next(c for c in shipped().cards if c.deck == "latke-lore" and len(c.choices) > 2)
PROMPT = next(c for c in shipped().cards if c.effect == Effect("treat", count=2))
BOUGHT = Tag(sticker(1), "latke-lore")
BOUGHT_POT = Tag(sticker(2), "pot-o-gelt")
OTHER_DECK = Tag(sticker(3), "spin-class")
TAGS = (*map(tag_of, (OPEN, MULTIPLE, PROMPT)), BOUGHT, BOUGHT_POT, OTHER_DECK)


class Game(WithReader):
    def roll(self, face):
        self.until(lambda: "hey" in self.keys)
        self.choose(face)
        self.until(lambda: self.keys)
        return self

    @property
    def card(self):
        return self.screen.centre

    @property
    def wants_a_card(self):
        return isinstance(self.card, CardFace) and self.card.wanted

    @property
    def treats(self):
        return [purse.treats for purse in self.screen.purses]


@pytest.fixture
def table():
    game = Game(snapshot=remembering(*TAGS), cards="real", spinner="die")
    return game.start("gelt", RED, BLUE, first=RED)


def test_the_lobby_shows_whether_the_reader_is_there():
    evening = WithReader()
    assert evening.screen.reader
    evening.reader_is("absent")
    assert not evening.screen.reader


@pytest.mark.parametrize(
    ("face", "deck"),
    [
        ("nun", "jam-packed"),
        ("gimmel", "pot-o-gelt"),
        ("hey", "latke-lore"),
        ("shin", "spin-class"),
    ],
)
def test_after_the_spin_the_screen_asks_for_a_card_of_that_deck(table, face, deck):
    table.roll(face)
    assert table.wants_a_card and table.card.deck == deck


def test_a_scan_shows_a_known_question_but_not_its_answer(table):
    table.roll("hey").scan(tag_of(OPEN).uid)
    assert (table.card.text, table.card.answer) == (OPEN.text, None)
    assert (table.keys, table.view.menu.seat) == (["right", "wrong"], BLUE)


def test_choices_stand_as_they_are_printed_and_the_box_judges(table):
    table.roll("hey").scan(tag_of(MULTIPLE).uid)
    assert table.card.choices == MULTIPLE.choices
    table.choose(str(MULTIPLE.choices.index(MULTIPLE.answer)))
    assert table.screen.purses[RED].cards == (("latke-lore", 1),)


def test_a_bought_card_shows_its_category_and_needs_only_the_verdict(table):
    table.roll("hey").scan(BOUGHT.uid)
    assert (table.card.deck, table.card.text, table.card.wanted) == ("latke-lore", "", False)
    table.choose("right")
    assert table.screen.purses[RED].cards == (("latke-lore", 1),)


def test_a_card_of_the_wrong_deck_gets_a_friendly_message(table):
    table.roll("hey").scan(OTHER_DECK.uid)
    assert "Spin Class" in table.screen.detail and "Latke Lore" in table.screen.detail
    assert table.wants_a_card and table.cues[-1].sound is Sound.REFUSE
    table.scan(BOUGHT.uid)
    assert table.keys == ["right", "wrong"]


@pytest.mark.parametrize("uid", [BOUGHT.uid, tag_of(OPEN).uid])
def test_a_card_that_was_missed_comes_again_but_not_one_that_was_won(table, uid):
    for verdict in ("wrong", "right"):
        table.roll("hey").scan(uid)
        table.choose(verdict)
    table.roll("hey").scan(uid)
    assert table.wants_a_card and "already won" in table.screen.detail


def test_an_unknown_tag_is_learnt_on_the_spot_with_one_hold(table):
    table.roll("shin").scan(sticker(9))
    table.hold(BLUE)
    assert table.snapshot.tags[sticker(9)] == Tag(sticker(9), "spin-class")
    assert table.keys == ["right", "wrong"]


def test_an_unknown_tag_of_another_deck_is_learnt_but_not_played(table):
    table.roll("shin").scan(sticker(9))
    table.choose("jam-packed")
    assert table.snapshot.tags[sticker(9)].deck == "jam-packed"
    assert table.wants_a_card


def test_a_phone_is_refused_with_the_reason(table):
    table.roll("hey").scan(PHONE)
    assert table.wants_a_card and table.screen.detail == PHONE_REFUSAL
    assert PHONE not in table.snapshot.tags


def test_the_printed_card_of_another_game_is_refused_and_not_learnt(table):
    table.roll("hey").scan(uid_of(code_of(plugins.game_packs()[0].cards[0])))
    assert table.wants_a_card and "another game" in table.screen.detail
    assert set(table.snapshot.tags.values()) == set(TAGS)


def test_two_cards_at_once_are_named(table):
    table.roll("hey").reader_is("crowd")
    assert "One card at a time" in table.screen.detail


@pytest.mark.parametrize("reader", ["ready", "absent", "fault"])
def test_a_lost_tag_or_a_dead_reader_never_blocks_a_turn(table, reader):
    table.roll("hey").reader_is(reader)
    table.choose("untagged", "right")
    assert table.screen.purses[RED].cards == (("latke-lore", 1),)
    table.roll("hey").choose("screen")
    assert table.card.text in {card.text for card in shipped().cards if card.deck == "latke-lore"}


def test_a_reader_that_went_during_a_pause_is_not_asked_for(table):
    table.roll("hey").pause()
    table.reader_is("absent")
    table.choose("resume")
    assert not table.wants_a_card and "right" in table.keys


def test_a_card_scanned_while_the_face_is_still_announced_counts(table):
    table.until(lambda: "hey" in table.keys)
    table.choose("hey")
    table.scan(tag_of(OPEN).uid)
    table.until(lambda: table.keys)
    assert table.card.text == OPEN.text


def test_a_second_scan_does_not_change_the_question(table):
    table.roll("hey").scan(tag_of(OPEN).uid, tag_of(MULTIPLE).uid)
    assert table.card.text == OPEN.text


def test_undo_brings_the_same_card_back_without_a_scan(table):
    table.roll("hey").scan(tag_of(OPEN).uid)
    table.choose("right")
    table.pause()
    table.choose("undo", "resume")
    assert (table.card.text, table.keys) == (OPEN.text, ["right", "wrong"])


def test_a_scanned_card_is_still_there_after_a_power_cut(table):
    table.roll("hey").scan(tag_of(OPEN).uid)
    table = table.after_a_power_cut()
    table.choose(table.keys[0])
    table.until(lambda: table.keys == ["right", "wrong"])
    assert table.screen.centre.text == OPEN.text


def test_a_printed_pot_o_gelt_card_pays_what_it_says(table):
    before = table.treats
    table.roll("gimmel").scan(tag_of(PROMPT).uid)
    assert table.card.text == PROMPT.text
    table.choose("done")
    assert table.treats == [before[RED] + 2, before[BLUE]]


def test_a_bought_pot_o_gelt_card_remembers_its_outcome_as_a_default(table):
    red, blue = table.treats
    table.roll("gimmel").scan(BOUGHT_POT.uid)
    assert {"treat-1", "pick", "swap", "nothing"} <= set(table.keys)
    table.choose("treat-2", "left")
    assert table.treats == [red, blue + 2]
    assert table.snapshot.tags[BOUGHT_POT.uid].effect == Effect("treat", "left", 2)

    table.roll("gimmel").scan(BOUGHT_POT.uid)
    table.hold(RED)
    assert table.treats == [red + 2, blue + 2]

    table.roll("gimmel").scan(BOUGHT_POT.uid)
    table.choose("other", "pick", "spinner", "latke")
    assert table.screen.purses[RED].perks == (("latke", 1),)
    assert table.snapshot.tags[BOUGHT_POT.uid].effect == Effect("pick")


def test_a_pot_o_gelt_card_without_a_tag_is_settled_at_the_pads(table):
    red, blue = table.treats
    table.roll("gimmel").choose("untagged", "treat-1", "chosen", f"seat-{BLUE}")
    assert table.treats == [red, blue + 1]
    assert set(table.snapshot.tags.values()) == set(TAGS)


def test_without_a_reader_a_real_card_needs_only_the_verdict(table):
    table.reader_is("absent")
    table.roll("hey")
    assert table.keys[0] == "right" and "draw a Latke Lore card" in table.screen.detail


def test_a_card_tagged_with_the_wrong_deck_is_put_right_on_the_spot(table):
    table.roll("hey").scan(OTHER_DECK.uid)
    table.choose("retag", "latke-lore")
    assert table.snapshot.tags[OTHER_DECK.uid].deck == "latke-lore"
    assert table.keys == ["right", "wrong"]


def test_a_wrong_tag_that_was_accepted_is_forgotten_from_the_pause(table):
    table.roll("hey").scan(BOUGHT.uid)
    table.pause()
    table.choose("retag")
    assert table.wants_a_card and BOUGHT.uid not in table.snapshot.tags


@pytest.mark.parametrize(
    ("keys", "first", "second"),
    [
        (("lose-1", "spinner"), [1, 2], [1, 1]),
        (("lose-2", "everyone"), [0, 0], [0, 0]),
        (("give-1", "left"), [1, 3], [2, 2]),
        (("lose-perk", "spinner"), [2, 2], [2, 2]),
    ],
)
def test_a_bought_pot_o_gelt_card_can_cost_something_and_remembers_it(table, keys, first, second):
    table.roll("gimmel").scan(BOUGHT_POT.uid)
    table.choose("cost", *keys)
    assert table.treats == first
    table.roll("gimmel").scan(BOUGHT_POT.uid)
    table.choose("done")
    assert table.treats == second


def test_a_perk_that_a_card_costs_goes_back_into_the_bag(table):
    table.roll("hey").choose("untagged", "right")
    table.roll("gimmel").choose("untagged", "cost", "lose-perk", "left")
    assert not table.screen.purses[RED].perks and sum(table.game.bag.values()) == 81


def test_every_menu_of_a_bought_card_has_a_way_back(table):
    table.roll("gimmel").scan(BOUGHT_POT.uid)
    first = table.keys
    for way in (
        ("treat-2", "back"),
        ("cost", "lose-1", "back", "back"),
        ("pick", "chosen", "back"),
    ):
        table.choose(*way)
        assert table.keys == first
    assert table.treats == [2, 2]


def test_a_treat_is_not_given_away_to_its_giver(table):
    table.roll("gimmel").scan(BOUGHT_POT.uid)
    table.choose("cost", "give-1", "chosen")
    assert f"seat-{table.screen.turn}" not in table.keys and len(table.keys) == 2
