"""The many places in which a file may say which choice is right."""

import json
import random

import pytest

from partytable.decks.reading import examine
from tests.decks.files import reading, workbook
from tests.decks.test_kinds import QUIZ, WITH_CHOICES, cards_of, document, filled, run, word_table
from tests.decks.test_reading import gives_playable_cards_or_a_refusal
from tests.decks.test_vouching import after_the_first_way

ASKED = filled("{n}. {q}\nA) {0}\nB) {1}\nC) {2}\n")
KEY = [(str(n), "ABC"[at]) for n, (*_, at) in enumerate(QUIZ, 1)]
NUMBERS, LETTERS = zip(*KEY, strict=True)
KEY_TABLES = [
    [NUMBERS, LETTERS],
    [("Question", *NUMBERS), ("Answer", *LETTERS)],
    [NUMBERS[:2], LETTERS[:2], NUMBERS[2:], LETTERS[2:]],
    [KEY[0] + KEY[2], KEY[1] + KEY[3]],
    [[". ".join(entry) for entry in half] for half in (KEY[:2], KEY[2:])],
    [("Question", "Answer"), *KEY],
]


def paragraphs(text):
    return "".join(f"<p>{run(line)}</p>" for line in text.split("\n"))


def markdown(rows):
    head, *rest = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *rest])


@pytest.mark.parametrize("rows", KEY_TABLES)
def test_a_key_may_be_a_table_above_or_below_the_questions(rows):
    table = word_table(map(run, row) for row in rows)
    assert cards_of(document(paragraphs(ASKED) + table)) == WITH_CHOICES
    assert cards_of(document(table + paragraphs(ASKED))) == WITH_CHOICES
    assert cards_of(f"{ASKED}\n## Answers\n\n{markdown(rows)}") == WITH_CHOICES


def test_what_else_a_key_table_holds_is_named():
    rows = [("No", "Answer", "Why"), *((*entry, "As it is so") for entry in KEY)]
    found = examine(f"{ASKED}\n{markdown(rows)}")
    assert [card.answer for card in found.cards] == [card[1] for card in WITH_CHOICES]
    assert "As it is so" in found.notes[0].cause


def test_a_key_may_have_no_spaces_or_no_numbers():
    assert cards_of(f"{ASKED}\nAnswer key: 1B 2A 3C 4B") == WITH_CHOICES
    fifth = "5. Which one spins?\nA) Top\nB) Rock\nC) Log\n"
    assert cards_of(f"{ASKED}\n{fifth}\nAnswers: B, A, C, B, A")[:4] == WITH_CHOICES


@pytest.mark.parametrize(
    "text",
    [
        filled("{q}, A) {0}, B) {1}, C) {2},{letter}"),
        filled("{q}#{0}#{1}#{2}|{letter}"),
        filled("?{q}\n{plus[0]}{0}\n{plus[1]}{1}\n{plus[2]}{2}").replace("\n-", "\n="),
        ASKED.replace("Olive", "Olive - helyes válasz")
        .replace("Potato", "Potato - helyes válasz")
        .replace("Jam", "Jam - helyes válasz")
        .replace("Chocolate", "Chocolate - helyes válasz"),
    ],
)
def test_a_key_or_a_mark_may_cling_to_a_choice(text):
    assert cards_of(text) == WITH_CHOICES


def test_decimal_commas_are_no_key():
    rows = "".join(
        f"What is half of {2 * n + 1}?;{n},5;{n},{n % 4};{n},{n % 3}\n" for n in range(9)
    )
    assert after_the_first_way(rows)[1] == ("What is half of 3?", "1,5", ["1,1", "1,5"])


def test_a_tick_in_mid_sentence_is_not_shown():
    text = "1. Which gives oil?\n- Fig: sweet\n- Olive (correct answer): pressed\n- Plum: dried"
    assert reading(text).cards[0].answer == "Olive: pressed"


def down(header, first, further):
    return workbook(
        header,
        *(
            row
            for n, (text, choices, at) in enumerate(QUIZ, 1)
            for row in [*first(n, text, choices, at), *further(choices, at)]
        ),
    )


@pytest.mark.parametrize(
    "sheet",
    [
        down(
            ["No", "Question", "Correct"],
            lambda n, text, choices, at: [[n, text]],
            lambda choices, at: [[None, c, "X" * (c == choices[at])] for c in choices],
        ),
        down(
            ["No", "Question", "Answer"],
            lambda n, text, choices, at: [[n, text, "ABC"[at]]],
            lambda choices, at: [[None, f"{x}. {c}"] for x, c in zip("ABC", choices, strict=True)],
        ),
        down(
            ["Question", "Options", "Answer"],
            lambda n, text, choices, at: [[text, choices[0], "ABC"[at]]],
            lambda choices, at: [[None, c] for c in choices[1:]],
        ),
    ],
    ids=["ticks", "letters", "beside"],
)
def test_choices_may_run_down_a_sheet(sheet):
    assert cards_of(sheet) == WITH_CHOICES


