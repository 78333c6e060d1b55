"""Editing the deck files: right edits load, and wrong ones name their file, line and cause."""

import pytest

from partytable.decks import builtin
from partytable.decks.card import DECK_TITLES, POT_O_GELT, Card, Effect
from partytable.errors import BadInput

LORE = """\
format = 1

[[card]]
question = "Who?"
answer = "Judah"

[[card]]
question = "Which letter is ג?"
choices = ["Nun", "Gimmel"]
answer = "Gimmel"
fact = "It wins."
"""
POT = """\
format = 1

[[card]]
prompt = "Sizzle."
reward = "treat"
who = "left"
count = 2
"""


@pytest.fixture
def folder(tmp_path):
    for deck in DECK_TITLES:
        other = f'format = 1\n[[card]]\nquestion = "{deck}?"\nanswer = "Yes"\n'
        text = {"latke-lore": LORE, POT_O_GELT: POT}.get(deck, other)
        (tmp_path / f"{deck}.toml").write_text(text, encoding="utf-8")
    return tmp_path


def edit(folder, deck, old, new):
    path = folder / f"{deck}.toml"
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def refusal(folder):
    with pytest.raises(BadInput) as caught:
        builtin.load(folder)
    return str(caught.value).removeprefix(f"{folder}/")


def test_cards_load_as_written(folder):
    cards = builtin.load(folder).cards
    assert cards[0] == Card("latke-lore", "Who?", "Judah")
    assert cards[1] == Card(
        "latke-lore", "Which letter is ג?", "Gimmel", ("Nun", "Gimmel"), "It wins."
    )
    assert cards[-1] == Card(POT_O_GELT, "Sizzle.", None, effect=Effect("treat", "left", 2))


@pytest.mark.parametrize(
    ("typed", "answer", "choices"),
    [
        ("8", "8", ()),
        ('"bun\u0303uelos"', "buñuelos", ()),
        ("false", "False", ("True", "False")),
        ('"TRUE"', "True", ("True", "False")),
        ('"""Judah\n  Maccabee """', "Judah Maccabee", ()),
    ],
)
def test_answers_may_be_typed_as_people_type_them(folder, typed, answer, choices):
    edit(folder, "latke-lore", '"Judah"', typed)
    assert builtin.load(folder).cards[0] == Card("latke-lore", "Who?", answer, choices)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_other_editors_files_read_the_same(folder, encoding, newline):
    before = builtin.load(folder)
    (folder / "latke-lore.toml").write_text(LORE, encoding=encoding, newline=newline)
    assert builtin.load(folder) == before


@pytest.mark.parametrize(
    ("deck", "old", "new", "line", "cause"),
    [
        ("latke-lore", "format = 1", "\nformat = 2", 2, "format = 1"),
        ("latke-lore", "format = 1", "", 1, "format = 1"),
        ("latke-lore", '"Who?"', "“Who?”", 4, "straight quotes"),
        ("latke-lore", '"It wins."', '"""It wins.', 11, "not valid TOML"),
        ("latke-lore", '"Judah"\n\n[[card]]', '"Judah"\n\n', 8, "starts with [[card]]"),
        ("latke-lore", "[[card]]", "[[crad]]", 3, "'crad' is outside any card"),
        ("latke-lore", 'answer = "Judah"', "", 3, "has no answer"),
        ("latke-lore", '"Judah"', '" "', 5, "empty"),
        ("latke-lore", '"Judah"', "1.10", 5, "text in quotes"),
        ("latke-lore", "fact", "fcat", 11, "unknown key 'fcat'"),
        ("latke-lore", 'answer = "Gimmel"', 'answer = "Gimel"', 10, "one of the choices"),
        ("latke-lore", '"Nun", ', "", 9, "2 to 6"),
        ("latke-lore", '"Nun"', '"gimmel"', 9, "the same"),
        ("latke-lore", 'fact = "It wins."', 'pictures = ["sun"]', 11, "list 2 drawings"),
        ("latke-lore", 'fact = "It wins."', 'pictures = ["sun", "mon"]', 11, "called 'mon'"),
        ("latke-lore", 'fact = "It wins."', 'pictures = ["sun", "../art/sun"]', 11, "no drawing"),
        ("latke-lore", '"Judah"', '"Judah"\npictures = ["sun"]', 6, "only a card with choices"),
        (POT_O_GELT, "count = 2", 'performance = "no"', 7, "true or false"),
        ("spin-class", "spin-class?", "jam-packed?", None, "already at spin-class.toml:2"),
        (POT_O_GELT, '"treat"', '"cake"', 5, "one of treat, pick"),
        (POT_O_GELT, '"left"', '["left"]', 6, "one of spinner, left"),
        (POT_O_GELT, "count = 2", "count = 0", 7, "from 1 to 9"),
        (POT_O_GELT, "count = 2", "count = true", 7, "from 1 to 9"),
        (POT_O_GELT, '"treat"', '"swap"', 7, "takes a count"),
        (POT_O_GELT, "[[card]]", "[card]", 3, "a deck needs cards"),
    ],
)
def test_a_wrong_edit_is_named(folder, deck, old, new, line, cause):
    edit(folder, deck, old, new)
    place = f"{deck}.toml:{line}: " if line else "jam-packed.toml:2: "
    assert refusal(folder).startswith(place)
    assert cause in refusal(folder)


def test_a_file_in_an_old_encoding_is_read_and_the_encoding_named(folder, caplog):
    (folder / "latke-lore.toml").write_text(LORE, encoding="utf-8")
    cards = builtin.load(folder).cards
    (folder / "latke-lore.toml").write_text(LORE, encoding="cp1255")
    assert len(builtin.load(folder).cards) == len(cards)
    assert "latke-lore.toml:1: not UTF-8, so read as Windows-125" in caplog.text


def test_a_missing_deck_is_named(folder):
    (folder / "tater-tots.toml").unlink()
    assert refusal(folder).startswith("tater-tots.toml:1: cannot be read")


def test_pictures_and_performances_load(folder):
    edit(folder, "latke-lore", 'fact = "It wins."', 'pictures = ["sun", "picture-cat"]')
    edit(folder, POT_O_GELT, "count = 2", "performance = true")
    cards = builtin.load(folder).cards
    assert [card.pictures for card in cards[:2]] == [(), ("sun", "picture-cat")]
    assert cards[-1].performance


def test_later_sets_come_after_every_card_of_the_earlier_ones(folder):
    before = builtin.load(folder).cards
    for name in ("latke-lore-3", "spin-class-2"):
        text = f'format = 1\n[[card]]\nquestion = "{name}?"\nanswer = "Yes"\n'
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    assert builtin.load(folder).cards == (
        *before,
        Card("spin-class", "spin-class-2?", "Yes"),
        Card("latke-lore", "latke-lore-3?", "Yes"),
    )


def test_a_reworded_card_keeps_the_id_that_it_names(folder):
    before = builtin.load(folder).cards[0].id
    edit(folder, "latke-lore", '"Who?"', f'"Who led?"\nid = "{before}"')
    assert builtin.load(folder).cards[0].id == before
    edit(folder, "latke-lore", before, "seven")
    assert refusal(folder).startswith("latke-lore.toml:5: id must be")
