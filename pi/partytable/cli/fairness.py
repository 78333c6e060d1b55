"""``partytable fairness``: two lamp pins play two bouncing pads, and the table calls the races."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from queue import SimpleQueue
from random import Random
from statistics import median
from typing import NamedTuple

from partytable.cli import CannotRun, eprint
from partytable.devices import wiring
from partytable.devices.bounce import press_edges
from partytable.devices.gpio import GpioHeader, find_chip
from partytable.signals.events import MS, US, Edge, Press
from partytable.signals.switches import Switches
from partytable.store.home import WIRING, home

BANDS = {"under 50 µs": 50 * US, "50–100 µs": 100 * US, "0.1–1 ms": MS, "over 1 ms": sys.maxsize}
SMALLEST_GAP, LARGEST_GAP = 20 * US, 5 * MS
TAP = 20 * MS
REST_SECONDS = 0.04


class RaceResult(NamedTuple):
    gap: int
    """As it was driven, which on a busy Pi can be more than was planned."""
    wrong: bool
    lost: int
    phantom: int
    error: int | None
    """How far the table's margin was from the gap."""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--wiring", type=Path, metavar="FILE", help="default: wiring.toml in the home folder")
    add("--races", type=int, default=1000, metavar="N", help="about 13 a second (1000)")


def run(args: Namespace) -> int:
    """Exits 1 if it cannot measure, or if any race with a gap of 100 µs or more went wrong."""
    wires = wiring.load(wiring.chosen(args.wiring, home() / WIRING))
    outcomes = _measure(wires, max(1, args.races))
    print(report(outcomes))
    return int(any(o.lost or o.phantom or (o.wrong and o.gap >= 100 * US) for o in outcomes))


def report(outcomes: list[RaceResult]) -> str:
    line = "{:12}{:>7}{:>15}{:>11}{:>17}{:>22}".format
    lines = [
        line("Gap", "Races", "Wrong winners", "Lost taps", "Phantom presses", "Median margin error")
    ]
    floor = 0
    for name, ceiling in BANDS.items():
        band = [outcome for outcome in outcomes if floor <= outcome.gap < ceiling]
        errors = [outcome.error for outcome in band if outcome.error is not None]
        faults = (sum(getattr(o, kind) for o in band) for kind in ("wrong", "lost", "phantom"))
        lines.append(
            line(name, len(band), *faults, f"{median(errors) / US:.0f} µs" if errors else "-")
        )
        floor = ceiling
    return "\n".join(lines)


def _measure(wires: wiring.Wiring, races: int) -> list[RaceResult]:
    if len(wires.pads) < 2 or len(wires.lamps) < 2:
        raise CannotRun("partytable: the wiring file needs two pads and two lamps")
    pads, lamps = list(wires.pads.values())[:2], list(wires.lamps.values())[:2]
    jumpers = [f"GPIO {lamp} to GPIO {pad}" for lamp, pad in zip(lamps, pads, strict=True)]
    eprint(f"With the pads and lamps unplugged, jumper wires join {' and '.join(jumpers)}.")
    inbox: SimpleQueue[Edge] = SimpleQueue()
    gpio = GpioHeader(wiring.Wiring(dict(enumerate(pads, 1)), {}, {}), inbox.put)
    if not gpio.working:
        no_pi = "this measures a Raspberry Pi's header, and there is none here"
        raise CannotRun(f"partytable: {gpio.poll() or no_pi}")
    switches, rng = Switches(), Random()

    def presses() -> list[Press]:
        time.sleep(REST_SECONDS)
        now = gpio.flush()
        while not inbox.empty():
            switches.feed(inbox.get())
        return [signal for signal in switches.advance(now) if isinstance(signal, Press)]

    with closing(gpio), _as_pads(*lamps) as drive:
        presses()
        for pad, jumper in enumerate(jumpers, 1):
            _play([Edge(0, f"pad{pad}", True), Edge(TAP, f"pad{pad}", False)], drive)
            if [press.pad for press in presses()] != [pad]:
                raise CannotRun(f"partytable: nothing came through the jumper from {jumper}")
        return [_race(rng, drive, presses) for _ in range(races)]


@contextmanager
def _as_pads(*lamps: int) -> Iterator[Callable[[Edge], None]]:
    """Gives a function that makes an edge of pad1 or pad2 on these pins."""
    import gpiod
    from gpiod.line import Direction, Drive, Value

    pins, levels = {"pad1": lamps[0], "pad2": lamps[1]}, (Value.ACTIVE, Value.INACTIVE)
    # Open drain only ever pulls down, as a pad does, so a misplaced jumper shorts no output.
    settings = gpiod.LineSettings(Direction.OUTPUT, drive=Drive.OPEN_DRAIN, output_value=levels[0])
    try:
        outputs = gpiod.request_lines(str(find_chip()), {lamps: settings}, "partytable")
    except OSError as error:
        cause = f"the lamp pins: {error.strerror}. See partytable doctor"
        raise CannotRun(f"partytable: {cause}") from None
    with outputs:
        yield lambda edge: outputs.set_value(pins[edge.line], levels[edge.closed])


def _race(
    rng: Random, drive: Callable[[Edge], None], read_presses: Callable[[], list[Press]]
) -> RaceResult:
    first, second = rng.sample((1, 2), 2)
    planned = round(SMALLEST_GAP * (LARGEST_GAP / SMALLEST_GAP) ** rng.random())
    edges = press_edges(rng, first, 0, TAP) + press_edges(rng, second, planned, TAP)
    contacts = _play(sorted(edges, key=lambda edge: edge.t), drive)
    gap = contacts[f"pad{second}"] - contacts[f"pad{first}"]
    presses = read_presses()
    stamps = {press.pad: press.t for press in reversed(presses)}
    return RaceResult(
        gap,
        wrong=bool(presses) and presses[0].pad != first,
        lost=2 - len(stamps),
        phantom=len(presses) - len(stamps),
        error=abs(stamps[second] - stamps[first] - gap) if len(stamps) == 2 else None,
    )


def _play(edges: list[Edge], drive: Callable[[Edge], None]) -> dict[str, int]:
    """Returns when each line was first driven.

    Each edge waits its full time after the last, so a hiccup never squeezes a tap to nothing.
    """
    contacts: dict[str, int] = {}
    last, planned = time.monotonic_ns(), 0
    for edge in edges:
        due = last + edge.t - planned
        if (wait := due - time.monotonic_ns()) > MS:
            time.sleep((wait - MS // 2) / 1e9)
        while (last := time.monotonic_ns()) < due:
            pass
        drive(edge)
        planned = edge.t
        contacts.setdefault(edge.line, last)
    return contacts
