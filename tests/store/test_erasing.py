"""Deleting a person reaches all that the table keeps, and renaming all that it shows."""

import json
import re
import shutil
import zipfile
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from partytable.cli import main
from partytable.decks.card import Card
from partytable.remote.jobs.history import _past_game
from partytable.show.speech.voices import Voices
from partytable.signals.events import SECOND
from partytable.store import backups, erasing
from partytable.store.database import Store
from partytable.store.faults import Unavailable
from partytable.store.home import LAST_GOOD, STORE
from partytable.store.log import LogFile
from partytable.table.messages import Change, Failed
from partytable.table.saved.snapshot import DocumentWritten, GameWritten, PersonReplaced, Write
from tests.rules.records import replay
from tests.store.samples import Table, add_cards, files, stored
from tests.table.evening import BLUE, GREEN, RED
from tests.table.test_teams import begin, play_out, two_teams, type_in, who
from tools.make_store_fixture import FORMATS, evening_from

MIRIAM, SARAH, BEAR = "#1", "#2", "#3"


@pytest.fixture(params=["31a0745", "31a0745-folder"])
def table(home, request):
    """With three people, past games, and a series that stands in or between its games."""
    with zipfile.ZipFile(FORMATS / f"{request.param}.zip") as fixture:
        fixture.extractall(home)
    table = Table(home)
    table.evening = evening_from(table.snapshot)
    table.evening.send(Failed(table.evening.now))  # to the lobby, with the series still on offer
    table.evening.table.room.seating.restore([])  # they have gone home
    yield table
    table.close()


def save(table):
    table.evening.wait(SECOND)
    table.after(0, *(output for output in table.evening.outputs if isinstance(output, Write)))


def holding(home, name):
    """The files, and the files inside zips, in which this name stands."""
    found = files(home)
    for path in filter(zipfile.is_zipfile, list(found)):
        with zipfile.ZipFile(path) as archive:
            found |= {path / member: archive.read(member) for member in archive.namelist()}
    spellings = name.encode(), json.dumps(name)[1:-1].encode()
    return {path for path, data in found.items() if any(each in data for each in spellings)}


