import json
import re
import shlex
from pathlib import Path

import pytest

from partytable.cli import main

QUIZ = (
    "Question,Answer,A,B\nOil?,Olive,Corn,Olive\nLost?,,,\nNights?,8,,\nכמה?,=44,,\nNights?,8,,\n"
)


@pytest.fixture
def deck(capsys, tmp_path, monkeypatch):
    """Runs ``partytable deck ...`` in a folder that holds quiz.csv."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.csv").write_text(QUIZ, encoding="utf-8")

    def run(*words, status=0):
        assert main(["deck", *words]) == status
        return capsys.readouterr()

    return run


def test_show_prints_json_names_the_bad_row_and_stores_nothing(deck, home):
    out, err = deck("show", "quiz.csv", "--json")
    plain = {"deck": None, "round": None, "points": None, "picture": False, "sound": False}
    assert json.loads(out)[:2] == [
        plain | {"text": "Oil?", "answer": "Olive", "choices": ["Corn", "Olive"]},
        plain | {"text": "Nights?", "answer": "8", "choices": []},
    ]
    assert err == "quiz.csv:3: no answer to “Lost?”\n"
    assert not home.exists()


def test_show_marks_the_answer_for_people(deck):
    assert deck("show", "quiz.csv").out.startswith("1. Oil?\n    - Corn\n    * Olive\n2. Nights?")


def test_show_builtin_includes_prompts(deck):
    cards = json.loads(deck("show", "--builtin", "--json").out)
    assert {card["deck"] for card in cards if card["answer"] is None} == {"pot-o-gelt"}


def test_at_a_terminal_each_way_to_settle_a_doubt_has_a_line_of_its_own(deck, monkeypatch):
    Path("bare.csv").write_text("Oil?,Corn,Palm,Olive\nNights?,Six,Ten,Eight")
    assert len(deck("import", "bare.csv", status=2).err.splitlines()) == 1
    monkeypatch.setattr("os.isatty", lambda descriptor: descriptor == 2)
    cause, *ways = deck("import", "bare.csv", status=2).err.splitlines()
    assert cause.startswith("bare.csv:1: cannot tell") and "--" not in cause
    assert len(ways) > 1 and all(way.count("--columns") == 1 for way in ways)


def test_importing_twice_makes_no_duplicates(deck):
    assert deck("import", "quiz.csv").out == (
        "Imported 3 cards into quiz: 1 Latke Lore, 1 Spin Class, 1 Jam-Packed\n"
        "Left out 1 card that the file repeats\n"
    )
    listed = deck("list").out
    Path("again.csv").write_bytes(Path("quiz.csv").read_bytes())
    assert "that quiz already has" in deck("import", "again.csv").out
    assert deck("list").out == listed


def test_a_quiz_is_told_by_its_rounds_and_a_correction_as_a_correction(deck):
    sheet = "Round,Question,Answer\nPlaces,Capital?,{}\nPets,Our cat?,Biscuit\n"
    Path("ours.csv").write_text(sheet.format("Sydney"))
    assert deck("import", "ours.csv").out == "Imported 2 cards into ours: 2 rounds\n"
    Path("ours.csv").write_text(sheet.format("Canberra"))
    out = deck("import", "ours.csv").out
    assert "Corrected 1 card in ours" in out and "Imported" not in out
    assert deck("list").out.endswith("2 cards  2 rounds\n")


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
def test_a_pack_comes_back_from_its_export(deck, file):
    deck("import", "quiz.csv", "--name", "Bubbe’s", "--deck", "Tater Tots")
    before = deck("export", "bubbe’s").out
    deck("export", "Bubbe’s", "-o", file)
    deck("remove", "Bubbe’s")
    assert "Bubbe" not in deck("list").out
    assert "3 Tater Tots" in deck("import", file).out
    assert deck("export", "out").out == before


def test_several_right_answers_survive_the_store(deck, tmp_path):
    (tmp_path / "k.csv").write_text("Question;A;B;C;Correct\nFried?;Gelt;Latke;Sfenj;2,3")
    deck("import", "k.csv")
    deck("export", "k", "-o", "out.csv")
    assert json.loads(deck("show", "out.csv", "--json").out)[0]["also_right"] == ["Sfenj"]


def test_print_names_the_pdf_after_the_pack(deck, tmp_path):
    deck("import", "quiz.csv", "--name", "a/b")
    assert "3 cards" in deck("print", "a/b", "--paper", "Letter").out
    assert (tmp_path / "a_b.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("show gone.csv", "gone.csv:1: No such file"),
        ("show .", ".:1: Is a directory"),
        ("import quiz.csv --name builtin", "choose a --name"),
        ("remove quiz", "quiz:1: no pack has this name; there are: builtin"),
        ("remove builtin", "the cards that ship stay"),
        ("export -o gone/out.csv", "gone/out.csv:1: No such file"),
    ],
)
def test_bad_input_exits_2(deck, words, message):
    out, err = deck(*words.split(), status=2)
    assert message in err
    assert not out


@pytest.mark.parametrize(
    ("text", "way", "answers"),
    [
        ("Oil?,Olive,Corn,Palm\nNights?,Eight,Six,Ten", 0, ["Olive", "Eight"]),
        ("1;Oil?;Olive;Corn\n2;Nights?;Eight;Six", 0, ["Olive", "Eight"]),
        ("Oil?\nOlive\nCorn\nPalm\n\nNights?\nEight\nSix\nTen", 0, ["Olive", "Eight"]),
        ("Land,Stadt\nPeru,Lima\nChile,Santiago", 0, ["Lima", "Santiago"]),
        ("Peru,Lima\nChile,Santiago\nCuba,Havana", 1, ["Lima", "Santiago", "Havana"]),
        ("a---b:::c\nd---e:::f", 0, ["b:::c", "e:::f"]),
        ('[{"q": "Sides?", "options": [2, 3, 4], "answer": 2}]', 2, ["4"]),
        ("Q: Oil?\nA: Olive\nQ: Who?\nQ: Why?\nQ: When?", 0, ["Olive"]),
    ],
)
def test_following_a_messages_options_gives_the_cards_it_shows(deck, tmp_path, text, way, answers):
    (tmp_path / "unclear").write_text(text)
    out, err = deck("show", "unclear", status=2)
    options, shown = re.findall(r"say (--.*?) \((?:\d+ cards?: )?(“.*?”)[,)]", err)[way]
    cards = json.loads(deck("show", "unclear", "--json", *shlex.split(options)).out)
    assert (out, [card["answer"] for card in cards]) == ("", answers)
    assert f"“{answers[0]}”" in shown


def test_a_file_without_answers_is_told_so(deck, tmp_path):
    (tmp_path / "bare.txt").write_text("1. Which oil?\n2. How many nights?\n3. Who won?\n")
    assert deck("show", "bare.txt", status=2).err == (
        "bare.txt:1: no answers were found in this file; add them, or mark the right choices\n"
    )
