import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from partytable.cli import main
from partytable.rules import record
from tests.rules.records import GAMES

GREMLINS = '{"format": 1, "game": "gremlins", "players": ["Red", "Blue"], "first": 0, "decks": [["g1", "sunrise"], ["g1", "gizmo"]]}'  # noqa: E501
GELT = '{"format": 1, "game": "gelt", "players": ["Red", "Blue"], "tater_tots": [1]}'
QUIZ = '{"format": 1, "game": "quiz", "players": ["Red", "Blue", "Green"], "points": [100, 200, 100, 300]}'  # noqa: E501
DREIDEL = '{"format": 1, "game": "dreidel", "players": ["Red", "Blue"]}'
FLIP = '{"do": "flip"}'
HEY = '{"do": "spin", "face": "hey"}'


@pytest.fixture
def referee(tmp_path, capsys):
    def run(*lines, encoding="utf-8", end="\n"):
        path = tmp_path / "game.jsonl"
        path.write_bytes(end.join(lines).encode(encoding))
        code = main(["referee", str(path)])
        out, err = capsys.readouterr()
        return json.loads(out) if code == 0 else (code, out, err.removeprefix(str(path)))

    return run


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\n\n")]
)
def test_gremlins_state(referee, encoding, end):
    slap = '{"do": "slap", "seat": 1, "at": 0, "note": "unknown keys are ignored"}'
    assert referee(GREMLINS, FLIP, FLIP, slap, '{"do": "pass"}', encoding=encoding, end=end) == {
        "over": False,
        "turn": 0,
        "open": [],
        "decks": [["sunrise"], ["gizmo", "g1"]],
        "piles": [[], ["g1"]],
        "removed": 0,
        "sunrises": 0,
        "winners": [],
    }


def test_quiz_state(referee):
    assert referee(
        QUIZ,
        '{"do": "buzz", "wrong": [2], "right": 0}',
        '{"do": "all", "right": [1, 2]}',
        '{"do": "skip"}',
        '{"do": "adjust", "seat": 0, "by": 50}',
        '{"do": "all", "right": [0], "stakes": [75, 200, 0]}',
    ) == {"over": True, "asked": 4, "scores": [525, 0, 200], "winners": [0]}


def test_dreidel_state(referee):
    state = {"over": False, "round": 1, "turn": 1, "pot": 3, "gelt": [9, 8], "winners": []}
    assert referee(DREIDEL, HEY) == state


