"""What the readings mean. The service screen and ``partytable doctor`` say the same."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from partytable.signals.debounce import BOUNCE
from partytable.signals.dreidel import FACES, PINNED, UNPLUGGED
from partytable.signals.events import MS, DreidelFault, Noise, Press, Release, Spin
from partytable.text import Joined, Plural, Text

_SHOWING = {"nun": Text("nun"), "gimmel": Text("gimmel"), "hey": Text("hey"), "shin": Text("shin")}
HOT = 80
"""A Pi slows itself down from this many degrees Celsius."""
FAIR_SPINS = 400
CHI_SQUARE_LIMIT = 7.81
"""A fair dreidel stays under this in 19 tests of 20."""


@dataclass(frozen=True)
class Finding:
    subject: str
    reading: str
    remedy: str | None = None
    """Set if, and only if, the reading is a fault."""


@dataclass
class PadRecord:
    down: bool = False
    presses: int = 0
    worst_bounce: int | None = None
    noisy: bool = False

    def note(self, signal: Press | Release | Noise) -> None:
        if isinstance(signal, Noise):
            self.noisy = signal.since is not None
            return
        self.down = isinstance(signal, Press)
        if isinstance(signal, Press):
            self.presses += 1
        elif self.presses:
            self.worst_bounce = max(self.worst_bounce or 0, signal.bounce)

    def finding(self, subject: str, stuck: bool) -> Finding:
        if self.noisy:
            remedy = Text("Tighten its wires, fit its filter, and keep it away from mains cables.")
            return Finding(subject, Text("noisy"), remedy)
        if stuck:
            remedy = Text("Free the button, or move its wire from NC to NO.")
            return Finding(subject, Text("stuck"), remedy)
        if self.worst_bounce is None:
            return Finding(subject, Text("down") if self.down else Text("not pressed yet"))
        reading = Plural(
            "{n} press, bounce {ms} ms",
            "{n} presses, bounce {ms} ms",
            self.presses,
            ms=round(self.worst_bounce / MS, 1),
        )
        worn = Text("It bounces too long: tighten its connectors, or replace the switch.")
        return Finding(subject, reading, worn if self.worst_bounce > BOUNCE else None)


def tilt_finding(pattern: str | None) -> Finding:
    found = partial(Finding, Text("Dreidel"))
    if pattern is None or pattern == UNPLUGGED:
        return found(Text("not plugged in"))
    if pattern in FACES or pattern == PINNED:
        showing = _SHOWING[FACES[pattern]] if pattern in FACES else Text("spinning")
        return found(Joined(", ", (pattern, showing)))
    if pattern.count("1") % 2:
        return found(Text("{switches}, between two faces", switches=pattern))
    crossed = Text("Two wires are crossed: use Learn faces.")
    return found(Text("{switches}, no face", switches=pattern), crossed)


def spin_finding(spin: Spin | DreidelFault) -> Finding:
    found = partial(Finding, Text("Last spin"))
    match spin:
        case Spin():
            return found(_SHOWING[spin.face])
        case DreidelFault(fault="cocked"):
            return found(Text("cocked: spin again"))
        case DreidelFault(fault="nudged"):
            return found(Text("only a nudge: spin harder"))
        case DreidelFault(fault="unplugged"):
            return found(Text("unplugged"), Text("Check the dreidel’s plug and ground wire."))
        case DreidelFault(line=None):
            return found(Text("no face"), Text("Look for a short, then use Learn faces."))
    remedy = Text("Check {wire}’s wire and switch.", wire=spin.line)
    return found(Text("{wire} never moved", wire=spin.line), remedy)


def reader_finding(state: str) -> Finding:
    wires = Text("Check the wires to the RC522, or that the PN532 is switched to HSU.")
    reading, remedy = {
        "absent": (Text("not plugged in"), None),
        "ready": (Text("ready"), None),
        "crowd": (Text("two cards at once"), Text("Lift all cards but one.")),
        "fault": (Text("its chip does not answer"), wires),
    }[state]
    return Finding(Text("Card reader"), reading, remedy)


def health_findings(celsius: float | None, under_voltage: bool | None) -> list[Finding]:
    hot = Text("Give the Pi air or a heat sink.") if celsius and celsius >= HOT else None
    weak = Text("Use the official supply, and give the lamps their own.") if under_voltage else None
    power = {None: Text("unknown"), False: Text("good"), True: Text("under-voltage")}[under_voltage]
    heat = Text("unknown") if celsius is None else Text("{degrees} °C", degrees=round(celsius))
    return [Finding(Text("Temperature"), heat, hot), Finding(Text("Power supply"), power, weak)]


def fairness_finding(counts: Collection[int]) -> Finding:
    """A verdict only at the end: one that is peeked at after every spin raises false alarms."""
    spins = sum(counts)
    if spins < FAIR_SPINS:
        return Finding(Text("Spins"), Text("{part} of {all}", part=spins, all=FAIR_SPINS))
    fair = spins / len(counts)
    chi_square = sum((count - fair) ** 2 / fair for count in counts)
    verdict, value = partial(Finding, Text("Verdict")), round(chi_square, 1)
    if chi_square <= CHI_SQUARE_LIMIT:
        return verdict(Text("fair (chi-square {value})", value=value))
    remedy = Text("Balance the body and even out the detents, then test again.")
    return verdict(Text("it favours a face (chi-square {value})", value=value), remedy)
