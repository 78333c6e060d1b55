"""The builder's service screen: its menu."""

from collections.abc import Iterator
from functools import partial

from partytable.table.layout import Layout
from partytable.table.menus import Submenu, confirmation, opening, settings_choices
from partytable.table.messages import Request
from partytable.table.room import Room
from partytable.table.scene import Choice, choice
from partytable.table.screens.wifi import country_choice
from partytable.table.service.checks import BoxCheck, FairnessTest, LampTest, PadCheck, TiltCheck
from partytable.table.service.learning import LearnFaces, LearnSeats, apply_layout
from partytable.table.service.tv_delay import tv_delay_choice
from partytable.table.settings import TV_CONTROL
from partytable.table.views.evening import Page
from partytable.text import Text

PAGES = (
    ("pads", Text("Pads"), PadCheck, Text("Each pad’s state, and how long it bounces.")),
    ("lamps", Text("Lamps and sound"), LampTest, Text("Each lamp in turn, with a sound.")),
    ("box", Text("Reader and box"), BoxCheck, Text("Scans, temperature and power supply.")),
)
WIRED_PAGES = (
    ("tilts", Text("Dreidel"), TiltCheck, Text("The four tilt switches, live.")),
    ("learn-seats", Text("Learn seats"), LearnSeats, Text("For pads plugged in out of order.")),
    ("learn-faces", Text("Learn faces"), LearnFaces, Text("For a dreidel that names wrong faces.")),
    ("fairness", Text("Dreidel fairness"), FairnessTest, Text("Does it favour a face?")),
)


def service_choice(room: Room) -> Choice:
    page = Page(Text("Service"), (Text("Checks for whoever built the table."),))
    menu = Submenu(room, page, partial(_choices, room), stays=True)
    return menu.choice("service", help=Text("Test the pads, lamps and dreidel."))


def _choices(room: Room) -> Iterator[Choice]:
    hardware = room.devices.hardware
    # A laptop has neither wired pads nor a dreidel.
    for key, label, scene, help in PAGES + WIRED_PAGES if hardware.pads else PAGES:
        yield choice(key, label, opening(scene, room), help=help)
    yield tv_delay_choice(room)
    if hardware.can_control_tv:
        yield from settings_choices(room, (TV_CONTROL,))
    if hardware.can_change_network:
        yield country_choice(room)
    if hardware.can_open_console:
        yield _console_choice(room)
    if room.saved.layout != Layout():
        question = Text("Forget the learnt seats and faces?")
        done = Text("Seats and faces follow the wiring file again.")
        forget = partial(apply_layout, room, Layout(), done)
        sure = confirmation(room, question, Text("Forget"), forget)
        yield sure.choice("forget", Text("Forget what was learnt"))


def _console_choice(room: Room) -> Choice:
    def open_console() -> None:
        room.send(Request("console"))
        room.scenes.pop()

    question, label = Text("Open a login console?"), Text("Login console")
    advice = Text("You need a keyboard. The table starts again when you log out.")
    ask = confirmation(room, question, Text("Open the console"), open_console, advice, local=True)
    return ask.choice("console", label, help=Text("For typing commands on the box."))
