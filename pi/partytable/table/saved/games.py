"""The game that could be resumed, and what the table notes beside any game's record."""

from collections.abc import Container
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from partytable.table.layout import SEATS
from partytable.table.saved.leaderboards import Hall
from partytable.table.saved.parsing import SeatNumber, parsed, stored
from partytable.table.saved.people import ANIMALS, Person, Team
from partytable.table.saved.renaming import Renaming
from partytable.table.saved.snapshot import (
    GameEnded,
    GameWritten,
    Json,
    PersonReplaced,
    SavedGame,
    Snapshot,
    Summary,
)
from partytable.table.series import Series
from partytable.table.views.view import Seat, Strength, usual_name
from partytable.text import Joined

if TYPE_CHECKING:
    from partytable.table.saved.documents import Saved

_READY_MADE = [usual_name(seat, bot) for seat in range(SEATS) for bot in (False, True)] + [
    Person(picture, team=team).name for picture in ANIMALS for team in (None, Team())
]


class TableNotes(Struct, frozen=True):
    series: Series
    guests: list[Any]
    """Stored seats. Each is parsed by itself, so that one bad seat costs no game."""


class BetweenGames(Struct, frozen=True):
    """The finished game whose series is still under way, if any."""

    format: Literal[1] = 1
    id: str = ""
    lines: list[dict[str, Any]] = []
    notes: dict[str, Any] = {}

    @property
    def game(self) -> SavedGame:
        return SavedGame(self.id, tuple(self.lines), self.notes)

    def holding(self, game: SavedGame) -> Self:
        return replace(self, id=game.id, lines=list(game.lines), notes=game.notes)


class ShelvedGame(BetweenGames, frozen=True):
    ended: bool = False


class Shelf(Struct, frozen=True):
    """The games that wait for their plug-in to come back, by the game's key."""

    format: Literal[1] = 1
    games: dict[str, ShelvedGame] = {}


class Failure(Struct, frozen=True):
    """The game in which the program last failed."""

    format: Literal[1] = 1
    game: str = ""


class _Guest(Struct, frozen=True):
    """A stored seat. Its other keys are its options."""

    number: SeatNumber
    name: Annotated[str, Meta(min_length=1, max_length=400)]
    bot: Strength | None = None
    person: str = ""
    picture: str = ""


def stored_seat(seat: Seat) -> dict[str, Any]:
    own = {"number": seat.number, "name": str(seat.name)}
    return {**seat.options, **own, "bot": seat.bot, "person": seat.person, "picture": seat.picture}


def translatable(name: str) -> str:
    """A ready-made name is stored in English. This makes a Text of it again."""
    stem, _, twin = name.rpartition(" ")
    if twin.isdigit() and stem in _READY_MADE:
        return Joined(" ", (translatable(stem), twin))
    return next((each for each in _READY_MADE if each == name), name)


def parsed_seat(document: Json) -> Seat:
    guest = parsed(document, _Guest)
    options = {key: value for key, value in document.items() if key not in _Guest.__struct_fields__}
    usual = usual_name(guest.number, guest.bot is not None)
    is_newcomer = guest.picture in ANIMALS and not guest.person  # and so has no typed name
    name = translatable(guest.name) if is_newcomer or guest.name == usual else guest.name
    return Seat(guest.number, name, guest.bot, options, guest.person, guest.picture)


class SavedGames:
    def __init__(self, saved: "Saved") -> None:
        self._saved = saved

    def replace_with(self, snapshot: Snapshot) -> None:
        self._played_before = snapshot.games
        self._open = snapshot.unfinished
        self._newest = self._open
        """Ended or not, since an undo can reopen it."""

    @property
    def unfinished(self) -> SavedGame | None:
        """A game that has not ended, or the last game of a series that has not."""
        between = self._saved.read(BetweenGames)
        return self._open or (between.game if between.id else None)

    def new_id(self, random_bits: int) -> str:
        """Those bits alone would come again with the same ``--seed``."""
        return f"{(random_bits + self._played_before) % 16**12:012x}"

    def write(self, write: GameWritten) -> None:
        old = self.unfinished or self._newest
        if old is None or old.id != write.id:
            old = SavedGame(write.id, (), {})
        lines = (*old.lines[: write.keep], *write.lines)
        self._newest = self._open = SavedGame(write.id, lines, write.notes or old.notes)
        self._saved.send(write)
        self.end_series()

    def end(self, game: str, summary: Summary, series_goes_on: bool = False) -> None:
        if series_goes_on and (last := self.unfinished):
            self._saved.save(BetweenGames().holding(last))
        else:
            self.end_series()
        if self._open:
            self._saved.send(GameEnded(game, stored(summary)))
        self._open = None

    def replace_guest(self, number: int, seat: Seat | None) -> None:
        """Between the games of a series: saves who has this place now, if anybody."""
        between = self._saved.read(BetweenGames)
        if between.id and not self._open:
            readable = (guest for guest in between.notes["guests"] if isinstance(guest, dict))
            guests = [guest for guest in readable if guest.get("number") != number]
            guests += [stored_seat(seat)] if seat else []
            self._saved.change(BetweenGames, notes={**between.notes, "guests": guests})

    def replace_person(self, change: PersonReplaced) -> None:
        """In the store's games, and in every copy that could be written there again."""

        def changed(game: SavedGame) -> SavedGame:
            return Renaming(change, game).game(game) if game.lines else game

        saved = self._saved
        saved.send(change)
        self._newest = self._newest and changed(self._newest)
        self._open = self._open and self._newest
        between, shelf = saved.read(BetweenGames), saved.read(Shelf)
        saved.save(between.holding(changed(between.game)))
        shelved = {key: each.holding(changed(each.game)) for key, each in shelf.games.items()}
        saved.save(Shelf(games=shelved))

    def shelve_unless_in(self, installed: Container[str]) -> str | None:
        """Shelves the unfinished game if its plug-in is missing, and then returns its key."""
        game = self.unfinished
        key = game.lines[0].get("game") if game and game.lines else None
        if game is None or not isinstance(key, str) or key in installed:
            return None
        shelved = {key: ShelvedGame(ended=not self._open).holding(game)}
        self._saved.save(Shelf(games=self._saved.read(Shelf).games | shelved))
        self.give_up()
        return key

    def unshelve(self, installed: Container[str]) -> None:
        """A game whose plug-in is back becomes the unfinished one, unless there is another."""
        games = dict(self._saved.read(Shelf).games)
        key = next((key for key in games if key in installed), None)
        if key is None or self.unfinished:
            return
        shelved = games.pop(key)
        self._saved.save(Shelf(games=games))
        if not (shelved.id and shelved.lines):
            return  # that part was damaged, and writing the rest would cost the stored record
        if shelved.ended:
            self._saved.save(BetweenGames().holding(shelved.game))
            # Its results are shown again, and must not count again.
            self._saved.change(Hall, last_game=shelved.id)
        else:
            self.write(GameWritten(shelved.id, 0, shelved.game.lines, shelved.notes))

    def end_series(self) -> None:
        self._saved.save(BetweenGames())

    def give_up(self) -> None:
        """The unfinished game cannot go on. Its record stays in the store."""
        if game := self.unfinished:
            self.end(game.id, Summary())

    def note_failure(self) -> None:
        """The program failed in the unfinished game. The second time, that game is given up."""
        if game := self.unfinished:
            if self._saved.read(Failure).game == game.id:
                self.give_up()
            self._saved.save(Failure(game=game.id))
