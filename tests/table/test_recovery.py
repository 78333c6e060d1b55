"""No failure ends the party, and none comes back at every start."""

import shutil
from dataclasses import replace
from random import Random

import pytest

from partytable.decks.card import Card, Effect, Tag
from partytable.games.gremlins.bot import GremlinsBot
from partytable.games.gremlins.scene import GremlinsPlay
from partytable.signals.events import SECOND
from partytable.store import backups
from partytable.store.database import Store
from partytable.store.home import LAST_GOOD
from partytable.table.messages import Failed
from partytable.table.saved.snapshot import DocumentWritten, GameEnded, Snapshot, TagBound
from partytable.table.views.evening import Attract, Lobby
from tests.evenings.monkey import painter
from tests.store.samples import add_cards, tamper
from tests.table.evening import RED, Evening
from tests.table.stored import Stored, damage, save


def fail(*_):
    raise ZeroDivisionError("planted")


@pytest.mark.parametrize(
    "place", [(GremlinsPlay, "tick"), (GremlinsPlay, "screen"), (GremlinsBot, "watch"), None]
)
def test_a_failure_leads_to_the_lobby_and_the_second_gives_the_game_up(place, monkeypatch, caplog):
    def fails(table):
        if place is None:  # the screen reports a painter's
            table.send(Failed(table.now))
        table.wait(5 * SECOND)
        assert isinstance(table.screen, Lobby) and "something went wrong" in table.notices
        assert table.view.seats == seats and (place is None or "planted" in caplog.text)

    table = Evening(recovers=True).start("gremlins", RED)
    seats = table.view.seats
    if place:
        monkeypatch.setattr(*place, fail)
    fails(table)
    table.hold(RED)
    assert "resume" in table.keys
    table = table.after_a_power_cut()
    table.choose("resume")
    fails(table)
    assert [output for output in table.outputs if isinstance(output, GameEnded)]
    assert isinstance(table.after_a_power_cut().screen, Lobby)


def test_a_saved_game_with_a_seat_that_is_not_there_is_kept_and_not_resumed():
    snapshot = Evening().start("gremlins").snapshot
    game = snapshot.unfinished
    notes = {**game.notes, "series": {**game.notes["series"], "players": [0, 9]}}
    table = Evening(snapshot=replace(snapshot, unfinished=replace(game, notes=notes)))
    assert isinstance(table.screen, Lobby) and "Its record is kept" in table.notices


def test_a_misspelt_key_costs_one_board_and_is_set_aside():
    boards = {"Quickest slaps": {"unit": "ms", "rowz": []}, "Gelt Galore": {"rows": [["Red", 9]]}}
    table = Evening(
        snapshot=Snapshot({"fame": {"wins": {"Red": 2, "Blue": "x"}, "boards": boards}})
    )
    table.wait(SECOND)
    assert "set aside" in table.notices
    lost = {"wins": {"Blue": "x"}, "boards": {"Quickest slaps": boards["Quickest slaps"]}}
    assert table.snapshot.documents["set-aside"]["values"] == [{"fame": lost}]
    table.wait(130 * SECOND)
    assert isinstance(table.screen, Attract)
    assert [board.title for board in table.screen.boards] == ["Most wins", "Gelt Galore"]
    assert not table.after_a_power_cut().notices


def test_a_store_with_an_unreadable_value_is_not_called_a_good_backup(home):
    save(home, [DocumentWritten("fame", {"wins": {"Red": 1}})])
    backups.refresh_last_good(home)
    good = (home / LAST_GOOD[0]).read_bytes()
    save(home, [DocumentWritten("fame", {"winz": {"Red": 2}})])
    backups.refresh_last_good(home)
    assert (home / LAST_GOOD[0]).read_bytes() == good


@pytest.fixture(scope="module")
def full_homes(tmp_path_factory):
    """For each game, a store with one game over, one under way, a pack and tags."""
    homes = []
    for game in ("gremlins", "gelt"):
        home = tmp_path_factory.mktemp(game)
        cards = [
            Card("latke-lore", "Oil?", "Yes"),
            Card("pot-o-gelt", "Sing", None, effect=Effect("treat")),
        ]
        with Store.open(home) as store:
            add_cards(store, "family", cards)
        table = Evening(best_of=3).start("gremlins", RED)
        table.play_to_results()
        table.choose("lobby", "yes")
        table.hold(RED)
        table.choose(game, "start")
        table.wait(40 * SECOND)
        tag = TagBound(Tag("04AABBCC", "latke-lore", cards[0].id))
        save(home, [DocumentWritten("settings", {"best_of": 3}), *table.outputs, tag])
        homes.append(home)
    return homes


def test_a_wrong_card_is_set_aside_and_the_rest_stays(full_homes, home):
    shutil.copytree(full_homes[0], home)
    tamper(home, "UPDATE cards SET card = replace(card, 'latke-lore', 'latke')")
    table = Stored(home)
    assert "set aside" in table.warnings[0] and "resume" in table.keys
    assert [card.text for card in table.snapshot.packs[1].cards] == ["Sing"]
    assert table.snapshot.documents["set-aside"]["values"][0]["cards"]["text"] == "Oil?"


@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(n, marks=pytest.mark.system) for n in range(12, 120))]
)
def test_one_wrong_value_never_needs_a_recovery(full_homes, home, seed):
    shutil.copytree(full_homes[seed % 2], home)
    what = damage(home, Random(seed))
    table, draw = Stored(home), painter()
    if "resume" in table.keys:
        draw(table.view, table.now)
        table.choose("resume")
    for _ in range(3):
        table.wait(50 * SECOND)
        draw(table.view, table.now)
    assert "cannot be resumed" not in table.after_a_power_cut().notices, what
