import os
import subprocess
import sys
from contextlib import closing

import pygame
import pytest

from partytable.app import show_main
from partytable.show.stage import Stage
from partytable.show.theme import GOLD
from partytable.show.window import DESKTOP, NoDisplay, Window
from tests.show.kmsdrm import Kmsdrm
from tests.show.samples import NOW, SAMPLES


@pytest.fixture
def window():
    opened = Window((640, 360))
    opened.open()
    yield opened
    opened.close()


def test_a_driver_that_shows_nothing_is_refused_unless_it_was_asked_for(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(NoDisplay):
        Window().open()
    assert not pygame.display.get_init()


def test_a_driver_that_does_not_exist_is_no_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    with pytest.raises(NoDisplay):
        Window().open()


def test_a_reopened_window_gets_the_whole_picture_again(window):
    stage, view = Stage(live=False), SAMPLES["gelt-question"]
    stage.draw(window.surface, view, NOW)
    before = pygame.image.tobytes(window.surface, "RGB")
    window.close()
    with pytest.raises(NoDisplay):
        window.flip()
    window.open()
    stage.draw(window.surface, view, NOW)
    assert pygame.image.tobytes(window.surface, "RGB") == before


def test_f11_fills_the_screen_and_comes_back(window):
    f11 = pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F11)
    assert window.handle(f11)
    assert window.surface.size == pygame.display.get_desktop_sizes()[0]
    assert window.handle(f11)
    assert window.surface.size == (640, 360)
    assert not window.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_a))


def test_the_lobby_is_saved_with_no_display_and_no_heavy_library(tmp_path):
    script = """
import sys
from contextlib import closing
from partytable.show.stage import save_png
from partytable.table.views.view import View
from partytable.table.views.evening import Lobby
save_png(View(Lobby(("Slap a pad to join",))), sys.argv[1], 0)
assert not {"bidi", "segno"} & set(sys.modules)
"""
    environment = {**os.environ, "SDL_VIDEODRIVER": "no-such-driver"}
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.png"], env=environment, check=True)
    assert pygame.image.load(tmp_path / "a.png").size == (1280, 720)


def test_the_first_frame_is_up_before_the_table_or_the_stage_is_loaded(tmp_path):
    script = """
import os, sys, pygame
def first_flip():
    late = ("partytable.table", "partytable.store", "partytable.show.stage")
    pygame.image.save(pygame.display.get_surface(), sys.argv[1])
    os._exit(any(name in sys.modules for name in late))
pygame.display.flip = first_flip
from partytable.app import link, show_main
import socket
ours, theirs = socket.socketpair()
link.Channel(ours).send(link.Setup(None, False, False))
sys.argv.append(str(theirs.fileno()))
show_main.main()
"""
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "PARTYTABLE_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script, tmp_path / "a.png"], env=environment, check=True)
    gold = pygame.mask.from_threshold(pygame.image.load(tmp_path / "a.png"), GOLD, (1, 1, 1))
    assert gold.count() > 5000


def test_only_what_has_changed_is_presented_unless_the_window_was_uncovered(window):
    corner, whole = pygame.Rect(-10, -10, 20, 30), 4 * 640 * 360
    assert [window.flip(changed) for changed in ([], [], [corner])] == [whole, 0, 4 * 10 * 20]
    assert window.handle(pygame.event.Event(pygame.WINDOWEXPOSED))
    assert window.flip([]) == whole


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("Raspberry Pi 5 Model B Rev 1.0\0", (1080, 60)),
        ("Raspberry Pi 400 Rev 1.1\0", (1080, 60)),
        ("Raspberry Pi Compute Module 4 Rev 1.0\0", (1080, 60)),
        ("Raspberry Pi 3 Model B Plus Rev 1.3\0", (720, 30)),
        ("Raspberry Pi Zero 2 W Rev 1.0\0", (720, 30)),
    ],
    ids=ascii,
)
def test_the_box_chooses_its_resolution_and_rate(model, expected, tmp_path, monkeypatch):
    monkeypatch.setattr("partytable.show.window.MODEL", tmp_path / "model")
    assert Window().quality == DESKTOP
    (tmp_path / "model").write_text(model)
    tv = Kmsdrm(monkeypatch)
    with closing(Window()) as window:
        window.open()
    assert (tv.modes[0][1], window.quality.rate) == expected


def test_the_title_card_reaches_a_tv_whose_driver_discards_its_first_flip(monkeypatch):
    tv = Kmsdrm(monkeypatch)
    with closing(Window((640, 360))) as window:
        assert show_main.first_frame(window) is None
    assert pygame.mask.from_threshold(tv.shown[-1], GOLD, (1, 1, 1)).count() > 1000
