"""Powering the box off, through logind. The installer's polkit rule allows it."""

import shutil

from partytable.devices.system import CommandFailed, ask
from partytable.text import Text

_LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")


def can_power_off() -> bool:
    """Whether systemd is there to ask. Cheap, so that the start need not wait for logind."""
    return shutil.which("busctl") is not None


def power_off() -> Text | None:
    """Returns why not, if not. Otherwise SIGTERM follows, and the table saves as it stops."""
    try:
        ask("busctl", "call", "--system", *_LOGIND, "PowerOff", "b", "false")
    except CommandFailed as refusal:
        return Text(
            "The box would not power off ({reason}). It is safe to pull the plug.",
            reason=str(refusal).removeprefix("Call failed: "),
        )
    return None
