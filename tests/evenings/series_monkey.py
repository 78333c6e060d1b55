"""A seeded monkey that names, merges, deletes and restores between the games of a series.

It keeps its own ledger of who has won what, and changes it only for what it has asked for. After
every deed the table must agree with it.
"""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

from partytable.signals.events import SECOND
from partytable.store import backups
from partytable.table.messages import Change, Reloaded
from partytable.table.saved.snapshot import DocumentWritten
from tests.table.stored import Stored, save, switched_on
from tests.table.test_who_sits_here import next_game, win

NAMES = ("Noa", "eli", "Eli", "שרה", "Max", "Zoe", "Fox", "Owl", "")


@dataclass
class Ledger:
    names: dict = field(default_factory=dict)
    """Each person's typed name, by id."""
    wins: Counter = field(default_factory=Counter)
    """The hall of fame, by id."""
    places: dict = field(default_factory=dict)
    """By seat: who has that place in the series, as an id."""
    series_wins: Counter = field(default_factory=Counter)
    """By seat."""


class SeriesMonkey:
    """Between deeds, the table stands at the results of a game."""

    def __init__(self, seed, folder):
        self.rng, self.folder, self.seen = Random(seed), folder, Counter()
        self.backups = []
        # Another box gives out the same ids, to other people.
        for box, names in (("theirs", ("Ann", "Noa")), ("ours", ("Noa", "Eli"))):
            self.home, self.ledger = folder / box, Ledger()
            save(self.home, [DocumentWritten("settings", {"deck": "real", "best_of": 3})])
            self.table = Stored(self.home, seed).start("gremlins", 0, 1, 2)
            self._play_out()
            for seat, name in enumerate(names):
                self.name(seat, name)
            self.back_up()

    def run(self, deeds):
        weights = {
            self.play: 6,
            self.name: 6,
            self.rename: 2,
            self.merge: 2,
            self.delete: 1,
            self.leave: 1,
            self.join: 2,
            self.drum: 1,
            self.power_cut: 2,
            self.back_up: 0.3,
            self.restore: 0.7,
        }
        for deed in self.rng.choices(list(weights), list(weights.values()), k=deeds):
            deed()
            self.seen[deed.__name__] += 1
            self._check()
        return self.seen

    def _check(self):
        ledger, view = self.ledger, self.table.view
        assert self.table.table.room.leaderboards.hall.wins == ledger.wins
        names = {who: person.typed_name for who, person in view.people.items()}
        ledger.names = names | ledger.names  # newcomers are stored whenever the table likes
        assert names == ledger.names
        assert {seat: view.seat(seat).person for seat in ledger.places} == ledger.places
        assert len({seat.name.casefold() for seat in view.seats}) == len(view.seats)

    def _any_seat(self):
        return self.rng.choice(self.table.view.seats).number

    def _lose_place(self, seat):
        self.ledger.places.pop(seat, None)
        del self.ledger.series_wins[seat]

    def play(self):
        if "next" in self.table.keys:
            series = next_game(self.table).series
            assert +Counter(dict(enumerate(series.wins))) == self.ledger.series_wins
            self.seen["wins carried over"] += sum(series.wins)
        else:
            self.ledger.series_wins.clear()
            self.table.choose("rematch")
        self._play_out()

    def _play_out(self):
        table, ledger = self.table, self.ledger
        while not table.view.game:
            table.hold(table.view.seats[0].number)
        ledger.places = {seat.number: seat.person for seat in table.view.seats}
        if self.rng.random() < 0.3:
            self.name()
        play = table.table.room.scenes.top
        winner = self.rng.choice(play.present)
        win(table, winner)
        ledger.wins[ledger.places[winner]] += 1
        if not play.series.heat:
            ledger.series_wins[winner] += 1
        if "next" not in table.keys:
            ledger.series_wins.clear()

    def name(self, seat=None, name=None):
        """That asks for the seat's place to be the named person's, and for nothing else."""
        table, ledger = self.table, self.ledger
        if seat is None:
            seat, name = self._any_seat(), self.rng.choice(NAMES)
        before, seats = table.view.seat(seat), table.view.seats
        other = next((s.number for s in seats if s.name.casefold() == name.casefold()), seat)
        known = {each.name.casefold() for each in (*table.view.people.values(), *seats)}
        assert table.order(Change("name", before.name, name, seat)).refusal is None
        after = table.view.seat(seat)
        assert not name or after.name.casefold() == name.casefold()
        if name and name.casefold() not in known:
            assert not ledger.names.get(after.person)
            ledger.names[after.person] = name
        for each in {seat, other} & ledger.places.keys():
            ledger.places[each] = table.view.seat(each).person

    def rename(self):
        who, name = self.rng.choice(list(self.table.view.people)), self.rng.choice(NAMES[:-1])
        change = Change("name", self.table.view.people[who].name, name, person=who)
        if self.table.order(change).refusal is None:
            self.ledger.names[who] = name

    def merge(self):
        if len(self.table.view.people) > 2:
            who, heir = self.rng.sample(list(self.table.view.people), 2)
            seated = heir in {seat.person for seat in self.table.view.seats}
            self.ledger.wins += Counter({heir: self.ledger.wins[who]})
            for seat in self._forget(who, "merge", f"person-{heir}"):
                self.ledger.places[seat] = self.table.view.seat(seat).person if seated else heir

    def delete(self):
        if len(self.table.view.people) > 2:
            for seat in self._forget(self.rng.choice(list(self.table.view.people)), "delete"):
                self._lose_place(seat)

    def _forget(self, who, *how):
        """Returns the seat at which they had a place, if any."""
        self.table.choose("players", "people")
        self.table.choose(f"person-{who}", *how, "yes")
        self._back_to_the_results()
        del self.ledger.wins[who]
        self.ledger.names.pop(who, None)
        return [seat for seat, each in self.ledger.places.items() if each == who]

    def _back_to_the_results(self):
        while "back" in self.table.keys:
            self.table.choose("back")

    def leave(self):
        if len(self.table.view.seats) > 2:
            seat = self._any_seat()
            self.table.choose("players", f"seat-{seat}", "leave")
            self._back_to_the_results()
            self._lose_place(seat)

    def join(self):
        if free := sorted({*range(7)} - {seat.number for seat in self.table.view.seats}):
            seat = self.rng.choice(free)
            self.table.tap(seat)
            for _ in range(self.rng.randrange(3)):
                self.table.pick(seat)
            self.table.wait(7 * SECOND)

    def drum(self):
        self.table.drum(self._any_seat(), 2)
        self.table.wait(3 * SECOND)

    def _save(self):
        save(self.home, self.table.outputs)
        self.table.outputs.clear()

    def power_cut(self):
        self.table = self.table.after_a_power_cut()
        self._carry_on()

    def back_up(self):
        self._save()
        path = self.folder / f"{len(self.backups)}.zip"
        backups.backup(self.home, path)
        self.backups.append((path, deepcopy(self.ledger)))

    def restore(self):
        path, ledger = self.rng.choice(self.backups)
        self._save()
        backups.restore(self.home, path)
        before, self.ledger = self.table.view.seats, deepcopy(ledger)
        self.table.send(Reloaded(self.table.now, switched_on(self.home)[0], restored=True))
        for seat in before:  # unless the backup's series takes the seat, nobody is somebody else
            now = self.table.view.seat(seat.number)
            if now.person and seat.number not in ledger.places:
                assert now.name.casefold() == seat.name.casefold()
        self._carry_on()

    def _carry_on(self):
        """With the series if there is one, and else with another."""
        table = self.table
        resumes = "resume" in table.keys
        for seat in sorted({0, 1} - {seat.number for seat in table.view.seats}):
            table.tap(seat)
        if resumes:
            table.choose("resume")
            table.play_to_results()
        else:
            self.ledger.series_wins.clear()
            table.hold(0)
            table.choose("gremlins", "start")
            self._play_out()
        table.wait(7 * SECOND)
