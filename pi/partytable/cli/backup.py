"""``partytable backup FILE``"""

import argparse
from pathlib import Path

from partytable.cli import eprint
from partytable.errors import BadInput
from partytable.store import archive, backups
from partytable.store.home import home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write, such as party.zip")


def run(args: argparse.Namespace) -> None:
    if args.file.is_file() and args.file.stat().st_size and not archive.is_backup(args.file):
        raise BadInput(args.file, 1, "this file exists and is not a backup; name another")
    eprint(f"Backed up {backups.backup(home(), args.file)} to {args.file}.")