def test_numbered_columns_beside_the_answer_are_not_dropped_unasked():
    rows = filled("{q},{right},{wrong[0]},{wrong[1]}")
    assert after_the_first_way(f"Question,Answer,Muu1,Muu2\n{rows}") == WITH_CHOICES


def test_a_question_may_be_the_key_of_its_choices():
    lists = {text: [choices[at], *choices[:at], *choices[at + 1 :]] for text, choices, at in QUIZ}
    lists["What is two squared?"] = ["4", "44", "5"]
    assert after_the_first_way(json.dumps(lists))[:4] == WITH_CHOICES


def test_points_may_be_the_only_column_without_a_known_title():
    rows = filled("{q},{0},{1},{2},{letter},{place}00")
    assert cards_of(f"Question,A,B,C,Answer,Prize\n{rows}") == WITH_CHOICES


def test_a_table_of_any_columns_gives_cards_or_a_doubt():
    chance = random.Random(0)
    titles = ["Question", "Answer", "Correct", "A", "B", "Options", "Wrong", "Points", "Muu", ""]
    columns = [
        ["Who?", "Where?", "When?"],
        ["Who?", "", ""],
        ["oak", "elm*", "ash,a", "red|green"],
        [*"ABC"],
        [*"0123"],
        ["100", "200"],
        ["x", ""],
    ]
    for _ in range(300):
        chosen = chance.choices(columns, k=chance.randint(1, 6))
        header = [chance.choices(titles, k=len(chosen))] * chance.randint(0, 1)
        rows = [map(chance.choice, chosen) for _ in range(chance.randint(1, 9))]
        gives_playable_cards_or_a_refusal("\n".join(map(";".join, header + rows)).encode())


def test_a_sheet_may_have_labels_of_its_own_beside_known_ones():
    rows = [[("Laji", "open"), ("Question", q), ("Answer", c[at]), ()] for q, c, at in QUIZ]
    found = examine(workbook(*(row for card in rows for row in card)))
    assert [(card.text, card.answer) for card in found.cards] == [c[:2] for c in WITH_CHOICES]


def test_a_column_that_only_labels_a_choice_is_no_key():
    header = ",".join(f"Option{n}_ID,Option{n}_Text,Option{n}_Correct" for n in (1, 2, 3))
    rows = filled("{q},A,{0},{flag[0]},B,{1},{flag[1]},C,{2},{flag[2]}")
    assert cards_of(f"Question,{header}\n{rows}") == WITH_CHOICES


def test_a_number_above_the_choices_may_be_a_difficulty():
    doubt = examine(text := filled("{q}\n{index}\n{right}\n{wrong[0]}\n{wrong[1]}\n")).doubt
    assert WITH_CHOICES in [cards_of(text, **vars(way.options)) for way in doubt.ways]


def test_choices_that_no_key_reaches_may_be_translations():
    rows = "\n".join([filled("{q},{0},{1},{2},uno,dos,tres,{letter}")] * 6)
    assert after_the_first_way(rows)[:4] == WITH_CHOICES


def test_a_column_before_the_choices_that_is_never_right_is_none_of_them():
    rows = "\n".join([filled("{q},{right},So says book {n},{0},{1},{2}")] * 6)
    assert cards_of(rows)[:4] == WITH_CHOICES
    rows = "\n".join([filled("{q},Melba,{0},{1},{2},{right}")] * 6)
    assert "Melba" in cards_of(rows)[0][2]


def test_a_title_does_not_span_a_column_of_further_questions():
    rows = filled("{q},{right},{wrong[0]},{wrong[1]},¿{n}?,sí,no")
    assert cards_of(f"Question,Right answer,Wrong answer\n{rows}".replace(",", "\t")) == (
        WITH_CHOICES
    )


@pytest.mark.parametrize("letters", ["AВC", "АВС", "АБВ"], ids=["one", "all", "Russian"])
def test_a_cyrillic_key_may_only_look_like_a_latin_one(letters):
    rows = (f"{text},{','.join(choices)},{letters[at]}" for text, choices, at in QUIZ)
    assert cards_of("\n".join(["Question,A,B,C,Answer", *rows])) == WITH_CHOICES


def test_yaml_may_tag_its_questions():
    item = "- !question\n  question: {q}\n  answer: {right}\n  options:\n"
    assert cards_of(filled(item + "  - {wrong[0]}\n  - {wrong[1]}")) == WITH_CHOICES


def test_a_column_that_asks_is_the_question_whatever_its_title():
    assert cards_of("comment,response\n" + filled("{q},{right}"))[0][:2] == WITH_CHOICES[0][:2]


