"""The stage over time: what moves, what stays still, and what is never hidden."""

import time
from dataclasses import replace

import pygame
import pytest

from partytable.games.gelt.painters import menorah
from partytable.games.gremlins.views import Capture
from partytable.show import budget, marks
from partytable.show.marks import Slab, Sprite
from partytable.show.stage import Stage
from partytable.signals.events import MS, SECOND
from tests.show.samples import NOW, SAMPLES
from tools.gallery.audit import contrast, drawn, faults, luminance

SIZE = (480, 270)


class Tv:
    def __init__(self, size=SIZE):
        self.stage, self.surface = Stage(live=False), pygame.Surface(size, depth=32)

    def draw(self, view, now):
        return self.stage.draw(self.surface, view, now)

    def texts(self):
        return [text.text for text in self.stage.canvas.written]

    def pixels(self, area=None):
        return pygame.image.tobytes(self.surface.subsurface(area or self.surface.get_rect()), "RGB")


def changed(name, **changes):
    return replace(SAMPLES[name], screen=replace(SAMPLES[name].screen, **changes))


@pytest.mark.parametrize("stride", [5, pytest.param(1, marks=pytest.mark.system)])
def test_painting_only_the_changes_gives_the_same_picture_as_painting_all(stride):
    thrifty, thorough = Tv(), Tv()
    for name, view in list(SAMPLES.items())[::stride]:
        for now in (100 * MS, 450 * MS):
            thrifty.draw(view, now)
            thorough.stage.canvas.start_frame()  # It forgets its parts,
            thorough.surface.fill(0)  # and sees that its picture has gone.
            thorough.draw(view, now)
            assert thrifty.pixels() == thorough.pixels(), name


def test_the_picture_follows_a_resized_window():
    tv = Tv()
    tv.draw(SAMPLES["gelt-question"], NOW)
    tv.surface = pygame.Surface((640, 480), depth=32)
    tv.draw(SAMPLES["gelt-question"], NOW)
    assert tv.pixels() == pygame.image.tobytes(
        drawn(SAMPLES["gelt-question"], NOW, (640, 480))[1], "RGB"
    )


@pytest.mark.parametrize(
    "name", ["gelt-question", "gelt-choices", "gelt-answer", "results", "games"]
)
def test_a_screen_that_waits_asks_for_no_frames(name):
    assert Tv().draw(SAMPLES[name], NOW) is None


def test_reduced_motion_never_animates_except_to_show_a_hold_or_the_time_left():
    tv = Tv((160, 90))
    for name, view in SAMPLES.items():
        holding = view.pausing_since or (view.menu and view.menu.holding_since)
        if not holding and not getattr(view.screen, "crowd", None):
            due = tv.draw(replace(view, reduced_motion=True), NOW)
            assert due is None or due > NOW + SECOND, name
    assert tv.draw(replace(SAMPLES["settings"], reduced_motion=True), NOW) == NOW


def test_a_long_question_shows_every_page_in_turn_and_asks_for_each():
    tv, now, seen = Tv(), NOW, []
    view = changed("gelt-question", centre=SAMPLES["gelt-question-paged"].screen.centre)
    while now < NOW + 180 * SECOND:
        now = tv.draw(view, now)
        question = next(t for t in tv.stage.canvas.written if t.text == view.screen.centre.text)
        seen.append(question.lines[0].image)
    assert len(question.fitted.pages) > 1
    assert len(set(seen)) == len(question.fitted.pages)


def test_a_new_card_is_whole_and_readable_in_its_first_frame():
    tv = Tv((960, 540))
    tv.draw(SAMPLES["gremlins-table"], 0)
    first = {mark.image for mark in tv.stage.canvas.marks if isinstance(mark, Sprite)}
    assert "Munch" in tv.texts()
    assert list(faults(tv.stage.canvas, tv.surface)) == []
    tv.draw(SAMPLES["gremlins-table"], NOW)
    assert first == {mark.image for mark in tv.stage.canvas.marks if isinstance(mark, Sprite)}


def card_areas(tv, names):
    """The inside of each named card: the name's box, and the square above it."""
    boxes = [pygame.Rect(text.box) for text in tv.stage.canvas.written if text.text in names]
    return [box.union(box.move(0, -box.w * 0.9)).inflate(-box.w * 0.3, 0) for box in boxes]


def test_a_flying_pile_never_covers_a_card():
    tv = Tv()
    view = changed("gremlins-photo-finish", captures=(Capture(2, 0, "g3", 9, NOW),), race=None)
    tv.draw(view, NOW + 2 * SECOND)
    cards = card_areas(tv, ("Sizzle", "Stilts", "Flit"))
    at_rest, frames = [tv.pixels(card) for card in cards], set()
    assert len(cards) == 3
    for now in range(NOW, NOW + SECOND, 50 * MS):
        tv.draw(view, now)
        frames.add(tv.pixels())
        assert [tv.pixels(card) for card in cards] == at_rest
    assert len(frames) > 10


