import json
import signal
import subprocess
import sys

import pytest

from partytable.cli import main
from partytable.decks import builtin
from partytable.decks.card import Effect, Tag
from partytable.store.database import Store
from partytable.table.saved.snapshot import TagBound
from tests.devices.cable import Cable, eventually

FIRST = builtin.load().cards[0]
TAGS = [
    Tag("0419EEB2757181", FIRST.deck, FIRST.id),
    Tag("00123456", "spin-class"),
    Tag("AC8C5E0A", "pot-o-gelt", effect=Effect("treat", "left", 2)),
]
HEADER = '{"format": 1, "kind": "tags"}\n'
GOOD = '{"uid": "11223344", "deck": "latke-lore"}\n'


@pytest.fixture
def stored(home):
    def stored():
        with Store.open(home) as store:
            return set(store.tags().values())

    with Store.open(home) as store:
        store.apply(map(TagBound, TAGS))
    return stored


def test_watch_prints_scans_at_once_and_goes_on_across_unplugging(tmp_path):
    cable, out, err = Cable(tmp_path), tmp_path / "out", tmp_path / "err"
    command = [sys.executable, "-m", "partytable", "tags", "watch", "--port", cable.port]
    with out.open("w") as stdout, err.open("w") as stderr:
        watch = subprocess.Popen(command, stdout=stdout, stderr=stderr)

    def scan(uid):
        before = err.read_text().count("ready")
        with cable:
            eventually(
                lambda: err.read_text().count("ready") > before, lambda: cable.say("HELLO 1")
            )
            cable.write(b"\xff\xfenoise\nCARD 11111111*00\n")
            cable.say(f"CARD {uid}")
            eventually(lambda: uid in out.read_text())

    try:
        eventually(lambda: "nothing is plugged in" in err.read_text())
        scan("AC8C5E0A")
        scan("0419EEB2757181")
        watch.send_signal(signal.SIGINT)
        assert watch.wait(60) == 0
    finally:
        watch.kill()
    assert out.read_text() == "AC8C5E0A\n0419EEB2757181\n"
    assert "Traceback" not in err.read_text()


def test_list_shows_each_tag_with_what_is_known(stored, capsys):
    assert main(["tags", "list"]) == 0
    assert sorted(capsys.readouterr().out.splitlines()) == [
        "00123456\tspin-class\t",
        f"0419EEB2757181\t{FIRST.deck}\t{FIRST.text}",
        f"AC8C5E0A\tpot-o-gelt\t({TAGS[2].effect.words})",
    ]


def test_remove_takes_uids_as_apps_show_them_and_whole_decks(stored):
    assert main(["tags", "remove", "ac:8c:5e:0a", "spin-class"]) == 0
    assert stored() == {TAGS[0]}


@pytest.mark.parametrize("name", ["11223344", "latkes"])
def test_one_unknown_name_removes_nothing(stored, capsys, name):
    assert main(["tags", "remove", "AC8C5E0A", name]) == 2
    assert capsys.readouterr().err.startswith(f"{name}:1: ")
    assert stored() == set(TAGS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_comes_back_whole_however_it_was_saved(stored, tmp_path, capsys, encoding):
    file = tmp_path / "tags.jsonl"
    assert main(["tags", "export", str(file)]) == main(["tags", "export"]) == 0
    text = capsys.readouterr().out
    assert text == file.read_text() and text.startswith(HEADER)
    main(["tags", "remove", *(tag.uid for tag in TAGS)])
    assert stored() == set()
    file.write_text(text + "\n", encoding=encoding, newline="\r\n")
    assert main(["tags", "import", str(file)]) == main(["tags", "import", str(file)]) == 0
    assert stored() == set(TAGS)
    assert capsys.readouterr().err.endswith("Imported 0 tags; 3 already known.\n")


def test_import_rebinds_only_when_told_to(stored, tmp_path, capsys):
    file = tmp_path / "tags.jsonl"
    file.write_text(HEADER + GOOD + '{"uid": "00123456", "deck": "jam-packed"}')
    assert main(["tags", "import", str(file)]) == 2
    assert capsys.readouterr().err.startswith(f"{file}:3: 00123456 is in use")
    assert stored() == set(TAGS)
    assert main(["tags", "import", "--replace", str(file)]) == 0
    assert stored() - set(TAGS) == {Tag("00123456", "jam-packed"), Tag("11223344", "latke-lore")}


def row(**changes):
    return HEADER + GOOD + json.dumps({"uid": "55667788", "deck": "pot-o-gelt"} | changes)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "not a file of tags"),
        (GOOD, 1, "not a file of tags"),
        (HEADER.replace("1", "2"), 1, "not 2"),
        (HEADER + GOOD + GOOD[:20], 3, "one JSON object"),
        (HEADER + "[" * 5000, 2, "one JSON object"),
        (row(uid=55667788), 3, "hex digits"),
        (row(uid="08A1B2C3"), 3, "phone"),
        (row(uid="11223344"), 3, "another card on line 2"),
        (row(deck=["latke-lore"]), 3, "deck is one of"),
        (row(card=7), 3, "card is an id"),
        (row(effect="treat"), 3, "an effect is an object"),
        (row(effect={"reward": "pony"}), 3, "reward is one of"),
        (row(effect={"reward": "treat", "count": -1}), 3, "count is a number"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_file_names_its_line_and_imports_nothing(stored, tmp_path, capsys, text, line, cause):
    file = tmp_path / "tags.jsonl"
    file.write_text(text)
    assert main(["tags", "import", str(file)]) == 2
    message = capsys.readouterr().err
    assert message.startswith(f"{file}:{line}: ") and cause in message
    assert stored() == set(TAGS)
