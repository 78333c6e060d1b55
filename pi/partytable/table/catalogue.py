"""The games on offer at this table."""

from collections.abc import Iterable, Iterator, Mapping

from partytable.rules.core import Rules
from partytable.table.bots import Bot
from partytable.table.game import Game
from partytable.table.outcome import RecordBoard
from partytable.table.settings import SEAT_SETTINGS, TABLE_SETTINGS, TV_DELAY, Declared
from partytable.table.volumes import BALANCE


class Catalogue(Mapping[str, Game]):
    """By key, in the order of the menu."""

    def __init__(self, games: Iterable[Game], failures: Iterable[str] = ()) -> None:
        self._games = {game.key: game for game in sorted(games, key=lambda g: (g.place, g.key))}
        self.failures = tuple(failures)
        """The names of the plug-ins that did not load."""
        self.declared = Declared()
        self.declared.of_table.add((*TABLE_SETTINGS, *BALANCE, TV_DELAY))
        self.declared.of_seats.add(SEAT_SETTINGS)
        for game in self.values():
            self.declared.of_table.add(game.settings, game.key, game.added)
            self.declared.of_seats.add(game.seat_settings, game.key, game.added)

    def __getitem__(self, key: str) -> Game:
        return self._games[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    @property
    def boards(self) -> list[RecordBoard]:
        return [board for game in self.values() for board in game.boards]

    @property
    def bots(self) -> dict[str, type[Bot]]:
        return {key: game.bot for key, game in self.items()}

    @property
    def rules(self) -> dict[str, type[Rules]]:
        return {key: game.rules for key, game in self.items()}
