"""Up to the first card: lessons, the ready check and the deal or, after a power cut, resuming."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from partytable.rules.record import FORMAT
from partytable.signals.events import MS
from partytable.table.game import Game
from partytable.table.messages import Touch
from partytable.table.notices import DAMAGE
from partytable.table.play import Play, guests
from partytable.table.room import LONG_REMARK, Room
from partytable.table.saved.games import TableNotes, parsed_seat
from partytable.table.saved.parsing import Malformed, parsed, stored
from partytable.table.saved.people import StoredPeople
from partytable.table.saved.snapshot import GameWritten, SavedGame
from partytable.table.scene import Ask, Choice, Scene, choice
from partytable.table.screens.lessons import Done, LeadIn, Lessons, missing_lessons
from partytable.table.screens.pause import pause
from partytable.table.screens.phone import phone_choice
from partytable.table.screens.results import ResultsScene, confirm_abandon
from partytable.table.script import Callback, Scripted
from partytable.table.series import Series
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Group, Page, Ready
from partytable.table.views.view import Option, Screen, Seat, usual_name
from partytable.text import Text

ALL_SET = 500 * MS


def start(room: Room, spec: Game, series: Series | None = None) -> None:
    """The next game of a series or, without one, the first for everyone who has a seat."""
    if series is None:
        best_of = room.setting(spec.best_of) if spec.best_of else 1
        series = Series.among(list(room.seats), spec.seats_in_a_game(room), best_of, room.rng)
    Scripted(room).run(_lead_in(room, spec, series))


async def _lead_in(room: Room, spec: Game, series: Series) -> None:
    """Guests may come or go at any step, so the series is drawn again after each."""
    menu, drawn_at = room.scenes.top, room.seating.arrivals

    def redraw(series: Series) -> Series | None:
        nonlocal drawn_at
        stayed, drawn_at = room.seating.stayed_since(drawn_at), room.seating.arrivals
        most = spec.seats_in_a_game(room)
        return series.keeping(stayed).next_among(room.seats, spec.fewest, most)

    async def step(scene: Callable[[Done], Scene]) -> int | None:
        """Each takes the place of the one before, so that Esc leads back to the menu."""
        room.scenes.back_to(menu)
        return await Callback(lambda done: room.scenes.push(scene(lambda seat=None: done(seat))))

    taught: set[int] = set()
    ready: tuple[int, ...] = ()
    joined: int | None = None  # a guest at the ready check may yet pick a person, so lessons wait
    while drawn := redraw(series):
        series = drawn
        # In heats, those who wait learn along with those who play.
        learners = set(room.seats if series.heat else series.players) - taught
        untaught = missing_lessons(room, spec, learners)
        alone = not series.heat and len(room.seating.guests) <= 1
        if joined is None and untaught:
            await step(partial(Lessons, room, spec, lessons=untaught))
            taught, ready = taught | room.seats.keys(), ()
            if spec.practice:
                await step(partial(spec.practice, room))
        elif joined is None and (alone or ready == series.players):
            _deal(room, spec, series)
            return
        else:
            joined = await step(partial(ReadyCheck, room, spec, series, joined))
            ready = series.players
    room.scenes.back_to(menu)  # too few are left


class ReadyCheck(LeadIn):
    """Anyone can start without those who are missing, so that a dead pad stops nobody.

    It ends with None, or with the seat that a guest has just taken. That slap also counts as
    ready, so that more taps can pick a person.
    """

    hold = Option("go", Text("Or hold, to start now or go back"), button=Text("Start now"))

    def __init__(
        self, room: Room, spec: Game, series: Series, joined: int | None, done: Done
    ) -> None:
        super().__init__(room, done)
        self._spec, self._series = spec, series
        self._ready = set() if joined is None else {joined}
        self._ready |= {seat for seat in series.players if room.is_bot(seat)}

    def screen(self) -> Screen:
        series, most = self._series, self._spec.seats_in_a_game(self.room)
        title = series.stage or self._spec.title
        ready = frozenset(self._ready)
        return Ready(self._spec.key, title, series.players, ready, _bracket(series, most))

    def lit(self) -> frozenset[int]:
        return frozenset(self._series.players) - self._ready

    def touch(self, touch: Touch) -> None:
        super().touch(touch)
        if touch.down and touch.seat in self.lit():
            self._ready.add(touch.seat)
            self.room.cue(Sound.JOIN, touch.seat)
            if not any(map(self.room.pads.working, self.lit())):
                self.until = touch.t + ALL_SET

    def joined(self, touch: Touch) -> None:
        self.done(touch.seat)


def _bracket(series: Series, most: int) -> tuple[Group, ...]:
    if not series.heat:
        return ()
    later = enumerate(series.later_heats(most), series.heat + 1)
    heats = (Group(Text("Heat {number}", number=n), seats) for n, seats in later)
    return (*heats, Group(Text("Through so far"), series.through))


def _deal(room: Room, spec: Game, series: Series) -> None:
    seats, starter = series.players, room.seating.starter
    newcomers = frozenset(seat for seat in seats if missing_lessons(room, spec, [seat]))
    topics = spec.taught_by(spec.lessons_now(room))
    room.seating.remember_game(topics, room.seats if series.heat else seats, room.now)
    room.saved.change(StoredPeople, last_game=spec.key)
    first = seats.index(starter) if starter in seats else room.rng.randrange(len(seats))
    header = {
        "format": FORMAT,
        "game": spec.key,
        "players": [str(room.name(seat)) for seat in seats],
        "first": (first + series.played) % len(seats),
        **stored(spec.deal(room, seats)),
    }
    notes = {"series": stored(series), "guests": guests(room)}
    saved = SavedGame(room.games.new_id(room.rng.getrandbits(48)), (header,), notes)
    play = _load(room, spec, saved)
    play.newcomers = newcomers
    room.leaderboards.game_begins(room.now)
    room.games.write(GameWritten(saved.id, 0, saved.lines, saved.notes))
    _begin(play)


def _load(room: Room, spec: Game, saved: SavedGame) -> Play[Any]:
    kind = spec.play.kind_for(saved.lines[0])
    return kind(room, spec, saved, pause, lambda play: room.scenes.only(ResultsScene(play, start)))


def _begin(play: Play[Any]) -> None:
    play.room.seating.picking.clear()  # from here on, a tap is a slap
    play.restart()


def resume_choice(room: Room) -> Iterator[Choice]:
    """For the main menu, after the program has failed in a game."""
    if room.games.unfinished:
        help = Text("The game that was cut short.")
        yield choice("resume", Text("Carry on"), partial(offer_resume, room), help=help)


def offer_resume(room: Room) -> None:
    saved = room.games.unfinished
    if saved is None:
        return
    try:
        play = _load(room, room.catalogue[saved.lines[0]["game"]], saved)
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
        unreadable = {key: saved.notes[key] for key in ("guests", *play.damaged_notes)}
        room.saved.set_aside("game", unreadable)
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
        _begin(play)
        if not play.game.over:
            for seat in self._late:
                room.say(admit(play, seat))

    def escape(self) -> None:
        if self._play.series.stage:
            confirm_abandon(self.room, self.give_up)()
        else:
            self.give_up()

    def give_up(self) -> None:
        """The guests keep their seats, and a game that had been won is still entered."""
        if self._play.game.over:
            self._play.finish()
        self._play.end(None)
        self.room.scenes.to_lobby()
