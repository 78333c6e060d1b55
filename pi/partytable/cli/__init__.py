"""The ``partytable`` command.

Each command is a module here with ``configure(parser)`` and ``run(args)``, which may return
an exit status. Only the one that was asked for is imported, so ``referee`` needs no display and
the table starts quickly.
"""

import argparse
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module

from partytable.errors import BadInput

COMMANDS = {
    "play": "start the table (the default)",
    "referee": "apply a game record and print the resulting state",
    "simulate": "let bots play a whole game through bouncing edges",
    "say": "speak as the announcer would",
    "voice": "list the announcer’s voices, or fetch one",
    "decode": "turn recorded switch edges into presses and spins",
    "deck": "show, import, list, export, remove and print trivia decks",
    "tags": "watch, list, remove, export and import card tags",
    "games": "list played games and export their records",
    "backup": "write everything that is stored to one file",
    "restore": "replace what is stored with a backup",
    "doctor": "check the wiring and the box, with a remedy for each fault",
    "frames": "replay two games on the screen, and measure how steady the picture is",
    "fairness": "measure the referee on a Pi, with two jumper wires",
}


class CannotRun(Exception):
    """Ends a command with this message. The usual status says that the input is not to blame."""

    def __init__(self, *lines: str, status: int = 1) -> None:
        super().__init__("\n".join(lines))
        self.status = status


def eprint(message: str) -> None:
    """Messages go to standard error, since standard output is for results."""
    print(message, file=sys.stderr, flush=True)


def seconds(text: str) -> float:
    """An argument's type."""
    with suppress(ValueError):
        if 0 < float(text) <= 86_400:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is no number of seconds from 1 to 86400")


@contextmanager
def interruption() -> Iterator[threading.Event]:
    """An event that Ctrl-C and SIGTERM set, instead of ending the program."""
    event = threading.Event()

    def interrupt(*_: object) -> None:
        # From a thread, as this one may hold the event's lock at the moment it is interrupted.
        threading.Thread(target=event.set).start()

    before = {each: signal.signal(each, interrupt) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield event
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "play")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # standard output is for results
    parser = argparse.ArgumentParser(
        prog="partytable",
        usage="%(prog)s [OPTIONS]\n       %(prog)s COMMAND ...",
        description="With no command, this starts the table. Each command has its own --help.",
    )
    commands = parser.add_subparsers(
        prog="partytable", title="commands", metavar="COMMAND", required=True
    )
    if words[0] in ("-h", "--help"):
        import_module(f"{__name__}.play").configure(parser)
    for name in words[:1] if words[0] in COMMANDS else COMMANDS:
        command = commands.add_parser(name, help=COMMANDS[name], description=COMMANDS[name])
        if name == words[0]:
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
    args = parser.parse_args(words)
    try:
        return int(module.run(args) or 0)
    except BadInput as error:
        # A program gets one line. A person gets each way out on a line of its own.
        eprint(error.message(";\n  " if os.isatty(2) else "; "))
        return 2
    except CannotRun as error:
        eprint(str(error))
        return error.status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except TimeoutError as error:  # an OSError, but no file is to blame
        eprint(f"partytable: {error}")
        return 1
    except OSError as error:
        where = f"{error.filename}:1" if error.filename else "partytable"
        eprint(f"{where}: {error.strerror or error}")
        return 2
    except KeyboardInterrupt:
        return 130
