"""What repeats in a file vouches for a reading. Where nothing does, one answer is enough."""

import json

import pytest

from partytable.decks.reading import examine
from tests.decks.files import pairs, reading, workbook
from tests.decks.test_kinds import (
    QUIZ,
    WITH_CHOICES,
    WITHOUT,
    cards_of,
    document,
    filled,
    run,
    wrong,
)

CLUES = [
    ("Which river flows through Vienna?", "Danube"),
    ("Name the largest moon of Saturn.", "Titan"),
    ("This gas makes up most of our air", "Nitrogen"),
    ("Who wrote Emma?", "Jane Austen"),
    ("How many strings has a violin?", "Four"),
]


def after_the_first_way(content):
    doubt = examine(content).doubt
    assert doubt
    return cards_of(content, **vars(doubt.ways[0].options))


@pytest.mark.parametrize(
    "text",
    [
        "Here it is:\n```csv\n" + filled("{q},{0},{1},{2},{place}.0") + "\n```",
        "Our quiz\n" + filled("{q}; {0}; {1}; {2}; {place}; ; ;"),
        "Kysymys,Yksi,Kaksi,Kolme,Oikea\n" + filled("{q},{0},{1},{2},{place}"),
        filled("{n};{q};{index};{0};{1};{2}"),
        filled("({n}) {q}\n{0}\n{1}\n{2}\n{place}"),
        "Question,A,B,C,Stufe\n" + filled("{q},{0},{1},{2},{place}"),
        json.dumps([{"question": q, "answer": c[at], "muut": wrong(c, at)} for q, c, at in QUIZ]),
    ],
)
def test_a_difficulty_or_a_list_of_topics_would_look_alike_so_the_host_is_asked(text):
    assert after_the_first_way(text) == WITH_CHOICES


@pytest.mark.parametrize(
    "text",
    [
        filled("{n}. {q}\nVastaus: {right}\n"),
        filled("Kysymys {n}: {q}\nVastaus: {right}\n"),
        filled("{n}. {q}") + "\n\nVastaukset\n" + filled("{n}. {right}"),
        "#separator:tab\n#deck column:1\n" + filled("{q}\t{right}\tParty"),
        filled("{q}; {right}") + "; Cocoa" + "\n" + filled("{q}; {right}; it is so"),
    ],
)
def test_what_may_be_a_hint_or_the_answer_is_asked_about(text):
    assert after_the_first_way(text)[:4] == WITHOUT


@pytest.mark.parametrize(
    "form",
    [
        "Question {q}\nAnswer {a}\n",
        "Q {q}\nA {a}",
        "F: {q}\nA: {a}\n",
        "ש: {q}\nת: {a}",
        "{n} {q}\n{a}\n",
        "{n}. {q}\n{a} (2 points)",
        "### {q}\n{a}\n",
        "{q}\n{a}\n",
        "**{q}**\n{a}",
        "{q}\n**{a}**",
        "{q} **{a}**",
        "{q} ({a})",
        "#{n} {q}\n--> {a}\n",
        "Q.{n} {q}\nR/ {a}\n",
        "{n}- {q}\nR- {a}\n",
        "{n}. {q} Ans: {a}",
    ],
)
def test_a_label_or_a_shape_that_repeats_needs_no_question_mark(form):
    cards = "\n".join(form.format(n=n, q=q, a=a) for n, (q, a) in enumerate(CLUES, 1))
    assert pairs(f"# Our quiz\n\n{cards}") == CLUES


def test_a_title_and_a_welcome_make_no_card():
    cards = filled(f"<p>{run('{q}')}</p><p>{run('{right}', '<b/>')}</p>")
    body = f"<p>{run('Our quiz')}</p><p>{run('No phones, please!')}</p>{cards}"
    assert cards_of(document(body)) == WITHOUT


def test_a_second_round_without_question_marks_is_no_key():
    text = "Food\n1. Oil? Olive\n2. Jam? Fig\n\nToys\n1. A top - Dreidel\n2. A bear - Teddy"
    assert [card.answer for card in reading(text).cards] == ["Olive", "Fig", "Dreidel", "Teddy"]


