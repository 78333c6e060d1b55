"""Files that one answer settles, and signs of a reading that has lost much of a file."""

import json

import pytest
from openpyxl.styles import Font

from partytable.decks.reading import examine
from tests.decks.files import answers, named, pairs, reading, workbook
from tests.decks.media_files import photo
from tests.decks.test_kinds import QUIZ, WITH_CHOICES, WITHOUT, cards_of, filled, wrong, zipped


def settled(content):
    """The cards that each way gives. None of them may ask again."""
    doubt = examine(content).doubt
    return [cards_of(content, **vars(way.options)) for way in doubt.ways]


@pytest.mark.parametrize(
    ("content", "cards"),
    [
        (filled("{q},{wrong[0]},{wrong[1]},{right}"), WITH_CHOICES),
        (filled("{q},{right},1 May {n},2 May {n}"), WITHOUT),
        (filled("{q}\t{right}\t\t{q} = ? {right}").replace("?\t", "\t"), None),
        ("Our quiz\nBy Ada\n" + filled("{q}\n{0}\n{1}\n{2}\n{letter}").replace("?", ""), None),
        (filled('"{q}" = ["{right}", "{wrong[0]}", "{wrong[1]}"]'), WITH_CHOICES),
    ],
    ids=["last is right", "dates", "joined", "title", "toml"],
)
def test_one_of_the_ways_gives_the_cards(content, cards):
    ways = settled(content)
    assert [card[1] for card in WITHOUT] in [[card[1] for card in way] for way in ways]
    assert cards in [*ways, None]


def test_a_way_says_how_many_cards_and_choices_it_gives():
    first, *_ = examine(filled("{q},{right},{wrong[0]},{wrong[1]}")).doubt.ways
    assert first.label == f"4 cards: “{QUIZ[0][0]}” has the answer “Olive”, among 3 choices"


def test_an_answer_of_several_lines_is_left_out_until_the_host_says_that_it_is_one():
    text = filled("## {q}\n{right}\n") + "\n## What is fried?\n- Latkes\n- Doughnuts\n"
    assert (len(pairs(text)), named(text)) == (4, [13])
    assert answers(text, columns=("question", "answer"))[-1] == "- Latkes\n- Doughnuts"


@pytest.mark.parametrize(
    ("right", "other"),
    [("(wahr)", "(falsch)"), (" R", ""), (" +", ""), (" xx", ""), (" <-- this one", "")],
)
@pytest.mark.parametrize("between", ["\n", "\t"])
def test_a_sign_on_one_choice_of_each_question_marks_it(between, right, other):
    rows = (
        [q, *(c + (right if n == at else other) for n, c in enumerate(choices))]
        for q, choices, at in QUIZ
    )
    assert cards_of("\n".join(map(between.join, rows))) == WITH_CHOICES


def test_a_key_outranks_a_style():
    def style(book):
        for cell in ("F1", "C2", "F3", "F4"):
            book.active[cell].font = Font(bold=True)

    rows = ([q, *choices, choices[at], f"It is so, {q}"[:-1] * 3] for q, choices, at in QUIZ)
    assert cards_of(workbook(*rows, edit=style)) == WITH_CHOICES


def test_a_list_of_right_answers_may_stand_beside_one_of_wrong_ones():
    items = [{"question": q, "answers": [c[at]], "alternatives": wrong(c, at)} for q, c, at in QUIZ]
    assert cards_of(json.dumps(items)) == WITH_CHOICES


def test_a_lone_letter_beside_the_options_is_none_of_them():
    items = [{"q": q, "options": c, "correct": at, "d": "easy"} for q, c, at in QUIZ]
    assert cards_of(json.dumps(items)) == WITH_CHOICES


@pytest.mark.parametrize("form", ['{{"1": {0}, "1": {1}}}', "1: {0}\n1: {1}\n \n"])
def test_two_questions_with_one_number_are_both_read(form):
    items = (json.dumps({"question": q, "answer": a}) for q, a, _ in WITHOUT[:2])
    assert cards_of(form.format(*items)) == WITHOUT[:2]


def test_a_question_may_hold_other_objects():
    chart = {"bars": [{"title": "Why?", "height": 3}]}
    items = [{"question": q, "answer": a, "chart": chart} for q, a, _ in WITHOUT]
    assert cards_of(json.dumps(items)) == WITHOUT


