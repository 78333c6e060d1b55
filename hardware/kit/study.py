"""How far the pad circuit can delay a press, and what reaches a pin when things go wrong."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from hardware.kit import circuit
from hardware.kit.canvas import BLUE, FAINT, GREEN, Canvas, Point
from hardware.kit.spice import Corner, Pad, Wave, corners, simulate

# A Pi 4 promises only that a pin flips somewhere between these. A Pi 3's range lies inside.
THRESHOLDS = (0.8, 2.0)
EVENT = 1e-6
WINDOW = 40e-6


@dataclass(frozen=True)
class Delay:
    seconds: float
    threshold: float
    corner: Corner
    wave: Wave


@dataclass(frozen=True)
class Study:
    builds: int
    fastest: Delay
    slowest: Delay
    pressed_volts: float
    """The highest that a pin stays while its pad is held."""
    crosstalk_volts: float
    """The lowest that an idle pin dips when its lamp comes on."""
    fault_rise: float
    """How far a pin rises above the 3.3 V supply with 12 V on its switch wire."""

    @property
    def spread(self) -> float:
        return self.slowest.seconds - self.fastest.seconds


def _delay(corner: Corner, wave: Wave, threshold: float) -> Delay:
    closes, _ = next(wave.crossings(threshold), (math.inf, True))
    return Delay(closes - EVENT, threshold, corner, wave)


def run(filters: Sequence[circuit.Filter] = (circuit.FILTER, circuit.STIFF_FILTER)) -> Study:
    builds = [corner for parts in filters for corner in corners(parts)]
    high = circuit.LAMP_VOLTS * 1.1
    pressed = simulate([Pad(c, contact=((0, 0), (EVENT, 1))) for c in builds], WINDOW, 1e-7)
    lit = simulate([Pad(c, lamp=((0, high), (EVENT, 0))) for c in builds], WINDOW, 2e-7)
    wrong = simulate([Pad(c, stray=((0, c.supply), (EVENT, high))) for c in builds], 5e-4, 2e-6)
    delays = [
        _delay(corner, wave, threshold)
        for corner, wave in zip(builds, pressed, strict=True)
        for threshold in THRESHOLDS
    ]
    return Study(
        builds=len(builds),
        fastest=min(delays, key=lambda delay: delay.seconds),
        slowest=max(delays, key=lambda delay: delay.seconds),
        pressed_volts=max(wave.volts[-1] for wave in pressed),
        crosstalk_volts=min(min(wave.volts) for wave in lit),
        fault_rise=max(max(w.volts) - c.supply for c, w in zip(builds, wrong, strict=True)),
    )


def results(study: Study) -> str:
    """The table that states the figures."""
    low, high = THRESHOLDS
    rows = (
        ("Result", f"Worst of {study.builds} builds", "Limit"),
        ("---", "---", "---"),
        (
            "**Difference between two pads' delays**",
            f"**{math.ceil(study.spread * 1e6)} µs**",
            "under 20 µs",
        ),
        ("A held pad's pin", f"{study.pressed_volts:.2f} V", f"under {low} V"),
        ("An idle pin, as its lamp comes on", f"{study.crosstalk_volts:.1f} V", f"over {high} V"),
        (
            "A pin with 12 V on its switch wire",
            f"{study.fault_rise:.2f} V above the 3.3 V supply",
            "under 0.3 V",
        ),
    )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def chart(study: Study) -> str:
    canvas = Canvas(780, 420, "A press, as the quickest and the slowest pad pass it on")

    def at(seconds: float, volts: float) -> Point:
        return round(70 + seconds * 1e6 * 33, 1), round(360 - volts * 80, 1)

    low, high = THRESHOLDS
    canvas.box(at(0, high), (660, (high - low) * 80), "#fdf3d3", 0)
    canvas.text(
        at(19.7e-6, high - 0.2), "a pin flips somewhere in here", colour=FAINT, anchor="end"
    )
    for volts in range(4):
        canvas.line(at(0, volts), at(20e-6, volts), colour="#d9dbe4", width=1)
        canvas.text(at(-0.3e-6, volts), f"{volts} V", colour=FAINT, anchor="end")
    for micro in range(0, 21, 5):
        canvas.text(at(micro * 1e-6, -0.25), f"{micro} µs", colour=FAINT, anchor="middle")
    for delay, colour, name in (
        (study.fastest, GREEN, "quickest"),
        (study.slowest, BLUE, "slowest"),
    ):
        samples = zip(delay.wave.times, delay.wave.volts, strict=True)
        points = [at(t - EVENT, v) for t, v in samples if 0 <= t - EVENT <= 20e-6]
        canvas.line(*points, colour=colour, width=3)
        x, y = at(delay.seconds, delay.threshold)
        canvas.dot((x, y), 6, colour)
        canvas.text(
            (x + 16, y + 10 if delay is study.fastest else y - 12),
            name,
            13,
            colour=colour,
            bold=True,
        )
    return canvas.svg()
