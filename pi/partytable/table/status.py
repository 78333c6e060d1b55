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
        self._hardware = hardware
        self._reader = "absent"
        self._tilt: str | None = None
        self._health = Health(now, None, None)
        self._phone = PhoneState(now, on=False)
        self._wifi = WifiState(now)
        self._voice = VoiceState(now)
        self._stick = StickState(now)
        self._troubles: dict[str, str | None] = {}

    @property
    def hardware(self) -> Hardware:
        return self._hardware

    @property
    def reader(self) -> str:
        return self._reader

    @property
    def tilt(self) -> str | None:
        """The tilt switches, as last seen. None where no dreidel has ever shown itself."""
        return self._tilt

    @property
    def has_dreidel(self) -> bool:
        return self._tilt not in (None, UNPLUGGED)

    @property
    def health(self) -> Health:
        return self._health

    @property
    def phone(self) -> PhoneState:
        return self._phone

    @property
    def wifi(self) -> WifiState:
        return self._wifi

    @property
    def voice(self) -> VoiceState:
        return self._voice

    @property
    def stick(self) -> StickState:
        return self._stick

    def reads_aloud(self, text: str, language: str) -> bool:
        """Whether the announcer will read this. If not, ask a player to."""
        return language in self._voice.languages and is_written_for(text, language)

    @property
    def troubles(self) -> list[str]:
        return [text for text in self._troubles.values() if text]

    def update(self, report: Report) -> None:
        match report:
            case Trouble():
                self._troubles[report.source] = report.text
            case Health():
                self._health = report
            case PhoneState():
                self._phone = report
            case WifiState():
                self._wifi = report
            case VoiceState():
                self._voice = report
            case StickState():
                self._stick = report
            case ReaderState():
                self._reader = report.state
            case _:
                self._watch_dreidel(report)

    def _watch_dreidel(self, signal: Tilt | Spin | DreidelFault) -> None:
        troubles = self._troubles
        if isinstance(signal, Tilt):
            if self._tilt is not None or signal.pattern != UNPLUGGED:
                self._tilt = signal.pattern
            if self.has_dreidel:
                troubles["dreidel plug"] = None
        elif isinstance(signal, Spin):
            troubles["dreidel wire"] = None
        elif signal.fault == "unplugged" and self._tilt is not None:
            advice = Text("The dreidel is unplugged. Plug it in, or spin on screen.")
            troubles["dreidel plug"] = advice
        elif signal.fault == "broken":
            troubles["dreidel wire"] = _broken(signal.line)


def _broken(wire: str | None) -> Text:
    if wire is None:
        return Text("Dreidel: a wire is broken. Check it, or spin on screen.")
    return Text("Dreidel: wire {wire} is broken. Check it, or spin on screen.", wire=wire)
