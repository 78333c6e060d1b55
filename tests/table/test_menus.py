"""How many presses the host's errands take, and what holds for every page of every menu."""

import re
from dataclasses import replace

import pytest

from partytable import plugins
from partytable.decks.card import Card, Pack
from partytable.games.gremlins.views import Practice
from partytable.signals.events import SECOND, ReaderState
from partytable.table.bots import SKILLS
from partytable.table.chooser import NEXT_PAGE
from partytable.table.game import Catalogue
from partytable.table.layout import Hardware
from partytable.table.menus import MenuScene
from partytable.table.messages import StickState, VoiceState
from partytable.table.saved.snapshot import Snapshot
from partytable.table.settings import LITTLE_ONE, OWN_LANGUAGE
from partytable.table.views.evening import HowTo, Lobby, Phone, Ready
from partytable.text import Text
from tests.table.evening import BLUE, GREEN, ORANGE, PINK, RED, WHITE, Evening, shipped
from tests.table.stored import NOBODY


class Counting(Evening):
    """Every time that a pad goes down is one press, be it a tap, a hold or half of a gesture."""

    presses = 0

    def press(self, *args, **kwargs):
        self.presses += 1
        super().press(*args, **kwargs)

    def get_ready(self):
        """The ready check is the guests' part, and is left on screen."""

    def with_eight(self):
        for seat in range(8):
            self.tap(seat)
        self.wait(7 * SECOND)
        self.presses = 0
        return self

    def own_options(self, seat):
        self.tap(seat)
        self.hold(seat)


@pytest.mark.parametrize("child", [RED, PINK])
def test_a_child_is_marked_in_six_presses_at_most(child):
    table = Counting().with_eight()
    table.own_options(child)
    table.choose("little_one")
    assert table.screen.badges == ((child, "Little one"),)
    assert table.presses == 3


def test_two_children_and_a_language_take_fourteen_presses_at_most():
    table = Counting().with_eight()
    for child in (PINK, ORANGE):
        table.own_options(child)
        table.choose("little_one")
    table.own_options(WHITE)
    table.choose("language", last := list(OWN_LANGUAGE.choices)[-1])
    room = table.table.room
    assert [seat for seat in range(8) if room.option(seat, LITTLE_ONE)] == [ORANGE, PINK]
    assert room.option(WHITE, OWN_LANGUAGE) == last and isinstance(table.screen, Lobby)
    assert table.presses <= 14


def the_night_after(game):
    earlier = Evening().start(game, RED, BLUE)
    earlier.pause()
    earlier.choose("quit", "yes")
    return Counting(snapshot=earlier.snapshot).with_eight()


@pytest.mark.parametrize("last", [None, *plugins.installed()])
def test_party_rules_are_switched_on_and_started_in_six_presses(last):
    table = the_night_after(last) if last else Counting().with_eight()
    table.hold(RED)
    table.choose("gelt", "party", "start")
    assert isinstance(table.screen, Ready) and table.presses <= 6
    Evening.get_ready(table)
    assert table.record[0]["party"]


def test_undo_and_carry_on_take_three_presses():
    table = Counting(spinner="die").with_eight().start("gelt", *range(8))
    Evening.get_ready(table)
    table.until(lambda: "gimmel" in table.keys)
    while len(table.record) < 9:
        table.until(lambda: table.keys)
        table.choose(table.keys[0])
    table.pause()
    table.presses, before = 0, len(table.record)
    table.choose("undo", "resume")
    assert 2 < len(table.record) < before and table.view.can_pause
    assert table.presses <= 3


def test_the_phones_code_takes_three_presses():
    table = Counting().with_eight()
    table.choose("phone")
    assert isinstance(table.screen, Phone) and table.presses <= 3


@pytest.mark.parametrize("game", list(plugins.installed()))
def test_the_last_game_starts_in_three_holds_on_the_next_night(game):
    table = the_night_after(game)
    for _ in range(3):
        table.hold(GREEN)
    assert isinstance(table.screen, Ready) and table.screen.game == game


def games(count):
    gelt = plugins.installed()["gelt"]
    return Catalogue(replace(gelt, key=f"game{n}", place=n) for n in range(count))


def on_the_page(table):
    return [option.key for option in table.view.menu.options]


