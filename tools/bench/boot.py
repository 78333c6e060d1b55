"""The image's lobby beside its base's login prompt, on one emulated Pi 3. Needs root.

    python -m tools.bench.boot IMAGE

IMAGE is built on the Debian base of tests/image. The clock counts instructions, one a nanosecond
for all four cores together, so the host's load does not matter.
"""

import sys
import tempfile
from pathlib import Path

from tests.boot import machine
from tests.image.pi import NO_OPENGL, Pi, debian_base, flash


def boots(image, unit, folder):
    """Seconds from the kernel's start until the unit is up, at a first boot and at a second."""
    folder.mkdir()
    pi = Pi(flash(image, folder / "card.img"), folder, outside=NO_OPENGL, clock="shift=0,sleep=off")
    for _ in range(2):
        try:
            pi.power_on()
            pi.run(f"systemctl start {unit}")  # waits for the boot's own job
            up = pi.run(f"systemctl show --value --property ActiveEnterTimestampMonotonic {unit}")
            pi.run("systemctl start cloud-init.target && sync")
            yield int(up) / 1e6
        finally:
            pi.pull_the_plug()


if __name__ == "__main__":
    machine.PATIENCE = 3600
    with tempfile.TemporaryDirectory() as scratch:
        lobby = list(boots(Path(sys.argv[1]), "partytable", Path(scratch, "image")))
        login = list(boots(debian_base(), "getty@tty1", Path(scratch, "base")))
    for name, ours, theirs in zip(("First boot", "Second boot"), lobby, login, strict=True):
        print(f"{name}: lobby {ours:.1f} s, login prompt {theirs:.1f} s, {ours / theirs:.2f}x")
