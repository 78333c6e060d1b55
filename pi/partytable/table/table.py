"""The table: takes inputs in time order, runs what is due between them, and publishes views."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from partytable.signals.events import SECOND, Press, Scan
from partytable.signals.phones import PhoneTouch
from partytable.signals.usb import Button, Lamp, ReaderFound
from partytable.table import messages
from partytable.table.chooser import Chooser
from partytable.table.game import Catalogue
from partytable.table.inputs.offers import menus, private_menus
from partytable.table.inputs.orders import Orders
from partytable.table.inputs.touches import PadInput, TouchRouter
from partytable.table.layout import Hardware, Layout
from partytable.table.messages import Input, Output, Refused, Touch
from partytable.table.network import WifiState
from partytable.table.notices import DAMAGE, notices
from partytable.table.play import Play, running
from partytable.table.room import LONG_REMARK, Room
from partytable.table.saved.snapshot import Snapshot
from partytable.table.scene import Signal, Then, Timer, earliest
from partytable.table.screens.lobby import LobbyScene
from partytable.table.screens.phone import PhoneCode, PhoneQuestion
from partytable.table.screens.results import ResultsScene
from partytable.table.screens.starting import Resume, offer_resume
from partytable.table.screens.stick import on_stick_state
from partytable.table.screens.wifi import on_wifi_state
from partytable.table.settings import LANGUAGE, MUTE, REDUCED_MOTION, VOLUME
from partytable.table.views.view import HostView, PhonesView, View
from partytable.text import Text

BY_HAND = Touch | Press | Button | PhoneTouch | messages.Shortcut | messages.Command
LONGEST_SPEECH = 45 * SECOND
"""A voice that has not finished by then is stuck, and is waited for no longer."""


class Table:
    def __init__(
        self, snapshot: Snapshot, hardware: Hardware, games: Catalogue, rng: Random, now: int
    ) -> None:
        self.room = room = Room(snapshot, hardware, games, rng, now)
        self.games = games
        self._scenes = room.scenes
        self._chooser = Chooser(room)
        self._orders = Orders(room)
        self._touches = TouchRouter(room, self._chooser, self._orders.claims)
        self._reloads = 0
        self.changes = 0
        """Rises with everything that may have changed the view."""
        room.scenes.push(LobbyScene(room))
        for name in games.failures:
            news = Text("The game {name} did not load. The log says why.", name=name)
            room.say(news, LONG_REMARK)
        self._after_loading()
        self._refresh()

    def handle(self, event: Input) -> None:
        # What is due at this very moment waits: another press may bear the same stamp.
        self.advance(event.t - 1)
        self.room.now = max(self.now, event.t)
        if isinstance(event, BY_HAND) and not (isinstance(event, Touch) and event.bot):
            self.room.last_input = event.t
        self._step(partial(self._dispatch, event))

    def advance(self, now: int) -> None:
        """Let time pass. Every input dated up to ``now`` must have been handled."""
        while (due := self.deadline) is not None and due <= now:
            self.room.now = max(self.now, due)
            self._step(self._timer[1])
        self.room.now = max(self.now, now)

    @property
    def now(self) -> int:
        return self.room.now

    @property
    def layout(self) -> Layout:
        return self.room.saved.layout

    def lamps(self, seats: frozenset[int]) -> frozenset[Lamp]:
        return self.layout.lamps(seats) | self.room.usb.lamps(seats)

    @property
    def deadline(self) -> int | None:
        return self._timer[0]

    @property
    def racing_phones(self) -> list[str]:
        """Those whose presses could decide something now. Outside a game there are none."""
        play, phones = self._scenes.top, self.room.phones
        if not isinstance(play, Play):
            return []
        seats = phones.pads.intersection(play.here)
        return [phone for phone, seat in phones.seats.items() if seat in seats]

    def outputs(self) -> list[Output]:
        outputs, self.room.outbox = self.room.outbox, []
        return outputs

    def view(self) -> View:
        room, scene, chooser = self.room, self._scenes.top, self._chooser
        play = running(room)
        pair = room.pads.pair if scene.pausable else None
        keys, keyless = room.devices.hardware.keys, {*room.phones.seats.values(), *room.usb.seats}
        return View(
            screen=scene.screen(),
            since=scene.since,
            seats=tuple(seat for _, seat in sorted(room.seats.items())),
            menu=chooser.menu() or scene.own_menu(),
            lit=self._touches.lit,
            notices=notices(room, chooser.notice(), self._orders.claims.notice()),
            can_pause=scene.pausable,
            pausing_since=pair[1].t if pair else None,
            keys=tuple("" if seat in keyless else key for seat, key in enumerate(keys)),
            volume=0 if room.setting(MUTE) else room.setting(VOLUME) / 100,
            reduced_motion=room.setting(REDUCED_MOTION),
            stamp=room.stamp,
            state=self._orders.state,
            secret=scene.secret(),
            settings=room.saved.settings,
            paused=play not in (None, scene),
            game=play.spec.key if play else "",
            language=room.setting(LANGUAGE),
            people=room.saved.people.by_id,
            for_host=self._host_view(),
            offers=menus(room),
            phones=PhonesView(
                dict(room.phones.seats),
                self._orders.claims.waiting,
                room.phones.lagging,
                private_menus(room),
            ),
            listening=self._listening,
        )

    def _host_view(self) -> HostView:
        room = self.room
        results = room.leaderboards.hall.last_game, room.leaderboards.season.games
        radio = room.devices.wifi if room.devices.hardware.can_change_network else None
        left_out = {game: room.saved.packs_left_out(game) for game in room.catalogue.card_games}
        return HostView(left_out, self._reloads, results, radio)

    @property
    def _listening(self) -> bool:
        return self._scenes.top.waits_for_voice and self.room.devices.voice.speaking

    def recover(self) -> None:
        """A scene, a bot or a painter has failed. The guests keep their seats."""
        room = self.room
        if question := self._scenes.find(PhoneQuestion):
            question.answer(Text("Something went wrong at the table."))
        if any(self._scenes.find(kind) for kind in (Play, Resume, ResultsScene)):
            room.games.note_failure()
        self._scenes.to_lobby()
        room.say(Text("Sorry, something went wrong. Everyone keeps their seat."), LONG_REMARK)
        self._refresh()

    def _after_loading(self) -> None:
        room = self.room
        if room.saved.damaged:
            room.say(DAMAGE, LONG_REMARK)
        if key := room.games.shelve_unless_in(self.games):
            news = Text("The unfinished game is kept until {name} is back.", name=key)
            room.say(news, LONG_REMARK)
        room.games.unshelve(self.games)
        if not room.seats:  # its players would take the seats of those who are here
            offer_resume(room)
            room.phones.rebind_seated()

    def _step(self, step: Then) -> None:
        try:
            step()
        except Refused as refusal:  # a phone's order gets its own Reply, so this came from a pad
            self.room.refuse(refusal.args[0])
        self._refresh()

    def _refresh(self) -> None:
        self.changes += 1
        self.room.phones.refresh()
        if play := running(self.room):
            play.save_seats()
        before = self._chooser.question
        self._chooser.refresh()
        self._orders.state += self._chooser.question != before
        self._timer: Timer = earliest(self._timers())

    def _timers(self) -> Iterator[Timer]:
        room = self.room
        if self._listening:
            stuck = replace(room.devices.voice, speaking=False)
            yield stuck.t + LONGEST_SPEECH, partial(self._dispatch, stuck)
        else:
            yield self._scenes.top.deadline, self._scenes.top.tick
        yield from self._chooser.timers()
        yield from self._touches.timers()
        yield from self._orders.claims.timers()
        if room.remark:
            yield room.remark[1], room.drop_remark

    def _dispatch(self, event: Input) -> None:
        room = self.room
        match event:
            case _ if isinstance(event, PadInput):
                self._touches.handle(event)
            case ReaderFound():
                room.usb.use_as_reader(event.handle)
                room.say(Text("A card reader is found."))
            case Scan():
                room.saved.library.know_printed(event.uid)
                self._scenes.top.signal(event)
            case messages.Shown():
                if event.stamp == room.stamp:
                    self._scenes.top.shown(event.t)
            case messages.Command():
                self._orders.handle(event)
            case messages.Trouble():
                room.devices.report(event.source, event.text)
            case messages.Health():
                room.devices.health = event
            case messages.VoiceState():
                room.devices.voice = event
            case messages.Failed():
                self.recover()
            case messages.ShowLost():
                if (play := running(room)) and self._scenes.top.pausable:
                    play.pause(Text("The screen had to start again. Nothing is lost."))
            case messages.Reloaded():
                self._reload(event)
            case WifiState():
                on_wifi_state(room, event, awaited=isinstance(self._scenes.top, PhoneCode))
            case messages.StickState():
                busy = running(room) or isinstance(self._scenes.top, PhoneQuestion)
                on_stick_state(room, event, idle=not busy)
            case messages.PhoneState():
                # The lobby shows the code itself. At a laptop, say why there is none.
                stuck = event.problem or (event.on and not event.url and not room.devices.phone.on)
                in_the_lobby = isinstance(self._scenes.top, LobbyScene)
                if stuck and in_the_lobby and room.devices.hardware.keys:
                    room.scenes.push(PhoneCode(room))
                room.devices.phone = event
            case _ if isinstance(event, Signal):
                room.devices.watch(event)
                self._scenes.top.signal(event)

    def _reload(self, event: messages.Reloaded) -> None:
        room = self.room
        self._reloads += 1
        if not event.restored:
            room.saved.library.reload(event.snapshot, event.index)
            room.saved.forget_removed_packs()
            return
        if isinstance(self._scenes.top, PhoneQuestion):
            self._scenes.top.answer(Text("Another backup has just been restored."))
        room.saved.replace_with(event.snapshot, event.index)
        had_teams = any(seat.team for seat in room.seats.values())
        room.seating.match_restored_people()
        room.phones.leave_empty_seats()
        room.teams.forget_list()
        room.usb.load()
        room.scenes.to_lobby()
        resumes = not room.seats and room.games.unfinished  # which seats its own players
        if had_teams and not resumes:
            room.say(Text("The backup is restored. Join and make the teams again."), LONG_REMARK)
        else:
            room.say(Text("The backup is restored."))
        self._after_loading()
