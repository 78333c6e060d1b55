"""Every screen, read as a guest would read it."""

from dataclasses import replace
from itertools import pairwise

import pygame
import pytest

from partytable.decks import builtin
from partytable.games.gelt import views as gelt
from partytable.games.gremlins import views as gremlins
from partytable.show import podium
from partytable.show.box import Box
from partytable.show.canvas import Canvas
from partytable.show.marks import paint
from partytable.show.motion import Clock
from partytable.show.stage import Stage
from partytable.show.theme import GOLD, PAPER, Style
from partytable.table.layout import KEYS, Hardware
from partytable.table.views import evening
from partytable.table.views.cards import CardFace
from partytable.table.views.view import Screen, Secret
from partytable.text import Joined, Plural, languages
from partytable.text.letters import unmarked
from tests.show.samples import NOW, SAMPLES, choose
from tests.show.samples.props import only
from tests.table.evening import Evening
from tests.table.test_teams import play_out
from tools.gallery.audit import drawn, faults
from tools.gallery.played import played, wandered

SLOW = pytest.mark.system


@pytest.mark.parametrize(
    ("size", "which"),
    [
        ((640, 360), ""),
        ((640, 480), "crowded"),
        pytest.param((1280, 720), "", marks=SLOW),
        pytest.param((1920, 1080), "", marks=SLOW),
        pytest.param((3840, 2160), "crowded", marks=SLOW),
        pytest.param((1024, 768), "", marks=SLOW),
        pytest.param((1280, 1024), "", marks=SLOW),
        pytest.param((701, 903), "", marks=SLOW),
        pytest.param((1721, 599), "", marks=SLOW),
    ],
    ids=str,
)
def test_all_text_is_whole_large_clear_and_in_its_place(size, which):
    stage = Stage(settled=True)
    found = [
        f"{name}: {fault}"
        for name, view in SAMPLES.items()
        if which in name
        for fault in faults(*drawn(view, NOW, size, stage))
    ]
    assert found == []


def test_every_kind_of_screen_is_sampled_ordinary_and_crowded():
    kinds = {
        kind
        for module in (evening, gelt, gremlins)
        for kind in vars(module).values()
        if isinstance(kind, type)
        and issubclass(kind, Screen)
        and kind.__module__ == module.__name__
    }
    for crowded in (True, False):
        names = [name for name in SAMPLES if name.endswith("crowded") == crowded]
        assert {type(SAMPLES[name].screen) for name in names} == kinds


BOX = Box(400, 400, 600, 100)
MISTAKES = {
    "contrast": lambda c: c.text("Pale", BOX, Style(colour=GOLD)),
    "overlap": lambda c: (c.text("One", BOX, Style()), c.text("Two", BOX, Style())),
    "covered": lambda c: (c.text("Hidden", BOX, Style()), c.slab(BOX, GOLD)),
    "in the overscan": lambda c: c.text("Edge", BOX.moved(0, -400), Style()),
    "outside its box": lambda c: c.text("Tall", BOX.at_most(h=10), Style()),
}


@pytest.mark.parametrize("fault", MISTAKES)
def test_the_audit_finds_a_planted_mistake(fault):
    canvas, surface = Canvas((960, 540), Clock()), pygame.Surface((960, 540), depth=32)
    canvas.slab(canvas.whole, PAPER)
    MISTAKES[fault](canvas)
    paint(surface, canvas.marks, [surface.get_rect()])
    assert any(found.startswith(fault) for found in faults(canvas, surface))


@pytest.mark.parametrize(
    "size",
    [(0, 0), (1, 1), *(pytest.param(s, marks=SLOW) for s in ((2, 300), (300, 2), (97, 61)))],
    ids=str,
)
def test_a_window_dragged_to_nothing_does_not_crash(size):
    stage = Stage(settled=True)
    for view in SAMPLES.values():
        canvas, _ = drawn(view, NOW, size, stage)
        assert canvas.marks or 0 in size


@pytest.mark.parametrize(("size", "name"), [((1280, 720), "Great-Aunt: "), ((1024, 768), "")])
def test_an_instruction_names_its_guest_only_where_both_fit(size, name):
    order = "Answered? Hold your pad"
    view = SAMPLES["gremlins-practice-crowded"]
    seats = (replace(view.seats[0], name="Great-Aunt"), *view.seats[1:])
    view = replace(view, seats=seats, menu=only("hold", order, seat=0))
    canvas, _ = drawn(view, NOW, size)
    assert [text.text for text in canvas.written if order in text.text] == [name + order]


def test_the_secret_answer_is_never_on_the_tv():
    view = replace(SAMPLES["gelt-question"], secret=Secret("Dedication", "A fact", 2, True))
    canvas, _ = drawn(view, NOW, (640, 360))
    assert not any("Dedication" in text.text or "A fact" in text.text for text in canvas.written)


