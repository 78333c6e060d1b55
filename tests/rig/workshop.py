"""Inside the rig: what a builder meets, from busy lines to ``doctor`` and ``fairness``."""

import io
import os
import time
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from unittest import mock

import gpiod

from partytable import cli
from partytable.cli.doctor import Checkup
from partytable.devices.bounce import press_edges, rest_edges, spin_edges
from partytable.devices.gpio import GpioHeader
from partytable.signals.events import MS, SECOND, Edge
from tests.rig import machine
from tests.rig.hands import PINS, WIRING, Hands

SIM = Path(os.environ["GPIO_SIM"])


def partytable(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = cli.main(arguments)
    return {"code": code, "out": out.getvalue(), "err": err.getvalue()}


def pull(pin, closed):
    (SIM / f"sim_gpio{pin}/pull").write_text("pull-down" if closed else "pull-up")


def forbidden():
    os.seteuid(65534)
    try:
        with mock.patch("partytable.devices.gpio.is_pi", return_value=True):  # no device tree here
            return GpioHeader(WIRING, print).poll()
    finally:
        os.seteuid(0)


def lamps():
    """Also shows that lgpio loads in a folder where it may not write."""
    os.chdir("/usr")
    with closing(GpioHeader(WIRING, print)) as gpio:
        os.chdir("/run/tmp")
        gpio.light(frozenset({1, 5}))
        gpio.light(frozenset({2, 5}))
        values = {n: (SIM / f"sim_gpio{pin}/value").read_text() for n, pin in WIRING.lamps.items()}
        return {"lit": [n for n, value in values.items() if int(value)], "faults": gpio.faults()}


def second_table():
    with closing(GpioHeader(WIRING, print)):
        return partytable("doctor")


def spi_has_a_tilt_line():
    edges = []
    with (
        gpiod.request_lines("/dev/gpiochip0", {PINS["tilt4"]: None}, "spi0 CS0"),
        closing(GpioHeader(WIRING, edges.append)) as gpio,
    ):
        pull(PINS["pad1"], True)
        gpio.flush()
        return {"fault": gpio.poll(), "heard": [edge.line for edge in edges]}


def last_edge_lost():
    """The line opens again, but that edge never reaches us."""
    edges, read = [], gpiod.LineRequest.read_edge_events

    def closings(request, most):
        return [e for e in read(request, most) if e.event_type is e.Type.FALLING_EDGE]

    with (
        mock.patch.object(gpiod.LineRequest, "read_edge_events", closings),
        closing(GpioHeader(WIRING, edges.append)) as gpio,
    ):
        pull(PINS["pad1"], True)
        pull(PINS["pad1"], False)
        time.sleep(0.004)
        gpio.flush()
    return [[edge.t - edges[0].t, edge.closed] for edge in edges]


def thread_dies():
    with closing(GpioHeader(WIRING, lambda edge: edge.closed and 1 / 0)) as gpio:
        pull(PINS["pad1"], True)
        time.sleep(0.1)
        return {"fault": gpio.poll(), "dead": not gpio.working}


def doctor():
    hands, rng, listen = Hands(), Random(1), Checkup.listen

    def with_a_builder(checkup, *arguments):
        t = time.monotonic_ns() + SECOND
        hands.play([*rest_edges(t, "nun"), Edge(t, "pad8", True)])
        hands.play(press_edges(rng, 2, t + 100 * MS, 80 * MS))
        hands.play(spin_edges(rng, t + SECOND, "nun", "shin"))
        listen(checkup, *arguments)

    partytable("doctor", "--seconds", "1")  # reads every file that it needs
    with mock.patch.object(Checkup, "listen", with_a_builder):
        result = partytable("doctor", "--seconds", "9", "--record", "trace.csv")
    hands.finish()
    return result | {"decoded": partytable("decode", "trace.csv")["out"]}


def fairness():
    set_value = gpiod.LineRequest.set_value
    ends = {
        WIRING.lamps[n]: os.open(SIM / f"sim_gpio{WIRING.pads[n]}/pull", os.O_WRONLY)
        for n in (1, 2)
    }

    def through_a_jumper(request, pin, value):
        set_value(request, pin, value)
        os.pwrite(ends[pin], b"pull-up" if value is gpiod.line.Value.ACTIVE else b"pull-down", 0)

    with mock.patch.object(gpiod.LineRequest, "set_value", through_a_jumper):
        return partytable("fairness", "--races", "40")


def no_jumpers():
    return partytable("fairness")


if __name__ == "__main__":
    jobs = (lamps, forbidden, second_table, spi_has_a_tilt_line, last_edge_lost, thread_dies)
    machine.report({job.__name__: job() for job in (*jobs, doctor, no_jumpers, fairness)})
