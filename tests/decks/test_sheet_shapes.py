"""Sheets that tell the right choice by a style or a row, and boards with answers at the side."""

import pytest
from openpyxl.styles import Font, PatternFill

from tests.decks.files import pairs, reading, refusal, workbook

QUIZ = [
    ("Which oil lit the lamp?", "Olive", ["Olive", "Corn", "Palm"]),
    ("How many nights are there?", "Eight", ["Seven", "Eight", "Nine"]),
    ("What is a latke made of?", "Potato", ["Rice", "Bread", "Potato"]),
]
HEADER = ["Question", "Option 1", "Option 2", "Option 3"]


def cards(content):
    return [(card.text, card.answer, list(card.choices)) for card in reading(content).cards]


def styled(cells, **style):
    def edit(book):
        for cell in cells:
            for name, value in style.items():
                setattr(book.active[cell], name, value)

    return workbook(HEADER, *[[q, *choices] for q, _, choices in QUIZ], edit=edit)


@pytest.mark.parametrize(
    "style",
    [
        {"font": Font(bold=True)},
        {"font": Font(color="00A000")},
        {"fill": PatternFill("solid", fgColor="FFFF00")},
    ],
)
def test_the_one_cell_that_stands_out_is_the_right_choice(style):
    assert cards(styled(["B2", "C3", "D4"], **style)) == QUIZ


def test_a_column_that_is_bold_all_the_way_down_marks_nothing():
    assert "answer" in refusal(styled(["C2", "C3", "C4"], font=Font(bold=True)))


@pytest.mark.parametrize("repeated", [True, False])
@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("TRUE", "FALSE"), ("x", ""), ("1", "0")])
def test_each_choice_may_have_a_row_of_its_own(repeated, yes, no):
    rows = [
        f"{q if repeated or not at else ''},{choice},{yes if choice == answer else no}"
        for q, answer, choices in QUIZ
        for at, choice in enumerate(choices)
    ]
    assert cards("\n".join(["Question,Answer,Correct", *rows])) == QUIZ


@pytest.mark.parametrize(
    "rows", ["Oil?,Corn,no\nOil?,Olive,yes", "Oil?,Corn,incorrect\n,Olive,correct"]
)
def test_one_question_is_enough_for_a_choice_to_a_row(rows):
    assert cards(f"Question,Option,Correct\n{rows}") == [("Oil?", "Olive", ["Corn", "Olive"])]


def test_two_lists_side_by_side_are_both_read():
    assert pairs("Question,Answer,Question,Answer\na?,b,c?,d") == [("a?", "b"), ("c?", "d")]


def test_a_dash_fills_the_place_of_a_choice_and_is_none():
    rows = [",".join([q, *choices, "-", answer]) for q, answer, choices in QUIZ]
    assert cards("\n".join([",".join([*HEADER, "Option 4", "Answer"]), *rows])) == QUIZ


def test_a_board_may_have_each_answer_beside_its_clue():
    board = (
        "Points,Food,Answer,Lights,Answer\n"
        "100,This fried cake is made of potato,Latke,This candle lights the others,Shamash\n"
        "200,This doughnut is full of jam,Sufganiyah,This lamp has nine branches,Hanukkiah\n"
    )
    assert sorted(pairs(board)) == [
        ("This candle lights the others", "Shamash"),
        ("This doughnut is full of jam", "Sufganiyah"),
        ("This fried cake is made of potato", "Latke"),
        ("This lamp has nine branches", "Hanukkiah"),
    ]


def second_sheet(title, *rows):
    def add(book):
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)

    return add


def test_a_sheet_of_scores_beside_the_quiz_is_named_and_gives_no_cards():
    scores = second_sheet("Scores", ["Team", "Total"], ["Owls", 10], ["Cats", 12], ["Bees", 3])
    found, (message,) = reading(workbook(["Question", "Answer"], ["Oil?", "Olive"], edit=scores))
    assert ([card.answer for card in found], "“Scores”" in message) == (["Olive"], True)


def test_numbered_questions_may_have_their_answers_on_a_second_sheet():
    key = second_sheet("Answers", [1, "Olive"], [2, "Eight"], [3, "Potato"])
    rows = ([number, question] for number, (question, *_) in enumerate(QUIZ, 1))
    assert pairs(workbook(*rows, edit=key)) == [(q, a) for q, a, _ in QUIZ]


def test_a_question_may_have_its_choices_in_the_next_row():
    def mark(book):
        for cell in ("A2", "B4", "C6"):
            book.active[cell].font = Font(bold=True)

    rows = (row for question, _, choices in QUIZ for row in ([question], choices))
    assert cards(workbook(*rows, edit=mark)) == QUIZ
