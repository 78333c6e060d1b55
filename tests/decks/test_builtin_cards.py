"""What the cards that ship promise, whoever edits them."""

import hashlib
import math
import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import combinations, groupby
from typing import get_args

import pytest

from partytable import plugins
from partytable.decks import builtin, card_files, translations
from partytable.decks.card import (
    BUILTIN,
    DECK_TITLES,
    POT_O_GELT,
    TATER_TOTS,
    TRIVIA_DECKS,
    Pack,
    Who,
)
from tools.card_translations import stale, untranslated

PACK = builtin.load()
SHIPPED = [card for pack in plugins.shipped_packs() for card in pack.cards]
QUIZ = "quiz"
FIRST_SET = 259
PROMPTS = [card for card in PACK.cards if card.deck == POT_O_GELT]
TRIVIA = [card for card in SHIPPED if card.deck != POT_O_GELT]
each_deck = pytest.mark.parametrize("deck", [*TRIVIA_DECKS, TATER_TOTS])


def kind(card):
    if card.choices == card_files.TRUE_OR_FALSE:
        return "true-or-false"
    return "choice" if card.choices else "open"


def cards_of(deck, wanted):
    return [card for card in TRIVIA if deck in (card.deck or QUIZ, None) and kind(card) == wanted]


def words(text):
    return set(re.findall(r"\w{4,}", text.casefold()))


def test_the_pack_equals_a_plain_one_of_the_same_cards():
    plain = Pack(BUILTIN, PACK.cards)
    assert plain == PACK and hash(plain) == hash(PACK)
    assert Pack(BUILTIN, PACK.cards[1:]) != PACK


def test_decks_come_whole_and_in_printing_order():
    assert PACK.name == BUILTIN
    for cards in (PACK.cards[:FIRST_SET], PACK.cards[FIRST_SET:]):
        assert [deck for deck, _ in groupby(card.deck for card in cards)] == list(DECK_TITLES)


def test_cards_printed_and_tagged_with_version_1_0_keep_their_numbers_decks_and_ids():
    printed = (f"{n} {card.deck} {card.id}\n" for n, card in enumerate(PACK.cards[:FIRST_SET], 1))
    # Worked out in the same way by version 1.0.0. A sticker's tag holds the deck and the id.
    released = "bea7a5af0f5a8da40e7d35c4aa0db0865ddd3cbd089c8e9fa4325a0902b3d8ac"
    assert hashlib.sha256("".join(printed).encode()).hexdigest() == released


def test_there_are_cards_for_eight_nights():
    least = Counter(dict.fromkeys(TRIVIA_DECKS, 100) | {TATER_TOTS: 80, POT_O_GELT: 100})
    assert Counter(card.deck for card in PACK.cards) >= least


def test_every_text_is_short_enough_to_read_aloud_from_a_tv():
    assert [card.text for card in SHIPPED if len(card.text) > 140] == []
    assert [
        text for card in TRIVIA for text in (card.answer, *card.choices) if len(text) > 40
    ] == []
    assert [card.text for card in TRIVIA if not 20 <= len(card.fact) <= 150] == []


def test_a_card_says_true_or_false_exactly_when_it_is_one():
    for card in TRIVIA:
        assert card.text.startswith("True or false? ") == (kind(card) == "true-or-false"), card.text


def test_no_card_nearly_repeats_another():
    worded = [(card.text, words(card.text)) for card in SHIPPED]
    alike = [
        (one, other)
        for (one, its_words), (other, other_words) in combinations(worded, 2)
        if len(its_words & other_words) >= 3 and SequenceMatcher(None, one, other).ratio() > 0.8
    ]
    assert alike == []


def test_no_question_holds_its_own_answer():
    for card in cards_of(None, "open") + cards_of(None, "choice"):
        answer = re.sub(r"^(an?|the) | \(.*", "", card.answer.casefold())
        assert not re.search(rf"\b{re.escape(answer)}\b", card.text.casefold()), card.text


@each_deck
def test_each_kind_of_question_has_a_real_share(deck):
    kinds = Counter(kind(card) for card in TRIVIA if card.deck == deck)
    assert len(kinds) == 3
    assert min(kinds.values()) >= kinds.total() / 7


