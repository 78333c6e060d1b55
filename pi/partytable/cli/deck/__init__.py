"""``partytable deck``: show, import, list, export, remove and print trivia decks."""

import argparse
import io
import sys
from functools import partial
from pathlib import Path
from typing import get_args

from partytable.cli.deck import files, packs
from partytable.decks import updating
from partytable.decks.card import BUILTIN, DECK_TITLES, TATER_TOTS, TRIVIA_DECKS
from partytable.decks.reading import ROLES, Answers, deck_named, roles_in, spelt_as

FILE_HELP = "a spreadsheet, Word, text, JSON or YAML, or a zip of one; - reads standard input"
PACK_HELP = f"a name from 'deck list' (default: {BUILTIN}, the cards that ship)"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    show = actions.add_parser("show", help="print a file's cards, and store nothing")
    source = show.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", metavar="FILE", help=FILE_HELP)
    source.add_argument("--builtin", action="store_true", help="the cards that ship")
    show.add_argument("--json", action="store_true", help="as a JSON array")
    show.add_argument("--language", metavar="CODE", help="with --builtin: their translation")
    _reading_options(show)
    show.set_defaults(action=files.show)

    add = actions.add_parser("import", help="store a file's cards as a pack")
    add.add_argument("file", metavar="FILE", help=FILE_HELP)
    add.add_argument("--name", help="the pack's name (default: from the file's)")
    add.add_argument(
        "--deck",
        type=_deck,
        choices=(*TRIVIA_DECKS, TATER_TOTS),
        help="for cards that name none (default: deal them over the first three)",
    )
    add.add_argument("--language", type=_language, metavar="CODE", help="the pack's, such as he")
    add.add_argument("--preview", action="store_true", help="only show what would change")
    modes = add.add_argument_group(
        "if the table has some of its questions", "By default, cards are corrected and none goes."
    ).add_mutually_exclusive_group()
    modes.add_argument("--update", action="store_true", help="also remove what the file lacks")
    modes.add_argument("--add", action="store_true", help="correct nothing: keep both answers")
    _reading_options(add)
    add.set_defaults(action=files.import_pack)

    actions.add_parser("list", help="list the packs").set_defaults(action=packs.list_all)

    export = actions.add_parser("export", help="write a pack as CSV, XLSX or a zip")
    export.add_argument("pack", nargs="?", default=BUILTIN, metavar="PACK", help=PACK_HELP)
    export.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help=".csv, .xlsx or .zip (default: print CSV)"
    )
    export.set_defaults(action=packs.export)

    remove = actions.add_parser("remove", help="remove an imported pack")
    remove.add_argument("pack", metavar="PACK")
    remove.set_defaults(action=packs.remove)

    print_ = actions.add_parser("print", help="make a PDF of two-sided cards")
    print_.add_argument("pack", nargs="?", default=BUILTIN, metavar="PACK", help=PACK_HELP)
    print_.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: PACK.pdf")
    print_.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4"
    )
    print_.add_argument("--deck", type=_deck, choices=DECK_TITLES, help="only this deck's cards")
    print_.add_argument("--codes", action="store_true", help="a QR code on each, for a scanner")
    print_.add_argument("--language", metavar="CODE", help="a translation of the cards that ship")
    print_.set_defaults(action=packs.print_pdf)


def _reading_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("if a file is ambiguous").add_argument
    add("--encoding", metavar="NAME", help="such as utf-8, cp1252, cp1255 or cp1251")
    add("--separator", type=_mark, metavar="TEXT", help=r"between cells, as in --separator='\t'")
    add("--card-separator", type=_mark, metavar="TEXT", help=r"between cards (default: \n)")
    add("--columns", type=_roles, metavar="LIST", help=f"in order, of: {','.join(ROLES)}")
    add(
        "--lines",
        type=partial(_roles, of_lines=True),
        metavar="LIST",
        help="the same for the lines of a text's first card or two; the rest is read alike",
    )
    add(
        "--answers",
        choices=get_args(Answers),
        help="how an answer names its choice; number counts from 1, index from 0",
    )
    add("--sheet", metavar="NAME", help="read only this sheet of a workbook")
    add("--skip", type=_lines, default=0, metavar="N", help="pass over the first N lines")


def _deck(name: str) -> str:
    return deck_named(name) or name


def _language(code: str) -> str:
    if language := updating.language_code(code):
        return language
    raise argparse.ArgumentTypeError(f"{code!r} is no language's code, such as en, he or es")


def _mark(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("a separator cannot be empty")
    return spelt_as(text)


def _roles(text: str, of_lines: bool = False) -> tuple[str, ...]:
    try:
        return roles_in(text, of_lines)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _lines(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is no number of lines")
    return int(text)


def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Hebrew on a terminal that has none
    args.action(args)
    return 0
