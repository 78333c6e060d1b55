"""An evening on a virtual clock, played through bouncing pads, that notes all the table says."""

from dataclasses import replace
from functools import cache

from partytable import plugins
from partytable.app.simulation import FRAME, Simulation, with_regulars
from partytable.decks import builtin
from partytable.rules import record
from partytable.signals.events import SECOND
from partytable.table.bots import TAP
from partytable.table.layout import SEATS
from partytable.table.messages import Command, Reply, Select
from partytable.table.saved import parsing
from partytable.table.saved import snapshot as stored
from partytable.table.saved.renaming import Renaming
from partytable.table.views.cues import Cue
from partytable.table.views.view import HOLD, PAUSE_HOLD

RED, BLUE, GREEN, YELLOW, WHITE, PURPLE, ORANGE, PINK = range(8)
shipped = cache(builtin.load)


class Evening(Simulation):
    def __init__(
        self, seed=1, snapshot=None, hardware=None, games=None, recovers=False, **settings
    ):
        snapshot = snapshot or stored.Snapshot(packs=(shipped(),))
        if settings:
            snapshot = replace(snapshot, documents={**snapshot.documents, "settings": settings})
        snapshot = with_regulars(snapshot, games or plugins.installed())
        self.outputs, self._recovers = [], recovers
        self.snapshot = snapshot
        """What a store would hold by now."""
        super().__init__(seed, snapshot, hardware, games, recovers)
        if saved := self.table.room.games.unfinished:
            self.record, self._notes = list(saved.lines), saved.notes

    def heard(self, output):
        super().heard(output)
        self.outputs.append(output)
        snapshot = self.snapshot
        match output:
            case stored.DocumentWritten(name, value):
                value = parsing.stored(value)
                snapshot = replace(snapshot, documents={**snapshot.documents, name: value})
            case stored.GameWritten(game, notes=notes):
                self._notes = notes or self._notes
                saved = stored.SavedGame(game, tuple(self.record), self._notes)
                snapshot = replace(
                    snapshot, unfinished=saved, games=snapshot.games + (output.keep == 0)
                )
            case stored.GameEnded():
                snapshot = replace(snapshot, unfinished=None)
            case stored.PersonReplaced() if game := snapshot.unfinished:
                game = Renaming(output, game).game(game)
                self.record, self._notes = list(game.lines), game.notes
                snapshot = replace(snapshot, unfinished=game)
            case stored.CardSeen(card):
                snapshot = replace(snapshot, seen=(*(c for c in snapshot.seen if c != card), card))
            case stored.TagBound(tag):
                snapshot = replace(snapshot, tags={**snapshot.tags, tag.uid: tag})
            case stored.TagRemoved(uid):
                snapshot = replace(
                    snapshot, tags={u: t for u, t in snapshot.tags.items() if u != uid}
                )
        self.snapshot = snapshot

    def after_a_power_cut(self, seed=99):
        return Evening(seed, self.snapshot, self.hardware, self.table.games, self._recovers)

    @property
    def screen(self):
        return self.view.screen

    @property
    def keys(self):
        """Those of all the menu's pages."""
        if ask := self.table.room.scenes.top.ask():
            return [each.option.key for each in ask.choices]
        return [option.key for option in self.view.menu.options] if self.view.menu else []

    @property
    def notices(self):
        return " ".join(notice.text for notice in self.view.notices)

    @property
    def cues(self):
        return [output for output in self.outputs if isinstance(output, Cue)]

    @property
    def game(self):
        """The state that the referee gets from the record so far."""
        return record.replay(record.dump(self.record).split("\n"), self.table.games.rules)

    def until(self, condition, seconds=120):
        self.wait(seconds * SECOND, condition)
        assert condition(), self.view

    def send(self, event):
        self.schedule([event])
        self.wait(SECOND // 20)

    def order(self, order):
        """A phone's command. Returns its Reply, or None while that waits for the pads."""
        ticket = len(self.outputs) + self.now
        self.send(Command(self.now, ticket, order))
        return next((o for o in self.outputs if isinstance(o, Reply) and o.ticket == ticket), None)

    def by_phone(self, *path, sender="host"):
        """Takes a choice as a phone does. Returns the refusal, if any."""
        return self.order(Select(self.view.state, path, sender)).refusal

    def choose(self, *keys):
        for key in keys:
            menu = self.view.menu
            if key == "back" and menu and menu.can_go_back:
                self._turn_to(key)
                if key not in [option.key for option in self.view.menu.options]:
                    self.go_back(min(self.view.lit) if menu.seat is None else menu.seat)
                    continue
            super().choose(key)

    def go_back(self, seat):
        """Holds this pad and the next together."""
        self.press((seat + 1) % SEATS * self.hardware.buttons_per_seat + 1, HOLD + TAP, after=FRAME)
        self.tap(seat, HOLD + TAP)

    def seat(self, *seats):
        """These guests join, and the first opens the main menu."""
        for seat in seats:
            if seat not in self.table.room.seats or self.table.room.is_bot(seat):
                self.tap(seat)
        self.hold(seats[0])
        return self

    def start(self, game, *seats, first=None):
        self.seat(*seats or (RED, BLUE))
        self.choose(game)
        if first is not None and len(seats) != 1:
            self.choose("starter", f"seat-{first}")
        self.choose("start")
        return self

    def pick(self, seat):
        """A guest reads the name at their seat, and taps it away."""
        self.wait(SECOND // 2)
        self.tap(seat)

    def pick_until(self, seat, condition):
        for _ in range(40):
            if condition(self.view.seat(seat)):
                return
            self.pick(seat)
        raise AssertionError(f"no tap finds that person: {self.view.seats}")

    def drum(self, seat, seconds):
        """A small child, who is on the pad more than off it."""
        for beat in range(seconds * 4):
            self.press(seat + 1, SECOND // 5, after=beat * SECOND // 4)

    def pause(self, a=RED, b=BLUE):
        per_seat = self.hardware.buttons_per_seat
        self.press(a * per_seat + 1, PAUSE_HOLD + SECOND // 4)
        self.press(b * per_seat + 1, PAUSE_HOLD + SECOND // 4, after=SECOND // 20)
        self.wait(PAUSE_HOLD + SECOND // 2)
