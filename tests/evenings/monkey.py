"""A seeded monkey at the whole table: pads, USB, dreidel, reader, phones, imports and power cuts.

It roams, and then plays each game. It seldom gets far in a series,
so ``SeriesMonkey`` plays those, and meddles with the people.

python -m tests.evenings.monkey INPUTS SEED...
"""

import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from partytable import plugins
from partytable.decks import reading, updating
from partytable.decks.card import DECK_TITLES, Pack, Tag, pack_named
from partytable.devices.bounce import pattern_edges
from partytable.errors import BadInput
from partytable.signals.events import FACE_PATTERNS, MS, SECOND, Edge, ReaderState, Scan
from partytable.signals.phones import PATIENCE, PhoneHeard, PhoneLink, PhoneTouch
from partytable.signals.usb import big_button
from partytable.store.database import Store
from partytable.table import messages
from partytable.table.layout import Hardware
from partytable.table.play import Play, running
from partytable.table.saved.snapshot import (
    DocumentWritten,
    GameEnded,
    GameWritten,
    TagBound,
    Write,
)
from partytable.table.screens import starting
from partytable.table.screens.phone import PhoneQuestion
from partytable.table.views.evening import Attract, Lobby
from partytable.table.views.view import HOLD, PAUSE_HOLD, member_list
from tests.evenings.series_monkey import SeriesMonkey
from tests.store.samples import add_cards
from tests.table.evening import shipped
from tests.table.stored import NOBODY, damage, save, switched_on
from tests.table.usb import KEYBOARD, UsbEvening, buzz, gamepad

HARDWARE = (
    Hardware(can_power_off=True),
    Hardware(pads=(1, 2)),
    Hardware(pads=tuple(range(1, 17)), buttons_per_seat=4),
)
NAMES = ("", "שרה 120", "<b>Bob</b>", "🙂" * 24, "x" * 99, "\0\u2066", 7)
PHONES = "abcd"
UIDS = [f"04{n:012X}" for n in range(40)] + ["08123456"]
WAYS_OUT = ("yes", "lobby", "quit", "fresh", "no", "back", "done", "stop")
TEAM_PATHS = (("deal", "2"), ("deal", "3"), ("disband",), ("pick", "seat-0", "guests", "3"))
PACKS = sorted((Path(__file__).parents[1] / "decks/cases").iterdir())
USB = buzz(1), buzz(2), gamepad(3), KEYBOARD
CATALOGUE = plugins.installed()
GAMES = CATALOGUE.values()


class Audited(UsbEvening):
    """Every record that ends must replay, to the scores that the screen gave."""

    audits = False
    """Not a game whose stored record may have been damaged."""

    def heard(self, output):
        if isinstance(output, GameWritten) and output.keep == 0:
            self.audits = True
        if isinstance(output, GameEnded) and self.audits:
            state = self.game.report()
            assert state["over"] == output.summary["finished"]
            assert len(state["winners"]) == len(output.summary["winners"])
            if state["over"]:
                scores = [p["score"] for p in state.get("players", ())]
                scores += [count or 0 for count in state.get("counts") or ()]  # None in a walkover
                scores += [*state.get("scores", ()), *state.get("gelt", ())]
                scores = scores or [len(deck) for deck in state["decks"]]
                assert not Counter(output.summary["scores"]) - Counter(scores), (output, state)
        super().heard(output)