@pytest.mark.parametrize(
    "text",
    [
        filled("{q}{right}"),
        filled("{n}. {q}") + "\n---\nAnswer key\nFood:\n" + filled("{n} → {right}"),
        filled("Question {n}: {q}") + "\nAnswer Key: " + filled("Q{n}: {right}"),
        filled("{n}. {q}\nAnswer: {right}\n") + "\nAnswers\n" + filled("{n}. {right}"),
        "---\ntitle: Quiz\ntags: [a]\n---\nWelcome.\n\n" + filled("{n}. {q}\nAnswer: {right}\n"),
    ],
)
def test_more_ways_to_write_an_answer(text):
    assert cards_of(text) == WITHOUT


def test_a_key_with_a_gap_stays_with_its_round():
    rounds = "".join(
        f"Round {r}\n" + "".join(f"{n}. Q{r}{n}?\n" for n in range(1, 6)) for r in (1, 2)
    )
    keys = "Answers\n1. Ann\n2. Bob\n4. Dan\n5. Eve\n" + "".join(
        f"{n}. x{n}\n" for n in range(1, 6)
    )
    assert answers(rounds + keys) == ["Ann", "Bob", "Dan", "Eve", "x1", "x2", "x3", "x4", "x5"]


def test_tips_below_the_quiz_make_no_cards():
    text = filled("{n}. {q}\nAnswer: {right}\n") + "\n## Tips\n1. Rest: sleep well\n2. Eat: often"
    assert cards_of(text) == WITHOUT


def test_a_picture_below_an_unlabelled_answer_is_not_shown_with_the_question():
    text = filled("{n}. {q}\n{right}\n![](a.jpg)\n")
    found = examine(zipped(**{"quiz.md": text, "a.jpg": photo()}))
    assert [card.picture for card in found.cards] == [None] * 4


def test_if_most_cards_lack_their_pictures_the_host_can_do_without():
    rows = "".join(f"Q{n}?,A{n},http://x/{n}.png\n" for n in range(9))
    assert len(settled(f"Question,Answer,Image\n{rows}Oil?,Olive,")[0]) == 10


def test_a_long_sheet_is_not_left_out_beside_a_clear_one():
    def add(book):
        sheet = book.create_sheet("Words")
        for n in range(60):
            sheet.append([f"word {n}", f"mot {n}", f"remark {n}"])

    assert examine(workbook(["Question", "Answer"], ["Oil?", "Olive"], edit=add)).doubt


def test_an_answer_that_is_a_row_of_further_cells_is_asked_about():
    assert examine(filled("/Food/{right}/{right}s//{q}")).doubt


def test_a_choice_may_start_with_a_minus():
    (card,) = reading("#Q Profit?\n^ $10\nA $10\nB - $20\nC 0\n").cards
    assert card.choices == ("$10", "- $20", "0")


def test_a_column_that_never_changes_is_no_answer():
    text = filled("{right}|{q}|checked").replace("checked", "Remarks", 1)
    assert cards_of(text) == WITHOUT


def test_an_anki_export_that_a_spreadsheet_saved_with_commas():
    cards = reading("#separator:tab\n#notetype column:1\n" + filled("Basic,{q},{right}")).cards
    assert [(card.answer, card.round) for card in cards] == [(a, None) for _, a, _ in WITHOUT]


def test_an_answer_in_full_width_letters_finds_its_choice():
    assert answers("Question,A,B,Answer\nOil?,Corn,Olive,Ｏｌｉｖｅ") == ["Olive"]


def test_a_row_that_a_stray_comma_has_shifted_stays_out_after_the_hosts_answer():
    text = filled("{q},{right},{wrong[0]},{wrong[1]}") + "\nOil,or wax?,Oil,Wax,Gas"
    assert settled(text)[0] == WITH_CHOICES


@pytest.mark.parametrize("form", ["Q{n}. {q}\nA{n}. {a}\n", "{q}\n{a}\n", "* {q}\n  * {a}"])
def test_true_or_false_is_part_of_its_question(form):
    quiz = [*((q, a) for q, a, _ in WITHOUT), ("True or false: bats are blind.", "False")]
    text = "\n".join(form.format(n=n, q=q, a=a) for n, (q, a) in enumerate(quiz, 1))
    assert pairs(text) == quiz


