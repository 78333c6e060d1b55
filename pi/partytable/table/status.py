"""What the table has last heard of its devices."""

from partytable.signals.dreidel import UNPLUGGED
from partytable.signals.events import (
    DreidelFault,
    ReaderSignal,
    ReaderState,
    Spin,
    SwitchSignal,
    Tilt,
)
from partytable.table.layout import Hardware
from partytable.table.messages import Health, PhoneState, StickState, VoiceState
from partytable.table.network import WifiState
from partytable.text import Text
from partytable.text.letters import is_written_for


class DeviceStatus:
    def __init__(self, hardware: Hardware, now: int) -> None:
        self.hardware = hardware
        self.reader = "absent"
        self.tilt: str | None = None
        """The tilt switches, as last seen. None where no dreidel has ever shown itself."""
        self.health = Health(now, None, None)
        self.phone = PhoneState(now, on=False)
        self.wifi = WifiState(now)
        self.voice = VoiceState(now)
        self.stick = StickState(now)
        self.troubles: dict[str, str] = {}
        """Lasting faults in plain words, by their source."""

    @property
    def has_dreidel(self) -> bool:
        return self.tilt not in (None, UNPLUGGED)

    def reads_aloud(self, text: str, language: str) -> bool:
        """Whether the announcer will read this. If not, ask a player to."""
        return language in self.voice.languages and is_written_for(text, language)

    def report(self, source: str, trouble: str | None) -> None:
        """None clears it."""
        if trouble:
            self.troubles[source] = trouble
        else:
            self.troubles.pop(source, None)

    def watch(self, signal: SwitchSignal | ReaderSignal) -> None:
        match signal:
            case ReaderState():
                self.reader = signal.state
            case Tilt() if signal.pattern != UNPLUGGED:
                self.tilt = signal.pattern
                self.report("dreidel plug", None)
            case Tilt() if self.tilt is not None:
                self.tilt = UNPLUGGED
            case Spin():
                self.report("dreidel wire", None)
            case DreidelFault(fault="unplugged") if self.tilt is not None:
                advice = Text("The dreidel is unplugged. Plug it in, or spin on screen.")
                self.report("dreidel plug", advice)
            case DreidelFault(fault="broken", line=None):
                advice = Text("Dreidel: a wire is broken. Check it, or spin on screen.")
                self.report("dreidel wire", advice)
            case DreidelFault(fault="broken", line=wire):
                advice = Text(
                    "Dreidel: wire {wire} is broken. Check it, or spin on screen.", wire=wire
                )
                self.report("dreidel wire", advice)
