"""The table, its store and its devices, each on its own thread."""

import gc
import logging
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from random import Random
from typing import Any

from partytable import plugins
from partytable.app.inputs import Inputs
from partytable.app.loop import TableLoop
from partytable.app.options import AppOptions
from partytable.app.phone import PhoneSwitch
from partytable.app.session import Session
from partytable.app.stick import StickJobs
from partytable.app.viewlog import ViewLog
from partytable.app.wifi import WifiSwitch
from partytable.app.workers import Worker
from partytable.devices import machine, system, wifi, wiring
from partytable.devices.cec import TvControl
from partytable.errors import BadInput
from partytable.signals.events import SECOND, Edge
from partytable.signals.usb import UsbRoles
from partytable.store.home import WIRING, home
from partytable.store.writer import StoreWriter
from partytable.table.engine import Engine
from partytable.table.game import Catalogue
from partytable.table.layout import KEYS, Hardware
from partytable.table.messages import (
    Health,
    Input,
    Output,
    Reloaded,
    Request,
    StickRequest,
    Trouble,
)
from partytable.table.network import WifiRequest
from partytable.table.saved.library import CardIndex
from partytable.table.saved.snapshot import Snapshot, Write
from partytable.table.settings import TV_CONTROL
from partytable.table.table import Table
from partytable.table.views.cues import Cue
from partytable.text import Text

log = logging.getLogger("partytable")
HUNG = 3 * SECOND


def _playable_games() -> Catalogue:
    if not any(game.added for game in plugins.installed().values()):
        return plugins.installed()
    from partytable.show import games  # loads Pygame, to see whether a plug-in's painters load

    return games.drawable()


