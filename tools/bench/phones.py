"""Races between phones: who wins behind a modelled network, and how soon over real sockets."""

import asyncio
import json
import multiprocessing
import threading
import time
from pathlib import Path
from queue import SimpleQueue
from random import Random
from statistics import quantiles

from websockets.asyncio.client import connect

from partytable.app.loop import TableLoop
from partytable.app.session import Session
from partytable.app.simulation import with_regulars
from partytable.remote import addresses
from partytable.remote.access import Keys, TableAccess, phone_id
from partytable.remote.server import Server
from partytable.signals.events import MS, SECOND
from partytable.table.engine import Engine
from partytable.table.layout import SEATS, Hardware
from partytable.table.messages import Select, Shown
from partytable.table.saved.snapshot import Snapshot
from partytable.table.table import Table
from partytable.table.views.cues import Cue, Sound
from tests.table.phones import PhoneEvening, crowded, quiet, races

RACES, TIMED_RACES, REAL_RACES = 2000, 300, 40
GOAL = 30 * MS


def seat_all(room, phones):
    for n, phone in enumerate(phones):
        if n < SEATS:
            room.seating.join(n)
        room.phones.bind(phone, n % SEATS, is_pad=True)


def modelled(count, delay, how_many):
    """Yields the verdict's delay, and whether it was wrong, a dead heat, and wrong by arrival."""
    table = PhoneEvening(seed=count, games=races())
    phones = [table.phone(str(n), delay) for n in range(count)]
    seat_all(table.table.room, table.phones)
    table.wait(5 * SECOND)
    table.play("race")
    for _ in range(how_many):
        first = table.rng.choice(phones)
        second = table.rng.choice([each for each in phones if each.seat != first.seat])
        gap = table.rng.randint(10 * MS, 100 * MS)
        took, winner, report, arrived = table.race(first, second, gap)
        wrong = winner != first.seat and not report.dead_heat
        yield took, wrong, report.dead_heat, arrived != first.seat
        table.outputs.clear()


def p95(times):
    return quantiles(times, n=20)[-1]


def rows():
    for count in (2, 32):
        took, wrong, level, by_arrival = zip(*modelled(count, crowded, RACES), strict=True)
        label = f"{count} phones, crowded Wi-Fi"
        peer = f"{sum(by_arrival)} by first to arrive"
        yield (
            f"{label}: wrong winners in {RACES} races, where 0 is the goal",
            sum(wrong),
            peer,
            0,
            0,
        )
        share = sum(level) / RACES
        yield f"{label}: dead heats", f"{share:.1%}", "10%", share / 0.1, 1
        yield f"{label}: touch to verdict at p95", f"{p95(took) / MS:.0f} ms", "", 0, 0
        calm = [race[0] for race in modelled(count, quiet, TIMED_RACES)]
        for where, times in (("quiet Wi-Fi", calm), ("real sockets on loopback", real(count))):
            label = f"{count} phones, {where}: touch to verdict at p95"
            yield label, f"{p95(times) / MS:.0f} ms", f"{GOAL // MS} ms", p95(times) / GOAL, 1


def real(count):
    """The table's own loop and server by the real clock, with the phones in another process."""
    tickets, games = [f"{n:032x}" for n in range(count)], races()
    snapshot = with_regulars(Snapshot(), games)
    table = Table(snapshot, Hardware(), games, Random(1), time.monotonic_ns())
    seat_all(table.room, map(phone_id, tickets))
    loop, verdicts = TableLoop(SimpleQueue(), Session(Engine(table), Random(1))), SimpleQueue()

    def listen(*outputs):
        if any(isinstance(each, Cue) and each.sound is Sound.TAKE for each in outputs):
            verdicts.put(time.monotonic_ns())

    loop.listeners.append(listen)
    loop.watchers.append(lambda view: loop.put(Shown(time.monotonic_ns(), view.stamp)))
    stop, keys, listener = threading.Event(), Keys(), addresses.listen("127.0.0.1", 0)
    threading.Thread(target=loop.run, args=[stop], daemon=True).start()
    url = f"ws://127.0.0.1:{listener.getsockname()[1]}/{keys.guest}/socket"
    ways = lambda: loop.view, loop.watchers, loop.listeners, loop.put, loop.order, Path(), print
    server = Server(listener, "127.0.0.1", keys, TableAccess(*ways))
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    phones = context.Process(target=run_phones, args=[url, tickets, theirs], daemon=True)
    phones.start()
    try:
        ours.recv()
        time.sleep(2)
        for key in ("enter", "race", "start", "enter"):
            loop.order(Select(loop.view.state, ("scene", key), "host")).result()
        times = []
        for n in range(REAL_RACES):
            time.sleep(1.3)
            ours.send(n % count)
            touched = ours.recv()
            times.append(verdicts.get(timeout=10) - touched)
        return times
    finally:
        phones.terminate()
        server.stop()
        stop.set()


def run_phones(url, tickets, pipe):
    async def tell(socket, report):
        now = time.monotonic_ns()
        await socket.send(json.dumps([report, now / MS]))
        return now

    async def answer(socket):
        async for message in socket:
            if message == '"ping"':
                await tell(socket, "now")

    async def main():
        async with asyncio.TaskGroup() as tasks:
            sockets = []
            for ticket in tickets:
                sockets.append(await connect(f"{url}?ticket={ticket}", proxy=None))
                tasks.create_task(answer(sockets[-1]))
            pipe.send("connected")
            while True:
                socket = sockets[await asyncio.to_thread(pipe.recv)]
                pipe.send(await tell(socket, "down"))
                await asyncio.sleep(0.08)
                await tell(socket, "up")

    asyncio.run(main())
