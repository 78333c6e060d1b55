"""Phones with clocks of their own, behind a modelled network, at an evening on a virtual clock."""

import heapq
from functools import partial
from itertools import count

from partytable.api import Text
from partytable.api.kit import BuzzerRace, KitGame, KitPlay
from partytable.app.session import soonest
from partytable.rules.quiz import Quiz
from partytable.signals.events import MS, SECOND, US
from partytable.signals.phones import PhoneLine, RollCall
from partytable.table.game import Catalogue
from partytable.table.views.cues import Cue, Sound
from partytable.table.views.view import HOLD
from tests.table.evening import Evening

TAP = 80 * MS


def quiet(rng):
    """One way, on a network that does little else."""
    return round((2 + rng.expovariate(1 / 1.5)) * MS)


def crowded(rng):
    """2 ms and an exponential 15 ms, and for one packet in ten 50 to 150 ms more."""
    spike = rng.uniform(50, 150) if rng.random() < 0.1 else 0
    return round((2 + rng.expovariate(1 / 15) + spike) * MS)


class EndlessRaces(KitPlay[Quiz]):
    async def script(self):
        while True:
            self.show(Text("Slap to answer"))
            await BuzzerRace(self.present, 60 * SECOND)

    def score(self, player):
        return 0


def races(play=EndlessRaces):
    deal = {"points": [1]}
    game = KitGame("race", "Race", "", play=play, rules=Quiz, deal=lambda *_: deal)
    return Catalogue([game])


class ModelPhone:
    """Its clock starts anywhere, drifts, and is rounded to a millisecond. Packets stay in order."""

    def __init__(self, table, name, delay):
        self.table, self.name, self.delay = table, name, delay
        self.offset = table.rng.randrange(3600 * SECOND)
        self.cut_off = False
        self._rate = 1 + table.rng.uniform(-50, 50) / 1e6
        self._arrivals = {"up": 0, "down": 0}
        self.connect()

    def connect(self):
        self.cut_off, self.line = False, PhoneLine(self.name, self.table.now)
        self.poll()

    def close(self):
        self.line.close(self.table.now)
        self.poll()
        self.table.wait(TAP)

    @property
    def seat(self):
        return self.table.view.phones.seats.get(self.name)

    def send(self, report, lie=0):
        """Returns when it arrives."""
        reading = round((self.table.now * self._rate + self.offset + lie) // MS) * MS
        return self._carry("up", partial(self._hear, report, reading))

    def press(self, after=0, lasting=TAP, lie=0, sent=lambda arrival: None):
        self.table.at(self.table.now + after, lambda: sent(self.send("down", lie)))
        self.table.at(self.table.now + after + lasting, partial(self.send, "up"))

    def tap(self, lasting=TAP):
        self.press(lasting=lasting)
        self.table.wait(lasting + 2 * TAP)

    def hold(self):
        self.tap(HOLD + TAP)

    def poll(self):
        signals, ping = self.line.poll(self.table.now)
        for signal in signals:
            self.table.put(signal)
        if ping:
            self._carry("down", partial(self.send, "now"))
        if self.line.state != "gone":
            self._due = due = self.line.deadline
            self.table.at(due, lambda: self._due == due and self.poll())

    def _hear(self, report, reading):
        self.line.hear(report, reading, self.table.now)
        self.poll()

    def _carry(self, way, then):
        arrival = self.table.now + self.delay(self.table.rng)
        self._arrivals[way] = arrival = max(arrival, self._arrivals[way])
        self.table.at(arrival, lambda: self.cut_off or then())
        return arrival


class PhoneEvening(Evening):
    """It runs at each event's own time, so that milliseconds can be measured."""

    def __init__(self, *args, **settings):
        self.phones, self.verdicts = {}, []
        """When each race was called, by the real time and not the table's, and for which seat."""
        self._calls, self._serials, self._news = [], count(), False
        super().__init__(*args, **settings)

    def phone(self, name, delay=quiet):
        self.phones[name] = phone = ModelPhone(self, name, delay)
        return phone

    def seated(self, *names, delay=quiet):
        """Each takes a seat by a slap of its own."""
        phones = [self.phone(name, delay) for name in names]
        self.wait(2 * SECOND)
        for phone in phones:
            phone.tap()
            self.until(lambda phone=phone: phone.seat is not None)
        return phones

    def play(self, game):
        for key in ("enter", game, "start"):
            assert self.by_phone("scene", key) is None
        while not self.view.can_pause:
            self.by_phone("scene", "enter")
        self.wait(2 * SECOND)

    def at(self, t, call):
        heapq.heappush(self._calls, (t, next(self._serials), call))

    def put(self, signal):
        self._session.put(signal)
        self._news = True

    def heard(self, output):
        if isinstance(output, RollCall):
            for name in sorted(output.phones):
                self.phones[name].line.want(output.t)
                self.at(self.now, self.phones[name].poll)
        elif isinstance(output, Cue) and output.sound is Sound.TAKE:
            self.verdicts.append((self.now, *output.seats))
        super().heard(output)

    def wait(self, duration, until=lambda: False):
        end = self.now + duration
        while self.now < end and not until():
            arrival = self._future[0][0] if self._future else None
            due = soonest((end, arrival, self._session.deadline))
            while self._calls and self._calls[0][0] < due and not self._news:
                t, _, call = heapq.heappop(self._calls)
                self.now = max(self.now, t)
                call()
            self.now = self.now if self._news else max(self.now + US, due)
            self._news = False
            self._step()

    def race(self, first, second, gap):
        """Two slaps. Gives the verdict's delay, its winner, the report, and who arrived first."""
        self.until(lambda: self.screen.race is None and len(self.view.lit) == len(self.view.seats))
        self.wait(self.rng.randrange(200 * MS, 400 * MS))
        start, called, arrivals = self.now, len(self.verdicts), []
        for phone, after in ((first, 0), (second, gap)):
            phone.press(after, sent=lambda t, phone=phone: arrivals.append((t, phone.seat)))
        self.until(lambda: len(self.verdicts) > called)
        self.wait(700 * MS)
        t, winner = self.verdicts[called]
        return t - start, winner, self.screen.race, min(arrivals)[1]
