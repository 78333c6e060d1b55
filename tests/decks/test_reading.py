"""Limits, and that any bytes at all give cards or a clear refusal."""

import random
import re
import resource

import pytest
from hypothesis import given
from hypothesis import strategies as st

from partytable.decks.formats import limits, opening
from partytable.decks.reading import MAX_BYTES
from partytable.errors import BadInput
from tests.decks.files import reading, refusal, repacked, reply, workbook

SAMPLES = [
    b'Deck,Question,Answer,A,B,Choices\r\nSpin Class,"a, b?",2,x,y,\r\n,c?,z,,,"[""z"",""w""]"\r\n',
    "sep=;\nשאלה;תשובה\nכמה?;8\n".encode("cp1255"),
    "a\tb\nc\td, e\n\nf\tg".encode("utf-16"),
    b"a---b;c---d;e---f",
    b"Q: a\nA: b\n",
    b"#Q a?\nb\n^ c\nA c\nB d\n\n#Q e?\n^ f\n",
    reply(("a &quot;b&quot;?", "c", "d", "e"), ("f?", "True", "False")).encode(),
    b"::t:: a? {\n=b#c\n~%50%d\n}\n\ne {#1:2} f\n\ng {T}",
    b"z:\n- question: a?\n  options: {a: b, c: d}\n  answer: [a]\n- q: e\n  a:\n  - correct: f\n",
    b"## 1. a?\n```\nb\n```\n- [x] c\n- [ ] d\n\n2. e?\na) f b) g\n\n3. h\nAnswers\n2. a",
    b",a,b\n100,c,d\n200,e,f\nx,a,b\n100,g,h\n200,i,j",
    b"a?;b;c;1;;\nd?;e;f;g;3;\nh?;i;j;2;;",
    workbook(["Question", "Answer"], ["a?", 0.5], ["b?", True]),
]
SPLINTERS = [
    b'"',
    b"\n",
    b",",
    b"\t",
    b"\0",
    b"\xff",
    b"[",
    b"{",
    b"9" * 30,
    b"-",
    b"\\ud800",
    b"^",
]


def gives_playable_cards_or_a_refusal(data, **options):
    try:
        cards, messages = reading(data, **options)
    except BadInput as error:
        cards, messages = (), [str(error)]
    else:
        assert cards
    for message in messages:
        assert re.fullmatch(r"f:[1-9]\d*: .+", message)
    for card in cards:
        assert card.text.encode()
        assert (card.answer is None) == (card.deck == "pot-o-gelt")
        assert not card.choices or card.choices.count(card.answer) == 1


def damaged(data, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice([*SPLINTERS, b"", chance.randbytes(1), data[at // 2 : at][:40]])
        data = data[:at] + piece + data[at + chance.choice([0, 0, 1, 5]) :]
    return data


@pytest.mark.parametrize("seed", range(len(SAMPLES)))
def test_damaged_files(seed):
    chance = random.Random(seed)
    for _ in range(120):
        gives_playable_cards_or_a_refusal(damaged(SAMPLES[seed], chance))


def test_workbooks_damaged_inside():
    chance = random.Random(1)

    def other_values(_, xml):
        values = [b'""', b'"-1"', b'"s"', b'"d"', b'"1e999"', b'"ZZZZ9"', b'"14"']
        return re.sub(
            rb'(?<==)"[^"]{0,9}"',
            lambda old: chance.choice(values) if chance.random() < 0.04 else old[0],
            xml,
        )

    for _ in range(60):
        gives_playable_cards_or_a_refusal(repacked(SAMPLES[-1], other_values))


@given(
    st.binary() | st.text(',;\t\n"-#Q^ab1 '),
    st.none() | st.text(',\t\n"- a\\]', min_size=1, max_size=2),
    st.none() | st.text(";\n- ", min_size=1, max_size=2),
    st.integers(0, 2),
)
def test_anything_with_any_options(data, separator, card_separator, skip):
    gives_playable_cards_or_a_refusal(data)
    gives_playable_cards_or_a_refusal(
        data, separator=separator, card_separator=card_separator, skip=skip
    )


@pytest.mark.system
def test_fifty_thousand_cards_are_the_most():
    text = "Question,Answer\n" + "a,b\n" * 50_000
    assert len(reading(text).cards) == 50_000
    assert "50,000 cards" in refusal(text + "a,b\n")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a,b\n" * (MAX_BYTES // 4) + b"c", "20 MB"),
        (b" \r\n", "empty"),
        (b"Question,Answer\n", "no cards"),
        (b"%PDF-1.4", "a PDF"),
        (b"\xd0\xcf\x11\xe0", "XLS"),
        (b"<!DOCTYPE html>\n<a>b</a>", "web page"),
    ],
    ids=["big", "empty", "header", "pdf", "xls", "html"],
)
def test_other_files_are_refused_for_what_they_are(data, message):
    assert message in refusal(data)


@pytest.mark.parametrize(
    "runaway",
    [lambda *_: bytearray(limits.MEMORY * 2), lambda *_: re.fullmatch("(a+)+b", "a" * 40)],
    ids=["memory", "time"],
)
def test_a_reader_that_runs_away_is_stopped(runaway, monkeypatch):
    before = resource.getrlimit(resource.RLIMIT_DATA)
    monkeypatch.setattr(limits, "CPU_SECONDS", 0.05)
    monkeypatch.setattr(opening, "grids", runaway)
    assert "more than 512 MB or 100 seconds" in refusal("a,b")
    assert resource.getrlimit(resource.RLIMIT_DATA) == before
