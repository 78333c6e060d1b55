"""The people whom the table knows. A person is stored, and is not a seat."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from partytable.rules.core import Count
from partytable.table.saved.parsing import SeatNumber
from partytable.table.saved.snapshot import PersonReplaced
from partytable.text import InContext, Joined, Text

if TYPE_CHECKING:
    from partytable.table.saved.documents import Saved

ANIMALS = {
    "face-fox": InContext("name", "Fox"),
    "face-owl": InContext("name", "Owl"),
    "face-bear": InContext("name", "Bear"),
    "face-cat": InContext("name", "Cat"),
    "face-penguin": InContext("name", "Penguin"),
    "face-rabbit": InContext("name", "Rabbit"),
    "face-frog": InContext("name", "Frog"),
    "face-panda": InContext("name", "Panda"),
    "face-lion": InContext("name", "Lion"),
    "face-koala": InContext("name", "Koala"),
    "face-mouse": InContext("name", "Mouse"),
    "face-dog": InContext("name", "Dog"),
    "face-monkey": InContext("name", "Monkey"),
    "face-chick": InContext("name", "Chick"),
    "face-tiger": InContext("name", "Tiger"),
    "face-elephant": InContext("name", "Elephant"),
}
"""Each picture, with the ready-made name that goes with it."""
Picture = Annotated[str, Meta(pattern=f"^({'|'.join(ANIMALS)})\\Z")]
Name = Annotated[str, Meta(max_length=400)]


class Team(Struct, frozen=True, forbid_unknown_fields=True):
    members: tuple[str, ...] = ()
    """The ids of people."""
    guests: Count = 0
    """How many more belong to it, who have no person of their own."""

    @property
    def size(self) -> int:
        return len(self.members) + self.guests

    def without(self, gone: Collection[str], into: str | None = None) -> "Team":
        members = (into if who in gone else who for who in self.members)
        return Team(tuple(dict.fromkeys(filter(None, members))), self.guests)


class Person(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    picture: Picture = "face-fox"
    typed_name: Name = ""
    twin: Count = 0
    """Tells apart those who go by the same animal: 1 makes "Fox 2"."""
    spoken: Name = ""
    """How the announcer says the name, where that is not as it is written."""
    options: dict[str, bool | int | str] = {}
    knows: tuple[str, ...] = ()
    """The lessons that they no longer need, such as ``gelt/doubt``."""
    last_seat: SeatNumber | None = None
    last_seen: Count = 0
    """Higher for whoever has played more recently."""
    team: Team | None = None
    """A team takes a seat as a person does. Games have only the ids of its members."""

    @property
    def name(self) -> str:
        animal: str = ANIMALS[self.picture]
        if self.team:
            animal = Text("Team {animal}", animal=animal)
        return self.typed_name or (
            Joined(" ", (animal, str(self.twin + 1))) if self.twin else animal
        )

    @property
    def key(self) -> str:
        """The name as it is compared. Making a Text of it takes ten times as long."""
        if self.typed_name:
            return self.typed_name.casefold()
        animal = ("team " if self.team else "") + ANIMALS[self.picture].casefold()
        return f"{animal} {self.twin + 1}" if self.twin else animal


class StoredPeople(Struct, frozen=True, forbid_unknown_fields=True):
    """The stored form."""

    format: Literal[1] = 1
    people: dict[str, Person] = {}
    last_time: dict[SeatNumber, str] = {}
    """Who sat where at the last game."""
    last_game: str = ""
    """That game's key."""
    made: Count = 0
    """How many ids have been given out. None is used twice."""

    def members(self, who: str) -> tuple[str, ...]:
        """Those for whom a result of ``who`` counts: a team's members, or else that one person."""
        team = self.people[who].team if who in self.people else None
        return tuple(each for each in team.members if each in self.people) if team else (who,)


