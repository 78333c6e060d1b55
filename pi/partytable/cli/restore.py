"""``partytable restore FILE``"""

import argparse
from pathlib import Path

from partytable.cli import eprint
from partytable.errors import BadInput
from partytable.store import backups
from partytable.store.home import home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file from `partytable backup`")


def run(args: argparse.Namespace) -> None:
    if args.file.is_char_device() or args.file.is_fifo():  # it may never end
        raise BadInput(args.file, 1, "this is not a file, so it is not a partytable backup")
    holds, safety_copy = backups.restore(home(), args.file)
    eprint(f"Restored {holds}.")
    if safety_copy:
        eprint(f"What was here before is kept in {safety_copy}.")