def test_a_lone_phrase_among_cards_without_a_round_starts_none():
    cards = filled("{q}\nAnswer: {right}\n").replace("Potato\n", "Potato\n\nGrated finely\n")
    found = examine(cards)
    assert ({card.round for card in found.cards}, len(found.notes)) == ({None}, 1)


def test_a_card_whose_key_and_mark_disagree_is_left_out_and_named():
    text = filled("{n}. {q}\nA) {0}{star[0]}\nB) {1}{star[1]}\nC) {2}{star[2]}\n")
    found = examine(f"{text}\nAnswers: 1. B 2. B 3. C 4. ?")
    assert [card.answer for card in found.cards] == ["Olive", "Jam", "Chocolate"]
    assert "not the choice that is marked" in found.notes[0].cause


def test_of_two_choices_that_both_have_a_sign_neither_is_taken_for_right():
    rows = [
        f"Is {n} odd?;yes ({'aa' if n % 2 else 'bb'});no ({'bb' if n % 2 else 'aa'})"
        for n in range(8)
    ]
    assert examine("\n".join(rows)).doubt


def test_numbered_options_show_a_header_whose_other_titles_are_unknown():
    header = "What we ask the guests,Option 1,Option 2,Option 3,The one that is right"
    assert cards_of(f"{header}\n" + filled("{q},{0},{1},{2},{letter}")) == WITH_CHOICES


def test_a_letter_may_fill_a_questions_brackets():
    found = cards_of(filled("{n}．{q}（ {letter} ）\nA.{0}\tB.{1}\nC.{2}"))
    assert found == [(f"{text}（ ）", *rest) for text, *rest in WITH_CHOICES]


def test_a_lone_label_above_a_numbered_list_heads_the_key():
    text = filled("{n}. {q}") + "\nANSWER\n" + filled("{n}. {right}")
    assert cards_of(text) == [(*card[:2], []) for card in WITH_CHOICES]


@pytest.mark.parametrize(
    "text",
    [
        "Question;Muu;Correct\n" + "\n".join(f"Is {n} odd?;{n};checked" for n in range(12)),
        "\n".join(
            f"{'tf'[n % 2]};Number {n} is even, I say;Maths, part {n % 3}" for n in range(12)
        ),
        filled("{q}\n{place}\n{x[0]}{x[1]}{x[2]}\n{0} {1} {2}\n")
        .replace("x  ", "1 0 0")
        .replace(" x ", "0 1 0")
        .replace("  x", "0 0 1"),
    ],
    ids=["the same answer throughout", "topics", "a row of flags"],
)
def test_what_cannot_be_the_answers_is_asked_about(text):
    assert examine(text).doubt


def test_a_choice_in_json_that_reads_like_a_title_is_no_header():
    record = {"q": "Which comes last?", "options": ["a", "b", "q"], "correct": "q"}
    assert cards_of(json.dumps([record])) == [("Which comes last?", "q", ["a", "b", "q"])]


def test_the_choices_flags_may_follow_them_all():
    rows = filled("{q},{0},{1},{2},{flag[0]},{flag[1]},{flag[2]}")
    assert cards_of(f"Question,A,B,C,A ok,B ok,C ok\n{rows}") == WITH_CHOICES
    assert examine(f"Question,A,B,C,Historic,Modern,Sporty\n{rows}").doubt


def test_ways_that_agree_on_the_first_card_are_shown_by_one_on_which_they_differ():
    doubt = examine(filled("{q};{0};{1};{2};{place}").replace("Fig;2", "Fig;1")).doubt
    keyed, first_is_right, *_ = (way.label for way in doubt.ways)
    assert "made of?” has the answer “Chocolate”" in keyed
    assert "made of?” has the answer “Cheese”" in first_is_right


@pytest.mark.parametrize(
    "text",
    [
        "Question;Answer;Wrong answers\n" + filled("{q};{right};[{wrong[0]}, {wrong[1]}]"),
        "Question,Single,Type,Answer 1,Fraction,Answer 2,Fraction,Answer 3,Fraction\n"
        + filled("{q},true,multi,{0},{flag[0]},{1},{flag[1]},{2},{flag[2]}")
        .replace("incorrect", "0")
        .replace("correct", "100"),
    ],
)
def test_lists_and_flags_as_programs_export_them(text):
    assert cards_of(text) == WITH_CHOICES


def test_two_columns_of_flags_that_agree_are_no_choice_and_key():
    rows = "".join(f"What is {n} twice?;{2 * n}a;hint {n};{n > 6};{n > 6}\n" for n in range(9))
    doubt = examine(rows).doubt
    assert [("What is 0 twice?", "0a", [])] in [
        cards_of(rows, **vars(w.options))[:1] for w in doubt.ways
    ]