def test_a_list_below_an_answers_label_is_the_whole_answer():
    assert (
        answers("1. Colours?\nAnswer:\n- Red\n- Blue\n\n2. Oil?\nAnswer: Olive")[0] == "Red\nBlue"
    )


def test_an_order_of_the_choices_makes_no_card():
    text = "Question,A,B,C,Answer\nSort them.,Iron,Stone,Bronze,B C A\nOil?,Corn,Olive,Fig,B"
    assert (answers(text), named(text)) == (["Olive"], [2])


@pytest.mark.parametrize(
    "form",
    [
        "{n}. {q} ({right})\na) {0}\nb) {1}\nc) {2}",
        "{n}. {q}\n- {0}\n- {1}\n- {2}\nResposta: Letra {letter}.",
        "{n}. {q}\na) {0}\nb) {1}\nc) {2}\nCorrect Answer: {letter}",
        "{n}. {q}\na) {0}\nb) {1}\nc) {2} Correct Answer: {letter}",
    ],
)
def test_more_ways_to_name_a_choice(form):
    assert (cards_of(filled(form)), named(filled(form))) == (WITH_CHOICES, [])


def test_a_question_may_start_on_the_line_of_the_last_choice():
    text = filled("Question {n}: {q}\na) {star[0]}{0}\nb) {star[1]}{1}\nc) {star[2]}{2}", " ")
    assert cards_of(text) == WITH_CHOICES


def test_questions_that_come_again_with_their_answers_are_read_once():
    asked = filled("{n}. {q}\na) {0}\nb) {1}\nc) {2}\n")
    assert cards_of(asked + filled("{n}. {q}\nAnswer: {letter}) {right}\n")) == WITH_CHOICES


def test_a_summary_may_be_the_front_of_a_card():
    text = filled("<details>\n<summary>{right}</summary>\n{wrong[0]}\n</details>\n")
    assert pairs(text) == [(choices[at], wrong(choices, at)[0]) for _, choices, at in QUIZ]


def test_what_stands_in_a_fence_may_be_the_answer():
    assert settled(filled("{n}. {q}\n```\n{right}\n```\n"))[0] == WITHOUT


def test_a_topic_before_the_key_is_no_choice():
    assert settled(filled("{q}|{wrong[0]} dish|{place}|{0}|{1}|{2}"))[0] == WITH_CHOICES


def test_a_question_without_a_label_starts_with_its_paragraph():
    text = filled("Think of winter.\n{q}\nA. {0}\nB. {1}\nC. {2}\nAnswer: {letter}\n")
    assert cards_of(text) == [(f"Think of winter. {q}", *rest) for q, *rest in WITH_CHOICES]


def test_a_flag_after_each_choice_outranks_a_number_at_the_end():
    text = filled("{q};{0};{flag[0]};{1};{flag[1]};{2};{flag[2]};Wax;incorrect;{n}")
    assert answers(text) == [answer for _, answer, _ in WITHOUT]
    assert {len(card.choices) for card in reading(text).cards} <= {3, 4}


def test_options_that_are_all_wrong_though_one_number_could_point_at_them():
    text = "Question,Answer,Option 1,Option 2\n" + filled("{q},{right},{wrong[0]},{wrong[1]}")
    assert answers(text + "\nShamashim?,1,2,3")[-2:] == ["Chocolate", "1"]


def test_a_choice_may_have_any_key_beside_its_flag():
    items = [
        {"q": q, "choices": [{"txt": t} | ({"correct": True} if t == a else {}) for t in choices]}
        for q, a, choices in WITH_CHOICES
    ]
    assert cards_of(json.dumps(items)) == WITH_CHOICES


def test_a_question_mark_on_a_line_of_its_own_parts_front_and_back():
    assert pairs("Latke\n?\nA pancake\n\nGelt\n?\nCoins\n") == [
        ("Latke", "A pancake"),
        ("Gelt", "Coins"),
    ]


def test_a_program_stays_below_a_question_that_has_no_label_or_mark():
    text = filled("Name {n}\n\n- **_{right}_**\n- {wrong[0]}\n- {wrong[1]}\n")
    text += "\nWhat this prints\n\n```\nprint(1)\n```\n\n- 2\n- **_my_one_**\n- 3\n"
    assert pairs(text)[-1] == ("What this prints\n\nprint(1)", "my_one")