def listed(capsys):
    capsys.readouterr()
    assert main(["games", "list"]) == 0
    return [line.split("\t")[3:] for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(("who", "name"), [(MIRIAM, "Miriam"), (SARAH, "שרה")])
def test_a_deleted_name_is_left_in_no_file(home, table, who, name):
    (home / "damaged-1").mkdir()
    for lexicon in ("lexicon.txt", "lexicon-he.txt", "damaged-1/lexicon.txt"):
        (home / lexicon).write_text(f"format = 1\n{name} = mee\n", encoding="utf-8")
    backups.refresh_last_good(home)
    for copy in (LAST_GOOD[1], "backups/replaced-1.zip", "damaged-1/last-good.zip"):
        (home / copy).parent.mkdir(exist_ok=True)
        shutil.copy(home / LAST_GOOD[0], home / copy)
    with Store.open(home) as store:
        store.copy_to(home / "damaged-1" / STORE)
    (home / "log.txt").write_text(f"KeyError: '{name}'\nThe disk is full\n", encoding="utf-8")
    clip = Voices(home).cache / "0123.wav"
    clip.parent.mkdir(parents=True)
    clip.write_bytes(b"RIFF")
    table.evening.table.room.saved.set_aside("people", {who: {"typed_name": name, "twin": "x"}})

    assert table.evening.by_phone("people", who, "delete", "yes") is None
    save(table)
    table.close()
    assert holding(home, name) == set() and not clip.exists()
    assert "The disk is full" in (home / "log.txt").read_text()
    for path in (LAST_GOOD[0], "backups/replaced-1.zip"):
        assert backups.check(home / path).startswith(("2 games", "3 games"))
    assert {home / STORE, home / "backups/replaced-1.zip" / STORE} <= holding(home, "Bear")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_lexicon_loses_only_the_entries_that_nobody_else_needs(home, table, encoding):
    with Store.open(home) as store:
        add_cards(store, "family", [Card("latke-lore", "Who wrote to Levi?", "Nobody")])
    stays = "# Ours\nformat = 1\nlatke = LAT-kee\nBear = BAIR\nLevi = LEH-vee\nMiriams = x\n"
    goes = "miriam = meer-YAHM\nZoe = ZOH-ee # her middle name\nMiriam Zoë = Mimi\n"
    (home / "lexicon.txt").write_text(stays + goes, encoding=encoding)
    name = "Miriam Zoë Bear-Levi"
    assert table.evening.order(Change("name", "Miriam", name, person=MIRIAM)).refusal is None
    assert table.evening.by_phone("people", MIRIAM, "delete", "yes") is None
    save(table)
    table.close()
    assert (home / "lexicon.txt").read_text() == stays


def test_an_earlier_or_merged_name_leaves_every_file_and_a_safety_copy_keeps_the_person(
    home, table
):
    lexicon = "Miriam = mee\nשרה = sah\nMimi = MEE-mee\n"
    (home / "lexicon.txt").write_text(lexicon, encoding="utf-8")
    (home / "log.txt").write_text("KeyError: 'Miriam'\n")
    backups.refresh_last_good(home)
    shutil.copy(home / LAST_GOOD[0], home / "backups/replaced-1.zip")
    for was, name in ("Miriam", "Mo"), ("Mo", "Mimi"):
        assert table.evening.order(Change("name", was, name, person=MIRIAM)).refusal is None
    table.evening.table.room.saved.remove_person(SARAH, MIRIAM)
    save(table)
    table.close()
    assert holding(home, "Miriam") == holding(home, "שרה") == set()
    assert (home / "lexicon.txt").read_text() == "Mimi = MEE-mee\n"
    assert main(["restore", str(home / "backups/replaced-1.zip")]) == 0
    people = stored(home).documents["people"]["people"]
    assert people.keys() == {MIRIAM, BEAR} and people[MIRIAM]["typed_name"] == "Mimi"


def test_history_names_a_teams_members_as_they_were_then_and_are_called_now(home):
    table = Table(home)
    table.evening = evening = two_teams()
    begin(evening)
    play_out(evening)
    evening.send(Failed(evening.now))  # to the lobby
    assert not type_in(evening, "Flo", RED)
    assert (
        evening.order(Change("name", "Ana", "Anabel", person=who(evening, "Ana"))).refusal is None
    )
    evening.table.room.saved.remove_person(who(evening, "Cy"), who(evening, "Flo"))
    assert evening.by_phone("people", who(evening, "Di"), "delete", "yes") is None
    save(table)
    table.close()
    with Store.open(home) as store:
        (game,), people = store.games(), evening.view.people
    assert sorted(_past_game(game, people)["members"]) == [["Anabel", "Ben"], ["Flo", "Ed"]]


def test_no_file_keeps_the_old_name_of_a_teams_member(home):
    table = Table(home)
    table.evening = evening = two_teams()
    begin(evening)
    play_out(evening)
    ana, ben = who(evening, "Ana"), who(evening, "Ben")
    assert evening.order(Change("name", "Ana", "Anabel", person=ana)).refusal is None
    assert evening.order(Change("name", "Ben", "Benedikt", person=ben)).refusal is None
    evening.send(Failed(evening.now))  # to the lobby
    assert evening.by_phone("people", ben, "delete", "yes") is None
    save(table)
    table.close()
    assert holding(home, "Anabel") and not holding(home, '"Ana"')
    assert not holding(home, "Benedikt") and not holding(home, '"Ben"')
    assert ben not in repr(stored(home).documents["people"])


def test_a_power_cut_only_delays_the_erasing_and_no_new_backup_waits_for_it(home, table, tmp_path):
    table.close()
    assert table.evening.by_phone("people", MIRIAM, "delete", "yes") is None
    with Store.open(home) as store:
        store.apply(output for output in table.evening.outputs if isinstance(output, Write))
    (tmp_path / "out").mkdir()
    backups.backup(home, tmp_path / "out/party.zip")
    assert holding(home, "Miriam") and not holding(tmp_path / "out", "Miriam")
    Table(home).close()
    assert not holding(home, "Miriam")


def test_the_games_of_a_deleted_person_stay_and_do_not_bring_them_back(home, table, capsys):
    assert table.evening.by_phone("people", MIRIAM, "delete", "yes") is None
    save(table)
    assert listed(capsys)[-2:] == [["שרה, Bear, ?", "won by שרה"], ["?, שרה, Bear", "won by ?"]]
    with Store.open(home) as store:
        assert replay(store.record(store.games()[-1].id)).over
    again = evening_from(stored(home))
    again.choose("resume")
    again.wait(10 * SECOND)
    assert [(seat.number, seat.person) for seat in again.view.seats] == [
        (RED, ""),
        (BLUE, SARAH),
        (GREEN, BEAR),
    ]
    assert "Miriam" not in repr((again.view, again.outputs))


def test_a_new_name_stands_in_past_games(home, table, capsys):
    assert table.evening.order(Change("name", "Miriam", "Mimi", person=MIRIAM)).refusal is None
    save(table)
    assert listed(capsys)[-1] == ["Mimi, שרה, Bear", "won by Mimi"]
    assert "Miriam" not in repr(stored(home))


def seat(number, name, person="", **more):
    return {"number": number, "name": name, "person": person, **more}


def changed(home, change, players, guests, *moves):
    notes = {"series": {"players": [0, 1]}, "guests": guests}
    with Store.open(home) as store:
        store.apply([GameWritten("g", 0, ({"players": players}, *moves), notes), change])
        game = store.snapshot().unfinished
    return game.lines[0]["players"], game.notes["guests"], *game.lines[1:]


def test_a_guest_who_came_late_and_left_early_is_found(home):
    def visit(guest):
        join = {"do": "join", "name": guest["name"], "guest": guest}
        return join, {"do": "leave", "seat": 2, "guest": guest}

    game = ["A", "B"], [seat(0, "A", "#1"), seat(1, "B", "#2")]
    noa = seat(2, "Noa", "#3", picture="face-owl", little_one=True)
    found = changed(home, PersonReplaced("#3", "Noa"), *game, *visit(noa))
    assert found == (*game, *visit(seat(2, "?", "#deleted")))


@pytest.mark.parametrize(
    ("change", "guests", "players"),
    [
        # Renamed under an earlier release, which left the header as it was.
        (PersonReplaced("#1", "Noa"), [seat(0, "Nono", "#1"), seat(1, "Owl", "#2")], ["?", "Owl"]),
        # The first release's seats have no ids.
        (PersonReplaced("Fox", "Noa"), [seat(0, "Fox"), seat(1, "Owl")], ["?", "Owl"]),
        # Somebody else had that name then, or a bot.
        (PersonReplaced("#9", "Fox"), [seat(0, "Fox", "#1"), seat(1, "Owl")], ["Fox", "Owl"]),
        (PersonReplaced("#9", "Fox"), [seat(0, "Fox", bot="sharp")], ["Fox", "Owl"]),
        # A merge, and one with somebody who was in the same game.
        (PersonReplaced("#1", "Fox", "#7", "Noa"), [seat(0, "Fox", "#1")], ["Noa", "Owl"]),
        (
            PersonReplaced("#1", "Fox", "#2", "Owl"),
            [seat(0, "Fox", "#1"), seat(1, "Owl", "#2")],
            ["?", "Owl"],
        ),
        # Damaged seats hide nobody.
        (PersonReplaced("#1", "Fox"), [7, {"number": "x"}], ["?", "Owl"]),
    ],
)
def test_who_is_meant_in_a_stored_game(home, change, guests, players):
    assert changed(home, change, ["Fox", "Owl"], guests)[0] == players


def test_a_table_that_began_without_the_store_deletes_nobody_in_it(home, monkeypatch):
    changed(home, DocumentWritten("people", {"made": 1}), ["Noa"], [seat(0, "Noa", "#1")])
    with monkeypatch.context() as patch:
        patch.setattr(Store, "open", lambda home: raise_(Unavailable(home, "the disk is slow")))
        table = Table(home)
    table.after(9, PersonReplaced("#1", "Fox"))
    table.close()
    assert stored(home).unfinished.lines[0]["players"] == ["Noa"]


def raise_(error):
    raise error


def test_a_log_may_be_rolled_over_while_a_name_is_blanked_out(home, monkeypatch):
    def rolls_over_first(pattern):
        def finditer(data):
            if not (home / "log.txt.1").exists():
                LogFile(home).doRollover()
            return re.finditer(pattern, data)

        return SimpleNamespace(finditer=finditer)

    with Store.open(home) as store:
        store.apply([PersonReplaced("#1", "Miriam", erase=("Miriam",))])
    (home / "log.txt").write_text("The disk is full\n" * 1000 + "KeyError: 'Miriam'\n")
    monkeypatch.setattr(erasing, "re", Mock(wraps=re, compile=rolls_over_first))
    erasing.finish(home)
    assert "The disk is full" in (home / "log.txt.1").read_text()
    assert holding(home, "Miriam") == set()
