from dataclasses import replace

import pytest

from partytable.decks import builtin
from partytable.decks.card import Card, Effect, Pack, Tag
from partytable.signals.reader import PHONE_REFUSAL
from partytable.table.messages import Shortcut
from partytable.table.views.cues import Sound
from tests.table.evening import RED, shipped
from tests.table.scanning import PHONE, WithReader, remembering, sticker

CARDS = tuple(
    Card(deck, f"Question {number}?", "Yes")
    for number, deck in enumerate(["latke-lore", "spin-class", "latke-lore", "jam-packed"])
)
OURS = Pack("ours", CARDS)


def tagging(*keys, snapshot=None):
    evening = WithReader(snapshot=snapshot or remembering(packs=[OURS])).seat(RED)
    evening.choose("table", "tagging", *keys)
    return evening


def printed(*tags):
    return tagging("pack-ours", "all", snapshot=remembering(*tags, packs=[OURS]))


def bought(deck, *tags):
    return tagging("bought", deck, snapshot=remembering(*tags))


def bound(evening):
    return {uid: tag.card for uid, tag in evening.snapshot.tags.items()}


def test_the_whole_box_takes_one_scan_a_card_in_printing_order():
    evening, cards = tagging("pack-builtin", "all"), shipped().cards
    for number, card in enumerate(cards):
        assert evening.screen.card == card
        assert evening.screen.progress == f"{number + 1} of {len(cards)}"
        evening.scan(sticker(number))
    assert [*evening.snapshot.tags.values()] == [
        Tag(sticker(number), card.deck, card.id) for number, card in enumerate(cards)
    ]
    assert sum(cue.sound is Sound.SCAN for cue in evening.cues) == len(cards)
    assert evening.screen.lines == ("Every card is tagged.",)
    evening.hold(RED)
    assert evening.view.menu.options[0].value == f"{len(cards)} of {len(cards)}"


def test_a_translated_box_is_tagged_in_its_language_with_the_numbers_that_it_bears():
    snapshot = replace(remembering(packs=[shipped()]), documents={"settings": {"language": "es"}})
    evening = tagging("pack-builtin", "tater-tots", snapshot=snapshot)
    numbers = {card.id: number for number, card in enumerate(shipped().cards, 1)}
    spanish = [card for card in builtin.load(language="es").cards if card.deck == "tater-tots"]
    assert len(spanish) < sum(card.deck == "tater-tots" for card in shipped().cards)
    for place, card in enumerate(spanish):
        assert (evening.screen.card, evening.screen.title) == (
            card,
            f"Scan card {numbers[card.id]}",
        )
        evening.scan(sticker(place))
    assert evening.screen.lines == ("Every card is tagged.",)


def test_one_deck_that_was_printed_alone_is_tagged_alone():
    evening = tagging("pack-ours", "latke-lore")
    evening.scan(sticker(1))
    assert (evening.screen.title, evening.screen.progress) == ("Scan card 3", "2 of 2")
    evening.scan(sticker(2), sticker(3))
    assert bound(evening) == {sticker(1): CARDS[0].id, sticker(2): CARDS[2].id}


def test_skipped_cards_are_offered_again_at_the_end_and_only_those():
    evening = printed()
    evening.choose("skip")
    evening.scan(sticker(1))
    evening.choose("skip")
    evening.scan(sticker(3))
    assert evening.screen.lines == ("2 cards still to tag.",)
    evening.choose("skipped")
    evening.scan(sticker(0), sticker(2))
    assert bound(evening) == {sticker(number): card.id for number, card in enumerate(CARDS)}
    assert evening.screen.lines == ("Every card is tagged.",)


def test_back_puts_two_muddled_cards_right():
    evening = printed()
    evening.scan(sticker(1))
    evening.choose("previous", "previous")
    assert evening.screen.card == CARDS[0]
    assert "has a sticker already" in evening.screen.message
    evening.scan(sticker(0), sticker(1))
    evening.choose("rebind")
    assert bound(evening) == {sticker(0): CARDS[0].id, sticker(1): CARDS[1].id}
    assert evening.screen.card == CARDS[2]


