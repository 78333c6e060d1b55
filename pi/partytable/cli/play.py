"""``partytable``: start the table with whatever it finds."""

import argparse
import re
from pathlib import Path

from partytable.app.options import AppOptions
from partytable.cli import CannotRun, eprint

NO_DISPLAY = """\
partytable: there is no display to play on ({cause}).
Connect a screen, or let bots play a whole game without one:
    partytable simulate gremlins --players 4 --seed 1 --frames build/frames"""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--full-screen", action="store_true", help="fill the screen; F11 switches")
    add("--size", type=size, metavar="WxH", help="the window's size, such as 1280x720")
    add("--wiring", type=Path, metavar="FILE", help="default: wiring.toml in the home folder")
    add("--reader", metavar="PORT", help="a Pico's port, pn532:PATH, or 'simulated'")
    add("--remote", type=_address, metavar="HOST:PORT", help="serve the phone page there")
    add("--appliance", action="store_true", help="wait for a TV, and offer to power off")
    add("--seed", type=int, metavar="S", help="shuffle the same way each time")
    add("--log-views", type=Path, metavar="FILE", help="log what is shown, for diagnosis")


def run(args: argparse.Namespace) -> int:
    from partytable.app import main

    if args.reader == "simulated":
        from partytable.devices.reader_simulated import KEYS

        eprint(f"Simulated reader: {KEYS}")
    try:
        return main.run(AppOptions(*(getattr(args, name) for name in AppOptions._fields)))
    except main.NoScreenFound as error:
        raise CannotRun(NO_DISPLAY.format(cause=error)) from None


def size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{3,4})[x×]([0-9]{3,4})", text)
    if not found or min(int(found[1]), int(found[2])) < 180:
        raise argparse.ArgumentTypeError(f"{text!r} is no size such as 1280x720")
    return int(found[1]), int(found[2])


def _address(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"\[?(.+?)\]?:([0-9]{1,5})", text)
    if not found or int(found[2]) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is no address such as 0.0.0.0:8000")
    return found[1], int(found[2])
