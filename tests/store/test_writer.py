import itertools
import random
import shutil
import sqlite3
import threading

import pytest

from partytable.decks.card import Pack
from partytable.store import backups, connection
from partytable.store import writer as writer
from partytable.store.database import Store
from partytable.store.faults import StoreInUse
from partytable.store.home import LAST_GOOD, STORE
from partytable.table.saved.snapshot import (
    DocumentWritten,
    GameEnded,
    GameWritten,
    Snapshot,
    TagBound,
    TagRemoved,
)
from tests.store.samples import (
    FLIP,
    HEADER,
    QUESTION,
    SUMMARY,
    TAG,
    Table,
    add_cards,
    files,
    fill,
    record,
    stored,
    tamper,
)


@pytest.fixture(autouse=True)
def no_backup_unless_asked(monkeypatch):
    monkeypatch.setattr(writer, "BACKUP_SOON", 300.0)


@pytest.fixture
def backed_up(home):
    snapshot = fill(home)
    Table(home).close()
    return snapshot


def overwrite(path, start, junk):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(junk)


def test_a_round_is_one_commit_and_an_idle_round_is_none(home):
    table = Table(home)
    log = home / f"{STORE}-wal"
    table.after(0, GameWritten("g", 0, (HEADER,)))
    before = log.stat().st_size
    table.after(0, *(GameWritten("g", n, (FLIP,), {"n": n}) for n in range(1, 41)))
    after = log.stat().st_size
    assert 0 < after - before <= 3 * (4096 + 24)
    for _ in range(50):
        table.after(1)
    assert log.stat().st_size == after
    assert len(record(home, "g")) == 41
    assert table.warnings == table.changes == []


def test_run_saves_what_is_left_before_it_returns(home):
    table, stop = Table(home), threading.Event()
    table.put(GameWritten("g", 0, (HEADER,)))
    stop.set()
    table.run(stop)
    assert record(home, "g") == (HEADER,)
    assert backups.check(home / LAST_GOOD[0]).startswith("1 game")


def test_the_table_hears_of_a_commands_changes_but_not_of_its_own(home):
    table = Table(home)
    table.after(0)
    table.after(0, TagBound(TAG))
    assert table.changes == []
    with Store.open(home) as command:
        command.apply([TagRemoved(TAG.uid)])
        table.after(0)
        add_cards(command, "new", [QUESTION])
        table.after(0)
    assert table.changes == [Snapshot(), Snapshot(packs=(Pack("new", (QUESTION,)),))]


def test_an_unchanged_store_is_not_backed_up_again(home, backed_up):
    before = (home / LAST_GOOD[0]).stat().st_ino
    Table(home).close()
    assert (home / LAST_GOOD[0]).stat().st_ino == before
    assert not (home / LAST_GOOD[1]).exists()


def test_a_backup_follows_a_games_end(home, backed_up):
    table = Table(home)
    table.after(0, GameEnded("open", SUMMARY))
    table.after(writer.BACKUP_SOON + 1)
    table._backup.result()
    assert backups.last_good_snapshot(home).unfinished is None