def test_a_sentence_between_two_cards_may_belong_to_either_so_the_host_is_asked():
    text = filled("{q}\nA. {0}\nB. {1}\nC. {2}\nAnswer: {letter}\nThink of a long winter.")
    assert settled(text)[0] == WITH_CHOICES


def signed(mark):
    """The quiz twice over, so that a sign has room to move."""
    return "\n".join(
        f"{text}\n" + "".join(f"{c}{mark * (n == at)}\n" for n, c in enumerate(choices))
        for text, choices, at in QUIZ * 2
    )


@pytest.mark.parametrize("mark", [" €", "$$", " ~", "--", "."])
def test_any_sign_that_moves_from_choice_to_choice_marks_the_right_one(mark):
    assert cards_of(signed(mark)) == WITH_CHOICES * 2


@pytest.mark.parametrize(
    "pattern", ["{q},{right},{wrong[0]},${n}", "{q}\n{wrong[0]},\n{right}\n", "{q}\t{0}\t{1}\t{n}%"]
)
def test_a_sign_that_stays_in_its_place_marks_nothing(pattern):
    assert examine(filled(pattern)).doubt


def test_a_remark_below_marked_choices_is_named_and_loses_no_card():
    content = filled("{n}. {q}\n{0}{star[0]}\n{1}{star[1]}\n{2}{star[2]}")
    content = content.replace("Fig\n", "Fig\nIts oil burns cleanly, and gives a steady light\n")
    assert cards_of(content) == WITH_CHOICES
    assert ["Its oil" in note.cause for note in examine(content).notes] == [True]


@pytest.mark.parametrize(
    ("content", "cards"),
    [
        (filled("{n}. {q}\nA. {0}\nB. {1}\nC. {2}\nAnswer: {letter} {right}"), WITH_CHOICES),
        (filled("{q}\n<h3>a. {0}</h3>\n<h3>b. {1}</h3>\n<p>c. {2}</p>\nA: {right}"), WITH_CHOICES),
        ("Questions\n\n" + filled("{q}\n{0}{star[0]}\n{1}{star[1]}\n{2}{star[2]}"), WITH_CHOICES),
        (filled("{n}. {q}\n    1. {right}"), WITHOUT),
    ],
    ids=["letter and text", "elements", "title", "indented"],
)
def test_layouts_that_need_no_question(content, cards):
    assert cards_of(content) == cards


def test_a_choice_that_speaks_of_answers_is_no_key():
    content = filled("{q}\n- {0}{star[0]}\n- {1}{star[1]}\n- {2}{star[2]}\n- All answers are right")
    assert answers(content) == [card[1] for card in WITHOUT]


def test_a_long_run_without_question_marks_keeps_its_cards():
    content = filled("{q}\n{letter}\n{0}\n{1}\n{2}")
    content = "\n".join([content, content, content.replace("?", ""), content])
    assert answers(content) == [card[1] for card in WITHOUT] * 4


def test_cells_after_the_answer_of_a_few_rows_do_not_move_the_key():
    rows = [[text, *choices, choices[at]] for text, choices, at in QUIZ * 5]
    rows[0] += ["spare", 0]
    assert cards_of(workbook(*rows)) == WITH_CHOICES * 5


def test_capitals_between_lines_that_hold_their_answers_name_rounds():
    content = "\n\n".join(["FOOD", filled("{q} ({right})"), "MORE FOOD", filled("{q} ({right})")])
    assert [card.round for card in reading(content).cards] == ["FOOD"] * 4 + ["MORE FOOD"] * 4


def test_columns_before_the_question_are_not_offered_as_its_choices():
    content = filled("{n},Topic {letter}{n},{q},{right},{wrong[0]},{wrong[1]}")
    assert settled(content)[0] == WITH_CHOICES


def test_a_picture_of_the_choices_stays_with_the_question_that_it_touches():
    content = "1. Which map is right?\nAnswer: A\n![](maps.png)\n\n2. Who lit it?\nAnswer: Judah\n"
    found = examine(zipped(**{"quiz.md": content, "maps.png": photo()}))
    assert [bool(card.picture) for card in found.cards] == [True, False]


def test_rows_that_start_with_a_label_are_still_rows():
    assert cards_of(filled("Question {n}:,{q},{0},{1},{2},{letter}")) == WITH_CHOICES


