"""The guide, its drawings and the program's wiring agree. If not, run `make hardware`."""

import csv
import dataclasses
import itertools
import re

import pytest

from hardware.kit import circuit, guide, harnesses, pins
from hardware.kit.plan import DRIVER_ROWS, lay_out, plans
from partytable.decks import builtin
from partytable.devices import wiring
from partytable.table.layout import Hardware
from tests.hardware.pictures import words
from tests.table.evening import RED, Evening

PLAN, PURIST = plans()
each_page = pytest.mark.parametrize("page", guide.PAGES, ids=lambda page: page.name)


def read(path):
    return path.read_text(encoding="utf-8")


def pages():
    return "".join(map(read, guide.PAGES))


def stale(plan, purist):
    """The pages and pictures that do not show this wiring."""
    tables, stamp = guide.tables(plan, purist), guide.stamp(plan, purist)
    found = {page.name for page in guide.PAGES if guide.fill(read(page), tables) != read(page)}
    for name, svg in guide.plain_pictures(plan, purist).items():
        if read(guide.PICTURES / name) != svg:
            found.add(name)
    drawn = [*harnesses.descriptions(plan, purist)]
    drawn += [path.name for path in guide.PICTURES.glob("schematic-*")]
    return found | {name for name in drawn if not read(guide.PICTURES / name).endswith(stamp)}


def test_everything_shows_the_programs_wiring():
    assert stale(PLAN, PURIST) == set()


def test_moving_one_pad_makes_the_guide_and_its_drawings_stale():
    default = wiring.load(None)
    moved = lay_out(dataclasses.replace(default, pads={**default.pads, 1: 4}))
    assert stale(moved, PURIST) >= {
        "breadboards.md",
        "header.svg",
        "first-buttons.svg",
        "filter-board.svg",
        "harness-switches.svg",
        "schematic-pad.svg",
    }


def test_every_table_is_on_a_page():
    shown = {name for page in guide.PAGES for name, _ in guide.BLOCK.findall(read(page))}
    assert shown == {
        *guide.tables(PLAN, PURIST),
        "study",
        "board-race",
        "board-mishaps",
        "printing",
    }


@pytest.mark.parametrize(
    ("picture", "lines"),
    [
        ("harness-switches.svg", PLAN.switches),
        ("harness-lamps.svg", PLAN.lamps),
        ("schematic-pad.svg", PLAN.pads[:1]),
        ("schematic-lamps.svg", PLAN.lamps),
        ("schematic-dreidel.svg", PLAN.tilts),
    ],
)
def test_a_drawing_names_exactly_its_pins(picture, lines):
    shown = re.findall(r"pin \d+ \(GPIO \d+\)", "\n".join(words(read(guide.PICTURES / picture))))
    assert sorted(shown) == sorted(line.label for line in lines)


@each_page
def test_prose_names_only_pins_that_no_wiring_can_move(page):
    prose = guide.BLOCK.sub("", read(page))
    assert {int(n) for n in re.findall(r"GPIO (\d+)", prose)} <= {0, 1, 2, 3, 14, 15}
    for pin in re.findall(r"\bpins? (\d+)", prose):
        assert pins.HEADER[int(pin)] in pins.POWER


def test_the_header_is_the_one_that_gpiozero_knows():
    from gpiozero.pins.pi import PiBoardInfo

    header = PiBoardInfo.from_revision(0xC03111).headers["J8"].pins
    known = {n: pin.name.removeprefix("GPIO").replace("3V3", "3.3V") for n, pin in header.items()}
    assert known == pins.HEADER


def test_supply_wires_are_on_the_right_pins():
    grounds = (pins.FILTER_GROUND_PIN, pins.LAMP_GROUND_PIN, *pins.FIRST_GROUND_PINS)
    assert {pins.HEADER[pin] for pin in grounds} == {"GND"}
    assert pins.HEADER[pins.SUPPLY_PIN] == "3.3V"