def test_the_place_is_kept_through_a_break_and_a_power_cut():
    evening = printed()
    evening.choose("skip")
    evening.scan(sticker(1))
    evening.choose("done", "all")
    assert evening.screen.card == CARDS[2]
    evening = tagging("pack-ours", "all", snapshot=evening.snapshot)
    assert evening.screen.card == CARDS[2]
    evening.choose("first")
    assert evening.screen.card == CARDS[0]
    assert bound(evening) == {sticker(1): CARDS[1].id}


def test_without_a_kept_place_it_starts_at_the_first_card_without_a_sticker():
    assert printed(Tag(sticker(0), "latke-lore", CARDS[0].id)).screen.card == CARDS[1]


def test_a_card_touched_twice_binds_nothing_and_asks_nothing():
    evening = printed()
    evening.scan(sticker(0), sticker(0))
    assert evening.screen.card == CARDS[1]
    assert "the card before" in evening.screen.message and "rebind" not in evening.keys
    assert bound(evening) == {sticker(0): CARDS[0].id}


def test_a_scan_cancels_a_hold_that_was_meant_for_the_card_before():
    evening = printed()
    evening.press(1, 10**9)
    evening.wait(4 * 10**8)
    evening.scan(sticker(0))
    evening.wait(10**9)
    assert evening.screen.card == CARDS[1]


IN_USE = Tag(sticker(9), "jam-packed", CARDS[3].id)


@pytest.mark.parametrize(
    "leave_it",
    [
        lambda evening: evening.hold(RED),
        lambda evening: evening.send(Shortcut(evening.now, "escape")),
        lambda evening: evening.scan(PHONE),
    ],
    ids=["the first option", "Esc", "another scan"],
)
def test_a_sticker_in_use_asks_and_stays_as_it_was(leave_it):
    evening = printed(IN_USE)
    evening.scan(IN_USE.uid, IN_USE.uid)
    assert evening.keys == ["keep", "rebind"] and "Question 3?" in evening.screen.message
    leave_it(evening)
    assert evening.snapshot.tags == {IN_USE.uid: IN_USE}
    assert evening.screen.card == CARDS[0] and "skip" in evening.keys


@pytest.mark.parametrize("start", [printed, lambda: bought("spin-class")])
def test_a_phone_is_refused_with_the_reason(start):
    evening = start()
    evening.scan(PHONE)
    assert evening.screen.message == PHONE_REFUSAL
    assert evening.cues[-1].sound is Sound.REFUSE
    assert evening.snapshot.tags == {}


@pytest.mark.parametrize(("state", "advice"), [("absent", "Plug it in"), ("crowd", "Lift one")])
def test_trouble_at_the_reader_shows_while_it_lasts(state, advice):
    evening = printed()
    evening.reader_is(state)
    assert advice in evening.screen.message
    evening.reader_is("ready")
    assert evening.screen.message == ""


def test_a_bought_box_is_scanned_stack_by_stack():
    evening = bought("latke-lore")
    evening.scan(sticker(1), sticker(2), sticker(1))
    assert (evening.screen.card, evening.screen.progress) == (None, "2 tagged")
    assert "already" in evening.screen.message
    evening.choose("done", "pot-o-gelt")
    evening.scan(sticker(3))
    assert [*evening.snapshot.tags.values()] == [
        Tag(sticker(1), "latke-lore"),
        Tag(sticker(2), "latke-lore"),
        Tag(sticker(3), "pot-o-gelt"),
    ]


def test_scanning_a_stack_again_keeps_what_its_cards_have_learnt():
    learnt = Tag(sticker(1), "pot-o-gelt", effect=Effect("pick"))
    evening = bought("pot-o-gelt", learnt)
    evening.scan(learnt.uid)
    assert evening.snapshot.tags == {learnt.uid: learnt}


def test_a_stray_card_in_a_bought_stack_asks_and_can_be_undone():
    stray = Tag(sticker(1), "jam-packed")
    evening = bought("spin-class", stray)
    evening.scan(sticker(2), stray.uid)
    assert "Jam-Packed" in evening.screen.message
    evening.choose("rebind")
    assert evening.snapshot.tags[stray.uid].deck == "spin-class"
    evening.choose("undo", "undo")
    assert evening.snapshot.tags == {stray.uid: stray}
    assert evening.keys == ["done"]