@pytest.mark.parametrize("size", [(640, 360), (640, 480)], ids=str)
@pytest.mark.parametrize(
    ("places", "on_steps"),
    [("1233", 4), ("12335678", 4), ("12333", 5), ("123336", 2), ("12222222", 1), ("11111111", 0)],
)
def test_those_who_share_a_place_stand_together(places, on_steps, size):
    view = SAMPLES["season-crowded"]
    ladder = tuple(
        replace(each, place=int(place), name=f"Guest {n}")
        for n, (each, place) in enumerate(zip(view.screen.contenders, places, strict=False))
    )
    assert podium._on_the_steps(ladder, beside_rows=4) == list(ladder[:on_steps])
    canvas, surface = drawn(
        replace(view, screen=replace(view.screen, contenders=ladder)), NOW, size
    )
    assert {each.name for each in ladder} <= {text.source for text in canvas.written}
    assert not list(faults(canvas, surface))


def test_undo_moves_no_entry_of_the_pause_menu():
    def entries():
        canvas, _ = drawn(table.view, table.now, (640, 360))
        labels = [option.label for option in table.view.menu.options]
        return {text.source: text.box for text in canvas.written if text.source in labels}

    table = Evening(spinner="die").start("dreidel")
    for _ in range(3):
        table.until(lambda: "hey" in table.keys)
        table.choose("hey")
    table.pause()
    before = entries()
    table.choose("undo")
    assert "That is taken back" in table.screen.title
    assert len(before) == 6 and entries() == before


def words_on(table):
    canvas, picture = drawn(table.view, table.now, (1280, 720))
    assert list(faults(canvas, picture)) == []
    return {text.source for text in canvas.written}


def test_at_a_laptop_last_nights_guests_see_their_keys():
    earlier = Evening().start("dreidel")
    earlier.pause()
    earlier.choose("quit", "yes")
    table = Evening(snapshot=earlier.snapshot, hardware=Hardware(keys=KEYS))
    assert table.screen.last_time and set(KEYS) <= words_on(table)


def test_the_first_results_show_all_their_choices_at_once():
    table = Evening(spinner="die").start("dreidel")
    play_out(table)
    table.until(lambda: "rematch" in table.keys)
    assert {"Rematch", "Lobby", "Season", "Undo"} <= words_on(table)


@pytest.mark.parametrize("language", ["en", "he", "es"])
def test_no_line_on_the_podium_parts_a_number_from_its_noun(language):
    counts = Plural("{n} Perk", "{n} Perks", 4), Plural("{n} Treat", "{n} Treats", 6)
    haul = Joined(", ", (*counts, Plural("{n} bonus", "{n} bonus", 3)))
    three = [evening.Contender("Ana", "face-fox", place, 9, (haul,)) for place in (1, 2, 3)]
    for width in range(700, 1400, 50):
        canvas = Canvas((1280, 720), Clock(settled=True))
        canvas.set_language(languages.wording(language), ())
        podium.paint(canvas, three, "points", Box(0, 0, width, 600), 0)
        pages = [page for text in canvas.written for page in text.fitted.pages]
        breaks = [(above, below) for page in pages for above, below in pairwise(page)]
        assert all(unmarked(above).endswith(",") for above, _ in breaks), breaks


def test_every_option_of_a_long_menu_comes_up_with_the_cursor():
    labels = [f"Answer {n}" for n in range(10)]
    stage = Stage(settled=True)
    for name in ("settings-crowded", "gelt-prompt", "gelt-pick", "service", "results"):
        for cursor, label in enumerate(labels):
            view = replace(SAMPLES[name], menu=choose(*labels, cursor=cursor))
            canvas, _ = drawn(view, NOW, (480, 360), stage)
            assert label in [text.text for text in canvas.written]


@SLOW
@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)], ids=str)
def test_no_question_that_ships_needs_a_second_page(size):
    stage, sample = Stage(settled=True), SAMPLES["gelt-question"]
    for card in builtin.load().cards:
        face = CardFace(card.deck, card.text, 0, choices=card.choices)
        view = replace(sample, screen=replace(sample.screen, centre=face))
        canvas, _ = drawn(view, NOW, size, stage)
        assert [text.text for text in canvas.written if len(text.fitted.pages) > 1] == []


@SLOW
@pytest.mark.parametrize(
    ("game", "players", "size"),
    [
        ("gremlins", 2, (960, 540)),
        ("gremlins", 5, (800, 600)),
        ("gelt", 2, (800, 600)),
        ("gelt", 8, (960, 540)),
    ],
    ids=str,
)
def test_every_screen_of_a_real_game_is_readable(game, players, size):
    screens = {view.screen: (now, view) for now, view in played(game, players, 1, lessons=True)}
    assert len(screens) > 50
    assert faults_of(screens.values(), size) == set()


@SLOW
def test_every_screen_that_a_wandering_guest_reaches_is_readable():
    screens = {
        (view.screen, view.menu and view.menu.options): (now, view)
        for seed in range(8)
        for now, view in wandered(seed, steps=200)
    }
    assert len({type(screen) for screen, _ in screens}) >= 7
    assert faults_of(screens.values(), (800, 450)) == set()


def faults_of(views, size):
    stage, found = Stage(settled=True), set()
    for now, view in views:
        canvas, surface = drawn(view, now + NOW, size, stage)
        found.update(faults(canvas, surface))
        paged = (text.text for text in canvas.written if len(text.fitted.pages) > 1)
        found.update(f"paged: {text}" for text in paged if len(text) < 40)
    return found
