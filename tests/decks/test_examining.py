"""What a page gets: a file's first rows, a doubt without flags, and ways to settle it."""

import json

import pytest

from partytable.decks.reading import Options, examine
from partytable.text import Text
from tests.decks.files import workbook
from tests.decks.test_kinds import CASES, EXPECTED, QUIZ, WITH_CHOICES, filled

ROLES = ("question", "answer", "wrong", "wrong")
ROWS = [[text, answer, *(c for c in rest if c != answer)] for text, answer, rest in WITH_CHOICES]


@pytest.mark.parametrize(
    "content",
    [
        filled("{q};{right};{wrong[0]};{wrong[1]}"),
        filled("{q}\n{right}\n{wrong[0]}\n{wrong[1]}\n"),
        json.dumps([{"question": row[0], "answers": row[1:]} for row in ROWS]),
        workbook(["Kysymys", "Yksi", "Kaksi", "Kolme"], *ROWS),
    ],
    ids=["csv", "lines", "json", "xlsx"],
)
def test_the_host_says_what_each_column_is(content):
    found = examine(content)
    assert (found.cards, found.doubt.kind) == ((), "columns")
    assert found.sample.rows[0][:2] == (QUIZ[0][0], "Olive")
    parts = len(ROLES) * (len(ROWS) if found.sample.option == "lines" else 1)
    assert found.sample.roles == ("question", *found.sample.roles[1:parts])
    assert len(found.sample.roles) == parts
    cards = examine(content, Options(**{found.sample.option: ROLES})).cards
    assert [(card.text, card.answer, sorted(card.choices)) for card in cards] == WITH_CHOICES


def test_the_host_can_say_that_a_row_is_a_heading():
    text = "Sana\tSelitys\nOil\tFuel\nGelt\tCoins"
    options = Options(columns=("question", "answer"), skip=examine(text).sample.first_line)
    assert [card.text for card in examine(text, options).cards] == ["Oil", "Gelt"]


def test_each_way_to_count_is_shown_on_a_question():
    data = (CASES / "json-index-numbers.json").read_bytes()
    ways = examine(data).doubt.ways
    assert [way.label[-2] for way in ways] == ["2", "3", "4"]
    assert [card.answer for card in examine(data, ways[2].options).cards] == ["4", "1", "3"]


def test_each_encoding_is_shown_on_a_line():
    data = "Πόσες μέρες κρατά;\tΟκτώ\n".encode("cp1253")
    assert "read as Windows-125" in examine(data).notes[0].cause
    way = next(way for way in examine(data, Options("utf-8")).doubt.ways if "μέρες" in way.label)
    assert examine(data, way.options).cards[0].answer == "Οκτώ"


@pytest.mark.parametrize(
    "content",
    [
        *((CASES / name).read_bytes() for name in EXPECTED),
        *("", "eggs\nflour", "a---b:::c\nd---e:::f", "Question,Hint\nOil?,Green", b"%PDF-"),
        "Question,Answer,Odd\nOil?,Olive,x\nLost?,,\n",
        '{"results": [',
    ],
    ids=lambda content: "",
)
def test_every_sentence_is_a_text_without_flags(content):
    found = examine(content)
    assert bool(found.cards) != bool(found.doubt)
    for sentence in [found.doubt.sentence] if found.doubt else [n.cause for n in found.notes]:
        assert isinstance(sentence, Text)
        assert "--" not in sentence.message