@pytest.mark.parametrize(
    "pin", [pins.SUPPLY_PIN, pins.FILTER_GROUND_PIN, pins.LAMP_GROUND_PIN, *pins.FIRST_GROUND_PINS]
)
def test_no_miscount_puts_a_supply_wire_on_5_volts(pin):
    """From either end, in either column, and one row out."""
    row = (pin - 1) // 2
    rows = {counted + slip for counted in (row, 19 - row) for slip in (-1, 0, 1)}
    assert "5V" not in {name for n, name in pins.HEADER.items() if (n - 1) // 2 in rows}


def test_the_boards_share_a_ground_without_the_pi():
    wires = harnesses.lamps(PLAN).description()["connections"]
    ends = [(*start.values(), end) for start, _, end in wires]
    assert (harnesses.MINUS, {"Filter board": harnesses.MINUS}) in ends


def test_the_picos_pins_are_numbered_as_on_the_board():
    side = "GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3"
    known = dict(enumerate(side.split(), start=21))
    assert all(known[pin] == name.split()[0] for _, name, pin, _ in pins.READER)


def test_every_menu_step_is_on_the_table():
    evening = Evening(hardware=Hardware(can_power_off=True)).seat(RED)
    menus = {}
    for name in ("Table", "Service"):
        evening.choose(name.lower())
        menus[name] = [option.label for option in evening.view.offers["scene"].options]
    paths = re.findall(r"\*\*(\w+ > [\w >]+)\*\*", " ".join(pages().split()))
    assert len(paths) > 5
    for path in paths:
        for menu, option in itertools.pairwise(path.split(" > ")):
            assert option in menus[menu], path


def test_the_readers_wires_are_the_firmwares():
    firmware = read(guide.HARDWARE.parent / "firmware/main.py")
    names, numbers = re.search(r"^(SCK, .*) = (.*)$", firmware, re.MULTILINE).groups()
    used = {name: f"GP{n}" for name, n in zip(names.split(", "), numbers.split(", "), strict=True)}
    drawn = {label.replace("SDA", "CS"): name for label, name, *_ in pins.READER if "GP" in name}
    assert drawn == used


@pytest.mark.parametrize("plan", [PLAN, PURIST], ids=["default", "purist"])
def test_the_plan_can_be_built(plan):
    rows = [row for line in plan.switches for row in (line.row, line.row + plan.reach)]
    assert len(set(rows)) == len(rows) and max(rows) <= 63
    assert len(plan.pads) * circuit.LAMP_MA <= 0.8 * circuit.FUSE_MA
    # A fixed pull-up would light its lamp until the program starts.
    assert not {lamp.gpio for lamp in plan.lamps} & set(circuit.FIXED_PULL_UPS)


@pytest.mark.parametrize("plan", [PLAN, PURIST], ids=["default", "purist"])
def test_no_lamp_jumper_is_within_a_miscount_of_the_driver(plan):
    assert len(DRIVER_ROWS) == circuit.DRIVER_GROUND_LEG
    assert max(lamp.row for lamp in plan.lamps) + 4 < DRIVER_ROWS[0]


@each_page
def test_links_lead_somewhere(page):
    for target, section in re.findall(r'(?:\]\(|src=")([^)#"]*)#?([^)"]*)', read(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if section:
            headings = re.findall(r"^#+ (.*)", read(linked).lower(), re.MULTILINE)
            assert section in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]


def test_every_picture_is_shown():
    assert [path.name for path in guide.PICTURES.iterdir() if path.name not in pages()] == []


def test_the_parts_list_buys_the_circuit():
    with (guide.HARDWARE / "parts.csv").open(encoding="utf-8-sig", newline="") as file:
        parts = list(csv.DictReader(file))
    assert all(all(part.values()) and None not in part for part in parts)

    def bought(specification):
        return sum(
            int(part["quantity"])
            for part in parts
            if part["for"] in ("breadboards", "reader")
            and part["specification"].startswith(specification)
        )

    filters = circuit.FILTER
    values = circuit.ohms(filters.pull_up), circuit.ohms(filters.series)
    for each in (*values, circuit.farads(filters.capacitor)):
        assert bought(each) == len(PLAN.switches), each
    assert bought(circuit.DIODE) == len(PLAN.switches + PLAN.lamps)
    assert bought(circuit.DRIVER) and bought(f"{circuit.FUSE_MA} mA")
    assert 100 * bought("NTAG213") >= len(builtin.load().cards)

    stated = re.findall(r"\]\((\w+)\.md\).*\| \$(\d+) \|", read(guide.HARDWARE / "README.md"))
    assert [page for page, _ in stated] == ["board", "breadboards", "dreidel", "reader"]
    for page, dollars in stated:
        rows = (page, "pads") if "board" in page else (page,)
        cost = sum(float(part["estimated total USD"]) for part in parts if part["for"] in rows)
        assert int(dollars) == pytest.approx(cost, abs=2.5), page
