"""A card may be shown in two languages at once, and then neither may give the other's answer away.

A program can find the answer's own words in the other question, in either alphabet. A clue that
only means the answer takes a reader: see docs/cards.md.
"""

import hashlib
import re
import unicodedata
from itertools import permutations

import pytest

from partytable import plugins
from partytable.decks import builtin
from partytable.decks.card import Card
from partytable.decks.card_files import TRUE_OR_FALSE

PACK = builtin.load()
RELEASED_CARDS = 515
CARDS = {
    code: {c.id: c for pack in plugins.shipped_packs() for c in pack.in_language(code).cards}
    for code in builtin.languages()
}

HEBREW_SOUNDS = str.maketrans("בגדזחטכךלמםנןספףצץקרשת", "bgdzktkklmmnnsppzzkrst", "אהויע׳")
LATIN_SOUNDS = str.maketrans("cfjqv", "kpkkb", "aehiouwy")


def words(text):
    return set(re.findall(r"\w{2,}", unicodedata.normalize("NFC", text).casefold()))


def consonants(word):
    """What a Hebrew word has in common with its spelling in Latin letters."""
    word = unicodedata.normalize("NFKD", word).replace("tz", "z")
    word = "".join(filter(str.isalpha, word)).translate(HEBREW_SOUNDS).translate(LATIN_SOUNDS)
    return re.sub(r"(.)\1", r"\1", word)


def sounds(text):
    return {sound for sound in map(consonants, words(text)) if len(sound) > 1}


def quoted(text):
    """A question's quotations and names, which is where a word of another language stands."""
    text = re.sub(r"Hanukkah|Janucá|Jews", "", text)  # in so many cards that some sound alike
    return " ".join(re.findall(r"(?<=[“«״])[^”»״]+|(?<=\w )[A-Z]\w+", text))


def given_away(question, card):
    """What ``question`` has of the answer to ``card``, and of none of its other choices."""
    if card.choices == TRUE_OR_FALSE:
        return set()
    rest = " ".join([card.text, *(choice for choice in card.choices if choice != card.answer)])
    if "he" in (question.language, card.language):
        return sounds(quoted(question.text)) & sounds(card.answer) - sounds(rest)
    return {w for w in words(question.text) & words(card.answer) - words(rest) if len(w) > 3}


@pytest.mark.parametrize(("shown", "beside"), [*permutations(CARDS, 2)])
def test_no_question_holds_the_answer_of_its_translation(shown, beside):
    pairs = [(CARDS[shown].get(key), card) for key, card in CARDS[beside].items() if card.answer]
    leaks = [(one.text, card.answer) for one, card in pairs if one and given_away(one, card)]
    assert leaks == []


@pytest.mark.parametrize(
    ("english", "answer", "language"),
    [
        ("Israelis hold a “hanukkat bayit”. What is that?", "חנוכת בית", "he"),
        ("In the song “Kad Katan”, what is a “kad”?", "כד קטן", "he"),
        ("Whom does Chag HaBanot honor?", "הבנות והנשים", "he"),
        ("What goes into dulce de leche?", "Leche", "es"),
    ],
)
def test_the_check_finds_such_a_card(english, answer, language):
    assert given_away(Card(None, english, "?"), Card(None, "?", answer, language=language))


def test_rewording_a_card_has_kept_its_id():
    ids = " ".join(card.id for card in PACK.cards[:RELEASED_CARDS])
    assert hashlib.sha256(ids.encode()).hexdigest()[:16] == "b72a238825cdddb3"
