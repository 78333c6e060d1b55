"""What the TV offers while a USB stick is plugged in."""

from collections.abc import Iterator
from functools import partial

from partytable.table.menus import MenuScene, Submenu, confirmation
from partytable.table.messages import StickRequest, StickState
from partytable.table.room import LONG_REMARK, Room
from partytable.table.scene import Choice, choice
from partytable.table.service.findings import reader_finding, tilt_finding
from partytable.table.views.evening import Page
from partytable.table.views.view import Screen
from partytable.text import Text

TITLE = Text("USB stick")


class StickMenu(MenuScene):
    def screen(self) -> Screen:
        stick = self.room.devices.stick
        return Page(TITLE, (Text("Working…"),) if stick.busy else stick.news)


def stick_choices(room: Room) -> Iterator[Choice]:
    if room.devices.stick.present:
        yield _menu(room).choice("stick", help=Text("Quizzes and backups."))


def on_stick_state(room: Room, state: StickState, idle: bool) -> None:
    """A stick that has just been plugged in takes the screen, if the table is ``idle``."""
    arrived = state.present and not room.devices.stick.present
    room.devices.stick = state
    if arrived and idle:
        _menu(room)()
    if not state.present:
        room.scenes.close(StickMenu)
    if state.news and not room.scenes.find(StickMenu):
        room.say(state.news[0], LONG_REMARK)


def _menu(room: Room) -> Submenu:
    return Submenu(room, Page(TITLE), partial(_choices, room), stays=True, scene=StickMenu)


def _choices(room: Room) -> Iterator[Choice]:
    def request(asked: StickRequest) -> None:
        room.send(asked)
        if menu := room.scenes.find(StickMenu):
            room.scenes.back_to(menu)

    def quizzes() -> Iterator[Choice]:
        for file in stick.quizzes:
            yield choice(f"file-{file}", file, partial(request, StickRequest("import", file)))

    def backups() -> Iterator[Choice]:
        loss = Text("It replaces this table’s people, decks, settings and games.")
        for file in stick.backups:
            restore = partial(request, StickRequest("restore", file))
            question = Text("Restore {file}?", file=file)
            sure = confirmation(room, question, Text("Restore"), restore, loss, local=True)
            yield sure.choice(f"file-{file}", file)

    if (stick := room.devices.stick).busy:
        return
    if stick.quizzes:
        menu = Submenu(room, Page(Text("Which quiz?")), quizzes)
        yield menu.choice("import", Text("Import a quiz"))
    yield choice("backup", Text("Back up to it"), partial(request, StickRequest("backup")))
    if stick.backups:
        menu = Submenu(room, Page(Text("Which backup?")), backups)
        yield menu.choice("restore", Text("Restore from it"))
    report = partial(request, StickRequest("report", lines=_readings(room)))
    help = Text("For a bug report. It holds no names.")
    yield choice("report", Text("Save a report"), report, help=help)


def _readings(room: Room) -> tuple[str, ...]:
    """What ``doctor`` cannot see while the table has the devices."""
    devices, pads = room.devices, room.pads
    found = tilt_finding(devices.tilt), reader_finding(devices.reader)
    return (
        f"Pads: {len(devices.hardware.pads)} wired, {len(room.usb.seats)} on USB",
        f"Noisy pads: {sorted(pads.noisy)}, stuck seats: {sorted(pads.stuck)}",
        *(f"{each.subject}: {each.reading}" for each in found),
        *(f"FAULT {trouble}" for trouble in devices.troubles.values()),
    )
