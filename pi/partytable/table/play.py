"""A game as the table sees it: its description, and the scene in which it is played."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from itertools import accumulate
from typing import Any, Generic, TypeVar, cast, get_args, get_type_hints

from partytable.rules import record
from partytable.rules.core import Forbidden, Rules
from partytable.table.announcing import Announcer
from partytable.table.bots import Bot
from partytable.table.outcome import Outcome as Outcome
from partytable.table.outcome import RecordBoard
from partytable.table.room import Room
from partytable.table.saved.notes import (
    Join,
    Leave,
    Move,
    StepIn,
    StepOut,
    TableNotes,
    parsed_seat,
    stored_seat,
)
from partytable.table.saved.parsing import Malformed, parsed, salvaged, stored
from partytable.table.saved.snapshot import GameWritten, Json, SavedGame
from partytable.table.scene import Ask, Choice, Scene, Then
from partytable.table.settings import Setting
from partytable.table.views.cues import GameSound, Sound
from partytable.text import Text

R = TypeVar("R", bound=Rules)
_ROSTER: dict[str, type[Move]] = {
    "join": Join,
    "leave": Leave,
    "step-out": StepOut,
    "step-in": StepIn,
}


@dataclass(frozen=True)
class Lesson:
    topic: str
    title: str
    text: str


@dataclass(frozen=True)
class Offer:
    """A game as the first release described it. It is public, so Game adds the rest."""

    key: str
    title: str
    blurb: str
    most: int
    deal: Callable[[Room, tuple[int, ...]], object]
    """The header's own keys, with every shuffle in them, for these seats."""
    play: "type[Play[Any]]"
    settings: tuple[Setting[Any], ...] = ()
    lessons: tuple[Lesson, ...] = ()
    who_starts: str = ""
    best_of: Setting[int] | None = None
    more_choices: Callable[[Room], Iterable[Choice]] = lambda room: ()
    """For the game's own menu."""


@dataclass(frozen=True)
class Game(Offer):
    """Everything about one game. An entry point in the group ``partytable.games`` names it."""

    _: KW_ONLY
    rules: type[Rules]
    fewest: int = 2
    bot: type[Bot] = Bot
    seat_settings: tuple[Setting[Any], ...] = ()
    boards: tuple[RecordBoard, ...] = ()
    show: Callable[[], object] | None = None
    """Returns its GameShow, with the painters. It is a function so that Pygame loads only then."""
    assets: str = ""
    """The package that holds its ``art`` and ``sounds`` folders."""
    sounds: tuple[GameSound, ...] = ()
    party: tuple[Setting[Any], object] | None = None
    """The setting and value that ``simulate --party`` chooses."""
    announcer: type[Announcer] = Announcer
    most_at_once: Callable[[Room], int] | None = None
    """Where the settings decide how many can play one game. More guests than that play heats."""
    lessons_for: Callable[[Room], tuple[Lesson, ...]] | None = None
    """Where the settings decide what there is to learn."""
    practice: Callable[[Room, Then], Scene] | None = None
    """A scene for after a newcomer's lessons. It calls its second argument when it is done."""
    place: int = 100
    """Where it stands in the menu. Equals go by key."""
    added: bool = False
    """Whether a plug-in brought it. The loader sets this."""

    def seats_in_a_game(self, room: Room) -> int:
        return self.most_at_once(room) if self.most_at_once else self.most

    def lessons_now(self, room: Room) -> tuple[Lesson, ...]:
        return self.lessons_for(room) if self.lessons_for else self.lessons


@dataclass(frozen=True)
class Exits:
    """Where a game leads. They are handed in, so that a game knows nothing of the menus."""

    pause: Callable[["Play[Any]", str], None]
    results: Callable[["Play[Any]"], None]


