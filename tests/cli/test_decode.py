import json
from pathlib import Path
from random import Random

import pytest

from partytable.cli import main
from partytable.devices import trace
from partytable.devices.bounce import rest_edges, spin_edges
from partytable.signals.events import SECOND
from tests.devices.mangle import mangled

TRACES = Path(__file__).parents[1] / "signals" / "traces"
RACE = (
    "t_ns,line,closed\n"
    "1000100000,pad16,1\n"
    "1000000000,pad2,0\n"
    "1000180000,pad2,1\n"
    "1090000000,pad2,0\n"
)
PRESSES = [{"t_ns": 1000000000, "press": "pad2"}, {"t_ns": 1000100000, "press": "pad16"}]


@pytest.fixture
def decode(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(data, *options):
        (tmp_path / "t.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        code = main(["decode", "t.csv", *options])
        out, err = capsys.readouterr()
        return code, [json.loads(line) for line in out.splitlines()], err

    return run


@pytest.mark.parametrize(
    "data",
    [
        RACE,
        RACE.rstrip(),
        RACE.replace("\n", "\r\n").encode("utf-8-sig"),
        RACE.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + RACE.replace(",", ";").upper() + ";;\n",
        "My pads\n\n" + RACE.replace(",", " , ").replace("1000180000 ", '"1,000,180,000"'),
        "\n".join(",".join(reversed(line.split(","))) for line in RACE.splitlines()),
    ],
)
def test_presses_come_in_time_order_however_the_trace_was_saved(decode, data):
    assert decode(data) == (0, PRESSES, "")


def test_a_trace_with_no_edges_has_no_news(decode):
    assert decode("t_ns,line,closed\n") == (0, [], "")


def test_the_build_decides_what_is_a_spin(decode):
    lines = ["tilt3,1", "tilt1,0", "tilt1,1", "tilt3,0"] * 2
    rows = [f"{2 * SECOND + n * SECOND // 10},{line}" for n, line in enumerate(lines)]
    text = "\n".join([trace.HEADER, *map(trace.row, rest_edges(0, "nun")), *rows])
    assert decode(text, "--build", "easy")[1] == [{"t_ns": 4_200_000_000, "spin": "nun"}]
    assert decode(text)[1] == [{"t_ns": 4_200_000_000, "fault": "nudged"}]


def test_a_fault_is_told_after_the_trace_has_ended(decode):
    edges = rest_edges(0, "nun") + spin_edges(Random(1), SECOND, "nun", "hey")
    text = "\n".join([trace.HEADER, *map(trace.row, edges), f"{20 * SECOND},tilt2,0"])
    spin, fault = decode(text)[1]
    assert (spin["spin"], fault) == ("hey", {"t_ns": 23 * SECOND, "fault": "cocked"})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (RACE, "", "t.csv:1: a trace begins with the header"),
        ("t_ns,line,closed\n", "", "t.csv:1: a trace begins with the header"),
        ("pad16", "pad17", "t.csv:2: line must be pad1 to pad16"),
        ("pad16,1", "pad16,2", "t.csv:2: closed must be 1 or 0"),
        ("pad16,1", "pad16", "t.csv:2: a row needs"),
        ("pad16,1", "pad16,1,1", "t.csv:2: a row needs"),
        ("1000180000", "-5", "t.csv:4: t_ns must be a whole number"),
        ("1000180000", "#VALUE!", "t.csv:4: t_ns must be a whole number"),
        ("1000180000", "1.00018E+09", "t.csv:4: a spreadsheet has rounded t_ns"),
        ("1090000000", "5", "t.csv:5: time goes backwards on pad2"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_printed(decode, old, new, message):
    code, out, err = decode(RACE.replace(old, new))
    assert (code, out, err[: len(message)]) == (2, [], message)


def test_any_damage_gives_a_result_or_a_refusal(decode):
    codes = set()
    for data in mangled(RACE.encode(), 300):
        code, out, err = decode(data)
        codes.add(code)
        assert err.startswith("t.csv:") == (code == 2)
        assert out == sorted(out, key=lambda line: line["t_ns"])
    assert codes == {0, 2}


@pytest.mark.parametrize("build", ["spindle", "easy"])
def test_a_knock_on_the_table_is_no_news(decode, build):
    assert decode((TRACES / "knock.csv").read_bytes(), "--build", build) == (0, [], "")


def test_a_loose_wire_is_named_and_presses_nothing(decode):
    (fault,) = decode((TRACES / "jitter.csv").read_bytes())[1]
    assert (fault["fault"], fault["line"]) == ("noisy", "pad3")


@pytest.mark.parametrize(
    ("command", "limit"), [(["decode"], "32 MB at most"), (["doctor", "--wiring"], "32 kB at most")]
)
def test_an_endless_file_is_refused_with_the_limit(capsys, command, limit):
    assert main([*command, "/dev/zero"]) == 2
    assert limit in capsys.readouterr().err
