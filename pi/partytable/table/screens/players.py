"""The menu of seats: each guest's helps and handicaps, and bots."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from partytable.table.layout import SEATS
from partytable.table.menus import open_menu, setting_choice, submenu
from partytable.table.room import Room
from partytable.table.saved.people import Person
from partytable.table.scene import Choice, Then, choice
from partytable.table.screens.people import people_choice, picture_choice
from partytable.table.settings import Setting
from partytable.table.views.evening import Page
from partytable.table.views.view import Seat, Strength
from partytable.text import Joined, Text

STRENGTHS: dict[Strength, tuple[Text, Text]] = {
    "sleepy": (Text("Sleepy"), Text("Slow and forgetful: a child can beat it.")),
    "steady": (Text("Steady"), Text("About as good as a guest with a drink in one hand.")),
    "sharp": (Text("Sharp"), Text("Quick and well read.")),
}


def players_choice(room: Room) -> Choice:
    return choice(
        "players",
        Text("Players and bots"),
        partial(open_players, room),
        value=str(len(room.seats)),
        help=Text("Little ones, head starts, pictures and bots."),
    )


def open_players(room: Room) -> None:
    open_menu(room, Page(Text("Players and bots")), partial(_everyone, room))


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
    for number, seat in sorted(room.seats.items()):
        page = Page(Text("This seat"), seats=(number,))
        edit = partial(open_menu, room, page, partial(_one_seat, room, number))
        yield choice(f"seat-{number}", seat.name, edit, value=_summary(room, seat), seat=number)
    if len(room.seats) < SEATS:
        add = partial(open_menu, room, Page(Text("Add a bot")), partial(_strengths, room))
        yield choice("add-bot", Text("Add a bot"), add)
    yield from people_choice(room)


def badges(room: Room, seat: int) -> Iterator[str]:
    """The helps that a seat has."""
    for setting in room.declared.of_seats.values():
        value = room.option(seat, setting)
        if setting.badge and value != setting.default:
            yield setting.badge(value)


def _summary(room: Room, seat: Seat) -> str:
    return Joined(", ", (STRENGTHS[seat.bot][0] if seat.bot else "", *badges(room, seat.number)))


def _strengths(room: Room) -> Iterator[Choice]:
    def add(strength: Strength) -> None:
        add_bot(room, strength)
        room.scenes.pop()

    for strength, (label, words) in STRENGTHS.items():
        yield choice(strength, label, partial(add, strength), help=words)


def _one_seat(room: Room, number: int) -> Iterator[Choice]:
    def leave() -> None:
        room.seating.unseat(number)
        room.scenes.pop()

    if number in room.seats:
        yield from _options(room, number)
        yield from _looks(room, number)
        yield choice("leave", Text("Leave the table"), leave)


def _looks(room: Room, number: int) -> Iterator[Choice]:
    seat, seating = room.seats[number], room.seating

    def become(who: str, person: Person) -> None:
        seating.become(number, who, person)
        room.scenes.pop()

    def others() -> Iterator[Choice]:
        for n, (who, person) in enumerate(seating.candidates(number)):
            then, new = partial(become, who, person), "" if who else Text("New")
            yield choice(f"person-{who or n}", person.name, then, value=new, icon=person.picture)

    def paint(picture: str) -> None:
        seating.edit(seating.person_at(number), picture=picture)

    if not seat.bot:
        yield submenu(room, "who", Page(Text("Somebody else")), others)
        yield picture_choice(room, seat.picture, paint)


def helps_choice(room: Room, seats: Iterable[int], changed: Then) -> Choice:
    """For the pause menu, where nobody can be added or sent away."""

    def guests() -> Iterator[Choice]:
        for number in seats:
            seat = room.seats[number]
            page = Page(seat.name, seats=(number,))
            edit = partial(open_menu, room, page, partial(_options, room, number, changed))
            yield choice(f"seat-{number}", seat.name, edit, value=_summary(room, seat), seat=number)

    page = Page(Text("Helps"))
    return submenu(room, "players", page, guests, Text("Make it easier for somebody."))


def _options(room: Room, number: int, changed: Then = lambda: None) -> Iterator[Choice]:
    def change(setting: Setting[Any], value: object) -> None:
        room.set_option(number, setting, value)
        changed()

    for setting in room.declared.of_seats.values():
        yield setting_choice(room, setting, room.option(number, setting), partial(change, setting))
