"""Tables laid out in the host's own way: each is read as meant, or named."""

import json

import pytest

from tests.decks.files import answers, named, pairs, reading, refusal


@pytest.mark.parametrize(
    "text",
    [
        "Question,Option A,Option B,Answer\nOil?,A) Corn,B) Olive,B",
        "Question,Option A,Option B,Answer\nOil?,a. Corn,b. Olive,Olive",
        "Question,Option A,Option B,Answer\nOil?,A) Corn,B) Olive,B) Olive",
        "Question,Options,Answer\nOil?,A) Corn B) Olive,B",
        json.dumps([{"question": "Oil?", "A": "Corn", "B": "Olive", "answer": "B"}]),
    ],
)
def test_choices_lose_their_letters(text):
    (card,) = reading(text).cards
    assert (card.choices, card.answer) == (("Corn", "Olive"), "Olive")


@pytest.mark.parametrize(
    ("choice", "retyped"), [("Judah’s", "Judah's"), ("Olive", "Olive."), ("True", "T")]
)
def test_an_answer_typed_a_second_time_finds_its_choice(choice, retyped):
    (card,) = reading(f"Question,Option A,Option B,Answer\nWhich?,False,{choice},{retyped}").cards
    assert (card.answer, len(card.choices)) == (choice, 2)


def test_a_shortened_answer_does_not_become_one_more_choice():
    text = "Question,Option A,Option B,Answer\nOil?,Corn oil,Olive oil,Olive\nN?,7,8,B"
    assert pairs(text) == [("N?", "8")]
    assert named(text) == [2]


def test_a_letter_without_choices_is_no_answer():
    text = "Question,Option A,Option B,Answer\nOil?,Corn,Olive,B\nJam?,,,A"
    assert (answers(text), named(text)) == (["Olive"], [3])


def test_a_true_or_false_column_holds_the_answers():
    cards = reading("Statement,True or false\nOil burns.,T\nIce burns.,false").cards
    assert [(c.answer, c.choices) for c in cards] == [
        ("True", ("True", "False")),
        ("False", ("True", "False")),
    ]


def test_a_row_of_totals_is_no_card():
    text = "Oil?; Corn; Olive; 2\nJam?; Fig; Ham; 1\nTop?; Ball; Dreidel; 2\n"
    text += "A?; x; y; 1\nB?; x; y; 1\nTotal; ; ; 17"
    assert (answers(text)[:3], named(text)) == (["Olive", "Fig", "Dreidel"], [6])
    assert answers("7 * 8 =\t56\n6 * 9 =\t54\n3 * 4 =\t12\nTotal\t122") == ["56", "54", "12"]


def test_row_numbers_may_have_gaps():
    assert pairs("1.,Oil?,Olive\n2.,Nights?,8\n5.,Jam?,Fig")[-1] == ("Jam?", "Fig")


def test_colours_copied_from_a_terminal_are_dropped():
    assert pairs("\x1b[1mOil?\x1b[0m\tOlive\nNights?\t8")[0] == ("Oil?", "Olive")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Question,Correct,Wrong 1,Wrong 2\nOil?,x,Corn,Olive", "ticks"),
        ("Question,Option,Correct\nOil?,Corn,old\nOil?,Olive,new", "each choice seems"),
    ],
)
def test_a_layout_that_would_give_wrong_cards_is_refused(text, cause):
    assert cause in refusal(text)


def test_the_column_that_asks_is_the_question():
    assert pairs("Olive,Oil?\n8,Nights?") == [("Oil?", "Olive"), ("Nights?", "8")]


def test_a_header_in_unknown_words_is_named():
    cards, (message,) = reading("Kysymys,Vastaus\nOil?,Olive\nNights?,8")
    assert (len(cards), message) == (2, "f:1: “Kysymys, Vastaus” was taken for a header")


def test_a_column_between_two_lists_is_named():
    cards, (message,) = reading("Question,Answer,Fact,Question,Answer\na?,b,e,c?,d")
    assert [(card.text, card.answer) for card in cards] == [("a?", "b"), ("c?", "d")]
    assert "“Fact”" in message


def test_a_key_of_one_letter_whose_texts_ask_is_the_question():
    quiz = """[{"f": "Wie viele Kerzen?", "l": ["sieben", "acht", "neun"], "a": 3},
               {"f": "Welche Farbe hat Gelt?", "l": ["Gold", "Rot", "Blau"], "a": 1}]"""
    assert pairs(quiz) == [("Wie viele Kerzen?", "neun"), ("Welche Farbe hat Gelt?", "Gold")]


def test_a_dash_in_the_picture_column_names_no_file():
    assert pairs("Question,Answer,Image\nOil?,Olive,_\nTop?,Dreidel,-\n") == [
        ("Oil?", "Olive"),
        ("Top?", "Dreidel"),
    ]


def test_numbered_choices_may_be_titled_in_the_plural():
    sheet = (
        "question,next,choices1,choices2,correct\nOil?,q2,Fig,Olive,2\nTop?,q3,Dreidel,Yo-yo,1\n"
    )
    assert [card.choices for card in reading(sheet).cards] == [
        ("Fig", "Olive"),
        ("Dreidel", "Yo-yo"),
    ]


@pytest.mark.parametrize(
    "choice",
    [
        '{"val": "TEXT", "desc": "A remark on it"}',
        '{"id": "x1", "k": "a", "t": "TEXT"}',
        '{"shown": {"de": "TEXT"}, "weight": 3}',
    ],
)
def test_choices_under_unknown_keys_are_not_lost(choice):
    listed = ", ".join(choice.replace("TEXT", text) for text in ("Fig", "Olive"))
    (card,) = reading(f'[{{"q": "Oil?", "opts": [{listed}], "correct_index": 1}}]').cards
    assert (card.answer, card.choices) == ("Olive", ("Fig", "Olive"))


def test_a_choice_that_is_nested_without_end_is_no_crash():
    deep = '{"z":' * 500 + '"x"' + "}" * 500
    quiz = f'[{{"q": "Oil?", "opts": ["Fig", "Olive", {deep}], "correct": "Olive"}}]'
    assert pairs(quiz) == [("Oil?", "Olive")]


def test_a_code_for_the_right_choice_never_becomes_a_choice():
    rows = [f"Oil {n}?,Fig,Olive,{code}\n" for n, code in enumerate(["Yg==", "YQ=="] * 3)]
    assert "is none of the choices" in refusal(
        "Question,Option A,Option B,Correct\n" + "".join(rows)
    )
