"""Every release opens, whole, the store and the backup of every format before it."""

import json
import zipfile

import pytest

from partytable.cli import main
from partytable.devices import wiring
from partytable.store import schema
from partytable.store.home import WIRING
from partytable.table.saved import fame
from partytable.table.saved.parsing import parsed
from tests.rules.records import replay
from tests.store.samples import Table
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
    assert wiring.load(home / WIRING).pads[1] == 17
    assert parsed(table.snapshot.documents["fame"], fame.Hall).shown((), {})
    assert table.snapshot.documents["settings"] and table.snapshot.packs and table.snapshot.tags
    assert replay(found["games"][-1]["lines"]).over

    evening = evening_from(table.snapshot)
    evening.choose("resume")
    evening.until(lambda: card_on_screen(evening))
    assert card_on_screen(evening) == expected["card"]
    assert holds(evening.game.report(), expected["state"])
