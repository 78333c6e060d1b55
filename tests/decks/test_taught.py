"""The host says what the lines of a text's first card are, and the rest is read alike."""

import pytest

from partytable.decks.reading import Options, examine, roles_in
from tests.decks.files import refusal, workbook

LANDS = ("Peru", "Kenya", "Nepal", "Chad", "Fiji", "Laos", "Mali", "Oman", "Togo", "Cuba")
ASKED = [f"Home of dog {chr(97 + n) * 3}" for n in range(len(LANDS))]
OPEN = [(text, land, []) for text, land in zip(ASKED, LANDS, strict=True)]
WITH_CHOICES = [(text, land, sorted([land, "Malta", "Spain"])) for text, land, _ in OPEN]


def quiz(pattern, mark=""):
    """``{listed}`` are the choices, among which the right one moves about, with its mark."""
    cards = []
    for n, (text, land, _) in enumerate(OPEN):
        listed = ["Malta", "Spain"]
        listed.insert((n + 1) % 3, land + mark.format(n=chr(97 + n)))
        names = {"n": n + 1, "q": text, "a": land, "place": (n + 1) % 3 + 1}
        cards.append(pattern.format(listed="\n".join(listed), joined=":".join(listed), **names))
    return "\n".join(cards)


def taught(content, roles):
    return examine(content, Options(lines=roles_in(roles, of_lines=True)))


def cards(content, roles):
    return [(card.text, card.answer, sorted(card.choices)) for card in taught(content, roles).cards]


@pytest.mark.parametrize(
    ("text", "roles", "expected"),
    [
        (quiz("{q}\n{a}"), "question,answer", OPEN),
        (quiz("{q}\n{a}"), "question,answer,question", OPEN),
        (quiz("{q}\nA hint\n{a}\n#"), "question,-,answer,-", OPEN),
        (quiz("# {q}\n---\n# {a}\n---"), "question,answer", OPEN),
        (quiz("FR{n}:{q}\nLOES{n}:{a}"), "question,answer", OPEN),
        (quiz("{q} - {a}"), "question", OPEN),
        (quiz("{n}. {q}") + "\nAnswers\n" + quiz("{n}. {a}"), "question", OPEN),
        (quiz("{q}\n{a}\nMalta\nSpain"), "question,answer,wrong,wrong", WITH_CHOICES),
        (quiz("{q}\nMalta\nSpain\n{a}"), "question,choice,choice,answer", WITH_CHOICES),
        (quiz("{q}\n{listed}\n{place}"), "question,choice,choice,choice,answer", WITH_CHOICES),
        (quiz("{q}\n{listed}\n", " - pic{n}"), "question,wrong,answer,wrong", WITH_CHOICES),
        (quiz("{q}\n{listed}", " !"), "question,choice,answer,choice", WITH_CHOICES),
        (quiz("{n}. {q}\n{listed}", "\n  see {n}"), "question,wrong,answer,-,wrong", WITH_CHOICES),
        (quiz("{q}\nMalta, {a}, Spain\n{a}"), "question,choices,answer", WITH_CHOICES),
        (quiz("{q}\n{joined}\n{a}"), "question,choices,answer", WITH_CHOICES),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("q") else "",
)
def test_one_card_shows_how_to_read_them_all(text, roles, expected):
    assert cards(text, roles) == expected
    assert cards(f"Dogs\nBy Ada\n\n{text}", f"-,-,{roles}") == expected


def test_rounds_need_no_example():
    text = quiz("{q}\n{a}").replace(ASKED[5], f"Round 2: Asia\n{ASKED[5]}")
    assert [card.round for card in taught(text, "question,answer").cards] == [
        *[None] * 5,
        *["Round 2: Asia"] * 5,
    ]


def test_a_round_that_each_card_names_at_its_end_is_its_own():
    found = taught(quiz("{q}\n{a}\nTopic: {a} dogs"), "question,answer,round").cards
    assert [card.round for card in found] == [f"{land} dogs" for land in LANDS]


def test_an_answer_may_take_more_lines_than_its_example():
    text = quiz("## {q}\n- {a}\n").replace("- Fiji", "- Fiji\n- Tonga")
    assert cards(text, "question,answer")[4][1] == "Fiji\n- Tonga"


def test_a_program_belongs_to_the_question_above_it():
    text = quiz("{n}. {q}\nAnswer: {a}").replace("\nAnswer: Fiji", "\n```\nx\ny\n```\nAnswer: Fiji")
    assert cards(text, "question,answer")[4] == (f"{ASKED[4]}\nx\ny", "Fiji", [])


def test_a_card_without_its_mark_is_left_out_and_named():
    text = quiz("{n}. {q}\n{listed}\n", " *").replace("Mali *", "Mali")
    found = taught(text, "question,wrong,answer,wrong")
    assert [card.answer for card in found.cards] == [land for land in LANDS if land != "Mali"]
    assert [note.line for note in found.notes] == [31]


@pytest.mark.parametrize("more", ["", ",question,wrong,wrong,answer"])
def test_where_nothing_marks_the_right_choice_none_is_guessed(more):
    found = cards(quiz("{n}. {q}\n{listed}\n"), f"question,wrong,answer,wrong{more}")
    assert found == WITH_CHOICES[: 1 + bool(more)]


def test_a_slide_whose_question_has_no_answer_makes_no_card_and_no_round():
    text = quiz("# {q}\n# {a}") + "\n# Name the voice in Batman: Arkham"
    found = taught(text, "question,answer").cards
    assert [(card.answer, card.round) for card in found] == [(land, None) for land in LANDS]


def test_a_doubt_names_the_encoding_that_was_guessed():
    data = "Вопрос;Один;Два\nСколько дней?;Восемь;Семь\nЧто жарят?;Латкес;Хлеб".encode("cp1251")
    assert "--encoding (not UTF-8, so read as Windows-1251" in refusal(data)


def test_a_labelled_answer_that_names_no_choice_does_not_become_one():
    text = quiz("{q}\nMalta\nSpain\nAnswer: the one before {a}")
    assert cards(text, "question,choice,choice,answer") == []


def test_a_sheet_with_a_line_to_a_row_is_taught_too():
    data = workbook(*([line] for line in quiz("{q}\nMalta\n{a}").split("\n")))
    assert cards(data, "question,-,answer") == OPEN


def test_a_table_has_no_lines_to_name():
    data = workbook(["Question", "Answer"], ["Oil?", "Olive"])
    assert "is a table" in refusal(data, lines=("question", "answer"))


def test_the_sample_shows_what_each_line_was_taken_for():
    text = "Dogs\n" + quiz("{n}. {q}?\n{listed}\nAnswer: {a}")
    sample = examine(text).sample
    assert (sample.option, sample.rows[0][:2]) == ("lines", ("Dogs", f"1. {ASKED[0]}?"))
    assert sample.roles[:7] == ("-", "question", *["choice"] * 3, "answer", "question")
    assert cards(text, ",".join(sample.roles)) == [(f"{q}?", *rest) for q, *rest in WITH_CHOICES]


def test_a_terminal_lists_the_lines_to_name():
    message = refusal(quiz("{q}?\n{listed}\n", " - pic{n}"))
    assert f"name each of “{ASKED[0]}?”, “Malta”, “Peru - pica”, “Spain”," in message
    assert "with --lines=" in message


@pytest.mark.parametrize("roles", ["answer,-", "question,right", ",".join(["question"] * 201)])
def test_roles_that_describe_no_card_are_refused(roles):
    with pytest.raises(ValueError, match=r"must be the question|is none of|at most 200"):
        roles_in(roles, of_lines=True)
