import threading
import time
from queue import SimpleQueue
from unittest.mock import Mock

import pytest

from partytable.app.inputs import Inputs
from partytable.app.options import AppOptions
from partytable.app.services import Services
from partytable.app.workers import Worker
from partytable.devices import gpio, wiring
from partytable.signals.switches import FLUSHED_LATENESS
from partytable.table.messages import Touch
from partytable.table.table import Table
from tests.devices.cable import eventually


def test_a_worker_that_dies_is_named_logged_and_started_again(caplog):
    reports, runs = SimpleQueue(), []

    def work(stop):
        runs.append(1)
        if len(runs) == 1:
            raise OSError("the cable melted")
        stop.wait()

    worker = Worker("card reader", work, lambda *report: reports.put(report), pause=0)
    assert "card reader stopped" in reports.get(timeout=60)[1]
    eventually(lambda: len(runs) == 2)
    worker.stop()
    assert "the cable melted" in caplog.text


def test_a_worker_outlives_a_job_that_fails_and_does_the_others_before_it_closes():
    done, reports = [], []
    worker = Worker(
        "Wi-Fi",
        lambda stop: done.append("poll"),
        lambda *report: reports.append(report),
        pause=60,
        close=lambda: done.append("close"),
    )
    worker.do(lambda: 1 / 0)
    worker.do(lambda: done.append("job"))
    worker.stop()
    assert done == ["poll", "poll", "job", "poll", "close"]
    assert "Wi-Fi stopped" in reports[0][1]


@pytest.fixture
def box():
    done = threading.Event()
    box = Services(AppOptions(), done)
    box.done = done
    box.start()
    yield box
    box.close()


def test_a_table_that_fails_ends_the_program_so_that_it_is_restarted(box, monkeypatch):
    monkeypatch.setattr(Table, "advance", lambda *_: 1 / 0)  # even in the lobby
    box.loop.put(Touch(time.monotonic_ns(), 0, True))
    assert box.done.wait(60) and box.failed


def test_a_hung_table_stops_feeding_the_watchdog(box, monkeypatch):
    monkeypatch.setattr("partytable.app.services.HUNG", 700_000_000)
    eventually(lambda: box.responsive)
    freed = threading.Event()
    box.loop.light = lambda lamps: freed.wait()
    eventually(lambda: not box.responsive)
    freed.set()


def test_a_wall_clock_that_jumps_changes_nothing(box, monkeypatch):
    box.loop.put(Touch(time.monotonic_ns(), 0, True))
    box.loop.put(Touch(time.monotonic_ns(), 0, False))
    for name, later in (("time", 4e9), ("time_ns", 4 * 10**18)):
        monkeypatch.setattr(time, name, lambda later=later: later)
    box.loop.put(Touch(time.monotonic_ns(), 1, True))
    eventually(lambda: len(box.loop.view.seats) == 2)
    assert type(box.loop.view.screen).__name__ == "Lobby"  # not idle for sixty years


def test_busy_lines_are_named_and_taken_once_they_are_free(monkeypatch):
    wires = wiring.load()
    users = dict.fromkeys(wires.inputs, "spi0")
    pytest.importorskip("gpiod")
    monkeypatch.setattr(gpio, "find_chip", lambda: "chip")
    monkeypatch.setattr(gpio, "_users", lambda *_: users)
    for part in ("gpio_edges.EdgeReader", "gpio_lamps.LampPins"):
        monkeypatch.setattr(f"partytable.devices.{part}", lambda *_: Mock(fault=None))
    inputs = Inputs(wires, None, print, threading.Event())
    pins = inputs.header
    assert (pins.present, pins.working, pins.poll()[:9]) == (True, False, "GPIO busy")
    users.clear()
    assert (pins.poll(), pins.working) == (None, True)
    assert inputs.lateness == FLUSHED_LATENESS
