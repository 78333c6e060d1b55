"""The hall of fame and the season. Both are short, so that they never grow with the games."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from partytable.rules.core import Count
from partytable.signals.events import SECOND
from partytable.table.outcome import Feat, Outcome, RecordBoard
from partytable.table.saved.people import Person, StoredPeople
from partytable.table.series import Rank
from partytable.table.views.evening import Board, Row
from partytable.text import Joined, Text

if TYPE_CHECKING:
    from partytable.table.saved.documents import Saved

PLACES = 5
Tally = dict[str, Count]
"""A number for each person's id."""
USUAL_NIGHTS = 8
"""From this night on, the menu suggests crowning the champion."""
NIGHTS_APART = 8 * 3600 * SECOND
"""The box knows no date. A night begins at a start, or after this long without a game."""


class Records(Struct, frozen=True, forbid_unknown_fields=True):
    rows: list[tuple[str, int]]
    """Each holder with their best value, the best first."""
    unit: str = ""


class Hall(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1, 2] = 1
    """Format 1 has names where format 2 has people's ids."""
    wins: Tally = {}
    seasons: Tally = {}
    boards: dict[str, Records] = {}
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

    def without(self, who: str, into: str | None) -> Self:
        boards = {}
        for key, records in self.boards.items():
            rows = [(into if each == who else each, value) for each, value in records.rows]
            if best := _one_each((each, value) for each, value in rows if each):
                boards[key] = Records(best, records.unit)
        wins, seasons = _merged(self.wins, who, into), _merged(self.seasons, who, into)
        return replace(self, format=2, wins=wins, seasons=seasons, boards=boards)

    def shown(
        self, declared: Sequence[RecordBoard], people: Mapping[str, Person]
    ) -> tuple[Board, ...]:
        def rows(values: Iterable[tuple[str, str]]) -> tuple[Row, ...]:
            # The names in format 1 become people only once the table has run.
            kept = ((who, n) for who, n in values if who in people or self.format == 1)
            return tuple(Row(people[who].name if who in people else who, n) for who, n in kept)

        def counted(title: str, tally: Tally) -> Board:
            best = Counter(tally).most_common(PLACES)
            return Board(title, rows((who, str(n)) for who, n in best))

        found = [counted(Text("Most wins"), self.wins)]
        known = {board.key: board for board in declared}
        for key, records in self.rekeyed(declared).boards.items():
            board = known.get(key) or _undeclared(key, records.unit)
            best = ((who, board.amount(value)) for who, value in records.rows[:PLACES])
            found.append(Board(board.title, rows(best)))
        found.append(counted(Text("Seasons won"), self.seasons))
        return tuple(board for board in found if board.rows)


def _merged(tally: Tally, who: str, into: str | None) -> Tally:
    """The tally without ``who``, whose number goes to ``into`` in a merge."""
    rest = {each: n for each, n in tally.items() if each != who}
    return rest | {into: rest.get(into, 0) + tally[who]} if into and who in tally else rest


def _one_each(best_first: Iterable[tuple[str, int]]) -> list[tuple[str, int]]:
    best: dict[str, int] = {}
    for who, value in best_first:
        best.setdefault(who, value)
    return list(best.items())[:PLACES]


def _undeclared(key: str, unit: str) -> RecordBoard:
    return RecordBoard(key, key, lambda value: Joined(" ", (str(value), unit)))


class Season(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    nights: Count = 0
    games: Count = 0
    points: Tally = {}
    wins: Tally = {}

    def after(self, seats: Sequence[tuple[Iterable[str], Rank]], winners: Iterable[str]) -> Self:
        """A point for playing, and one for each seat that finished behind, to all at a seat."""
        earned = {
            who: 1 + sum(other < rank for _, other in seats)
            for people, rank in seats
            for who in people
        }
        return replace(
            self,
            nights=max(1, self.nights),  # a season can begin in the middle of a night
            games=self.games + 1,
            points=dict(Counter(self.points) + Counter(earned)),
            wins=dict(Counter(self.wins) + Counter(winners)),
        )

    def places(self, people: Container[str]) -> dict[str, int]:
        """From 1, the best first: most points, then most wins. Those still level share a place."""
        ranks = {who: (n, self.wins.get(who, 0)) for who, n in self.points.items() if who in people}
        first_with: dict[Rank, int] = {}
        order = enumerate(sorted(ranks, key=ranks.__getitem__, reverse=True), 1)
        return {who: first_with.setdefault(ranks[who], place) for place, who in order}


class Leaderboards:
    def __init__(self, saved: "Saved") -> None:
        self._saved = saved
        self._last_game: int | None = None

    @property
    def hall(self) -> Hall:
        return self._saved.read(Hall)

    @property
    def season(self) -> Season:
        return self._saved.read(Season)

    def game_begins(self, now: int) -> None:
        """A night is counted at its first deal, so that a power cut in that game cannot hide it."""
        if self._last_game is None or now - self._last_game > NIGHTS_APART:
            self._saved.change(Season, nights=self.season.nights + 1)
        self._last_game = now

    def game_resumes(self, now: int) -> None:
        """The table's start came after a power cut, so it is no new night."""
        self._last_game = now

    def enter(
        self, game: str, outcome: Outcome, people: Mapping[int, str], boards: Sequence[RecordBoard]
    ) -> None:
        """``people`` has the id of each guest or team that played, by seat. Bots have none."""
        at = {seat: self._saved.read(StoredPeople).members(who) for seat, who in people.items()}
        won = [each.seat for each in outcome.standings if each.winner and each.score is not None]
        winners = [who for seat in won for who in at.get(seat, ())]
        feats = [(who, feat) for feat in outcome.feats for who in at.get(feat.seat, ())]
        self._saved.save(self.hall.rekeyed(boards).after(game, winners, feats))
        if ranks := [(at[seat], rank) for seat, rank in outcome.ranks.items() if seat in at]:
            self._saved.save(self.season.after(ranks, winners))

    def documents(self) -> tuple[Hall, Season]:
        return self.hall, self.season

    def end_season(self) -> None:
        places = self.season.places(self.season.points)
        champions = Counter(who for who, place in places.items() if place == 1)
        self._saved.change(Hall, format=2, seasons=dict(Counter(self.hall.seasons) + champions))
        self._saved.save(Season())

    def remove_person(self, who: str, into: str | None = None) -> None:
        """A person is deleted, or merged ``into`` another."""
        self._saved.save(self.hall.without(who, into))
        points, wins = self.season.points, self.season.wins
        self._saved.change(Season, points=_merged(points, who, into), wins=_merged(wins, who, into))
