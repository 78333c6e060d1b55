"""USB sticks. The table may mount nothing itself, so the installer's unit does it on request."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from partytable.devices import system

LINKS = Path("/dev/partytable-sticks")
"""The installer's udev rule keeps a link here for each file system on USB."""
MOUNTS = Path("/proc/self/mounts")
FOLDER = Path("/run/partytable-stick")


def plugged_in() -> str | None:
    """A device's name, such as ``sda1``. A drive that the box has booted from is no stick."""
    try:
        names = sorted(link.name for link in LINKS.iterdir())
    except FileNotFoundError:
        return None
    mounts = (line.split()[:2] for line in MOUNTS.read_text(errors="replace").splitlines())
    in_use = {device for device, folder in mounts if folder != str(FOLDER)}
    return next((name for name in names if f"/dev/{name}" not in in_use), None)


@contextmanager
def mounted(name: str) -> Iterator[Path]:
    """Raises CommandFailed. At the end, all that was written is on the stick."""
    unit = f"partytable-stick@{name}.service"
    system.start_unit(unit)
    try:
        yield FOLDER
    finally:
        with suppress(system.CommandFailed):  # the unit of a stick that was pulled is gone
            system.run_command("systemctl", "stop", "--no-ask-password", unit, seconds=300)
