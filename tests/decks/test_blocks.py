"""Where a card's lines start and end, when the file has few labels."""

import json

import pytest

from tests.decks.files import pairs, reading, refusal
from tests.decks.test_kinds import QUIZ, WITH_CHOICES, cards_of, document, filled, run

UNASKING = [(text.rstrip("?"), answer, choices) for text, answer, choices in WITH_CHOICES]


@pytest.mark.parametrize(
    "pattern",
    [
        "{q}\n\n- {star[0]}{0}\n- {star[1]}{1}\n- {star[2]}{2}\n",
        "{q}\n- {0}\n- {1}\n- {2}\nANSWER: {letter}\n",
        "{q}\n{0}\n{1}\n{2}\n{letter}",
    ],
)
def test_a_list_or_a_key_shows_where_cards_start_that_have_no_question_mark(pattern):
    assert cards_of(filled(pattern).replace("?", "")) == UNASKING


def test_choices_may_be_signs_and_several_small_letters_may_be_right():
    text = filled("{q}\n{0}\n{1}\n{2}\n{letter}") + "\nWhich of these compare?\n>=\n+\n<=\nac"
    card = reading(text).cards[-1]
    assert (card.choices, card.answer, card.also_right) == ((">=", "+", "<="), ">=", ("<=",))


def test_a_question_that_was_wrapped_keeps_its_first_line():
    lead = "At a party on the last night of the year,"
    cards = filled("{q}\n{star[0]}{0}\n{star[1]}{1}\n{star[2]}{2}")
    found = cards_of(cards.replace("What fills", f"{lead}\nwhat fills"))
    assert found[1] == WITH_CHOICES[1]
    assert found[2][0] == f"{lead} what fills a doughnut?"


def test_a_card_without_its_letters_is_not_swallowed_by_the_next():
    text = filled("{q}\nA) {0}\nB) {1}\nC) {2}\n{letter}")
    found = reading(text.replace("A) Potato\nB) Rice\nC) Melon", "Potato\nRice\nMelon"))
    assert ("What fills a doughnut?", "Jam") in [(card.text, card.answer) for card in found.cards]


def test_an_answer_below_its_label_is_whole():
    text = "1. Name two oils.\nAnswer:\nOlive\n\nCorn\n\n2. Who?\nAnswer: These two:\nAnn\nBen\n"
    assert pairs(text) == [("Name two oils.", "Olive\nCorn"), ("Who?", "These two:\nAnn\nBen")]


def test_a_questions_own_numbered_list_stays_in_it():
    listed = "Which are fruit?\n1) Fig\n2) Wax\n3) Plum"
    text = f"{listed}\nA) 1 and 3\nB) 2 only\nAnswer: A\n\n"
    text += filled("{q}\nA) {0}\nB) {1}\nC) {2}\nAnswer: {letter}\n")
    assert pairs(text)[0] == (listed, "1 and 3")


def test_an_explanation_of_each_letter_is_no_further_choice():
    text = filled("{n}. {q}\nA) {0}\nB) {1}\nC) {2}\nAnswer: {letter}\nA is so\nB is not\n")
    assert cards_of(text) == WITH_CHOICES


def test_a_numbered_title_above_a_list_that_counts_anew_is_a_round():
    rounds = "".join(f"Heat {n}: Food\n" + filled("{n}. {q}\nAnswer: {right}") + "\n" for n in "12")
    assert [card.round for card in reading(rounds).cards[3:5]] == ["Heat 1: Food", "Heat 2: Food"]


@pytest.mark.parametrize("typed", [0, 2])
def test_a_list_in_word_may_be_lettered_partly_by_hand(typed):
    def item(at, text, right):
        listed = '<pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr>' * (at != typed)
        label = f"{'ABC'[at]}. " * (at == typed)
        return f"<p>{listed}{run(label + text, '<b/>' * right)}</p>"

    body = "".join(
        f"<p>{run(text)}</p>" + "".join(item(n, c, n == at) for n, c in enumerate(choices))
        for text, choices, at in QUIZ
    )
    assert cards_of(document(body)) == WITH_CHOICES


def test_a_choices_letter_is_not_its_text():
    choices = [{"option": "A", "value": "Fig"}, {"option": "B", "value": "Olive"}]
    record = {"question": "Which gives oil?", "answers": choices, "correct_answer": "B"}
    assert pairs(json.dumps([record])) == [("Which gives oil?", "Olive")]


