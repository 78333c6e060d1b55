"""The boot tests' guests at a simulated table, so that a changed screen shows here in a second."""

import json

import pygame

from partytable.app.viewlog import ViewLog
from partytable.show.stage import save_png
from partytable.signals.events import SECOND
from partytable.table.layout import Hardware
from partytable.table.saved.snapshot import Snapshot
from tests.boot import guests, pictures
from tests.table.evening import Evening, shipped


class Rehearsal:
    """As much of a Machine as the guests use."""

    def __init__(self, folder):
        self.folder, self._log = folder, folder / "views.jsonl"
        strangers = Snapshot(packs=(shipped(),), documents={"people": {}})
        self.evening = Evening(snapshot=strangers, hardware=Hardware(can_change_network=True))

    def view(self):
        self._log.unlink(missing_ok=True)
        ViewLog(self._log)(self.evening.view)
        return json.loads(self._log.read_text()) | {"t": self.evening.now}

    def press(self, *pads, seconds=0.08):
        for pad in pads:
            self.evening.press(pad, int(seconds * SECOND))
        self.rest(seconds + 0.2)

    def rest(self, seconds):
        self.evening.wait(int(seconds * SECOND))

    def wait_for(self, what, probe, every=0.5):
        for _ in range(40):
            if found := probe():
                return found
            self.rest(every)
        raise AssertionError(f"no {what} in {self.evening.view}")

    def screenshot(self, name):
        save_png(self.evening.view, self.folder / "tv.png", self.evening.now + SECOND, (480, 270))
        return pygame.image.load(self.folder / "tv.png")


def test_the_guests_reach_a_card_and_its_picture_can_be_drawn_from_the_log(tmp_path):
    box = Rehearsal(tmp_path)
    lobby = box.screenshot("lobby")
    assert pictures.difference(lobby, box.view(), tmp_path) < pictures.ALIKE
    card = guests.start_a_game(box)
    assert pictures.difference(box.screenshot("card"), card, tmp_path) < pictures.ALIKE
    assert pictures.difference(lobby, card, tmp_path) > pictures.ALIKE


def test_the_guests_get_past_the_practice_slap(tmp_path):
    box = Rehearsal(tmp_path)
    guests.start(box, "gremlins", "GremlinsTable")
    assert box.view()["kind"] == "GremlinsTable"


def test_the_guests_choose_a_country(tmp_path):
    box = Rehearsal(tmp_path)
    guests.open_the_menu(box)
    guests.choose(box, "table", "service", "country")
    assert guests.choose_the_first_country(box) == "AF"
    assert "country" in box.evening.keys
