"""The TV's side of the phone page: its QR code, and what a phone must ask at the pads."""

from collections.abc import Iterator
from functools import partial

from partytable.signals.events import SECOND
from partytable.table.menus import setting_choices
from partytable.table.messages import Reply, Request
from partytable.table.network import WifiRequest
from partytable.table.room import Room
from partytable.table.scene import Ask, Choice, FixedScene, Scene, Timer, choice
from partytable.table.screens.wifi import hotspot_choice
from partytable.table.settings import ON_OFF, allowance
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Page, Phone
from partytable.table.views.view import Screen
from partytable.text import Text

_SLOW = Text("Touch screens are slow, so their slaps count as this much earlier.")
ALLOWANCE = allowance(Text("Allowance"), _SLOW, (0, 20, 40, 60, 80), {})
TIME_TO_CONFIRM = 45 * SECOND
NO_NETWORK = (
    Text("This box is on no network, so a phone cannot reach it."),
    Text("Start a hotspot, or plug in a cable from your router."),
    Text("The code then appears here. The internet is not needed."),
)
NO_NETWORK_TO_OFFER = (
    NO_NETWORK[0],
    Text("Join a Wi-Fi network, or plug in a cable from your router."),
    NO_NETWORK[2],
)
ON_THE_HOTSPOT = (Text("Join first, then scan the second code. No page? Switch mobile data off."),)


def phone_choice(room: Room) -> Choice:
    def switch_on() -> None:
        room.send(Request("phone-on"))
        room.scenes.push(PhoneCode(room))

    value, help = ON_OFF[room.devices.phone.on], Text("Any phone can be a pad.")
    return choice("phone", Text("Phone"), switch_on, value=value, help=help)


class PhoneCode(Scene):
    joinable = True

    def screen(self) -> Screen:
        devices = self.room.devices
        phone, wifi = devices.phone, devices.wifi
        if phone.problem or wifi.busy or not phone.on:
            return Phone(None, (phone.problem or wifi.busy or Text("Starting…"),))
        lines: tuple[str, ...] = (Text("Join the same Wi-Fi, then scan the code."),)
        if wifi.hotspot:
            lines = ON_THE_HOTSPOT
        elif phone.url is None:
            lines = NO_NETWORK if devices.hardware.can_change_network else NO_NETWORK_TO_OFFER
        if wifi.news and wifi.t >= self.since:
            lines = (wifi.news, *lines)
        return Phone(phone.url, lines, wifi.hotspot)

    def ask(self) -> Ask:
        room, phones = self.room, self.room.phones
        new_key = partial(room.send, Request("phone-new-key"))
        again = Text("Every phone has to scan again.")
        choices = [
            choice("back", Text("Done"), room.scenes.pop, help=Text("The page stays on.")),
            choice("new-key", Text("New code"), new_key, help=again, local=True),
            choice("off", Text("Switch off"), self._switch_off, local=True),
        ]
        if phones.pads:
            choices[1:1] = setting_choices(room, ALLOWANCE, phones.allowance_ms or 0, phones.allow)
        if room.devices.hardware.can_change_network:
            stranded = not (room.devices.phone.url or room.devices.wifi.hotspot)
            choices.insert(0 if stranded else 1, hotspot_choice(room))
        return Ask("", tuple(choices))

    def _switch_off(self) -> None:
        self.room.send(Request("phone-off"))
        if self.room.devices.wifi.hotspot or self.room.devices.wifi.busy:
            self.room.send(WifiRequest(hotspot=False))
        self.room.scenes.pop()


class PhoneQuestion(FixedScene):
    """A phone waits for its Reply. The cursor starts on No, so that a stray hold grants nothing."""

    def __init__(self, room: Room, ticket: int, page: Page, no: str, yes: str) -> None:
        grant = choice("yes", yes, lambda: self.answer(None), local=True)
        super().__init__(room, page, lambda: Ask("", (choice("no", no, self.escape), grant)))
        self._ticket, self._until = ticket, room.now + TIME_TO_CONFIRM
        self._refusal: str | None = Text("Nobody confirmed it at the pads.")
        room.cue(Sound.WARNING)

    def phone_ask(self) -> None:
        return None

    def timers(self) -> Iterator[Timer]:
        yield self._until, self.room.scenes.pop

    def escape(self) -> None:
        self.answer(Text("It was declined at the pads."))

    def answer(self, refusal: str | None) -> None:
        self._refusal = refusal
        self.room.scenes.pop()

    def on_closed(self) -> None:
        self.room.send(Reply(self._ticket, self._refusal))


def restore_question(room: Room, ticket: int) -> PhoneQuestion:
    loss = Text("A phone wants to replace this table’s decks, tags, settings and games.")
    page = Page(Text("Restore a backup?"), (loss,))
    return PhoneQuestion(room, ticket, page, Text("Keep things as they are"), Text("Restore"))


def host_question(room: Room, ticket: int, number: int) -> PhoneQuestion:
    powers = Text("The host’s phone sees every answer, and can delete people and decks.")
    page = Page(Text("Is phone {number} the host’s?", number=number), (powers,))
    return PhoneQuestion(room, ticket, page, Text("No"), Text("Yes, it is the host’s"))
