"""``backup``, ``restore`` and ``games``, as the host types them."""

import json
import random
import subprocess
import sys
import tempfile
import zipfile

import pytest

from partytable.cli import main
from partytable.errors import BadInput
from partytable.store import archive, backups
from partytable.store.database import Store
from partytable.store.home import LAST_GOOD, STORE, WIRING, host_files, scratch_folder
from partytable.table.saved.snapshot import DocumentWritten, GameEnded, GameWritten
from tests.store.samples import FLIP, HEADER, SUMMARY, files, fill, record, stored, tamper
from tools.make_store_fixture import FORMATS


@pytest.fixture
def other_box(tmp_path):
    folder = tmp_path / "other"
    fill(folder)
    (folder / WIRING).write_text("format = 1\n")
    return folder


@pytest.fixture
def backup(other_box, tmp_path):
    backups.backup(other_box, tmp_path / "party.zip")
    return tmp_path / "party.zip"


def repack(path, **changes):
    with zipfile.ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()} | changes
    with zipfile.ZipFile(path, "w") as new:
        for name, data in members.items():
            if data is not None:
                new.writestr(name, data)


def test_everything_moves_to_another_box(home, other_box, tmp_path, monkeypatch, capsys):
    file = str(tmp_path / "party.zip")
    with monkeypatch.context() as patch, Store.open(other_box) as running_table:
        patch.setenv("PARTYTABLE_HOME", str(other_box))
        running_table.apply([DocumentWritten("fame", {"only": "in the log"})])
        assert main(["backup", file]) == 0
    assert main(["restore", file]) == 0
    assert stored(home) == stored(other_box)
    assert record(home, "won") == (HEADER, FLIP)
    assert (home / WIRING).read_text() == "format = 1\n"
    assert "Restored 2 games, 1 pack, 2 cards, 1 tag, the settings and" in capsys.readouterr().err


def test_a_backup_holds_the_lexicons_and_a_restore_replaces_them(home, other_box, tmp_path):
    theirs = {"lexicon.txt": "Avi = AH-vee\n".encode("utf-16"), "lexicon-es.txt": b"Avi = Abi\n"}
    for name, data in theirs.items():
        (other_box / name).write_bytes(data)
    backups.backup(other_box, tmp_path / "party.zip")
    home.mkdir()
    (home / "lexicon-he.txt").write_bytes(b"mine")
    _, replaced = backups.restore(home, tmp_path / "party.zip")
    assert host_files(home) == theirs | {WIRING: b"format = 1\n"}
    backups.restore(home, replaced)
    assert host_files(home) == {"lexicon-he.txt": b"mine"}


def test_a_backup_from_before_lexicons_were_held_leaves_them_alone(home):
    home.mkdir()
    (home / "lexicon.txt").write_bytes(b"mine")
    backups.restore(home, FORMATS / "31a0745.zip")
    assert host_files(home) == {"lexicon.txt": b"mine"}


def test_a_changed_lexicon_reaches_the_automatic_backup(home):
    fill(home)
    for words in (b"Avi = AH-vee", b"Avi = ah-VEE"):
        (home / "lexicon.txt").write_bytes(words)
        backups.refresh_last_good(home)
        with archive.opened(home / LAST_GOOD[0]) as contents:
            assert contents.files == {"lexicon.txt": words}


def test_an_endless_file_is_no_backup(capsys):
    assert main(["restore", "/dev/zero"]) == 2
    assert capsys.readouterr().err.startswith("/dev/zero:1: ")


def test_a_restore_can_be_undone(home, backup):
    with Store.open(home) as store:
        store.apply([DocumentWritten("fame", {"mine": 1})])
        before = store.snapshot()
        _, kept = backups.restore(home, backup)
        assert store.snapshot() != before
    assert backups.restore(home, kept)[1] != kept
    assert stored(home) == before
    assert not (home / WIRING).exists()


def test_a_restore_sets_a_damaged_store_aside(home, backup, other_box):
    home.mkdir()
    (home / STORE).write_text("spoiled" * 99)
    (home / WIRING).write_text("mine")
    _, kept = backups.restore(home, backup)
    assert set(files(kept).values()) == {b"spoiled" * 99, b"mine"}
    assert stored(home) == stored(other_box)


def spoil_store(statements):
    def spoil(path, box):
        tamper(box, statements)
        repack(path, **{STORE: (box / STORE).read_bytes()})

    return spoil


