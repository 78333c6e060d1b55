"""The hall of fame: a few short lists, so that it never grows with the games played."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from partytable.table.outcome import Feat, RecordBoard
from partytable.table.saved.parsing import Count
from partytable.table.saved.people import Person
from partytable.table.views.evening import Board, Row
from partytable.text import Joined, Text

PLACES = 5
Tally = dict[str, Count]
"""A number for each person's id."""


class Records(Struct, frozen=True, forbid_unknown_fields=True):
    rows: list[tuple[str, int]]
    """Each holder with their best value, the best first."""
    unit: str = ""


class Hall(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1, 2] = 1
    """Format 1 has names where format 2 has people's ids."""
    wins: Tally = field(default_factory=dict)
    seasons: Tally = field(default_factory=dict)
    boards: dict[str, Records] = field(default_factory=dict)
    last_game: str = ""
    """The id of the last game that was entered, so that none counts twice."""

    @property
    def holders(self) -> set[str]:
        return {*self.wins, *(who for each in self.boards.values() for who, _ in each.rows)}

    def rekeyed(self, declared: Sequence[RecordBoard]) -> Self:
        """With the boards of earlier releases under today's keys."""
        keys = {board.formerly: board.key for board in declared if board.formerly}
        return replace(self, boards={keys.get(key, key): each for key, each in self.boards.items()})

    def after(self, game: str, winners: Iterable[str], feats: Iterable[tuple[str, Feat]]) -> Self:
        """The hall after one more game. Each holder keeps their best feat on a board."""
        boards = dict(self.boards)
        for holder, feat in feats:
            rows = [*boards.get(feat.board, Records([])).rows, (holder, feat.value)]
            rows.sort(key=lambda row: row[1], reverse=not feat.lower_is_better)
            boards[feat.board] = Records(_one_each(rows), feat.unit)
        wins = dict(Counter(self.wins) + Counter(winners))
        return replace(self, format=2, wins=wins, boards=boards, last_game=game)

    def crowned(self, champions: Iterable[str]) -> Self:
        return replace(self, format=2, seasons=dict(Counter(self.seasons) + Counter(champions)))

    def without(self, who: str, heir: str | None) -> Self:
        boards = {}
        for key, records in self.boards.items():
            rows = [(heir if each == who else each, value) for each, value in records.rows]
            if best := _one_each((each, value) for each, value in rows if each):
                boards[key] = Records(best, records.unit)
        wins, seasons = inherited(self.wins, who, heir), inherited(self.seasons, who, heir)
        return replace(self, format=2, wins=wins, seasons=seasons, boards=boards)

    def shown(
        self, declared: Sequence[RecordBoard], people: Mapping[str, Person]
    ) -> tuple[Board, ...]:
        def rows(values: Iterable[tuple[str, str]]) -> tuple[Row, ...]:
            # The names in format 1 become people only once the table has run.
            named = ((people[who].name if who in people else who, who, n) for who, n in values)
            return tuple(
                Row(name, n) for name, who, n in named if who in people or self.format == 1
            )

        def counted(title: str, tally: Tally) -> Board:
            return Board(
                title, rows((who, str(n)) for who, n in Counter(tally).most_common(PLACES))
            )

        found = [counted(Text("Most wins"), self.wins)]
        known = {board.key: board for board in declared}
        for key, records in self.rekeyed(declared).boards.items():
            board = known.get(key) or _undeclared(key, records.unit)
            best = ((who, board.amount(value)) for who, value in records.rows[:PLACES])
            found.append(Board(board.title, rows(best)))
        found.append(counted(Text("Seasons won"), self.seasons))
        return tuple(board for board in found if board.rows)


def inherited(tally: Tally, who: str, heir: str | None) -> Tally:
    """The tally without ``who``, whose number goes to the heir, if there is one."""
    rest = {each: n for each, n in tally.items() if each != who}
    return rest | {heir: rest.get(heir, 0) + tally[who]} if heir and who in tally else rest


def _one_each(best_first: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
    best: dict[str, int] = {}
    for who, value in best_first:
        best.setdefault(who, value)
    return list(best.items())[:PLACES]


def _undeclared(key: str, unit: str) -> RecordBoard:
    return RecordBoard(key, key, lambda value: Joined(" ", (str(value), unit)))
