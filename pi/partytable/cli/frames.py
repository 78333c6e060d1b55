"""``partytable frames [--json] [--size WxH] [--seconds N]``"""

import argparse
import json
from contextlib import closing

from partytable.cli import CannotRun, eprint, seconds
from partytable.cli.play import size

REPORT = """\
Picture               {size}, {rate} frames a second ({driver}, renderer {renderer})
Frames presented      {frames:,}, of which {unchanged_frames:,} changed nothing
Bytes in a mean frame {mean_bytes_presented:,} of {screen_bytes:,}
Time to draw a frame  median {median_ms} ms, p99 {p99_ms} ms, worst in a game {worst_ms} ms"""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--size", type=size, metavar="WxH", help="the picture's size, such as 1280x720")
    add("--seconds", type=seconds, metavar="N", help="replay only so much of each game")


def run(args: argparse.Namespace) -> None:
    from partytable.app.replay import measure
    from partytable.show.window import NoDisplay, Window

    try:
        with closing(Window(args.size)) as window:
            window.open()
            eprint("Replaying two games. The pauses between moves are skipped.")
            found = measure(window, args.seconds)
    except NoDisplay as error:
        cause = f"there is no display to measure ({error}). Stop the table if it is on."
        raise CannotRun(f"partytable: {cause}") from None
    if args.json:
        print(json.dumps(found))
        return
    print(REPORT.format_map(found))
    if found["p99_ms"] > 1000 / found["rate"]:
        print("This box is too slow for that picture. Give the table a smaller --size.")
