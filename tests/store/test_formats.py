"""Every release opens, whole, the store and the backup of every format before it."""

import json
import zipfile

import pytest

from partytable.cli import main
from partytable.devices import wiring
from partytable.store import schema
from partytable.store.home import WIRING
from partytable.table.bots import SKILLS
from partytable.table.saved.documents import checked
from partytable.table.saved.leaderboards import Hall
from partytable.table.saved.parsing import parsed
from partytable.table.saved.people import StoredPeople
from tests.rules.records import replay
from tests.store.samples import Table
from tests.table.evening import BLUE, GREEN, RED
from tools.make_store_fixture import FORMATS, card_on_screen, contents, evening_from


def holds(found, expected):
    """Later releases may add keys, and nothing else."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("way", ["upgraded in place", "restored"])
@pytest.mark.parametrize("version", range(1, schema.current() + 1))
def test_an_old_store_opens_whole_and_its_game_resumes(home, version, way):
    fixture = FORMATS / f"{version}.zip"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    if way == "restored":
        assert main(["restore", str(fixture)]) == 0
    else:
        with zipfile.ZipFile(fixture) as archive:
            archive.extractall(home)

    table = Table(home)
    assert table.warnings == []
    found = contents(home)
    assert holds(found["memory"], expected["memory"]) and holds(found["games"], expected["games"])
    assert holds(found["files"], expected.get("files", {}))
    assert wiring.load(home / WIRING).pads[1] == 17
    people = parsed(table.snapshot.documents.get("people", {}), StoredPeople).people
    assert parsed(table.snapshot.documents["fame"], Hall).shown((), people)
    assert table.snapshot.documents["settings"] and table.snapshot.packs and table.snapshot.tags
    assert replay(found["games"][-1]["lines"]).over

    evening = evening_from(table.snapshot)
    evening.choose("resume")
    evening.until(lambda: card_on_screen(evening))
    assert card_on_screen(evening) == expected["card"]
    members = {str(seat.number): seat.members for seat in evening.view.seats}
    assert holds(members, expected.get("members", {}))
    assert checked(table.snapshot.documents)[1] == {}
    assert holds(evening.game.report(), expected["state"])


@pytest.mark.parametrize("fixture", ["31a0745", "31a0745-folder"])
def test_the_people_season_and_series_of_release_31a0745_go_on(home, fixture):
    """Its backup is from a series' second game, and its folder from a power cut before that."""
    expected = json.loads((FORMATS / f"{fixture}.json").read_text(encoding="utf-8"))
    if fixture.endswith("folder"):
        with zipfile.ZipFile(FORMATS / f"{fixture}.zip") as archive:
            archive.extractall(home)
    else:
        assert main(["restore", str(FORMATS / f"{fixture}.zip")]) == 0

    table = Table(home)
    found = contents(home)
    assert holds(found["memory"], expected["memory"]) and holds(found["games"], expected["games"])
    evening = evening_from(table.snapshot)
    assert (table.warnings, evening.notices) == ([], "")
    printed = [[card.number for card in pack.cards] for pack in table.snapshot.packs]
    assert printed and printed == [list(range(1, len(each) + 1)) for each in printed]
    assert {str(s.number): [s.person, s.name] for s in evening.view.seats} == expected["seats"]
    assert holds(evening.game.report(), expected["state"])

    evening.choose("resume")
    if fixture.endswith("folder"):
        evening.until(lambda: "next" in evening.keys)
        evening.choose("next")
    for seat in (RED, BLUE, GREEN):
        evening.guests.add(seat, SKILLS["sharp"])
    evening.play_to_results()
    documents, before = evening.snapshot.documents, expected["memory"]["documents"]
    assert documents["season"]["games"] == 2
    assert documents["fame"]["seasons"] == before["fame"]["seasons"] != {}
    assert documents["people"]["people"].keys() == before["people"]["people"].keys()
