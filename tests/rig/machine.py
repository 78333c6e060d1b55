"""Runs a Python module under a real Linux kernel whose /dev/gpiochip0 is simulated.

    python -m tests.rig.machine MODULE [ARGUMENT...]

The guest has one CPU, no network, and the host's files read-only. Its clock counts instructions
(one a nanosecond) and skips idle time, so timing inside does not depend on the host's load.
The clock leaps while the guest waits for the host's files: read them before timing anything.
"""

import compileall
import fcntl
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
RIG = Path(os.environ.get("PARTYTABLE_RIG") or user_cache_path("partytable-rig"))
GIVEN = Path("/run/out/given.json")
RESULT = Path("/run/out/result.json")
HOME = Path("/run/out/home")
"""A store whose guests go by their colours, and need no lessons."""
KERNEL_OPTIONS = (
    "console=ttyS0 quiet loglevel=1 panic=-1 preempt=full "
    "mitigations=off tsc=reliable cryptomgr.notests"
)


def build():
    """Takes a few minutes the first time, and a second after the rig's own files change."""
    RIG.mkdir(parents=True, exist_ok=True)
    sources = [HERE / name for name in ("build.sh", "init", "hands.c", "busy.c")]
    wanted = b"".join(source.read_bytes() for source in sources)
    built = RIG / "built-from"
    with (RIG / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not built.exists() or built.read_bytes() != wanted:
            subprocess.run(["bash", HERE / "build.sh", RIG], check=True, stdout=sys.stderr)
            built.write_bytes(wanted)


def run(module, *arguments, given=None, timeout=1800):
    """Returns what the module gave to ``report``. Its output goes to standard error.

    Emulated Python is slow, so prepare what you can outside, and pass it as ``given``.
    """
    build()
    compileall.compile_dir(PROJECT / "pi", quiet=2)  # emulated, compiling would take a minute
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder)
        (out / "job").write_text(_job(module, arguments))
        (out / GIVEN.name).write_text(json.dumps(given))
        _store_regulars(out / HOME.name)
        command, environment = _qemu(out)
        subprocess.run(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=sys.__stderr__,
            timeout=timeout,
            check=True,
        )
        if not (out / "status").exists() or (out / "status").read_text().strip() != "0":
            raise RuntimeError(f"{module} failed in the rig: see its output")
        return json.loads((out / RESULT.name).read_text())


def given():
    """Called inside the rig."""
    return json.loads(GIVEN.read_text())


def report(result):
    """Called inside the rig."""
    RESULT.write_text(json.dumps(result))


def _store_regulars(home):
    from partytable import plugins  # not at the top: inside the rig, each import takes seconds
    from partytable.app.simulation import with_regulars
    from partytable.store.database import Store
    from partytable.table.saved.snapshot import DocumentWritten, Snapshot

    # Emulated, speech and music would take many times longer than the game.
    quiet = Snapshot(documents={"settings": {"voice_volume": 0, "music_volume": 0}})
    documents = with_regulars(quiet, plugins.installed()).documents
    with Store.open(home) as store:
        store.apply(DocumentWritten(name, value) for name, value in documents.items())


def _job(module, arguments):
    variables = {
        "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
        "PYTHONPATH": f"{PROJECT}:{PROJECT / 'pi'}",
        "PYTHONUNBUFFERED": 1,
        "PARTYTABLE_RIG": RIG,
        "PARTYTABLE_HOME": "/run/tmp/home",
        "PARTYTABLE_VOICE": "off",
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "PYGAME_HIDE_SUPPORT_PROMPT": 1,
    }
    settings = [f"{name}={value}" for name, value in variables.items()]
    return shlex.join(
        ["/usr/bin/env", *settings, sys.executable, "-m", module, *map(str, arguments)]
    )


def _qemu(out):
    root, environment = RIG / "root", dict(os.environ)
    program = shutil.which("qemu-system-x86_64", path=root / "usr/bin") or "qemu-system-x86_64"
    libraries = root / "usr/lib/x86_64-linux-gnu"
    environment["LD_LIBRARY_PATH"] = f"{libraries}:{root / 'lib/x86_64-linux-gnu'}"
    environment["QEMU_MODULE_DIR"] = str(libraries / "qemu")
    return [
        program,
        *("-L", root / "usr/share/qemu", "-L", root / "usr/share/seabios"),
        *("-accel", "tcg", "-icount", "shift=0,sleep=off", "-cpu", "Nehalem", "-m", "1024"),
        *("-nodefaults", "-no-reboot", "-display", "none", "-serial", "stdio"),
        *("-kernel", next(root.glob("boot/vmlinuz-*")), "-initrd", RIG / "initrd.cpio"),
        *("-append", KERNEL_OPTIONS),
        *("-virtfs", "local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap"),
        *("-virtfs", f"local,path={out},mount_tag=out,security_model=none"),
    ], environment


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print(json.dumps(run(*sys.argv[1:], timeout=None), indent=2))
