"""The real program as a process: launch, CPU while it waits, and growth with what is stored."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import psutil
import pygame

from partytable.store.database import Store
from partytable.table.saved.snapshot import GameEnded, GameWritten
from tests.app.program import Program
from tests.devices.cable import eventually
from tests.evenings.rivals import attentive, game
from tests.table.evening import RED, Evening
from tools.bench.plain import plain_frame
from tools.bench.table import QUICK, fresh_home

RUNS = 11
FIRST_FLIP = """
import os, time, pygame
flip = pygame.display.flip
def first_flip():
    flip()
    print(time.monotonic(), flush=True)
    os._exit(0)
pygame.display.flip = first_flip
"""
BARE = "pygame.display.init(); pygame.display.set_mode((1920, 1080)); pygame.display.flip()"
OURS = "from partytable.cli import main; main(['--size', '1920x1080'])"
SHOW = FIRST_FLIP + "from partytable.app.show_main import main; main()"
WATCHED = f"from partytable.app import link; link.SHOW = ['-c', {SHOW!r}]; {OURS}"


def to_first_frame(script):
    start = time.monotonic()
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], **quiet) as program:
        took = float(program.stdout.readline()) - start
        program.terminate()
    return took


def to_ready(home):
    """READY=1 follows the first frame of the lobby, with the table running behind it."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        (path := home / "notify").unlink(missing_ok=True)
        listener.bind(str(path))
        env = os.environ | {"NOTIFY_SOCKET": str(path), "PARTYTABLE_HOME": str(home)}
        start = time.monotonic()
        with subprocess.Popen([sys.executable, "-c", OURS], env=env) as table:
            listener.recv(99)
            took = time.monotonic() - start
            table.terminate()
    return took


def medians(*measures, runs=RUNS):
    """Taken in turns, so that a busy moment hits all alike."""
    return [
        median(each) for each in zip(*([m() for m in measures] for _ in range(runs)), strict=True)
    ]


def launch():
    with fresh_home() as home:
        ours, ready, bare = medians(
            lambda: to_first_frame(WATCHED),
            lambda: to_ready(home),
            lambda: to_first_frame(FIRST_FLIP + BARE),
        )
    yield "Launch to first frame", f"{ours:.2f} s", f"{bare:.2f} s", ours / bare, 2
    yield (
        "Launch to a lobby that takes slaps",
        f"{ready:.2f} s",
        f"{bare:.2f} s",
        ready / bare,
        5,
    )


def cpu_seconds(pid):
    """Of the table and its show."""
    both = [pid, *(child.pid for child in psutil.Process(pid).children())]
    tasks = [task for each in both for task in Path(f"/proc/{each}/task").glob("*/schedstat")]
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def waiting(seconds=5 if QUICK else 10):
    evening = Evening(spinner="die").start("gelt", *range(8), first=RED)
    evening.until(lambda: evening.keys)
    evening.choose("hey")
    saved = evening.snapshot.unfinished
    with fresh_home() as home:
        with Store.open(home) as store:
            store.apply([GameWritten(saved.id, 0, saved.lines, saved.notes)])
        with Program(home, size="1920x1080") as table:
            table.choose("resume")
            eventually(lambda: table.view["secret"])
            time.sleep(6)
            before = cpu_seconds(table.process.pid)
            time.sleep(seconds)
            ours = (cpu_seconds(table.process.pid) - before) / seconds
    draw, clock, before = plain_frame(), pygame.Clock(), time.process_time()
    for _ in range(60 * seconds):
        draw()
        clock.tick(60)
    peer = (time.process_time() - before) / seconds
    yield "CPU while waiting for an answer", f"{ours:.1%}", f"{peer:.1%}", ours / peer, 0.25


def to_import(cards):
    with fresh_home() as home:
        rows = (
            f"What is {n} and one more?,{n + 1},{n + 1},{n + 2},{n + 3}\n" for n in range(cards)
        )
        (home / "sums.csv").write_text(
            "question,answer,option 1,option 2,option 3\n" + "".join(rows)
        )
        start = time.monotonic()
        command = [sys.executable, "-m", "partytable", "deck", "import", home / "sums.csv"]
        subprocess.run(command, check=True, capture_output=True)
        return time.monotonic() - start


def growth():
    few, many = medians(lambda: to_import(5000), lambda: to_import(50_000), runs=3)
    yield "Import 50,000 cards, beside 5,000", f"{many:.1f} s", f"{few:.1f} s", many / few, 12

    lines = tuple(game(1, dict.fromkeys(range(4), attentive)).record)
    summary = {"game": "gremlins", "players": [], "scores": [], "winners": [], "finished": True}
    with fresh_home() as small, fresh_home() as large:
        for home, games in ((small, 200), (large, 2000)):
            with Store.open(home) as store:
                for n in map(str, range(games)):
                    store.apply([GameWritten(n, 0, lines, {}), GameEnded(n, summary)])
        few, many = medians(lambda: to_ready(small), lambda: to_ready(large))
    yield "Start with 2,000 games, beside 200", f"{many:.2f} s", f"{few:.2f} s", many / few, 1.2
