"""``partytable simulate GAME --players N --seed S [--record FILE] [--frames DIR]``"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from partytable import plugins
from partytable.app.narration import AT_REST, Narration, Script
from partytable.app.simulation import Simulation
from partytable.cli import tell
from partytable.rules import record
from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import Snapshot
from partytable.table.settings import LANGUAGE
from partytable.table.views.view import View
from partytable.text import languages


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=list(plugins.installed()))
    parser.add_argument("--players", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
    parser.add_argument(
        "--language",
        choices=[*languages.names(), languages.PSEUDO],
        default="en",
        help="the table's language; pseudo is a made-up one that runs from right to left",
    )
    parser.add_argument("--party", action="store_true", help="play by party rules")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the game's record")
    parser.add_argument("--frames", type=Path, metavar="DIR", help="save a PNG of each new screen")
    parser.add_argument("--script", type=Path, metavar="FILE", help="write what is shown and said")


def run(args: argparse.Namespace) -> int:
    spec = plugins.installed()[args.game]
    settings = {"settings": {LANGUAGE.name: args.language}}
    table = Simulation(args.seed, Snapshot(packs=plugins.shipped_packs(), documents=settings))
    if args.party:
        if spec.party is None:
            tell(f"--party: {spec.title} has no party rules")
            return 2
        table.table.room.saved.set(*spec.party)
    most = spec.seats_in_a_game(table.table.room)
    if not spec.fewest <= args.players <= most:
        cause = f"{spec.title} is for {spec.fewest} to {most} players, not {args.players}"
        tell(f"--players: {cause}")
        return 2
    if args.frames:
        table.watchers.append(Camera(table, args.frames))
    script = Script(table) if args.script else None
    Narration(table, script.said if script else lambda words: None)
    table.plug_in_dreidel()
    for seat in range(args.players):
        table.tap(seat)
        table.guests.add(seat, SKILLS[spec.bot.simulated_as])
    table.hold(0)
    table.choose(args.game, "start")
    table.play_to_results()
    text = record.dump(table.record)
    if script:
        script.write(args.script)
    if args.record:
        args.record.write_text(text, encoding="utf-8")
    print(json.dumps(record.replay(text.split("\n"), {spec.key: spec.rules}).report()))
    return 0


class Camera:
    """Saves a picture whenever the screen is new. A cursor that moves is the same screen."""

    def __init__(self, table: Simulation, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._table, self._folder = table, folder
        self._taken = 0
        self._last: object = None
        self(table.view)

    def __call__(self, view: View) -> None:
        from partytable.show.stage import save_png

        menu = view.menu and replace(view.menu, cursor=0, holding_since=None)
        if (view.screen, menu) != self._last:
            self._last = view.screen, menu
            self._taken += 1
            name = f"{self._taken:04}-{type(view.screen).__name__.lower()}.png"
            still = replace(view, pausing_since=None)  # the pads of a race are soon let go
            save_png(still, self._folder / name, self._table.now + AT_REST)
