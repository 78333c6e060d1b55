"""The example game, found by its entry point as it is after ``pip install``."""

import json
import sys
from dataclasses import replace
from functools import partial
from importlib.metadata import EntryPoint, entry_points

import pygame
import pytest

from partytable import plugins
from partytable.api import Ask, Bot, Page, Play, choice
from partytable.cli import main
from partytable.show import assets, games
from partytable.show.sound import Speaker
from partytable.show.stage import Stage
from partytable.signals.events import SECOND
from partytable.table.bots import SKILLS
from partytable.table.game import Catalogue
from partytable.table.messages import Change
from partytable.table.saved.snapshot import Snapshot
from tests.table.evening import BLUE, RED, Evening
from tests.table.phones import races

CACHES = plugins.installed, games.find, games.drawable, assets.find


@pytest.fixture
def install(monkeypatch):
    def install(**targets):
        added = [EntryPoint(name, target, plugins.GROUP) for name, target in targets.items()]
        monkeypatch.setattr(
            plugins, "entry_points", lambda group: [*entry_points(group=group), *added]
        )
        for cache in CACHES:
            cache.cache_clear()

    install(quickdraw="quickdraw:GAME", buzzer="buzzer:GAME")
    yield install
    for cache in CACHES:
        cache.cache_clear()


def played_by_bots(table, seats):
    for seat in seats:
        table.guests.add(seat, SKILLS["sharp"])
    table.play_to_results()


def test_simulate_plays_it_to_the_end_and_the_referee_agrees(install, tmp_path, capsys):
    file = str(tmp_path / "duel.jsonl")
    assert main(["simulate", "quickdraw", "--players", "2", "--record", file]) == 0
    assert main(["referee", file]) == 0
    simulated, refereed = map(json.loads, capsys.readouterr().out.splitlines())
    assert simulated == refereed and 3 in simulated["points"]


@pytest.mark.parametrize("guests", range(3, 9))
def test_any_number_of_guests_reach_a_final_of_a_game_for_two(install, guests):
    table, games_played = Evening().start("quickdraw", *range(guests)), []
    while True:
        played_by_bots(table, range(guests))
        games_played.append(table.record[0]["players"])
        if "next" not in table.keys:
            break
        table.choose("next")
    assert len(games_played) == guests - 1 and {len(players) for players in games_played} == {2}
    assert len({name for players in games_played for name in players}) == guests


def test_its_setting_is_apart_from_one_of_the_same_name(install):
    table = Evening(pace="frantic").seat(RED, BLUE)
    table.choose("quickdraw", "pace")
    assert (table.view.settings["quickdraw.pace"], table.view.settings["pace"]) == (8, "frantic")
    assert table.order(Change("quickdraw.pace", 8, 4)).refusal is None


def test_its_record_board_comes_up_after_those_of_the_shipped_games(install):
    rows = {"unit": "", "rows": [["Red", 30]]}
    hall = {"wins": {"Red": 2}, "boards": {"Quickest slaps": rows, "Gelt Galore": rows}}
    table = Evening(snapshot=Snapshot({"fame": hall})).start("quickdraw")
    played_by_bots(table, (RED, BLUE))
    table.choose("lobby")
    table.hold(RED)
    table.choose("table", "fame")
    stage, surface, written = Stage(live=False), pygame.Surface((640, 360)), set()
    for second in range(0, 24, 4):
        stage.draw(surface, table.view, table.now + second * 10**9)
        written |= {each.text for each in stage.canvas.written}
    assert {"Quickest slaps", "Gelt Galore", "Quickest draws"} <= written


def test_its_own_screen_art_and_sound_are_used(install):
    table = Evening().start("quickdraw")
    table.until(lambda: getattr(table.screen, "star", False))
    stage = Stage(settled=True)
    stage.draw(pygame.Surface((640, 360)), table.view, table.now)
    assert "Now!" in [each.text for each in stage.canvas.written]
    speaker = Speaker()
    assert speaker.poll(0) is None
    speaker.play(table.cues[-1])
    assert table.cues[-1].sound.value == "quickdraw/bell" and pygame.mixer.get_busy()
    speaker.close()


@pytest.mark.parametrize(
    "source",
    [
        "import not_there",
        "GAME = 7",
        "raise SystemExit",
        "from partytable.games.gelt import GAME",
        "import dataclasses as d, quickdraw\nGAME = d.replace(quickdraw.GAME, show=lambda: 1 / 0)",
    ],
)
def test_one_that_fails_to_load_is_named_and_the_table_starts(
    install, source, tmp_path, monkeypatch, caplog
):
    (tmp_path / "broken.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "broken", raising=False)
    install(quickdraw="broken:GAME")
    table = Evening(games=games.drawable())
    assert "quickdraw did not load" in table.notices and "quickdraw" in caplog.text
    keys = table.seat(RED, BLUE).keys
    assert keys[:3] == ["gremlins", "gelt", "quiz"] and "quickdraw" not in keys
    sys.modules.pop("broken", None)


def test_bots_run_a_race_without_a_card_and_an_endless_game_is_named_in_one_line():
    table, openings = Evening(games=races()).start("race", RED, BLUE), set()
    table.watchers.append(lambda view: openings.add(view.screen.crowd.since))
    table.guests.add(BLUE, SKILLS["sharp"])
    with pytest.raises(TimeoutError, match=r"^the game did not end in .{,100}$"):
        table.play_to_results(20 * SECOND)
    assert len(openings) > 2  # a race that nobody runs lasts a minute


def test_a_plain_games_long_menu_stays_whole_for_its_bot():
    taken = []

    class Squares(Play):
        def carry_on(self):
            pass

        def screen(self):
            return Page("Squares")

        def ask(self):
            squares = (choice(str(n), str(n), partial(taken.append, n)) for n in range(9))
            return Ask("", tuple(squares), seat=BLUE)

    class LastSquare(Bot):
        def choose(self, view, menu):
            return 8

    game = replace(plugins.installed()["dreidel"], play=Squares, bot=LastSquare)
    table = Evening(games=Catalogue([game])).start("dreidel", RED, BLUE)
    table.guests.add(BLUE, SKILLS["sharp"])
    table.guests.see(table.view, table.now)
    table.until(lambda: taken == [8], seconds=20)
