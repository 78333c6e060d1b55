"""What the recipe does with a wrong base, a full disk and an interruption."""

import hashlib
import lzma
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.image.pi import run
from tests.system.checkout import PROJECT

pytestmark = pytest.mark.boot

BUILD = PROJECT / "image/build"
LITE = {
    "usr/lib/aarch64-linux-gnu/libc.so.6": "",
    "usr/lib/os-release": "VERSION_CODENAME=trixie\n",
    "usr/bin/env": "",
}


def base_with(folder, files, boot_file="cmdline.txt"):
    """A base of 24 MB, which passes for one until something is run in it."""
    base, root = folder / "base.img", folder / "root"
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    run("truncate", "--size=24M", base)
    layout = "start=1MiB,size=7MiB,type=c\nstart=8MiB,type=83\n"
    subprocess.run(["sfdisk", "--quiet", base], input=layout, text=True, check=True)
    run("mformat", "-i", f"{base}@@1M", "-T", "14336")
    run("mcopy", "-i", f"{base}@@1M", __file__, f"::{boot_file}")
    run("mke2fs", "-q", "-t", "ext4", "-d", root, "-E", f"offset={8 << 20}", base, "16M")
    return base


def refusal(base, folder):
    done = subprocess.run([BUILD, base, folder], capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    assert not folder.exists() or not list(folder.iterdir())
    return done.stderr


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"usr/lib/os-release": "VERSION_CODENAME=trixie\n"}, "it is not 64-bit"),
        (LITE | {"usr/lib/os-release": "VERSION_CODENAME=bullseye\n"}, "it is bullseye"),
        (LITE | {"etc/systemd/system/display-manager.service": ""}, "it has a desktop"),
        (LITE | {"var/lib/partytable/log.txt": ""}, "it has a table already"),
    ],
)
def test_another_system_is_named(tmp_path, files, cause):
    assert cause in refusal(base_with(tmp_path, files), tmp_path / "out")


def test_a_file_that_is_no_whole_image_is_named(tmp_path):
    out, base = tmp_path / "out", base_with(tmp_path, LITE, "grub.cfg")
    assert "not for a Raspberry Pi" in refusal(base, out)
    assert "no such file" in refusal(tmp_path / "absent.img", out)
    assert "no image with a boot partition" in refusal(Path(__file__), out)
    (packed := tmp_path / "base.img.xz").write_bytes(lzma.compress(base.read_bytes(), preset=0))
    assert "not for a Raspberry Pi" in refusal(packed, out)
    packed.write_bytes(packed.read_bytes()[:-100])
    assert "cut short" in refusal(packed, out)
    run("truncate", "--size=12M", base)
    assert "cut short" in refusal(base, out)
    (tmp_path / "base.img.sha256").write_text(f"{'0' * 64}  base.img\n")
    assert "does not match" in refusal(base, out)


def test_too_little_disk_is_noticed_before_any_work(tmp_path):
    (small := tmp_path / "small").mkdir()
    run("mount", "-t", "tmpfs", "-o", "size=100M", "small", small)
    try:
        assert "MB of free disk, and has 100 MB" in refusal(base_with(tmp_path, LITE), small)
    finally:
        run("umount", small)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_mount_and_the_base_unchanged(tmp_path, monkeypatch, stop):
    folders = ("boot/firmware", "dev", "proc", "run", "tmp", "var/log", "var/cache/apt")
    base = base_with(tmp_path, LITE | {f"{name}/x": "" for name in (*folders, "var/lib/apt/lists")})
    before = hashlib.sha256(base.read_bytes()).digest()
    # Once all is mounted, the first program that would run inside hangs instead.
    (tmp_path / "chroot").write_text(f"#!/bin/sh\ntouch {tmp_path}/inside\nexec sleep 600\n")
    (tmp_path / "chroot").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")

    def wait_until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.1)

    # A shell that has started the tests in the background has them ignore SIGINT.
    command = ["env", "--default-signal", BUILD, base, tmp_path / "out"]
    build = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    wait_until((tmp_path / "inside").exists)
    assert str(tmp_path) in run("losetup", "--list")
    build.send_signal(stop)
    told = build.communicate(timeout=60)[1]
    wait_until(lambda: str(tmp_path) not in run("losetup", "--list"))
    assert str(tmp_path) not in Path("/proc/mounts").read_text()
    assert hashlib.sha256(base.read_bytes()).digest() == before
    if stop != signal.SIGKILL:
        assert "interrupted" in told and not list((tmp_path / "out").iterdir())
