"""The scene in which a game is played: its record, who is in it, and undo."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar, cast, get_type_hints

from partytable.rules import record
from partytable.rules.core import Forbidden, Join, Leave, Move, Rules, StepIn, StepOut
from partytable.rules.roster import Roster
from partytable.table.game import Game
from partytable.table.outcome import Outcome
from partytable.table.room import Room
from partytable.table.saved.games import TableNotes, parsed_seat, stored_seat
from partytable.table.saved.parsing import Malformed, parsed, split_valid, stored
from partytable.table.saved.snapshot import GameWritten, Json, SavedGame, Summary
from partytable.table.scene import Choice, Scene
from partytable.table.views.cues import Sound
from partytable.text import Text

R = TypeVar("R", bound=Rules)
OpenPause = Callable[["Play[Any]", str], None]
OpenResults = Callable[["Play[Any]"], None]


class Play(Scene, Generic[R]):
    """A game in progress. The record is the truth: undo and resume both go by it alone.

    The rules count ``player`` from 0 among those who play; ``seats`` maps that to the table.

    A game annotates ``notes`` with a type of its own, into which what is stored is parsed.
    """

    header: Any
    """Of the type that the rules start from."""
    moves: list[Any]
    """The record's lines after its header, of the types that the rules apply."""
    notes: Any
    """What else the game needs to carry on. Each of its fields needs a default."""

    pausable = True
    newcomers: frozenset[int] = frozenset()
    """The seats of those who need things explained: first-timers, and guests who came late."""

    def __init__(
        self, room: Room, spec: Game, saved: SavedGame, pause: OpenPause, results: OpenResults
    ) -> None:
        """Where it leads is handed in, so that a game knows nothing of the menus."""
        super().__init__(room)
        self.spec, self.id = spec, saved.id
        self._open_pause, self._open_results = pause, results
        self._notes_type = get_type_hints(type(self))["notes"]
        self.lines = list(saved.lines)
        """The record as it is stored."""
        self.header, start = record.start(self.lines[0], {spec.key: spec.rules}, strict=True)
        self.game = cast(R, start)
        self.history = [self.game]
        """The game as it stood after each line of the record."""
        self.moves = []
        self.series = parsed(saved.notes, TableNotes).series
        if len(self.series.players) != len(self.header.players):
            raise Malformed("the series and the record have different players")
        self._read_roster()
        for line in self.lines[1:]:
            self._apply(line)
        self._stored_notes, self.damaged_notes = split_valid(saved.notes, self._notes_type)
        self.notes = parsed(self._stored_notes, self._notes_type)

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
        match next((move for move in self.moves_to_undo if not isinstance(move, Join)), None):
            case Leave(guest=guest):
                seat = parsed_seat(guest)
                who = self.room.saved.people.by_id.get(seat.person, seat)
                return Text("Go back to before {name} left.", name=who.name)
            case StepOut(player):
                return Text("Go back to before {name} stepped out.", name=self.name(player))
            case StepIn(player):
                return Text("Go back to before {name} returned.", name=self.name(player))
        return Text("Take back the last move.")

    def score(self, player: int) -> int | None:
        """As the TV has it just now, for the host's phone. None where nothing is counted."""
        return None

    def pause_choices(self) -> Iterable[Choice]:
        """The game's own entries in the pause menu."""
        return ()

    def host_choices(self) -> Iterable[Choice]:
        """The game's own buttons on the host's phone, while it is being played."""
        return ()

    def corrections(self, seat: int) -> Iterable[Choice]:
        """What the host can put right for a player, in a pause. Each makes a move."""
        return ()

    def admit(self, seat: int) -> bool:
        """A late guest has sat down. True if they will play in this game: see ``add_player``."""
        return False

    def notes_at(self, keep: int) -> Json:
        """The notes that change when an undo keeps this many lines."""
        return {}

    def concluded(self) -> None:
        """The results are up."""

    # What it can rely on

    def name(self, player: int) -> str:
        return self.room.name(self.seats[player])

    @property
    def steps(self) -> list[tuple[R, Any]]:
        """Each move, after the game as it stood before it."""
        return list(zip(self.history, self.moves, strict=False))

    @property
    def moves_to_undo(self) -> list[Any]:
        return self.moves[(self.undo_point() or len(self.lines)) - 1 :]

    @property
    def present(self) -> list[int]:
        """The seats of those who have not left."""
        return [seat for player, seat in enumerate(self.seats) if player not in self._gone]

    @property
    def away(self) -> list[int]:
        """The seats of those who have stepped out, unless the rules have called them back."""
        players = self.game.away if isinstance(self.game, Roster) else self._stepped_out
        return [self.seats[player] for player in sorted(players - self._gone)]

    @property
    def here(self) -> list[int]:
        """The seats of those who have neither left nor stepped out."""
        away = self.away
        return [seat for seat in self.present if seat not in away]

    @property
    def free_to_step_out(self) -> list[int]:
        """The seats that the game can do without. Its rules have the last word."""
        here = self.here
        if len(here) <= self.spec.fewest:
            return []
        return [seat for seat in here if self.allows(StepOut(self.player_at(seat)))]

    def add_player(self, seat: int, after: int | None = None, **keys: object) -> None:
        """``after`` is the player on their right. ``keys`` are for a game's subclass of Join."""
        join = Join(self.room.name(seat), stored_seat(self.room.seats[seat]), after)
        self._record({**stored(join), **keys}, {})
        self.newcomers |= {seat}

    def step_out(self, seat: int) -> None:
        if seat in self.free_to_step_out:
            self._interrupt(StepOut(self.player_at(seat)))

    def step_in(self, seat: int) -> None:
        self._interrupt(StepIn(self.player_at(seat)))

    def player_at(self, seat: int) -> int:
        """The latest one, since a late guest can take the seat of one who has left."""
        return max(player for player, each in enumerate(self.seats) if each == seat)

    def allows(self, move: Move) -> bool:
        """Whether the rules know this kind of move, and would take it now."""
        try:
            record.apply(self.game, stored(move), len(self.seats))
        except Forbidden:
            return False
        return True

    def act(self, move: Move, **notes: object) -> None:
        """Apply a move and store it, with any notes that change. The rules may forbid it."""
        self._record(stored(move), notes)

    def note(self, **notes: object) -> None:
        self._write(len(self.lines), (), notes)

    def save_seats(self) -> None:
        """Guests come, go and change in a game, and a resume must find them as they were."""
        if guests(self.room) != self._stored_notes.get("guests"):
            self.note()

    def undo_offer(self) -> str:
        """What an undo would take back, in a sentence. Empty if there is nothing."""
        return "" if self.undo_point() is None else self.undo_label()

    def undo(self) -> None:
        keep = self.undo_point()
        if keep is None:
            return
        for move in self.moves[keep - 1 :]:
            if isinstance(move, Leave):
                self.room.seating.bring_back(parsed_seat(move.guest))
        notes = self.notes_at(keep)
        del self.history[keep:], self.moves[keep - 1 :]
        self.game = self.history[-1]
        self._read_roster()
        self._write(keep, (), notes)
        self.room.cue(Sound.UNDO)
        self.restart()

    def leave(self, seat: int) -> None:
        guest = stored_seat(self.room.seats[seat])
        self.room.seating.unseat(seat)
        self._interrupt(Leave(self.player_at(seat), guest))

    def restart(self) -> None:
        """Closes any pause, and goes on from the record."""
        self.room.scenes.only(self)
        self.since = self.room.now
        self.ask_serial += 1
        if self.game.over:
            self.finish()
        else:
            self.carry_on()

    def pause(self, reason: str = "") -> None:
        if self.game.over:  # only its last move was still on screen
            self.finish()
        else:
            self._open_pause(self, reason)

    def escape(self) -> None:
        self.pause()

    def finish(self) -> None:
        self._open_results(self)

    def end(self, outcome: Outcome | None, series_goes_on: bool = False) -> None:
        """Close the saved game. Without an outcome, it was given up."""
        standings = outcome.standings if outcome else ()
        seats = [standing.seat for standing in standings] or self.seats
        teams = [self.room.seats[seat].team if seat in self.room.seats else None for seat in seats]
        summary = Summary(
            self.spec.key,
            players=[self.room.name(seat) for seat in seats],
            scores=[standing.score for standing in standings],
            winners=[self.room.name(each.seat) for each in standings if each.winner],
            finished=outcome is not None,
            members=[list(team.members) if team else [] for team in teams],
        )
        self.room.games.end(self.id, summary, series_goes_on)

    def _record(self, line: Json, notes: Json) -> None:
        self._apply(line)
        self._write(len(self.lines), (line,), notes)

    def _apply(self, line: Json) -> None:
        """The move is read from its stored form, so that a resume and ``referee`` read the same."""
        move, self.game = record.apply(self.game, line, len(self.seats), strict=True)
        self.moves.append(move)
        self.history.append(self.game)
        if isinstance(move, Join | Leave | StepOut | StepIn):
            self._read_roster()

    def _interrupt(self, move: Move) -> None:
        self.act(move)
        self.restart()

    def _read_roster(self) -> None:
        self.seats = self.series.players
        self._gone: set[int] = set()
        self._stepped_out: set[int] = set()
        for move in self.moves:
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
        self.lines[keep:] = lines
        merged = {**self._stored_notes, **stored(notes), "guests": guests(self.room)}
        changed = merged != self._stored_notes
        if changed:
            self._stored_notes, self.notes = merged, parsed(merged, self._notes_type)
        self.room.games.write(GameWritten(self.id, keep, lines, merged if changed else None))


def guests(room: Room) -> list[Json]:
    return [stored_seat(seat) for seat in room.seats.values()]


def running(room: Room) -> Play[Any] | None:
    """The game that is being played, or is paused."""
    return room.scenes.find(Play)
