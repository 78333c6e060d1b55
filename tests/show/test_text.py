import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partytable.show.canvas import Canvas
from partytable.show.motion import Clock
from partytable.show.text import fonts, lines
from partytable.show.text.characters import clean, reads_right_to_left
from partytable.show.text.fitting import MORE, fit
from partytable.show.theme import SMALL, Style
from partytable.text import Joined, Listed, Text, languages
from partytable.text.letters import clusters
from partytable.text.values import ENGLISH


def visual(text, quoted=True):
    """The runs from left to right, each in the order in which it is read."""
    runs = lines.runs(text, True, reads_right_to_left(text, quoted))
    return [run.text.strip() for run in runs if run.text.strip()]


def picture(text):
    return lines.render(text, 40, True, reads_right_to_left(text, True), "#ffffff")


def test_hebrew_runs_from_the_right_and_keeps_its_digits_and_english_in_order():
    assert visual("עד 120 שנה Happy Hanukkah") == ["Happy Hanukkah", "שנה", "120", "עד"]


def test_a_hebrew_name_does_not_turn_an_english_sentence_round():
    assert visual("שרה לוי takes 5 cards!", quoted=False) == ["לוי", "שרה", "takes 5 cards!"]


def test_brackets_round_english_stay_with_it_at_the_end_of_a_hebrew_line():
    assert visual("חג Hanukkah (lights)") == ["Hanukkah (lights)", "חג"]


def test_the_first_hebrew_letter_is_drawn_on_the_right():
    # Lamed alone rises above the other letters.
    image = picture("לסס")
    top = image.get_bounding_rect(128).top
    assert image.subsurface(0, top, image.width, 3).get_bounding_rect(128).left > image.width / 2


def test_arabic_letters_join():
    assert len(pygame.mask.from_surface(picture("محمد")).connected_components(8)) == 1


@pytest.mark.parametrize("name", ["Zoë", "Łukasz", "Nguyễn", "Даша", "Νίκος", "ليلى", "חֲנֻכָּה", "µs"])
def test_a_name_is_set_in_one_font_that_ships(name):
    (run,) = lines.runs(name, True, reads_right_to_left(name, True))
    assert run.text == name
    assert "partytable" in run.face


@pytest.mark.parametrize("emoji", ["🕎", "👩‍👩‍👧", "👍🏽", "🇮🇱", "❤️", "1️⃣"])
def test_an_emoji_is_one_picture_in_colour(emoji):
    assert list(clusters(emoji)) == [emoji]
    assert [run.face for run in lines.runs(emoji, True, False)] == [fonts.EMOJI]
    image = picture(emoji)
    assert image.width == pytest.approx(40, abs=4)
    assert pygame.transform.average_color(image, consider_alpha=True)[:3] != (255, 255, 255)


def test_a_character_that_no_font_has_shows_as_a_stand_in():
    assert [run.text for run in lines.runs("\U000e1234", True, False)] == ["\ufffd"]


@pytest.mark.parametrize(
    ("hostile", "cleaned"),
    [
        ("a\0b", "ab"),
        ("\u2066שלום\u2069", "שלום"),
        ("\u200b\u200d\ufe0f", ""),
        ("\u202eevil", "evil"),
        ("half\ud83d", "half"),
        ("a\tb\r\n\r\nc", "a b\nc"),
        ("x" + "\u0301" * 500, "x" + "\u0301" * 11),
    ],
    ids=ascii,
)
def test_what_cannot_be_seen_is_dropped(hostile, cleaned):
    assert clean(hostile) == cleaned


def test_text_shrinks_before_it_is_paged():
    text = "How many candles are lit in all?"
    assert fit(text, (900, 80), (60, 40, 30), True)[:2] == (60, ((text,),))
    assert fit(text, (520, 60), (60, 40, 30), True)[:2] == (30, ((text,),))
    paged = fit(text, (300, 40), (60, 40, 30), True)
    assert paged.pages == (("How many candles" + MORE,), ("are lit in all?",))


AWKWARD = "aW1 -()\n\0שלוםְ\u05f4سلام\u2066\u200d\u200b\ufe0f\u0301🕎👩🏽🇮\U0001faea漢\ud800"


@given(st.text(AWKWARD, max_size=80) | st.text(st.characters(max_codepoint=0x700), max_size=40))
def test_any_text_is_drawn_whole_and_within_its_width(text):
    fitted = fit(text, (160, 60), (30, 20), True, True)
    shown = [line for page in fitted.pages for line in page]
    assert "".join("".join(shown).replace(MORE, "").split()) == "".join(clean(text).split())
    for line in shown:
        assert lines.render(line, fitted.size, True, fitted.right_to_left, "#ffffff").width <= 160
        assert lines.render(line, fitted.size, True, fitted.right_to_left, "#000000", 2).width


def seen(text, wording):
    """The characters as they stand from left to right."""
    words = clean(wording(text))
    runs = lines.runs(words, True, reads_right_to_left(words, False))
    return "".join(run.text[:: -1 if run.level % 2 else 1] for run in runs)


def test_a_name_stays_in_one_piece_within_a_sentence_of_the_other_direction():
    hebrew = languages.wording("pseudo")
    assert seen(Text("{name} 3 b!", name="Bob Jr."), hebrew) == "!ב 3 Bob Jr."
    assert seen(Joined(", ", ["Ann", "R2 D2"]), hebrew) == "R2 D2 ,Ann"
    assert seen(Text("{names} 3", names=Listed(["אב", "גד", "Ann"])), ENGLISH) == "בא, דג and Ann 3"


def test_chinese_wraps_before_it_shrinks_and_starts_no_line_with_a_full_stop():
    text = "光明节一共要点燃多少支蜡烛。请回答"
    wide = lines.width(text[:13], 40, True)
    fitted = fit(text, (wide, 100), (40, 30), True)
    assert (fitted.size, fitted.pages) == (40, ((text[:12], text[12:]),))


@pytest.mark.parametrize(("asked", "set_in"), [(50, 50), (61.5, 62), (300, 300), (10, SMALL)])
def test_a_painter_may_ask_for_any_size(asked, set_in):
    canvas = Canvas((1920, 1080), Clock(settled=True))
    canvas.text("Go", canvas.safe, Style(asked))
    assert canvas.written[0].fitted.size == canvas.font_size(asked) == set_in