def test_four_games_share_one_screen_and_a_fifth_turns_the_page():
    four = ["game0", "game1", "game2", "game3"]
    assert on_the_page(Evening(games=games(4)).seat(RED)) == [*four, "players", "table"]
    table = Evening(games=games(5)).seat(RED)
    assert on_the_page(table) == [*four, NEXT_PAGE, "back"]
    table.choose(NEXT_PAGE)
    assert on_the_page(table) == ["game4", "players", "table", NEXT_PAGE, "back"]


def a_full_house():
    """Every list is long: people, packs, and the files of a stick."""
    people = {f"#{n}": {"typed_name": f"Guest {n}", "last_seen": n} for n in range(15)}
    packs = [Pack(f"Pack {n}", (Card("latke-lore", f"Why {n}?", "So"),)) for n in range(9)]
    snapshot = Snapshot({"people": {"people": people}}, (shipped(), *packs))
    abilities = {name: True for name in Hardware.__dataclass_fields__ if name.startswith("can_")}
    table = Evening(snapshot=snapshot, hardware=Hardware(**abilities))
    table.plug_in_dreidel()
    table.send(ReaderState(table.now, "ready"))
    files = tuple(f"file {n}" for n in range(9))
    table.send(StickState(table.now, True, quizzes=files, backups=files))
    table.table.room.scenes.to_lobby()
    return table.seat(*range(8))


def walk(table, seen):
    """Turns every page, and enters each kind of menu once. Returns to the scene that was up."""
    scenes, scene = table.table.room.scenes, table.table.room.scenes.top
    whole, shown = scene.ask().choices, set()
    for _ in whole:
        page = on_the_page(table)
        way_back = scene.ask().back
        assert len(page) <= 6 and table.view.menu.can_go_back, (table.screen, page)
        is_full = len(page) == 6 and (NEXT_PAGE not in page or way_back in shown)
        assert way_back in page or is_full, (table.screen, page)
        if shown.issuperset(page):
            break
        shown.update(page)
        if NEXT_PAGE in page:
            table.choose(NEXT_PAGE)
    assert shown - {NEXT_PAGE, "back"} == {each.option.key for each in whole} - {"back"}
    for each in whole:
        kind = each.option.key.split("-")[0], getattr(table.screen.title, "message", "")
        if each.option.submenu and kind not in seen:
            seen.add(kind)
            table.choose(each.option.key)
            assert isinstance(scenes.top, MenuScene)
            walk(table, seen)
            scenes.back_to(scene)
            table.send(ReaderState(table.now, "ready"))  # any input brings a new view


def test_every_page_has_a_way_back_and_at_most_six_entries_and_every_entry_is_on_one():
    seen = set()
    walk(a_full_house(), seen)
    opened = {key for key, _ in seen}
    assert opened >= {"people", "merge", "picture", "decks", "country", "import", "volume", "pack"}


@pytest.mark.parametrize("game", list(plugins.installed()))
def test_every_page_of_a_pause_has_a_way_back_and_at_most_six_entries(game):
    table, seen = Evening().start(game, *range(8)), set()
    table.pause()
    walk(table, seen)
    assert {key for key, _ in seen} >= {"players", "seat", "quit", "comfort"}


@pytest.mark.parametrize("guests", [(RED,), (RED, BLUE)])
def test_two_pads_go_back_from_anywhere_and_seat_nobody(guests):
    table = Evening().seat(*guests)
    table.choose("table")
    table.tap(RED)
    table.go_back(RED)
    assert table.screen.title == "What shall we play?"
    table.go_back(RED)
    assert isinstance(table.screen, Lobby)
    assert tuple(seat.number for seat in table.view.seats) == guests


def test_two_guests_who_both_hold_carry_on_do_not_give_up_the_game():
    table = Evening().start("gelt").after_a_power_cut()
    table.go_back(RED)
    assert table.view.game == "gelt"


def test_a_drumming_child_neither_goes_back_nor_changes_what_a_hold_does():
    table = Counting().with_eight()
    table.drum(PINK, 12)
    table.wait(SECOND)
    table.hold(RED)
    table.choose("gelt", "party")
    assert table.screen.title == "Gelt Galore" and table.view.settings["party"]


def test_a_hello_in_the_lobby_is_forgotten():
    table = Counting().with_eight()
    table.tap(BLUE)
    table.wait(5 * SECOND)
    table.hold(BLUE)
    assert table.screen.title == "What shall we play?"