class People:
    def __init__(self, saved: "Saved", replace_in_games: Callable[[PersonReplaced], None]) -> None:
        self._saved, self._replace_in_games = saved, replace_in_games
        self._change = partial(saved.change, StoredPeople)

    @property
    def _stored(self) -> StoredPeople:
        return self._saved.read(StoredPeople)

    @property
    def by_id(self) -> Mapping[str, Person]:
        return self._stored.people

    @property
    def last_time(self) -> dict[int, str]:
        return {seat: who for seat, who in self._stored.last_time.items() if who in self.by_id}

    def named(self, name: str) -> str | None:
        wanted = name.casefold()
        return next((who for who, each in self.by_id.items() if each.key == wanted), None)

    def has_played(self, who: str) -> bool:
        from_format_1 = not who.startswith("#")  # see ``add_by_name``
        return who in self.by_id and (from_format_1 or self.by_id[who].last_seen > 0)

    def newest_first(self) -> list[str]:
        """Without the teams."""
        seen = {who: each.last_seen for who, each in self.by_id.items() if not each.team}
        return sorted(seen, key=lambda who: -seen[who])

    def members(self, who: str) -> tuple[str, ...]:
        return self._stored.members(who)

    def newcomers(self, names_in_use: Collection[str] = ()) -> Iterator[Person]:
        """Endless ready-made people, with the pictures that nobody has first."""
        names = self._keys() | {name.casefold() for name in names_in_use}
        had = {person.picture for person in self.by_id.values() if not person.team}
        pictures = sorted(ANIMALS, key=lambda picture: picture in had)
        for twin in count():
            for picture in pictures:
                if (person := Person(picture, twin=twin)).key not in names:
                    yield person

    def add(self, person: Person) -> str:
        made = next(n for n in count(self._stored.made + 1) if f"#{n}" not in self.by_id)
        self._change(people={**self.by_id, f"#{made}": person}, made=made)
        return f"#{made}"

    def add_team(self, seated: Collection[str]) -> str:
        """An empty one. Earlier teams that nobody named or needs any more are dropped."""
        needed = {*seated, *self.last_time.values()}
        remaining = {
            who: each
            for who, each in self.by_id.items()
            if not each.team or each.typed_name or who in needed
        }
        self._change(people=remaining)
        names, in_use = self._keys(), {remaining[who].picture for who in seated if who in remaining}
        pictures = sorted(ANIMALS, key=in_use.__contains__)
        teams = (Person(each, twin=twin, team=Team()) for twin in count() for each in pictures)
        return self.add(next(team for team in teams if team.key not in names))

    def add_by_name(self, names: Iterable[str]) -> None:
        """Format 1 of the hall of fame went by name. Each becomes a person, and is its id."""
        people = dict(self.by_id)
        for name, newcomer in zip(sorted({*names} - {*people}), self.newcomers(), strict=False):
            people[name] = Person(newcomer.picture, name[:400])
        self._change(people=people)

    def update(self, who: str, **changes: object) -> None:
        """A ready-made name that somebody else has gets a number."""
        person = replace(self.by_id[who], **changes)
        if "picture" in changes or "typed_name" in changes:
            taken = self._keys(besides=who)
            twins = (replace(person, twin=twin) for twin in count())
            person = next(p for p in twins if p.typed_name or p.key not in taken)
        if person.name != (was := self.by_id[who]).name:
            names = (was.typed_name,) if was.typed_name else ()
            self._replace_in_games(PersonReplaced(who, str(was.name), who, str(person.name), names))
        self._change(people={**self.by_id, who: person})

    def played(
        self, topics: Collection[str], seated: Mapping[int, str], players: Collection[str]
    ) -> None:
        seen = 1 + max((person.last_seen for person in self.by_id.values()), default=0)
        people = dict(self.by_id)
        for seat, who in seated.items():
            people[who] = replace(people[who], last_seat=seat)
            for each in {who, *self.members(who)}:
                knows = sorted({*people[each].knows, *(topics if who in players else ())})
                people[each] = replace(people[each], knows=tuple(knows), last_seen=min(seen, 10**9))
        self._change(people=people, last_time=dict(seated))

    def remove(self, who: str, into: str | None = None) -> None:
        """In a merge, the name, picture and options of ``into`` are the ones that stay."""
        people = dict(self.by_id)
        gone = people.pop(who)
        for key, each in people.items():
            if each.team:
                people[key] = replace(each, team=each.team.without([who], into))
        id_as_name = "" if who.startswith("#") else who  # see ``add_by_name``
        names = tuple(sorted({gone.typed_name, gone.spoken, id_as_name} - {""}))
        change = PersonReplaced(who, str(gone.name), erase=names)
        if into:
            survivor = people[into]
            knows = tuple(sorted({*survivor.knows, *gone.knows}))
            people[into] = replace(survivor, knows=knows)
            change = PersonReplaced(who, str(gone.name), into, str(survivor.name), names)
        self._replace_in_games(change)
        seats = {seat: each for seat, each in self.last_time.items() if each != who}
        if into and into not in seats.values():
            seats |= {seat: into for seat, each in self.last_time.items() if each == who}
        self._change(people=people, last_time=seats)

    def _keys(self, besides: str = "") -> set[str]:
        return {person.key for who, person in self.by_id.items() if who != besides}
