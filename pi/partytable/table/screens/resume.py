"""After a crash or a power cut: the offer to carry on."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from partytable.table.game import Catalogue
from partytable.table.notices import DAMAGE
from partytable.table.play import Play
from partytable.table.room import LONG_REMARK, Room
from partytable.table.saved.games import TableNotes, parsed_seat
from partytable.table.saved.parsing import Malformed, parsed
from partytable.table.saved.snapshot import SavedGame
from partytable.table.scene import Ask, Choice, Scene, choice
from partytable.table.screens import starting
from partytable.table.screens.phone import phone_choice
from partytable.table.screens.results import abandoning
from partytable.table.views.evening import Page
from partytable.table.views.view import Screen, Seat, usual_name
from partytable.text import Text


def resume_choice(room: Room, games: Catalogue) -> Iterator[Choice]:
    """For the main menu, after the program has failed in a game."""
    if room.games.unfinished:
        help = Text("The game that was cut short.")
        yield choice("resume", Text("Carry on"), partial(offer_resume, room, games), help=help)


def shelve_or_unshelve(room: Room, games: Catalogue) -> None:
    """At the start: a game whose plug-in is missing waits until that is back."""
    if key := room.games.shelve_unless_in(games):
        room.say(Text("The unfinished game is kept until {name} is back.", name=key), LONG_REMARK)
    room.games.unshelve(games)


def offer_resume(room: Room, games: Catalogue) -> None:
    saved = room.games.unfinished
    if saved is None:
        return
    try:
        play = starting.load(room, games[saved.lines[0]["game"]], saved)
    except Exception:  # the rules, the stored types, or a plug-in's own check may refuse it
        room.say(Text("The unfinished game cannot be resumed. Its record is kept."), LONG_REMARK)
        room.games.give_up()
        return
    seats, lost = _seats(saved)
    # Once a game has been counted, its players are free to leave.
    needed = [] if room.leaderboards.hall.last_game == play.id else play.present
    lost += [number for number in needed if number not in seats]
    seats |= {n: Seat(n, usual_name(n)) for n in needed if n not in seats}
    if lost or play.damaged_notes:
        room.saved.set_aside(
            "game", {key: saved.notes[key] for key in ("guests", *play.damaged_notes)}
        )
        room.say(DAMAGE, LONG_REMARK)
    people = {seat.person for seat in seats.values() if seat.person}
    people |= {member for who in people for member in room.saved.people.members(who)}
    late = [s for n, s in room.seats.items() if not (n in seats or s.bot or s.person in people)]
    # Whoever sits in for a deleted person takes over none of their wins.
    gone = [s for s in seats.values() if s.person and s.person not in room.saved.people.by_id]
    room.seating.restore([s for s in seats.values() if s not in gone], [*late, *gone])
    for number in needed:
        if number not in room.seats:  # two stored seats named the same person
            room.seating.join(number)
    room.scenes.push(Resume(play))


def admit(play: Play[Any], seat: int) -> Text:
    """Offers a late guest to the game. Returns their welcome."""
    if play.admit(seat):
        return Text("Welcome, {name}! You will be dealt in soon.", name=play.room.name(seat))
    return Text("Welcome, {name}! You play in the next game.", name=play.room.name(seat))


def _seats(saved: SavedGame) -> tuple[dict[int, Seat], list[object]]:
    """The stored seats that can be read, and those that cannot."""
    seats: dict[int, Seat] = {}
    lost: list[object] = []
    for guest in parsed(saved.notes, TableNotes).guests:
        try:
            seat = parsed_seat(guest)
            seats[seat.number] = seat
        except Malformed:
            lost.append(guest)
    return seats, lost


class Resume(Scene):
    joinable = True

    def __init__(self, play: Play[Any]) -> None:
        super().__init__(play.room)
        self._play = play

    def screen(self) -> Screen:
        play = self._play
        line = Text("A game of {game} was cut short.", game=play.spec.title)
        if play.series.stage:
            line = Text("A series of {game} was cut short.", game=play.spec.title)
        here = (seat for seat in (*play.present, *self._late) if seat in self.room.seats)
        return Page(Text("Welcome back!"), (line,), play.spec.key, tuple(here))

    def ask(self) -> Ask:
        carry_on = choice("resume", Text("Carry on with it"), self._carry_on)
        give_up = choice("fresh", Text("Start afresh"), self.escape)
        return Ask("", (carry_on, give_up, phone_choice(self.room)))

    @property
    def _late(self) -> list[int]:
        """The guests who have no part in the game or its series yet."""
        play = self._play
        return sorted(self.room.seats.keys() - {*play.present, *(play.series.entered or ())})

    def _carry_on(self) -> None:
        room, play = self.room, self._play
        room.leaderboards.game_resumes(room.now)
        starting.begin(play)
        if not play.game.over:
            for seat in self._late:
                room.say(admit(play, seat))
            play.note()

    def escape(self) -> None:
        if self._play.series.stage:
            abandoning(self.room, self.give_up)()
        else:
            self.give_up()

    def give_up(self) -> None:
        """The guests keep their seats, and a game that had been won is still entered."""
        if self._play.game.over:
            self._play.finish()
        self._play.end(None)
        self.room.scenes.to_lobby()
