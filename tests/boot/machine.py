"""The box as a virtual machine: a power switch, pads, a screen, and a shell for the test."""

import json
import socket
import subprocess
import threading
import time
from contextlib import suppress

import pygame

from partytable.devices import wiring
from tests.system.checkout import PROJECT

SCREENSHOTS = PROJECT / "build/boot"
SIZE = 960, 540
PATIENCE = 600
"""Seconds. Everything is emulated, so that this runs where there is no KVM."""
KERNEL_OPTIONS = "quiet panic=-1 mitigations=off tsc=reliable cryptomgr.notests"
KEYS = {"\n": "ret", " ": "spc"}


class Machine:
    Off = ConnectionError
    """Raised by a command that the machine is no longer there to answer."""

    def __init__(self, kernel, initrd, disk, folder):
        self._boot_files = ["-kernel", kernel, "-initrd", initrd]
        self._disk = self._copy_disk(disk, folder)
        self._console = folder / "console.log"
        self._qemu = None
        self.folder = folder

    def _copy_disk(self, disk, folder):
        overlay = folder / "card.qcow2"
        create = ["qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", disk, overlay]
        subprocess.run(create, check=True)
        return overlay

    def power_on(self, options="", emulation=()):
        """Returns once the system is up, which the table need not be yet."""
        ours, theirs = zip(*(socket.socketpair() for _ in range(3)), strict=True)
        channels = [f"socket,id=c{n},fd={end.fileno()}" for n, end in enumerate(theirs)]
        self._qemu = subprocess.Popen(
            [
                *self._command(options),
                *(*emulation, "-nodefaults", "-no-reboot", "-display", "none"),
                *(word for channel in channels for word in ("-chardev", channel)),
                *("-mon", "chardev=c0,mode=control"),
            ],
            stdin=subprocess.DEVNULL,
            pass_fds=[end.fileno() for end in theirs],
        )
        for end in ours[:2]:
            end.settimeout(PATIENCE)
        self._monitor, self._agent, self._port = (
            end.makefile("rw", errors="replace") for end in ours
        )
        self.heard = []
        self._listener = threading.Thread(
            target=self._listen, args=[self._port, self.heard], daemon=True
        )
        self._listener.start()
        for end in (*ours, *theirs):
            end.close()
        self._ask_qemu("qmp_capabilities")
        self._start()
        assert self._agent.readline() == "hello\n", self._console.read_text(errors="replace")

    def _command(self, options):
        """The channel c1 leads to the agent, and what comes from c2 gathers in ``heard``."""
        return [
            *("qemu-system-x86_64", "-cpu", "Nehalem", "-accel", "tcg", "-m", "1024"),
            *("-device", f"VGA,addr=3,xres={SIZE[0]},yres={SIZE[1]},romfile="),
            *("-serial", f"file:{self._console}"),
            *(*self._boot_files, "-append", f"console=ttyS0 {KERNEL_OPTIONS} {options}"),
            # The host's power stays on, so the host's own disk need not be flushed.
            *("-drive", f"file={self._disk},if=none,id=card,cache=unsafe"),
            *("-device", "virtio-blk-pci,drive=card,addr=4", "-device", "virtio-serial,addr=2"),
            *("-device", "virtserialport,chardev=c1,nr=1"),
            *("-device", "virtserialport,chardev=c2,nr=2"),
        ]

    def _start(self):
        """For a machine that waits, with its processors stopped."""

    def pull_the_plug(self):
        """The guest's memory goes, with every write that had not left its page cache."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._listener.join()

    def wait_until_off(self):
        assert self._qemu.wait(PATIENCE) == 0
        return self._console.read_text(errors="replace")

    def run(self, command, check=True):
        print(command, file=self._agent, flush=True)
        answer = ""
        while "\4" not in answer:
            if not (line := self._agent.readline()):
                raise self.Off(command)
            answer += line
        text, status = answer.rsplit("\4", 1)
        assert not check or status == "0\n", f"{command}\n{text}"
        return text.strip()

    def stream(self, command):
        """Starts the command. Its lines gather in ``heard``."""
        self.run(f"setsid -f {command} > $(echo /dev/vport*p2) 2> /dev/console")

    def _listen(self, port, heard):
        with suppress(ConnectionError):
            for line in port:
                if line.endswith("\n"):
                    heard.append(line)

    def wait_for(self, what, probe, every=0.2):
        deadline = time.monotonic() + PATIENCE
        while not (found := probe()):
            assert time.monotonic() < deadline, f"no {what}\n{self.journal()}"
            time.sleep(every)
        return found

    def journal(self):
        return self.run("journalctl --boot --unit partytable | grep -v 'ALSA lib'", check=False)

    def service(self, name):
        return self.run(f"systemctl show --value --property {name} partytable")

    def watch_views(self):
        self.stream("tail --lines +1 -F /run/partytable/views.jsonl")

    def view(self):
        """What the table last sent to the screen."""
        return json.loads(self.heard[-1]) if self.heard else {}

    def press(self, *pads, seconds=0.08):
        """Closes the pads' lines on the simulated GPIO chip. Real-time, so a tap stays a tap."""
        pins = wiring.load(None).pads
        lines = " ".join(f"/sys/bus/gpio/devices/gpiochip0/sim_gpio{pins[p]}/pull" for p in pads)
        pull = "for line in " + lines + "; do echo pull-{} > $line; done"
        self.run(f"chrt -f 10 sh -c '{pull.format('down')}; sleep {seconds}; {pull.format('up')}'")

    def rest(self, seconds):
        time.sleep(seconds)

    def type(self, text):
        """On the box's own keyboard: small letters, spaces and Enter."""
        for letter in text:
            key = {"type": "qcode", "data": KEYS.get(letter, letter)}
            # Down and up together, or a slow machine would repeat the key.
            events = [{"type": "key", "data": {"down": down, "key": key}} for down in (True, False)]
            self._ask_qemu("input-send-event", events=events)
            time.sleep(0.1)

    def screenshot(self, name=None):
        """What the TV shows, as a Pygame surface. With a name, it is kept in build/boot."""
        self._ask_qemu("screendump", filename=str(self.folder / "screen.ppm"))
        picture = pygame.image.load(self.folder / "screen.ppm")
        if name:
            SCREENSHOTS.mkdir(parents=True, exist_ok=True)
            pygame.image.save(picture, SCREENSHOTS / f"{name}.png")
        return picture

    def _ask_qemu(self, command, **arguments):
        request = json.dumps({"execute": command, "arguments": arguments})
        print(request, file=self._monitor, flush=True)
        while "return" not in (reply := json.loads(self._monitor.readline())):
            assert "error" not in reply, reply