def test_a_photo_finish_leaves_a_card_on_its_twin_in_sight():
    spots = SAMPLES["gremlins-photo-finish"].screen.spots
    view = changed("gremlins-photo-finish", spots=(replace(spots[0], under="g1"), *spots[1:]))
    with_film, without = Tv(), Tv()
    with_film.draw(view, NOW)
    without.draw(replace(view, screen=replace(view.screen, race=None)), NOW)
    (card,) = card_areas(without, ("Sizzle",))
    pile = card.union(card.move(0, -card.h * 0.3))
    assert with_film.pixels(pile) == without.pixels(pile)
    assert with_film.pixels() != without.pixels()


def test_nothing_but_the_card_tells_a_match():
    plain, spots = SAMPLES["gremlins-table"], SAMPLES["gremlins-table"].screen.spots
    match = changed("gremlins-table", spots=(*spots[:2], replace(spots[2], top="g1"), spots[3]))
    one, other = Tv(), Tv()
    for now in (0, 100 * MS, 2 * SECOND):
        assert one.draw(plain, now) == other.draw(match, now)
        (card,) = card_areas(one, ("Munch",))
        for tv in (one, other):
            tv.surface.fill(0, card.inflate(card.w * 0.7, card.h * 0.3))
        assert one.pixels() == other.pixels()
        one.surface.fill(0), other.surface.fill(0)


def test_a_score_counts_up_to_its_new_value():
    tv, hands = Tv(), SAMPLES["gremlins-day"].screen.players
    tv.draw(SAMPLES["gremlins-day"], NOW)
    richer = changed("gremlins-day", players=(replace(hands[0], deck=44), *hands[1:]))
    shown = []
    for now in range(NOW, NOW + 1500 * MS, 100 * MS):
        tv.draw(richer, now)
        shown.append(int(tv.texts()[1]))
    assert shown == sorted(shown)
    assert (shown[0], shown[-1]) == (14, 44)
    assert len(set(shown)) > 4


def test_the_sky_brightens_with_each_sunrise():
    tv, glare = Tv(), []
    for sunrises in range(3):
        for now in (NOW * sunrises, NOW * sunrises + 2 * SECOND):
            tv.draw(changed("gremlins-table", sunrises=sunrises), now)
        glare.append(
            contrast(pygame.transform.average_color(tv.surface, (0, 0, 480, 12)), (0, 0, 0))
        )
    assert glare[0] < glare[1] < glare[2]


def test_candles_stand_on_the_right_and_the_newest_is_lit_first():
    assert menorah.holders(3) == (830, 740, 650)
    lit = list(dict.fromkeys(menorah.burning(3, step / 100) for step in range(101)))
    assert lit == [(), (650,), (650, 740), (650, 740, 830)]