class Services:
    """Setting ``done`` ends the program. The table does that itself if its thread fails."""

    def __init__(self, options: AppOptions, done: threading.Event) -> None:
        self._appliance, self._done = options.appliance, done
        self._inbox: SimpleQueue[Edge | Input] = SimpleQueue()
        self._troubles: dict[str, str | None] = {}
        self.failed = False

        wires = self._wiring(options)
        self._shipped = plugins.shipped_packs()
        self.inputs = inputs = Inputs(wires, options.reader, self._hear, done)
        self.show = inputs.show
        self._writer = StoreWriter(home(), lambda text: self._report("store", text), self._reload)
        snapshot = self._with_builtin(self._writer.open())
        self.hardware = Hardware(
            pads=tuple(wires.pads) if inputs.header.present else (),
            buttons_per_seat=wires.buttons_per_seat,
            keys=() if inputs.header.working or options.appliance else KEYS,  # a box shows none
            can_power_off=options.appliance and machine.can_power_off(),
            can_exit=not options.appliance,
            can_change_network=options.appliance and wifi.is_managed(),
            can_open_console=options.appliance and system.can_open_console(),
            can_control_tv=options.appliance,
        )
        rng = Random(options.seed)
        table = Table(
            snapshot,
            self.hardware,
            _playable_games(),
            Random(rng.getrandbits(64)),
            time.monotonic_ns(),
        )
        engine = Engine(table, wires.build, inputs.lateness)
        self.loop = loop = TableLoop(self._inbox, Session(engine, rng, recovers=True))
        loop.clock, loop.light = inputs.flush, inputs.light
        loop.listeners.append(self.route)
        if options.log_views:
            loop.watchers.append(ViewLog(options.log_views))
        loop.watchers.append(self.show.see)
        for watcher in loop.watchers:
            watcher(loop.view)
        self._wifi = WifiSwitch(loop.put)
        self.phone = PhoneSwitch(loop, home(), self._restore)
        self._stick = StickJobs(home(), loop.put, self._restore)
        self._table_stop = threading.Event()
        self._table_thread = threading.Thread(target=self._run_table, name="table", daemon=True)
        self._workers: dict[str, Worker] = {}

    def start(self) -> None:
        def add(name: str, work: Callable[[threading.Event], None], **options: Any) -> None:
            self._workers[name] = Worker(name, work, self._report, **options)

        add("store", self._writer.run)
        add("phone page", lambda _: self.phone.poll(), pause=2, close=self.phone.close)
        add("Wi-Fi", lambda _: self._wifi.poll(), pause=15, close=self._wifi.close)
        add("caretaker", lambda _: self._check_devices(), pause=1)
        if not self.inputs.simulated_reader:
            add("card reader", self.inputs.usb.serial.run)
        if sys.platform == "linux":  # elsewhere, the show reads gamepads through SDL
            add("USB input", self.inputs.usb.run)
        if self._appliance:
            add("USB stick", lambda _: self._stick.poll(), pause=1)
            add("TV control", TvControl(self.loop.put, self._wants_tv_control).run)
        self._table_thread.start()

    @property
    def responsive(self) -> bool:
        return time.monotonic_ns() - self.loop.beat < HUNG

    def close(self) -> None:
        """The table stops first, so that the store gets its last move."""
        self._table_stop.set()
        if self._table_thread.is_alive():
            self._inbox.put(Trouble(time.monotonic_ns(), "closing", None))
            self._table_thread.join(HUNG / SECOND)
        for worker in self._workers.values():
            worker.ask_to_stop()
        for worker in self._workers.values():
            worker.stop()
        if not self._workers:
            self._writer.close()
        self.inputs.close()

    def _wiring(self, options: AppOptions) -> wiring.Wiring:
        try:
            return wiring.load(wiring.chosen(options.wiring, home() / WIRING))
        except BadInput as error:
            if not options.appliance:
                raise
            # Nobody reads a terminal here. No pin is guessed: a wrong one could be driven.
            fault = Text(
                "{file}, line {line}: {cause}", file=WIRING, line=error.line, cause=error.cause
            )
            self._report("wiring", fault)
            return wiring.Wiring({}, {}, {})

    def _with_builtin(self, snapshot: Snapshot) -> Snapshot:
        snapshot = replace(snapshot, packs=(*self._shipped, *snapshot.packs))
        simulated = self.inputs.simulated_reader
        return simulated.stock(snapshot) if simulated else snapshot

    def _reload(self, snapshot: Snapshot, restored: bool = False) -> None:
        snapshot = self._with_builtin(snapshot)
        index = CardIndex(snapshot.packs, snapshot.seen)
        gc.freeze()  # or each full collection would stop the table to walk through every card
        self._inbox.put(Reloaded(time.monotonic_ns(), snapshot, restored, index))

    def _restore(self, path: Path) -> None:
        self._reload(self._writer.restore(path), restored=True)

    def _hear(self, news: Edge | Input) -> None:
        if isinstance(news, Trouble):
            self._report(news.source, news.text)
        else:
            self._inbox.put(news)

    def _report(self, source: str, text: str | None) -> None:
        if self._troubles.get(source) != text:
            self._troubles[source] = text
            self._inbox.put(Trouble(time.monotonic_ns(), source, text))
            if text:
                log.warning("%s", text)

    def route(self, *outputs: Output) -> None:
        """A round's writes are saved together, so no power cut can part a game from its wins."""
        if writes := [output for output in outputs if isinstance(output, Write)]:
            self._writer.put(*writes)
        for output in outputs:
            self._carry_out(output)

    def _carry_out(self, output: Output) -> None:
        match output:
            case Cue():
                self.show.play(output)
            case Request("exit"):
                self._done.set()
            case Request("power-off"):
                self._workers["caretaker"].do(lambda: self._report("power", machine.power_off()))
            case Request("console"):
                self._workers["caretaker"].do(
                    lambda: self._report("console", system.open_console())
                )
            case Request(what):
                self._workers["phone page"].do(partial(self.phone.carry_out, what))
            case WifiRequest():
                self._workers["Wi-Fi"].do(partial(self._wifi.carry_out, output))
            case StickRequest():
                self._workers["USB stick"].do(partial(self._stick.carry_out, output))
            case UsbRoles():
                self.inputs.usb.follow(output)

    def _run_table(self) -> None:
        try:
            self.loop.run(self._table_stop)
        except Exception:
            log.exception("The table failed. Its game is saved, and resumes at the next start.")
            self.failed = True
            self._done.set()

    def _check_devices(self) -> None:
        self._report("gpio", self.inputs.header.poll())
        self._report("usb", self.inputs.usb.problem)
        self._inbox.put(Health(time.monotonic_ns(), *machine.health()))

    def _wants_tv_control(self) -> bool:
        return TV_CONTROL.checked(self.loop.view.settings.get(TV_CONTROL.name))
