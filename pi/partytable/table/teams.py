"""Who plays together: making a seat a team, and dealing those present into even teams."""

from collections.abc import Collection, Iterable
from random import Random

from partytable.table.saved.people import People, Person, Team
from partytable.table.seating import Seating
from partytable.table.settings import LITTLE_ONE

MOST_PRESENT = 100


class Teams:
    """A team is stored as a person who has members, so a seat holds it as it holds anybody."""

    def __init__(self, people: People, seating: Seating, rng: Random) -> None:
        self._people, self._seating, self._rng = people, seating, rng
        self.phone_owners: dict[str, str] = {}
        """Whose each phone was while they sat alone, so that it can follow them into a team."""
        self.forget_list()

    def forget_list(self) -> None:
        """Those present are again those who have a seat."""
        self._listed, self._arrivals_when_listed = Team(), 0

    def at(self, number: int) -> Team:
        """Whoever is at a guest's seat. A newcomer counts as a guest without a name."""
        if (seat := self._seating.seats.get(number)) is None:
            return Team()
        return seat.team or (Team((seat.person,)) if seat.person else Team(guests=1))

    def form(self, number: int, team: Team) -> None:
        """Makes a seat this team. Its members leave their other seats. Nobody means no team."""
        seating, people = self._seating, self._people
        for other, seat in list(seating.seats.items()):
            if other != number and seat.person in team.members:
                seating.unseat(other)
        if not team.size:
            seating.become(number)
            return
        if not seating.seats[number].team:
            who = people.add_team([seat.person for seat in seating.seats.values()])
            seating.become(number, who)
        who, members = seating.seats[number].person, [people.by_id[m] for m in team.members]
        if team.guests:
            members.append(Person())
        all_know = set.intersection(*(set(each.knows) for each in members))
        options = {**people.by_id[who].options, LITTLE_ONE.name: all(map(_is_little, members))}
        seating.edit(who, team=team, knows=tuple(sorted(all_know)), options=options)

    def find_or_add(self, names: Iterable[str]) -> tuple[str, ...]:
        """The ids of the people with these names. An unknown name makes a new person."""
        seating, people = self._seating, self._people
        found = []
        for name in names:
            if (number := seating.seat_named(name)) is not None:
                found.append(seating.person_at(number))
            else:
                newcomer = next(people.newcomers([seat.name for seat in seating.seats.values()]))
                found.append(people.named(name) or people.add(Person(newcomer.picture, name)))
        return tuple(dict.fromkeys(found))

    @property
    def present(self) -> Team:
        """Those whom the host has listed, and whoever has sat down since."""
        there_before = self._seating.stayed_since(self._arrivals_when_listed)
        parts = [self._listed, *(self.at(n) for n in self._seating.guests if n not in there_before)]
        members = (who for part in parts for who in part.members if who in self._people.by_id)
        return Team(tuple(dict.fromkeys(members)), sum(part.guests for part in parts))

    @present.setter
    def present(self, everyone: Team) -> None:
        self._listed, self._arrivals_when_listed = everyone, self._seating.arrivals

    def deal(self, count: int, wired: Collection[int]) -> None:
        """Into so many teams, at the real pads that are in use before any others."""
        seating, in_use = self._seating, self._seating.guests
        for number in set(in_use) - seating.stayed_since(self._arrivals_when_listed):
            seating.person_at(number)  # so that a newcomer finds their animal's name in a team
        present = self.present
        people = self._rng.sample(present.members, len(present.members))
        people.sort(key=lambda who: not _is_little(self._people.by_id[who]))
        free = [n for n in wired if n not in seating.seats]
        pads = [n for n in in_use if n in wired] + free + [n for n in in_use if n not in wired]
        pads += [n for n in wired if n not in pads]  # which a bot gives up
        for number in in_use:
            seating.unseat(number)
        for place, number in enumerate(pads[:count]):
            members, size = people[place::count], len(range(place, present.size, count))
            seating.join(number)
            self.form(number, Team(tuple(members), size - len(members)))
        self.forget_list()

    def disband(self) -> None:
        """One of each team keeps its pad. The others are remembered, for the next deal."""
        seating, everyone = self._seating, self.present
        for number, seat in list(seating.seats.items()):
            if seat.team:
                seating.unseat(number)
                seating.join(number)
                for who in seat.team.members[-1:]:  # the last is the least likely to be little
                    seating.become(number, who)
        self.present = everyone


def _is_little(person: Person) -> bool:
    return bool(person.options.get(LITTLE_ONE.name))
