"""Finds the games, the shipped ones too, by the entry point ``partytable.games``."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from partytable.decks import builtin
from partytable.errors import BadInput
from partytable.rules.parsing import header_type
from partytable.table.layout import SEATS
from partytable.text import languages

if TYPE_CHECKING:  # it loads most of the table, which a job on the store does not need
    from partytable.table.game import Catalogue, Game

log = logging.getLogger("partytable")
GROUP = "partytable.games"


@cache
def installed() -> "Catalogue":
    """A game that fails to load is left out, and named in the log and in ``failures``."""
    from partytable.table.game import Catalogue

    games: dict[str, Game] = {}
    failures = []
    for entry in sorted(entry_points(group=GROUP), key=lambda each: (_is_added(each), each.name)):
        try:
            game = _load(entry)
            if game.key in games:
                raise ValueError(f"there is a game called {game.key} already")
            games[game.key] = game
        except (Exception, SystemExit) as error:
            report(entry.name, error)
            failures.append(entry.name)
    return Catalogue(games.values(), failures)


def shipped_packs() -> tuple[builtin.ShippedPack, ...]:
    """The table's own cards, then each game's."""
    return (builtin.load(), *game_packs())


def game_packs(*, strict: bool = False) -> tuple[builtin.ShippedPack, ...]:
    """From the ``cards`` folder of each game's assets.

    A faulty one is logged and left out or, if ``strict``, raises BadInput.
    """
    packs = []
    for game in installed().values():
        if game.uses_cards and game.assets:
            folder = Path(str(files(game.assets))) / "cards"
            try:
                packs.append(builtin.load_for_game(game.key, folder))
            except BadInput as error:
                if strict:
                    raise
                log.warning("The cards of the game %s did not load: %s", game.key, error)
    return tuple(pack for pack in packs if pack.cards)


def shipped_media(media_id: str) -> bytes | None:
    """A picture or sound from a game's own pack."""
    with suppress(OSError):
        for pack in game_packs():
            if media_id in pack.media:
                return pack.media[media_id].read_bytes()
    return None


def report(name: str, error: BaseException) -> None:
    log.warning("The game %s did not load: %s: %s", name, type(error).__name__, error)


def _is_added(entry: EntryPoint) -> bool:
    return not entry.module.startswith("partytable.")


def _load(entry: EntryPoint) -> "Game":
    from partytable.table.game import Game

    game = entry.load()
    if not isinstance(game, Game):
        raise TypeError(f"{entry.value} is no partytable.api.Game")
    if not game.key.isidentifier():
        raise ValueError(f"its key {game.key!r} must be one word")
    if not 2 <= game.fewest <= game.most <= SEATS:
        raise ValueError(f"it cannot be for {game.fewest} to {game.most} players")
    header_type(game.rules)  # refuses rules whose header has no type
    if game.assets:
        languages.add_catalogues(files(game.assets) / "catalogues")
    return replace(game, added=_is_added(entry))
