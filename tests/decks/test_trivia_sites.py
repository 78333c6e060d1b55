"""Open Trivia DB replies and OpenTriviaQA text."""

import base64
import html
from urllib.parse import quote, quote_plus

import pytest

from tests.decks.files import answers, named, pairs, reading, refusal, reply

QUESTIONS = [
    ('Is "1+1" 100% Noël\'s <b> &amp; R&notes?', "C++", "50%25", "חג", "Math"),
    ("Oil lasts.", "False", "True"),
]
ENCODINGS = {
    "html": html.escape,
    "url3986": lambda text: quote(text, safe=""),
    "legacy": quote_plus,
    "base64": lambda text: base64.b64encode(text.encode()).decode(),
}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_of_a_reply_gives_the_same_cards(encoding):
    several, true_or_false = reading(reply(*QUESTIONS, encode=ENCODINGS[encoding])).cards
    assert (several.text, several.answer) == QUESTIONS[0][:2]
    assert sorted(several.choices) == sorted(QUESTIONS[0][1:])
    assert (true_or_false.answer, true_or_false.choices) == ("False", ("True", "False"))


def test_replies_pasted_together_keep_their_own_encodings():
    text = "\n".join(reply(QUESTIONS[0], encode=encode) for encode in ENCODINGS.values())
    assert pairs(text) == [QUESTIONS[0][:2]] * 4


def test_plain_text_that_looks_encoded_stays():
    assert pairs(reply(("2+2=?", "MTIz", "4", "5"))) == [("2+2=?", "MTIz")]


def test_an_unusable_question_is_named_by_its_line():
    text = reply(("a?", "b", "c"), ("d?", "", "e"), ("f?", "g", "h"), indent=1)
    assert (answers(text), named(text)) == (["b", "g"], [13])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"response_code": 5, "results": []}', "asked too often"),
        ('{"results": [\n{"question": "a?",\n', "f:3: broken JSON"),
        ('{"results": [' + "[" * 100_000, "nested too deeply"),
        ('{"name": "package"}', "no questions"),
        ('{"results": [1, null]}', "no questions"),
        ("[]", "no questions"),
    ],
    ids=lambda value: value[:20],
)
def test_json_without_cards_says_why(text, message):
    assert message in refusal(text)


TEASERS = """
#Q Tall when young,\r
\r
A stub when old.\r
What am I?
^ A candle
A A tree
B A candle

#Q Nobody answered.
A Yes

#Q Nights?
^ 8
A 7
B 9

#Q Fried?
^ Yes
A Yes
B No

Lost its mark?
^ Yes
"""


def test_opentriviaqa_questions_run_over_lines_and_broken_ones_are_named():
    riddle, fried, unmarked = reading(TEASERS).cards
    assert riddle.text == "Tall when young,\n\nA stub when old.\nWhat am I?"
    assert (riddle.answer, riddle.choices) == ("A candle", ("A tree", "A candle"))
    assert fried.choices == ("Yes", "No")
    assert (unmarked.text, unmarked.answer) == ("Lost its mark?", "Yes")
    assert named(TEASERS) == [10, 13]


@pytest.mark.parametrize("around", ["```json\n{}\n```", "// saved on Sunday\n{}"])
def test_a_reply_may_have_other_text_around_it(around):
    assert answers(around.format(reply(QUESTIONS[1]))) == ["False"]
