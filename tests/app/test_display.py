import time
from contextlib import closing
from dataclasses import dataclass, replace

import pygame
import pytest

from partytable.app import display as displaying
from partytable.app.display import Display
from partytable.devices import keyboard
from partytable.show.sound import Speaker
from partytable.show.window import Window
from partytable.table.messages import Failed, Shortcut, Shown
from partytable.table.views.evening import Page
from partytable.table.views.view import Menu, Option, Screen, View
from tests.show.kmsdrm import Kmsdrm

PAGE = View(Page("Paused"))


@pytest.fixture
def window():
    opened = Window((320, 180))
    opened.open()
    yield opened
    opened.close()


def test_a_stamp_is_answered_once_and_only_after_its_flip(window, monkeypatch):
    told, flipped = [], []
    monkeypatch.setattr(window, "flip", lambda changed: flipped.append(time.monotonic_ns()))
    display = Display(window, told.append)
    for view in (PAGE, replace(PAGE, stamp=1), replace(PAGE, stamp=1, since=5)):
        display.draw(view)
    (shown,) = told
    assert shown.stamp == 1
    assert flipped[1] <= shown.t <= flipped[2]


def test_a_painter_that_fails_is_logged_once_and_the_next_view_is_drawn(
    window, monkeypatch, caplog
):
    @dataclass(frozen=True)
    class Unknown(Screen):
        pass

    monkeypatch.setattr(displaying, "AFTER_A_FAILURE", 0)
    told, broken = [], View(Unknown())
    display = Display(window, told.append)
    for view in (broken, broken, replace(PAGE, stamp=1)):
        display.draw(view)
    assert [type(message) for message in told] == [Failed, Shown]
    assert caplog.text.count("LookupError: no game has a painter") == 1


def test_sound_is_reopened_once_a_late_tv_has_its_mode(monkeypatch):
    tv, connected = Kmsdrm(monkeypatch), []
    monkeypatch.setattr(displaying, "RETRY", 0)
    monkeypatch.setattr(displaying.machine, "connected_displays", lambda: connected)
    with closing(Window((320, 180))) as window, closing(Speaker()) as speaker:
        window.open()
        speaker.poll(0)
        display = Display(window, lambda _: None)

        def modes_and_sound_openings():
            display.poll(reopened=speaker.reopen)
            speaker.poll(0)
            return len(tv.modes), speaker.opening

        assert modes_and_sound_openings() == (1, 1)
        connected.append("card1-HDMI-A-1")
        assert modes_and_sound_openings() == (2, 2)
        assert modes_and_sound_openings() == (2, 2)


def test_the_mouse_is_told_what_it_points_at_but_not_at_every_pixel(window):
    view = replace(PAGE, menu=Menu("", (Option("resume", "Carry on"),)))
    display = Display(window, print)
    display.draw(view)
    display.events()
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
        pygame.event.post(pygame.event.Event(kind, pos=(160, 90), button=pygame.BUTTON_LEFT))
    told = [keyboard.translate(event, 0) for event in display.events()]
    assert told == [Shortcut(0, "point", "resume"), None, Shortcut(0, "click", "resume")]
