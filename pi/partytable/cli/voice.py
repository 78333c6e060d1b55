"""``partytable voice [get [VOICE]]``: list the announcer's voices, or fetch one."""

import argparse
import signal
import sys
from pathlib import Path

from partytable.cli import eprint
from partytable.errors import BadInput
from partytable.show.speech import fetch
from partytable.show.speech.lexicon import Lexicon
from partytable.show.speech.voices import Voices, why_not_piper
from partytable.store.home import home


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    summary = "fetch Piper, and a voice for the language that it speaks"
    actions.add_parser("get", help=summary, description=summary).add_argument(
        "voice",
        nargs="?",
        metavar="VOICE",
        help=f"a Piper voice's name or .onnx file; default: {fetch.USUAL_VOICE}",
    )


def run(args: argparse.Namespace) -> int:
    voices = Voices(home())
    if args.action == "get":
        return _get(voices, args.voice)
    print(*voices.describe(), sep="\n")
    problems = []
    for file in sorted(voices.home.glob("lexicon*.txt")):
        problems += Lexicon(file.stem.partition("-")[2] or "en", file).problems
    for problem in problems:
        eprint(str(problem))
    return 2 if problems else 0


def _get(voices: Voices, voice: str | None) -> int:
    file = Path(voice) if voice and voice.endswith(".onnx") else None
    if file and not file.is_file():
        raise BadInput(file, 1, "there is no such file")
    if voice and not file and not fetch.NAME.fullmatch(voice):
        raise BadInput(voice, 1, f"a voice is named like {fetch.USUAL_VOICE}, or is an .onnx file")
    if reason := why_not_piper():
        eprint(reason)
        return 1 if voice else 0
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that pip is ended too
    try:
        if not fetch.engine_is_current(voices):
            eprint("Fetching Piper, the announcer's speech engine. You can play meanwhile.")
            fetch.install_engine(voices)
        if file:
            language = fetch.adopt_voice(voices, file)
        elif voice or "en" not in voices.piper():
            language = fetch.download_voice(voices, voice or fetch.USUAL_VOICE, _Progress())
        else:
            language = None
    except fetch.NotFetched as error:
        eprint(f"{error}\nThe table plays without it. To try again: partytable voice get")
        return 1
    fetch.split_models(voices)
    if language:
        eprint(f"The announcer has a new voice for {language!r}.")
    return 0


class _Progress:
    """One line that counts up on a terminal, and a line for each tenth in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._shown = -1

    def __call__(self, done: int, total: int) -> None:
        step = done // 10**6 if self._live or not total else 10 * done // total
        if step != self._shown or done == total:
            self._shown = step
            whole = f" of {total / 1e6:.0f}" if total else ""
            end = "\r" if self._live and done != total else "\n"
            print(f"Fetching the voice: {done / 1e6:.0f}{whole} MB", end=end, file=sys.stderr)
