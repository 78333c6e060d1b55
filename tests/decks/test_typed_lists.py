"""Quizzes as people type them into a document."""

import pytest

from tests.decks.files import named, pairs, reading, refusal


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


@pytest.mark.parametrize(
    "text",
    [
        "1. Which oil?\n2. Name the toy\n3. Who won?\n\n-----\n1. Olive\n2. Dreidel\n3. Judah",
        "Q1: Which oil?\nQ2: Name the toy\nQ3: Who won?\n\nA1: Olive\nA2: Dreidel\nA3: Judah",
        "Are you ready? Form teams.\n\nFood\n1. Which oil? Olive\n2. Name the toy. Dreidel\n\n"
        "History\n1. Who won? Judah",
        "Q1.Which oil?\nA. Corn\nB. Olive*\nQ2.Name the toy\nA. Dreidel*\nB. Ball\n"
        "Q3.Who won?\nA. Judah*\nB. Nicanor",
    ],
)
def test_a_pub_quiz_as_its_host_typed_it(text):
    assert [(question.rstrip("."), answer) for question, answer in pairs(text)] == [
        ("Which oil?", "Olive"),
        ("Name the toy", "Dreidel"),
        ("Who won?", "Judah"),
    ]


def test_where_every_card_has_two_lines_a_question_needs_no_mark():
    quiz = [("Oil?", "Olive"), ("Name the toy", "Top"), ("A?", "Jam"), ("B?", "Fig"), ("C?", "Wax")]
    text = "\n".join(line for card in quiz for line in card)
    assert pairs(text) == quiz
    assert pairs(text + "\n\nCups\nPlates\nForks\nNapkins") == quiz


@pytest.mark.parametrize("answer", ["A. S. Byatt", "C. S. Lewis", "3 - 1", "1945."])
def test_an_answer_may_look_like_a_label(answer):
    assert pairs(f"1. Oil?\nOlive\n2. What?\n{answer}\n3. Jam?\nFig")[1] == ("What?", answer)


@pytest.mark.parametrize(
    "form",
    [
        "{n}. Who won?\nAnswer: ________",
        "{n}. Who won?\n(think of a hammer)",
        "{n}. Who won? Give the full name.",
        "{n}. Who wrote *Book {n}*",
    ],
)
def test_a_blank_a_remark_or_a_title_is_not_taken_for_the_answer(form):
    assert "answer" in refusal("\n".join(form.format(n=n) for n in (1, 2, 3)))


def test_if_much_is_left_over_the_host_is_asked():
    text = "Q: Oil?\nA: Olive\n" * 6 + "Q: Who?\n" * 3
    assert "cards read: 6, left out: 3" in refusal(text)
    assert named(text, columns=("question", "answer")) == [13, 14, 15]
