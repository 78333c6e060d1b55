"""The menu of seats: each guest's helps and handicaps, and bots."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from partytable.table.layout import SEATS
from partytable.table.menus import Submenu, finish, setting_choices, submenu
from partytable.table.room import Room
from partytable.table.scene import Choice, Then, choice
from partytable.table.screens.people import people_choice, picture_choice
from partytable.table.screens.teams import teams_choice
from partytable.table.screens.typing import NameEntry
from partytable.table.settings import HEAD_START, LITTLE_ONE, Setting
from partytable.table.views.evening import Page
from partytable.table.views.view import Strength
from partytable.text import Joined, Text

STRENGTHS: dict[Strength, tuple[Text, Text]] = {
    "sleepy": (Text("Sleepy"), Text("Slow and forgetful: a child can beat it.")),
    "steady": (Text("Steady"), Text("About as good as a guest with a drink in one hand.")),
    "sharp": (Text("Sharp"), Text("Quick and well read.")),
}


def players_choice(room: Room) -> Choice:
    page = Page(Text("Players and bots"))
    help = Text("Teams, Little ones, head starts, pictures and bots.")
    menu = Submenu(room, page, partial(_everyone, room), stays=True)
    return menu.choice("players", page.title, value=str(len(room.seats)), help=help)


def add_bot(room: Room, strength: Strength) -> None:
    """Bots take seats without a pad first, and the last of the others, to leave room for guests.

    With a button for each Location it is the other way round, or no guest could slap their piles.
    """
    purist = room.devices.hardware.buttons_per_seat > 1
    free = [seat for seat in range(SEATS) if seat not in room.seats]
    if free:
        room.seating.join(
            max(free, key=lambda seat: ((seat in room.wired) == purist, seat)), strength
        )


def _everyone(room: Room) -> Iterator[Choice]:
    yield from (seat_choice(seat_menu(room, number), number) for number in sorted(room.seats))
    if len(room.seats) < SEATS:
        yield submenu(room, "add-bot", Page(Text("Add a bot")), partial(_strengths, room))
    yield teams_choice(room)
    yield from people_choice(room)


def seat_choice(menu: Submenu, number: int, standing: str = "") -> Choice:
    room, seat = menu.room, menu.room.seats[number]
    strength = STRENGTHS[seat.bot][0] if seat.bot else ""
    summary = Joined(", ", (standing, strength, *badges(room, number)))
    return menu.choice(f"seat-{number}", seat.name, value=summary, seat=number)


def badges(room: Room, seat: int) -> Iterator[str]:
    """The helps that a seat has."""
    for setting in room.declared.of_seats.values():
        value = room.option(seat, setting)
        if setting.badge and value != setting.default:
            yield setting.badge(value)


def _strengths(room: Room) -> Iterator[Choice]:
    for strength, (label, words) in STRENGTHS.items():
        yield choice(strength, label, finish(room, add_bot, room, strength), help=words)


def seat_menu(room: Room, number: int) -> Submenu:
    def choices() -> Iterator[Choice]:
        if number in room.seats:
            options = list(helps(room, number))
            yield from options[:2]
            yield from _looks(room, number)
            yield choice(
                "leave", Text("Leave the table"), finish(room, room.seating.unseat, number)
            )
            yield from options[2:]

    return Submenu(room, Page(Text("This seat"), seats=(number,)), choices)


def _looks(room: Room, number: int) -> Iterator[Choice]:
    seat, seating = room.seats[number], room.seating

    def others() -> Iterator[Choice]:
        for n, (who, person) in enumerate(seating.candidates(number)):
            then = finish(room, seating.become, number, who, person)
            new = "" if who else Text("New")
            yield choice(f"person-{who or n}", person.name, then, value=new, icon=person.picture)

    def paint(picture: str) -> None:
        seating.edit(seating.person_at(number), picture=picture)

    if room.devices.hardware.keys:
        yield choice("name", Text("Type a name"), lambda: room.scenes.push(NameEntry(room, number)))
    if not seat.bot:
        yield submenu(room, "who", Page(Text("Somebody else")), others)
        yield picture_choice(room, seat.picture, paint)


def helps(room: Room, number: int, changed: Then = lambda: None) -> Iterator[Choice]:
    def change(setting: Setting[Any], value: object) -> None:
        room.set_option(number, setting, value)
        changed()

    for setting in room.declared.of_seats.values():
        if setting is HEAD_START and room.option(number, LITTLE_ONE):
            continue  # theirs finds its own level
        value = room.option(number, setting)
        yield from setting_choices(room, setting, value, partial(change, setting))
