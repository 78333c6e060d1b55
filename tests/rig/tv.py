"""Inside the rig: the kernel's virtual TV and player, with cec-ctl as the TV's own software."""

import re
import subprocess
import sys
import threading
import time
from pathlib import Path

from partytable.devices.cec import TvControl
from tests.rig import machine


def tv(*options):
    command = ["cec-ctl", "--device", "0", "--skip-info", *options]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def press(key, times=1):
    tv("--to", "4", *("--user-control-pressed", f"ui-cmd={key}") * times, "--user-control-released")


def main(modules, busybox):
    for module in sorted(Path(modules).iterdir()):
        options = ["num_inputs=1", "input_types=3", "num_outputs=1", "output_types=1"]
        subprocess.run([busybox, "insmod", module, *options * ("vivid" in module.name)], check=True)
    subprocess.run(["v4l2-ctl", "--set-ctrl", "hdmi_000_0_is_connected_to=2"], check=True)
    tv("--tv")
    log = Path("monitor.txt")
    monitor = subprocess.Popen(
        ["stdbuf", "-oL", "cec-ctl", "--device", "0", "--monitor"], stdout=log.open("w")
    )
    time.sleep(2)

    def heard():
        """What the TV has received since this was last asked."""
        time.sleep(4)
        names = re.findall(r"^Received from .*?\): (\w+)", log.read_text(), re.MULTILINE)
        new, earlier[:] = names[len(earlier) :], names
        return new

    earlier, keys, wanted, stop = [], [], threading.Event(), threading.Event()
    control = TvControl(lambda shortcut: keys.append(shortcut.key), wanted.is_set)
    (thread := threading.Thread(target=control.run, args=[stop])).start()
    seen = {"switched off": heard()}
    wanted.set()
    for _ in range(600):  # reading the host's files makes the clock leap, so no one wait will do
        if "ACTIVE_SOURCE" in log.read_text():
            break
        time.sleep(1)
    seen["switched on"] = heard()
    seen["name"] = tv("--to", "4", "--give-osd-name")
    for key, times in (("down", 2), ("up", 1), ("select", 3), ("select", 1), ("back", 1)):
        press(key, times)
    heard()
    tv("--request-active-source")
    seen["asked who has the screen"] = heard()
    tv("--active-source", "phys-addr=0.0.0.0", "--request-active-source")
    seen["asked after a change of channel"] = heard()
    wanted.clear()
    heard()
    press("down")
    stop.set()
    thread.join()
    monitor.kill()
    machine.report(seen | {"keys": keys})


if __name__ == "__main__":
    main(*sys.argv[1:])