def test_what_does_not_apply_is_hidden():
    five, six = Evening().seat(*range(5)), Evening().seat(*range(6))
    five.choose("gremlins")
    six.choose("gremlins")
    assert "all_at_once" not in five.keys and "all_at_once" in six.keys
    five.choose("back", "gelt", "spinner")
    assert five.view.settings["spinner"] == "die"  # it flips, with no dreidel to choose
    six.choose("back", "players", "seat-1")
    assert "head_start_ms" in six.keys and not {"tater_tots", "freezes"} & {*six.keys}
    six.choose("little_one", "seat-1")
    assert "head_start_ms" not in six.keys


def test_what_an_earlier_release_stored_keeps_its_meaning():
    stored = {"all_at_once": False, "volume": 85, "music_volume": 10}
    table = Evening(**stored).seat(*range(6))
    assert stored.items() <= table.view.settings.items() and table.notices == ""
    table.choose("gremlins", "start")
    assert len(table.record[0]["players"]) == 3
    assert len(Evening().start("gremlins", *range(6)).record[0]["players"]) == 6


def at_the_results():
    table = Evening(deck="real", best_of=3).start("gremlins")
    table.pause()
    table.choose("players", "seat-1", "leave")
    table.until(lambda: "lobby" in table.keys)
    return table


def idling():
    table = Evening().seat(RED, BLUE)
    table.choose("back")
    table.wait(130 * SECOND)
    return table


IDLE_SCREENS = {
    "lobby": lambda: Counting().with_eight(),
    "attract": idling,
    "menu": lambda: Evening().seat(RED, BLUE),
    "results": at_the_results,
    "welcome back": lambda: Evening().start("gremlins").after_a_power_cut(),
}


@pytest.mark.parametrize("screen", IDLE_SCREENS)
def test_the_hosts_phone_starts_a_game_with_its_options_and_ends_it(screen):
    table = IDLE_SCREENS[screen]()
    assert "gelt" in [option.key for option in table.view.offers["play"].options]
    for path in (("party",), ("variant", "treats"), ("start",)):
        assert table.by_phone("play", "gelt", *path) is None
    while not table.view.game:
        assert "play" not in table.view.offers and table.by_phone("scene", "enter") is None
    assert (table.record[0]["party"], table.record[0]["variant"]) == (True, "treats")
    assert table.after_a_power_cut().screen.game == "gelt"
    assert table.by_phone("play", "gelt", "start")
    for path in (("game", "pause"), ("scene", "quit"), ("scene", "yes")):
        assert table.by_phone(*path) is None
    assert isinstance(table.screen, Lobby) and table.snapshot.unfinished is None


@pytest.mark.parametrize("screen", [HowTo, Ready])
def test_the_hosts_phone_backs_out_of_the_wrong_game_before_it_begins(screen):
    table = Counting(snapshot=Snapshot(NOBODY, (shipped(),))).with_eight()
    assert table.by_phone("play", "quiz", "start") is None
    while not isinstance(table.screen, screen):
        assert table.by_phone("scene", "enter") is None
    assert table.by_phone("game", "back") is None
    assert isinstance(table.screen, Lobby) and table.snapshot.unfinished is None


def test_a_phone_alone_plays_a_whole_game_and_is_never_told_to_slap_or_hold():
    table, labels = Evening(nights=4).start("gelt"), set()
    while table.view.can_pause:
        table.until(lambda: "scene" in table.view.offers or not table.view.can_pause)
        if table.view.can_pause:
            options = table.view.offers["scene"].options
            labels |= {option.label for option in options if isinstance(option.label, Text)}
            assert table.by_phone("scene", options[0].key) is None
    assert "shin" in [line.get("face") for line in table.record] and "Spin" in labels
    assert not [label for label in labels if re.search("slap|hold|pad", label, re.IGNORECASE)]


@pytest.mark.parametrize("game", list(plugins.installed()))
def test_in_a_pause_every_game_has_its_scores_on_the_hosts_phone(game):
    table = Evening().start(game)
    table.pause()
    assert [option.value.isdigit() for option in table.view.offers["correct"].options] == [True] * 2