class Monkey:
    """The table does not recover here, so any failure ends the run."""

    def __init__(self, seed, home, draw=None):
        self.rng, self.home, self.draw = Random(seed), home, draw
        self.seen = Counter()
        self.unsaved, self.damaged, self.drawn = [], None, None
        cards = self.rng.sample(shipped().cards, 20)
        tags = [Tag(uid, card.deck, card.id) for uid, card in zip(UIDS, cards, strict=False)]
        tags += [Tag(uid, self.rng.choice(list(DECK_TITLES))) for uid in UIDS[20:30]]
        party = {game.party[0].name: game.party[1] for game in GAMES if game.party}
        settings = DocumentWritten("settings", party if seed % 2 else {})
        save(home, [*map(TagBound, tags), settings])
        self._boot()

    def _boot(self):
        snapshot = switched_on(self.home)[0]
        snapshot = replace(snapshot, documents=NOBODY | snapshot.documents)
        seed, hardware = self.rng.getrandbits(32), self.rng.choice(HARDWARE)
        self.table = Audited(seed=seed, snapshot=snapshot, hardware=hardware)
        self.table.audits = not self.damaged
        self.pattern = "0000"
        self.free_at = dict.fromkeys(hardware.pads, 0)
        self.commands = self.replies = 0
        assert self.damaged or "cannot be resumed" not in self.table.notices

    def run(self, inputs):
        deeds = {
            self.tap: 30,
            self.use_the_menu: 30,
            self.hold: 5,
            self.dawdle: 10,
            self.tilt: 5,
            self.scan: 6,
            self.phone: 6,
            self.phone_pad: 6,
            self.guests_phone: 4,
            self.hosts_menus: 1,
            self.key: 2,
            self.team_up: 0.7,
            self.plug: 1,
            self.pause: 0.3,
            self.stick: 0.1,
            self.power_cut: 0.15,
            self.walk_out: 0.15,
            self.noise: 0.1,
            self.usb_plug: 0.1,
            self.usb_press: 3,
            self.import_a_pack: 0.1,
        }
        for deed in self.rng.choices(list(deeds), list(deeds.values()), k=inputs):
            deed()
            self.table.wait(self.rng.choice([1, 30, 120, 400]) * MS)
            self._check()
        return self.seen

    def play(self, game, inputs):
        """Like ``run``, but whenever no game is on, it starts this one."""
        for _ in range(inputs // 50):
            if not self.table.view.game:
                self.walk_out()
                room = self.table.table.room
                for seat in set(range(self.rng.randint(2, 5))) - room.seats.keys():
                    room.seating.join(seat)
                starting.start(room, self.table.table.games[game])
                self.key()
            self.run(50)
        return self.seen

    def _check(self):
        table = self.table
        self.seen[type(table.table.room.scenes.top).__name__] += 1
        teams = [seat.team for seat in table.view.seats if seat.team]
        self.seen["teams"] += bool(teams)
        seated = [seat.person for seat in table.view.seats if seat.person]
        seated += [who for team in teams for who in team.members]
        assert len(seated) == len(set(seated)), table.view.seats
        for output in table.outputs:
            self.replies += isinstance(output, messages.Reply)
            if isinstance(output, GameEnded):
                self.seen["finished games" if output.summary["finished"] else "quit games"] += 1
        self.unsaved += [output for output in table.outputs if isinstance(output, Write)]
        table.outputs.clear()
        # Every command has had its reply, unless it still waits for the pads.
        asking = table.table.room.scenes.find(PhoneQuestion) is not None
        assert self.commands - self.replies == len(table.view.phones.claims) + asking
        if play := table.table.room.scenes.find(Play):
            assert set(play.away) == {play.seats[player] for player in play.game.away}
        if self.draw and (table.screen, table.keys) != self.drawn:
            self.drawn = table.screen, table.keys
            self.draw(table.view, table.now)

    def _press(self, pad, duration):
        if self.free_at[pad] <= self.table.now:
            self.table.press(pad, duration)
            self.free_at[pad] = self.table.now + duration + 40 * MS

    def _any_pad(self):
        return self.rng.choice(list(self.free_at))

    def _pad_of(self, seat):
        room = self.table.table.room
        per_seat = room.devices.hardware.buttons_per_seat
        pads = (pad for pad in self.free_at if room.saved.layout.button(pad, per_seat)[0] == seat)
        return next(pads, None) or self._any_pad()

    def tap(self):
        self._press(self._any_pad(), self.rng.choice([15, 40, 200]) * MS)

    def hold(self, pad=None):
        self._press(pad or self._any_pad(), HOLD + self.rng.randint(-20, 200) * MS)
        self.table.wait(HOLD)

    def use_the_menu(self):
        menu = self.table.view.menu
        pad = self._pad_of(menu and menu.seat)
        if self.rng.random() < 0.6:
            self.hold(pad)
        else:
            self._press(pad, 40 * MS)

    def dawdle(self):
        self.table.wait(self.rng.choices([1, 3, 35, 200], [60, 30, 2, 0.3])[0] * SECOND)

    def stick(self):
        self._press(self._any_pad(), self.rng.randint(5, 60) * SECOND)

    def pause(self):
        for pad in self.rng.sample(list(self.free_at), 2):
            self._press(pad, PAUSE_HOLD + 200 * MS)
        self.table.wait(PAUSE_HOLD)

    def tilt(self):
        face = self.rng.choice(list(FACE_PATTERNS.values()))
        noise = [f"{self.rng.getrandbits(4):04b}" for _ in range(self.rng.randint(1, 4))]
        walk = self.rng.choice([["1111", "1111", "0110", face], ["0000"], noise])
        steps = [(self.table.now + n * 80 * MS, p) for n, p in enumerate([self.pattern, *walk])]
        self.table.schedule(pattern_edges(self.rng, steps))
        self.table.wait(len(steps) * 80 * MS)
        self.pattern = walk[-1]

    def scan(self):
        self.table.send(Scan(self.table.now, self.rng.choice(UIDS)))

    def key(self):
        key = self.rng.choice(["previous", "next", "confirm", "escape"])
        self.table.send(messages.Shortcut(self.table.now, key))

    def plug(self):
        now, pick = self.table.now, self.rng.choice
        events = (
            ReaderState(now, pick(["absent", "ready", "crowd", "fault"])),
            messages.Trouble(now, "store", pick([None, "The disk is full."])),
            messages.Health(now, pick([None, 85.0]), pick([None, True, False])),
            messages.PhoneState(now, pick([True, False]), *pick([(), ("http://a/",)])),
            messages.Reloaded(now, replace(self.table.snapshot, unfinished=None)),
            PhoneLink(now, pick(PHONES), pick(["live", "lagging", "silent", "gone"])),
            PhoneTouch(now, pick(PHONES), pick([True, False])),
        )
        self.table.send(pick(events))

    def phone(self):
        view, pick = self.table.view, self.rng.choice
        state, seat = view.state - (self.rng.random() < 0.2), self.rng.randrange(8)
        setting = pick([*CATALOGUE.settings.values()])
        of_seat = pick([*CATALOGUE.seat_settings.values()])
        was = view.seat(seat).options.get(of_seat.name, of_seat.default)
        offered = [(root, each.key) for root, menu in view.offers.items() for each in menu.options]
        paths = [*offered, ("scene", "right"), ("game", "undo")]
        names = (*NAMES, *(person.name for person in view.people.values()))
        orders = {
            messages.Select(state, pick(paths), pick(["host", "host", seat])): 11,
            messages.Change(
                setting.name, view.settings[setting.name], pick([*setting.choices, 1])
            ): 4,
            messages.Change(of_seat.name, was, pick(list(of_seat.choices)), seat): 2,
            messages.Change(pick(["name", "rename"]), view.seat(seat).name, pick(names), seat): 2,
            messages.ClaimSeat(seat=seat, phone=pick(PHONES)): 0.5,
            messages.ConfirmRestore(): 0.2,
            messages.ConfirmHost(123): 0.2,
        }
        self._order(self.rng.choices(list(orders), list(orders.values()))[0])

    def phone_pad(self):
        """A tap or a hold. The phone then says no more, so a game has to wait for it."""
        table, phone, grain = self.table, self.rng.choice(PHONES), self.rng.randrange(40) * MS
        now, duration = table.now, self.rng.choice([80 * MS, HOLD + 100 * MS])
        table.schedule([PhoneLink(now, phone, "live"), PhoneHeard(now, phone, grain)])
        table.schedule([PhoneTouch(now + MS, phone, True, grain)])
        table.schedule([PhoneTouch(now + duration, phone, False, grain)])
        table.wait(duration)
        self.seen["presses by phone"] += phone in table.view.phones.seats

    def guests_phone(self):
        """Takes a seat by name or gives it up, or else takes one of the choices that it shows."""
        view, pick, phone = self.table.view, self.rng.choice, self.rng.choice(PHONES)
        seat = view.phones.seats.get(phone)
        menus = {"private": view.phones.private.get(seat), "scene": view.offers.get("scene")}
        paths = [(root, each.key) for root, menu in menus.items() if menu for each in menu.options]
        if seat is None or self.rng.random() < 0.05:
            name = pick(["Ana", "Ben", *NAMES[:-1], *(each.name for each in view.seats)])
            self._order(pick([messages.ClaimSeat(name, phone=phone), messages.DropClaim(phone)]))
        elif paths:
            path = pick(paths)
            reply = self._order(messages.Select(view.state, path, seat))
            self.seen[f"{path[0]} choices by phone"] += not reply.refusal

    def hosts_menus(self):
        """Goes down one of them to a choice, such as a correction or stepping out."""
        if self.table.view.can_pause and self.rng.random() < 0.3:
            self._order(messages.Select(self.table.view.state, ("game", "pause"), "host"))
        menu, path = self.table.view.offers.get("correct"), ("correct",)
        while menu and menu.options:
            option = self.rng.choice(menu.options)
            path += (option.key,)
            if not option.submenu:
                reply = self._order(messages.Select(self.table.view.state, path, "host"))
                self.seen["corrections"] += not reply.refusal
                self._order(messages.Select(self.table.view.state, ("game", "resume"), "host"))
                return
            menu = self._order(messages.Browse(path)).menu

    def team_up(self):
        view, pick = self.table.view, self.rng.choice
        known = [each.name for each in (*view.people.values(), *view.seats)]
        names = self.rng.choices([*known, "Ana", "Ben", "+2", *NAMES[:4]], k=self.rng.randrange(5))
        seat = pick([None, *(each.number for each in view.seats)])
        typed = messages.Change("members", member_list(view.seat(seat or 0)), ",".join(names), seat)
        chosen = messages.Select(view.state, ("teams", *pick(TEAM_PATHS)), "host")
        self._order(pick([typed, chosen]))

    def _order(self, order):
        """Returns the reply, unless that waits for the pads."""
        self.commands += 1
        self.table.send(messages.Command(self.table.now, self.commands, order))
        self.table.wait(PATIENCE)
        replies = (each for each in self.table.outputs if isinstance(each, messages.Reply))
        return next((reply for reply in replies if reply.ticket == self.commands), None)

    def noise(self):
        """A loose wire or mains hum on a pad."""
        pad, now = self._any_pad(), self.table.now
        closed, period = self.rng.choice([(2, 5000), (10, 20), (3, 90)])
        if self.free_at[pad] <= now:
            starts = [now + n * period * MS for n in range(self.rng.randint(3, 12))]
            for t in starts:
                self.table.schedule(
                    [Edge(t, f"pad{pad}", True), Edge(t + closed * MS, f"pad{pad}", False)]
                )
            self.free_at[pad] = starts[-1] + SECOND
            self.seen["noisy pads"] += 1

    def usb_plug(self):
        self.table.plug(*(device for device in USB if self.rng.random() < 0.4))

    def usb_press(self):
        if self.table.devices:
            device, duration = self.rng.choice(list(self.table.devices)), self.rng.choice([40, 900])
            self.table.click(device, big_button(0) + self.rng.randrange(20), duration * MS)

    def import_a_pack(self):
        """Or removes it again. With the built-in cards off, it is all that there is to play."""
        file, table = self.rng.choice(PACKS), self.table
        with Store.open(self.home) as store, suppress(BadInput):
            if pack_named(file.name, known := store.packs()):
                store.save_packs(known, [Pack(file.name, ())])
            else:
                cards = reading.read(file.read_bytes(), file.name).cards
                add_cards(store, file.name, updating.deal(cards))
                self.seen["imports"] += 1
        with Store.open(self.home) as store:
            packs = (shipped(), *store.packs())
        table.snapshot = replace(table.snapshot, packs=packs)
        table.send(messages.Reloaded(table.now, replace(table.snapshot, unfinished=None)))
        self._order(messages.Change("gelt.pack-builtin", *self.rng.sample([True, False], 2)))

    def power_cut(self):
        self.seen["power cuts"] += 1
        self._check()
        save(self.home, self.unsaved)
        self.unsaved.clear()
        if self.rng.random() < 0.4 and (damaged := damage(self.home, self.rng)):
            self.damaged = damaged
            self.seen["damaged values"] += 1
        self._boot()

    def walk_out(self):
        """From wherever the table is, two working pads must reach the lobby."""
        table = self.table
        table.wait(max(0, max(self.free_at.values()) - table.now))
        room = table.table.room
        table.until(lambda: not room.pads.noisy, seconds=600)
        per_seat = table.hardware.buttons_per_seat
        a, b = 1, 1 + per_seat
        for _ in range(300):
            if isinstance(table.screen, Lobby | Attract):
                self.seen["walks to the lobby"] += 1
                return
            if messages.Request("power-off") in table.outputs:  # which only the app can do
                self.power_cut()
                self.walk_out()
                return
            menu = table.view.menu
            way = next((key for key in WAYS_OUT if key in table.keys), None)
            page = [option.key for option in menu.options] if menu else []
            if way and way not in page and "next-page" not in page:
                table.press(b, HOLD + 100 * MS)  # a full page has no Back
                way = None
            elif way and way not in page:
                way = "next-page"
            if table.view.can_pause:
                table.press(a, PAUSE_HOLD + 200 * MS)
                table.press(b, PAUSE_HOLD + 200 * MS)
                table.wait(PAUSE_HOLD + SECOND)
                continue
            # Asked each time, since the walk may pass through learning which pad is which seat.
            seat = room.saved.layout.button(a, room.devices.hardware.buttons_per_seat)[0]
            if running(room) and seat not in room.seats:  # a free pad has to join first
                table.press(a, HOLD + 100 * MS)
                table.wait(10 * SECOND)
                continue
            mine = menu is None or menu.seat in (None, seat)
            taps = mine and way is not None and page[menu.cursor] != way
            table.press(a, 40 * MS if taps else HOLD + 100 * MS if menu else 4 * SECOND)
            table.wait(100 * MS if taps else SECOND if menu else 5 * SECOND)
        raise AssertionError(f"the pads cannot leave {table.view}")


def painter():
    import pygame

    from partytable.show.stage import Stage

    stage, surface = Stage(live=False), pygame.Surface((480, 270), depth=32)
    return lambda view, now: stage.draw(surface, view, now)


if __name__ == "__main__":
    for seed in map(int, sys.argv[2:]):
        with TemporaryDirectory() as home:
            monkey, share = (
                Monkey(seed, Path(home), painter()),
                int(sys.argv[1]) // (len(GAMES) + 1),
            )
            seen = monkey.run(share)
            for game in GAMES:
                monkey.play(game.key, share)
        with TemporaryDirectory() as home:
            seen += SeriesMonkey(seed, Path(home)).run(int(sys.argv[1]) // 50)
        print(f"Seed {seed}:", ", ".join(f"{k} {n}" for k, n in seen.most_common()), flush=True)