class Play(Scene, Generic[R]):
    """A game in progress. The record is the truth: undo and resume both go by it alone.

    The rules count ``player`` from 0 among those who play; ``seats`` maps that to the table.

    A game annotates ``header``, ``moves`` and ``notes`` with its own types. What is stored is then
    parsed into them once, and a game that does not fit them is never resumed.
    """

    header: Any
    moves: list[Any]
    """The record's lines after its header."""
    notes: Any
    """What else the game needs to carry on. Each of its fields needs a default."""

    pausable = True
    can_step_out = False
    """Whether its rules take StepOut and StepIn."""

    def __init__(self, room: Room, offer: Game, saved: SavedGame, exits: Exits) -> None:
        super().__init__(room)
        self.offer, self.id, self._exits = offer, saved.id, exits
        self._header_type, self._move_type, self._notes_type = _stored_types(type(self))
        self.lines = list(saved.lines)
        """The record as it is stored."""
        start = cast(R, record.start(self.lines[0], {offer.key: offer.rules}))
        self.history = list(accumulate(self.lines[1:], lambda g, m: g.apply(m), initial=start))
        """The game as it stood after each line of the record."""
        self.game = self.history[-1]
        self.header = parsed(self.lines[0], self._header_type)
        self.moves = [parsed(line, self._move_type) for line in self.lines[1:]]
        self.series = parsed(saved.notes, TableNotes).series
        if len(self.series.players) != len(self.lines[0]["players"]):
            raise Malformed("the series and the record have different players")
        self._read_roster()
        self.notes, self.damaged_notes = salvaged(saved.notes, self._notes_type)
        self._stored_notes = {k: v for k, v in saved.notes.items() if k not in self.damaged_notes}

    # What a game supplies

    @classmethod
    def kind_for(cls, header: Json) -> "type[Play[Any]]":
        """The scene for this record, where a game has several ways to be played."""
        return cls

    def carry_on(self) -> None:
        """Set the scene up from ``game`` alone: at the start, and after a resume, undo or leave."""
        raise NotImplementedError

    def outcome(self) -> Outcome:
        raise NotImplementedError

    def undo_point(self) -> int | None:
        """How many lines of the record, its header included, an undo would keep."""
        return len(self.moves) or None

    def undo_label(self) -> str:
        """A sentence that says what an undo would take back."""
        return Text("Take back the last move.")

    def pause_choices(self) -> Iterable[Choice]:
        """The game's own entries in the pause menu."""
        return ()

    def corrections(self, seat: int) -> Iterable[Choice]:
        """What the host's phone can put right for a player, in a pause. Each makes a move."""
        return ()

    def ask_host(self) -> Ask | None:
        """What the host's phone can tell the game while it is played."""
        return None

    def admit(self, seat: int) -> bool:
        """A late guest has sat down. True if they will play in this game: see ``add_player``."""
        return False

    def notes_at(self, keep: int) -> Json:
        """The notes that change when an undo keeps this many lines."""
        return {}

    def take_verdict(self, right: bool) -> bool:
        """A verdict from a phone. False if none is due."""
        return False

    def concluded(self) -> None:
        """The results are up."""

    # What it can rely on

    def name(self, player: int) -> str:
        return self.room.name(self.seats[player])

    @property
    def present(self) -> list[int]:
        """The seats of those who have not left."""
        return [seat for player, seat in enumerate(self.seats) if player not in self._gone]

    @property
    def away(self) -> list[int]:
        """The seats of those who have stepped out."""
        return [self.seats[player] for player in sorted(self._stepped_out - self._gone)]

    @property
    def free_to_step_out(self) -> list[int]:
        """The seats that the game can do without. Its rules have the last word."""
        here = [seat for seat in self.present if seat not in self.away]
        if not self.can_step_out or len(here) <= self.offer.fewest:
            return []
        return [seat for seat in here if self._allows(StepOut(self.player_at(seat)))]

    def add_player(self, seat: int, **keys: object) -> None:
        """``keys`` are any that the game's rules want in the move."""
        join = Join(self.room.name(seat), stored_seat(self.room.seats[seat]))
        self.act({**stored(join), **keys})

    def step_out(self, seat: int) -> None:
        if seat in self.free_to_step_out:
            self._interrupt(StepOut(self.player_at(seat)))

    def step_in(self, seat: int) -> None:
        self._interrupt(StepIn(self.player_at(seat)))

    def player_at(self, seat: int) -> int:
        """The latest one, since a late guest can take the seat of one who has left."""
        return max(player for player, each in enumerate(self.seats) if each == seat)

    def act(self, move: Move | Json, **notes: object) -> None:
        """Apply a move and store it, with any notes that change. The rules may forbid it."""
        line = stored(move)
        self.game = self.game.apply(line)
        self.history.append(self.game)
        self._write(len(self.lines), (line,), notes)

    def note(self, **notes: object) -> None:
        self._write(len(self.lines), (), notes)

    def undo(self) -> None:
        keep = self.undo_point()
        if keep is None:
            return
        for move in _roster_moves(self.lines[keep:]):
            if isinstance(move, Leave):
                self.room.seating.bring_back(parsed_seat(move.guest))
        self._write(keep, (), self.notes_at(keep))
        del self.history[keep:]
        self.game = self.history[-1]
        self.room.scenes.only(self)
        self.room.cue(Sound.UNDO)
        self.restart()

    def leave(self, seat: int) -> None:
        guest = stored_seat(self.room.seats[seat])
        self.room.seating.unseat(seat)
        self._interrupt(Leave(self.player_at(seat), guest))

    def restart(self) -> None:
        self.since = self.room.now
        self.moment += 1
        if self.game.over:
            self.finish()
        else:
            self.carry_on()

    def pause(self, reason: str = "") -> None:
        if self.game.over:  # only its last move was still on screen
            self.finish()
        else:
            self._exits.pause(self, reason)

    def escape(self) -> None:
        self.pause()

    def finish(self) -> None:
        self._exits.results(self)

    def end(self, outcome: Outcome | None, series_goes_on: bool = False) -> None:
        """Close the saved game. Without an outcome, it was given up."""
        standings = outcome.standings if outcome else ()
        seats = [standing.seat for standing in standings] or self.seats
        summary = {
            "game": self.offer.key,
            "players": [self.room.name(seat) for seat in seats],
            "scores": [standing.score for standing in standings],
            "winners": [self.room.name(each.seat) for each in standings if each.winner],
            "finished": outcome is not None,
        }
        self.room.games.end(self.id, stored(summary), series_goes_on)

    def _allows(self, move: Move) -> bool:
        try:
            self.game.apply(stored(move))
        except Forbidden:
            return False
        return True

    def _interrupt(self, move: Move) -> None:
        self.act(move)
        self.room.scenes.only(self)
        self.restart()

    def _read_roster(self) -> None:
        self.seats = self.series.players
        self._gone: set[int] = set()
        self._stepped_out: set[int] = set()
        for move in _roster_moves(self.lines[1:]):
            match move:
                case Join():
                    self.seats += (parsed_seat(move.guest).number,)
                case Leave():
                    if parsed_seat(move.guest).number != self.seats[move.seat]:
                        raise Malformed("a guest left a seat that was not theirs")
                    self._gone.add(move.seat)
                case StepOut():
                    self._stepped_out.add(move.seat)
                case StepIn():
                    self._stepped_out.discard(move.seat)

    def _write(self, keep: int, lines: tuple[Json, ...], notes: Json) -> None:
        roster_changes = _roster_moves([*self.lines[keep:], *lines])
        self.lines[keep:] = lines
        if roster_changes:
            self._read_roster()
        self.moves[keep - 1 :] = [parsed(line, self._move_type) for line in lines]
        merged = {**self._stored_notes, **stored(notes), "guests": guests(self.room)}
        changed = merged != self._stored_notes
        if changed:
            self._stored_notes, self.notes = merged, parsed(merged, self._notes_type)
        self.room.games.write(GameWritten(self.id, keep, lines, merged if changed else None))


def guests(room: Room) -> list[Json]:
    return [stored_seat(seat) for seat in room.seats.values()]


def _roster_moves(lines: Iterable[Json]) -> list[Move]:
    return [parsed(line, _ROSTER[line["do"]]) for line in lines if line["do"] in _ROSTER]


def _stored_types(play: type) -> tuple[Any, Any, Any]:
    hints = get_type_hints(play)
    return hints["header"], get_args(hints["moves"])[0], hints["notes"]
