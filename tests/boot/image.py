"""A Debian system on which the real installer is run, and its disk for the virtual machine.

The installer only ever runs in this chroot or in the machine, never on the host.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from tests.boot.kernel import RADIOS
from tests.system.checkout import PROJECT, copy_checkout
from tools.pins import pip_setting

HERE = Path(__file__).resolve().parent
CACHE = user_cache_path("partytable-boot")
CLONE = "/home/host/partytable"
CERTIFICATES = "/etc/ssl/host.pem"
IDLE_UNITS = (
    *("systemd-binfmt.service", "proc-sys-fs-binfmt_misc.automount", "getty-static.service"),
    *("apt-daily.timer", "apt-daily-upgrade.timer", "dpkg-db-backup.timer", "e2scrub_reap.service"),
    *("serial-getty@ttyS0.service", "serial-getty@ttyAMA0.service", "serial-getty@hvc0.service"),
)
"""Debian's own, which would only take time, or fail for want of kernel modules."""
TEST_FILES = {
    "etc/systemd/system/multi-user.target.d/agent.conf": "[Unit]\nWants=agent.service\n",
    "etc/systemd/system/agent.service": (
        "[Unit]\nDefaultDependencies=no\n[Service]\nExecStart=/usr/local/sbin/agent\nNice=-15\n"
    ),
    # As cloud-init does while it looks for a network, this holds up the whole boot if asked to.
    "etc/systemd/system/sysinit.target.d/slow.conf": "[Unit]\nWants=slow.service\n",
    "etc/systemd/system/slow.service": (
        "[Unit]\nDefaultDependencies=no\nBefore=sysinit.target\nConditionKernelCommandLine=slow\n"
        "[Service]\nType=oneshot\nExecStart=sh -c 'mkfifo /run/go-on && cat /run/go-on'\n"
    ),
    "etc/NetworkManager/conf.d/radios.conf": (
        "[keyfile]\nunmanaged-devices=interface-name:wlan1;interface-name:wlan2\n"
    ),
    "etc/default/partytable": (
        'PARTYTABLE_OPTIONS="--log-views /run/partytable/views.jsonl"\nPARTYTABLE_VOICE=off\n'
    ),
    # Emulated, Python starts some thirty times slower, and a frame can take seconds. There is
    # one processor, so at its usual priority the table would starve the system's services.
    "etc/systemd/system/partytable.service.d/emulated.conf": (
        "[Service]\nTimeoutStartSec=600\nTimeoutStopSec=300\nNice=5\n"
        "BindReadOnlyPaths=/etc/cpuinfo-of-a-pi:/proc/cpuinfo\n"
    ),
    "etc/systemd/system/partytable.service.d/watchdog.conf": "[Service]\nWatchdogSec=600\n",
    "etc/cpuinfo-of-a-pi": "Revision\t: c03114\n",  # gpiozero asks which board this is
}
KEEP_STILL = """
import json, pathlib, sqlite3
from partytable.store.database import Store
with Store.open(pathlib.Path("/var/lib/partytable")):
    pass
with sqlite3.connect("/var/lib/partytable/store.sqlite3") as db:
    settings = json.dumps({"reduced_motion": True})
    db.execute("REPLACE INTO documents VALUES (?, ?)", ("settings", settings))
"""
"""A moving picture would take all of the emulated processor. This runs on old releases too."""


class System:
    """A folder that holds a Debian system, with a clone of the project in the host's home."""

    def __init__(self, root):
        self.root = root

    @classmethod
    def fresh(cls, root, suite="trixie", architecture="amd64"):
        base = CACHE / f"{suite}-{architecture}"
        if not base.exists():
            CACHE.mkdir(parents=True, exist_ok=True)
            subprocess.run([HERE / "base.sh", base, suite, architecture], check=True)
        subprocess.run(["cp", "-a", base, root], check=True)
        system = cls(root)
        copy_checkout(system / CLONE)
        for name in ("/etc/resolv.conf", "/etc/hosts"):
            shutil.copyfile(name, system / name)
        if certificates := pip_setting("cert"):
            shutil.copyfile(certificates, system / CERTIFICATES)
        return system

    def __truediv__(self, path):
        return self.root / path.lstrip("/")

    @contextmanager
    def copy(self, folder):
        """An overlay, since a real copy is most of a gigabyte."""
        root, changes, work = (folder / name for name in ("root", "changes", "work"))
        for each in (root, changes, work):
            each.mkdir(parents=True)
        layers = f"lowerdir={self.root},upperdir={changes},workdir={work}"
        subprocess.run(["mount", "-t", "overlay", "-o", layers, "copy", root], check=True)
        try:
            yield System(root)
        finally:
            subprocess.run(["umount", root], check=True)
            shutil.rmtree(folder)

    def run(self, command, user="root", check=True, **variables):
        """Runs a shell command inside, with mounts of its own that end when it does."""
        enter = 'mount -t proc proc "$0/proc" && exec chroot --userspec "$1" "$0" sh -c "$2"'
        environment = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
        environment |= {name: os.environ[name] for name in ["QEMU_CPU"] if name in os.environ}
        done = subprocess.run(
            ["unshare", "--mount", "sh", "-c", enter, self.root, user, command],
            env=environment | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert not check or done.returncode == 0, done.stdout
        return done

    def install(self, options="", check=True):
        """As `sudo systemd/install`."""
        return self.run(f"{CLONE}/systemd/install {options}", check=check, **self.sudos_variables())

    def sudos_variables(self):
        """With the package index that this machine's pip uses, and no voice to download."""
        variables = {"SUDO_USER": "host", "PARTYTABLE_VOICE": "off"}
        if index := pip_setting("index-url"):
            variables["PIP_INDEX_URL"] = index
        if (self / CERTIFICATES).exists():
            variables["PIP_CERT"] = CERTIFICATES
        return variables

    def boot_files(self, folder, kernel):
        """The kernel's image, a RAM disk and a disk, for a Machine."""
        with self.copy(folder / "card") as card:
            card._write_disk(folder / "card.img", kernel)
        return kernel.image, kernel.write_initrd(folder), folder / "card.img"

    def _write_disk(self, disk, kernel):
        """Adds what the test needs to see and touch the machine, and makes the disk."""
        for name, text in TEST_FILES.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_text(text)
        scribe = PROJECT / "tests/store/scribe.py"
        for tool in (HERE / "agent", HERE / "radios", scribe, kernel.busybox):
            shutil.copy(tool, self / "usr/local/sbin")
        kernel.write_modules(RADIOS, self / "opt/radios")
        self.run("systemd-machine-id-setup && passwd --delete host && apt-get clean")
        python = "cd / && umask 007 && /opt/partytable/current/bin/python"  # as the service has it
        self.run(f"{python} -c '{KEEP_STILL}'", "partytable")
        self.run(f"systemctl mask {' '.join(IDLE_UNITS)}")
        subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", self.root, disk, "3G"], check=True)
