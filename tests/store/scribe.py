"""Bots play every game in turn at a real table with its real store, to be killed at any moment.

    scribe.py write HOME    prints "NUMBER TIME" just before each action is handed to the writer
    scribe.py count HOME    checks the store and its backups, and prints how many actions it holds

An action is a line of a game's record. Each start resumes the game that the last kill cut short.
It imports nothing from the tests, so that it also runs inside the virtual machine.
"""

import json
import os
import random
import sys
import threading
import time
import zlib
from dataclasses import replace
from pathlib import Path

from partytable import plugins
from partytable.app.simulation import Simulation
from partytable.rules import record
from partytable.store import backups, writer
from partytable.store.database import Store
from partytable.store.home import LAST_GOOD
from partytable.table.bots import SKILLS
from partytable.table.saved.snapshot import DocumentWritten, GameWritten, Write

GAMES = ("dreidel", "quiz", "gelt", "gremlins")
SEATS = (0, 1)
LONGEST_PAUSE = 0.03
"""Seconds after an action, and between two heartbeats."""
HEARTBEAT = -1
"""In place of an action's number. The last one says when the machine was still running."""
NOTHING_PLAYED = {"actions": 0, "checksum": 0}


def announce(number):
    os.write(1, f"{number} {time.monotonic()}\n".encode())


def with_line(played, line):
    checksum = zlib.crc32(json.dumps(line, sort_keys=True).encode(), played["checksum"])
    return {"actions": played["actions"] + 1, "checksum": checksum}


class Scribe(Simulation):
    """As in the program, each step's writes are one transaction. It adds a checksum to them."""

    def __init__(self, store):
        snapshot = store.open()
        packs = (*plugins.shipped_packs(), *snapshot.packs)
        self._store, self._writes = store, []
        self._played = snapshot.documents.get("played", NOTHING_PLAYED)
        self._next_game = GAMES[snapshot.games % len(GAMES)]
        self._unfinished = snapshot.unfinished
        super().__init__(self._played["actions"], replace(snapshot, packs=packs))

    def play_one_game(self):
        if self._unfinished:
            key = self._unfinished.lines[0]["game"]
            self.choose("resume")
        else:
            key = self._next_game
            for seat in SEATS:
                self.tap(seat)
            self.hold(SEATS[0])
            self.choose(key, "start")
        for seat in SEATS:
            self.guests.add(seat, SKILLS[plugins.installed()[key].bot.simulated_as])
        self.play_to_results()

    def heard(self, output):
        if isinstance(output, Write):
            self._writes.append(output)

    def _step(self):
        super()._step()
        writes, self._writes = self._writes, []
        lines = [line for each in writes if isinstance(each, GameWritten) for line in each.lines]
        for line in lines:
            announce(self._played["actions"])
            self._played = with_line(self._played, line)
        if writes:
            self._store.put(*writes, DocumentWritten("played", self._played))
        if lines:
            time.sleep(random.uniform(0, LONGEST_PAUSE))


def beat():
    while True:
        announce(HEARTBEAT)
        time.sleep(LONGEST_PAUSE)


def fail(warning):
    print(warning, file=sys.stderr, flush=True)
    os._exit(1)  # from any thread


def write(home):
    plugins.shipped_packs()  # slow, and no kill should be spent on it
    os.write(1, b"opening\n")
    threading.Thread(target=beat, daemon=True).start()
    writer.BACKUP_SOON = writer.BACKUP_LATER = 0.1  # so that many kills fall within a backup
    while True:
        store, stop = writer.StoreWriter(home, warn=fail, changed=print), threading.Event()
        table = Scribe(store)
        saving = threading.Thread(target=store.run, args=[stop], daemon=True)
        saving.start()
        table.play_one_game()
        stop.set()
        saving.join()


def finished_games(home):
    with Store.open(home) as store:
        return {game.result.game for game in store.games() if game.result.finished}


def count(home):
    assert not list(home.glob("damaged-*"))
    for name in LAST_GOOD:
        if (home / name).exists():
            backups.check(home / name)
    with Store.open(home) as store:
        store.verify()
        games = [(game, store.record(game.id)) for game in reversed(store.games())]
        expected = store.documents().get("played", NOTHING_PLAYED)
    assert all(game.result.finished for game, _ in games[:-1]), "a game was not resumed"
    found = NOTHING_PLAYED
    for game, lines in games:
        state = record.replay(record.dump(lines).split("\n"), plugins.installed().rules)
        assert state.over or not game.result.finished
        for line in lines:
            found = with_line(found, line)
    assert found == expected
    return found["actions"]


if __name__ == "__main__":
    print({"write": write, "count": count}[sys.argv[1]](Path(sys.argv[2])))