DAMAGE = {
    "noise": lambda file: file.write_bytes(random.Random(1).randbytes(9000)),
    "emptied": lambda file: file.write_bytes(b""),
    "one byte": lambda file: file.write_bytes(b"S"),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:10000]),
    "header": lambda file: overwrite(file, 0, bytes(100)),
    "pages": lambda file: overwrite(file, 4096, b"\xff" * 30000),
    "a row": lambda file: tamper(file.parent, "UPDATE documents SET value = '[1'"),
    "a card": lambda file: tamper(file.parent, "UPDATE cards SET card = '{\"text\": 3}'"),
    "not text": lambda file: tamper(file.parent, "UPDATE tags SET tag = CAST(x'ff' AS TEXT)"),
    "a table": lambda file: tamper(file.parent, "DROP TABLE lines"),
    "foreign": lambda file: tamper(file.parent, "PRAGMA application_id = 7"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_store_is_set_aside_and_the_last_good_one_returns(home, backed_up, damage):
    DAMAGE[damage](home / STORE)
    damaged = (home / STORE).read_bytes()
    table = Table(home)
    assert table.snapshot == backed_up
    assert (home / "damaged-1" / STORE).read_bytes() == damaged
    table.after(0)
    assert table.warnings == [writer.RECOVERED]
    table.after(0, GameWritten("open", 3, (FLIP,)))
    assert table.warnings == [writer.RECOVERED, None]
    assert len(record(home, "open")) == 4


@pytest.mark.system
def test_no_spoiled_byte_stops_the_start(home, backed_up, tmp_path):
    rng = random.Random(2)
    good = (home / STORE).read_bytes()
    used = [at for at, byte in enumerate(good) if byte]
    for trial, at in enumerate(itertools.chain(range(16, 100, 3), rng.sample(used, 120))):
        copy = shutil.copytree(home, tmp_path / str(trial))
        overwrite(copy / STORE, at, bytes([good[at] ^ 1 << rng.randrange(8)]))
        table = Table(copy)
        table.after(0, GameWritten("new", 0, (HEADER,)))
        table.close()
        assert table.warnings or record(copy, "new") == (HEADER,)


def test_a_lost_store_does_not_pass_for_a_new_one(home, backed_up):
    (home / STORE).unlink()
    assert Table(home).snapshot == backed_up


def test_a_damaged_backup_gives_way_to_the_one_before(home, backed_up):
    table = Table(home)
    table.put(DocumentWritten("settings", {"volume": 9}))
    table.close()
    for name in (STORE, LAST_GOOD[0]):
        (home / name).write_bytes(b"spoiled")
    assert Table(home).snapshot == backed_up


def test_with_no_good_backup_the_table_starts_afresh_and_deletes_nothing(home, backed_up):
    for name in (STORE, LAST_GOOD[0]):
        (home / name).write_bytes(name.encode())
    table = Table(home)
    assert (table.snapshot, table.warnings) == (Snapshot(), [writer.STARTED_EMPTY])
    assert set(files(home / "damaged-1").values()) == {STORE.encode(), LAST_GOOD[0].encode()}


def test_damage_that_the_start_cannot_see_is_found_later_and_costs_the_evening_nothing(
    home, backed_up
):
    with Store.open(home) as store:
        store.apply([GameWritten("tonight", 0, (HEADER, FLIP))])
    tamper(home, "UPDATE lines SET line = 'rot' WHERE game = 1")
    table = Table(home)
    table.after(0, GameWritten("tonight", 2, (FLIP,)), DocumentWritten("fame", {"wins": 1}))
    assert table.warnings == []
    table.close()
    assert table.warnings == [writer.RECOVERED]
    assert record(home, "won") == (HEADER, FLIP)
    assert stored(home).unfinished.lines == (HEADER, FLIP, FLIP)
    assert stored(home).documents["fame"] == {"wins": 1}


@pytest.mark.parametrize("crashed", [False, True])
def test_a_newer_store_is_left_untouched(home, tmp_path, crashed):
    fill(tmp_path / "newer")
    db = sqlite3.connect(tmp_path / "newer" / STORE)
    db.execute("PRAGMA user_version = 99")
    if not crashed:
        db.close()
    shutil.copytree(tmp_path / "newer", home)  # after a crash, only the log knows the version
    db.close()
    before = files(home)
    table = Table(home)
    table.after(1000, GameWritten("g", 0, (HEADER,)))
    table.close()
    assert (table.snapshot, table.warnings) == (Snapshot(), [writer.NEWER])
    after = files(home)
    for scratch in ("table.lock", f"{STORE}-shm"):
        before[home / scratch] = after[home / scratch] = None
    assert after == before


def test_a_full_disk_warns_and_is_caught_up_with(home, monkeypatch):
    fill(home)
    connect = connection.connect

    def cramped(*arguments):
        db = connect(*arguments)
        db.execute("PRAGMA max_page_count = 1")
        return db

    long = tuple({"n": n} for n in range(2000))
    with monkeypatch.context() as patch:
        patch.setattr(connection, "connect", cramped)
        table = Table(home)
        table.after(0, GameWritten("open", 3, long))
        table.after(5, GameWritten("open", 2003, (FLIP,)))
    assert table.warnings == ["Games are not being saved: the disk is full. Play goes on."]
    table.after(5)
    assert table.warnings[1:] == [None]
    assert record(home, "open") == (HEADER, FLIP, FLIP, *long, FLIP)


def test_a_table_that_could_not_read_its_store_never_overwrites_the_hall_of_fame(home, tmp_path):
    home.write_text("a file where the folder should be")
    table = Table(home)
    table.after(5, DocumentWritten("settings", {}), GameWritten("g", 0, (HEADER,)))
    assert table.warnings[0].startswith("Games are not being saved")
    home.unlink()
    fill(home)
    table.after(5)
    assert stored(home).documents == {"settings": {"volume": 3}}
    assert record(home, "g") == (HEADER,)
    assert table.changes[0].tags == {TAG.uid: TAG}


def test_a_second_table_keeps_its_hands_off(home):
    first, second = Table(home), Table(home)
    second.after(10, GameWritten("g", 0, (HEADER,)))
    assert (first.warnings, second.warnings) == ([], [writer.IN_USE])
    assert record(home, "g") == ()


def test_only_the_running_table_itself_can_restore(home, tmp_path):
    snapshot = fill(tmp_path / "other")
    backups.backup(tmp_path / "other", tmp_path / "b.zip")
    table = Table(home)
    table.put(GameWritten("replaced", 0, (HEADER,)))
    with pytest.raises(StoreInUse, match="the table is running"):
        backups.restore(home, tmp_path / "b.zip")
    assert table.restore(tmp_path / "b.zip") == snapshot
    table.after(0, GameWritten("open", 3, (FLIP,)))
    assert len(record(home, "open")) == 4
    assert backups.check(home / "backups/replaced-1.zip").startswith("1 game")
