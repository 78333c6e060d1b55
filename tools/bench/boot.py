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


def lobby_is_ready(pi):
    pi.run("systemctl start partytable")  # waits for the boot's own job
    up = pi.run("systemctl show --value --property ActiveEnterTimestampMonotonic partytable")
    return int(up) / 1e6


def login_prompt_shows(pi):
    """The unit counts as started some time before its prompt is on the screen."""
    pi.run("systemctl start getty@tty1; until grep -q login: /dev/vcs1; do sleep 0.2; done")
    return float(pi.run("cat /proc/uptime").split()[0])


def boots(image, when, folder):
    """Seconds from the kernel's start until ``when``, at a first boot and at a second."""
    folder.mkdir()
    pi = Pi(flash(image, folder / "card.img"), folder, outside=NO_OPENGL, clock="shift=0,sleep=off")
    for _ in range(2):
        try:
            pi.power_on()
            seconds = when(pi)
            pi.run("systemctl start cloud-init.target && sync")
            yield seconds
        finally:
            pi.pull_the_plug()


if __name__ == "__main__":
    machine.PATIENCE = 3600
    with tempfile.TemporaryDirectory() as scratch:
        lobby = list(boots(Path(sys.argv[1]), lobby_is_ready, Path(scratch, "image")))
        login = list(boots(debian_base(), login_prompt_shows, Path(scratch, "base")))
    for name, ours, theirs in zip(("First boot", "Second boot"), lobby, login, strict=True):
        print(f"{name}: lobby {ours:.1f} s, login prompt {theirs:.1f} s, {ours / theirs:.2f}x")
