"""A folder stands in for the stick. tests/image plugs one into an emulated Pi."""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from partytable.app.stick import StickJobs
from partytable.devices import stick
from partytable.devices.system import CommandFailed
from partytable.store import backups
from partytable.store.database import Store
from partytable.table.messages import StickRequest
from tests.table.evening import RED, Evening


class Box(Evening):
    def __init__(self, home):
        super().__init__()
        self.restored, self._requests = [], []
        self.worker = StickJobs(home, self.hear_of, self.restored.append)

    def heard(self, output):
        super().heard(output)
        if isinstance(output, StickRequest):
            self._requests.append(output)

    def hear_of(self, state):
        self.send(replace(state, t=self.now))

    def do(self, *keys):
        self.choose(*keys)
        self.worker.poll()
        while self._requests:
            self.worker.carry_out(self._requests.pop(0))
        return " ".join(getattr(self.screen, "lines", ()))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    @contextmanager
    def mounted(name):
        yield tmp_path / "stick"

    for name in ("stick", "links"):
        (tmp_path / name).mkdir()
    (tmp_path / "links/sda1").touch()
    (tmp_path / "mounts").write_text("/dev/mmcblk0p2 / ext4 rw 0 0\n")
    monkeypatch.setattr(stick, "LINKS", tmp_path / "links")
    monkeypatch.setattr(stick, "MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(stick, "mounted", mounted)
    return tmp_path / "stick"


@pytest.fixture
def box(home, folder):
    box = Box(home)
    box.tap(RED)
    return box


def test_a_quiz_is_imported_and_what_it_lost_is_named(box, folder, home):
    (folder / "Quizzes").mkdir()
    (folder / "Quizzes/Party.csv").write_text("question,answer\nOne?,1\nTwo?,\nThree?,3\nFour?,4\n")
    for junk in ("._Party.csv", "~$Party.xlsx", "holiday.jpg"):
        (folder / junk).touch()
    assert box.do() == "" and box.keys == ["import", "backup", "report", "back"]
    box.choose("import")
    assert box.keys == ["file-Quizzes/Party.csv", "back"]
    assert box.do(box.keys[0]).startswith("Party: 3 new cards and 1 part left out. Line 3: ")
    with Store.open(home) as store:
        assert [card.answer for card in store.packs()[0].cards] == ["1", "3", "4"]


def test_a_backup_replaces_no_other_and_is_restored_only_once_confirmed(box, folder, home):
    with Store.open(home):
        box.do()
    assert "is saved" in box.do("backup") and "-2.zip is saved" in box.do("backup")
    older, newer = sorted(folder.iterdir(), key=lambda file: file.stem)
    assert backups.check(older) == backups.check(newer)
    box.choose("restore")
    assert box.keys == [f"file-{newer.name}", f"file-{older.name}", "back"]
    box.do(box.keys[0])
    assert box.by_phone("scene", "yes") and not box.restored
    box.do("yes")
    assert box.restored == [newer]


def test_a_stick_that_is_pulled_out_takes_its_menu_along(box, folder, monkeypatch):
    def pull_out(*words, **options):
        (stick.LINKS / "sda1").unlink()
        raise OSError(5, "Input/output error")

    box.do()
    monkeypatch.setattr("partytable.app.stick._command", pull_out)
    box.do("report")
    assert type(box.screen).__name__ == "Lobby" and "pulled out" in box.notices
    assert not list(folder.iterdir())


def test_a_stick_that_will_not_mount_gets_advice(box, monkeypatch):
    def refuse(name):
        raise CommandFailed("wrong fs type")

    monkeypatch.setattr(stick, "mounted", refuse)
    assert "Format it as FAT32 or exFAT" in box.do()


def test_a_stick_does_not_interrupt_a_game(home, folder):
    box = Box(home).start("gremlins")
    playing = type(box.screen)
    box.do()
    assert type(box.screen) is playing


def test_the_drive_that_the_box_booted_from_is_no_stick(folder):
    assert stick.plugged_in() == "sda1"
    stick.MOUNTS.write_text("/dev/sda1 /boot/firmware vfat rw 0 0\n")
    assert stick.plugged_in() is None
