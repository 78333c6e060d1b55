"""The game that could be resumed, kept in step with what is sent to the store."""

from partytable.table.saved.documents import BetweenGames, Failure
from partytable.table.saved.notes import stored_seat
from partytable.table.saved.snapshot import GameEnded, GameWritten, Json, SavedGame, Snapshot
from partytable.table.saved.state import Saved
from partytable.table.views.view import Seat


class SavedGames:
    def __init__(self, saved: Saved, snapshot: Snapshot) -> None:
        self._saved = saved
        self.replace_with(snapshot)

    def replace_with(self, snapshot: Snapshot) -> None:
        between = self._saved.read(BetweenGames)
        self._played_before = snapshot.games
        self._newest = snapshot.unfinished
        self._ended = self._newest is None
        if self._ended and between.id:
            self._newest = SavedGame(between.id, tuple(between.lines), between.notes)

    @property
    def unfinished(self) -> SavedGame | None:
        """A game that has not ended, or the last game of a series that has not."""
        return None if self._ended and not self._saved.read(BetweenGames).id else self._newest

    def new_id(self, lot: int) -> str:
        """The lot alone would come again with the same ``--seed``."""
        return f"{(lot + self._played_before) % 16**12:012x}"

    def write(self, write: GameWritten) -> None:
        old = self._newest if self._newest and self._newest.id == write.id else None
        lines = (*(old.lines[: write.keep] if old else ()), *write.lines)
        notes = write.notes or (old.notes if old else {})
        self._newest, self._ended = SavedGame(write.id, lines, notes), False
        self._saved.send(write)
        self.end_series()

    def end(self, game: str, summary: Json, series_goes_on: bool = False) -> None:
        newest = self._newest
        if series_goes_on and newest:
            lines = [dict(line) for line in newest.lines]
            self._saved.keep(BetweenGames(id=game, lines=lines, notes=dict(newest.notes)))
        else:
            self.end_series()
        if not self._ended:
            self._saved.send(GameEnded(game, summary))
        self._ended = True

    def replace_guest(self, seat: Seat) -> None:
        """Between the games of a series: who sits at this seat, should the power go."""
        between = self._saved.read(BetweenGames)
        if self._ended and between.id:
            guests = [
                stored_seat(seat) if guest.get("number") == seat.number else guest
                for guest in between.notes["guests"]
                if isinstance(guest, dict)
            ]
            notes = {**between.notes, "guests": guests}
            self._newest = SavedGame(between.id, tuple(between.lines), notes)
            self._saved.keep(BetweenGames(id=between.id, lines=between.lines, notes=notes))

    def end_series(self) -> None:
        if self._saved.read(BetweenGames).id:
            self._saved.keep(BetweenGames())

    def give_up(self) -> None:
        """The unfinished game cannot go on. Its record stays in the store."""
        if game := self.unfinished:
            nothing = {"game": "", "players": [], "scores": [], "winners": [], "finished": False}
            self.end(game.id, nothing)

    def note_failure(self) -> None:
        """The program failed in the unfinished game. The second time, that game is given up."""
        if game := self.unfinished:
            if self._saved.read(Failure).game == game.id:
                self.give_up()
            self._saved.keep(Failure(game=game.id))
