"""``partytable referee RECORD``"""

import argparse
import json
import sys
from pathlib import Path

from partytable import plugins
from partytable.decks.encoding import text_of
from partytable.errors import BadInput
from partytable.rules import record

LARGEST = 20_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", help="a game record in JSON Lines, or - for standard input")


def run(args: argparse.Namespace) -> None:
    with sys.stdin.buffer if args.record == "-" else Path(args.record).open("rb") as file:
        data = file.read(LARGEST + 1)
    if len(data) > LARGEST:
        raise BadInput(args.record, 1, "over 20 MB, which is too large for a game record")
    games = plugins.installed().rules
    try:
        game = record.replay(text_of(data, args.record).split("\n"), games)
    except record.BadRecord as error:
        raise BadInput(args.record, error.line, error.cause) from None
    print(json.dumps(game.report()))
