"""Quizzes from forums, chats and notes, whose answers hide in Markdown's marks."""

import pytest

from tests.decks.files import named, pairs, reading

QUIZ = [
    ("Which oil lit the lamp?", "Olive"),
    ("How many nights are there?", "Eight"),
    ("What is a latke made of?", "Potato"),
]


def typed(form):
    return "\n\n".join(form.format(n=n, q=q, a=a) for n, (q, a) in enumerate(QUIZ, 1))


@pytest.mark.parametrize(
    "form",
    [
        "{n}. {q}\n> {a}",
        "{n}. {q}\n> **Answer:** {a}",
        "{n}. {q}\n||{a}||",
        "{n}. {q} ||{a}||",
        "{n}. {q} >!{a}!<",
        "{n}. {q}\n[spoiler]{a}[/spoiler]",
        "{n}. {q}\nAnswer: ||{a}||",
        "{n}. {q}\nHint: think of the kitchen\nAnswer: {a}",
        "{n}. {q}\nHint: ||think of the kitchen||\n||{a}||",
        "{n}. {q}\n<details><summary>Show answer</summary>{a}</details>",
        "[12/12/26, 10:00] Ada: Q: {q}\n[12/12/26, 10:01] Ada: A: {a}",
    ],
)
def test_the_marks_around_an_answer_are_no_part_of_the_card(form):
    assert pairs(typed(form)) == QUIZ


def test_a_quotation_beside_an_answer_is_named_as_a_hint():
    text = typed("{n}. {q}\n> Think of the kitchen\nAnswer: {a}")
    assert pairs(text) == QUIZ
    assert named(text) == [2, 6, 10]


def test_a_quotation_that_the_question_points_to_stays_in_it():
    text = typed("{n}. Who asked this?\n> {q}\nAnswer: {a}")
    assert pairs(text) == [(f"Who asked this?\n{q}", a) for q, a in QUIZ]


def test_a_quotation_after_the_answer_is_its_fact():
    cards = reading(typed("{n}. {q}\nAnswer: {a}\n> So the story goes.")).cards
    assert [(card.answer, card.fact) for card in cards] == [
        (a, "So the story goes.") for _, a in QUIZ
    ]


def test_of_two_bare_spoilers_neither_is_taken_for_the_answer():
    text = typed("{n}. {q}\n||{a}||") + "\n||or Turnip||"
    assert pairs(text) == QUIZ[:2]
    assert named(text) == [7]


@pytest.mark.parametrize("cell", ["**{}**", "*{}*", "||{}||"])
def test_a_tables_cells_lose_their_marks(cell):
    rows = [f"| {q} | {cell.format(a)} |" for q, a in QUIZ]
    assert pairs("\n".join(["| Question | Answer |", "|---|---|", *rows])) == QUIZ


@pytest.mark.parametrize(
    "form",
    [
        "{n}. {q}\na) Corn\nb) {a}\nAnswer: B, because the story says so",
        "{n}. {q}\na) Corn ❌\nb) {a} ✅",
        "{n}. {q}\na) Corn\nb) {a} <- correct",
    ],
)
def test_a_reason_or_a_cross_is_no_part_of_a_choice(form):
    cards = reading(typed(form)).cards
    assert [(card.answer, set(card.choices)) for card in cards] == [
        (a, {"Corn", a}) for _, a in QUIZ
    ]
