"""``partytable backup FILE``"""

import argparse
import zipfile
from pathlib import Path

from partytable.cli import eprint
from partytable.errors import BadInput
from partytable.store import archive, backups
from partytable.store.home import home


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write, such as party.zip")


def run(args: argparse.Namespace) -> int:
    if args.file.is_file() and args.file.stat().st_size and not _is_backup(args.file):
        raise BadInput(args.file, 1, "this file exists and is not a backup; name another")
    backups.backup(home(), args.file)
    eprint(f"Backed up {backups.check(args.file)} to {args.file}.")
    return 0


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as file:
            return archive.MANIFEST in file.namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False
