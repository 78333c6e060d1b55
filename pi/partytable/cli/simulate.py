"""``partytable simulate GAME --players N --seed S [--record FILE] [--frames DIR]``"""

import argparse
import json
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from partytable import plugins
from partytable.app.narration import AT_REST, Narration, Script
from partytable.app.simulation import LONGEST_GAME, Simulation
from partytable.cli import CannotRun, eprint
from partytable.decks.card import ANY_DECK, Pack, name_for_pack
from partytable.errors import BadInput
from partytable.rules import record
from partytable.signals.events import SECOND
from partytable.table.saved.snapshot import Snapshot
from partytable.table.settings import LANGUAGE
from partytable.table.views.view import View
from partytable.text import languages

LONGEST_QUESTION = 900 * SECOND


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
    parser.add_argument("--deck", type=Path, metavar="FILE", help="play this file as the quiz")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the game's record")
    parser.add_argument("--frames", type=Path, metavar="DIR", help="save a PNG of each new screen")
    parser.add_argument("--script", type=Path, metavar="FILE", help="write what is shown and said")


def run(args: argparse.Namespace) -> None:
    spec = plugins.installed()[args.game]
    settings = {"settings": {LANGUAGE.name: args.language}}
    if args.deck and spec.choose_pack is None:
        raise CannotRun(f"--deck: {spec.title} does not play one file", status=2)
    own, media = _read_deck(args.deck) if args.deck else (None, {})
    packs = (*plugins.shipped_packs(), *((own,) if own else ()))
    table = Simulation(args.seed, Snapshot(packs=packs, documents=settings))
    if own and spec.choose_pack:
        spec.choose_pack(table.table.room, own)
    if args.party:
        if spec.party is None:
            raise CannotRun(f"--party: {spec.title} has no party rules", status=2)
        table.table.room.saved.set(*spec.party)
    most = spec.seats_in_a_game(table.table.room)
    if not spec.fewest <= args.players <= most:
        cause = f"{spec.title} is for {spec.fewest} to {most} players, not {args.players}"
        raise CannotRun(f"--players: {cause}", status=2)
    if args.frames:
        table.watchers.append(Camera(table, args.frames, media))
    with args.script.open("w", encoding="utf-8") if args.script else nullcontext() as file:
        Narration(table, Script(table, file).said if file else lambda words: None)
        table.seat_bots(args.players, spec.bot.simulated_as)
        table.choose(args.game, "start")
        table.play_to_results(LONGEST_GAME + (len(own.cards) * LONGEST_QUESTION if own else 0))
    text = record.dump(table.record)
    if args.record:
        args.record.write_text(text, encoding="utf-8")
    print(json.dumps(record.replay(text.split("\n"), {spec.key: spec.rules}).report()))


def _read_deck(path: Path) -> tuple[Pack, Mapping[str, bytes]]:
    """With the bytes of its pictures and sounds."""
    from partytable.decks import reading, updating  # slow to load

    with path.open("rb") as file:
        found = reading.read(file.read(reading.MAX_ZIP_BYTES + 1), str(path), folder=path.parent)
    for note in found.notes:
        eprint(f"{path}:{note.line}: {note.cause}")
    if not any(card.is_in(ANY_DECK) for card in found.cards):
        raise BadInput(path, 1, "no card has an answer, so there is no quiz to play")
    return Pack(name_for_pack(path.stem, ()) or "Quiz", updating.deal(found.cards)), found.media


class Camera:
    """Saves a picture whenever the screen is new. A cursor that moves is the same screen."""

    def __init__(self, table: Simulation, folder: Path, media: Mapping[str, bytes]) -> None:
        from partytable.show import card_media

        card_media.read_from(lambda name: media.get(name) or plugins.shipped_media(name))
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
