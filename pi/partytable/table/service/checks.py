"""The service pages that only watch."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from msgspec import structs

from partytable.signals.dreidel import FACES, UNPLUGGED
from partytable.signals.events import (
    SECOND,
    DreidelFault,
    Noise,
    Press,
    Release,
    Scan,
    Spin,
    Spinning,
)
from partytable.table.room import Room
from partytable.table.saved.documents import SpinCounts
from partytable.table.scene import Ask, HoldScene, Scene, Signal, choice
from partytable.table.service import findings
from partytable.table.service.findings import Finding, PadRecord
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Row, Service
from partytable.table.views.view import FACE_NAMES, SEAT_NAMES, Option, Screen
from partytable.text import InContext, Joined, Text


def _findings(title: str, found: Sequence[Finding], hint: str, tilt: str | None = None) -> Service:
    """A row for each. The remedies for any faults take the place of the hint."""
    remedies = [Joined(": ", (each.subject, each.remedy)) for each in found if each.remedy]
    rows = tuple(Row(each.subject, each.reading, "bad" if each.remedy else "") for each in found)
    return Service(title, tuple(remedies[:2]) or (hint,), rows, tilt, FACES.get(tilt or ""))


class Check(HoldScene):
    """Every pad may be under test, so none has the menu: holding any of them goes back."""

    hold = Option("back", Text("Hold any pad to go back"))

    def enter(self) -> None:
        self.room.cue(Sound.CONFIRM)
        self.room.scenes.pop()


class PadCheck(Check):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._records: defaultdict[int, PadRecord] = defaultdict(PadRecord)
        self._records.update((pad, PadRecord(noisy=True)) for pad in room.pads.noisy)

    def signal(self, signal: Signal) -> bool:
        if isinstance(signal, Press | Release | Noise):
            self._records[signal.pad].note(signal)
        return False

    def lit(self) -> frozenset[int]:
        return frozenset(self._seat(pad) for pad, record in self._records.items() if record.down)

    def screen(self) -> Screen:
        pads = self.room.devices.hardware.pads
        hint = Text("Tap each pad. If one does not answer, check its two wires.")
        found = [self._finding(pad) for pad in pads]
        page = _findings(Text("Pads"), found, hint if pads else Text("No pads are wired."))
        return replace(page, rows=tuple(map(self._marked, pads, page.rows)))

    def _finding(self, pad: int) -> Finding:
        record, seat = self._records[pad], self._seat(pad)
        # A seat with four buttons is stuck by any of them: not by one that has just worked.
        stuck = seat in self.room.pads.stuck and (record.down or not record.presses)
        subject = Text("pad{number} {colour}", number=pad, colour=SEAT_NAMES[seat])
        return record.finding(subject, stuck)

    def _marked(self, pad: int, row: Row) -> Row:
        record = self._records[pad]
        state = row.state or ("on" if record.down else "good" if record.presses else "off")
        return replace(row, seat=self._seat(pad), state=state)

    def _seat(self, pad: int) -> int:
        return self.room.saved.layout.button(pad, self.room.devices.hardware.buttons_per_seat)[0]


class LampTest(Check):
    """Each lamp alone, then all together, which is also the hardest test of the supply."""

    _step = -1
    until = 0  # at once

    def lit(self) -> frozenset[int]:
        wired = self.room.wired
        step = self._step % (len(wired) + 1)
        return frozenset(wired[step : step + 1] or wired)

    def screen(self) -> Screen:
        lit, on = self.lit(), InContext("lamp", "lit")
        rows = tuple(
            Row(SEAT_NAMES[n], on, "on", n) if n in lit else Row(SEAT_NAMES[n], "", "off", n)
            for n in self.room.wired
        )
        dark = Text("A lamp that stays dark may be in backwards.")
        silent = Text("No sound? Check the TV, then Volume and Mute.")
        return Service(Text("Lamps and sound"), (dark, silent), rows)

    def timeout(self) -> None:
        self._step += 1
        self.until = self.room.now + SECOND
        self.room.cue(Sound.TURN, *sorted(self.lit()))


class TiltCheck(Check):
    _last = Finding(Text("Last spin"), Text("none yet"))

    def signal(self, signal: Signal) -> bool:
        if isinstance(signal, Spinning):
            self._last = Finding(Text("Last spin"), Text("moving…"))
        elif isinstance(signal, Spin | DreidelFault):
            self._last = findings.spin_finding(signal)
        return False

    def screen(self) -> Screen:
        tilt = self.room.devices.tilt or UNPLUGGED
        hint = Text("Turn it slowly: each face closes two neighbours. Then spin it.")
        return _findings(Text("Dreidel"), [findings.tilt_finding(tilt), self._last], hint, tilt)


class BoxCheck(Check):
    _scans: tuple[Finding, ...] = ()
    """The newest first."""

    def signal(self, signal: Signal) -> bool:
        if isinstance(signal, Scan):
            subject = Text("Scan {number}", number=len(self._scans) + 1)
            self._scans = Finding(subject, signal.uid), *self._scans
            self.room.cue(Sound.SCAN)
        return False

    def screen(self) -> Screen:
        devices = self.room.devices
        found = findings.health_findings(devices.health.celsius, devices.health.under_voltage)
        found += [findings.reader_finding(devices.reader), *self._scans[:4]]
        return _findings(Text("Reader and box"), found, Text("Lay a tagged card on the reader."))


class FairnessTest(Scene):
    """The counts are kept, since four hundred spins take more than one sitting."""

    def signal(self, signal: Signal) -> bool:
        counts = self._counts()
        if isinstance(signal, Spin) and sum(counts.values()) < findings.FAIR_SPINS:
            self.room.saved.change(SpinCounts, **{signal.face: counts[signal.face] + 1})
            self.room.cue(Sound.LAND)
        elif isinstance(signal, DreidelFault):
            self.room.say(Text("Not counted: {why}.", why=findings.spin_finding(signal).reading))
        return False

    def screen(self) -> Screen:
        counts, spins = self._counts(), findings.FAIR_SPINS
        found = [Finding(FACE_NAMES[face], str(count)) for face, count in counts.items()]
        found.append(findings.fairness_finding(counts.values()))
        hint = Text("Spin it {spins} times. The count is kept if you leave.", spins=spins)
        return _findings(Text("Dreidel fairness"), found, hint, self.room.devices.tilt or UNPLUGGED)

    def ask(self) -> Ask:
        again = choice("again", Text("Start again"), partial(self.room.saved.save, SpinCounts()))
        return Ask("", (choice("back", Text("Back"), self.room.scenes.pop), again))

    def _counts(self) -> dict[str, int]:
        return structs.asdict(self.room.saved.read(SpinCounts))
