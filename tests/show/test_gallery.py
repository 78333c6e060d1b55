"""The gallery, which is real play, read as a guest would read it in each language."""

from dataclasses import replace
from functools import cache

import pytest

from partytable.show import games, screens
from partytable.show.stage import Stage
from partytable.table.screens.wifi import countries
from partytable.table.views.view import SEAT_NAMES
from partytable.text import Joined, languages
from tests.table.usb import KEYBOARD, SERIAL_PORT, buzz, gamepad
from tools.gallery import stills as gallery
from tools.gallery.audit import drawn, faults
from tools.gallery.missed import card_words, missed
from tools.gallery.played import played, wandered
from tools.gallery.tours import HOTSPOT, NAMES

pytestmark = pytest.mark.system


@cache
def stills():
    return list(gallery.stills())


def test_play_reaches_every_kind_of_screen_that_has_a_painter():
    painted = {
        *screens.PAINTERS,
        *(k for key in games.drawable() for k in games.find(key).painters),
    }
    assert {type(still.view.screen) for still in stills()} == painted


@pytest.mark.parametrize("language", languages.names())
def test_every_screen_is_readable(language):
    stage = Stage(settled=True)
    found = [
        f"{name}: {fault}"
        for name, now, view in stills()
        for fault in faults(*drawn(replace(view, language=language), now, (800, 450), stage))
    ]
    assert found == []


@pytest.mark.parametrize("language", languages.names())
def test_on_a_crowded_old_tv_only_lists_of_names_turn_pages(language):
    stage = Stage(settled=True)
    paged = {
        text.text
        for name, now, view in stills()
        if "-crowded-" in name or name.startswith("laptop")
        for text in stage.lay_out((1024, 768), replace(view, language=language), now).written
        if len(text.fitted.pages) > 1 and not isinstance(text.source, Joined)
    }
    assert paged == set()


def test_no_screen_of_play_or_wandering_leaves_english_in_the_pseudo_language():
    views = [(now, view) for _, now, view in stills()]
    views += [seen for game in ("gremlins", "gelt") for seen in played(game, 3, 1, lessons=True)]
    views += [seen for seed in range(4) for seen in wandered(seed, steps=200)]
    distinct = {(v.screen, v.menu and v.menu.options, v.notices): (t, v) for t, v in views}
    people = {*NAMES, *map(str, SEAT_NAMES)}  # the simulation's regulars go by their colours
    own = {*card_words(), *people, *languages.names().values(), HOTSPOT.name, HOTSPOT.password}
    own |= {country.name for country in countries("en")}  # Babel has them in each language
    own |= {device.name for device in (buzz(1), gamepad(1), KEYBOARD, SERIAL_PORT)}
    stage = Stage(settled=True)
    found = {text for t, view in distinct.values() for text in missed(view, t, own, stage)}
    assert not found, sorted(found)
