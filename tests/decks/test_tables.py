import csv
import io

import pytest

from partytable.decks.card import Card, Effect
from tests.decks.files import answers, named, pairs, reading, refusal

PAIRS = [("How many nights, in all?", "8"), ('Who sang "Ocho Kandelikas"; when?', "Flory\nJagoda")]


def saved(rows, separator=",", **style):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **style).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "top",
    [
        [["Question", "Answer"]],
        [["Our quiz, 2025"], [], ["Questions", ""], [" QUESTION: ", "correct_answer"], ["", ""]],
        [],
    ],
    ids=["header", "title", "bare"],
)
def test_any_separator_with_or_without_a_header(top, quoting, separator):
    text = saved([*top, *PAIRS], separator, quoting=quoting)
    assert pairs(text) == PAIRS
    assert pairs(f"sep={separator}\r\n{text}") == PAIRS
    assert named(text) == []


@pytest.mark.parametrize(
    "header",
    [
        "Q,A",
        "Term,Definition",
        "front,back",
        "Questions,Answers",
        "questionText,correctAnswer",
        "שאלה,תשובה",
        "Frage,Richtige Antwort",
        "Question,Réponse",
        "Question (max 120),Answer *",
    ],
)
def test_titles_have_synonyms(header):
    assert pairs(f"{header}\nOil?,Olive\n") == [("Oil?", "Olive")]


def test_columns_stand_in_any_order():
    text = "option b,ANSWER,Fun fact,Deck,Option A,question\nOlive,B,Pressed,JAM PACKED,Corn,Oil?"
    assert reading(text).cards == (
        Card("jam-packed", "Oil?", "Olive", ("Corn", "Olive"), "Pressed"),
    )


def test_a_topic_is_a_round_and_names_no_deck():
    text = "Category,Question,Answer\nHistory,a?,b\nLatke Lore,c?,d\n,e?,f"
    assert [card.deck for card in reading(text).cards] == [None, "latke-lore", None]
    assert named(text) == []
    for title in ("Category", "Deck"):
        cards = reading(text.replace("Category", title)).cards
        assert [card.round for card in cards] == ["History", None, None]


@pytest.mark.parametrize(
    "answer",
    ["Olive", "OLIVE", "C", "c)", "(C)", "3", "3.0", "Option C", "C. Olive", "ג", "\uff23"],
)
def test_an_answer_names_its_choice_by_text_letter_or_number(answer):
    (card,) = reading(f"Question,A,B,C,D,Answer\nOil?,Corn,,Olive,Palm,{answer}").cards
    assert (card.answer, card.choices) == ("Olive", ("Corn", "Olive", "Palm"))


NUMBERS = "Question,Option 1,Option 2,Option 3,Answer\nShamashim?,2,1,3,1\n"


def test_other_rows_settle_whether_a_number_is_the_answer_or_points_at_it():
    assert answers(NUMBERS + "Oil?,Corn,Olive,Palm,Olive") == ["1", "Olive"]
    assert answers(NUMBERS + "Nights?,7,8,9,8") == ["1", "8"]
    assert answers(NUMBERS + "Oil?,Corn,Olive,Palm,2") == ["2", "Olive"]
    assert answers(NUMBERS + "Nights?,7,8,9,2") == ["2", "8"]


def test_an_answer_that_stays_ambiguous_is_named_with_the_option_that_settles_it():
    assert "--answers text (" in refusal(NUMBERS)
    assert "--answers number (" in refusal(NUMBERS)
    assert answers(NUMBERS, answers="text") == ["1"]
    assert answers(NUMBERS, answers="number") == ["2"]
    mixed = NUMBERS + "Oil?,Corn,Olive,Palm,2\nFried?,Yes,No,,Yes"
    assert refusal(mixed).startswith("f:2: ")
    assert answers(mixed, answers="text") == ["1", "Olive", "Yes"]


def test_a_wrong_number_among_texts_is_not_taken_for_a_pointer():
    text = "Question,A,B,C,Answer\nOil?,Corn,Olive,Palm,Olive\nNights?,7,8,9,2"
    assert (answers(text), named(text)) == (["Olive"], [3])


def test_counting_from_zero():
    text = "Question,A,B,C,Correct\none?,a1,b1,c1,0\ntwo?,a2,b2,c2,2\n"
    assert "--answers index" in refusal(text)
    assert answers(text, answers="index") == ["a1", "c2"]
    assert answers(text.replace("Correct", "correct_index")) == ["a1", "c2"]
    assert answers(text + "three?,a3,b3,c3,0") == ["a1", "c2", "a3"]
    assert "--answers number" in refusal(text + "three?,a3,b3,c3,3")
    assert named(text + "three?,a3,b3,c3,3", answers="number") == [2]


