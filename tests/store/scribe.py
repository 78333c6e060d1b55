"""Plays endless numbered actions into the table's own StoreWriter, to be killed at any moment.

    scribe.py write HOME    prints "NUMBER TIME" just before each action is handed over
    scribe.py count HOME    checks the store and its backups, and prints how many actions it holds

It imports nothing from the tests, so that it also runs inside the virtual machine.
"""

import itertools
import os
import random
import sys
import threading
import time
from pathlib import Path

from partytable.store import backups
from partytable.store import writer as writer
from partytable.store.database import Store
from partytable.store.home import LAST_GOOD
from partytable.table.saved.snapshot import CardSeen, DocumentWritten, GameEnded, GameWritten

GAME = 25
"""Actions a game."""
LONGEST_PAUSE = 0.03


def write(home):
    os.write(1, b"opening\n")
    writer.BACKUP_SOON = 0.1  # so that many kills fall in the middle of a backup
    table = writer.StoreWriter(home, warn=sys.exit, changed=print)
    done = table.open().documents.get("count", {"actions": 0})["actions"]
    threading.Thread(target=table.run, args=[threading.Event()], daemon=True).start()
    for number in itertools.count(done):
        os.write(1, f"{number} {time.monotonic()}\n".encode())
        game, line = divmod(number, GAME)
        table.put(GameWritten(f"game-{game}", line, ({"action": number},), {"pad": "x" * 2000}))
        table.put(CardSeen(f"card-{number % 200}"))
        if line == GAME - 1:
            table.put(GameEnded(f"game-{game}", {"finished": True}))
        table.put(DocumentWritten("count", {"actions": number + 1}))
        time.sleep(random.uniform(0, LONGEST_PAUSE))


def count(home):
    assert not list(home.glob("damaged-*"))
    for name in LAST_GOOD:
        if (home / name).exists():
            backups.check(home / name)
    with Store.open(home) as store:
        store.verify()
        lines = [line for game in reversed(store.games()) for line in store.record(game.id)]
    assert [line["action"] for line in lines] == list(range(len(lines)))
    return len(lines)


if __name__ == "__main__":
    print({"write": write, "count": count}[sys.argv[1]](Path(sys.argv[2])))
