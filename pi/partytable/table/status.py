"""What the table has last heard of its devices."""

from partytable.signals.dreidel import UNPLUGGED
from partytable.signals.events import DreidelFault, ReaderState, Spin, Tilt
from partytable.table.layout import Hardware
from partytable.table.messages import Health, PhoneState, StickState, Trouble, VoiceState
from partytable.table.network import WifiState
from partytable.text import Text
from partytable.text.letters import is_written_for

Report = (
    Trouble
    | Health
    | PhoneState
    | VoiceState
    | WifiState
    | StickState
    | ReaderState
    | Tilt
    | Spin
    | DreidelFault
)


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
        self._troubles: dict[str, str | None] = {}

    @property
    def has_dreidel(self) -> bool:
        return self.tilt not in (None, UNPLUGGED)

    def reads_aloud(self, text: str, language: str) -> bool:
        """Whether the announcer will read this. If not, ask a player to."""
        return language in self.voice.languages and is_written_for(text, language)

    @property
    def troubles(self) -> list[str]:
        return [text for text in self._troubles.values() if text]

    def update(self, report: Report) -> None:
        match report:
            case Trouble():
                self._troubles[report.source] = report.text
            case Health():
                self.health = report
            case PhoneState():
                self.phone = report
            case WifiState():
                self.wifi = report
            case VoiceState():
                self.voice = report
            case StickState():
                self.stick = report
            case ReaderState():
                self.reader = report.state
            case _:
                self._watch_dreidel(report)

    def _watch_dreidel(self, signal: Tilt | Spin | DreidelFault) -> None:
        troubles = self._troubles
        if isinstance(signal, Tilt):
            if self.tilt is not None or signal.pattern != UNPLUGGED:
                self.tilt = signal.pattern
            if self.has_dreidel:
                troubles["dreidel plug"] = None
        elif isinstance(signal, Spin):
            troubles["dreidel wire"] = None
        elif signal.fault == "unplugged" and self.tilt is not None:
            advice = Text("The dreidel is unplugged. Plug it in, or spin on screen.")
            troubles["dreidel plug"] = advice
        elif signal.fault == "broken":
            troubles["dreidel wire"] = _broken(signal.line)


def _broken(wire: str | None) -> Text:
    if wire is None:
        return Text("Dreidel: a wire is broken. Check it, or spin on screen.")
    return Text("Dreidel: wire {wire} is broken. Check it, or spin on screen.", wire=wire)
