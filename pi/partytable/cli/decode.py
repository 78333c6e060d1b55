"""``partytable decode``: the table's own debouncer and dreidel decoder, run on a trace."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from partytable.devices import trace
from partytable.signals.events import SECOND, Build, DreidelFault, Noise, Press, Spin
from partytable.signals.switches import Switches

TAIL = 10 * SECOND
"""How long each line keeps its last state after the trace ends."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("trace", metavar="TRACE", type=Path, help="as doctor --record writes it")
    parser.add_argument(
        "--build",
        choices=get_args(Build),
        default="spindle",
        help="how the dreidel is built (default: spindle)",
    )


def run(args: Namespace) -> None:
    edges = trace.load(args.trace)
    switches = Switches(args.build)
    for edge in edges:
        switches.feed(edge)
    end = max((edge.t for edge in edges), default=0) + TAIL
    for signal in switches.advance(end + switches.lateness):
        match signal:
            case Press(t, pad):
                print(json.dumps({"t_ns": t, "press": f"pad{pad}"}))
            case Noise(t, pad, since) if since is not None:
                print(json.dumps({"t_ns": t, "fault": "noisy", "line": f"pad{pad}"}))
            case Spin(t, face):
                print(json.dumps({"t_ns": t, "spin": face}))
            case DreidelFault(t, fault, line):
                print(json.dumps({"t_ns": t, "fault": fault} | ({"line": line} if line else {})))
