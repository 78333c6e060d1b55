"""Enters games in the hall of fame and the season, and follows merges and deletions."""

from collections.abc import Mapping, Sequence

from partytable.signals.events import SECOND
from partytable.table.outcome import Outcome, RecordBoard
from partytable.table.saved.documents import Documents
from partytable.table.saved.fame import Hall
from partytable.table.saved.people import StoredPeople
from partytable.table.saved.season import Season

NIGHTS_APART = 8 * 3600 * SECOND
"""The box knows no date. A night begins at a start, or after this long without a game."""


class Leaderboards:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._last_game: int | None = None

    @property
    def hall(self) -> Hall:
        return self._documents.read(Hall)

    @property
    def season(self) -> Season:
        return self._documents.read(Season)

    def game_begins(self, now: int) -> None:
        """A night is counted at its first deal, so that a power cut in that game cannot hide it."""
        if self._last_game is None or now - self._last_game > NIGHTS_APART:
            self._documents.save(self.season.next_night())
        self._last_game = now

    def game_resumes(self, now: int) -> None:
        """The table's start came after a power cut, so it is no new night."""
        self._last_game = now

    def enter(
        self, game: str, outcome: Outcome, people: Mapping[int, str], boards: Sequence[RecordBoard]
    ) -> None:
        """``people`` has the id of each guest or team that played, by seat. Bots have none."""
        at = {seat: self._documents.read(StoredPeople).members(who) for seat, who in people.items()}
        won = [each.seat for each in outcome.standings if each.winner and each.score is not None]
        winners = [who for seat in won for who in at.get(seat, ())]
        feats = [(who, feat) for feat in outcome.feats for who in at.get(feat.seat, ())]
        self._documents.save(self.hall.rekeyed(boards).after(game, winners, feats))
        if ranks := [(at[seat], rank) for seat, rank in outcome.ranks.items() if seat in at]:
            self._documents.save(self.season.after(ranks, winners))

    def documents(self) -> tuple[Hall, Season]:
        return self.hall, self.season

    def roll_back_to(self, documents: tuple[Hall, Season]) -> None:
        for document in documents:
            self._documents.save(document)

    def end_season(self) -> None:
        self._documents.save(self.hall.crowned(self.season.leaders))
        self._documents.save(Season())

    def remove_person(self, who: str, heir: str | None = None) -> None:
        """A person is deleted or, with an heir, merged into them."""
        self._documents.save(self.hall.without(who, heir))
        self._documents.save(self.season.without(who, heir))