def test_gelt_state(referee):
    blue = {"treats": 2, "perks": {}, "cards": {}, "present": None, "awards": [], "score": 2}
    assert referee(GELT, HEY, '{"do": "answer", "right": true, "perk": "latke"}') == {
        "over": False,
        "round": 1,
        "turn": 1,
        "reader": 0,
        "waiting": "spin",
        "deck": None,
        "winners": [],
        "players": [blue | {"perks": {"latke": 1}, "cards": {"latke-lore": 1}, "score": 4}, blue],
    }


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([""], "empty"),
        (["[]"], "one JSON object"),
        (["[" * 100_000], "nested too deeply"),
        ([GELT.replace('"format": 1', '"format": 2')], "format 1, not 2"),
        ([GELT.replace("gelt", "chess")], "gremlins, gelt"),
        ([GELT.replace("[1]", "[2]")], "seats here are 0 to 1"),
        ([GELT.replace('"tater_tots": [1]', '"sizes": {"latke-lore": 3}')], "all four decks"),
        ([GELT.replace('"tater_tots": [1]', '"bag": {"latkes": 3}')], '"latkes"'),
        ([GREMLINS.replace('"first": 0', '"first": -1')], '"first" is -1'),
        ([GREMLINS.replace("gizmo", "sunrise")], "exactly one sunrise"),
        ([GREMLINS.replace("gizmo", "g11")], '"g11"'),
        ([GREMLINS, "", '{"do": "flip"'], "not valid JSON"),
        ([GREMLINS, '{"do": "fl'], "at column 8: Unterminated string\n"),
        ([GREMLINS, '{"do": "\t"}'], "at column 9: Invalid control character\n"),
        ([GREMLINS, '{"do": "pass"}'], "no chance to pass"),
        ([GREMLINS, FLIP, FLIP, FLIP], "during a chance"),
        ([GREMLINS, '{"do": "slap", "seat": true}'], '"seat" is true'),
        ([GREMLINS, '{"do": "slap", "seat": 0, "at": 2}'], '"at" is 2'),
        ([GREMLINS, '{"do": "slap", "seat": ' + "9" * 5000 + "}"], "too long"),
        ([GREMLINS, '{"do": "flip", "seat": 2}'], '"seat" is 2'),
        ([GELT, '{"do": "spin", "face": "hey", "with": 2}'], '"with" is 2'),
        ([QUIZ.replace("[100,", "[1.5,")], '"points" must be a list in which each item is a whole'),
        ([QUIZ.replace('"points"', '"first": 3, "points"')], '"first" is 3'),
        ([QUIZ, '{"do": "buzz", "wrong": 1}'], '"wrong" must be a list'),
        ([QUIZ, '{"do": "buzz", "right": [1]}'], '"right" must be a whole number'),
        ([DREIDEL, '{"do": "spin", "face": "hey", "seat": 2}'], '"seat" is 2'),
        ([GELT, '{"do": "done"}'], "waits for spin"),
        ([GELT, '{"do": "spin", "face": "hey", "seat": 1}'], "the turn of seat 0"),
        ([GELT, '{"do": "spin", "face": "\\ud800"}'], '"face" must be one of gimmel, hey, nun'),
        ([GELT, '{"do": "spin"}'], '"face" is missing'),
        ([GELT, '{"face": "hey"}'], '"do" is missing'),
        ([GELT, '{"do": "join"}', '{"do": "leave", "seat": 3}'], "seats here are 0 to 2"),
        ([GELT.replace('["Red", "Blue"]', "2")], '"players" must be a list in which each item is'),
        ([GELT, HEY, '{"do": "answer", "right": "yes"}'], "true or false"),
        ([GELT, HEY, '{"do": "answer", "right": true}'], '"perk" is missing'),
    ],
)
def test_bad_input_names_its_line_and_cause(referee, lines, cause):
    code, out, err = referee(*lines)
    assert (code, out) == (2, "")
    assert err.startswith(f":{len(lines)}: ") and cause in err


def test_an_unknown_key_among_the_sizes_is_ignored(referee):
    decks = ("jam-packed", "latke-lore", "spin-class", "tater-tots", "pot-o-gelt")
    header = json.loads(GELT) | {"sizes": dict.fromkeys(decks, 1)}
    assert referee(json.dumps(header), HEY)["deck"] == "latke-lore"


def test_what_the_table_adds_is_ignored_like_any_unknown_key(referee):
    header = json.loads(GELT) | {"seed": "abc", "cards": [1], "real_cards": "yes"}
    spin = '{"do": "spin", "face": "hey", "bot": "Red", "entered": 7, "right": 1, "\\ud800": 0}'
    answer = '{"do": "answer", "right": false, "card": 17, "perk": null}'
    assert referee(json.dumps(header), spin, answer)["turn"] == 1
    assert referee(GREMLINS, '{"do": "slap", "seat": 0, "us": 1.5}')["turn"] == 0


def test_a_missing_file_is_bad_input(capsys):
    assert main(["referee", "nowhere.jsonl"]) == 2
    assert capsys.readouterr().err == "nowhere.jsonl:1: No such file or directory\n"


WORDS = [
    "flip",
    "slap",
    "pass",
    "leave",
    "spin",
    "buzz",
    "all",
    "join",
    "answer",
    "pick",
    "swap",
    "hey",
    "gimmel",
    "latke",
]
KEYS = [
    "do",
    "seat",
    "at",
    "face",
    "right",
    "perk",
    "with",
    "first",
    "bag",
    "sizes",
    "wrong",
    "stakes",
    "after",
    "decks",
    "players",
]
values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2)
    ),
    max_leaves=4,
)
objects = st.dictionaries(st.sampled_from(KEYS), values, max_size=3)


@settings(max_examples=200)
@given(st.sampled_from([GREMLINS, GELT, QUIZ, DREIDEL]), objects, st.lists(objects, max_size=3))
def test_any_record_gets_a_state_or_a_refusal(header, changes, actions):
    lines = [json.dumps(entry) for entry in (json.loads(header) | changes, *actions)]
    try:
        assert json.dumps(record.replay(lines, GAMES).report())
    except record.BadRecord as refusal:
        assert 1 <= refusal.line <= len(lines) and refusal.cause
