import re

import pytest

from partytable.devices import wiring
from partytable.errors import BadInput
from tests.devices.mangle import mangled

SMALL = 'format = 1\n[pads]\npad1 = 17\npad2 = 27\n[lamps]\nlamp1 = 18\n[dreidel]\nbuild = "easy"\n'


def pins(table):
    return [*table.inputs.values(), *table.lamps.values()]


def test_the_default_is_eight_lit_pads_and_a_dreidel():
    table = wiring.load(None)
    assert (list(table.pads), list(table.lamps)) == ([*range(1, 9)], [*range(1, 9)])
    assert (len(table.tilts), table.build, table.inputs["pad1"]) == (4, "spindle", 17)


def test_the_purist_wiring_takes_every_free_pin_and_keeps_pads_off_the_fixed_pull_ups():
    table = wiring.load(wiring.PURIST)
    assert (table.buttons_per_seat, len(table.pads), len(table.lamps)) == (4, 16, 4)
    assert sorted(pins(table)) == [pin for pin in range(2, 28) if pin not in (14, 15)]
    assert {2, 3} <= set(table.tilts.values())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    data = ("# Zoë's table\n" + SMALL).replace("\n", "\r\n").encode(encoding)
    assert wiring.parse(data, "w") == wiring.Wiring({1: 17, 2: 27}, {1: 18}, {}, "easy")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1\n", "", "w:1: the file must begin"),
        ("format = 1", "#\nformat = 2", "w:2: this release reads format 1, not 2"),
        ("27", "17", "w:4: pad2 cannot use GPIO 17: pad1 has it (line 3)"),
        ("18", "27", "w:6: lamp1 cannot use GPIO 27: pad2 has it (line 4)"),
        ("27", "14", "w:4: pad2 cannot use GPIO 14, which is kept for the serial console"),
        ("27", "40", "w:4: pad2 must be 2 to 27: a GPIO (BCM) number"),
        ("27", '"GPIO27"', "w:4: pad2 needs a bare GPIO number"),
        ("27", "true", "w:4: pad2 needs a bare GPIO number"),
        ("27", "GPIO27", "w:4: cannot read 'pad2 = GPIO27'"),
        ("pad2", "pad1", "w:4: 'pad1 = 27' is given twice"),
        ("pad2", "pad9", "w:4: [pads] has no 'pad9'"),
        ("lamp1", "pad1", "w:6: [lamps] has no 'pad1'"),
        ("[lamps]", "[lights]", "w:5: 'lights' is none of the sections"),
        ('"easy"', '"hard"', "w:8: build must be 'spindle' or 'easy'"),
        ('"easy"', '"easy"\ntilt1 = 9', "w:9: tilt2 is missing"),
        ("[pads]", "[pads]\nbuttons_per_seat = 4", "w:4: pad3 is missing"),
        ("[pads]", "[pads]\nbuttons_per_seat = true", "w:3: buttons_per_seat must be 1 or 4"),
        ("[pads]\npad1 = 17\npad2 = 27", "pads.pad1 = 17\npads.pad2 = 40", "w:3: pad2 must be"),
        ("[pads]\npad1 = 17\npad2 = 27", "pads = 17", "w:2: 'pads' is none of the sections"),
        ("pad2", '"pad` - at 2"', "w:2: [pads] has no"),
        ("[pads]", "[pads]\nbuttons_per_seat = 2", "w:3: buttons_per_seat must be 1 or 4"),
        ("pad1 = 17\npad2 = 27\n", "", "w:1: nothing is wired"),
    ],
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(old, new, message):
    with pytest.raises(BadInput, match="^" + re.escape(message)):
        wiring.parse(SMALL.replace(old, new).encode(), "w")


def test_a_number_too_long_to_print_is_refused_too():
    with pytest.raises(BadInput, match=r"^w:1: "):
        wiring.parse(b"format = 0x" + b"f" * 5000, "w")
    with pytest.raises(BadInput, match=r"^w:3: buttons_per_seat must"):
        wiring.parse(b"format = 1\n[pads]\nbuttons_per_seat = 0x" + b"f" * 5000, "w")


def test_any_damage_gives_safe_pins_or_a_refusal():
    refused = 0
    for data in mangled(SMALL.encode(), 1500):
        try:
            used = pins(wiring.parse(data, "w"))
        except BadInput as error:
            refused += 1
            assert 1 <= error.line <= len(data.splitlines()) + 1
            assert len(str(error)) < 200
        else:
            assert len(set(used)) == len(used)
            assert set(used) <= set(range(2, 28)) - {14, 15}
    assert 0 < refused < 1500