BAD = {
    "no such file": lambda path, _: path.unlink(),
    "is a directory": lambda path, _: (path.unlink(), path.mkdir()),
    "not a partytable backup": lambda path, _: path.write_bytes(b""),
    "is not a partytable": lambda path, _: repack(path, **{archive.MANIFEST: None}),
    "cut short": lambda path, _: path.write_bytes(path.read_bytes()[:-40]),
    "format 9 is from a newer": lambda path, _: repack(path, **{archive.MANIFEST: '{"format":9}'}),
    "'wiring.toml' is missing": lambda path, _: repack(path, **{WIRING: None}),
    "'../stray' is missing": lambda path, _: repack(
        path, **{archive.MANIFEST: '{"format":2,"files":["../stray"]}', "../stray": "x"}
    ),
    "names no format": lambda path, _: repack(path, **{archive.MANIFEST: "[]"}),
    "holds no store": lambda path, _: repack(path, **{STORE: None}),
    "empty or missing": lambda path, _: repack(path, **{STORE: b""}),
    "too large": lambda path, _: repack(path, **{WIRING: bytes(2 << 20)}),
    "format 7 is from a newer": spoil_store("PRAGMA user_version = 7"),
    "a row cannot be read": spoil_store("UPDATE lines SET line = '[]' WHERE game = 1"),
    "tables are not": spoil_store("CREATE TRIGGER t INSERT ON seen BEGIN DELETE FROM cards; END"),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_backup_is_refused_and_nothing_changes(home, backup, other_box, cause, capsys):
    fill(home)
    before = files(home)
    BAD[cause](backup, other_box)
    assert main(["restore", str(backup)]) == 2
    message = capsys.readouterr().err
    assert message.startswith(f"{backup}:1: ") and cause in message
    assert files(home) == before


@pytest.mark.system
def test_a_backup_with_a_spoiled_byte_is_refused_or_whole(backup):
    good, whole, rng = backup.read_bytes(), backups.check(backup), random.Random(3)
    for at in [*range(0, len(good) - 200, 23), *range(len(good) - 200, len(good))]:
        backup.write_bytes(good[:at] + bytes([good[at] ^ 1 << rng.randrange(8)]) + good[at + 1 :])
        try:
            assert backups.check(backup) == whole
        except BadInput as error:
            assert error.file == str(backup)


def test_a_restore_writes_only_the_files_that_it_knows(home, backup):
    repack(backup, **{"../stray": "x", "extra": "x"})
    backups.restore(home, backup)
    assert {path.name for path in files(home)} == {STORE, WIRING, "table.lock"}
    assert not (home.parent / "stray").exists()


def test_no_command_touches_a_newer_store(home, backup, capsys):
    fill(home)
    tamper(home, "PRAGMA user_version = 9")
    before = (home / STORE).read_bytes()
    for command in (["restore", str(backup)], ["backup", str(backup)], ["games", "list"]):
        assert main(command) == 2
        assert "newer release" in capsys.readouterr().err
    assert (home / STORE).read_bytes() == before


def test_a_backup_replaces_only_a_backup(home, backup, tmp_path, capsys):
    fill(home)
    (tmp_path / "quiz.csv").write_text("a week's work")
    before = files(tmp_path)
    for target in (tmp_path / "quiz.csv", home / STORE, home / WIRING, home, tmp_path / "no/b.zip"):
        assert main(["backup", str(target)]) == 2
        assert capsys.readouterr().err.startswith(f"{target}:1: ")
    assert files(tmp_path) == before
    assert main(["backup", str(backup)]) == 0


def test_a_damaged_store_never_replaces_a_good_backup(home, backup, capsys):
    fill(home)
    tamper(home, "UPDATE lines SET line = 'rot' WHERE game = 1")
    before = backup.read_bytes()
    assert main(["backup", str(backup)]) == 2
    assert capsys.readouterr().err.startswith(f"{home / STORE}:1: the store is damaged")
    assert backup.read_bytes() == before


def test_games_are_listed_newest_first_with_names_as_plain_text(home, capsys):
    fill(home)
    with Store.open(home) as store:
        summary = SUMMARY | {"players": ["a\tb\n\x1b[2J"], "finished": False}
        store.apply([GameWritten("left", 0, (HEADER,)), GameEnded("left", summary)])
    assert main(["games", "list"]) == 0
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()]
    assert [[row[0], *row[2:]] for row in rows] == [
        ["left", "gremlins", "a b  [2J", "quit"],
        ["open", "gremlins", "Red, שרה", "unfinished"],
        ["won", "gremlins", "Red, שרה", "won by שרה"],
    ]


def test_a_listed_team_has_its_members(home, capsys):
    people = {"#1": {"typed_name": "Ana"}, "#2": {"typed_name": "Ben"}}
    teams = {"players": ["Latkes", "Cy"], "members": [["#1", "#deleted", "#2"], []]}
    with Store.open(home) as store:
        store.apply([DocumentWritten("people", {"people": people})])
        store.apply([GameWritten("g", 0, (HEADER,)), GameEnded("g", SUMMARY | teams)])
    assert main(["games", "list"]) == 0
    assert capsys.readouterr().out.split("\t")[3] == "Latkes (Ana, Ben), Cy"


def test_an_exported_game_is_a_record_for_the_referee(home, tmp_path, capsys):
    fill(home)
    assert main(["games", "export", "last"]) == 0
    (tmp_path / "game.jsonl").write_text(capsys.readouterr().out)
    assert main(["referee", str(tmp_path / "game.jsonl")]) == 0
    assert json.loads(capsys.readouterr().out)["piles"] == [["g1"], ["g1"]]
    assert main(["games", "export", "nope"]) == 2
    assert "there is no game 'nope'" in capsys.readouterr().err


def test_a_backup_clears_away_the_copy_that_a_killed_one_left(home, tmp_path, monkeypatch):
    fill(home)
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", None)
    killed = (
        "import os; from partytable import cli; from partytable.store.database import Store;"
        "Store.verify = lambda store: os._exit(9); cli.main(['backup', 'party.zip'])"
    )
    assert subprocess.run([sys.executable, "-c", killed], cwd=tmp_path).returncode == 9
    assert list(temporary.glob(f"*/{STORE}"))
    (not_ours := temporary / "partytable-scratch-of-a-guest").mkdir()
    with scratch_folder() as in_use:
        backups.backup(home, tmp_path / "party.zip")
        assert set(temporary.iterdir()) == {in_use, not_ours}
