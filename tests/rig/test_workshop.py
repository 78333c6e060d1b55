import json
import re

import pytest

from tests.rig import machine

pytestmark = pytest.mark.rig


@pytest.fixture(scope="module")
def seen():
    return machine.run("tests.rig.workshop")


def test_lamps_follow(seen):
    assert seen["lamps"] == {"lit": [2, 5], "faults": []}


def test_forbidden_lines_name_the_group(seen):
    assert "adduser $USER gpio" in seen["forbidden"]


def test_doctor_tells_of_a_table_that_is_running(seen):
    assert seen["second_table"]["code"] == 1
    assert "sudo systemctl stop partytable" in seen["second_table"]["out"]


def test_a_busy_tilt_line_leaves_the_pads_working(seen):
    assert "“spi0 CS0” has tilt4. Switch SPI off" in seen["spi_has_a_tilt_line"]["fault"]
    assert seen["spi_has_a_tilt_line"]["heard"] == ["pad1"]


def test_a_spike_whose_end_was_lost_stays_a_spike(seen):
    assert seen["last_edge_lost"] == [[0, True], [1, False]]


def test_the_edge_thread_does_not_die_in_silence(seen):
    assert seen["thread_dies"]["dead"]
    assert "The pads have stopped answering" in seen["thread_dies"]["fault"]


def test_doctor_reports_what_it_heard_and_records_it_for_decode(seen):
    out = seen["doctor"]["out"]
    assert re.search(r"ok +pad2 Blue +1 press, bounce \d\.\d ms", out)
    assert re.search(r"FAULT pad8 Pink +stuck\n +Free the button", out)
    assert re.search(r"ok +Last spin +shin", out)
    decoded = [json.loads(line) for line in seen["doctor"]["decoded"].splitlines()]
    assert [line.get("press") or line["spin"] for line in decoded] == ["pad8", "pad2", "shin"]


def test_fairness_names_a_missing_jumper(seen):
    assert seen["no_jumpers"]["code"] == 1
    assert "nothing came through the jumper from GPIO 18 to GPIO 17" in seen["no_jumpers"]["err"]


def test_fairness_counts_races_through_the_jumpers(seen):
    bands = [line[12:].split()[:4] for line in seen["fairness"]["out"].splitlines()[1:]]
    assert [sum(map(int, column)) for column in zip(*bands, strict=True)] == [40, 0, 0, 0]
    assert seen["fairness"]["code"] == 0
