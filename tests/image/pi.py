"""An emulated Raspberry Pi that boots a card. Whatever the emulator lacks is added from outside."""

import json
import shutil
import subprocess
from pathlib import Path

from partytable.devices import wiring
from tests.boot.image import CACHE
from tests.boot.kernel import Kernel
from tests.boot.machine import SIZE, Machine

HERE = Path(__file__).resolve().parent
EMULATOR = CACHE / "emulator"
BOOT_PARTITION = "@@8M"
"""As mtools names it."""
MODELS = {
    3: ("bcm2837-rpi-3-b.dtb", "a02082", 0x3F20_0000),
    4: ("bcm2711-rpi-4-b.dtb", "b03115", 0xFE20_0000),
}
"""Each one's device tree, revision and GPIO registers."""
GPIO_SET, GPIO_LEVELS = 0x1C, 0x34
KEY_CODES = {"a": 30, "l": 38, "\t": 15, "\n": 28}
MODULES = ("bcm2835", "sdhci-iproc", "crc32c_generic", "ext4", "simpledrm")
KERNEL_OPTIONS = (
    "quiet cryptomgr.notests panic=-1 systemd.default_device_timeout_sec=900",
    "systemd.default_timeout_start_sec=900 systemd.getty_auto=no",
    # simplefb has simpledrm's name. On a Pi 4, vc4 would evict simpledrm and then fail.
    "initcall_blacklist=simplefb_driver_init module_blacklist=vc4",
)
OUTSIDE = {
    "systemd/system/sysinit.target.d/agent.conf": "[Unit]\nWants=agent.service\n",
    "systemd/system/agent.service": (
        "[Unit]\nDefaultDependencies=no\n[Service]\nExecStart=bash /run/agent /dev/ttyAMA*\n"
        "Nice=-15\n"
    ),
    # Emulated, Python starts some thirty times slower, and a frame can take seconds.
    "systemd/system/partytable.service.d/emulated.conf": (
        "[Service]\nTimeoutStartSec=900\nWatchdogSec=900\n"
        'Environment="PARTYTABLE_OPTIONS=--log-views /run/partytable/views.jsonl"\n'
    ),
}
NO_OPENGL = {
    "systemd/system/partytable.service.d/picture.conf": (
        "[Service]\nEnvironment=SDL_VIDEODRIVER=dummy\n"
    )
}
"""Software OpenGL takes most of an emulated Pi's time, and a real one has a GPU."""


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def emulator():
    if not EMULATOR.exists():
        run(HERE / "emulator.sh", EMULATOR)
    return EMULATOR


def debian_base():
    base = CACHE / "pi-base.img"
    if not base.exists():
        run(HERE.parents[1] / "image/with-arm64", HERE / "base.sh", base, emulator())
    return base


def flash(image, card):
    """QEMU wants a card whose size is a power of two."""
    with card.open("wb") as file:
        subprocess.run(["xz", "-T0", "-dcf", image], stdout=file, check=True)
        file.truncate(4 << 30)
    return card


