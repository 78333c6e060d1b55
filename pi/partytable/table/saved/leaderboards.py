"""Enters games in the hall of fame and the season, and keeps both true to who is who."""

from collections.abc import Mapping, Sequence

from partytable.signals.events import SECOND
from partytable.table.outcome import Outcome, RecordBoard
from partytable.table.saved.documents import NAMES
from partytable.table.saved.fame import Hall
from partytable.table.saved.season import Season
from partytable.table.saved.snapshot import Json
from partytable.table.saved.state import Saved

NIGHTS_APART = 8 * 3600 * SECOND
"""The box knows no date. A night begins at a start, or after this long without a game."""
Documents = dict[str, Json]


class Leaderboards:
    def __init__(self, saved: Saved) -> None:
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
            self._saved.keep(self.season.next_night())
        self._last_game = now

    def game_resumes(self, now: int) -> None:
        """The table's start came after a power cut, so it is no new night."""
        self._last_game = now

    def enter(
        self, game: str, outcome: Outcome, people: Mapping[int, str], boards: Sequence[RecordBoard]
    ) -> None:
        """``people`` has the id of each guest who played, by seat. Bots have none."""
        scored = [each for each in outcome.standings if each.score is not None]
        winners = [people[each.seat] for each in scored if each.winner and each.seat in people]
        feats = [(people[feat.seat], feat) for feat in outcome.feats if feat.seat in people]
        self._saved.keep(self.hall.rekeyed(boards).after(game, winners, feats))
        if ranks := {people[seat]: rank for seat, rank in outcome.ranks.items() if seat in people}:
            self._saved.keep(self.season.after(ranks, winners))

    def documents(self) -> Documents:
        return {NAMES[kind]: self._saved.document(NAMES[kind]) for kind in (Hall, Season)}

    def roll_back_to(self, documents: Documents) -> None:
        for name, document in documents.items():
            self._saved.write(name, document)

    def end_season(self) -> None:
        self._saved.keep(self.hall.crowned(self.season.leaders))
        self._saved.keep(Season())

    def remove_person(self, who: str, heir: str | None = None) -> None:
        """A person is deleted or, with an heir, merged into them."""
        self._saved.keep(self.hall.without(who, heir))
        self._saved.keep(self.season.without(who, heir))
        self._saved.people.remove(who, heir)
