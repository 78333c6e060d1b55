"""The service pages that only watch."""

from collections import defaultdict, deque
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
    ReaderSignal,
    Release,
    Scan,
    Spin,
    Spinning,
    SwitchSignal,
)
from partytable.table.room import Room
from partytable.table.saved.documents import SpinCounts
from partytable.table.scene import Ask, HoldScene, Scene, choice
from partytable.table.service import findings
from partytable.table.service.findings import Finding, PadRecord
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Row, Service
from partytable.table.views.view import FACE_NAMES, SEAT_NAMES, Option, Screen
from partytable.text import InContext, Joined, Text


def row(finding: Finding) -> Row:
    return Row(finding.subject, finding.reading, "bad" if finding.remedy else "")


def advice(found: Sequence[Finding], otherwise: str) -> tuple[str, ...]:
    remedies = [Joined(": ", (each.subject, each.remedy)) for each in found if each.remedy]
    return tuple(remedies[:2]) or (otherwise,)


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

    def signal(self, signal: SwitchSignal | ReaderSignal) -> bool:
        if isinstance(signal, Press | Release | Noise):
            self._records[signal.pad].note(signal)
        return False

    def lit(self) -> frozenset[int]:
        return frozenset(self._seat(pad) for pad, record in self._records.items() if record.down)

    def screen(self) -> Screen:
        room, found, rows = self.room, [], []
        for pad in room.devices.hardware.pads:
            record, seat = self._records[pad], self._seat(pad)
            # A seat with four buttons is stuck by any of them: not by one that has just worked.
            stuck = seat in room.pads.stuck and (record.down or not record.presses)
            finding = record.finding(
                Text("pad{number} {colour}", number=pad, colour=SEAT_NAMES[seat]), stuck
            )
            found.append(finding)
            shown = replace(row(finding), seat=seat)
            if not finding.remedy:
                shown = replace(
                    shown, state="on" if record.down else "good" if record.presses else "off"
                )
            rows.append(shown)
        hint = Text("Tap each pad. If one does not answer, check its two wires.")
        return Service(
            Text("Pads"), advice(found, hint if rows else Text("No pads are wired.")), tuple(rows)
        )

    def _seat(self, pad: int) -> int:
        return self.room.saved.layout.button(pad, self.room.devices.hardware.buttons_per_seat)[0]


class LampTest(Check):
    """Each lamp alone, then all together, which is also the hardest test of the supply."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._step = -1
        self.until = room.now

    def lit(self) -> frozenset[int]:
        wired = self.room.wired
        step = self._step % (len(wired) + 1)
        return frozenset(wired[step : step + 1] or wired)

    def screen(self) -> Screen:
        lit = self.lit()
        rows = tuple(
            Row(
                SEAT_NAMES[seat],
                InContext("lamp", "lit") if seat in lit else "",
                "on" if seat in lit else "off",
                seat,
            )
            for seat in self.room.wired
        )
        lines = (
            Text("A lamp that stays dark may be in backwards."),
            Text("No sound? Check the TV, then Volume and Mute."),
        )
        return Service(Text("Lamps and sound"), lines, rows)

    def timeout(self) -> None:
        self._step += 1
        self.until = self.room.now + SECOND
        self.room.cue(Sound.TURN, *sorted(self.lit()))


class TiltCheck(Check):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._last = Finding(Text("Last spin"), Text("none yet"))

    def signal(self, signal: SwitchSignal | ReaderSignal) -> bool:
        if isinstance(signal, Spinning):
            self._last = Finding(Text("Last spin"), Text("moving…"))
        elif isinstance(signal, Spin | DreidelFault):
            self._last = findings.spin_finding(signal)
        return False

    def screen(self) -> Screen:
        tilt = self.room.devices.tilt or UNPLUGGED
        found = [findings.tilt_finding(tilt), self._last]
        lines = advice(
            found, Text("Turn it slowly: each face closes two neighbours. Then spin it.")
        )
        return Service(Text("Dreidel"), lines, tuple(map(row, found)), tilt, FACES.get(tilt))


class BoxCheck(Check):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._scans: deque[Finding] = deque(maxlen=4)
        self._count = 0

    def signal(self, signal: SwitchSignal | ReaderSignal) -> bool:
        if isinstance(signal, Scan):
            self._count += 1
            self._scans.appendleft(Finding(Text("Scan {number}", number=self._count), signal.uid))
            self.room.cue(Sound.SCAN)
        return False

    def screen(self) -> Screen:
        health = self.room.devices.health
        found = [
            *findings.health_findings(health.celsius, health.under_voltage),
            findings.reader_finding(self.room.devices.reader),
            *self._scans,
        ]
        lines = advice(found, Text("Lay a tagged card on the reader."))
        return Service(Text("Reader and box"), lines, tuple(map(row, found)))


class FairnessTest(Scene):
    """The counts are kept, since four hundred spins take more than one sitting."""

    def signal(self, signal: SwitchSignal | ReaderSignal) -> bool:
        counts = self._counts()
        if isinstance(signal, Spin) and sum(counts.values()) < findings.FAIR_SPINS:
            self.room.saved.change(SpinCounts, **{signal.face: counts[signal.face] + 1})
            self.room.cue(Sound.LAND)
        elif isinstance(signal, DreidelFault):
            self.room.say(Text("Not counted: {why}.", why=findings.spin_finding(signal).reading))
        return False

    def screen(self) -> Screen:
        counts, tilt = self._counts(), self.room.devices.tilt or UNPLUGGED
        verdict = findings.fairness_finding(counts.values())
        rows = (
            *(Row(FACE_NAMES[face], str(count)) for face, count in counts.items()),
            row(verdict),
        )
        hint = Text(
            "Spin it {spins} times. The count is kept if you leave.", spins=findings.FAIR_SPINS
        )
        return Service(
            Text("Dreidel fairness"), advice([verdict], hint), rows, tilt, FACES.get(tilt)
        )

    def ask(self) -> Ask:
        again = choice("again", Text("Start again"), partial(self.room.saved.save, SpinCounts()))
        return Ask("", (choice("back", Text("Back"), self.room.scenes.pop), again))

    def _counts(self) -> dict[str, int]:
        return structs.asdict(self.room.saved.read(SpinCounts))
