"""The box itself: its temperature and voltage, its HDMI sockets, and powering it off."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from partytable.devices.system import CommandFailed, run_command
from partytable.text import Text

SENSORS = Path("/sys/class/hwmon")


def health() -> tuple[float | None, bool | None]:
    """Degrees Celsius, and whether the voltage is too low. None where this machine cannot say."""
    millidegrees = _sensor("cpu_thermal", "temp1_input")
    alarm = _sensor("rpi_volt", "in0_lcrit_alarm")
    return (
        None if millidegrees is None else millidegrees / 1000,
        None if alarm is None else bool(alarm),
    )


def _sensor(name: str, reading: str) -> int | None:
    for path in SENSORS.glob(f"*/{reading}"):
        try:
            if path.with_name("name").read_text().strip() == name:
                return int(path.read_text())
        except (OSError, ValueError):
            continue
    return None


_LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")


def can_power_off() -> bool:
    """Whether systemd is there to ask. Cheap, so that the start need not wait for logind."""
    return shutil.which("busctl") is not None


def power_off() -> Text | None:
    """Asks logind, as the installer's polkit rule allows. Returns the reason if it refuses.

    Otherwise SIGTERM follows, and the table saves as it stops.
    """
    try:
        run_command("busctl", "call", "--system", *_LOGIND, "PowerOff", "b", "false")
    except CommandFailed as refusal:
        return Text(
            "The box would not power off ({reason}). It is safe to pull the plug.",
            reason=str(refusal).removeprefix("Call failed: "),
        )
    return None


CONNECTORS = Path("/sys/class/drm")


def connected_displays() -> list[str]:
    """The video sockets that have a screen on them, such as ``card1-HDMI-A-1``."""
    statuses = sorted(CONNECTORS.glob("card*-*/status"))
    return [status.parent.name for status in statuses if status.read_text().strip() == "connected"]


SOUND_CARDS = Path("/proc/asound")


def send_sound_to_the_tv() -> str | None:
    """Tells ALSA which card to open next, unless the host has. Returns its name, if any.

    On a Pi 3 or 4 the default is the headphone jack. The HDMI card's name depends on the model
    and the socket, and the card appears only once the graphics driver has loaded.
    """
    if chosen := os.environ.get("ALSA_CARD"):
        return chosen
    with suppress(OSError):
        sockets = [name.partition("-")[2] for name in connected_displays()]
        for card in (f"vc4hdmi{int(sockets == ['HDMI-A-2'])}", "vc4hdmi"):
            if (SOUND_CARDS / card).exists():
                os.environ["ALSA_PCM_CARD"] = card
                return card
    return None
