"""Inside the rig: guests at the unchanged program. They see its views, and have only the pins."""

import json
import os
import select
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

import partytable
from partytable.devices.bounce import press_edges
from partytable.signals.events import MS
from partytable.table.views.view import HOLD
from tests.rig import machine
from tests.rig.hands import Hands

TAP = 60 * MS
LEAD = 20 * MS
"""Time for a gesture to reach the hands."""


class Guests:
    def __init__(self, program, views):
        self.rng = Random(1)
        self.hands = Hands()
        self.view = None
        self.watchers = []
        self.program, self._views, self._unread = program, views, b""

    @property
    def screen(self):
        return self.view["screen"]

    def wait(self, seconds, until=lambda: False):
        end = time.monotonic() + seconds
        while not (self.view and until()) and (left := end - time.monotonic()) > 0:
            assert self.program.poll() is None, "the program has ended"
            if select.select([self._views], [], [], min(left, 5))[0]:
                *lines, self._unread = (self._unread + os.read(self._views, 1 << 16)).split(b"\n")
                for line in lines:
                    self.view = json.loads(line)
                    for watcher in self.watchers:
                        watcher(self.view)

    def until(self, condition, seconds=60):
        self.wait(seconds, condition)
        assert condition(), self.view

    def press(self, seat, t, duration=TAP):
        self.hands.play(press_edges(self.rng, seat + 1, t, duration))

    def tap(self, seat, duration=TAP):
        self.press(seat, time.monotonic_ns() + LEAD, duration)
        self.wait((LEAD + duration + 2 * TAP) / 1e9)

    def hold(self, seat):
        self.tap(seat, HOLD + TAP)

    def choose(self, *keys):
        for key in keys:
            while key not in [option["key"] for option in self.view["menu"]["options"]]:
                assert key != "next-page"
                self.choose("next-page")
            menu = self.view["menu"]
            seat = min(self.view["lit"]) if menu["seat"] is None else menu["seat"]
            options = [option["key"] for option in menu["options"]]
            for _ in range((options.index(key) - menu["cursor"]) % len(options)):
                self.tap(seat)
            self.tap(seat, TAP if menu["gesture"] == "slap" else HOLD + TAP)
            if self.view["kind"] == "Ready":
                self._get_ready()

    def _get_ready(self):
        for seat in self.view["lit"]:
            self.tap(seat)
        self.until(lambda: self.view["kind"] != "Ready")

    def seat(self, *seats):
        for seat in seats:
            self.tap(seat)
        self.hold(seats[0])


@contextmanager
def at_the_table(size="320x180", guests=Guests, tv=True):
    # Reading the host's files makes the clock leap, so it is done before the game.
    for path in Path(partytable.__file__).parent.rglob("*.*"):
        if path.is_file():
            path.read_bytes()
    shutil.copytree(machine.HOME, os.environ["PARTYTABLE_HOME"])
    os.mkfifo("views")
    views = os.open("views", os.O_RDWR)
    command = ["partytable", "--size", size, "--seed", "1", "--log-views", "views"]
    # A box without a TV plays on, and waits for one.
    no_tv = {} if tv else {"SDL_VIDEODRIVER": "none"}
    with subprocess.Popen(command + ["--appliance"] * (not tv), env=os.environ | no_tv) as program:
        try:
            guests = guests(program, views)
            guests.until(lambda: guests.view["kind"] == "Lobby", seconds=3600)
            guests.wait(5)
            yield guests
        finally:
            program.terminate()
    assert program.returncode == 0