class Pi(Machine):
    """QEMU runs none of a Pi's firmware, so this reads the boot partition as that would."""

    def __init__(self, card, folder, model=3, outside=None, clock="shift=2"):
        tree, revision, self._registers = MODELS[model]
        self._model, self._tree, self._clock = model, folder / tree, clock
        boot = f"{card}{BOOT_PARTITION}"
        run("mcopy", "-n", "-i", boot, "::kernel8.img", f"::{tree}", folder)
        self._cmdline = run("mtype", "-i", boot, "::cmdline.txt").replace("console=serial0,", "")
        _adapt_device_tree(self._tree, model, revision)
        for name, text in (OUTSIDE | (outside or {})).items():
            (file := folder / "initrd/outside" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        for tool in (HERE.parent / "boot/agent", HERE / "keyboard.py"):
            shutil.copy(tool, folder / "initrd/outside")
        initrd = Kernel(emulator() / "kernel").write_initrd(folder, HERE / "init", MODULES)
        super().__init__(folder / "kernel8.img", initrd, card, folder)
        self._console.touch()

    def _copy_disk(self, card, folder):
        """No overlay: an SD card gets no flushes, so a cut would lose QEMU's own map of that."""
        run("cp", "--sparse=always", card, folder / "written.img")
        return folder / "written.img"

    def _command(self, options):
        libraries = EMULATOR / "qemu/usr/lib/x86_64-linux-gnu"
        cmdline = " ".join((*self._cmdline.split(), *KERNEL_OPTIONS, options))
        screen = {"xres": SIZE[0], "yres": SIZE[1], "bpp": 32}
        return [
            *(libraries / "ld-linux-x86-64.so.2", "--library-path", libraries),
            *(EMULATOR / "qemu/usr/bin/qemu-system-aarch64", "-M", f"raspi{self._model}b"),
            *("-accel", "tcg,thread=single", "-S", "-serial", "chardev:c1"),
            # The clock counts instructions, so that the guest's time limits ignore the host's load.
            *("-icount", self._clock),
            *("-qtest", "chardev:c2", "-qtest-log", "none", "-usb"),
            *(word for key, n in screen.items() for word in ("-global", f"bcm2835-fb.{key}={n}")),
            *(*self._boot_files, "-dtb", self._tree, "-append", cmdline),
            *("-drive", f"file={self._disk},if=sd,format=raw,cache=unsafe"),
        ]

    def _start(self):
        """QEMU has no pull-ups, so every switch would read as closed."""
        self._poke(f"writel {self._registers + GPIO_SET} {_mask(wiring.load(None).inputs)}")
        self._ask_qemu("cont")

    def _poke(self, command):
        self.heard.clear()
        print(command, file=self._port, flush=True)
        return self.wait_for(command, lambda: self.heard, every=0.01)[0].split()[1:]

    def lit_lamps(self):
        levels = int(self._poke(f"readl {self._registers + GPIO_LEVELS}")[0], 16)
        return {lamp for lamp, pin in wiring.load(None).lamps.items() if levels >> pin & 1}

    def view(self):
        line = self.run("tail -n 1 /run/partytable/views.jsonl 2> /dev/null", check=False)
        return json.loads(line) if line.endswith("}") else {}

    def plug_in_a_keyboard(self):
        self.run("modprobe uinput && systemd-run python3 /run/keyboard.py")
        self.run("until [ -p /run/keys ]; do sleep 1; done; sleep 5")

    def type(self, text):
        for key in text:
            self.run(f"echo {KEY_CODES[key]} > /run/keys; sleep 0.5")

    def plug_in(self, stick):
        file = {"driver": "file", "filename": str(stick)}
        self._ask_qemu("blockdev-add", driver="raw", file=file, **{"node-name": "stick"})
        self._ask_qemu("device_add", driver="usb-storage", drive="stick", id="plug", port="1")

    def pull_out_the_stick(self):
        self._ask_qemu("device_del", id="plug")


def _mask(pins):
    return sum(1 << pin for pin in pins.values())


def _adapt_device_tree(tree, model, revision):
    def put(node, key, kind, *values):
        run("fdtput", "--auto-path", "--type", kind, tree, node, key, *map(str, values))

    put("/system", "linux,revision", "x", revision)
    # The serial port goes to the agent, as with dtoverlay=disable-bt.
    run("fdtput", "--remove", tree, "/soc/serial@7e201000/bluetooth")
    run("fdtput", "--delete", tree, "/chosen", "stdout-path")
    absent = ["/soc/serial@7e215040"]
    # QEMU's frame buffer lies 1 MiB into the top 64 MiB of the first gigabyte.
    screen = "/framebuffer@3c100000"
    put(screen, "compatible", "s", "simple-framebuffer")
    put(screen, "format", "s", "a8b8g8r8")
    put(screen, "reg", "x", *[0] * (model == 4), "3c100000", "200000")
    for key, value in {"width": SIZE[0], "height": SIZE[1], "stride": 4 * SIZE[0]}.items():
        put(screen, key, "u", value)
    if model == 4:
        # There is no HDMI block, USB is the dwc2 port alone, and the card is where Wi-Fi would be.
        hdmi = ("interrupt-controller@7ef00100", "clock@7ef00000", "i2c@7ef04500", "i2c@7ef09500")
        absent += [*(f"/soc/{node}" for node in hdmi), "/emmc2bus/mmc@7e340000"]
        run("fdtput", "--delete", tree, "/soc/mmc@7e300000", "mmc-pwrseq")
        put("/soc/usb@7e980000", "dr_mode", "s", "host")
    for node in absent:
        put(node, "status", "s", "disabled")