def test_comments_and_a_few_quoted_cells_in_a_typed_list():
    def listed(times):
        rows = [filled("{q}, {right}, {wrong[0]}, {wrong[1]}")] * times
        return "\n".join(
            [
                "# We put the right one first, as always, here",
                *rows,
                '"Oil, wax, or fat?", Oil, Wax, Fat',
            ]
        )

    last = ("Oil, wax, or fat?", "Oil", ["Fat", "Oil", "Wax"])
    assert settled(listed(3))[0] == [*WITH_CHOICES * 3, last]
    assert examine(listed(1)).doubt  # too short to show its columns, and no list of open answers


def test_a_long_heading_names_a_round_where_the_numbers_start_again():
    content = "\nAda: all that is fried in the winter\n".join([filled("{n}. {q} {right}")] * 2)
    assert answers(content) == [card[1] for card in WITHOUT] * 2
    assert reading(content).cards[-1].round == "Ada: all that is fried in the winter"


def test_a_file_whose_answers_a_separator_brings_out_is_not_said_to_have_none():
    doubt = examine(filled("{n}) {q}||{0},{1},{2}||{right}")).doubt
    assert not doubt or "no answers" not in doubt.sentence
    assert cards_of(filled("{n}) {q}||{0},{1},{2}||{right}"), separator="||") == WITH_CHOICES


@pytest.mark.parametrize("right", ["{}", "**{}**"])
@pytest.mark.parametrize("count", [2, 3])
def test_a_choice_that_is_struck_out_is_wrong(right, count):
    lines, cards = [], []
    for text, choices, at in QUIZ:
        kept = [c for c in choices if c != choices[at]][: count - 1]
        kept.insert(at, choices[at])
        lines += [text, *(f"- {right.format(c) if c == choices[at] else f'~~{c}~~'}" for c in kept)]
        cards.append((text, choices[at], sorted(kept)))
    assert cards_of("\n".join(lines)) == cards


def test_a_sheet_can_strike_out_the_wrong_choices():
    def strike(book):
        for row, (_, _, right) in zip(book.active.rows, QUIZ, strict=True):
            for at, cell in enumerate(row[1:]):
                cell.font = Font(strike=at != right)

    assert (
        cards_of(workbook(*([q, *choices] for q, choices, _ in QUIZ), edit=strike)) == WITH_CHOICES
    )


@pytest.mark.parametrize(
    ("content", "cards"),
    [
        ("Question Name,Question Text,Answer\n" + filled("Item {n},{q},{right}"), WITHOUT),
        (filled("{q},\t{right}"), WITHOUT),
        (
            "question\toptions\tanswer\n"
            + filled('{q}\t{{"A": "{0}", "B": "{1}", "C": "{2}"}}\t{letter}'),
            WITH_CHOICES,
        ),
    ],
    ids=["names", "comma and tab", "object"],
)
def test_what_a_program_wrote_around_a_question_is_not_in_its_card(content, cards):
    assert cards_of(content) == cards


def test_where_answers_stand_beside_questions_a_question_may_take_two_lines():
    content = filled("{n}. {q} ({right})") + "\n5. It is true that\nGelt is made of wax (No)"
    assert cards_of(content)[-1][:2] == ("It is true that Gelt is made of wax", "No")


def test_where_answers_stand_in_brackets_a_dash_is_part_of_the_question():
    content = filled("{n}. {q} ({right})") + "\n5. True or not - gelt is wax (No)"
    assert cards_of(content)[-1][:2] == ("True or not - gelt is wax", "No")


def test_the_first_choice_may_stand_on_its_questions_line():
    assert cards_of(filled("{n}. {q} A. {0}\nB. {1}\nC. {2}\nAnswer: {letter}")) == WITH_CHOICES


def test_a_number_that_is_nearly_always_the_same_vouches_for_no_choice():
    assert examine(filled("{q},{0},{1},{2},0") + "\nWho lit it?,Ada,Ben,Judah,2").doubt


def test_an_arrow_before_one_lettered_choice_marks_it():
    content = filled("{q}\n{star[0]}A) {0}\n{star[1]}B) {1}\n{star[2]}C) {2}").replace("*", "-> ")
    assert cards_of(content) == WITH_CHOICES


