import pytest

from tests.decks.files import named, pairs, reading, refusal

TERMS = [
    ("Latke", "a fried pancake, made of potato"),
    ("What is gelt?", "coins: real or chocolate (foil-wrapped)"),
    ("Bar-Kokhba (132)", '"son of a star"'),
    ("סביבון", "a top; 1,000 were spun at once"),
    ("Nights", "8"),
]
WITHIN = [
    "\t",
    ",",
    "---",
    " - ",
    "|",
    "::",
    " = ",
    "=>",
    " -> ",
    "~",
    "***",
    "$$",
    "/*/",
    "__",
    " – ",
]


@pytest.mark.parametrize(
    "between", ["\n", "\r\n", "\n\n", ";", "###", ";\n", "\n=====\n"], ids=repr
)
@pytest.mark.parametrize("within", WITHIN, ids=repr)
def test_any_separators_that_the_user_chose(within, between):
    text = between.join(within.join(term) for term in TERMS)
    assert (pairs(text), named(text)) == (TERMS, [])
    assert pairs(text + between) == TERMS


@pytest.mark.parametrize("within", ["---", "\t", ",", " - ", ": ", ";"], ids=repr)
def test_punctuation_that_every_card_shares_stays_in_its_text(within):
    terms = [("Price?", "$5"), ("Fare?", "$2"), ("Toll?", "$1")]
    assert pairs("\n".join(within.join(term) for term in terms)) == terms


@pytest.mark.parametrize("within", ",;")
def test_a_blank_to_fill_in_separates_nothing(within):
    text = "Terms\nkettle|Put the _____ on\nladder|Climb the _____ now\noil|Fry in _____ now"
    card = reading(text.replace("|", within)).cards[0]
    assert (card.text, card.answer, card.round) == ("Put the _____ on", "kettle", None)


def test_a_single_card():
    assert pairs("Who led them?---Judah, the Hammer") == [("Who led them?", "Judah, the Hammer")]


def test_definitions_may_run_over_lines_where_an_empty_line_ends_a_card():
    text = "Latke\tfried\nand salted\n\nGelt\tcoins\n\n"
    assert pairs(text) == [("Latke", "fried\nand salted"), ("Gelt", "coins")]


@pytest.mark.parametrize(
    "text", ["Oil?\nOlive\n\nNights?\n8\n", "Q: Oil?\nA: Olive\nQ: Nights?\nA: 8"]
)
def test_answers_on_a_line_of_their_own(text):
    assert pairs(text) == [("Oil?", "Olive"), ("Nights?", "8")]


def test_lines_that_are_no_card_are_named():
    text = "My well-made set\na---b\nc---d\ne---\nf---g\nh---i---j\nk---l"
    assert pairs(text) == [("a", "b"), ("c", "d"), ("f", "g"), ("h", "i---j"), ("k", "l")]
    assert named(text) == [1, 4]


def test_cards_about_words_are_no_header():
    text = "Question\tA sentence that asks\nTerm\tA word in a field\nOil\tFuel"
    assert len(reading(text).cards) == 3


def test_a_header_may_use_the_same_separator():
    assert pairs("Term||Definition\nOil||Fuel") == [("Oil", "Fuel")]


def test_lines_that_a_spreadsheet_quoted_whole():
    assert pairs('a---b\n"c---d, ""e"""\nf---g') == [("a", "b"), ("c", 'd, "e"'), ("f", "g")]


def test_anki_says_its_separator():
    assert pairs("#separator:tab\n#html:false\nOil\tFuel\n") == [("Oil", "Fuel")]


def test_two_separators_that_fit_equally_need_a_word_from_the_host():
    text = "a---b:::c\nd---e:::f"
    assert "--separator" in refusal(text)
    assert pairs(text, separator=":::") == [("a---b", "c"), ("d---e", "f")]


def test_separators_may_be_words_if_named():
    text = "a IS b NEXT c IS d"
    assert "--separator" in refusal(text)
    assert pairs(text, separator=" IS ", card_separator="NEXT") == [("a", "b"), ("c", "d")]


@pytest.mark.parametrize(
    "text",
    [
        "Dear all, the party is on Sunday.\nBring a plate.\nSee you there!",
        "Hello, world",
        "eggs\nflour\noil",
        "one, two, three and four, five",
    ],
)
def test_prose_is_no_deck(text):
    assert refusal(text).startswith("f:1: ")


@pytest.mark.parametrize("within", [", ", "...", ":", "-", "/"])
def test_ordinary_punctuation_separates_if_every_line_has_it_once(within):
    assert pairs(f"oil{within}fuel\ngelt{within}coins") == [("oil", "fuel"), ("gelt", "coins")]


def test_quotation_marks_are_text_where_nothing_needed_quoting():
    assert pairs('oil\t"fuel"\n"Maoz Tzur"\ta song')[1] == ('"Maoz Tzur"', "a song")


def test_a_tab_outranks_a_comma_on_one_line():
    assert pairs("a\tb,c;d\te,f") == [("a", "b,c"), ("d", "e,f")]
