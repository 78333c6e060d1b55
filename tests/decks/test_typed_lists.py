"""Quizzes as people type them into a document."""

import pytest

from tests.decks.files import named, pairs, reading


@pytest.mark.parametrize(
    "text",
    [
        "Q: Oil?\nA: Olive\nQ: Nights?\nA: 8",
        "1. Oil?\nAnswer: Olive\n\n2. Nights?\nAnswer: 8\n",
        "Oil?\nAnswer: Olive\nNights?\nAnswer: 8\n",
        "1) Oil? Answer: Olive\n2) Nights? Answer: 8\n",
        "Q1: Oil? A: Olive\nQ2: Nights? A: 8\n",
        "שאלה: Oil?\nתשובה: Olive\nשאלה: Nights?\nתשובה: 8\n",
    ],
)
def test_labels_and_numbers_are_not_part_of_the_card(text):
    assert pairs(text) == [("Oil?", "Olive"), ("Nights?", "8")]
    assert named(text) == []


@pytest.mark.parametrize("choices", ["A) Corn\nB) Olive", "a. Corn\nb. Olive", "A: Corn\nB: Olive"])
@pytest.mark.parametrize("answer", ["B", "Olive", "B) Olive"])
def test_lettered_choices_and_a_fact(choices, answer):
    (card,) = reading(f"1. Oil?\n{choices}\nAnswer: {answer}\nFun fact: Pressed\n").cards
    assert (card.text, card.choices, card.answer) == ("Oil?", ("Corn", "Olive"), "Olive")
    assert card.fact == "Pressed"


def test_a_lost_answer_and_a_skipped_letter_are_named():
    text = (
        "Our quiz\n\nQ: Oil?\nA: Olive\nQ: Who?\nQ: Jam?\nA) Fig\nC) Plum\nAnswer: A\nQ: N?\nA: 8"
    )
    assert pairs(text) == [("Oil?", "Olive"), ("N?", "8")]
    assert named(text) == [5, 6]


def test_a_table_whose_cells_hold_the_word_answer_stays_a_table():
    text = '"Ready? Answer: yes or no",yes\n"Oil?",Olive\n"Nights?",8\n'
    assert pairs(text) == [("Ready? Answer: yes or no", "yes"), ("Oil?", "Olive"), ("Nights?", "8")]