@pytest.mark.parametrize(
    "header",
    [
        "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2",
        "question,answer,wrong,wrong",
        "Question,Right,Distractor A,Distractor B",
        "Question,Answer,Option 1,Option 2",
    ],
)
def test_right_and_wrong_columns_are_shuffled_the_same_way_each_time(header):
    text = header + "".join(f"\nQuestion {n}?,yes,no,maybe" for n in range(30))
    cards = reading(text).cards
    assert {card.choices.index("yes") for card in cards} == {0, 1, 2}
    assert {(card.answer, *sorted(card.choices)) for card in cards} == {
        ("yes", "maybe", "no", "yes")
    }
    assert reading(text).cards == cards


@pytest.mark.parametrize("cell", ["Corn|Olive", "Corn; Olive", "Corn, Olive", '["Corn", "Olive"]'])
def test_choices_may_share_a_cell(cell):
    text = saved([["Question", "Choices", "Answer"], ["Oil?", cell, "Olive"]])
    assert reading(text).cards[0].choices == ("Corn", "Olive")


def test_prompts_carry_their_reward():
    text = "Question,Answer,Reward,Who,Count\nSing!,,Treats,everyone,2\nHum!,,gold,,\n"
    assert reading(text).cards == (
        Card("pot-o-gelt", "Sing!", None, effect=Effect("treat", "everyone", 2)),
    )
    assert named(text) == [3]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Lonely?,,,", "no answer"),
        (",Oil,Oil,Wax", "no question"),
        ("Fuel?,Gas,Oil,Wax", "none of the choices"),
        ("Fuel, please?,Oil,Oil,Wax", "more cells than columns"),
        ('"Fuel?,Oil,Oil,Wax', "not closed"),
        ("x" * 6000 + ",Oil,Oil,Wax", "longer than"),
        ("x" * 200_000 + ",Oil,Oil,Wax", "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unusable_row_is_named_and_the_rest_is_read(row, cause):
    text = f'Question,Answer,A,B\n"Two\nlines?",Yes,Yes,No\n\n{row}\nOk?,No,Yes,No\n"Last?",No,,\n'
    cards, (message,) = reading(text)
    assert [card.text for card in cards] == ["Two\nlines?", "Ok?", "Last?"]
    assert message.startswith("f:5: ")
    assert cause in message


def test_an_open_quote_does_not_swallow_rows_up_to_an_inch_mark():
    text = 'Question,Answer\n"Open?,a\nNext?,b\nTall as 5",c\n'
    assert (answers(text), named(text)) == (["b", "c"], [2])


def test_quotes_typed_by_hand():
    text = 'Question\tAnswer\n"Maoz Tzur" means?\tRock\n"Spaced?" \t "Yes"\n'
    assert pairs(text) == [('"Maoz Tzur" means?', "Rock"), ("Spaced?", "Yes")]


def test_a_repeated_header_is_no_card():
    assert answers("Question,Answer\na?,b\nQuestion,Answer\nc?,d") == ["b", "d"]


def test_a_markdown_table():
    assert pairs("| Question | Answer |\n|---|---|\n| Oil? | Olive |") == [("Oil?", "Olive")]


def test_columns_that_nothing_explains_need_naming():
    rows = "Oil?,Olive,Corn,Palm\nNights?,Eight,Seven,Nine\n"
    roles = ("question", "answer", "wrong", "wrong")
    assert "--columns" in refusal(rows)
    assert "--columns" in refusal("Question,Answer 1,Answer 2,Answer 3\n" + rows)
    assert answers(rows, columns=roles) == ["Olive", "Eight"]
    assert answers("Fråga,Svar,Fel,Fel\n" + rows, columns=roles, skip=1) == ["Olive", "Eight"]


def test_without_a_header_a_repeated_choice_shows_the_answer():
    assert answers("1,Oil?,Corn,Olive,Olive\n2,Nights?,7,8,8") == ["Olive", "8"]


def test_a_column_that_is_not_used_is_mentioned():
    assert "“Hint”" in reading("Question,Answer,Hint,Difficulty\na?,b,c,1").messages[0]


def test_topics_are_never_taken_for_questions():
    rows = "Food,Olive,Corn,Olive\nFood,Yes,Yes,No\n"
    assert "which part is the question" in refusal(
        "Category,Correct Answer,Option A,Option B\n" + rows
    )
    assert "--columns" in refusal(rows)


def test_a_hint_is_never_taken_for_the_answer():
    assert "no answers" in refusal("Question,Hint\nOil?,Green")


def test_a_second_header_in_another_order_stops_the_reading():
    assert refusal("Question,Answer\na?,b\nanswer,question\nd,c?").startswith("f:3: ")


def test_text_copied_from_elsewhere_is_tidied_but_hebrew_points_stay_as_typed():
    pointed = "\u05e9\u05c1\u05b8\u05dd"
    text = f"Question,Answer\n\x1b[32mCafe\u0301\xa0noir?\x1b[0m,{pointed}"
    assert pairs(text) == [("Café noir?", pointed)]


def test_rows_that_a_spreadsheet_saved_as_one_cell():
    text = 'Question,Answer\n"""Oil, or wax?"",Oil"\n"Is ""gelt"", then, money?"\n'
    assert (pairs(text), named(text)) == ([("Oil, or wax?", "Oil")], [3])
