"""The builder's service screen: its menu."""

from collections.abc import Callable, Iterator
from functools import partial

from partytable.table.layout import Layout
from partytable.table.menus import Submenu, confirmation, settings_choices
from partytable.table.messages import Request
from partytable.table.room import Room
from partytable.table.scene import Choice, Scene, choice
from partytable.table.screens.wifi import country_choice
from partytable.table.service.checks import BoxCheck, FairnessTest, LampTest, PadCheck, TiltCheck
from partytable.table.service.learning import LearnFaces, LearnSeats, adopt
from partytable.table.service.tv_delay import tv_delay_choice
from partytable.table.settings import TV_CONTROL
from partytable.table.views.evening import Page
from partytable.text import Text


def service_choice(room: Room) -> Choice:
    page = Page(Text("Service"), (Text("Checks for whoever built the table."),))
    menu = Submenu(room, page, partial(_choices, room), stays=True)
    return menu.choice("service", page.title, help=Text("Test the pads, lamps and dreidel."))


def _choices(room: Room) -> Iterator[Choice]:
    def page(key: str, label: str, scene: Callable[[Room], Scene], help: str) -> Choice:
        return choice(key, label, lambda: room.scenes.push(scene(room)), help=help)

    yield page("pads", Text("Pads"), PadCheck, Text("Each pad’s state, and how long it bounces."))
    yield page("lamps", Text("Lamps and sound"), LampTest, Text("Each lamp in turn, with a sound."))
    yield page(
        "box", Text("Reader and box"), BoxCheck, Text("Scans, temperature and power supply.")
    )
    if room.devices.hardware.pads:  # a laptop has neither wired pads nor a dreidel
        yield page("tilts", Text("Dreidel"), TiltCheck, Text("The four tilt switches, live."))
        crossed = Text("For pads plugged in out of order.")
        yield page("learn-seats", Text("Learn seats"), LearnSeats, crossed)
        wrong = Text("For a dreidel that names wrong faces.")
        yield page("learn-faces", Text("Learn faces"), LearnFaces, wrong)
        biased = Text("Does it favour a face?")
        yield page("fairness", Text("Dreidel fairness"), FairnessTest, biased)
    yield tv_delay_choice(room)
    if room.devices.hardware.can_control_tv:
        yield from settings_choices(room, (TV_CONTROL,))
    if room.devices.hardware.can_change_network:
        yield country_choice(room)
    if room.devices.hardware.can_open_console:
        yield _console_choice(room)
    if room.saved.layout != Layout():
        yield choice("forget", Text("Forget what was learnt"), partial(_offer_to_forget, room))


def _console_choice(room: Room) -> Choice:
    def open_console() -> None:
        room.send(Request("console"))
        room.scenes.pop()

    question, label = Text("Open a login console?"), Text("Login console")
    advice = Text("You need a keyboard. The table starts again when you log out.")
    ask = confirmation(room, question, Text("Open the console"), open_console, advice, local=True)
    return choice("console", label, ask, help=Text("For typing commands on the box."))


def _offer_to_forget(room: Room) -> None:
    def forget() -> None:
        adopt(room, Layout(), Text("Seats and faces follow the wiring file again."))

    confirmation(room, Text("Forget the learnt seats and faces?"), Text("Forget"), forget)()
