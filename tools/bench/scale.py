"""A table with 100,000 cards, 500 people and 5,000 games, beside a new one. All is CPU time."""

import gc
import json
import resource
import subprocess
import time
from dataclasses import replace
from random import Random

from partytable import plugins
from partytable.app.simulation import with_regulars
from partytable.decks.card import TRIVIA_DECKS, Card
from partytable.remote.job_runner import COMMAND
from partytable.remote.snapshot import snapshot as phone_state
from partytable.signals.events import SECOND
from partytable.store.database import Store
from partytable.table.bots import SKILLS
from partytable.table.messages import Change, Shortcut
from partytable.table.saved.leaderboards import Hall, Season
from partytable.table.saved.people import ANIMALS, Person, StoredPeople
from partytable.table.saved.snapshot import (
    CardSeen,
    DocumentWritten,
    GameEnded,
    GameWritten,
    Snapshot,
)
from tests.store.samples import add_cards
from tests.table.evening import RED, Evening, shipped
from tools.bench.table import fresh_home

CARDS, PACKS, PEOPLE, GAMES = 100_000, 20, 500, 5000
RUNS = 5
GUESTS = range(4)


def fill(home):
    """Nine in ten cards have been seen, and every second person goes by an animal."""
    rng, pictures = Random(1), list(ANIMALS)
    regulars = with_regulars(Snapshot(), plugins.installed()).documents["people"]["people"]
    others = {
        f"#{n}": Person(pictures[n % 16], f"Guest {n}" * (n // 16 % 2), n // 32, last_seen=n)
        for n in range(PEOPLE - len(regulars))
    }
    tally = {who: rng.randrange(1, 50) for who in others}
    cards = [Card(TRIVIA_DECKS[n % 3], f"What follows {n}?", str(n + 1)) for n in range(CARDS)]
    game = Evening().start("gremlins", *GUESTS).snapshot.unfinished
    summary = {"game": "gremlins", "players": game.lines[0]["players"], "finished": True}
    with Store.open(home) as store:
        for pack in range(PACKS):
            add_cards(store, f"Pack {pack}", cards[pack::PACKS])
        store.apply(CardSeen(card.id) for card in rng.sample(cards, CARDS * 9 // 10))
        for n in map(str, range(GAMES)):
            store.apply([GameWritten(n, 0, game.lines, game.notes), GameEnded(n, summary)])
        documents = {
            "people": StoredPeople(people=regulars | others, made=PEOPLE),
            "fame": Hall(2, wins=tally),
            "season": Season(nights=8, games=GAMES, points=tally, wins=tally),
        }
        store.apply(DocumentWritten(name, value) for name, value in documents.items())


class Timed(Evening):
    """Notes the cost of each run of the table, which ends with its view."""

    def __init__(self, snapshot):
        super().__init__(snapshot=snapshot, spinner="die")
        self.ticks, self.doing, run = [], "", self._session.run

        def timed(now):
            start = time.thread_time()
            outputs = run(now)
            self.ticks.append((time.thread_time() - start, self.doing))
            return outputs

        self._session.run = timed

    def heard(self, output):
        """Playing the store's part would take longer than the evening."""
        self.outputs.append(output)


def an_evening(snapshot):
    table = Timed(snapshot)
    gc.freeze()  # as the program does once it has loaded
    table.doing = "joining"
    table.seat(*GUESTS)
    table.doing = "naming"
    assert table.order(Change("rename", "Blue", "Noa", 1)).refusal is None
    for path in (("players", "people"), ("table", "fame")):
        table.doing = f"the menu {path[-1]}"
        table.choose(*path)
        table.tap(RED)
        while "gelt" not in table.keys:
            table.send(Shortcut(table.now, "escape"))
            assert table.keys, table.view
    for game in ("gelt", "gremlins"):
        table.doing = f"the start of {game}"
        table.choose(game, "start")
        table.doing = game
        for seat in GUESTS:
            table.guests.add(seat, SKILLS["sharp"])
        table.play_to_results()
        table.doing = "the season"
        table.choose("lobby")
        table.hold(RED)
    table.choose("table", "season")
    table.wait(SECOND)
    table.doing = "deleting"
    assert table.by_phone("people", "Pink", "delete", "yes") is None
    gc.unfreeze()
    return table


def worst_tick(snapshot):
    """The runs are alike, so each tick counts at its quickest, which is the least disturbed."""
    evenings = [an_evening(snapshot) for _ in range(RUNS)]
    ticks = zip(*(evening.ticks for evening in evenings), strict=True)
    return *max(map(min, ticks)), evenings[0].view


def job(name, home):
    """The whole child process, as the phone's server starts it."""

    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    def once():
        before = used()
        subprocess.run([*COMMAND, name, home, ""], input=b"{}", check=True, capture_output=True)
        return used() - before

    return min(once() for _ in range(RUNS))


def snapshot_of(home):
    with Store.open(home) as store:
        snapshot = store.snapshot()
    return replace(snapshot, packs=(shipped(), *snapshot.packs))


def rows():
    with fresh_home() as new, fresh_home() as full:
        fill(full)
        (few, _, small), (many, doing, large) = (worst_tick(snapshot_of(h)) for h in (new, full))
        label = f"Worst tick of a full table ({doing}), beside a new one's"
        yield label, f"{many * 1000:.1f} ms", f"{few * 1000:.1f} ms", many / few, 2
        for page, name in (("Games", "history"), ("Decks", "packs")):
            few, many = (job(f"{name}.{name}", home) for home in (new, full))
            yield f"Its phone's {page} page", f"{many:.2f} s", f"{few:.2f} s", many / few, 5
        few, many = (len(json.dumps(phone_state(view, "host", None))) for view in (small, large))
        yield "Its reply to the host's phone", f"{many} bytes", f"{few} bytes", many / few, 2
