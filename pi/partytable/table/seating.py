"""Who sits where, who works the menus, and who starts the next game."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice
from typing import Any

from partytable.table.pads import Pads
from partytable.table.saved.documents import Saved
from partytable.table.saved.leaderboards import NIGHTS_APART
from partytable.table.saved.people import ANIMALS, Person, Team
from partytable.table.settings import LITTLE_ONE, SettingNames
from partytable.table.views.cues import Sound
from partytable.table.views.view import Seat, Strength, usual_name

NEWCOMERS_OFFERED = 4


@dataclass
class Picking:
    """A guest who has just joined, and whose taps still say "that is not me"."""

    until: int
    declined: tuple[str, ...] = ()
    """The names that they have tapped away."""


class Seating:
    """A seat has a player, from when it is taken until it is left, and mirrors a stored person.

    Naming and merging change the person, and leave the player. A newcomer is stored once they
    play or are changed.
    """

    def __init__(
        self, saved: Saved, options: SettingNames, pads: Pads, cue: Callable[[Sound, int], None]
    ) -> None:
        self._people, self._games = saved.people, saved.games
        self._options, self._pads, self._cue = options, pads, cue
        self._seats: dict[int, Seat] = {}
        self.seats: Mapping[int, Seat] = self._seats
        self._arrival: dict[int, int] = {}  # by seat: the number of its player's arrival
        self._arrivals_at_last_game = 0
        self._first_game: dict[str, int] = {}  # by person: its time, if since the table's start
        self.arrivals = 0
        """How many players have sat down so far."""
        self.picking: dict[int, Picking] = {}
        self.host: int | None = None
        """Whose pad works the menus. With None, they go to whoever presses next."""
        self.starter: int | None = None
        """Who starts the next game. None draws lots."""

    @property
    def guests(self) -> list[int]:
        """The seats that are taken, and not by a bot."""
        return sorted(number for number, seat in self._seats.items() if not seat.bot)

    def stayed_since(self, arrivals: int) -> set[int]:
        """The seats whose players were there already when ``arrivals`` stood at this number."""
        return {number for number in self._seats if self._arrival[number] <= arrivals}

    @property
    def stayed_since_last_game(self) -> set[int]:
        return self.stayed_since(self._arrivals_at_last_game)

    def returning(self, now: int) -> frozenset[int]:
        """The seats whose guests have played here on an earlier night."""
        new = {who for who, t in self._first_game.items() if now - t <= NIGHTS_APART}
        known = (seat for seat in self._seats.values() if self._people.has_played(seat.person))
        return frozenset(seat.number for seat in known if seat.person not in new)

    # Coming and going

    def join(self, number: int, bot: Strength | None = None) -> None:
        """A guest starts as whoever last sat at that pad, or else as a newcomer."""
        if number in self.stayed_since_last_game:  # a bot
            self._games.replace_guest(number, None)
        self._seats.pop(number, None)
        seat = Seat(number, usual_name(number, bot is not None), bot, picture="bot")
        self._sit_down(seat)
        if bot is None:
            regulars = (who for who, each in self.candidates(number) if each.last_seat == number)
            self.become(number, next(regulars, ""))
        self._cue(Sound.JOIN, number)

    def seat_as_last_time(self, wired: Collection[int]) -> None:
        for number, who in self._people.last_time.items():
            if number in wired and self.seat_of(who) is None:
                for early in map(self.seat_of, self._people.members(who)):
                    if early is not None:  # the first to join was taken for one of this team
                        self.unseat(early)
                self.join(number)
                self.become(number, who)
        self.picking.clear()

    def bring_back(self, seat: Seat) -> None:
        """The guest of a stored seat sits down there again, and nowhere else.

        A person who has been deleted since gives way to a newcomer.
        """
        people = self._people
        who = seat.person or people.named(seat.name)
        who = who if who in people.by_id else None
        if who and not seat.bot and (elsewhere := self.seat_of(who)) is not None:
            self._seats.pop(elsewhere)
        self._sit_down(replace(seat, person="", options=self._usable(seat.options)))
        if seat.bot:
            self._seats[seat.number] = replace(self._seats[seat.number], picture="bot")
        elif who:
            if who != seat.person:  # the first release kept options with the seat
                people.update(who, options=people.by_id[who].options | self._usable(seat.options))
            self.become(seat.number, who)
        elif seat.person:
            self.become(seat.number)
        elif seat.picture not in ANIMALS:
            picture = self.candidates(seat.number)[0][1].picture
            self._seats[seat.number] = replace(self._seats[seat.number], picture=picture)

    def restore(self, seats: Iterable[Seat], late: Iterable[Seat] = ()) -> None:
        """Seats the players of a stored game, and then those who have come since."""
        self._arrivals_at_last_game = 0
        for number in list(self._seats):
            self.unseat(number)
        for seat in seats:
            self.bring_back(seat)
        self._arrivals_at_last_game = self.arrivals
        for seat in late:
            self.bring_back(seat)

    def match_restored_people(self) -> None:
        """A backup may be another box's, with other people under the same ids and animals.

        So only a typed name finds a person, and teams have to be made again. Another guest keeps
        their animal, with a number if somebody in the backup has it.
        """
        people = self._people
        seats = {n: replace(seat, person="") for n, seat in self.seats.items() if not seat.team}
        for number, seat in seats.items():
            namesake = people.named(seat.name)
            if namesake and not seat.bot and not people.by_id[namesake].typed_name:
                animal = people.by_id[namesake].picture
                newcomers = people.newcomers([each.name for each in seats.values()])
                twin = next(each for each in newcomers if each.picture == animal)
                seats[number] = replace(seat, name=twin.name, picture=animal)
        self._first_game.clear()
        self.restore((), late=seats.values())

    def unseat(self, number: int) -> None:
        if number in self.stayed_since_last_game:
            self._games.replace_guest(number, None)
        self._seats.pop(number, None)
        self._pads.silent.discard(number)
        self.picking.pop(number, None)
        if self.host == number:
            self.host = None
        if self.starter == number:
            self.starter = None

    def _sit_down(self, seat: Seat) -> None:
        self.arrivals += 1
        self._seats[seat.number], self._arrival[seat.number] = seat, self.arrivals

    # Who is who

    def seat_of(self, who: str) -> int | None:
        return next((n for n, seat in self._seats.items() if seat.person == who), None)

    def candidates(self, number: int) -> list[tuple[str, Person]]:
        """Whom this guest can be: a newcomer, the known people, then newcomers with other faces."""
        people = self._people
        names = [seat.name for n, seat in self._seats.items() if n != number]
        elsewhere = (seat.person for n, seat in self._seats.items() if n != number)
        seated = {each for who in elsewhere for each in people.members(who)}
        known = [(who, people.by_id[who]) for who in people.newest_first() if who not in seated]
        offered = NEWCOMERS_OFFERED if known else len(ANIMALS) - len(names)
        first, *others = (("", person) for person in islice(people.newcomers(names), offered))
        return [first, *known, *others]

    def next_person(self, number: int) -> None:
        """For a tap. It passes over Little ones, since no further tap could replace one."""
        offered = [c for c in self.candidates(number) if not c[1].options.get(LITTLE_ONE.name)]
        names = [person.key for _, person in offered]
        name = self._seats[number].name.casefold()
        place = names.index(name) + 1 if name in names else 0
        self.become(number, *offered[place % len(offered)])

    def change_back(self, seat: Seat) -> None:
        """Takes back a tap's choice, unless that person has been taken or changed meanwhile."""
        for who, person in self.candidates(seat.number):
            if who == seat.person and person.name == seat.name:
                self.become(seat.number, who, person)

    def become(self, number: int, who: str = "", person: Person | None = None) -> None:
        """``who`` is empty for a newcomer: the one that is given, or else the first on offer."""
        person = person or (self._people.by_id[who] if who else self.candidates(number)[0][1])
        self.picking.pop(number, None)
        self._seats[number] = replace(
            self._seats[number],
            team=person.team,
            members=(),
            name=person.name,
            options=self._usable(person.options),
            person=who,
            picture=person.picture,
            spoken=person.spoken,
        )
        self._update_teams(first=number)
        if number in self.stayed_since_last_game:
            self._games.replace_guest(number, self._seats[number])

    def _update_teams(self, first: int | None = None) -> None:
        """Nobody plays twice: a seat of their own comes before any team, and ``first`` next."""
        people, seats = self._people, self._seats
        placed = {seat.person: seat.person for seat in seats.values() if not seat.team}
        for seat in sorted(seats.values(), key=lambda seat: seat.number != first):
            if seat.team and (person := people.by_id.get(seat.person)) and person.team:
                listed = people.members(seat.person)
                own = [who for who in listed if placed.setdefault(who, seat.person) == seat.person]
                team = Team(tuple(own), person.team.guests)
                people.update(seat.person, team=team)
                names = tuple(people.by_id[who].name for who in own)
                seats[seat.number] = replace(seat, team=team, members=names)

    def person_at(self, number: int) -> str:
        """The id of a guest's person. A newcomer is stored now."""
        seat = self._seats[number]
        if not seat.person:
            key = seat.name.casefold()
            newcomers = (each for _, each in self.candidates(number) if each.key == key)
            options = dict(seat.options)
            ready_made = next((each for each in newcomers if each.picture == seat.picture), None)
            twin, typed = (ready_made.twin, "") if ready_made else (0, str(seat.name))
            person = Person(seat.picture, typed, twin, options=options)
            self.become(number, self._people.add(person), person)
        return self._seats[number].person

    def remember_game(
        self, topics: Collection[str], taught: Collection[int], now: int
    ) -> dict[int, str]:
        """Notes who is here, and who now knows these topics. Returns each guest's id, by seat."""
        guests = {n: self.person_at(n) for n, seat in list(self._seats.items()) if not seat.bot}
        here = {each for who in guests.values() for each in (who, *self._people.members(who))}
        self._first_game |= {who: now for who in here if not self._people.has_played(who)}
        self._people.played(topics, guests, [who for n, who in guests.items() if n in taught])
        self._arrivals_at_last_game = self.arrivals
        return guests

    def edit(self, who: str, **changes: object) -> None:
        """Changes a person, and their seat with them."""
        for number, seat in list(self._seats.items()):
            if not seat.bot and not changes.keys().isdisjoint({"picture", "typed_name"}):
                self.person_at(number)  # or a newcomer's ready-made name could be given twice
        self._people.update(who, **changes)
        if (place := self.seat_of(who)) is not None:
            self.become(place, who)
        self._update_teams()

    def person_is_gone(self, who: str, into: str | None) -> None:
        """Their seat goes to the person whom they were merged into, or else to a newcomer."""
        self._update_teams()
        if (number := self.seat_of(who)) is None:
            return
        if into and self.seat_of(into) is None:
            self.become(number, into)
            return
        if into is None:  # their wins in a series go too
            self._sit_down(self._seats[number])
        self.become(number)
        if into:
            self.person_at(number)

    def identify(self, number: int, name: str) -> None:
        """A name typed at a guest's seat says who sits there. An empty one says "somebody new".

        A team takes an unknown name for its own. A name much like that of somebody with no games
        or options to lose corrects a typo, so that nobody is left behind under the wrong spelling.
        """
        seat, people = self._seats[number], self._people
        has_own_name = seat.person and not seat.team and people.by_id[seat.person].typed_name
        is_correction = (
            has_own_name
            and not (people.has_played(seat.person) or seat.options or seat.spoken)
            and get_close_matches(name.casefold(), [seat.name.casefold()])
        )
        if (other := self.seat_named(name)) is not None:
            here, there = self.person_at(number), self.person_at(other)
            self.become(number, there)
            self.become(other, here)
        elif known := people.named(name):
            self.become(number, known)
            if is_correction:
                people.remove(seat.person, into=known)
        else:
            if has_own_name and not is_correction:
                self.become(number)
            self.edit(self.person_at(number), typed_name=name)

    def seat_named(self, name: str) -> int | None:
        wanted = name.casefold()
        return next((n for n, seat in self._seats.items() if seat.name.casefold() == wanted), None)

    # A seat's name and options

    def name_bot(self, number: int, name: str) -> None:
        """An empty name brings the ready-made one back."""
        self._seats[number] = replace(self._seats[number], name=name or usual_name(number, True))

    def set_option(self, number: int, name: str, value: object) -> None:
        seat = self._seats.get(number)
        if seat and seat.bot:
            self._seats[number] = replace(seat, options={**seat.options, name: value})
        elif seat:
            who = self.person_at(number)
            self.edit(who, options={**self._people.by_id[who].options, name: value})

    def _usable(self, options: Mapping[str, object]) -> dict[str, Any]:
        known = self._options
        return {k: v for k, v in options.items() if k in known and known[k].holds(v)}
