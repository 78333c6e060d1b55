"""All that the TV says can be translated."""

from dataclasses import replace

import pytest

from partytable.show.box import Box
from partytable.show.canvas import Canvas
from partytable.show.motion import Clock
from partytable.show.stage import Stage
from partytable.show.theme import Style
from partytable.table.views.evening import Page
from partytable.text import Text, languages
from tests.show.samples import NOW, SAMPLES, ordinary
from tools.gallery.missed import missed, plain_strings


def test_the_check_finds_plain_and_glued_english_and_spares_a_name():
    for title, found in {
        "Plain": ["Plain"],
        Text("Glued") + "s": ["Glueds"],
        Text("Whole, with {what}", what="a fragment"): ["Whole, with a fragment"],
        Text("{name} wins", name="Ann"): [],
    }.items():
        assert list(missed(ordinary(Page(title)), NOW, {"Ann"})) == found


def test_no_painter_adds_english_of_its_own():
    stage = Stage(settled=True)
    found = {
        text for view in SAMPLES.values() for text in missed(view, NOW, plain_strings(view), stage)
    }
    assert found == set()


def test_a_change_of_language_reaches_the_parts_that_stand_still():
    stage, view = Stage(settled=True), SAMPLES["lobby"]
    for language, expected in (("en", True), ("pseudo", False), ("en", True)):
        stage.lay_out((640, 360), replace(view, language=language), NOW)
        assert ("Party Table" in [text.text for text in stage.canvas.written]) == expected


def places(language, paint):
    canvas = Canvas((1920, 1080), Clock())
    canvas.set_language(languages.wording(language), ())
    paint(canvas)
    return [mark.area[0] for mark in canvas.marks]


def test_a_right_to_left_layout_is_mirrored_unless_the_painter_opts_out():
    box = Box(100, 0, 300, 50)

    def plain(c):
        for cell in box.columns(3):
            c.slab(cell, "#000000")

    def in_order(c):
        for cell in c.in_order(box.columns(3)):
            c.slab(cell, "#000000")

    def unmirrored(c):
        with c.unmirrored(box):
            plain(c)
        c.slab(box, "#000000")

    assert places("en", plain) == places("en", in_order) == [100, 200, 300]
    assert places("pseudo", plain) == [1720, 1620, 1520]
    assert places("pseudo", in_order) == [1520, 1620, 1720]
    assert places("pseudo", unmirrored) == [1520, 1620, 1720, 1520]


@pytest.mark.parametrize(
    ("view", "labels"),
    [
        (ordinary(Page("Welcome back!", seats=(0, 1, 2))), ["Red", "Blue", "Green"]),
        (SAMPLES["results-treats"], ["Red", "Blue", "Green"]),
        (SAMPLES["how-to-flip"], ["Stilts", "Munch"]),
    ],
    ids=["chips", "everyone wins", "lesson"],
)
def test_seats_keep_their_order_in_a_mirrored_layout(view, labels):
    def order(language):
        stage = Stage(settled=True)
        stage.lay_out((640, 360), replace(view, language=language), NOW)
        written = sorted(stage.canvas.written, key=lambda text: text.box[0])
        return [text.source for text in written if text.source in labels]

    assert len(order("en")) > 1
    assert order("he") == order("en")


def test_a_long_name_has_one_short_form_in_labels_and_sentences_and_turns_no_pages():
    name = "Great-Aunt Wilhelmina II"
    canvas = Canvas((1920, 1080), Clock())
    canvas.set_language(languages.wording("en"), {name})
    canvas.text(name, Box(0, 0, 900, 60), Style())
    canvas.text(Text("{name} wins!", name=name), Box(0, 0, 900, 60), Style())
    canvas.text(name, Box(0, 0, 150, 60), Style())
    pages = [text.fitted.pages for text in canvas.written]
    assert pages == [(("Great-Aunt",),), (("Great-Aunt wins!",),), (("Great-…",),)]
    assert canvas.clock.reads.due is None