@each_deck
def test_true_is_about_as_common_as_false(deck):
    answers = Counter(card.answer for card in cards_of(deck, "true-or-false"))
    assert abs(answers["True"] - answers["False"]) <= 3


@pytest.mark.parametrize("deck", [*TRIVIA_DECKS, TATER_TOTS, QUIZ])
def test_printed_answers_are_spread_over_the_positions(deck):
    cards = cards_of(deck, "choice")
    places = Counter(card.choices.index(card.answer) for card in cards)
    counts = [places[place] for place in range(max(len(card.choices) for card in cards))]
    assert max(counts) - min(counts) <= 3


GUESSES = {
    "longest": lambda card, choice: len(choice),
    "shortest": lambda card, choice: -len(choice),
    "middling": lambda card, choice: (
        min(map(len, card.choices)) < len(choice) < max(map(len, card.choices))
    ),
    "most words": lambda card, choice: len(choice.split()),
    "echoes the question": lambda card, choice: len(words(choice) & words(card.text)),
}


@pytest.mark.parametrize("deck", [*TRIVIA_DECKS, TATER_TOTS, QUIZ, None])
@pytest.mark.parametrize("guess", GUESSES)
def test_guessing_by_the_look_of_a_choice_scores_like_luck(deck, guess):
    score = luck = variance = 0
    for card in cards_of(deck, "choice"):
        looks = {choice: GUESSES[guess](card, choice) for choice in card.choices}
        picks = [choice for choice in looks if looks[choice] == max(looks.values())]
        chance = 1 / len(card.choices)
        score += (card.answer in picks) / len(picks)
        luck += chance
        variance += chance * (1 - chance)
    # Far below luck is a pattern too: it tells a guesser which choice to rule out.
    assert abs(score - luck) <= 1.5 * math.sqrt(variance)


def test_prompts_pay_every_reward_and_every_kind_of_recipient():
    rewards = Counter(card.effect.reward for card in PROMPTS)
    assert min(rewards[reward] for reward in ("treat", "pick", "swap")) >= 4
    assert {card.effect.who for card in PROMPTS} == set(get_args(Who))


def test_prompts_leave_the_reward_to_the_screen_so_they_suit_every_variant():
    reward = re.compile(r"\b(perks?|swap|tokens?|(take|get|win)s? (a|\d|one|two) treats?)\b", re.I)
    assert [card.text for card in PROMPTS if reward.search(card.text)] == []


def test_a_prompt_says_who_is_meant_when_it_pays_someone_else():
    says = {
        "left": "on your left",
        "right": "on your right",
        "fewest": "fewest Treats",
        "chosen": "The (spinner|room) (picks|crowns)",
    }
    for card in PROMPTS:
        assert re.search(says.get(card.effect.who, ""), card.text), card.text


def test_only_one_player_swaps_at_a_time():
    swappers = {card.effect.who for card in PROMPTS if card.effect.reward == "swap"}
    assert swappers <= {"spinner", "left", "right", "chosen"}


def test_there_are_performances_to_applaud_and_votes_for_the_room():
    assert sum(card.performance for card in PROMPTS) >= 40
    votes = [card for card in PROMPTS if card.effect.who == "chosen"]
    assert len(votes) >= 10
    assert not any(card.performance for card in votes)


def test_thirty_tater_tots_are_answered_by_picture():
    pictured = [card for card in PACK.cards if card.pictures]
    assert Counter(card.deck for card in pictured)[TATER_TOTS] >= 30
    assert all(len(set(card.pictures)) == len(card.choices) for card in pictured)


def test_a_translation_key_names_one_card_and_no_text_holds_a_bar():
    assert len({card.id[:6] for card in SHIPPED}) == len(SHIPPED)
    assert [text for card in SHIPPED for text in translations.texts(card) if "|" in text] == []


@pytest.mark.parametrize("pack", plugins.shipped_packs(), ids=lambda pack: pack.name)
def test_every_language_is_complete_and_current(pack):
    """``python -m tools.card_translations CODE`` prints what is wanted."""
    for language in builtin.languages()[1:]:
        folder = pack.folder / language
        assert stale(pack, folder) == []
        assert untranslated(pack, folder) == []
        assert translations.translate(pack, folder).cards
