"""The writer on file systems that really are full or read-only. Mounting them needs root."""

import shutil
import subprocess
from contextlib import suppress

import pytest

from partytable.store import backups
from partytable.store import writer as writer
from partytable.store.database import Store
from partytable.store.home import STORE
from partytable.table.saved.snapshot import GameWritten
from tests.store.samples import FLIP, Table, fill, record

pytestmark = pytest.mark.boot


class Disk:
    def __init__(self, folder):
        self.folder = folder

    def spoil(self, how):
        if how == "read-only":
            subprocess.run(["mount", "-o", "remount,ro", self.folder], check=True)
        else:
            with suppress(OSError), (self.folder / "ballast").open("wb", buffering=0) as ballast:
                while True:
                    ballast.write(bytes(4096))

    def mend(self):
        # A file that is open for reading does not hinder this.
        subprocess.run(["mount", "-o", "remount,rw", self.folder], check=True)
        (self.folder / "ballast").unlink(missing_ok=True)


@pytest.fixture
def disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "card", folder], check=True)
    yield Disk(folder)
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.parametrize("how", ["full", "read-only"])
@pytest.mark.parametrize("last_stop", ["clean", "crash", "crash without index", "damaged"])
def test_the_table_starts_with_all_it_knew_warns_and_catches_up(disk, home, how, last_stop):
    on_disk = disk.folder / "home"
    fill(home)
    Table(home).close()
    with Store.open(home) as store:
        if last_stop.startswith("crash"):
            store.apply([GameWritten("open", 3, (FLIP,))])
            shutil.copytree(home, on_disk)
        snapshot = store.snapshot()
    if not on_disk.exists():
        shutil.copytree(home, on_disk)
    if last_stop == "crash without index":
        (on_disk / f"{STORE}-shm").unlink()
    if last_stop == "damaged":
        (on_disk / STORE).write_text("spoiled")
    disk.spoil(how)

    table, lines = Table(on_disk), snapshot.unfinished.lines
    assert table.snapshot == snapshot
    table.after(5, GameWritten("open", len(lines), (FLIP,)))
    assert table.warnings[-1].startswith("Games are not being saved") and how in table.warnings[-1]
    if last_stop != "damaged":
        backups.backup(on_disk, home / "rescued.zip")
        assert backups.check(home / "rescued.zip").startswith("2 game")

    disk.mend()
    table.after(5)
    assert table.warnings[-1] == (writer.RECOVERED if last_stop == "damaged" else None)
    assert record(on_disk, "open") == (*lines, FLIP)
    table.close()


def test_a_disk_that_fills_during_a_game_loses_nothing(disk):
    fill(disk.folder)
    table = Table(disk.folder)
    disk.spoil("full")
    for number in range(3, 400):
        table.after(1, GameWritten("open", number, (FLIP,)))
    assert "the disk is full" in table.warnings[0]
    disk.mend()
    table.after(5)
    assert table.warnings[-1] is None
    assert len(record(disk.folder, "open")) == 400
    table.close()