def test_the_hosts_phone_shows_the_counts_and_who_has_stepped_out():
    table = Evening().start("gremlins", RED, BLUE, GREEN)
    counts = [str(len(deck)) for deck in table.game.decks]
    assert [option.value for option in table.view.offers["scores"].options] == counts
    table.pause()
    assert table.by_phone("correct", "seat-1", "step-out") is None
    values = [option.value for option in table.view.offers["correct"].options]
    assert ["Stepped out" in value for value in values] == [False, True, False]


def test_going_back_from_a_game_leaves_the_cursor_on_it():
    table = Evening().seat(RED, BLUE)
    table.choose("quiz", "back")
    assert on_the_page(table)[table.view.menu.cursor] == "quiz"


@pytest.mark.parametrize("game", ["gremlins", "gelt"])
def test_in_a_pause_a_guests_options_are_those_of_this_game_and_fit_one_page(game):
    table = Evening().start(game, RED, BLUE, GREEN)
    table.pause()
    table.choose("players", "seat-1")
    assert "leave" in on_the_page(table) and "location" not in table.keys


def before_the_deal(screen, *seats):
    table = Counting(snapshot=Snapshot(NOBODY, (shipped(),))).start("gremlins", *seats)
    while not isinstance(table.screen, screen):
        table.hold(RED)
    return table


@pytest.mark.parametrize(
    ("screen", "seats"),
    [(HowTo, [RED]), (HowTo, [RED, BLUE]), (Practice, [RED, BLUE]), (Ready, [RED, BLUE])],
)
def test_a_pad_backs_out_of_the_wrong_game_before_it_begins(screen, seats):
    table = before_the_deal(screen, *seats)
    table.hold(seats[-1])
    table.choose("back")
    assert "start" in table.keys and not table.record


def test_the_hosts_phone_backs_out_of_the_practice():
    table = before_the_deal(Practice, RED, BLUE)
    assert table.by_phone("game", "back") is None
    assert "start" in table.keys and not table.record


def test_the_practice_waits_while_its_menu_is_open():
    table = before_the_deal(Practice, RED, BLUE)
    table.hold(RED)
    table.wait(20 * SECOND)
    assert table.keys == ["skip", "back"]
    table.choose("skip")
    assert isinstance(table.screen, Ready)


def test_a_hold_does_not_wait_for_the_announcer():
    table = before_the_deal(HowTo, RED, BLUE)
    table.send(VoiceState(table.now, frozenset({"en"}), speaking=True))
    table.hold(RED)
    assert table.keys == ["skip", "back"] and table.screen.step == 1


def test_the_last_guest_to_be_ready_can_still_back_out():
    table = before_the_deal(Ready, RED, BLUE)
    table.tap(BLUE)
    table.hold(RED)
    table.wait(5 * SECOND)
    assert table.keys == ["go", "back"] and not table.record


def test_two_hands_that_rest_on_their_pads_do_not_leave_the_ready_check():
    table = before_the_deal(Ready, RED, BLUE)
    table.press(BLUE + 1, 2 * SECOND)
    table.tap(RED, 2 * SECOND)
    table.choose("go")
    assert table.view.can_pause


@pytest.mark.parametrize(("game", "key"), [("gelt", "skip-card"), ("quiz", "skip")])
def test_a_refused_choice_says_why_in_the_pause_and_is_no_button_on_the_phone(game, key):
    table = Evening().start(game)
    assert key not in [option.key for option in table.view.offers["game"].options]
    table.pause()
    assert {o.key: o.help for o in table.view.menu.options}[key] == "No card is open."
    assert table.by_phone("scene", key) == "No card is open."


@pytest.mark.parametrize("game", list(plugins.installed()))
def test_a_pause_keeps_its_rows_whether_or_not_there_is_something_to_undo_or_skip(game):
    table, pages = Evening().start(game), set()
    for _ in range(5):
        table.by_phone("game", "pause")
        pages.add(tuple(on_the_page(table)))
        table.choose("resume")
        for seat in (RED, BLUE):
            table.guests.add(seat, SKILLS["sharp"])
        table.guests.see(table.view, table.now)
        table.wait(7 * SECOND)
        table.guests.by_seat.clear()
        table.wait(2 * SECOND)
    assert len(pages) == 1 and pages.pop()[1] == "undo"


def test_with_nothing_to_take_back_undo_says_so():
    table = Evening().start("gelt")
    table.pause()
    table.choose("undo")
    assert table.view.paused and table.notices == "There is nothing to take back."