@pytest.mark.parametrize("name", ["gelt-spinning", "gremlins-glow", "gelt-lighting", "results"])
def test_no_part_of_the_screen_flashes_more_than_three_times_a_second(name):
    """As WCAG counts: swings of a tenth in luminance, here over each 144th of the screen."""
    tv, frames = Tv((320, 180)), []
    for now in range(0, 2 * SECOND, SECOND // 30):
        tv.draw(SAMPLES[name], now)
        small = pygame.transform.smoothscale(tv.surface, (16, 9))
        frames.append([luminance(small.get_at((x, y))) for x in range(16) for y in range(9)])
    assert len(set(map(tuple, frames))) > 2
    for levels in zip(*frames, strict=True):
        assert max(swings(levels[start : start + 30]) for start in range(0, 31, 10)) <= 6


def swings(levels):
    count, way, extreme = 0, 0, levels[0]
    for level in levels:
        step = level - extreme
        if step * way > 0:
            extreme = level
        elif abs(step) >= 0.1:
            count, way, extreme = count + 1, step, level
    return count


def test_swings_counts_a_strobe():
    assert swings([0.1, 0.5] * 4) == 7


def test_a_quick_slap_by_two_pads_does_not_flash_the_pause_ring():
    tv, view = Tv(), replace(SAMPLES["gremlins-table"], pausing_since=NOW)
    due = tv.draw(view, NOW + 100 * MS)
    assert "Keep holding\nto pause" not in tv.texts()
    tv.draw(view, due)
    assert "Keep holding\nto pause" in tv.texts()


def test_a_live_stage_draws_at_once_and_adds_the_backdrop_when_it_is_ready():
    live, patient, view = Tv(), Tv(), SAMPLES["gelt-question"]
    live.stage, now = Stage(), NOW
    patient.draw(view, NOW)
    now = live.draw(view, now)
    assert view.screen.centre.text in live.texts()
    assert live.pixels() != patient.pixels()
    while now is not None:
        time.sleep(0.01)
        now = live.draw(view, now)
    assert live.pixels() == patient.pixels()


def test_images_stay_within_their_budget_and_keep_what_is_in_use():
    cache = budget.ImageCache(20_000_000)
    favourite = cache.get("favourite", lambda: pygame.Surface((10, 10)))
    for key in range(60):
        cache.get(key, lambda: pygame.Surface((500, 500)))
        assert cache.get("favourite", lambda: None) is favourite
        assert cache.used <= cache.budget < 60 * 500 * 500 * 4


def test_room_is_made_before_a_large_picture_is_drawn():
    cache, seen = budget.ImageCache(5_000_000), []
    for key in range(4):
        cache.get(key, lambda: pygame.Surface((500, 500)))

    def large():
        seen.append(cache.used)
        return pygame.Surface((1000, 750))

    while not cache.prepare("large", large, (1000, 750)):
        cache.collect()
        time.sleep(0.01)
    assert seen[0] + 4 * 1000 * 750 <= cache.budget


def settle(tv, view, now):
    """Gives a live stage all the frames and spare time that it wants."""
    tv.draw(view, now)
    while not tv.stage.whole or tv.stage.use_spare_time() or tv.stage.preparing:
        time.sleep(0.001)
        if not tv.stage.whole:
            tv.draw(view, now)


def live_tv(size=SIZE):
    tv = Tv(size)
    tv.stage = Stage()
    return tv


def test_a_rehearsed_card_is_whole_in_its_first_frame_and_nothing_is_rasterised():
    tv, spots = live_tv((960, 540)), SAMPLES["gremlins-table"].screen.spots
    settle(tv, SAMPLES["gremlins-table"], NOW)
    flipped = (replace(spots[0], top="g9", under="g8", pile=31), *spots[1:])
    view = replace(changed("gremlins-table", spots=flipped, headline="New words"), stamp=1)
    made = tv.stage.rasterised
    tv.draw(view, NOW)
    assert tv.stage.rasterised == made
    (card,) = card_areas(tv, ("Twig",))
    first = tv.pixels(card)
    settle(tv, view, NOW)
    assert tv.pixels(card) == first
    assert all(text.lines for text in tv.stage.canvas.written if text.text)


def test_a_timed_frame_that_nobody_rehearsed_waits_for_all_of_its_art_and_text():
    tv = live_tv()
    tv.draw(SAMPLES["games"], NOW)
    tv.draw(replace(SAMPLES["gelt-choices"], stamp=1), NOW)
    assert tv.stage.whole


def test_text_that_is_not_set_yet_leaves_the_old_in_its_place_but_not_for_long(monkeypatch):
    tv = live_tv()
    settle(tv, changed("games", title="Before"), NOW)
    before = tv.stage.canvas.written[0].lines
    monkeypatch.setattr(budget, "_NEW_TEXT_A_FRAME", 0)
    assert tv.draw(changed("games", title="After"), NOW) == NOW
    assert tv.stage.canvas.written[0].lines == before != ()
    assert not tv.stage.whole
    tv.draw(changed("games", title="After"), NOW + 100 * MS)
    assert tv.stage.whole
    assert tv.stage.canvas.written[0].lines != before


def test_another_screen_opens_whole_while_the_last_stays_up():
    tv, patient = live_tv(), Tv()
    settle(tv, SAMPLES["gelt-question"], NOW)
    last = tv.pixels()
    while tv.draw(SAMPLES["settings"], NOW) and not tv.stage.whole:
        assert (tv.stage.changed, tv.pixels()) == ([], last)
        last_was_kept = True
    assert last_was_kept and tv.stage.changed
    patient.draw(SAMPLES["settings"], NOW)
    assert tv.texts() == patient.texts()


@pytest.mark.parametrize(("stamp", "later"), [(0, 100 * MS), (1, 0)])
def test_an_opening_gives_way_to_the_clock_and_to_a_race_card(monkeypatch, stamp, later):
    tv = live_tv()
    settle(tv, SAMPLES["games"], NOW)
    monkeypatch.setattr(budget.ImageCache, "prepare", lambda *_, **__: False)
    tv.draw(SAMPLES["gremlins-table"], NOW)
    assert not tv.stage.changed
    tv.draw(replace(SAMPLES["gremlins-table"], stamp=stamp), NOW + later)
    assert tv.stage.changed and not tv.stage.whole


def test_a_press_within_a_screen_is_answered_at_once_even_if_text_is_lacking(monkeypatch):
    tv, view = live_tv(), SAMPLES["games"]
    settle(tv, view, NOW)
    monkeypatch.setattr(budget, "_NEW_TEXT_A_FRAME", 0)
    moved = replace(view.menu, cursor=view.menu.cursor + 1)
    tv.draw(replace(changed("games", title="After"), menu=moved), NOW)
    assert tv.stage.changed and not tv.stage.whole


def test_a_frame_in_which_only_hidden_things_move_changes_nothing():
    surface, cover = pygame.Surface((99, 99), depth=32), Slab((0, 0, 50, 50), "#ffffff", 0)
    frames = [[Slab((x, 5, 9, 9), "#ff0000", 0), cover] for x in (5, 20, 60)]
    marks.paint(surface, frames[0], [surface.get_rect()])
    assert marks.repaint(surface, frames[0], frames[1]) == []
    assert marks.repaint(surface, frames[1], frames[2]) != []


def test_a_slab_of_any_roundness_stays_within_its_area():
    surface = pygame.Surface((140, 140), pygame.SRCALPHA)
    for radius in range(61):
        surface.fill(0)
        Slab((10, 10, 120, 120), "#ffffff", radius).paint(surface)
        assert surface.get_bounding_rect() == (10, 10, 120, 120), radius