def test_a_key_may_repeat_the_questions():
    assert cards_of(filled("{n}. {q}") + "\nAnswers\n" + filled("{n}. {q} {right}")) == WITHOUT


@pytest.mark.parametrize(
    "content",
    [
        filled("{n}. {q}\na) {0}\nb) {1}\nc) {2}\nOikea vastaus: {letter}\n"),
        filled("{n}. {q}\n- {0}{star[0]}\n- {1}{star[1]}\n- {2}{star[2]}").replace("*", " (ja)"),
        filled("{n}. {q}\na.{0}\nb.{1}\nc.{2}\nAns-{letter}\n"),
        filled("{n}. {q}\nA) {0}\tC) {2}\nB) {1}\nAnswer: {letter}\nA) is a trap.\nB) is too.\n"),
        filled("'{q}','{0}','{1}','{2}','{right}'"),
        filled("{q}\nA. {0}    B. {1}    C. {2}\t  CorrectAnswer:{letter}"),
        document(
            "".join(
                f"<p>{run(line)}</p>"
                for line in filled("### {q}\n- {0}\n- {1}\n- {2}\n**Answer:** {right}").split("\n")
            )
        ),
        filled("{n}_{q}_{0}_{1}_{2}_{letter}"),
        "---\npaper:\n  right: 2cm\n---\n"
        + filled("{n}. {q}\na){0} b){1} c){2}\nAnswer: {letter}"),
        filled("{n}. {q} a) {0} b) {1} c) {2}\nAnswer: {letter}"),
        filled('"{q}\n1. {0}\n2. {1}\n3. {2}",{place}'),
        workbook(
            *(
                row
                for q, choices, at in QUIZ
                for row in ([q], *([None, c, "x" * (n == at)] for n, c in enumerate(choices)))
            )
        ),
    ],
    ids=lambda content: "",
)
def test_an_answer_that_points_at_the_choices_vouches_for_them(content):
    assert cards_of(content) == WITH_CHOICES


def test_a_choice_may_start_with_an_initial():
    (card,) = reading("1. Who?\n- E. M. Forster\n- ==Jane Austen==\n- George Eliot").cards
    assert (card.text, card.answer, card.choices[0]) == ("Who?", "Jane Austen", "E. M. Forster")


def test_a_quoted_cell_may_hold_quotes_that_were_not_doubled():
    text = 'Question,Answer\n"In "Emma", who paints?",Emma'
    assert pairs(text) == [('In "Emma", who paints?', "Emma")]


def test_a_key_needs_no_numbers_if_it_has_a_line_for_each_question():
    text = filled("{q}") + "\n\nAnswers\n" + filled("{right}")
    assert cards_of(text) == WITHOUT
    assert examine(text + "\nCocoa").doubt


def test_a_list_in_a_question_about_programs_is_no_toml():
    assert pairs("1. What is a[0]?\na = [4, 5]\nAnswer: 4")[0][1] == "4"


@pytest.mark.parametrize(
    "text",
    [filled("{q}\n{0}; 1\n{1}; 2\n{2}; 3\n{0}; 4\n{1}; 5"), filled("{q}\t{0}|{1}|{2}|{letter}")],
)
def test_what_makes_no_sane_cards_is_asked_about(text):
    assert examine(text).doubt


@pytest.mark.parametrize(
    "cards",
    [
        [("5% of 20?", "-1"), ("10% of 30?", "-3"), ("20% of 40?", "-8")],
        [("1 + 1 =", "$2"), ("2 + 2 =", "$4"), ("3 + 3 =", "$6")],
        [("Python?", ".py"), ("Rust?", ".rs"), ("Go?", ".go")],
    ],
)
def test_signs_that_belong_to_every_text_stay(cards):
    assert pairs("\n".join(map("\t".join, cards))) == cards


def test_a_tag_on_a_line_of_its_own_is_no_round():
    cards, messages = reading(filled("<b>\n{n}. {q}\n</b>\nAnswer: {right}\n"))
    assert ({card.round for card in cards}, messages) == ({None}, ())


def test_scores_of_nought_make_no_board():
    assert examine("Id,Team,Won\n" + "0,Owls,0\n" * 8).doubt
