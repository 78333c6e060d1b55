"""Cards keep their order, rounds, points and time limits, wherever a file writes those."""

import json

import pytest

from tests.decks.files import reading, workbook
from tests.decks.test_kinds import CASES, document, run, word_table

CARDS = [
    ("Food", "Oil?", "Olive", 100),
    ("Food", "Jam?", "Fig", 200),
    ("Toys", "Top?", "Dreidel", 100),
]


def two_sheets(book):
    book.active.title = "Food"
    for row in (["Question", "Answer", "Points"], CARDS[2][1:]):
        (book["Toys"] if "Toys" in book else book.create_sheet("Toys")).append(row)


@pytest.mark.parametrize(
    "content",
    [
        "Category,Question,Answer,Value\nFood,Oil?,Olive,$100\nFood,Jam?,Fig,$200\nToys,Top?,Dreidel,$100",
        "Question,Answer,Points\nFood\nOil?,Olive,100\nJam?,Fig,200\nToys\nTop?,Dreidel,100",
        "# Quiz\n## Food\n1. Oil? (100 points)\nOlive\n2. Jam? (200 points)\nFig\n"
        "## Toys\n1. Top? [100 pts]\nDreidel",
        "\n".join("Category: {}\nQ: {}\nA: {}\nPoints: {}\n".format(*card) for card in CARDS),
        "\n".join("Q: {1}\nA: {2}\nCategory: {0}\nPoints: {3}\n".format(*card) for card in CARDS),
        "## Food\n|Question|Answer|Points|\n|-|-|-|\n|Oil?|Olive|100|\n|Jam?|Fig|200|\n"
        "## Toys\n|Question|Answer|Points|\n|-|-|-|\n|Top?|Dreidel|100|",
        json.dumps(
            {
                topic: [{"q": q, "a": a, "points": n} for own, q, a, n in CARDS if own == topic]
                for topic in ("Food", "Toys")
            }
        ),
        workbook(["Question", "Answer", "Points"], CARDS[0][1:], CARDS[1][1:], edit=two_sheets),
    ],
    ids=range(8),
)
def test_rounds_and_points(content):
    cards, messages = reading(content)
    assert ([(c.round, c.text, c.answer, c.points) for c in cards], messages) == (CARDS, ())


def test_a_boards_topics_and_sums_are_its_rounds_and_points():
    cards = reading((CASES / "board.csv").read_bytes()).cards
    assert [(card.round, card.points) for card in cards] == [("Food", 200), ("Toys", 400)]


def test_a_quizs_title_is_no_round():
    assert reading("# Our quiz\n1. Oil?\nOlive\n2. Jam?\nFig").cards[0].round is None


def test_a_time_limit_that_cannot_be_used_is_named():
    cards, (message,) = reading(
        "Question,Answer,Time\nOil?,Olive,20 s\nJam?,Fig,2 min\nTop?,Yes,soon"
    )
    assert [card.seconds for card in cards] == [20, 120, None]
    assert message.startswith("f:4: “soon”")


@pytest.mark.parametrize(
    "content",
    [
        "Round,Question,Answer\nFood,Oil?,Olive\n,Jam?,Fig\nToys,Top?,Dreidel\n,Ball?,Red",
        "Food,Answer\nOil?,Olive\nJam?,Fig\nToys,Answer\nTop?,Dreidel\nBall?,Red",
        document(
            "".join(
                f"<p>{run(topic, '<b/>')}</p>" + word_table(map(run, row) for row in rows)
                for topic, *rows in (
                    ("Food", ["Oil?", "Olive"], ["Jam?", "Fig"]),
                    ("Toys", ["Top?", "Dreidel"], ["Ball?", "Red"]),
                )
            )
        ),
    ],
    ids=["beside the first", "in each header", "above each table"],
)
def test_a_round_may_be_named_only_once(content):
    assert [card.round for card in reading(content).cards] == ["Food", "Food", "Toys", "Toys"]
