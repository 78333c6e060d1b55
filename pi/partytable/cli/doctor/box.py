"""The screen, the sound and the radio, each tried as the installed service would use it."""

import os
import re
import shlex
import shutil
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from partytable.app.options import AppOptions
from partytable.cli import play
from partytable.devices import machine, system, wifi
from partytable.store.home import home
from partytable.table.service.findings import Finding
from partytable.table.views.cues import Cue, Sound

HOSTS_SETTINGS = Path("/etc/default/partytable")
KERNEL_CMDLINE = Path("/proc/cmdline")
FORCING = re.compile(r"video=HDMI\S*[De](?!\S)|vc4\.force_hotplug=[1-9]")
STOP_THE_TABLE = "Stop it first: sudo systemctl stop partytable"
ADMINISTRATORS_PATH = "/usr/sbin:/sbin"
"""The service finds ``iw`` there. The host's own account does not look there."""


class InstalledService(NamedTuple):
    """Whether there is one, and what it starts the table with."""

    installed: bool = False
    running: bool = False
    options: AppOptions = AppOptions()


def load_service_settings() -> InstalledService:
    """Also copies the service's environment into this process, if both use the same store."""
    try:
        variables = dict(word.split("=", 1) for word in shlex.split(_property("Environment")))
        running = _property("MainPID") != "0"
    except system.CommandFailed:
        return InstalledService()
    variables = variables and variables | _hosts_settings()
    if variables.get("PARTYTABLE_HOME") != str(home()):
        return InstalledService()
    variables.pop("XDG_CACHE_HOME", None)  # that folder exists only while the service runs
    os.environ["PATH"] += os.pathsep + ADMINISTRATORS_PATH
    os.environ.update(variables)
    parser = ArgumentParser(prog=f"PARTYTABLE_OPTIONS in {HOSTS_SETTINGS}", usage="")
    play.configure(parser)
    try:
        words = shlex.split(variables.get("PARTYTABLE_OPTIONS", ""))
    except ValueError as error:
        parser.error(str(error))
    return InstalledService(True, running, AppOptions(**vars(parser.parse_args(words))))


def _property(name: str) -> str:
    show = "systemctl", "show", "--value", "--property"
    return system.run_command(*show, name, "partytable.service").strip()


def _hosts_settings() -> dict[str, str]:
    """As systemd reads the file: unlike in a shell, a value needs no quotes around its spaces."""
    found = {}
    with suppress(OSError):
        for line in HOSTS_SETTINGS.read_text(encoding="utf-8", errors="replace").splitlines():
            name, equals, value = (part.strip() for part in line.partition("="))
            if equals and name.isidentifier() and "\0" not in value:
                quoted = value[:1] in ("'", '"') and value.endswith(value[0])
                found[name] = value[1:-1] if quoted else value
    return found


def screen(service: InstalledService) -> Iterator[Finding]:
    if service.running:
        yield Finding("Screen", "the running table has it", STOP_THE_TABLE)
    else:
        yield _open_the_screen(service)
    with suppress(OSError):
        if words := " and ".join(FORCING.findall(KERNEL_CMDLINE.read_text(errors="replace"))):
            remedy = f"Take {words} out of /boot/firmware/cmdline.txt, and reboot."
            yield Finding("HDMI", "forced on, so a TV that comes late gets no sound", remedy)


def _open_the_screen(service: InstalledService) -> Finding:
    import pygame

    from partytable.show.window import NoDisplay, Window

    ports = ", ".join(name.partition("-")[2] for name in machine.connected_displays())
    with closing(Window(service.options.size, full_screen=service.installed)) as window:
        try:
            window.open()
        except NoDisplay as error:
            remedy = "Switch the TV on, and check the HDMI cable."
            if ports:
                remedy = "Close any desktop, and join the groups video and render."
            return Finding("Screen", f"cannot be opened: {error}", remedy)
        driver = pygame.display.get_driver()
        width, height = window.surface.size
    return Finding("Screen", f"{width}x{height} through {driver}{ports and f', on {ports}'}")


def sound() -> Finding:
    from partytable.show.sound import Speaker

    card = machine.send_sound_to_the_tv()
    where = f"the sound card {card}" if card else "the default device"
    with closing(Speaker()) as speaker:
        if problem := speaker.poll(time.monotonic_ns()):
            return Finding("Sound", f"cannot play on {where}", problem)
        speaker.play(Cue(Sound.RIGHT, 0))
        time.sleep(0.6)
    return Finding("Sound", f"played a chime on {where}")


def voice() -> Finding:
    from partytable.show.speech.voices import Voices

    return Finding("Voice", "; ".join(Voices(home()).describe()))


def hotspot() -> Finding:
    if not wifi.is_managed():
        return Finding("Hotspot", "not offered, since there is no NetworkManager")
    try:
        wifi.radio()
        country = wifi.country()
        if not shutil.which("dnsmasq"):
            raise system.CommandFailed("dnsmasq is not installed")
    except wifi.NoRadio:
        return Finding("Hotspot", "not possible, since this box has no Wi-Fi")
    except system.CommandFailed as refusal:
        return Finding("Hotspot", str(refusal), "Run the installer again, and reboot.")
    return Finding("Hotspot", f"possible, country {country or 'not chosen yet'}")
