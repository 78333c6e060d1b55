"""Typing and the mouse, from the window's events to the table."""

from dataclasses import replace

import pygame
import pytest
from pygame.event import Event

from partytable.devices import keyboard
from partytable.show.stage import Stage
from partytable.signals.events import MS, SECOND
from partytable.table.layout import KEYS, Hardware
from partytable.table.views.evening import Lobby
from partytable.table.views.view import Menu, Option
from tests.table.evening import BLUE, GREEN, RED, Evening
from tools.gallery.audit import drawn

SPECIAL = {"\n": pygame.K_RETURN, "\b": pygame.K_BACKSPACE, "\x1b": pygame.K_ESCAPE}


class Laptop(Evening):
    def __init__(self, **settings):
        super().__init__(hardware=Hardware(keys=KEYS), **settings)

    def window(self, kind, **details):
        if message := keyboard.translate(Event(kind, **details), self.now):
            self.send(message)

    def type(self, text):
        for letter in text:
            key, shift = SPECIAL.get(letter, ord(letter.lower())), letter.isupper()
            self.window(pygame.KEYDOWN, key=key, unicode=letter, mod=pygame.KMOD_SHIFT * shift)
            self.window(pygame.KEYUP, key=key)
            self.wait(80 * MS)
        self.wait(SECOND)

    def mouse(self, key, kind=pygame.MOUSEBUTTONDOWN):
        """At the middle of where the picture has that option."""
        stage = Stage(settled=True)
        for _ in range(2):  # the second frame repeats the first one's parts
            stage.lay_out((640, 360), self.view, self.now)
        place = pygame.Rect(dict(stage.canvas.targets)[key]).center
        self.window(kind, button=pygame.BUTTON_LEFT, option=stage.option_at(place))

    @property
    def names(self):
        return {seat.number: seat.name for seat in self.view.seats}


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Paula", "Paula"), ("maya", "Maya"), ("Dana Lev", "Dana Lev"), ("Zox\bé", "Zoé")],
)
def test_a_typed_name_seats_nobody_and_changes_no_other_guest(typed, name):
    table = Laptop()
    for key in "alv":
        table.type(key)
    before = table.names
    table.type(f"{typed}\n")
    assert table.names == before | {GREEN: name} and isinstance(table.screen, Lobby)


@pytest.mark.parametrize("name", ["paul", "alma", "luz", "uma", "pam"])
def test_small_letters_that_are_all_pads_and_then_enter_are_a_name(name):
    table = Laptop()
    table.type("q")
    table.type(f"{name}\n")
    assert table.screen.typed == name.title()
    table.type("\n")
    assert [*table.names.values()] == [name.title()]


@pytest.mark.parametrize("keys", ["al", "alv", "alvuqpzm", "mzp", "qpa"])
def test_keys_that_spell_no_name_join_and_enter_goes_on(keys):
    table = Laptop()
    table.type(f"{keys}\n")
    assert len(table.names) == len(keys) and "gelt" in table.keys


def test_escape_leaves_the_name_as_it_was_and_the_keys_are_pads_again():
    table = Laptop()
    table.type("a")
    table.type("Mal\x1b")
    table.type("l")
    assert table.names == {RED: "Red", BLUE: "Blue"}


def test_a_name_that_is_refused_stays_in_the_field():
    table = Laptop()
    table.type("Blue Bot\n")
    assert table.screen.typed == "Blue Bot" and "Somebody else has that name" in table.notices


def test_a_capital_is_still_a_pad_in_a_game():
    table = Laptop().start("gelt", RED, BLUE, first=RED)
    table.until(lambda: "spin" in table.keys)
    table.type("A")
    assert "spin" not in table.keys


@pytest.mark.parametrize("language", ["en", "he"])
def test_the_mouse_alone_seats_guests_sets_a_game_up_and_spins(language):
    table = Laptop(language=language)
    for key in ("seat-0", "seat-1", "seat-1", "little_one", "go"):
        table.mouse(key)
    table.mouse("table", pygame.MOUSEMOTION)
    assert table.keys[table.view.menu.cursor] == "table"
    for key in ("table", "back", "gelt", "party", "start", "go"):
        table.mouse(key)
    table.until(lambda: "spin" in table.keys)
    table.mouse("spin")
    assert (table.record[0]["party"], table.record[0]["tater_tots"]) == (True, [BLUE])
    assert "spin" not in table.keys


def test_the_lobby_says_for_how_long_a_tap_changes_who_you_are():
    table = Laptop()
    table.tap(RED)
    assert "Not you?" in table.screen.lines[-1]
    table.wait(7 * SECOND)
    assert "Not you?" not in table.screen.lines[-1]


@pytest.mark.parametrize(("guests", "shown"), [((RED,), True), ((RED, BLUE), False)])
def test_a_prompt_for_anyone_shows_a_key_only_to_a_lone_guest(guests, shown):
    view = Laptop().seat(*guests).view
    prompt = Menu("", (Option("doubt", "Slap to doubt"),), "slap")
    canvas, _ = drawn(replace(view, menu=prompt), 0, (640, 360))
    assert ("A" in [text.text for text in canvas.written]) == shown
