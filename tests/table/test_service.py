from itertools import permutations
from random import Random

import pytest

from partytable.devices.bounce import bounce_edges, spin_edges
from partytable.signals.events import FACE_PATTERNS, MS, SECOND, Edge, ReaderState, Scan, Spin
from partytable.table.layout import Hardware, Layout
from partytable.table.messages import Health
from partytable.table.service.findings import fairness_finding
from tests.table.evening import BLUE, GREEN, RED, Evening


def at(page, hardware=None):
    evening = Evening(hardware=hardware).seat(RED)
    evening.choose("table", "service", page)
    return evening


def rows(evening):
    return {row.label: (row.value, row.state) for row in evening.screen.rows}


@pytest.mark.parametrize("page", ["pads", "lamps", "tilts", "box"])
def test_any_pad_leaves_a_check_by_holding_but_not_by_tapping(page):
    evening = at(page)
    title = evening.screen.title
    evening.tap(GREEN)
    assert evening.screen.title == title
    evening.hold(GREEN)
    assert evening.screen.title == "Service"


def test_the_pads_page_shows_state_and_bounce_and_names_a_worn_switch():
    evening = at("pads")
    t = evening.now
    worn = [Edge(t + n * MS // 2, "pad3", n % 2 == 0) for n in range(29)]
    evening.schedule([*worn, Edge(t + 90 * MS, "pad3", False), Edge(t, "pad2", True)])
    evening.wait(200 * MS)
    assert rows(evening)["pad2 Blue"] == ("down", "on")
    assert rows(evening)["pad3 Green"] == ("1 press, bounce 14.0 ms", "bad")
    assert rows(evening)["pad4 Yellow"] == ("not pressed yet", "off")
    assert "replace the switch" in evening.screen.lines[0]
    assert evening.view.lit == {BLUE}


def test_the_pads_page_names_a_pad_that_was_stuck_before_it_came_up():
    evening = Evening()
    evening.schedule(bounce_edges(Random(1), "pad5", evening.now, True, MS))
    evening.wait(11 * SECOND)
    evening.seat(RED).choose("table", "service", "pads")
    assert rows(evening)["pad5 White"] == ("stuck", "bad")


def test_the_lamp_test_lights_each_lamp_and_then_all_with_a_sound():
    evening, lit = at("lamps", Hardware(pads=(1, 2))), []
    for _ in range(4):
        lit.append(evening.view.lit)
        assert set(evening.cues[-1].seats) == evening.view.lit
        evening.wait(SECOND)
    assert lit == [{RED}, {BLUE}, {RED, BLUE}, {RED}]


def test_the_dreidel_page_follows_the_switches():
    evening = at("tilts")
    evening.plug_in_dreidel()
    evening.spin("hey")
    evening.wait(8 * SECOND)
    assert (evening.screen.tilt, evening.screen.face) == ("0110", "hey")
    assert rows(evening)["Last spin"] == ("hey", "")


def test_the_box_page_shows_scans_heat_and_a_weak_supply():
    evening = at("box")
    for event in (ReaderState(0, "ready"), Scan(0, "AC8C5E0A"), Health(0, 83.2, True)):
        evening.send(event)
    assert rows(evening) == {
        "Temperature": ("83 °C", "bad"),
        "Power supply": ("under-voltage", "bad"),
        "Card reader": ("ready", ""),
        "Scan 1": ("AC8C5E0A", ""),
    }


def test_learnt_seats_are_kept_and_can_skip_a_colour():
    evening = at("learn-seats", Hardware(pads=(1, 2)))
    evening.tap(1)
    evening.tap(1)
    assert "is Red already" in evening.notices
    evening.hold(1)
    evening.tap(0)
    later = evening.after_a_power_cut()
    later.tap(0)
    assert [seat.number for seat in later.view.seats] == [GREEN]
    assert later.table.room.saved.layout.lamps(frozenset({RED})) == {2}


def test_forgetting_the_seats_leaves_no_pad_stuck():
    evening = at("learn-seats", Hardware(pads=(1, 2)))
    evening.tap(1)
    evening.tap(0)
    evening.tap(0)  # the pad is Blue's now, and joins
    assert evening.by_phone("scene", "forget") is None  # ``choose`` knows no crossed pads
    evening.tap(0)
    evening.hold(0)
    evening.wait(15 * SECOND)
    assert evening.table.room.saved.layout == Layout()
    assert evening.notices == ""


def test_learning_seats_gives_up_if_nobody_taps():
    evening = at("learn-seats")
    evening.tap(3)
    evening.wait(31 * SECOND)
    assert (evening.screen.title, evening.table.room.saved.layout) == ("Service", Layout())


def show_faces(evening, wires, faces=FACE_PATTERNS):
    """``wires[n]`` is the switch that the wire ``tilt{n + 1}`` really leads to."""
    for face in faces:
        bits = [FACE_PATTERNS[face][switch - 1] == "1" for switch in wires]
        evening.schedule(Edge(evening.now, f"tilt{n}", bit) for n, bit in enumerate(bits, 1))
        evening.wait(100 * MS)
        evening.choose(evening.keys[0])


def test_faces_are_learnt_however_the_wires_are_crossed_and_whatever_was_learnt_before():
    evening = at("learn-faces")
    for wires in permutations((1, 2, 3, 4)):
        show_faces(evening, wires)
        assert evening.table.room.saved.layout.tilts == wires
        evening.choose("learn-faces")
    evening.choose("back", "tilts")
    spin = spin_edges(Random(1), evening.now, "shin", "gimmel")
    evening.schedule(Edge(e.t, f"tilt{5 - int(e.line[4])}", e.closed) for e in spin)
    evening.wait(8 * SECOND)
    assert rows(evening)["Last spin"] == ("gimmel", "")


def test_faces_shown_in_an_impossible_order_teach_nothing():
    evening = at("learn-faces")
    show_faces(evening, (1, 2, 3, 4), ["nun", "hey", "gimmel", "shin"])
    assert "fits no wiring" in evening.notices
    assert evening.table.room.saved.layout == Layout()


def test_the_fairness_test_stops_at_four_hundred_spins_and_survives_a_restart():
    evening = at("fairness")
    evening.schedule(Spin(evening.now, face) for face in ["nun"] * 140 + ["hey", "shin"] * 87)
    evening.wait(SECOND)
    assert rows(evening)["Spins"] == ("314 of 400", "")
    evening = evening.after_a_power_cut().seat(RED)
    evening.choose("table", "service", "fairness")
    evening.schedule(Spin(evening.now, "gimmel") for _ in range(100))
    evening.wait(SECOND)
    assert rows(evening)["Verdict"] == ("it favours a face (chi-square 21.3)", "bad")
    evening.choose("again")
    assert rows(evening)["Spins"] == ("0 of 400", "")


def test_the_verdict_turns_at_the_five_percent_point():
    assert fairness_finding([119, 81, 100, 100]).remedy is None
    assert fairness_finding([120, 80, 100, 100]).remedy