def test_open_questions_may_stand_among_rows_with_a_key():
    content = filled("{q}|{0}|{1}|{2}|{letter}") + "\nWho lit it?||||Judah\nWhere?||||Modiin"
    assert cards_of(content) == [
        *WITH_CHOICES,
        ("Who lit it?", "Judah", []),
        ("Where?", "Modiin", []),
    ]


def test_every_entry_of_an_object_of_questions_is_a_card_or_is_named():
    entries = [[text, answer] for text, answer, _ in WITHOUT]
    entries += [["Name the hero.", "Judah"], {"to do": 1}]
    found = examine(json.dumps(dict(enumerate(entries))))
    assert [card.answer for card in found.cards] == [*(card[1] for card in WITHOUT), "Judah"]
    assert ["to do" in note.cause for note in found.notes] == [True]


def test_an_answer_below_its_question_may_itself_ask():
    content = filled("{q}\n{right}", "\n\n") + "\n\nWho lit it?\nWho else but Judah?"
    assert answers(content)[:4] == [card[1] for card in WITHOUT]


def test_a_farewell_is_not_the_answer_to_a_last_question_that_has_none():
    content = filled("{q}\n{right}", "\n\n") + "\n\nWho lit it?\n\nThanks for playing!"
    assert cards_of(content) == WITHOUT


def test_choices_and_their_flags_may_each_share_one_title():
    rows = ["Pregunta,Respuestas,,,Cual es,,"]
    for text, choices, at in QUIZ:
        flags = ["VERDADERO" if n == at else "FALSO" for n in range(3)]
        rows.append(",".join([text, *choices, *flags]))
    assert cards_of("\n".join(rows)) == WITH_CHOICES


def test_an_answer_that_runs_on_into_untitled_columns_is_asked_about():
    assert WITH_CHOICES in settled(
        "Question,Answer,,\n" + filled("{q},{right},{wrong[0]},{wrong[1]}")
    )


def test_a_letter_in_a_column_of_its_own_is_no_choice():
    assert cards_of(filled("{q},{letter},A,{0},B,{1},C,{2}")) == WITH_CHOICES


def test_a_clue_before_a_reply_that_asks_is_the_question():
    text = filled(
        "{n}00|It is the {n}th of the things that a good host has to buy|What is {right}?"
    )
    assert answers(text) == [f"What is {answer}?" for _, answer, _ in WITHOUT]


def test_a_key_may_lack_its_choices_spaces():
    text = filled("{q},My {0},My {1},My {2},MY{right}")
    assert answers(text) == [f"My {answer}" for _, answer, _ in WITHOUT]


@pytest.mark.parametrize("start", ["{n}00 ", "${n}00 - Q{n}: "])
def test_a_sum_before_each_question_is_its_points(start):
    cards = reading(filled(start + "{q} A: {right}")).cards
    assert [(card.text, card.points) for card in cards] == [
        (text, 100 * n) for n, (text, *_) in enumerate(QUIZ, 1)
    ]


def test_a_number_that_a_question_needs_is_no_points():
    assert pairs(filled("{n}00 plus 1?\t{n}01"))[0] == ("100 plus 1?", "101")


def test_answers_that_are_pieces_of_a_program_are_asked_about():
    assert examine(filled('Question: {q}\nAnswer: {{"{right}": 52, "other": 48}}}},')).doubt


def test_a_key_may_be_a_sentence():
    assert (
        cards_of(filled("{q}\nA. {0}\nB. {1}\nC. {2}\nAnswer: {letter} is correct."))
        == WITH_CHOICES
    )


def test_choices_that_each_have_a_remark_are_asked_about():
    remarks = ["Hm {n}", "That is what my aunt thought too, back in year {n}", "So it is {n}"]
    row = "{q};" + "".join(f"{{{at}}};{remark};" for at, remark in enumerate(remarks)) + "{index}"
    assert settled(filled(row))[0] == WITH_CHOICES


def test_one_column_for_a_wrong_answer_may_hold_several():
    rows = filled('{q},{right},"{wrong[0]}, {wrong[1]}"')
    assert cards_of(f"Question,Correct answer,Incorrect answer\n{rows}") == WITH_CHOICES
    rows = filled('{q},"{right}, ripe","{wrong[0]}, ripe"')
    assert {len(card[2]) for card in cards_of(f"Question,Answer,Wrong\n{rows}")} == {2}