def test_a_program_under_a_key_of_its_own_belongs_to_its_question():
    record = {"question": "What does this print?", "code": "print(1 < 2)", "answer": "True"}
    assert pairs(json.dumps([record])) == [("What does this print?\nprint(1 < 2)", "True")]
    assert pairs("Code,Question,Answer\nQ01,Who?,Ann\nQ02,Where?,Here")[0] == ("Who?", "Ann")


@pytest.mark.parametrize("label", ["Ca\u0302u", "Câu hỏi"])
def test_a_word_that_numbers_most_questions_is_no_part_of_them(label):
    text = "".join(f"{label} {n}. What is {n} twice?\nAnswer: {2 * n}\n" for n in range(1, 7))
    assert pairs(text)[0] == ("What is 1 twice?", "2")


def test_an_empty_picture_frame_in_word_is_no_missing_picture():
    body = filled(f"<p>{run('{q}')}<imagedata title=''/></p><p>{run('Answer: {right}')}</p>")
    assert len(cards_of(document(body))) == len(QUIZ)


def test_an_answer_may_repeat_its_questions_number():
    text = filled("Question {n}: {q}\nA. {0}\nB. {1}\nC. {2}\nQuestion {n} Answer: {letter}\n")
    assert cards_of(text) == WITH_CHOICES


def test_a_turkish_i_is_no_choices_letter():
    assert pairs("1. Who?\nA) Ann\nB) Ben\nAnswer: A\nİ) x\nı) y") == [("Who?", "Ann")]


@pytest.mark.parametrize("end", ["", "\t", " ?"])
def test_sums_without_their_answers_are_not_cut_at_their_signs(end):
    assert "no answers" in refusal("".join(f"{n} * 8 ={end}\n" for n in range(2, 9)))


def test_lines_in_the_questions_style_are_one_question():
    cards = [([f"What is {n} twice?"], str(2 * n)) for n in range(6)]
    cards[2] = (["Find the odd one below:", "oak", "elm", "tin"], "tin, a metal")
    body = "".join(
        "".join(f"<p>{run(line, '<b/>')}</p>" for line in lines) + f"<p>{run(answer)}</p><p/>"
        for lines, answer in cards
    )
    assert pairs(document(body)) == [("\n".join(lines), answer) for lines, answer in cards]


def test_a_long_paragraph_among_pairs_is_not_cut_into_cards():
    cards = [f"What is {n} twice?\n{2 * n}" for n in range(12)]
    cards[2] = "Which are trees?\noak\nelm\nash"
    assert [text for text, _ in pairs("\n\n".join(cards)) if "twice" not in text] == []


def test_choices_lettered_with_dashes_may_share_a_line():
    assert (
        cards_of(filled("{n}. {q}\nA - {0}\nB - {1}    C -{2}\nAnswer: {letter}\n")) == WITH_CHOICES
    )


def test_two_lists_never_become_the_choices_of_one_card():
    text = filled("{q}\n\n- {star[0]}{0}\n- {star[1]}{1}\n- {star[2]}{2}\n")
    text = text.replace("What fills a doughnut?", "Read this\n\nx = 1\n\nand say what it does")
    assert {len(card.choices) for card in reading(text).cards} == {3}


def test_choices_may_be_an_html_list():
    items = "".join(f"  <li>{{{at}}}</li>\n" for at in range(3))
    text = filled('**Q. {q}**\n\n<ol type="a">\n' + items + "</ol>\n\nAnswer: {letter} <br/>So.\n")
    assert cards_of(text) == WITH_CHOICES


def test_an_initial_in_a_question_starts_no_list():
    text = "Quiz\n1. When did  C. Lewis die?\nR: 1963\n" + filled("{n}. {q}\nR: {right}")
    assert pairs(text)[1:] == [card[:2] for card in WITH_CHOICES]


def test_true_or_false_needs_no_letters_among_lettered_cards():
    text = filled("{n}. {q}\nA) {0}{star[0]}\nB) {1}{star[1]}\nC) {2}{star[2]}")
    assert cards_of(f"{text}\n5. Oil burns.\n**True**\nFalse")[-1][1:] == (
        "True",
        ["False", "True"],
    )


@pytest.mark.parametrize(
    "text",
    [
        filled("{q}\nOptions\nA. {0}\nB. {1}\nC. {2}\nAnswer: {letter}\n"),
        "Question,A,B,C,Answer\n" + filled("Question{n}: {q},A、{0},B、{1},C、{2},{letter}"),
    ],
)
def test_labels_are_no_part_of_a_cards_text(text):
    assert cards_of(text) == WITH_CHOICES
